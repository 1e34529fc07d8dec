//! A fixed set of searches. Its node counts are the signature of the search and the evaluation.

use std::time::{Duration, Instant};

use crate::engine::Engine;
use crate::game::Rules;
use crate::position::{GameRecord, Position, Variant};
use crate::search::Limits;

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

const fn default_depth(variant: Variant) -> u32 {
    match variant {
        Variant::Congo | Variant::Courier => 14,
        Variant::Evochess => 10,
    }
}

/// Positions from the engine's own games, after the start.
const fn later_positions(variant: Variant) -> &'static [&'static str] {
    match variant {
        Variant::Congo => &["1mel2z/p2p1e1/4c2/5P1/PP5/GPLM3/2E1ECZ w - - 0 23"],
        Variant::Courier => &["rnebm1kwbe1r/1ppppp1pppp1/6f2n2/p5p4p/P5P4P/2P3FE4/1P1PPP1PPPP1/RNEBMK1WB1NR w - - 1 3"],
        Variant::Evochess => &[
            "1r4kcmab1/m4wwfnhr1/pp1l1fppp1pp/2npcp2hp2/2pTp1a5/12/2P2P1B1P2/j2PJ3t3/4L2MH3/PP2P1PPP1PP/R2NFWWFN3/1BAMC1KC1ABR[Jtthj] w K - 1 26 C",
        ],
    }
}

/// The start of a game, then some middlegames and endings.
pub fn positions(variant: Variant) -> Vec<Position> {
    let load = |fen: &&str| Position::from_fen(variant, Rules::default(), fen).expect("the bench positions are valid");
    std::iter::once(Position::start(variant, Rules::default()))
        .chain(later_positions(variant).iter().map(load))
        .collect()
}

/// Searches each position of a game on one thread, with a cleared table.
pub fn run(variant: Variant, depth: Option<u32>) -> Effort {
    let (mut engine, mut effort) = (Engine::new(), Effort::default());
    engine.prepare();
    for position in positions(variant) {
        engine.new_game();
        let (game, started) = (GameRecord::new(position), Instant::now());
        effort.nodes += engine.search(&game, Limits::depth(depth.unwrap_or(default_depth(variant)))).nodes;
        effort.time += started.elapsed();
    }
    effort
}
