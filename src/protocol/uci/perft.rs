//! `go perft` in the background, so that a deep one can be stopped.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use rand::prelude::*;

use crate::engine::{Event, Report};
use crate::perft::{MAX_PERFT_DEPTH, PerftContext, PerftError};
use crate::position::{Move, Position};
use crate::search::Score;

/// The random lines from which the size of a tree is estimated.
const PROBES: u32 = 16;

/// How long a count will take. It is judged by leaves and not by a clock, so that a script acts alike on any machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Length {
    /// Over before anyone could want to stop it.
    Moment,
    /// Finished even after `quit`, which scripts send without waiting.
    Minutes,
    Hours,
    /// Stopped for whatever waits behind it, like a search without a limit.
    Endless,
}

impl Length {
    /// Knuth's estimate: the product of the numbers of moves along a random line, averaged.
    pub fn of(root: &Position, depth: u32) -> Self {
        if depth > MAX_PERFT_DEPTH {
            return Self::Moment;
        }
        let mut random = SmallRng::seed_from_u64(0);
        let mut probe = || {
            let (mut position, mut leaves, mut widest) = (root.clone(), 1.0, 1.0_f64);
            for _ in 0..depth {
                let moves = position.legal_moves();
                leaves *= moves.len() as f64;
                widest = widest.max(leaves);
                if moves.choose(&mut random).is_none_or(|&chosen| position.play(chosen).is_err()) {
                    break;
                }
            }
            // Where most lines end early, the few that go on would be missed.
            if leaves == 0.0 { widest * 2_f64.powi(depth as i32) } else { leaves }
        };
        match (0..PROBES).map(|_| probe()).sum::<f64>() / f64::from(PROBES) {
            ..2e7 => Self::Moment,
            ..3e10 => Self::Minutes,
            ..1e13 => Self::Hours,
            _ => Self::Endless,
        }
    }
}

/// A count on a thread of its own. It reports each first move as a search reports a line, with the leaves as nodes.
pub struct Count {
    pub root: Position,
    pub length: Length,
    stop: Arc<AtomicBool>,
    thread: JoinHandle<Result<u128, PerftError>>,
}

impl Count {
    /// The depth is at least 1.
    pub fn start(
        root: Position,
        depth: u32,
        length: Length,
        mut listener: impl FnMut(Event) + Send + 'static,
    ) -> io::Result<Self> {
        let stop = Arc::new(AtomicBool::new(false));
        let (position, flag) = (root.clone(), Arc::clone(&stop));
        let thread = thread::Builder::new().name("perft".to_owned()).spawn(move || {
            let context = PerftContext { table: None, stop: Some(&flag) };
            let total = position.successors().iter().try_fold(0, |total, (text, next)| {
                let leaves = next.perft_in(depth - 1, context)?;
                let nodes = u64::try_from(leaves).map_err(|_| PerftError::Overflow)?;
                listener(Event::Progress(report(position.parse_move(text).ok(), nodes)));
                Ok(total + leaves)
            });
            listener(Event::Finished(report(None, 0)));
            total
        })?;
        Ok(Self { root, length, stop, thread })
    }

    pub fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }

    /// The total, once the count has reported its end.
    pub fn total(self) -> Result<u128, PerftError> {
        self.thread.join().unwrap_or(Err(PerftError::Stopped))
    }
}

fn report(first_move: Option<Move>, nodes: u64) -> Report {
    let (score, line) = (Score::Centipawns(0), Vec::from_iter(first_move));
    Report { rank: 1, depth: 0, selective_depth: 0, score, line, nodes, time: Duration::ZERO, hash_full: 0 }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rules;
    use crate::position::Variant;

    #[test]
    fn the_length_of_a_count_is_judged_by_its_leaves() {
        let start = Position::start(Variant::Courier, Rules::default());
        let lengths = [0, 4, 6, 8, 60].map(|depth| Length::of(&start, depth));
        assert_eq!(lengths, [Length::Moment, Length::Moment, Length::Minutes, Length::Hours, Length::Endless]);
        let facing_lions = Position::from_fen(Variant::Congo, Rules::default(), "3l3/7/7/7/7/P6/3L3 w").unwrap();
        assert_eq!(Length::of(&facing_lions, 60), Length::Endless);
    }
}
