//! Every number in Congo's evaluation, as (opening, ending) in centipawns. They are estimates, not yet tuned.
//!
//! "By kind" means pawn, superpawn, zebra, elephant, giraffe, monkey, crocodile, lion.
//! "By turn" means the player to move, then the one who waits.

use crate::eval::weights;

weights! {
    /// By kind. Values draw together in the ending, where any one extra piece can win.
    MATERIAL = [(100, 150), (230, 290), (250, 250), (280, 280), (270, 270), (330, 270), (330, 370), (0, 0)];
    /// By kind, then by rank from the piece's own side.
    RANK = [
        (-4, -8), (0, -4), (8, 2), (4, 6), (18, 26), (36, 56), (-20, -20),
        (-10, -10), (-6, -6), (0, 0), (0, 0), (14, 12), (16, 12), (4, 2),
        (-14, -10), (0, 0), (12, 8), (4, 4), (14, 10), (6, 4), (-8, -8),
        (-6, -8), (2, 0), (12, 8), (4, 4), (12, 10), (6, 6), (0, 0),
        (-8, -8), (0, -2), (14, 8), (4, 4), (12, 10), (4, 4), (0, 0),
        (-6, -10), (4, -2), (10, 6), (4, 4), (10, 10), (4, 6), (-6, -4),
        (-8, -12), (0, -4), (8, 4), (24, 18), (14, 14), (10, 10), (0, 0),
        (12, -14), (-4, 0), (-34, 14), (0, 0), (0, 0), (0, 0), (0, 0),
    ];
    /// By kind, then by file from the edge to the centre.
    FILE = [
        (-8, -4), (-1, 0), (4, 2), (6, 2),
        (-10, -10), (-2, -2), (6, 6), (8, 8),
        (-14, -12), (-2, -2), (8, 6), (10, 8),
        (-8, -8), (-2, -2), (5, 5), (6, 6),
        (-6, -6), (-3, -3), (7, 6), (5, 6),
        (-10, -8), (0, 0), (5, 4), (7, 6),
        (-6, -8), (0, -2), (4, 4), (6, 8),
        (0, 0), (0, 0), (-3, -8), (4, 14),
    ];
    TEMPO = [(12, 8)];
    /// By kind, for each attacked square that holds no friend and is safe from pawns.
    MOBILITY = [(0, 0), (2, 2), (3, 3), (2, 2), (3, 2), (0, 0), (2, 3), (0, 0)];

    /// For each pawn that a pawn defends.
    SUPPORTED_PAWN = [(7, 7)];
    /// For each two pawns side by side.
    PAWN_PAIR = [(4, 4)];
    /// By rank, for a pawn with no enemy pawn ahead on its own file or the next.
    PASSED_PAWN = [(0, 4), (0, 6), (4, 12), (8, 20), (16, 34), (26, 50), (0, 0)];

    /// By the number of the lion's steps that lead to no attacked square.
    LION_STEPS = [(-24, -50), (-10, -26), (-3, -12), (0, -4), (2, 0), (3, 3), (3, 5), (3, 6), (3, 7)];
    /// For each pawn beside or before the lion.
    LION_SHELTER = [(5, 1)];
    /// For each square of the enemy castle under attack.
    CASTLE_ATTACK = [(7, 4)];
    /// For the only piece between the lions, which can rarely leave the line without losing.
    LION_SCREEN = [(-16, -16)];

    /// By the attacker's turn, for each piece above a pawn that a pawn attacks.
    PAWN_THREAT = [(50, 50), (26, 26)];
    /// By the attacker's turn, for each attacked piece with no defender.
    LOOSE_PIECE = [(24, 28), (10, 14)];
    /// By the attacker's turn, for each first jump of a monkey.
    MONKEY_THREAT = [(30, 30), (16, 16)];

    /// By turn, for a piece that must spend a move on leaving the river.
    SWIMMER = [(-10, -8), (-8, -6)];
    /// By kind, for a piece in the river whose every way out is to an attacked, empty square.
    STRANDED = [(-30, -45), (-110, -130), (-120, -120), (-130, -130), (-130, -130), (-120, -110), (0, 0), (0, 0)];
    /// By kind, for each piece in the river but the best: one move can save only one.
    DROWNING = [(-95, -145), (-220, -280), (-245, -245), (-275, -275), (-265, -265), (-320, -260), (0, 0), (0, 0)];

    /// For having any piece against a bare lion, which wins.
    BARE_LION = [(500, 500)];
    /// For each step between a piece and the bare lion that it hunts.
    HUNT_DISTANCE = [(-6, -6)];
    /// For each square of its castle that the bare lion could walk to unharmed.
    HUNT_ROOM = [(-14, -14)];
}
