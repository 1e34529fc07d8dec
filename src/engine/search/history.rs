//! What one thread has learnt about moves.

use std::marker::PhantomData;

use super::parameters::*;
use super::picker::Candidate;
use crate::base::allocation;
use crate::base::cpu::{CACHE_LINE, prefetch};
use crate::base::types::Color;
use crate::engine::eval::Evaluation;
use crate::rules::game::Route;

/// Where to find the histories of a node's quiet moves: who moves, after which two moves, and under what threats.
#[derive(Clone, Copy, Default)]
pub struct Context {
    origins: usize,
    continuations: [usize; 2],
    threats: u128,
    /// Where the last move ended, unless it was a null move.
    pub last_destination: Option<usize>,
}

impl Context {
    /// 1 if the opponent attacks the square, or else 0.
    #[inline(always)]
    fn exposure(&self, square: usize) -> usize {
        self.threats.wrapping_shr(square as u32) as usize & 1
    }
}

/// A move as the continuation history knows it. The default is no move.
#[derive(Clone, Copy, Default)]
pub struct Arrival(pub usize);

pub struct Histories<G> {
    /// Quiet moves by side, origin and destination, and by which of the two are attacked.
    quiet: Box<[i16]>,
    /// Quiet moves by the arrival of one of the two moves before, and their own.
    continuation: Box<[i16]>,
    /// Noisy moves by side, victim and arrival.
    noisy: Box<[i16]>,
    game: PhantomData<G>,
}

/// Moves an entry by `bonus`, and the less the nearer it is to the limit on that side.
#[inline(always)]
pub fn update_with_gravity(entry: &mut i16, bonus: i32) {
    *entry += (bonus - i32::from(*entry) * bonus.abs() / HISTORY_LIMIT) as i16;
}

/// The reward for a move that was best at `depth`.
pub fn bonus<G: Evaluation>(depth: i32) -> i32 {
    let style = G::STYLE;
    (style.history_bonus_slope * depth - HISTORY_BONUS_OFFSET).min(style.history_bonus_limit)
}

impl<G: Evaluation> Histories<G> {
    const ARRIVALS: usize = G::HISTORY_PIECES * G::HISTORY_SQUARES;
    const EXPOSURES: usize = {
        assert!(!G::HAS_THREATS || (G::HISTORY_ORIGINS <= 128 && !G::IS_SLOW));
        if G::HAS_THREATS { 4 } else { 1 }
    };
    const BUTTERFLY_ENTRIES: usize = Self::EXPOSURES * G::HISTORY_ORIGINS * G::HISTORY_SQUARES;
    /// One for each side, distance and earlier arrival, if they fit. An odd number keeps shared rows unrelated.
    const ROWS: usize = {
        let wanted = 4 * (Self::ARRIVALS + 1);
        let affordable = CONTINUATION_BYTES / 2 / Self::ARRIVALS;
        if wanted <= affordable { wanted } else { (affordable - 1) | 1 }
    };

    pub fn new() -> Self {
        Self {
            quiet: allocation::table(2 * Self::BUTTERFLY_ENTRIES),
            continuation: allocation::table(Self::ROWS * Self::ARRIVALS),
            noisy: allocation::table(2 * G::HISTORY_PIECES * Self::ARRIVALS),
            game: PhantomData,
        }
    }

    pub fn clear(&mut self) {
        for table in [&mut self.quiet, &mut self.continuation, &mut self.noisy] {
            table.fill(0);
        }
    }

    #[inline(always)]
    pub fn arrival(route: &Route) -> Arrival {
        Arrival(Self::column(route) + 1)
    }

    #[inline(always)]
    pub fn context(side: Color, previous: [Arrival; 2], threats: u128, last_destination: Option<usize>) -> Context {
        let row = |distance: usize| (4 * previous[distance].0 + 2 * distance + side.index()) % Self::ROWS;
        Context {
            origins: side.index() * Self::BUTTERFLY_ENTRIES,
            continuations: [row(0) * Self::ARRIVALS, row(1) * Self::ARRIVALS],
            threats,
            last_destination,
        }
    }

