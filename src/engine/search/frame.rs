//! One ply of the line that is being searched.

use arrayvec::ArrayVec;

use super::correction::Places;
use super::history::{Arrival, Context, Histories};
use super::lists::MoveLists;
use super::parameters::MAX_PLY;
use super::score::UNKNOWN;
use crate::base::types::Color;
use crate::engine::eval::{Accumulator, Evaluation};
use crate::rules::game::Route;

/// What the search knows at one ply of the current line.
pub struct Frame<G: Evaluation> {
    pub key: u64,
    pub accumulator: Accumulator<G>,
    /// The earliest ply that this position can repeat: repetitions do not count across a null move.
    pub first_repeatable: usize,
    /// The marks of all the keys that this position could repeat, and of those that the next one could.
    pub marks: [u64; 2],
    /// The move that led here, and the one before it.
    pub arrivals: [Arrival; 2],
    /// Where the move that led here ended, unless it was a null move.
    pub last_destination: Option<usize>,
    /// Where the capture was made that refuted the move that led here.
    pub refuted_on: Option<usize>,
    /// The move that led here, if it was quiet.
    pub last_quiet: Option<Route>,
    /// The same with its victim, if it was noisy and is searched in full.
    pub last_noisy: Option<(Route, usize)>,
    /// The plies by which that move is being reduced.
    pub reduction: i32,
    /// As [`Game::in_danger`](crate::rules::game::Game::in_danger), below the root.
    pub in_danger: bool,
    pub evaluation: i32,
    /// Where the evaluation's correction was found.
    pub places: Places,
    /// As [`Evaluation::threats`], but none in danger and in quiescence.
    pub threats: u128,
    pub killer: Option<G::Move>,
    pub lists: MoveLists<G>,
    pub line: ArrayVec<G::Move, { MAX_PLY + 1 }>,
}

impl<G: Evaluation> Frame<G> {
    #[inline(always)]
    pub fn context(&self, side: Color) -> Context {
        Histories::<G>::context(side, self.arrivals, self.threats, self.last_destination)
    }
}

impl<G: Evaluation> Default for Frame<G> {
    fn default() -> Self {
        Self {
            key: 0,
            accumulator: Accumulator::default(),
            // The root is left out: the game's own count says whether coming back to it draws.
            first_repeatable: 1,
            marks: [0; 2],
            arrivals: Default::default(),
            last_destination: None,
            refuted_on: None,
            last_quiet: None,
            reduction: 0,
            last_noisy: None,
            in_danger: false,
            evaluation: UNKNOWN,
            places: Places::default(),
            threats: 0,
            killer: None,
            lists: MoveLists::default(),
            line: ArrayVec::new(),
        }
    }
}

/// Three bits that a key chooses. If one of them is missing from a union of marks, the key is none of theirs.
#[inline(always)]
pub fn mark(key: u64) -> u64 {
    1 << (key % 64) | 1 << (key / 64 % 64) | 1 << (key / 4096 % 64)
}
