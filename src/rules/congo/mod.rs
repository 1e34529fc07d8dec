//! Congo: Demian Freeling's game of lions, monkeys and a river, on 7×7 squares.

mod attacks;
mod board;
pub mod cells;
mod differences;
mod exchange;
mod generate;
mod monkey;
mod moves;
mod notation;
#[cfg(test)]
mod oracle;
mod tables;
#[cfg(test)]
mod tests;

use std::hash::{Hash, Hasher};

pub use attacks::pawn_attacks;
pub use board::{Board, Kind};
use cells::{Cell, RIVER};
use moves::{MIXER, Move};

use crate::base::cpu::accelerated;
use crate::base::types::zobrist::KeySource;
use crate::base::types::{Color, Ending, Outcome};
use crate::rules::game::{Game, Observer, Route, Spoils, Stage};

/// With fewer pieces than this, lion included, having to move is too often a burden for a null move to be sound.
const NULL_MOVE_PIECES: u32 = 4;

/// By colour, kind and cell.
static PIECE_KEYS: [[[u64; Cell::COUNT]; Kind::COUNT]; 2] = {
    let mut source = KeySource::new(1982);
    [source.table(), source.table()]
};
const BLACK_TO_MOVE_KEY: u64 = KeySource::new(7).key();

/// A position of Congo.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Congo {
    /// As the player to move sees it.
    board: Board,
    key: u64,
    halfmove_clock: u32,
    move_number: u32,
}

/// Keeps a key in step with the changes that it passes on.
struct Keyed<'a, Inner> {
    key: u64,
    observer: &'a mut Inner,
}

impl<Inner: Observer> Observer for Keyed<'_, Inner> {
    #[inline(always)]
    fn added(&mut self, color: Color, kind: usize, square: usize) {
        self.key ^= PIECE_KEYS[color.index()][kind][square];
        self.observer.added(color, kind, square);
    }

    #[inline(always)]
    fn removed(&mut self, color: Color, kind: usize, square: usize) {
        self.key ^= PIECE_KEYS[color.index()][kind][square];
        self.observer.removed(color, kind, square);
    }
}

impl Congo {
    pub(crate) fn new(board: Board, halfmove_clock: u32, move_number: u32) -> Self {
        let position = Self { board, key: 0, halfmove_clock, move_number };
        let mut keyed =
            Keyed { key: if board.side == Color::Black { BLACK_TO_MOVE_KEY } else { 0 }, observer: &mut () };
        position.observe_pieces(&mut keyed);
        Self { key: keyed.key, ..position }
    }

    /// The pieces as the player to move sees them.
    #[inline(always)]
    pub(crate) fn board(&self) -> Board {
        self.board
    }

    /// Goes on to the next player's `board`, whose pieces have `key`, and returns the position that was left.
    #[inline(always)]
    fn advance(&mut self, board: Board, key: u64, restarts_clock: bool) -> Self {
        let next = Self {
            board,
            key: key ^ BLACK_TO_MOVE_KEY,
            halfmove_clock: if restarts_clock { 0 } else { self.halfmove_clock.saturating_add(1) },
            move_number: self.move_number.saturating_add((board.side == Color::White).into()),
        };
        std::mem::replace(self, next)
    }
}

impl Game for Congo {
    type Move = Move;
    /// The whole position, which is 64 bytes.
    type Undo = Self;

    const SQUARES: usize = Cell::COUNT;
    const HISTORY_PIECES: usize = Kind::COUNT;
    const HISTORY_SQUARES: usize = Cell::COUNT;
    const PERFT_TABLE_DEPTH: usize = 3;

    #[inline(always)]
    fn side(&self) -> Color {
        self.board.side
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        self.key
    }

    #[inline(always)]
    fn likely_key_after(&self, chosen: Move) -> u64 {
        let board = &self.board;
        let to = chosen.to();
        let own = &PIECE_KEYS[board.side.index()][chosen.kind().index()];
        let victim = PIECE_KEYS[(!board.side).index()][board.kind_at(to).index()][to.index()];
        let capture = victim * u64::from(board.theirs.contains(to));
        self.key ^ BLACK_TO_MOVE_KEY ^ own[chosen.from().index()] ^ own[to.index()] ^ capture
    }

    #[inline(always)]
    fn structure_key(&self) -> u64 {
        let mix = |bits: u64| {
            let product = u128::from(bits) * u128::from(MIXER);
            (product >> u64::BITS) as u64 ^ product as u64
        };
        let board = self.board.seen_by(Color::White);
        mix(mix(board.our(Kind::Pawn).0) ^ board.their(Kind::Pawn).0)
    }

    #[inline(always)]
    fn army_keys(&self) -> Option<[u64; 2]> {
        let board = self.board.seen_by(Color::White);
        Some([board.ours, board.theirs].map(|army| (army - board.all(Kind::Pawn)).0))
    }

    #[inline]
    fn fingerprint(&self, hasher: &mut impl Hasher) {
        self.board.hash(hasher);
    }

    #[inline(always)]
    fn halfmove_clock(&self) -> u32 {
        self.halfmove_clock
    }

    fn restart_halfmove_clock(&mut self) {
        self.halfmove_clock = 0;
    }

    fn observe_pieces(&self, observer: &mut impl Observer) {
        for cell in self.board.occupied() {
            observer.added(self.board.color_at(cell), self.board.kind_at(cell).index(), cell.index());
        }
    }