    #[inline(always)]
    pub fn quiet(&self, context: &Context) -> QuietHistory<'_, G> {
        let row = |distance: usize| &self.continuation[context.continuations[distance]..][..Self::ARRIVALS];
        let butterfly = &self.quiet[context.origins..][..Self::BUTTERFLY_ENTRIES];
        QuietHistory { butterfly, continuations: [row(0), row(1)], context: *context, game: PhantomData }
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
            self.quiet(context).of(route)
        }
    }

    #[inline(always)]
    pub fn reward(&mut self, position: &G, context: &Context, candidate: &Candidate<G>, bonus: i32) {
        let Candidate { chosen, route, is_noisy } = candidate;
        if *is_noisy {
            return self.reward_noisy(position.side(), route, position.spoils(*chosen).victim, bonus);
        }
        self.reward_quiet(context, route, bonus);
    }

    #[inline(always)]
    pub fn reward_noisy(&mut self, side: Color, route: &Route, victim: usize, bonus: i32) {
        update_with_gravity(&mut self.noisy[Self::capture(side, route, victim)], bonus);
    }

    /// Rewards a quiet move whatever came before it.
    #[inline(always)]
    pub fn reward_butterfly(&mut self, context: &Context, route: &Route, bonus: i32) {
        update_with_gravity(&mut self.quiet[context.origins + Self::butterfly_index(context, route)], bonus);
    }

    #[inline(always)]
    pub fn reward_quiet(&mut self, context: &Context, route: &Route, bonus: i32) {
        self.reward_butterfly(context, route, bonus);
        for row in context.continuations {
            update_with_gravity(&mut self.continuation[row + Self::column(route)], bonus);
        }
    }

    #[inline(always)]
    fn column(route: &Route) -> usize {
        route.piece * G::HISTORY_SQUARES + route.to
    }

    #[inline(always)]
    fn butterfly_index(context: &Context, route: &Route) -> usize {
        let exposures = if G::HAS_THREATS { 2 * context.exposure(route.from) + context.exposure(route.to) } else { 0 };
        (exposures * G::HISTORY_ORIGINS + route.from) * G::HISTORY_SQUARES + route.to
    }

    #[inline(always)]
    fn capture(side: Color, route: &Route, victim: usize) -> usize {
        (side.index() * G::HISTORY_PIECES + victim) * Self::ARRIVALS + Self::column(route)
    }
}

/// One node's part of the quiet histories. Rows of a constant length spare each move its bounds checks.
pub struct QuietHistory<'a, G> {
    butterfly: &'a [i16],
    continuations: [&'a [i16]; 2],
    context: Context,
    game: PhantomData<G>,
}

impl<G: Evaluation> QuietHistory<'_, G> {
    #[inline(always)]
    fn of(&self, route: &Route) -> i32 {
        let [counters, follow_ups] = self.continuations;
        let column = Histories::<G>::column(route);
        let butterfly = self.butterfly[Histories::<G>::butterfly_index(&self.context, route)];
        let escape = G::STYLE.escape_bonus * self.context.exposure(route.from) as i32;
        i32::from(butterfly) + i32::from(counters[column]) + i32::from(follow_ups[column]) + escape
    }

    /// Sends for the rows, which are seldom in the cache. They arrive while the moves are generated.
    #[inline(always)]
    pub fn prefetch(&self) {
        for row in self.continuations {
            row.iter().step_by(CACHE_LINE / size_of::<i16>()).for_each(prefetch);
        }
    }

    /// How early to try a move.
    #[inline(always)]
    pub fn rank(&self, route: &Route) -> i32 {
        self.of(route) + RESCUE_BONUS * i32::from(route.is_rescue)
    }
}
