//! The weights of the Evochess evaluation, which `menagerie tune` fits.
//!
//! Tables by family are in the order P, W, F, N, M, L, C, A, R, B, T, H, J. Tables by kind have the MIN pieces and the
//! king, then the MED pieces, then the MAX pieces.
//! The roles are pawn, walker, jumper, lion, slider, hopper, mimic, king.

use crate::eval::weights;

weights! {
    /// By kind. After a tuning, see that no promoted piece is below its unpromoted form with `IN_ZONE`.
    MATERIAL = [
        (86, 74), (171, 185), (190, 172), (268, 236), (204, 263), (684, 884), (336, 370), (279, 233), (290, 360),
        (259, 289), (266, 361), (323, 268), (459, 345), (0, 0),
        (280, 274), (353, 359), (276, 324), (509, 501), (505, 562), (968, 1273), (530, 554), (473, 568), (651, 665),
        (454, 572), (394, 572),
        (639, 653), (472, 490), (360, 380), (526, 585), (442, 461), (1750, 1800), (933, 982), (950, 990),
    ];

    /// By family, for each piece in hand.
    IN_HAND = [
        (92, 49), (150, 174), (145, 144), (262, 230), (299, 229), (779, 884), (272, 253), (223, 185), (259, 269),
        (220, 289), (263, 267), (215, 199), (250, 272),
    ];

    /// By family, for holding any: the first piece of a family opens new threats.
    FIRST_IN_HAND = [
        (56, 19), (13, 21), (13, 18), (39, 31), (34, 30), (62, 74), (13, 24), (24, 19), (30, 33), (21, 28), (32, 30),
        (26, 15), (29, 23),
    ];

    /// A row for each role, from the edge files to the centre.
    FILE = [
        (-26, -8), (-18, -8), (-4, -4), (10, 0), (21, 9), (19, 4),
        (-31, -30), (-28, -20), (-11, -10), (12, -1), (5, 11), (26, 20),
        (-27, -27), (-1, -11), (-30, -2), (9, -2), (8, 13), (12, 9),
        (-54, -49), (-22, -27), (-3, -8), (30, 8), (4, 9), (-26, 9),
        (-26, -7), (-2, -8), (-1, -2), (-9, -1), (4, 2), (-4, 3),
        (-9, -5), (1, -5), (-6, 0), (-2, 2), (9, 10), (8, 7),
        (-47, -17), (-20, -13), (8, -1), (19, 6), (19, 8), (8, 6),
        (-2, -20), (7, 0), (4, 3), (-4, 3), (-16, -2), (35, 4),
    ];

    /// A row for each role, from its own side. A pawn left unpromoted on the last rank is dead wood.
    RANK = [
        (-2, -8), (7, -5), (-6, 2), (12, 6), (3, 3), (-2, 5), (-16, 10), (19, 23), (62, 47), (18, 10), (14, 8),
        (-127, -130),
        (0, -9), (8, 8), (13, 6), (7, 3), (1, 3), (8, 6), (2, 8), (10, 12), (13, 16), (17, 19), (7, 11), (-1, 1),
        (-8, -20), (16, -9), (8, 4), (21, 14), (-5, 14), (-7, 17), (4, 21), (37, 27), (37, 28), (7, 16), (0, 7),
        (-3, -7),
        (-54, -38), (18, -9), (7, 0), (8, 11), (9, 23), (20, 36), (37, 48), (37, 58), (67, 66), (64, 60), (51, 48),
        (22, 24),
        (-18, -13), (24, 0), (0, 1), (10, 3), (18, 5), (-4, 2), (0, 7), (-9, 7), (7, 9), (-2, 13), (-2, 10), (3, 7),
        (-9, 4), (-2, 0), (-3, 2), (-3, 3), (3, 4), (9, 4), (9, 6), (17, 5), (12, 4), (10, 7), (-28, 3), (28, 9),
        (2, -4), (-28, -14), (1, 2), (0, 4), (-14, 5), (-8, 6), (-7, 7), (3, 11), (29, 16), (23, 16), (60, 14), (36, 9),
        (40, 6), (-61, -8), (-91, -26), (-140, -51), (-169, -77), (-193, -96), (-210, -110), (-220, -116), (-220, -116),
        (-220, -116), (-220, -116), (-220, -116),
    ];

    /// By family, for a MIN piece in the zone, whose next move can promote it.
    IN_ZONE = [
        (141, 62), (73, 83), (58, 67), (108, 99), (74, 97), (40, 32), (125, 106), (65, 103), (94, 91), (75, 87),
        (16, 42),
    ];

    /// By kind, for each cell that it can move to and no enemy pawn attacks. Pawns, hoppers and mimics earn none.
    MOBILITY = [
        (0, 0), (6, -6), (-1, 14), (4, -3), (7, 21), (-8, 3), (0, 0), (0, 0), (3, -4), (8, -4), (5, -17),
        (0, 0), (0, 0), (0, 0),
        (9, -11), (5, 3), (-5, 4), (4, -3), (-5, 13), (-40, 5), (0, 0), (0, 0), (-9, -4), (-8, 0), (-3, -3),
        (3, 2), (3, 3), (3, 3), (1, 4), (4, 4), (2, 2), (0, 1), (2, 2),
    ];

    /// By the number of unguarded cells on which some piece could promote.
    SAFE_PROMOTIONS = [(6, 1), (35, 44), (57, 58), (72, 69), (72, 75)];

    /// For each piece that a pawn attacks: on the opponent's turn, then on one's own.
    PAWN_THREAT = [(87, 20), (86, 69)];

    /// For each attacked piece that nothing defends: on the opponent's turn, then on one's own.
    HANGING = [(33, -10), (86, 82)];

    /// For each pawn that a piece other than the king defends.
    SUPPORTED_PAWN = [(7, 10)];

    /// For each pawn straight ahead of another.
    DOUBLED_PAWN = [(-12, -11)];

    /// A row for each role but the king's, for a piece one, two or three steps from the enemy king.
    KING_DISTANCE = [
        (0, 0), (0, 0), (0, 0),
        (53, 54), (84, 54), (25, 26),
        (23, 20), (54, 38), (21, 31),
        (110, 110), (111, 110), (100, 83),
        (28, 26), (40, 27), (12, 13),
        (5, 10), (37, 25), (30, 18),
        (69, 46), (166, 49), (63, 29),
    ];

    /// By role up to the slider, for each cell that a piece attacks within two steps of the enemy king.
    KING_PRESSURE = [(0, 0), (56, 7), (15, 14), (23, 18), (33, 17)];

    /// By the number of enemy pieces that attack within two steps of one's king.
    ATTACKERS = [(2, 2), (1, 0), (-25, -21), (-57, -56), (-111, -112), (-177, -179), (-260, -260), (-339, -340)];

    /// The same, for each family in the enemy's hand.
    ATTACKERS_BY_HAND = [(-29, 7), (-27, 2), (-23, -11), (-19, -25), (-30, -38), (-42, -48), (-61, -62), (-72, -72)];

    /// By the number of attacked cells next to one's king that only the king defends.
    WEAK_CELLS = [(18, 1), (-34, -21), (-61, -51), (-98, -92), (-137, -135), (-182, -180)];

    /// The same, for each family in the enemy's hand.
    WEAK_CELLS_BY_HAND = [(-9, 20), (-26, -13), (-42, -24), (-46, -35), (-43, -40), (-49, -48)];

    /// By pairs of empty, unguarded cells within two steps of one's king, for each family in the enemy's hand.
    OPEN_CELLS_BY_HAND = [
        (30, 38), (-10, -8), (-49, -17), (-42, -19), (-29, -20), (-27, -24), (-28, -28), (-33, -32),
        (-36, -36), (-40, -40),
    ];

    /// By family, if the enemy can drop it with check on a safe cell.
    DROP_CHECK = [
        (-34, -27), (-48, -45), (-44, -41), (-144, -61), (-174, -62), (-144, -209), (-102, -42), (-89, -33), (-66, -65),
        (-74, -55), (-94, -63), (-51, -47), (0, 0),
    ];

    /// By the number of one's pawns within two steps of one's king, and not behind it.
    PAWN_SHIELD = [(-64, -31), (-51, -18), (-21, -7), (-1, -2), (21, 7), (31, 8)];

    /// By the number of one's other pieces within two steps of one's king.
    GUARDS = [(-82, -80), (-58, -55), (-44, -37), (-28, -21), (-19, -10), (-4, 0), (21, 7), (22, 9)];

    /// For the side to move.
    TEMPO = [(50, 100)];
}
