//! The position, and making and unmaking moves on it.

use super::castling::{Rights, rook_route};
use super::cells::{Cell, CellSet, NORTH, forward};
use super::keys;
use super::lines::Lines;
use super::moves::{Move, Style};
use super::pieces::{Group, Kind, Promotion};
use crate::base::types::Color;
use crate::rules::game::Observer;

/// The rank from which a pawn takes its long step, counted from 0 at its own edge.
pub const PAWN_RANK: u8 = 2;

/// What a move changes beyond recovery, and [`Undo`] therefore keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    /// The key of the board and the hands.
    pub pieces_key: u64,
    /// The key of the pawns and kings.
    pub structure_key: u64,
    pub halfmove_clock: u32,
    pub move_number: u32,
    /// For each side, a bit for each family that it has in hand.
    pub held: [u16; 2],
    pub rights: Rights,
    /// The pawn that has just taken a long step, if an enemy pawn attacks a cell that it passed.
    pub en_passant: Option<Cell>,
    pub imitated: Kind,
}

#[derive(Clone, Copy, Debug)]
pub struct Undo {
    state: State,
    mover: Kind,
    /// The victim on the way, and the one on the destination.
    victims: [Option<Kind>; 2],
}

/// A position of Evochess.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Evochess {
    pub(super) board: [Option<Kind>; 256],
    /// The same with no `Option`, which spares a test wherever a cell is known to be occupied.
    kinds: [Kind; 256],
    pub(super) colors: [CellSet; 2],
    pub(super) groups: [CellSet; Group::COUNT],
    pub(super) lines: Lines,
    pub(super) hands: [[u8; Kind::FAMILIES.len()]; 2],
    pub(super) kings: [Cell; 2],
    pub(super) side: Color,
    pub(super) state: State,
}

/// The last three ranks, in which a side's MIN pieces may promote.
#[inline(always)]
pub fn promotion_zone(color: Color) -> CellSet {
    const ZONES: [CellSet; 2] = [CellSet::ranks_for(Color::White, 9, 11), CellSet::ranks_for(Color::Black, 9, 11)];
    ZONES[color.index()]
}

/// The cells that `color`'s pawns attack, and perhaps some padding.
#[inline(always)]
pub fn pawn_attacks(color: Color, pawns: CellSet) -> CellSet {
    let ahead = pawns.shifted(forward(color));
    ahead.shifted(1) | ahead.shifted(-1)
}

/// The cells that `color`'s pawn passed on its long step to `pawn`.
#[inline(always)]
pub fn passed_cells(color: Color, pawn: Cell) -> CellSet {
    let last = pawn.step(-forward(color));
    if last.rank_for(color) == PAWN_RANK + 1 { last.set() } else { last.set() | last.step(-forward(color)).set() }
}

impl Evochess {
    /// A board with no piece, not even the kings.
    pub(super) fn vacant(side: Color) -> Self {
        Self {
            board: [None; 256],
            kinds: [Kind::NOTHING; 256],
            colors: [CellSet::EMPTY; 2],
            groups: [CellSet::EMPTY; Group::COUNT],
            lines: Lines::EMPTY,
            hands: Default::default(),
            kings: [Cell(0); 2],
            side,
            state: State {
                pieces_key: 0,
                structure_key: 0,
                halfmove_clock: 0,
                move_number: 1,
                held: [0; 2],
                rights: Rights::default(),
                en_passant: None,
                imitated: Kind::NOTHING,
            },
        }
    }

    #[inline(always)]
    pub(crate) fn pieces(&self, color: Color) -> CellSet {
        self.colors[color.index()]
    }

    /// The pieces of a group, of both sides.
    #[inline(always)]
    pub(crate) fn group(&self, group: Group) -> CellSet {
        self.groups[group as usize]
    }

    #[inline(always)]
    pub(crate) fn pawns(&self, color: Color) -> CellSet {
        self.group(Group::Pawns) & self.pieces(color)
    }

    #[inline(always)]
    pub(crate) fn occupied(&self) -> CellSet {
        self.colors[0] | self.colors[1]
    }

