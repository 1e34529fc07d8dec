//! The words of the guide.

use super::diagram::Scene::{self, Among, Centre, Nowhere, On};
use crate::position::Variant;

/// A piece's name, how it moves, and where to show that.
type Entry = (&'static str, &'static str, Scene);

pub const DRAWS: &str = "It is a draw when a position occurs for the third time, or after fifty moves each with no \
                         progress, such as a capture.";

pub fn game(variant: Variant) -> &'static [&'static str] {
    match variant {
        Variant::Congo => &[
            "Capture the enemy lion to win. There is no check: nothing stops you leaving your own lion under attack. \
             A player with no move loses, and two bare lions draw.",
            "Each lion stays in its castle of nine squares, but captures the other lion across an open file or diagonal.",
            "Rank 4 is the river. A piece that enters it must leave on your next move, or it drowns. Only crocodiles \
             can stay.",
            "The monkey captures by jumping, as in draughts. Other pieces land on their victim. You never have to capture.",
        ],
        Variant::Courier => &[
            "Checkmate the enemy king to win, as in chess. Stalemate is a draw, and so are two bare kings.",
            "The queen and the bishop are the weak medieval pieces. The courier moves as today's bishop.",
            "There is no castling, no double step for pawns and no en passant. A pawn on the last rank becomes a queen.",
        ],
        Variant::Evochess => &[
            "Checkmate the enemy king to win, as in chess. Stalemate is a draw.",
            "A piece that you capture joins your hand in its first form. Instead of moving you may drop it on any \
             empty square: N@e5.",
            "Most pieces may promote on a move that ends in the last three ranks. Add + to the move: c9c10+ makes a \
             pawn (P) a man (+P).",
            "Most + pieces become ++ pieces, anywhere, by capturing a piece that is rated higher. From low to high: \
             unpromoted pieces, man, ghost, soul, scientist, wildebeest, cheetah, pegasus, dragon, amazon, ++ pieces.",
            "Your opponent's jokers imitate the piece that you moved last, so your choice of piece can expose your king.",
        ],
    }
}

pub fn piece(variant: Variant, name: &str) -> Option<(&'static str, Scene)> {
    let own = match variant {
        Variant::Congo => CONGO,
        Variant::Courier => COURIER,
        Variant::Evochess => EVOCHESS,
    };
    own.iter().chain(AS_IN_CHESS).find(|entry| entry.0 == name).map(|&(_, moves, scene)| (moves, scene))
}

const KNIGHT: &str = "Leaps two squares along a rank or file and one to the side, over anything.";
const DIAGONAL_SLIDE: &str = "Slides any distance along a diagonal.";
const DIAGONAL_STEP: &str = "Steps one square diagonally.";
const STRAIGHT_STEP: &str = "Steps one square along a rank or file.";

const AS_IN_CHESS: &[Entry] = &[
    ("rook", "Slides any distance along a rank or file.", Centre),
    ("knight", KNIGHT, Centre),
    ("man", "Steps one square in any direction, like a king, but may be captured like any other piece.", Centre),
];

const CONGO: &[Entry] = &[
    (
        "lion",
        "Steps one square in any direction, inside its castle. It leaves only to capture the other lion, along an open \
         file or (unless you set LionCapture=file) diagonal. Lose it and you lose the game.",
        Among("d3", "ld6"),
    ),
    ("zebra", KNIGHT, Centre),
    ("elephant", "Leaps one or two squares along a rank or file, over anything.", Centre),
    (
        "giraffe",
        "Leaps exactly two squares along a rank, file or diagonal, over anything. It may also step one square in any \
         direction, but not to capture.",
        Centre,
    ),
    (
        "crocodile",
        "Steps one square in any direction. On land it also slides along its file toward the river, as far as the river \
         itself. In the river it slides along the river, and it never drowns.",
        On("f1"),
    ),
    (
        "monkey",
        "Steps one square in any direction, but not to capture. It captures by jumping over a neighbouring enemy to the \
         empty square behind, and may jump on from there, never over the same piece twice. Jumping the lion ends the \
         move. Type each landing square: here b2d4 takes one pawn, and b2d4d6f6 all three.",
        Among("b2", "pc3 pd5 pe6"),
    ),
    (
        "pawn",
        "Steps one square forward, straight or diagonally, to move or to capture. Beyond the river it may also slide one \
         or two squares straight back, but not to capture. On the last rank it becomes a superpawn.",
        On("b5"),
    ),
    (
        "superpawn",
        "Steps one square forward, diagonally forward or sideways, to move or to capture. It may also slide one or two \
         squares back, straight or diagonally, but not to capture.",
        On("d5"),
    ),
];

