//! The weights of the Courier evaluation, which `menagerie tune` fits.
//! Tables by kind are in the order P, E, F, W, N, M, B, R, K.

use crate::eval::weights;

weights! {
    /// By kind.
    MATERIAL = [(78, 89), (102, 90), (157, 79), (148, 104), (429, 246), (400, 311), (498, 312), (736, 600), (0, 0)];

    /// A row for each kind, from the edge files to the centre.
    FILE = [
        (-20, -5), (-14, -1), (-1, -5), (7, -1), (14, 1), (12, 3),
        (-15, -8), (-7, -4), (-5, -1), (-2, 0), (10, -1), (12, 4),
        (-22, -14), (-10, -2), (-4, -1), (2, -3), (8, -11), (7, 7),
        (-23, -21), (-12, -9), (-3, -2), (6, -1), (7, 6), (5, 6),
        (-25, -34), (-12, -16), (-8, -5), (2, 4), (12, 12), (20, 13),
        (-32, -34), (-18, -17), (-6, -2), (4, 7), (9, 6), (16, 6),
        (-12, -13), (-5, 0), (-1, 2), (8, -1), (4, 3), (5, 1),
        (2, 5), (6, 2), (-3, 1), (4, -3), (-3, -4), (2, -4),
        (5, -19), (15, -3), (8, -2), (3, -3), (-6, 3), (-4, 3),
    ];

    /// A row for each kind, from its own side. A pawn on the last rank, which only a FEN can give, is dead wood.
    RANK = [
        (-6, -4), (1, 10), (7, -6), (10, -6), (11, 9), (15, 15), (25, 20), (-60, -80),
        (0, -3), (-4, -2), (10, 1), (8, 4), (2, 6), (8, 4), (-3, -3), (-8, -6),
        (-16, -18), (2, 2), (7, 8), (15, 5), (12, -1), (16, 9), (3, -10), (-5, -4),
        (-15, -16), (2, 2), (10, 7), (10, 6), (9, 4), (13, 5), (9, 3), (-6, -9),
        (-5, -22), (-1, -8), (6, 1), (7, 11), (20, 11), (20, 12), (3, -1), (-24, -17),
        (-21, -31), (0, -11), (14, 6), (16, 14), (22, 18), (21, 18), (16, 15), (0, -4),
        (3, -8), (3, -2), (10, 0), (5, 3), (4, 4), (1, 3), (-3, 0), (-8, -2),
        (-1, -3), (-6, -3), (-8, 3), (-4, 7), (3, 9), (13, 7), (24, 4), (13, 8),
        (0, -38), (1, -5), (-21, 10), (-60, 20), (-76, 24), (-89, 19), (-90, 14), (-98, -13),
    ];

    /// For the side to move.
    TEMPO = [(8, -1)];
    COURIER_PAIR = [(29, 54)];

    /// By rank. The prize is only a queen, so these are far below their size in chess.
    PASSED_PAWN = [(0, 2), (-1, 3), (11, 11), (8, 13), (9, 10), (5, 19), (11, 20), (0, 0)];
    /// For each step from a passed pawn to its own king, then to the enemy's.
    PASSED_PAWN_KING_DISTANCE = [(-9, -1), (1, 3)];
    ISOLATED_PAWN = [(-5, 3)];
    DOUBLED_PAWN = [(-6, -17)];
    /// A pawn that no neighbour can come to guard, with no enemy pawn in front to screen it from rooks.
    EXPOSED_PAWN = [(-9, -2)];
    /// Guarded by a pawn, then side by side with one.
    CONNECTED_PAWN = [(5, 4), (3, 2)];

    /// For each pawn on the king's file or beside it: one rank ahead of the king, then two.
    KING_SHELTER = [(8, 2), (8, -3)];
    /// For each of those files with none of the king's pawns ahead of it.
    KING_OPEN_FILE = [(-12, -4)];
    /// For each man, queen or schleich next to its king.
    KING_GUARD = [(1, -1)];
    /// For each attack on a neighbour of the enemy king: by a knight, a courier, a rook.
    KING_PRESSURE = [(0, 3), (1, -2), (14, -9)];
    /// By the number of pieces that make such attacks, and of men, queens and schleichs within three steps.
    KING_ATTACKERS = [(2, -5), (-2, 0), (16, 9), (58, 12), (100, 17), (147, 26), (196, 34)];

    /// By the number of attacked squares that hold no own pawn or king and that no enemy pawn guards.
    KNIGHT_MOBILITY = [(-38, -42), (-23, -26), (-9, -16), (-1, -6), (2, 2), (7, 10), (15, 15), (13, 11), (15, 4)];
    COURIER_MOBILITY = [
        (-30, -48), (-18, -33), (-12, -23), (-6, -10), (-1, -1), (4, 7), (9, 15), (10, 22),
        (21, 24), (19, 26), (24, 26), (26, 25), (28, 24), (32, 24), (31, 26),
    ];
    ROOK_MOBILITY = [
        (-26, -52), (-22, -39), (-12, -27), (-8, -18), (-6, -11), (0, -1), (-4, 6), (6, 13), (6, 19), (10, 25),
        (10, 26), (17, 29), (19, 32), (17, 33), (19, 31), (23, 36), (22, 34), (22, 41), (26, 31),
    ];
    /// On a file with only enemy pawns, then with none.
    ROOK_OPEN_FILE = [(10, 16), (26, -9)];

    /// For each attack by a pawn: on a bishop, queen or schleich, then on anything stronger.
    PAWN_THREAT = [(21, 13), (46, 39)];
    /// For each rook that a knight or a courier attacks.
    ROOK_THREAT = [(37, 28)];

    /// Under `BareKing=loss`, by the number of pieces besides the king, where that is small.
    LAST_PIECES = [(-260, -260), (-34, 27), (-68, -27), (-42, -34), (-23, -33)];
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
