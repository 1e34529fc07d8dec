//! A fixed set of searches. Its node counts are the signature of the search and the evaluation.

use std::time::Duration;

use web_time::Instant;

use crate::engine::controller::Searcher;
use crate::engine::eval::{Bench, Evaluation};
use crate::engine::search::Limits;
use crate::rules::game::Rules;
use crate::rules::position::{GameRecord, Position, Variant, with_variant};

/// The effort of one game's searches.
#[derive(Clone, Copy, Default)]
pub struct Effort {
    pub nodes: u64,
    pub time: Duration,
}

impl Effort {
    pub fn nodes_per_second(self) -> u64 {
        (self.nodes as f64 / self.time.as_secs_f64()) as u64
    }
}

const fn bench_of(variant: Variant) -> Bench {
    with_variant!(variant, G => G::BENCH)
}

/// The start of a game, then some middlegames and endings.
pub fn positions(variant: Variant) -> Vec<Position> {
    let load = |fen: &&str| Position::from_fen(variant, Rules::default(), fen).expect("the bench positions are valid");
    std::iter::once(Position::start(variant, Rules::default()))
        .chain(bench_of(variant).later_positions.iter().map(load))
        .collect()
}

/// Searches each position of a game on one thread, with a cleared table.
pub fn run(variant: Variant, depth: Option<u32>) -> Effort {
    let mut searcher = Searcher::new();
    let mut effort = Effort::default();
    // The first search allocates, which is not to be timed.
    searcher.search(&GameRecord::new(Position::start(variant, Rules::default())), Limits::depth(1));
    for position in positions(variant) {
        searcher.new_game();
        let game = GameRecord::new(position);
        let started = Instant::now();
        effort.nodes += searcher.search(&game, Limits::depth(depth.unwrap_or(bench_of(variant).depth))).nodes;
        effort.time += started.elapsed();
    }
    effort
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Only a change to the search or the evaluation may change these, and its commit quotes the new sum.
    #[test]
    fn the_node_counts_are_the_signature_of_the_search() {
        let counts: Vec<_> = Variant::ALL.iter().map(|&variant| run(variant, None).nodes).collect();
        assert_eq!(counts, [423_834, 534_617, 166_892]);
    }
}
