//! How much of the clock one move may use.

use std::time::Duration;

use super::parameters::*;
use super::{Clock, Limits};
use crate::engine::eval::Evaluation;

/// The time for one move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimeBudget {
    /// After about this long no new iteration starts. Only a clock sets it.
    target: Option<Duration>,
    /// After this long the search is cut off.
    pub hard_limit: Option<Duration>,
}

/// How sure the last iteration has left the search of its best move.
#[derive(Clone, Copy)]
pub struct Confidence {
    /// That move's share of all nodes. If it took most, it has no close rival.
    pub node_share: f64,
    /// The iterations in a row that have kept it.
    pub stability: u32,
    pub score_fall: i32,
}

/// How fast the clock is spent at this point of the game.
#[derive(Clone, Copy)]
pub struct Pace {
    /// The clock is planned to last no more than so many moves.
    horizon: u32,
    /// The part of its share that this move takes.
    part: f64,
}

impl Pace {
    pub fn of<G: Evaluation>(move_number: u32) -> Self {
        let progress = (f64::from(move_number.max(1)) / f64::from(G::STYLE.opening_moves.max(1))).min(1.0);
        Self { horizon: G::STYLE.move_horizon as u32, part: FIRST_MOVE_SHARE + (1.0 - FIRST_MOVE_SHARE) * progress }
    }
}

impl TimeBudget {
    pub fn new(limits: &Limits, overhead: Duration, pace: Pace) -> Self {
        let (target, clock_limit) = limits.clock.map(|clock| share_of(clock, overhead, pace)).unzip();
        let fixed = limits.move_time.map(|time| time - overhead.min(time / 10));
        let hard_limit = clock_limit.into_iter().chain(fixed).min().map(|time| time.max(SHORTEST_SEARCH));
        if limits.infinite { Self { target: None, hard_limit: None } } else { Self { target, hard_limit } }
    }

    /// The time after which no new iteration starts, if what is saved on this move is kept for later ones.
    pub fn soft_limit(&self, Confidence { node_share, stability, score_fall }: Confidence) -> Option<Duration> {
        let effort = EFFORT_BASE - EFFORT_SLOPE * node_share;
        let unrest = STABILITY_BASE - STABILITY_SLOPE * f64::from(stability.min(STABILITY_LIMIT));
        let worry = 1.0 + (f64::from(score_fall) / FALLING_SCORE_SCALE).clamp(0.0, FALLING_SCORE_LIMIT);
        self.target.map(|target| target.mul_f64(effort * unrest * worry))
    }
}

/// The target and the deadline. The increment comes only after the move, so the deadline never counts on it.
fn share_of(clock: Clock, overhead: Duration, Pace { horizon, part }: Pace) -> (Duration, Duration) {
    let available = clock.remaining.min(LONGEST_SEARCH).saturating_sub(overhead);
    let planned = available - (overhead * RESERVE_OVERHEADS).min(available / 2);
    let moves = clock.moves_to_go.filter(|&moves| moves > 0).map_or(horizon, |moves| moves.min(horizon));
    let target = planned / (moves + 1) + clock.increment.min(LONGEST_SEARCH).mul_f64(INCREMENT_SHARE);
    // What is saved just before a time control is of little use after it.
    let target = if moves < horizon / 2 { target } else { target.mul_f64(part) };
    let ceiling = planned.mul_f64(if moves == 1 { LAST_MOVE_CLOCK_SHARE } else { CLOCK_SHARE });
    (target.min(ceiling), target.mul_f64(HARD_LIMIT_FACTOR).min(ceiling))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Congo, Evochess};

    const PACE: Pace = Pace { horizon: 28, part: 1.0 };

    #[test]
    fn an_opening_saves_time_unless_a_time_control_is_near() {
        let target = |pace, moves_to_go| {
            let clock = Clock { remaining: Duration::from_secs(60), increment: Duration::ZERO, moves_to_go };
            share_of(clock, Duration::ZERO, pace).0
        };
        let [first, later, late, last] = [1, 15, 40, u32::MAX].map(Pace::of::<Evochess>);
        assert!(target(first, None) < target(later, None) && target(later, None) < target(late, None));
        assert_eq!(target(late, None), target(last, None));
        assert_eq!(target(first, Some(5)), target(late, Some(5)));
        assert_eq!(target(Pace::of::<Congo>(1), None), target(Pace::of::<Congo>(40), None));
    }

    #[test]
    fn each_doubt_buys_time() {
        let clock = Clock { remaining: Duration::from_secs(60), increment: Duration::ZERO, moves_to_go: None };
        let budget = TimeBudget::new(&Limits { clock: Some(clock), ..Limits::default() }, Duration::ZERO, PACE);
        let time = |confidence| budget.soft_limit(confidence).unwrap();
        let sure = Confidence { node_share: 0.9, stability: 9, score_fall: 0 };
        assert!(time(Confidence { node_share: 0.5, ..sure }) > time(sure));
        assert!(time(Confidence { stability: 0, ..sure }) > time(sure));
        assert!(time(Confidence { score_fall: 40, ..sure }) > time(sure));
    }

    #[test]
    fn the_deadline_leaves_the_overhead_whatever_the_increment() {
        let overhead = Duration::from_millis(20);
        let times = [0, 1, 25, 200, 60_000, u64::MAX].map(Duration::from_millis);
        for remaining in times {
            for (increment, moves_to_go) in
                times.into_iter().flat_map(|time| [None, Some(0), Some(1), Some(u32::MAX)].map(|moves| (time, moves)))
            {
                let limits = Limits { clock: Some(Clock { remaining, increment, moves_to_go }), ..Limits::default() };
                let hard_limit = TimeBudget::new(&limits, overhead, PACE).hard_limit.unwrap();
                assert!(hard_limit <= remaining.saturating_sub(overhead).max(SHORTEST_SEARCH), "{limits:?}");
            }
        }
    }
}
