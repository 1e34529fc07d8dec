//! What one thread has learnt about moves and about its own evaluation.

use std::marker::PhantomData;

use super::parameters::*;
use super::picker::Candidate;
use crate::game::{Game, Route};
use crate::types::Color;

/// Where to find the histories of a node's quiet moves: who moves, and after which two moves.
#[derive(Clone, Copy, Default)]
pub struct Context {
    origins: usize,
    continuations: [usize; 2],
    /// Where to find the correction after those two moves.
    reply: usize,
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
    /// The same by side and the last two moves.
    reply_correction: Box<[i16]>,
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
    const JOURNEYS: usize = G::HISTORY_ORIGINS * G::HISTORY_SQUARES;
    /// One for each side, distance and earlier arrival, if they fit. An odd number keeps shared rows unrelated.
    const ROWS: usize = {
        let (wanted, affordable) = (4 * (Self::ARRIVALS + 1), CONTINUATION_BYTES / 2 / Self::ARRIVALS);
        if wanted <= affordable { wanted } else { (affordable - 1) | 1 }
    };

    pub fn new() -> Self {
        let zeros = |length| vec![0; length].into_boxed_slice();
        Self {
            quiet: zeros(2 * Self::JOURNEYS),
            continuation: zeros(Self::ROWS * Self::ARRIVALS),
            noisy: zeros(2 * G::HISTORY_PIECES * Self::ARRIVALS),
            correction: zeros(2 * CORRECTION_ENTRIES),
            reply_correction: zeros(2 * REPLY_CORRECTION_ENTRIES),
            game: PhantomData,
        }
    }

    pub fn clear(&mut self) {
        for table in
            [&mut self.quiet, &mut self.continuation, &mut self.noisy, &mut self.correction, &mut self.reply_correction]
        {
            table.fill(0);
        }
    }

    #[inline(always)]
    pub fn arrival(route: &Route) -> Arrival {
        Arrival(Self::column(route) + 1)
    }

    #[inline(always)]
    pub fn context(side: Color, previous: [Arrival; 2]) -> Context {
        let row = |distance: usize| (4 * previous[distance].0 + 2 * distance + side.index()) % Self::ROWS;
        Context {
            origins: side.index() * Self::JOURNEYS,
            continuations: [row(0) * Self::ARRIVALS, row(1) * Self::ARRIVALS],
            reply: 2 * ((previous[0].0 * (Self::ARRIVALS + 1) + previous[1].0) % REPLY_CORRECTION_ENTRIES)
                + side.index(),
        }
    }

    #[inline(always)]
    pub fn quiet(&self, context: &Context, route: &Route) -> i32 {
        let [counter, follow_up] = context.continuations.map(|row| self.continuation[row + Self::column(route)]);
        i32::from(self.quiet[Self::journey(context, route)]) + i32::from(counter) + i32::from(follow_up)
    }

    #[inline(always)]
    pub fn noisy(&self, side: Color, route: &Route, victim: usize) -> i32 {
        self.noisy[Self::capture(side, route, victim)].into()
    }

    /// The history of any generated move.
    #[inline(always)]
    pub fn of(&self, position: &G, context: &Context, candidate: &Candidate<G>) -> i32 {
        let Candidate { chosen, route, is_noisy } = candidate;
        if *is_noisy {
            self.noisy(position.side(), route, position.spoils(*chosen).victim)
        } else {
            self.quiet(context, route)
        }
    }

    #[inline(always)]
    pub fn reward(&mut self, position: &G, context: &Context, candidate: &Candidate<G>, bonus: i32) {
        let Candidate { chosen, route, is_noisy } = candidate;
        if *is_noisy {
            return nudge(
                &mut self.noisy[Self::capture(position.side(), route, position.spoils(*chosen).victim)],
                bonus,
            );
        }
        self.reward_quiet(context, route, bonus);
    }

    /// Rewards a quiet move whatever came before it.
    #[inline(always)]
    pub fn reward_journey(&mut self, context: &Context, route: &Route, bonus: i32) {
        nudge(&mut self.quiet[Self::journey(context, route)], bonus);
    }

    #[inline(always)]
    pub fn reward_quiet(&mut self, context: &Context, route: &Route, bonus: i32) {
        self.reward_journey(context, route, bonus);
        for row in context.continuations {
            nudge(&mut self.continuation[row + Self::column(route)], bonus);
        }
    }

    /// What to add to the static evaluation.
    #[inline(always)]
    pub fn correction(&self, position: &G, context: &Context) -> i32 {
        let of_reply = i32::from(self.reply_correction[context.reply]);
        (i32::from(self.correction[Self::structure(position)]) + of_reply) / CORRECTION_GRAIN
    }

    /// Notes that a search of `depth` found the corrected evaluation too low by `error`.
    pub fn correct(&mut self, position: &G, context: &Context, error: i32, depth: i32) {
        let bonus = (error * depth * CORRECTION_RATE).clamp(-HISTORY_LIMIT / 4, HISTORY_LIMIT / 4);
        nudge(&mut self.correction[Self::structure(position)], bonus);
        nudge(&mut self.reply_correction[context.reply], bonus);
    }

    #[inline(always)]
    fn column(route: &Route) -> usize {
        route.piece * G::HISTORY_SQUARES + route.to
    }

    #[inline(always)]
    fn journey(context: &Context, route: &Route) -> usize {
        context.origins + route.from * G::HISTORY_SQUARES + route.to
    }

    #[inline(always)]
    fn capture(side: Color, route: &Route, victim: usize) -> usize {
        (side.index() * G::HISTORY_PIECES + victim) * Self::ARRIVALS + Self::column(route)
    }

    #[inline(always)]
    fn structure(position: &G) -> usize {
        2 * (position.structure_key() as usize % CORRECTION_ENTRIES) + position.side().index()
    }
}
