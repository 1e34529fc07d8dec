//! The weights of the Evochess evaluation.
//!
//! Tables by family are in the order P, W, F, N, M, L, C, A, R, B, T, H, J. Tables by kind have the MIN pieces and the
//! king, then the MED pieces, then the MAX pieces.
//! The roles are pawn, walker, jumper, lion, slider, hopper, mimic, king.

use crate::eval::weights;

weights! {
    /// By kind.
    MATERIAL = [
        (90, 85), (160, 165), (150, 150), (280, 280), (265, 265), (1020, 1060), (335, 310), (275, 260), (480, 500),
        (370, 390), (450, 480), (305, 295), (355, 360), (0, 0),
        (310, 330), (350, 360), (310, 320), (530, 540), (530, 540), (1230, 1260), (580, 560), (580, 560), (680, 710),
        (590, 620), (570, 600),
        (640, 660), (470, 490), (360, 380), (560, 590), (440, 460), (1750, 1800), (950, 990), (950, 990),
    ];

    /// By family, for each piece in hand. Most are worth more there than on the board, since they can land anywhere.
    IN_HAND = [
        (100, 80), (180, 165), (165, 150), (330, 305), (320, 295), (1200, 1200), (350, 310), (295, 260), (570, 550),
        (450, 435), (550, 535), (300, 270), (350, 330),
    ];

    /// By family, for holding any: the first piece of a family opens new threats.
    FIRST_IN_HAND = [
        (25, 25), (20, 20), (20, 20), (35, 35), (35, 35), (80, 80), (30, 30), (25, 25), (40, 40), (35, 35), (35, 35),
        (20, 20), (25, 25),
    ];

    /// A row for each role, from the edge files to the centre.
    FILE = [
        (-8, -8), (-4, -4), (0, 0), (2, 2), (6, 4), (8, 4),
        (-28, -28), (-18, -18), (-8, -8), (2, 2), (8, 8), (12, 12),
        (-24, -24), (-12, -12), (-2, -2), (4, 4), (8, 8), (10, 10),
        (-50, -50), (-28, -28), (-10, -10), (4, 4), (12, 12), (16, 16),
        (-4, -4), (-2, -2), (0, 0), (2, 2), (4, 4), (4, 4),
        (-6, -6), (-4, -4), (0, 0), (2, 2), (6, 6), (8, 8),
        (-10, -10), (-6, -6), (-2, -2), (2, 2), (4, 4), (4, 4),
        (0, -20), (10, 0), (10, 4), (4, 4), (0, 0), (0, 0),
    ];

    /// A row for each role, from its own side. A pawn left unpromoted on the last rank is dead wood.
    RANK = [
        (-10, -10), (-6, -6), (0, 0), (2, 2), (5, 5), (9, 9), (15, 15), (26, 26), (45, 45), (10, 10), (10, 10),
        (-130, -130),
        (-8, -8), (0, 0), (4, 4), (4, 4), (4, 4), (6, 6), (8, 8), (12, 12), (16, 16), (18, 18), (14, 14), (4, 4),
        (-16, -16), (-6, -6), (4, 4), (10, 10), (14, 14), (18, 18), (22, 22), (26, 26), (26, 26), (16, 16), (8, 8),
        (-6, -6),
        (-30, -30), (-14, -14), (0, 0), (12, 12), (24, 24), (36, 36), (48, 48), (58, 58), (64, 64), (60, 60), (48, 48),
        (24, 24),
        (-4, -4), (0, 0), (2, 2), (4, 4), (4, 4), (4, 4), (6, 6), (8, 8), (10, 10), (14, 14), (14, 14), (8, 8),
        (0, 0), (2, 2), (4, 4), (4, 4), (4, 4), (4, 4), (4, 4), (4, 4), (4, 4), (6, 6), (6, 6), (6, 6),
        (-6, -6), (-4, -4), (0, 0), (4, 4), (6, 6), (8, 8), (10, 10), (12, 12), (14, 14), (14, 14), (12, 12), (6, 6),
        (0, 0), (-24, -4), (-70, -24), (-120, -50), (-160, -76), (-190, -96), (-210, -110), (-220, -116), (-220, -116),
        (-220, -116), (-220, -116), (-220, -116),
    ];

    /// By family, for a MIN piece in the zone, whose next move can promote it.
    IN_ZONE = [
        (100, 100), (85, 85), (70, 70), (100, 100), (100, 100), (30, 30), (100, 100), (110, 110), (90, 90), (90, 90),
        (45, 45),
    ];

    /// By kind, for each cell that it can move to and no enemy pawn attacks. Pawns, hoppers and mimics earn none.
    MOBILITY = [
        (0, 0), (3, 3), (3, 3), (5, 5), (5, 5), (4, 4), (0, 0), (0, 0), (3, 3), (3, 3), (3, 3), (0, 0), (0, 0), (0, 0),
        (3, 3), (3, 3), (3, 3), (4, 4), (4, 4), (2, 2), (0, 0), (0, 0), (3, 3), (3, 3), (3, 3),
        (3, 3), (3, 3), (3, 3), (4, 4), (4, 4), (2, 2), (2, 2), (2, 2),
    ];

    /// By the number of unguarded cells on which some piece could promote.
    SAFE_PROMOTIONS = [(0, 0), (45, 45), (60, 60), (70, 70), (76, 76)];

    /// For each piece that a pawn attacks: on the opponent's turn, then on one's own.
    PAWN_THREAT = [(30, 30), (60, 60)];

    /// For each attacked piece that nothing defends: on the opponent's turn, then on one's own.
    HANGING = [(20, 20), (45, 45)];

    /// For each pawn that a piece other than the king defends.
    SUPPORTED_PAWN = [(5, 5)];

    /// For each pawn straight ahead of another.
    DOUBLED_PAWN = [(-10, -10)];

    /// A row for each role but the king's, for a piece one, two or three steps from the enemy king.
    KING_DISTANCE = [
        (0, 0), (0, 0), (0, 0),
        (54, 54), (50, 50), (28, 28),
        (20, 20), (36, 36), (30, 30),
        (110, 110), (110, 110), (80, 80),
        (26, 26), (24, 24), (14, 14),
        (12, 12), (22, 22), (18, 18),
        (44, 44), (40, 40), (24, 24),
    ];

    /// By role up to the slider, for each cell that a piece attacks within two steps of the enemy king.
    KING_PRESSURE = [(0, 0), (5, 5), (7, 7), (14, 14), (7, 7)];

    /// By the number of enemy pieces that attack within two steps of one's king.
    ATTACKERS = [(0, 0), (0, 0), (-20, -20), (-55, -55), (-110, -110), (-180, -180), (-260, -260), (-340, -340)];

    /// The same, for each family in the enemy's hand.
    ATTACKERS_BY_HAND = [(0, 0), (-5, -5), (-13, -13), (-24, -24), (-37, -37), (-50, -50), (-62, -62), (-72, -72)];

    /// By the number of attacked cells next to one's king that only the king defends.
    WEAK_CELLS = [(0, 0), (-20, -20), (-50, -50), (-90, -90), (-135, -135), (-180, -180)];

    /// The same, for each family in the enemy's hand.
    WEAK_CELLS_BY_HAND = [(0, 0), (-11, -11), (-22, -22), (-32, -32), (-41, -41), (-48, -48)];

    /// By pairs of empty, unguarded cells within two steps of one's king, for each family in the enemy's hand.
    OPEN_CELLS_BY_HAND = [
        (0, 0), (-4, -4), (-8, -8), (-13, -13), (-18, -18), (-23, -23), (-28, -28), (-32, -32), (-36, -36), (-40, -40),
    ];

    /// By family, if the enemy can drop it with check on a safe cell.
    DROP_CHECK = [
        (-25, -25), (-45, -45), (-40, -40), (-55, -55), (-50, -50), (-220, -220), (-35, -35), (-30, -30), (-65, -65),
        (-50, -50), (-55, -55), (-45, -45), (0, 0),
    ];

    /// By the number of one's pawns within two steps of one's king, and not behind it.
    PAWN_SHIELD = [(-50, -30), (-26, -16), (-10, -6), (0, 0), (6, 4), (8, 6)];

    /// By the number of one's other pieces within two steps of one's king.
    GUARDS = [(-80, -80), (-54, -54), (-34, -34), (-18, -18), (-8, -8), (0, 0), (4, 4), (6, 6)];

    /// For the side to move.
    TEMPO = [(15, 45)];
}
