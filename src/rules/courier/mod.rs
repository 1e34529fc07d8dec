//! Courier chess.

pub mod attacks;
mod cells;
mod differences;
mod exchange;
mod generate;
mod notation;
#[cfg(test)]
pub mod oracle;
mod pieces;
mod position;
mod replies;
#[cfg(test)]
mod tests;

use std::hash::{Hash, Hasher};

pub(crate) use cells::for_each_cell;
pub use cells::{CELLS, Cell, CellSet, FILES, RANKS};
use generate::{Count, Wanted};
pub use pieces::Kind;
use pieces::Move;
pub use position::Courier;
use position::State;

use crate::base::cpu::accelerated;
use crate::base::types::{Color, Ending, Outcome};
use crate::rules::game::{BareKing, Game, Observer, Route, Spoils, Stage, Stalemate};

impl Game for Courier {
    type Move = Move;
    type Undo = State;

    const SQUARES: usize = CELLS;
    const HISTORY_PIECES: usize = Kind::COUNT;
    const HISTORY_SQUARES: usize = CELLS;
    const PERFT_TABLE_DEPTH: usize = 3;

    #[inline(always)]
    fn side(&self) -> Color {
        self.side
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        self.state.key
    }

    #[inline(always)]
    fn likely_key_after(&self, chosen: Move) -> u64 {
        self.key_without_promotion(chosen)
    }

    #[inline(always)]
    fn structure_key(&self) -> u64 {
        self.state.pawn_key
    }

    #[inline(always)]
    fn army_keys(&self) -> Option<[u64; 2]> {
        let key = |color| {
            let (low, high) = (self.army(color) & !self.all(Kind::Pawn)).halves();
            // Not by a whole file, which would confuse pieces on one rank.
            low ^ high.rotate_left(19)
        };
        Some([key(Color::White), key(Color::Black)])
    }

    fn fingerprint(&self, hasher: &mut impl Hasher) {
        for kind in Kind::ALL {
            self.all(kind).hash(hasher);
        }
        (self.army(Color::White), self.side).hash(hasher);
    }

    #[inline(always)]
    fn halfmove_clock(&self) -> u32 {
        self.state.halfmove_clock
    }

    fn restart_halfmove_clock(&mut self) {
        self.state.halfmove_clock = 0;
    }

    fn observe_pieces(&self, observer: &mut impl Observer) {
        for (color, kind, cell) in self.contents() {
            observer.added(color, kind.index(), cell.index());
        }
    }

    #[inline]
    fn generate(&self, stage: Stage, moves: &mut Vec<Move>) {
        let wanted = match stage {
            Stage::Noisy => Wanted::noisy(self),
            Stage::Quiet => Wanted::quiet(self),
            Stage::SharpDrops => return,
        };
        accelerated(
            #[inline(always)]
            || self.walk_moves(wanted, moves),
        );
    }

    #[inline(always)]
    fn generate_all(&self, moves: &mut Vec<Move>) {
        self.walk_moves(Wanted::all(self), moves);
    }

    #[inline(always)]
    fn count_legal(&mut self, _: &mut Vec<Move>) -> u64 {
        let mut count = Count(0);
        self.walk_moves(Wanted::all(self), &mut count);
        count.0.into()
    }

    #[inline(always)]
    fn count_two_plies(&mut self, moves: &mut Vec<Move>, scratch: &mut Vec<Move>) -> u64 {
        moves.clear();
        self.count_by_differences(moves) + self.count_replies(moves, scratch)
    }

    #[inline(always)]
    fn make(&mut self, chosen: Move, observer: &mut impl Observer) -> State {
        self.play(chosen, observer)
    }

    #[inline(always)]
    fn unmake(&mut self, chosen: Move, undo: State) {
        self.retract(chosen, undo);
    }

    #[inline]
    fn make_null(&mut self) -> Option<State> {
        if self.in_danger() || self.risks_zugzwang() {
            return None;
        }
        let saved = self.state;
        self.pass_turn();
        self.find_checks_and_pins(CellSet::BOARD);
        Some(saved)
    }

    #[inline(always)]
    fn unmake_null(&mut self, undo: State) {
        self.restore_turn(undo);
    }

    #[inline(always)]
    fn in_danger(&self) -> bool {
        self.state.check_mask != CellSet::BOARD
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        let bared = match (self.is_bare(Color::White), self.is_bare(Color::Black)) {
            (false, false) => return None,
            (true, true) => return Some(Outcome::draw(Ending::BareRoyals)),
            (true, false) => Color::White,
            (false, true) => Color::Black,
        };
        let is_lost = self.rules().bare_king == BareKing::Loss && !(bared == self.side && self.can_bare_opponent());
        is_lost.then_some(Outcome::win(!bared, Ending::BareKing))
    }

    fn outcome_without_moves(&self) -> Outcome {
        if self.in_danger() {
            return Outcome::win(!self.side, Ending::Checkmate);
        }
        self.outcome().unwrap_or(match self.rules().stalemate {
            Stalemate::Draw => Outcome::draw(Ending::Stalemate),
            Stalemate::Win => Outcome::win(!self.side, Ending::Stalemate),
        })
    }

    #[inline(always)]
    fn pack(chosen: Move) -> u32 {
        let victim = chosen.victim.map_or(Kind::COUNT, Kind::index);
        u32::from_le_bytes(
            [chosen.from.index(), chosen.to.index(), chosen.mover.index(), victim].map(|part| part as u8),
        )
    }

    #[inline]
    fn unpack(&self, bits: u32) -> Option<Move> {
        let [from, to, ..] = bits.to_le_bytes();
        self.legal_move(Cell::new(from.into()), Cell::new(to.into())).filter(|&found| Self::pack(found) == bits)
    }

    #[inline(always)]
    fn route(&self, chosen: Move) -> Route {
        Route { piece: chosen.mover.index(), from: chosen.from.index(), to: chosen.to.index(), is_rescue: false }
    }

    #[inline(always)]
    fn is_noisy(&self, chosen: Move) -> bool {
        chosen.gain() > 0
    }

    #[inline(always)]
    fn spoils(&self, chosen: Move) -> Spoils {
        Spoils { victim: chosen.victim.map_or(0, Kind::index), gain: chosen.gain() }
    }

    #[inline(always)]
    fn exchange_at_least(&self, chosen: Move, margin: i32) -> bool {
        self.exchange_wins(chosen, margin)
    }
}

impl Courier {
    /// Whether the mover may lack a harmless move: only pawns and at most one weak piece are left.
    #[inline(always)]
    fn risks_zugzwang(&self) -> bool {
        let officers = self.army(self.side) & !(self.all(Kind::Pawn) | self.all(Kind::King));
        let weak = self.all(Kind::Elephant) | self.all(Kind::Ferz) | self.all(Kind::Schleich);
        !officers.has_several() && !officers.meets(!weak)
    }

    /// Whether the mover's king can take the opponent's last piece.
    fn can_bare_opponent(&self) -> bool {
        let remaining = self.army(!self.side) & !self.all(Kind::King);
        !remaining.has_several() && remaining.into_iter().any(|to| self.legal_move(self.king(self.side), to).is_some())
    }
}
