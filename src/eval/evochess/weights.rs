//! The weights of the Evochess evaluation, which `menagerie tune` fits.
//!
//! Tables by family are in the order P, W, F, N, M, L, C, A, R, B, T, H, J. Tables by kind have the MIN pieces and the
//! king, then the MED pieces, then the MAX pieces.
//! The roles are pawn, walker, jumper, lion, slider, hopper, mimic, king.

use crate::eval::weights;

weights! {
    /// By kind. After a tuning, raise any promoted piece that has fallen below its unpromoted form in the zone.
    MATERIAL = [
        (97, 77), (167, 179), (205, 166), (293, 237), (227, 288), (779, 1019), (353, 370), (286, 255), (333, 452),
        (289, 305), (315, 418), (328, 259), (455, 337), (0, 0),
        (290, 306), (354, 362), (277, 324), (526, 525), (499, 547), (1130, 1297), (525, 568), (545, 596), (688, 696),
        (502, 594), (470, 622),
        (635, 651), (470, 490), (360, 380), (525, 585), (441, 461), (1750, 1800), (933, 982), (950, 990),
    ];

    /// By family, for each piece in hand. Most are worth more there than on the board, since they can land anywhere.
    IN_HAND = [
        (97, 59), (149, 166), (180, 149), (317, 249), (328, 259), (882, 936), (342, 282), (250, 214), (322, 307),
        (279, 354), (333, 387), (261, 232), (269, 282),
    ];

    /// By family, for holding any: the first piece of a family opens new threats.
    FIRST_IN_HAND = [
        (44, 20), (15, 20), (23, 20), (36, 33), (34, 33), (67, 76), (19, 27), (27, 22), (34, 36), (20, 31), (31, 34),
        (24, 17), (25, 23),
    ];

    /// A row for each role, from the edge files to the centre.
    FILE = [
        (-15, -6), (-12, -7), (-6, -3), (15, 2), (17, 7), (8, 2),
        (-30, -29), (-24, -18), (-7, -9), (8, 0), (8, 12), (19, 15),
        (-24, -26), (0, -12), (-19, -2), (9, 2), (6, 10), (8, 10),
        (-51, -49), (-26, -27), (-8, -8), (17, 6), (10, 9), (-10, 13),
        (-23, -4), (-3, -7), (0, -1), (0, 1), (9, 3), (-6, 3),
        (-7, -4), (-1, -4), (1, 1), (2, 2), (0, 9), (8, 7),
        (-39, -14), (-14, -11), (13, -1), (13, 3), (12, 6), (7, 5),
        (-1, -20), (9, 0), (7, 3), (-2, 3), (-12, -2), (21, 3),
    ];

    /// A row for each role, from its own side. A pawn left unpromoted on the last rank is dead wood.
    RANK = [
        (-1, -8), (3, -5), (-6, 2), (10, 4), (1, 2), (2, 6), (-6, 12), (21, 24), (55, 46), (16, 11), (13, 9),
        (-124, -130),
        (-1, -9), (3, 4), (5, 5), (7, 4), (6, 4), (8, 6), (5, 8), (12, 12), (14, 16), (18, 19), (9, 12), (1, 4),
        (-11, -18), (9, -7), (6, 4), (15, 11), (-5, 14), (1, 17), (13, 22), (35, 26), (30, 27), (12, 16), (5, 8),
        (-4, -7),
        (-49, -34), (0, -12), (16, 1), (11, 12), (17, 24), (26, 36), (39, 48), (39, 58), (65, 65), (60, 60), (49, 48),
        (24, 24),
        (-13, -7), (14, 0), (0, 1), (6, 3), (15, 5), (-3, 2), (1, 6), (0, 8), (7, 9), (1, 14), (6, 11), (5, 8),
        (-12, 3), (5, 2), (0, 3), (-4, 3), (5, 4), (8, 4), (7, 5), (16, 5), (7, 4), (7, 7), (-12, 4), (18, 9),
        (8, -5), (-28, -10), (9, 1), (3, 5), (-14, 4), (5, 7), (-2, 8), (10, 11), (21, 15), (19, 14), (35, 14), (17, 7),
        (21, 4), (-46, -7), (-79, -25), (-133, -51), (-166, -77), (-190, -96), (-210, -110), (-220, -116), (-220, -116),
        (-220, -116), (-220, -116), (-220, -116),
    ];

    /// By family, for a MIN piece in the zone, whose next move can promote it.
    IN_ZONE = [
        (135, 99), (74, 84), (68, 70), (116, 100), (84, 99), (35, 31), (111, 106), (81, 106), (91, 91), (78, 88),
        (25, 43),
    ];

    /// By kind, for each cell that it can move to and no enemy pawn attacks. Pawns, hoppers and mimics earn none.
    MOBILITY = [
        (0, 0), (2, -3), (3, 11), (4, -6), (8, 20), (-9, 15), (0, 0), (0, 0), (-2, -4), (5, -6), (3, -6),
        (0, 0), (0, 0), (0, 0),
        (3, -3), (6, 4), (-6, 4), (-2, 1), (-1, 8), (-21, 6), (0, 0), (0, 0), (1, 1), (-8, 1), (-4, 2),
        (2, 2), (3, 3), (3, 3), (1, 4), (4, 4), (2, 2), (0, 1), (2, 2),
    ];

    /// By the number of unguarded cells on which some piece could promote.
    SAFE_PROMOTIONS = [(4, 0), (32, 44), (62, 61), (72, 69), (78, 77)];

    /// For each piece that a pawn attacks: on the opponent's turn, then on one's own.
    PAWN_THREAT = [(63, 25), (71, 63)];

    /// For each attacked piece that nothing defends: on the opponent's turn, then on one's own.
    HANGING = [(36, 6), (62, 57)];

    /// For each pawn that a piece other than the king defends.
    SUPPORTED_PAWN = [(7, 10)];

    /// For each pawn straight ahead of another.
    DOUBLED_PAWN = [(-13, -13)];

    /// A row for each role but the king's, for a piece one, two or three steps from the enemy king.
    KING_DISTANCE = [
        (0, 0), (0, 0), (0, 0),
        (53, 54), (67, 53), (30, 28),
        (21, 20), (45, 38), (24, 31),
        (110, 110), (111, 110), (92, 82),
        (27, 26), (28, 25), (6, 13),
        (10, 12), (28, 23), (26, 19),
        (53, 45), (86, 44), (50, 27),
    ];

    /// By role up to the slider, for each cell that a piece attacks within two steps of the enemy king.
    KING_PRESSURE = [(0, 0), (29, 7), (13, 13), (14, 16), (19, 13)];

    /// By the number of enemy pieces that attack within two steps of one's king.
    ATTACKERS = [(1, 2), (1, 0), (-22, -21), (-57, -56), (-113, -112), (-176, -179), (-261, -260), (-339, -340)];

    /// The same, for each family in the enemy's hand.
    ATTACKERS_BY_HAND = [(-13, 8), (-12, -1), (-18, -16), (-22, -26), (-36, -39), (-43, -48), (-62, -62), (-72, -72)];

    /// By the number of attacked cells next to one's king that only the king defends.
    WEAK_CELLS = [(8, 1), (-25, -21), (-56, -51), (-94, -91), (-136, -135), (-181, -180)];

    /// The same, for each family in the enemy's hand.
    WEAK_CELLS_BY_HAND = [(1, 13), (-19, -15), (-36, -25), (-40, -34), (-42, -41), (-48, -48)];

    /// By pairs of empty, unguarded cells within two steps of one's king, for each family in the enemy's hand.
    OPEN_CELLS_BY_HAND = [
        (21, 18), (-6, -7), (-34, -14), (-26, -15), (-23, -19), (-26, -24), (-28, -28), (-33, -32),
        (-36, -36), (-40, -40),
    ];

    /// By family, if the enemy can drop it with check on a safe cell.
    DROP_CHECK = [
        (-30, -26), (-46, -45), (-43, -41), (-96, -57), (-99, -56), (-166, -217), (-69, -40), (-67, -32), (-64, -66),
        (-63, -53), (-77, -60), (-47, -46), (0, 0),
    ];

    /// By the number of one's pawns within two steps of one's king, and not behind it.
    PAWN_SHIELD = [(-57, -31), (-36, -17), (-13, -6), (0, -2), (12, 6), (16, 7)];

    /// By the number of one's other pieces within two steps of one's king.
    GUARDS = [(-81, -80), (-55, -54), (-39, -36), (-22, -20), (-13, -9), (0, 0), (13, 6), (9, 7)];

    /// For the side to move.
    TEMPO = [(31, 64)];
}
