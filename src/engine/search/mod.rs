//! One alpha-beta search for every game. It knows a game only through its traits.

mod control;
mod correction;
mod endings;
mod frame;
mod history;
mod limits;
mod lists;
mod mates;
mod negamax;
mod parameters;
mod picker;
mod proof;
mod pruning;
mod quiescence;
mod root;
mod score;
mod skill;
mod steps;
mod table;
mod task;
mod time;
mod worker;

pub use control::{Control, Interruption};
pub use endings::Lookup;
pub use limits::{Clock, Limits};
pub use parameters::{MAX_DEPTH, STACK_BYTES};
pub use score::{Announced, Score};
pub use skill::Skill;
pub use table::TranspositionTable;
pub use task::Task;
pub use worker::Worker;

/// Sees all the best lines after each iteration.
pub type Progress<'a, M> = &'a mut dyn FnMut(&[Line<M>]);

/// A line that the search has found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line<M> {
    pub depth: u32,
    pub selective_depth: u32,
    pub score: Score,
    /// Whether the search was stopped before it knew by how much the line beats `score`.
    pub is_lower_bound: bool,
    pub moves: Vec<M>,
}

impl<M: Copy> Line<M> {
    /// The same line with its moves in another type.
    pub fn map<N>(&self, convert: fn(M) -> N) -> Line<N> {
        let Self { depth, selective_depth, score, is_lower_bound, .. } = *self;
        Line { depth, selective_depth, score, is_lower_bound, moves: self.moves.iter().copied().map(convert).collect() }
    }
}
