//! The weights of the Courier evaluation. Tables by kind are in the order P, E, F, W, N, M, B, R, K.

use crate::eval::weights;

weights! {
    /// By kind.
    MATERIAL = [(80, 105), (110, 115), (155, 170), (145, 165), (360, 360), (340, 400), (460, 490), (660, 760), (0, 0)];

    /// A row for each kind, from the edge files to the centre.
    FILE = [
        (-18, -6), (-8, -2), (-2, 0), (4, 0), (10, 2), (12, 2),
        (-12, -8), (-8, -6), (0, 0), (2, 2), (6, 4), (6, 4),
        (-24, -22), (-12, -10), (-4, -2), (2, 4), (8, 8), (10, 10),
        (-24, -22), (-12, -10), (-4, -2), (2, 4), (8, 8), (10, 10),
        (-36, -32), (-18, -16), (-4, -4), (6, 6), (14, 12), (18, 16),
        (-32, -34), (-18, -18), (-6, -6), (2, 4), (10, 12), (12, 16),
        (-10, -10), (-2, -4), (0, 0), (2, 2), (4, 4), (4, 6),
        (-6, -2), (-4, 0), (0, 0), (3, 0), (6, 0), (8, 0),
        (0, -44), (8, -22), (8, -6), (4, 6), (0, 14), (0, 18),
    ];

    /// A row for each kind, from its own side. A pawn on the last rank, which only a FEN can give, is dead wood.
    RANK = [
        (-6, -4), (-4, -4), (0, -3), (8, 0), (15, 8), (24, 18), (34, 30), (-60, -80),
        (-10, -6), (-4, -2), (8, 4), (8, 4), (12, 8), (8, 4), (0, 0), (-8, -6),
        (-14, -18), (-4, -8), (4, 2), (12, 10), (16, 14), (18, 12), (8, 4), (-6, -10),
        (-12, -18), (-2, -8), (4, 2), (10, 10), (14, 14), (16, 14), (10, 8), (-6, -8),
        (-22, -22), (-8, -8), (4, 2), (14, 12), (22, 16), (24, 12), (8, 0), (-22, -18),
        (-14, -28), (0, -12), (8, 2), (14, 14), (18, 22), (22, 24), (16, 16), (0, -4),
        (-12, -8), (2, -2), (6, 2), (8, 6), (8, 6), (8, 4), (0, 0), (-8, -4),
        (0, -2), (-4, -2), (-2, 0), (-2, 2), (2, 6), (8, 8), (18, 16), (10, 8),
        (12, -36), (-4, -10), (-30, 6), (-56, 18), (-76, 26), (-88, 28), (-96, 16), (-100, -14),
    ];

    /// For the side to move.
    TEMPO = [(12, 8)];
    COURIER_PAIR = [(26, 48)];

    /// By rank. The prize is only a queen, so these are far below their size in chess.
    PASSED_PAWN = [(0, 2), (0, 2), (0, 4), (4, 9), (9, 16), (14, 24), (18, 30), (0, 0)];
    /// For each step from a passed pawn to its own king, then to the enemy's.
    PASSED_PAWN_KING_DISTANCE = [(0, -1), (0, 2)];
    ISOLATED_PAWN = [(-8, -11)];
    DOUBLED_PAWN = [(-10, -14)];
    /// A pawn that no neighbour can come to guard, with no enemy pawn in front to screen it from rooks.
    EXPOSED_PAWN = [(-9, -7)];
    /// Guarded by a pawn, then side by side with one.
    CONNECTED_PAWN = [(8, 7), (4, 3)];

    /// For each pawn on the king's file or beside it: one rank ahead of the king, then two.
    KING_SHELTER = [(14, 0), (8, 0)];
    /// For each of those files with none of the king's pawns ahead of it.
    KING_OPEN_FILE = [(-12, 0)];
    /// For each man, queen or schleich next to its king.
    KING_GUARD = [(8, 0)];
    /// For each attack on a neighbour of the enemy king: by a knight, a courier, a rook.
    KING_PRESSURE = [(9, 1), (7, 1), (9, 2)];
    /// By the number of pieces that make such attacks, and of men, queens and schleichs within three steps.
    KING_ATTACKERS = [(0, 0), (2, 0), (20, 4), (52, 10), (96, 18), (146, 26), (196, 34)];

    /// By the number of attacked squares that hold no own pawn or king and that no enemy pawn guards.
    KNIGHT_MOBILITY = [(-36, -42), (-22, -26), (-11, -14), (-4, -6), (2, 1), (7, 7), (11, 11), (14, 14), (17, 15)];
    COURIER_MOBILITY = [
        (-36, -48), (-24, -32), (-14, -20), (-6, -10), (0, -2), (6, 5), (11, 11), (15, 16),
        (18, 20), (21, 24), (24, 27), (26, 29), (28, 31), (30, 33), (32, 34),
    ];
    ROOK_MOBILITY = [
        (-26, -52), (-19, -38), (-13, -26), (-9, -17), (-5, -9), (-2, -2), (1, 4), (4, 10), (7, 15), (10, 20),
        (12, 24), (14, 28), (16, 31), (18, 34), (20, 36), (21, 38), (22, 40), (23, 41), (24, 42),
    ];
    /// On a file with only enemy pawns, then with none.
    ROOK_OPEN_FILE = [(12, 8), (26, 10)];

    /// For each attack by a pawn: on a bishop, queen or schleich, then on anything stronger.
    PAWN_THREAT = [(14, 12), (48, 40)];
    /// For each rook that a knight or a courier attacks.
    ROOK_THREAT = [(34, 26)];

    /// Under `BareKing=loss`, by the number of pieces besides the king, where that is small.
    LAST_PIECES = [(-260, -260), (-150, -150), (-80, -80), (-40, -40), (-14, -14)];
    /// For the hunter of a bare king, by the files and ranks between that king and the nearest corner.
    BARE_KING_CORNER = [
        (280, 280), (255, 255), (230, 230), (205, 205), (180, 180), (155, 155), (130, 130), (105, 105), (80, 80),
    ];
    /// For each step from a bare king to the hunter's king, then to each of the hunter's short-range pieces.
    BARE_KING_DISTANCE = [(-14, -14), (-5, -5)];

    /// Not summed. By kind: the share, in hundredths, of the force that can mate a bare king.
    MATING_SHARE = [(34, 34), (15, 15), (34, 34), (40, 40), (45, 45), (100, 100), (60, 60), (100, 100), (0, 0)];
    /// Not summed. The lead in material below which a side without pawns seldom wins.
    WINNING_LEAD = [(300, 300)];
    /// Not summed. The hundredths of its score that the leading side keeps: if it cannot mate; if it cannot, but
    /// stalemate wins; if it has no pawns and less than a winning lead; the same when baring the king wins.
    DRAWISH_SCALE = [(4, 4), (25, 25), (40, 40), (80, 80)];
}