    #[inline]
    fn generate(&self, stage: Stage, moves: &mut Vec<Move>) {
        match stage {
            Stage::Noisy => accelerated(
                #[inline(always)]
                || self.board.generate::<true, false>(moves),
            ),
            Stage::Quiet => accelerated(
                #[inline(always)]
                || self.board.generate::<false, true>(moves),
            ),
            Stage::SharpDrops => {}
        }
    }

    #[inline(always)]
    fn generate_all(&self, moves: &mut Vec<Move>) {
        self.board.generate::<true, true>(moves);
    }

    #[inline(always)]
    fn has_too_many_moves(&self) -> bool {
        self.board.has_too_many_moves()
    }

    fn may_come_to_too_many_moves(&self) -> bool {
        self.board.has_monkey_in_crowd() || self.board.turned().has_monkey_in_crowd()
    }

    #[inline(always)]
    fn count_legal(&mut self, _: &mut Vec<Move>) -> u64 {
        self.board.count_moves()
    }

    #[inline(always)]
    fn count_two_plies(&mut self, moves: &mut Vec<Move>, _: &mut Vec<Move>) -> u64 {
        // Each colour gets a copy of the code in which its pawns' steps are constants.
        match self.board.side {
            Color::White => self.board.seen_by(Color::White).count_two_plies(moves),
            Color::Black => self.board.seen_by(Color::Black).count_two_plies(moves),
        }
    }

    #[inline(always)]
    fn make(&mut self, chosen: Move, observer: &mut impl Observer) -> Self {
        let board = self.board;
        let effects = board.effects(chosen);
        let lost = effects.captured | effects.abandoned;
        let mut keyed = Keyed { key: self.key, observer };
        keyed.removed(board.side, chosen.kind().index(), chosen.from().index());
        for cell in lost {
            keyed.removed(board.color_at(cell), board.kind_at(cell).index(), cell.index());
        }
        if !effects.mover_drowns {
            keyed.added(board.side, effects.arrives_as.index(), chosen.to().index());
        }
        let restarts_clock = !lost.is_empty() | effects.mover_drowns | effects.promotes;
        self.advance(board.after(chosen, effects), keyed.key, restarts_clock)
    }

    #[inline(always)]
    fn unmake(&mut self, _: Move, undo: Self) {
        *self = undo;
    }

    #[inline]
    fn make_null(&mut self) -> Option<Self> {
        let is_sound = self.board.swimmers().is_empty() && self.board.ours.len() >= NULL_MOVE_PIECES;
        (is_sound && !self.in_danger()).then(|| self.advance(self.board.turned(), self.key, false))
    }

    #[inline(always)]
    fn unmake_null(&mut self, undo: Self) {
        *self = undo;
    }

    /// A piece that must leave the river or drown is no screen against the other lion.
    #[inline(always)]
    fn in_danger(&self) -> bool {
        self.board.turned().lion_capture(self.board.occupied() - self.board.swimmers()).is_some()
    }

    #[inline(always)]
    fn needs_rescue(&self) -> bool {
        !self.board.swimmers().is_empty()
    }

    #[inline(always)]
    fn immediate_win(&self) -> Option<Move> {
        self.board.lion_capture(self.board.occupied())
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        let board = &self.board;
        let lions = self.board.all(Kind::Lion);
        if !board.both_lions_live() {
            return Some(Outcome::win(board.color_at(lions.first()), Ending::LionCaptured));
        }
        (board.occupied() == lions && board.lion_line().meets(lions)).then_some(Outcome::draw(Ending::BareRoyals))
    }

    fn outcome_without_moves(&self) -> Outcome {
        self.outcome().unwrap_or(Outcome::win(!self.side(), Ending::Stalemate))
    }

    #[inline(always)]
    fn pack(chosen: Move) -> u32 {
        chosen.packed()
    }

    #[inline]
    fn unpack(&self, bits: u32) -> Option<Move> {
        match Move::outline(bits) {
            (from, to, true) => self.board.chains_from(from)?.unpack(to, bits),
            (from, to, false) => self.board.plain_move(from, to),
        }
    }

    #[inline]
    fn generates(&self, chosen: Move) -> bool {
        if chosen.is_chain() {
            self.board.chains_from(chosen.from()).is_some_and(|hunt| hunt.allows(chosen))
        } else {
            self.board.plain_move(chosen.from(), chosen.to()) == Some(chosen)
        }
    }

    #[inline(always)]
    fn route(&self, chosen: Move) -> Route {
        let is_rescue = self.board.swimmers().contains(chosen.from()) & !RIVER.contains(chosen.to());
        Route { piece: chosen.kind().index(), from: chosen.from().index(), to: chosen.to().index(), is_rescue }
    }

    #[inline(always)]
    fn is_noisy(&self, chosen: Move) -> bool {
        chosen.is_chain() | self.board.theirs.contains(chosen.to()) | self.board.promotes(chosen)
    }

    #[inline(always)]
    fn spoils(&self, chosen: Move) -> Spoils {
        let effects = self.board.effects(chosen);
        let victim = effects.captured.into_iter().map(|cell| self.board.kind_at(cell).index()).max().unwrap_or(0);
        Spoils { victim, gain: self.board.gain(chosen, effects) }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn exchange_at_least(&self, chosen: Move, margin: i32) -> bool {
        self.board.exchange_at_least(chosen, margin)
    }
}