    #[inline(always)]
    pub(crate) fn empty(&self) -> CellSet {
        CellSet::BOARD - self.occupied()
    }

    #[inline(always)]
    pub(crate) fn king(&self, color: Color) -> Cell {
        self.kings[color.index()]
    }

    /// How many of each family a side holds.
    #[inline(always)]
    pub(crate) fn hand(&self, color: Color) -> &[u8; Kind::FAMILIES.len()] {
        &self.hands[color.index()]
    }

    #[inline(always)]
    pub(super) fn holds_anything(&self, color: Color) -> bool {
        self.state.held[color.index()] != 0
    }

    /// The families that a side has in hand.
    #[inline(always)]
    pub(crate) fn held(&self, color: Color) -> impl Iterator<Item = Kind> {
        let mut left = self.state.held[color.index()];
        std::iter::from_fn(move || {
            let family = Kind::FAMILIES.get(left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(*family)
        })
    }

    /// The kind on an occupied cell.
    #[inline(always)]
    pub(crate) fn kind_on(&self, cell: Cell) -> Kind {
        debug_assert!(self.board[cell.index()].is_some());
        self.kinds[cell.index()]
    }

    /// The piece that a move moves or drops, before any promotion.
    #[inline(always)]
    pub(crate) fn mover(&self, chosen: Move) -> Kind {
        chosen.origin().map_or_else(|| chosen.dropped(), |from| self.kind_on(from))
    }

    /// The piece that a move captures on the way, and the one on its destination.
    #[inline(always)]
    pub(super) fn victims(&self, chosen: Move) -> [Option<Kind>; 2] {
        let on_the_way = chosen.victim_on_the_way().and_then(|cell| self.board[cell.index()]);
        [on_the_way, self.board[chosen.to().index()].filter(|_| chosen.to() != chosen.from())]
    }

    /// Fills or empties a cell, and leaves the keys alone.
    #[inline(always)]
    fn toggle(&mut self, color: Color, kind: Kind, cell: Cell, content: Option<Kind>) {
        self.board[cell.index()] = content;
        self.kinds[cell.index()] = content.unwrap_or(Kind::NOTHING);
        self.colors[color.index()] ^= cell.set();
        self.groups[kind.group() as usize] ^= cell.set();
        self.lines.toggle(cell);
    }

    #[inline(always)]
    fn toggle_keys(&mut self, color: Color, kind: Kind, cell: Cell) {
        let key = keys::piece(color, kind, cell);
        self.state.pieces_key ^= key;
        self.state.structure_key ^= if matches!(kind, Kind::Pawn | Kind::King) { key } else { 0 };
    }

    #[inline(always)]
    pub(super) fn place(&mut self, color: Color, kind: Kind, cell: Cell, observer: &mut impl Observer) {
        self.toggle(color, kind, cell, Some(kind));
        self.toggle_keys(color, kind, cell);
        if kind == Kind::King {
            self.kings[color.index()] = cell;
        }
        observer.added(color, kind.index(), cell.index());
    }

    #[inline(always)]
    fn lift(&mut self, color: Color, kind: Kind, cell: Cell, observer: &mut impl Observer) {
        self.toggle(color, kind, cell, None);
        self.toggle_keys(color, kind, cell);
        self.state.rights.vacate(cell);
        observer.removed(color, kind.index(), cell.index());
    }

    /// Adds a piece to a hand, or takes one out.
    #[inline(always)]
    pub(super) fn change_hand(&mut self, color: Color, family: Kind, change: i8) {
        let count = &mut self.hands[color.index()][family.index()];
        let before = std::mem::replace(count, count.wrapping_add_signed(change));
        self.state.pieces_key ^= keys::hand(color, family, before) ^ keys::hand(color, family, *count);
        self.state.held[color.index()] ^= u16::from((before == 0) != (*count == 0)) << family.index();
    }

    #[inline(always)]
    fn capture(&mut self, cell: Cell, observer: &mut impl Observer) -> Option<Kind> {
        let victim = self.board[cell.index()]?;
        self.lift(!self.side, victim, cell, observer);
        self.change_hand(self.side, victim.family(), 1);
        Some(victim)
    }

    /// Plays a move that its piece can make, whatever becomes of the king.
    #[inline(always)]
    pub(super) fn play(&mut self, chosen: Move, observer: &mut impl Observer) -> Undo {
        let side = self.side;
        let mover = self.mover(chosen);
        let to = chosen.to();
        let mut undo = Undo { state: self.state, mover, victims: [None; 2] };
        match chosen.origin() {
            Some(from) => self.lift(side, mover, from, observer),
            None => self.change_hand(side, mover, -1),
        }
        if let Some(cell) = chosen.victim_on_the_way() {
            undo.victims[0] = self.capture(cell, observer);
        }
        undo.victims[1] = self.capture(to, observer);
        self.place(side, mover.promoted(chosen.promotion()), to, observer);
        if chosen.style() == Style::Castling {
            let (rook_from, rook_to) = rook_route(side, to);
            self.lift(side, Kind::Rook, rook_from, observer);
            self.place(side, Kind::Rook, rook_to, observer);
        }
        self.end_turn(mover);

        let is_drop = chosen.style() == Style::Drop;
        if is_drop || mover == Kind::Pawn || undo.victims != [None; 2] || chosen.promotion() != Promotion::None {
            self.state.halfmove_clock = 0;
        }
        if mover == Kind::Pawn && !is_drop && chosen.from().0.abs_diff(to.0) >= 2 * NORTH as u8 {
            self.offer_en_passant(to);
        }
        undo
    }

    /// Records the opponent's long step to `pawn`, if a pawn of the side to move can answer it.
    #[inline(always)]
    pub(super) fn offer_en_passant(&mut self, pawn: Cell) {
        let is_attacked = pawn_attacks(self.side, self.pawns(self.side)).meets(passed_cells(!self.side, pawn));
        self.state.en_passant = is_attacked.then_some(pawn);
    }

    #[inline(always)]
    fn end_turn(&mut self, mover: Kind) {
        let state = &mut self.state;
        state.imitated = mover.acting(state.imitated);
        state.en_passant = None;
        state.halfmove_clock = state.halfmove_clock.saturating_add(1);
        state.move_number = state.move_number.saturating_add(u32::from(self.side == Color::Black));
        self.side = !self.side;
    }

    #[inline(always)]
    pub(super) fn take_back(&mut self, chosen: Move, undo: Undo) {
        let side = !self.side;
        let mover = undo.mover;
        let to = chosen.to();
        self.toggle(side, self.kind_on(to), to, None);
        if let Some(victim) = undo.victims[1] {
            self.release(side, victim, to);
        }
        if let (Some(victim), Some(cell)) = (undo.victims[0], chosen.victim_on_the_way()) {
            self.release(side, victim, cell);
        }
        match chosen.origin() {
            Some(from) => self.toggle(side, mover, from, Some(mover)),
            None => self.hands[side.index()][mover.index()] += 1,
        }
        if mover == Kind::King {
            self.kings[side.index()] = chosen.from();
            if chosen.style() == Style::Castling {
                let (rook_from, rook_to) = rook_route(side, to);
                self.toggle(side, Kind::Rook, rook_to, None);
                self.toggle(side, Kind::Rook, rook_from, Some(Kind::Rook));
            }
        }
        self.take_back_turn(undo);
    }

    /// Returns a victim from its captor's hand to the board.
    #[inline(always)]
    fn release(&mut self, captor: Color, victim: Kind, cell: Cell) {
        self.toggle(!captor, victim, cell, Some(victim));
        self.hands[captor.index()][victim.family().index()] -= 1;
    }

    /// Gives up the turn as if the king had moved, which is safe exactly when it is not in check.
    #[inline(always)]
    pub(super) fn skip_turn(&mut self) -> Undo {
        let undo = Undo { state: self.state, mover: Kind::King, victims: [None; 2] };
        self.end_turn(Kind::King);
        undo
    }

    #[inline(always)]
    pub(super) fn take_back_turn(&mut self, undo: Undo) {
        self.side = !self.side;
        self.state = undo.state;
    }
}