const COURIER: &[Entry] = &[
    ("king", "Steps one square in any direction, never into check. There is no castling.", Centre),
    ("courier", DIAGONAL_SLIDE, Centre),
    ("bishop", "Leaps exactly two squares diagonally, over anything.", Centre),
    ("queen", DIAGONAL_STEP, Centre),
    ("schleich", STRAIGHT_STEP, Centre),
    (
        "pawn",
        "Steps one square forward, and captures one square diagonally forward. It has no double step. On the last rank \
         it becomes a queen.",
        Centre,
    ),
];

const EVOCHESS: &[Entry] = &[
    (
        "king",
        "Steps one square in any direction, never into check. To castle, move it three or four squares toward a rook \
         (g1j1, g1k1, g1d1 or g1c1), which lands on its other side. Neither may have moved, the squares between must \
         be empty, and the king may not be in check or cross an attacked square.",
        Centre,
    ),
    (
        "pawn",
        "Steps one square forward, and captures one square diagonally forward. From its side's third rank it may slide \
         two or three squares; an enemy pawn may then at once capture it en passant on a square that it passed.",
        On("f3"),
    ),
    ("wazir", STRAIGHT_STEP, Centre),
    ("ferz", DIAGONAL_STEP, Centre),
    ("bishop", DIAGONAL_SLIDE, Centre),
    ("queen", "Slides any distance along a rank, file or diagonal.", Centre),
    ("soul", "Leaps one or two squares along a rank or file, over anything.", Centre),
    ("ghost", "Leaps one or two squares diagonally, over anything.", Centre),
    ("spirit", "Leaps one or two squares along a rank, file or diagonal, over anything.", Centre),
    ("camel", "Leaps three squares along a rank or file and one to the side, over anything.", Centre),
    (
        "wildebeest",
        "Leaps as a knight or as a camel. When it promotes you choose: end the move with n for a nightrider or m for a \
         camelrider.",
        Centre,
    ),
    (
        "nightrider",
        "Leaps as a knight, and may repeat the leap in a straight line while it lands on empty squares.",
        Centre,
    ),
    (
        "camelrider",
        "Leaps as a camel, and may repeat the leap in a straight line while it lands on empty squares.",
        On("c3"),
    ),
    ("dragon", "Slides as a rook, or steps one square in any direction.", Centre),
    ("pegasus", "Slides as a bishop, or steps one square in any direction.", Centre),
    ("amazon", "Slides as a queen, or leaps as a knight. It also promotes by capturing another amazon.", Centre),
    (
        "cannon",
        "Slides along a rank or file. To capture it must jump exactly one piece, of either side, on the way.",
        Among("f6", "Pf8 pf10 pc6"),
    ),
    (
        "arrow",
        "Slides along a diagonal. To capture it must jump exactly one piece, of either side, on the way.",
        Among("f6", "Ph8 pj10 pc3"),
    ),
    (
        "cheetah",
        "Slides along a rank, file or diagonal. To capture it must jump exactly one piece, of either side, on the way.",
        Among("f6", "Pf8 pf10 ph8 pj10"),
    ),
    (
        "alchemist",
        "Steps along a rank or file to an empty square, where it may not stop, then slides on outward along a diagonal.",
        Centre,
    ),
    (
        "scientist",
        "Steps one square along a rank or file. If that square is empty it may slide on outward along a diagonal.",
        Centre,
    ),
    (
        "lion",
        "Leaps to any square within two king steps. Or it captures a neighbour and takes one more step, to an empty \
         square, onto a second victim or back home: e5e6f7, e5e6e5. It may pass, as in e5e5, if a neighbouring square \
         is empty.",
        Centre,
    ),
    ("spearman", "Slides as a queen, or moves as a lion, with its double step and its pass.", Centre),
    (
        "chameleon",
        "Slides as a queen, but not to capture. It captures each piece in that piece's own way: a knight by a knight's \
         leap, a rook along a rank or file. It never captures a chameleon.",
        Among("f6", "ng8 rc6 ni6"),
    ),
    (
        "joker",
        "Moves and captures as the piece that the opponent moved or dropped last; the line under the board says which. \
         A joker's own move leaves that unchanged. As a pawn it has no long step, and as a king it is not royal.",
        Nowhere,
    ),
];
