//! What one thread has learnt about moves and about its own evaluation.

use std::marker::PhantomData;

use super::parameters::*;
use crate::game::{Game, MoveInfo};
use crate::types::Color;

/// Where to find the histories of a node's quiet moves: who moves, and after which two moves.
#[derive(Clone, Copy, Default)]
pub struct Context {
    origins: usize,
    continuations: [usize; 2],
}

/// A move as the continuation history knows it. The default is no move.
#[derive(Clone, Copy, Default)]
pub struct Arrival(usize);

pub struct Histories<G> {
    /// Quiet moves by side, origin and destination.
    quiet: Box<[i16]>,
    /// Quiet moves by the arrival of one of the two moves before, and their own.
    continuation: Box<[i16]>,
    /// Noisy moves by side, victim and arrival.
    noisy: Box<[i16]>,
    /// The evaluation's usual error, by side and structure.
    correction: Box<[i16]>,
    game: PhantomData<G>,
}

/// Moves an entry by `bonus`, and the less the nearer it is to the limit on that side.
#[inline(always)]
fn nudge(entry: &mut i16, bonus: i32) {
    *entry += (bonus - i32::from(*entry) * bonus.abs() / HISTORY_LIMIT) as i16;
}

/// The reward for a move that was best at `depth`, and the penalty for each that was tried before it.
pub fn bonus(depth: i32) -> i32 {
    (HISTORY_BONUS_SLOPE * depth - HISTORY_BONUS_OFFSET).min(HISTORY_BONUS_LIMIT)
}

impl<G: Game> Histories<G> {
    const ARRIVALS: usize = G::HISTORY_PIECES * G::HISTORY_SQUARES;
    const ROUTES: usize = G::HISTORY_ORIGINS * G::HISTORY_SQUARES;
    /// One for each side, distance and earlier arrival, if they fit. An odd number keeps shared rows unrelated.
    const ROWS: usize = {
        let (wanted, affordable) = (4 * (Self::ARRIVALS + 1), CONTINUATION_BYTES / 2 / Self::ARRIVALS);
        if wanted <= affordable { wanted } else { (affordable - 1) | 1 }
    };

    pub fn new() -> Self {
        let zeros = |length| vec![0; length].into_boxed_slice();
        Self {
            quiet: zeros(2 * Self::ROUTES),
            continuation: zeros(Self::ROWS * Self::ARRIVALS),
            noisy: zeros(2 * G::HISTORY_PIECES * Self::ARRIVALS),
            correction: zeros(2 * CORRECTION_ENTRIES),
            game: PhantomData,
        }
    }

    #[inline(always)]
    pub fn arrival(info: &MoveInfo) -> Arrival {
        Arrival(Self::column(info) + 1)
    }

    #[inline(always)]
    pub fn context(side: Color, previous: [Arrival; 2]) -> Context {
        let row = |distance: usize| (4 * previous[distance].0 + 2 * distance + side.index()) % Self::ROWS;
        Context {
            origins: side.index() * Self::ROUTES,
            continuations: [row(0) * Self::ARRIVALS, row(1) * Self::ARRIVALS],
        }
    }

    #[inline(always)]
    pub fn quiet(&self, context: &Context, info: &MoveInfo) -> i32 {
        let [counter, follow_up] = context.continuations.map(|row| self.continuation[row + Self::column(info)]);
        i32::from(self.quiet[Self::route(context, info)]) + i32::from(counter) + i32::from(follow_up)
    }

    #[inline(always)]
    pub fn noisy(&self, side: Color, info: &MoveInfo) -> i32 {
        self.noisy[Self::capture(side, info)].into()
    }

    #[inline]
    pub fn reward(&mut self, side: Color, context: &Context, info: &MoveInfo, bonus: i32) {
        if info.is_noisy {
            return nudge(&mut self.noisy[Self::capture(side, info)], bonus);
        }
        nudge(&mut self.quiet[Self::route(context, info)], bonus);
        for row in context.continuations {
            nudge(&mut self.continuation[row + Self::column(info)], bonus);
        }
    }

    /// What to add to the static evaluation.
    #[inline(always)]
    pub fn correction(&self, position: &G) -> i32 {
        i32::from(self.correction[Self::structure(position)]) / CORRECTION_GRAIN
    }

    /// Notes that a search of `depth` found the corrected evaluation too low by `error`.
    pub fn correct(&mut self, position: &G, error: i32, depth: i32) {
        let bonus = (error * depth * CORRECTION_RATE).clamp(-HISTORY_LIMIT / 4, HISTORY_LIMIT / 4);
        nudge(&mut self.correction[Self::structure(position)], bonus);
    }

    #[inline(always)]
    fn column(info: &MoveInfo) -> usize {
        info.piece * G::HISTORY_SQUARES + info.to
    }

    #[inline(always)]
    fn route(context: &Context, info: &MoveInfo) -> usize {
        context.origins + info.from * G::HISTORY_SQUARES + info.to
    }

    #[inline(always)]
    fn capture(side: Color, info: &MoveInfo) -> usize {
        (side.index() * G::HISTORY_PIECES + info.victim) * Self::ARRIVALS + Self::column(info)
    }

    #[inline(always)]
    fn structure(position: &G) -> usize {
        2 * (position.structure_key() as usize % CORRECTION_ENTRIES) + position.side().index()
    }
}
