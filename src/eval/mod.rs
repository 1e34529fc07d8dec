//! Static evaluation: a weighted sum of terms, blended between opening and ending.
//!
//! A game lists its terms through [`Evaluation`], and keeps all their weights in one table made by [`weights!`].

mod congo;
mod courier;
mod evaluator;
mod evochess;
mod terms;

pub use evaluator::{Accumulator, Evaluator, TermValue, all_terms};
pub(crate) use terms::weights;
pub use terms::{Term, Terms, Weight};

use crate::game::Notation;
use crate::types::Color;

/// The phase of a position with all its material; 0 is a bare ending.
pub const FULL_PHASE: i32 = 256;

/// The terms of one game's evaluation.
pub trait Evaluation: Notation {
    /// What the evaluation remembers between positions, such as a pawn table. It must not change any result.
    type Cache: Default + Send;

    /// The game's table of weights.
    const TERMS: &'static [Term];

    /// How far scores swing in a move, in per cent of a game as calm as chess. The search stretches its margins by it.
    const VOLATILITY: i32 = 100;

    /// Whether an evaluation takes much longer than a read from main memory, so that a stored one is worth the wait.
    const IS_SLOW: bool = false;

    /// The terms that one piece earns by standing on a square, with the indices that an observer hears.
    /// They are summed into a table once, and kept up to date move by move.
    fn placement_terms(color: Color, kind: usize, square: usize, terms: &mut impl Terms);

    /// The terms that depend on several pieces at once.
    fn positional_terms(&self, cache: &mut Self::Cache, terms: &mut impl Terms);

    /// How much material is left, from 0 to [`FULL_PHASE`].
    fn phase(&self) -> i32;

    /// Corrects the blended sum, from White's side, where a sum misleads: material that cannot win, say.
    #[inline(always)]
    fn adjust(&self, score: i32) -> i32 {
        score
    }
}
