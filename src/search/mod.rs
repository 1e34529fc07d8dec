//! One alpha-beta search for every game. It knows a game only through its traits.

mod control;
mod correction;
mod history;
mod limits;
mod lists;
mod negamax;
mod parameters;
mod picker;
mod pruning;
mod quiescence;
mod root;
mod score;
mod skill;
mod table;
mod time;
mod worker;

pub use control::Control;
pub use limits::{Clock, Limits};
pub use parameters::{MAX_DEPTH, STACK_BYTES};
pub use score::Score;
pub use skill::Skill;
pub use table::TranspositionTable;
pub use worker::{Task, Worker};

/// A line that the search has found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line<M> {
    /// 1 for the best line, 2 for the next best, and so on.
    pub rank: usize,
    pub depth: u32,
    pub selective_depth: u32,
    pub score: Score,
    pub moves: Vec<M>,
}
