//! Evochess: twelve by twelve squares, drops, and two tiers of promotion.

mod attacks;
mod castling;
mod cells;
mod checks;
mod exchange;
mod generate;
mod geometry;
mod keys;
mod lines;
mod moves;
mod notation;
#[cfg(test)]
mod oracle;
mod pieces;
mod position;
mod reach;
mod setup;
#[cfg(test)]
mod tests;
mod threats;
mod two_plies;
mod vector;
mod verify;

use std::hash::{Hash, Hasher};

pub use cells::{Cell, CellSet, WIDTH, forward};
pub use geometry::Pattern;
pub use moves::Move;
pub use pieces::{Group, Kind, Powers, Promotion};
pub use position::{Evochess, pawn_attacks, promotion_zone};

use self::generate::NOISY_PROMOTER;
use self::position::{State, Undo};
use crate::base::cpu::accelerated;
use crate::base::types::{Color, Ending, Outcome};
use crate::rules::game::{Check, Game, Observer, Route, Spoils, Stage};

impl Evochess {
    fn list_moves(&self, stage: Option<Stage>, moves: &mut Vec<Move>) {
        accelerated(
            #[inline(always)]
            || self.find_moves(stage, moves),
        );
    }
}

impl Game for Evochess {
    type Move = Move;
    type Undo = Undo;

    const SQUARES: usize = Cell::LIMIT;
    /// The families and the king, without tier or colour.
    const HISTORY_PIECES: usize = Kind::FAMILIES.len() + 1;
    const HISTORY_SQUARES: usize = WIDTH as usize * WIDTH as usize;
    const HISTORY_ORIGINS: usize = Self::HISTORY_SQUARES + Kind::FAMILIES.len();
    const HAS_DROPS: bool = true;
    const HAS_CHECKS: bool = true;

    #[inline(always)]
    fn side(&self) -> Color {
        self.side
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        keys::position(self.side, &self.state)
    }

    #[inline(always)]
    fn likely_key_after(&self, chosen: Move) -> u64 {
        let side = self.side;
        let mover = self.mover(chosen);
        let to = chosen.to();
        let hand = |family: Kind, change: i8| {
            let count = self.hand(side)[family.index()];
            keys::hand(side, family, count) ^ keys::hand(side, family, count.wrapping_add_signed(change))
        };
        let departure = chosen.origin().map_or_else(|| hand(mover, -1), |from| keys::piece(side, mover, from));
        let victim = self.board[to.index()].filter(|_| chosen.from() != to);
        let capture = victim.map_or(0, |victim| keys::piece(!side, victim, to) ^ hand(victim.family(), 1));
        let pieces_key =
            self.state.pieces_key ^ departure ^ capture ^ keys::piece(side, mover.promoted(chosen.promotion()), to);
        keys::position(
            !side,
            &State { pieces_key, en_passant: None, imitated: mover.acting(self.state.imitated), ..self.state },
        )
    }

    #[inline(always)]
    fn structure_key(&self) -> u64 {
        self.state.structure_key
    }

    fn fingerprint(&self, hasher: &mut impl Hasher) {
        hasher.write(&self.board.map(|kind| kind.map_or(u8::MAX, |kind| kind as u8))[..Cell::LIMIT]);
        (self.colors[0], self.hands, self.side).hash(hasher);
        (self.state.rights, self.state.en_passant, self.state.imitated).hash(hasher);
    }

    #[inline(always)]
    fn halfmove_clock(&self) -> u32 {
        self.state.halfmove_clock
    }

    fn restart_halfmove_clock(&mut self) {
        self.state.halfmove_clock = 0;
    }

    #[inline(always)]
    fn observe_pieces(&self, observer: &mut impl Observer) {
        for color in Color::BOTH {
            for cell in self.pieces(color) {
                observer.added(color, self.kind_on(cell).index(), cell.index());
            }
        }
    }

    #[inline]
    fn generate(&self, stage: Stage, moves: &mut Vec<Move>) {
        self.list_moves(Some(stage), moves);
    }

    #[inline]
    fn generate_all(&self, moves: &mut Vec<Move>) {
        self.list_moves(None, moves);
    }

    fn generate_checks(&self, most_replies: u32, checks: &mut Vec<Check<Move>>) {
        accelerated(
            #[inline(always)]
            || self.find_checks(most_replies, checks),
        );
    }

    fn count_legal(&mut self, _: &mut Vec<Move>) -> u64 {
        accelerated(
            #[inline(always)]
            || {
                let mut count = 0;
                self.find_moves(None, &mut count);
                count
            },
        )
    }

    #[inline(always)]
    fn count_two_plies(&mut self, moves: &mut Vec<Move>, scratch: &mut Vec<Move>) -> u64 {
        self.count_ordinary_pairs(moves) + self.count_replies(moves, scratch)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn make(&mut self, chosen: Move, observer: &mut impl Observer) -> Undo {
        self.play(chosen, observer)
    }

    #[inline]
    fn unmake(&mut self, chosen: Move, undo: Undo) {
        self.take_back(chosen, undo);
    }

    fn make_null(&mut self) -> Option<Undo> {
        let has_officer = (self.pieces(self.side) - self.pawns(self.side)) != self.king(self.side).set();
        ((has_officer || self.holds_anything(self.side)) && !self.in_danger()).then(|| self.skip_turn())
    }

    #[inline]
    fn unmake_null(&mut self, undo: Undo) {
        self.take_back_turn(undo);
    }

    fn in_danger(&self) -> bool {
        accelerated(
            #[inline(always)]
            || self.is_exposed(self.side, Kind::King),
        )
    }

    /// Material never leaves the game, so only a lack of moves ends it.
    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        None
    }

    fn outcome_without_moves(&self) -> Outcome {
        if self.in_danger() { Outcome::win(!self.side, Ending::Checkmate) } else { Outcome::draw(Ending::Stalemate) }
    }

    #[inline(always)]
    fn pack(chosen: Move) -> u32 {
        chosen.bits()
    }

    fn unpack(&self, bits: u32) -> Option<Move> {
        let chosen = Move::from_bits(bits)?;
        accelerated(
            #[inline(always)]
            || self.verify(chosen).is_ok().then_some(chosen),
        )
    }

    #[inline(always)]
    fn route(&self, chosen: Move) -> Route {
        let mover = self.mover(chosen);
        Route {
            piece: mover.family().index(),
            from: chosen.origin().map_or(Self::HISTORY_SQUARES + mover.index(), Cell::dense_index),
            to: chosen.to().dense_index(),
            is_rescue: false,
        }
    }

    #[inline(always)]
    fn is_noisy(&self, chosen: Move) -> bool {
        self.victims(chosen) != [None; 2]
            || (chosen.promotion() != Promotion::None && self.mover(chosen) == NOISY_PROMOTER)
    }

    #[inline(always)]
    fn spoils(&self, chosen: Move) -> Spoils {
        let [first, second] = self.victims(chosen);
        let victim = if first.map(Kind::bounty) > second.map(Kind::bounty) { first } else { second };
        Spoils { victim: victim.map_or(0, |kind| kind.family().index()), gain: self.gain(chosen) }
    }

    fn exchange_at_least(&self, chosen: Move, margin: i32) -> bool {
        accelerated(
            #[inline(always)]
            || self.wins_exchange(chosen, margin),
        )
    }
}
