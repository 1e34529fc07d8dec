//! Scores. Inside the search they are plain integers. From the middle of the range outwards they are estimates in
//! centipawns, results of the endgame tables, and mates. The last two are *decisive*: proved, and never averaged.

use crate::engine::eval::GREATEST_ESTIMATE;
use std::cmp::Ordering;
use std::fmt;

use super::parameters::MAX_PLY;

pub const DRAW: i32 = 0;
const MATE: i32 = 32_000;
pub const INFINITY: i32 = MATE + 1;
/// Scores from here up are mates.
pub const LEAST_MATE: i32 = MATE - 2 * MAX_PLY as i32;
/// A win by the endgame tables, less the plies to reach them. It is no mate, since they do not say how long that takes.
pub const TABLE_WIN: i32 = 25_000;
const LEAST_TABLE_WIN: i32 = TABLE_WIN - 2 * MAX_PLY as i32;
/// Stands for no static evaluation.
pub const UNKNOWN: i32 = -INFINITY;

pub const fn win_at(ply: usize) -> i32 {
    MATE - ply as i32
}

pub const fn loss_at(ply: usize) -> i32 {
    -win_at(ply)
}

pub const fn is_loss(score: i32) -> bool {
    score <= -LEAST_TABLE_WIN
}

pub const fn is_decisive(score: i32) -> bool {
    score.abs() >= LEAST_TABLE_WIN
}

/// The plies from the root to the mate or to the tables, for a decisive score.
#[inline(always)]
pub const fn distance(score: i32) -> i32 {
    (if score.abs() >= LEAST_MATE { MATE } else { TABLE_WIN }) - score.abs()
}

/// Keeps an estimate, however lopsided the position, from passing for a proved result.
pub fn undecided(score: i32) -> i32 {
    score.clamp(-GREATEST_ESTIMATE, GREATEST_ESTIMATE)
}

/// The table counts a win from its own position, and the search from the root.
#[inline(always)]
pub fn to_table(score: i32, ply: usize) -> i32 {
    moved(score, ply as i32)
}

#[inline(always)]
pub fn from_table(score: i32, ply: usize) -> i32 {
    moved(score, -(ply as i32))
}

/// A win or a loss made so many plies nearer.
#[inline(always)]
fn moved(score: i32, plies: i32) -> i32 {
    let (least, most) = match score.abs() {
        LEAST_TABLE_WIN..=TABLE_WIN => (LEAST_TABLE_WIN, TABLE_WIN),
        LEAST_MATE.. => (LEAST_MATE, MATE),
        _ => return score,
    };
    score.signum() * (score.abs() + plies).clamp(least, most)
}

/// The value of a position to the side to move. It prints as in UCI: `cp 31`, `mate -2`, and for a win by the
/// tables `cp 25000` less the plies. Greater is better: a mate outranks a win by the tables, and that any estimate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// An estimate in hundredths of a pawn, never beyond ±20,000 from a search. A draw is 0.
    Centipawns(i32),
    /// A forced win in so many moves or, if negative, a forced loss; 0 is a game already lost.
    /// In Congo, 1 is the capture of the lion now.
    Mate(i32),
    /// A sure win by the endgame tables, which do not say how long it takes. The number is the plies until the tables
    /// are reached or, from within them, until the halfmove clock restarts.
    TableWin(u32),
    /// A sure loss by the endgame tables, with the plies as for a win.
    TableLoss(u32),
}

/// A score as protocols and files carry it. They have no word for a win by the tables, and give it a great lead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Announced {
    Centipawns(i32),
    Mate(i32),
}

impl Score {
    pub(super) fn of(score: i32) -> Self {
        match score.abs() {
            LEAST_MATE.. => Self::Mate(score.signum() * ((distance(score) + 1) / 2)),
            LEAST_TABLE_WIN..=TABLE_WIN if score > 0 => Self::TableWin(TABLE_WIN.abs_diff(score)),
            LEAST_TABLE_WIN..=TABLE_WIN => Self::TableLoss(TABLE_WIN.abs_diff(-score)),
            _ => Self::Centipawns(score),
        }
    }

    pub(crate) const fn announced(self) -> Announced {
        match self {
            Self::Centipawns(centipawns) => Announced::Centipawns(centipawns),
            Self::Mate(moves) => Announced::Mate(moves),
            Self::TableWin(plies) => Announced::Centipawns(TABLE_WIN.saturating_sub_unsigned(plies)),
            Self::TableLoss(plies) => Announced::Centipawns((-TABLE_WIN).saturating_add_unsigned(plies)),
        }
    }

    fn merit(self) -> (i8, i64) {
        match self {
            Self::Mate(moves @ 1..) => (2, -i64::from(moves)),
            Self::TableWin(plies) => (1, -i64::from(plies)),
            Self::Centipawns(centipawns) => (0, centipawns.into()),
            Self::TableLoss(plies) => (-1, plies.into()),
            Self::Mate(moves) => (-2, -i64::from(moves)),
        }
    }
}

impl Ord for Score {
    fn cmp(&self, other: &Self) -> Ordering {
        self.merit().cmp(&other.merit())
    }
}

impl PartialOrd for Score {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Score {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.announced() {
            Announced::Centipawns(centipawns) => write!(formatter, "cp {centipawns}"),
            Announced::Mate(moves) => write!(formatter, "mate {moves}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wins_count_in_moves() {
        let scores = [win_at(1), win_at(3), loss_at(0), loss_at(2), loss_at(4), -15].map(Score::of);
        assert_eq!(
            scores.map(|score| score.to_string()),
            ["mate 1", "mate 2", "mate 0", "mate -1", "mate -2", "cp -15"]
        );
    }

    #[test]
    fn a_result_of_the_tables_is_no_estimate_but_prints_as_one() {
        let scores = [TABLE_WIN - 7, 4 - TABLE_WIN].map(Score::of);
        assert_eq!(scores, [Score::TableWin(7), Score::TableLoss(4)]);
        assert_eq!(scores.map(|score| score.to_string()), ["cp 24993", "cp -24996"]);
    }

    #[test]
    fn scores_keep_their_order_outside_the_search() {
        let greatest = undecided(INFINITY);
        let losses = [loss_at(0), loss_at(2), loss_at(MAX_PLY), 1 - TABLE_WIN, 100 - TABLE_WIN, -greatest];
        let wins = [greatest, TABLE_WIN - 100, TABLE_WIN - 1, win_at(MAX_PLY), win_at(3), win_at(1)];
        assert!(losses.into_iter().chain(wins).map(Score::of).is_sorted_by(|worse, better| worse < better));
        assert_eq!(Score::of(greatest), Score::Centipawns(greatest));
    }

    #[test]
    fn a_stored_win_keeps_its_distance_from_the_position() {
        assert_eq!(from_table(to_table(win_at(9), 4), 2), win_at(7));
        assert_eq!(from_table(to_table(loss_at(8), 4), 6), loss_at(10));
    }
}
