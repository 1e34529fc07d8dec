//! Every number in Congo's evaluation, as (opening, ending) in centipawns. `menagerie tune` fits them.
//!
//! "By kind" means pawn, superpawn, zebra, elephant, giraffe, monkey, crocodile, lion.
//! "By turn" means the player to move, then the one who waits.

use crate::eval::weights;

weights! {
    /// By kind. Values draw together in the ending, where any one extra piece can win.
    MATERIAL = [(105, 190), (181, 359), (268, 323), (288, 417), (287, 491), (248, 342), (343, 553), (0, 0)];
    /// By kind, then by rank from the piece's own side.
    RANK = [
        (-4, -8), (19, 14), (2, -21), (-7, -1), (17, 47), (32, 70), (-20, -20),
        (-10, -10), (-7, -10), (1, 4), (0, 1), (16, 20), (14, 4), (-1, 6),
        (2, 10), (-1, 5), (4, 10), (6, 4), (11, -4), (0, -4), (-6, -6),
        (-3, -14), (-3, -3), (-16, 26), (2, 3), (23, 13), (17, 8), (7, 0),
        (6, 4), (0, -4), (3, 0), (4, 3), (5, 9), (5, 18), (2, 4),
        (1, -18), (7, -4), (-1, 3), (0, 3), (12, 22), (3, 10), (-7, 0),
        (4, -15), (9, -13), (0, 10), (3, 34), (13, 21), (12, 8), (0, 0),
        (22, -1), (-9, -9), (-40, 12), (0, 0), (0, 0), (0, 0), (0, 0),
    ];
    /// By kind, then by file from the edge to the centre.
    FILE = [
        (-11, -31), (1, 8), (6, 19), (6, 9),
        (-15, -12), (-7, -8), (9, 13), (9, 13),
        (-8, -11), (0, 6), (1, 5), (11, 7),
        (0, -16), (-3, 6), (1, 7), (3, 15),
        (-5, 1), (0, 19), (11, 2), (-1, -1),
        (-17, -27), (3, -2), (8, 16), (1, 21),
        (-3, 1), (4, -8), (7, 16), (-5, 4),
        (0, 0), (0, 0), (-6, -9), (7, 15),
    ];
    TEMPO = [(0, 11)];
    /// By kind, for each attacked square that holds no friend and is safe from pawns.
    MOBILITY = [(0, 0), (-7, 12), (2, 2), (1, 7), (-4, 10), (0, 0), (-2, 10), (0, 0)];

    /// For each pawn that a pawn defends.
    SUPPORTED_PAWN = [(6, -7)];
    /// For each two pawns side by side.
    PAWN_PAIR = [(-3, -11)];
    /// By rank, for a pawn with no enemy pawn ahead on its own file or the next.
    PASSED_PAWN = [(0, 4), (6, -4), (-3, 14), (3, 28), (12, 55), (22, 63), (0, 0)];

    /// By the number of the lion's steps that lead to no attacked square.
    LION_STEPS = [(-15, -49), (-7, -26), (-2, -15), (0, -1), (-2, 1), (1, 8), (2, 4), (2, 3), (3, 4)];
    /// For each pawn beside or before the lion.
    LION_SHELTER = [(-1, 1)];
    /// For each square of the enemy castle under attack.
    CASTLE_ATTACK = [(-12, 24)];
    /// For the only piece between the lions, which can rarely leave the line without losing.
    LION_SCREEN = [(-11, -21)];

    /// By the attacker's turn, for each piece above a pawn that a pawn attacks.
    PAWN_THREAT = [(38, 42), (32, 20)];
    /// By the attacker's turn, for each attacked piece with no defender.
    LOOSE_PIECE = [(14, 29), (15, 25)];
    /// By the attacker's turn, for each first jump of a monkey.
    MONKEY_THREAT = [(30, 29), (25, 28)];

    /// By turn, for a piece that must spend a move on leaving the river.
    SWIMMER = [(-21, -10), (-14, -14)];
    /// By kind, for a piece in the river whose every way out is to an attacked, empty square.
    STRANDED = [(-47, -56), (-110, -130), (-120, -120), (-128, -127), (-130, -130), (-109, -103), (0, 0), (0, 0)];
    /// By kind, for each piece in the river but the best: one move can save only one.
    /// Games seldom show this, so after a tuning copy it from `MATERIAL`.
    DROWNING = [(-105, -190), (-181, -359), (-268, -323), (-288, -417), (-287, -491), (-248, -342), (0, 0), (0, 0)];

    /// For having any piece against a bare lion, which wins.
    BARE_LION = [(501, 518)];
    /// For each step between a piece and the bare lion that it hunts.
    HUNT_DISTANCE = [(-6, -4)];
    /// For each square of its castle that the bare lion could walk to unharmed.
    HUNT_ROOM = [(-14, -10)];
}
