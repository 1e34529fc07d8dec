//! Turns a game's terms into a score, updating the placement terms move by move.

use super::{Evaluation, Term, Terms, Weight};
use crate::cpu::accelerated;
use crate::game::Observer;
use crate::types::Color;

/// The placement terms of all pieces on the board, summed from White's side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Accumulator(Weight);

/// One term's share of an evaluation, in centipawns from White's side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TermValue {
    pub name: &'static str,
    pub value: i32,
}

/// One thread's evaluation of one game.
pub struct Evaluator<G: Evaluation> {
    /// By colour, kind and square.
    placement: Box<[Weight]>,
    cache: G::Cache,
}

impl<G: Evaluation> Default for Evaluator<G> {
    fn default() -> Self {
        let mut placement = vec![Weight::default(); 2 * G::PIECES.len() * G::SQUARES].into_boxed_slice();
        for color in Color::BOTH {
            for kind in 0..G::PIECES.len() {
                for square in 0..G::SQUARES {
                    G::placement_terms(color, kind, square, &mut placement[Self::index(color, kind, square)]);
                }
            }
        }
        Self { placement, cache: G::Cache::default() }
    }
}

impl<G: Evaluation> Evaluator<G> {
    #[inline(always)]
    const fn index(color: Color, kind: usize, square: usize) -> usize {
        (color.index() * G::PIECES.len() + kind) * G::SQUARES + square
    }

    /// The accumulator of a position, from scratch.
    pub fn accumulate(&self, position: &G) -> Accumulator {
        let mut accumulator = Accumulator::default();
        position.observe_pieces(&mut self.observer(&mut accumulator));
        accumulator
    }

    /// The observer that keeps `accumulator` in step with a move.
    #[inline(always)]
    pub fn observer<'a>(&'a self, accumulator: &'a mut Accumulator) -> impl Observer + 'a {
        Updater { evaluator: self, sum: &mut accumulator.0 }
    }

    /// The value of a position for the side to move, in centipawns.
    #[inline]
    pub fn evaluate(&mut self, position: &G, accumulator: Accumulator) -> i32 {
        accelerated(
            #[inline(always)]
            || {
                let mut sum = accumulator.0;
                position.positional_terms(&mut self.cache, &mut sum);
                position.adjust(sum.blend(position.phase())) * position.side().sign()
            },
        )
    }

    /// The terms of a position one by one, before the game's final adjustment.
    pub fn explain(&mut self, position: &G) -> Vec<TermValue> {
        let mut ledger = Ledger(Vec::new());
        all_terms(position, &mut self.cache, &mut ledger);
        ledger.0.into_iter().map(|(name, sum)| TermValue { name, value: sum.blend(position.phase()) }).collect()
    }
}

struct Updater<'a, G: Evaluation> {
    evaluator: &'a Evaluator<G>,
    sum: &'a mut Weight,
}

impl<G: Evaluation> Observer for Updater<'_, G> {
    #[inline(always)]
    fn added(&mut self, color: Color, kind: usize, square: usize) {
        *self.sum += self.evaluator.placement[Evaluator::<G>::index(color, kind, square)];
    }

    #[inline(always)]
    fn removed(&mut self, color: Color, kind: usize, square: usize) {
        *self.sum -= self.evaluator.placement[Evaluator::<G>::index(color, kind, square)];
    }
}

/// A sum for each term, by name.
struct Ledger(Vec<(&'static str, Weight)>);

impl Terms for Ledger {
    fn add(&mut self, color: Color, term: Term, case: usize, count: i32) {
        let index = self.0.iter().position(|(name, _)| *name == term.name).unwrap_or_else(|| {
            self.0.push((term.name, Weight::default()));
            self.0.len() - 1
        });
        self.0[index].1.add(color, term, case, count);
    }
}

/// Gives `terms` every term of a position.
pub fn all_terms<G: Evaluation>(position: &G, cache: &mut G::Cache, terms: &mut impl Terms) {
    position.observe_pieces(&mut Census(|color, kind, square| G::placement_terms(color, kind, square, terms)));
    position.positional_terms(cache, terms);
}

/// Passes on each piece of a standing position, from which none is ever removed.
struct Census<Visit>(Visit);

impl<Visit: FnMut(Color, usize, usize)> Observer for Census<Visit> {
    fn added(&mut self, color: Color, kind: usize, square: usize) {
        self.0(color, kind, square);
    }

    fn removed(&mut self, _: Color, _: usize, _: usize) {}
}
