//! A position, and how a move changes it.

use super::attacks;
use super::cells::{Cell, CellSet, SLOTS};
use super::pieces::{Kind, Move};
use crate::game::{Observer, Rules};
use crate::types::Color;
use crate::types::zobrist::KeySource;

static PIECE_KEYS: [[[u64; SLOTS]; Kind::COUNT]; 2] = {
    let mut source = KeySource::new(u64::from_be_bytes(*b"courier1"));
    [source.table(), source.table()]
};
const BLACK_TO_MOVE_KEY: u64 = KeySource::new(u64::from_be_bytes(*b"courier2")).key();

/// A position of Courier chess.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Courier {
    by_kind: [CellSet; Kind::COUNT],
    by_color: [CellSet; 2],
    kinds: [Option<Kind>; SLOTS],
    kings: [Cell; 2],
    pub(super) side: Color,
    pub(super) state: State,
    rules: Rules,
}

/// The part of a position that is saved before a move, because it is slow or impossible to work backwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct State {
    /// Where a piece other than the king must land to answer every check: the whole board if there is none.
    pub(super) check_mask: CellSet,
    /// The paths from the mover's king to each slider that pins one of the mover's pieces.
    pub(super) pin_mask: CellSet,
    pub(super) key: u64,
    pub(super) pawn_key: u64,
    pub(super) halfmove_clock: u32,
    pub(super) move_number: u32,
}

impl Courier {
    /// A position from pieces on distinct cells, with one king a side.
    pub(super) fn new(pieces: impl Iterator<Item = (Color, Kind, Cell)>, side: Color, rules: Rules) -> Self {
        let key = if side == Color::Black { BLACK_TO_MOVE_KEY } else { 0 };
        let mut position = Self {
            by_kind: Default::default(),
            by_color: Default::default(),
            kinds: [None; SLOTS],
            kings: [Cell::new(0); 2],
            side,
            state: State { key, ..State::default() },
            rules,
        };
        for (color, kind, cell) in pieces {
            position.put(color, kind, cell);
            position.toggle_keys(color, kind, cell);
        }
        let leapers = position.leapers_attacking(position.king(side)) & position.army(!side);
        let checks = leapers.into_iter().fold(CellSet::BOARD, |mask, checker| mask & CellSet::single(checker));
        position.find_checks_and_pins(checks);
        position
    }

    #[inline(always)]
    pub(crate) fn rules(&self) -> Rules {
        self.rules
    }

    #[inline(always)]
    pub(crate) fn army(&self, color: Color) -> CellSet {
        self.by_color[color.index()]
    }

    /// The pieces of one kind, in both colours.
    #[inline(always)]
    pub(crate) fn all(&self, kind: Kind) -> CellSet {
        self.by_kind[kind.index()]
    }

    #[inline(always)]
    pub(crate) fn pieces(&self, color: Color, kind: Kind) -> CellSet {
        self.army(color) & self.all(kind)
    }

    #[inline(always)]
    pub(crate) fn occupied(&self) -> CellSet {
        self.army(Color::White) | self.army(Color::Black)
    }

    #[inline(always)]
    pub(crate) fn king(&self, color: Color) -> Cell {
        self.kings[color.index()]
    }

    #[inline(always)]
    pub(crate) fn kind_at(&self, cell: Cell) -> Option<Kind> {
        self.kinds[cell.index()]
    }

    /// Whether a side has only its king.
    #[inline(always)]
    pub(crate) fn is_bare(&self, color: Color) -> bool {
        !self.army(color).has_several()
    }

    /// Every piece, in the order of the cells.
    pub(super) fn contents(&self) -> impl Iterator<Item = (Color, Kind, Cell)> {
        self.occupied().into_iter().filter_map(|cell| Some((self.color_at(cell), self.kind_at(cell)?, cell)))
    }

    /// The owner of an occupied cell.
    pub(super) fn color_at(&self, cell: Cell) -> Color {
        if self.army(Color::White).contains(cell) { Color::White } else { Color::Black }
    }

    /// The pieces of both sides that attack `target` without sliding.
    #[inline(always)]
    pub(super) fn leapers_attacking(&self, target: Cell) -> CellSet {
        let mut attackers = (attacks::pawn(Color::White, target) & self.army(Color::Black)
            | attacks::pawn(Color::Black, target) & self.army(Color::White))
            & self.all(Kind::Pawn);
        for kind in [Kind::Elephant, Kind::Ferz, Kind::Schleich, Kind::Knight] {
            attackers |= attacks::reach(kind, target) & self.all(kind);
        }
        attackers | attacks::reach(Kind::King, target) & (self.all(Kind::Man) | self.all(Kind::King))
    }

    /// The sliders of both sides that attack `target` when only `occupied` blocks them.
    #[inline(always)]
    pub(super) fn sliders_attacking(&self, target: Cell, occupied: CellSet) -> CellSet {
        let mut attackers = CellSet::EMPTY;
        if attacks::reach(Kind::Courier, target).meets(self.all(Kind::Courier)) {
            attackers |= attacks::courier(target, occupied) & self.all(Kind::Courier);
        }
        if attacks::reach(Kind::Rook, target).meets(self.all(Kind::Rook)) {
            attackers |= attacks::rook(target, occupied) & self.all(Kind::Rook);
        }
        attackers
    }

    /// Whether `color`'s king would be attacked if it stood on `cell`.
    #[inline(always)]
    pub(super) fn is_unsafe_for_king(&self, color: Color, cell: Cell) -> bool {
        let occupied = self.occupied() ^ CellSet::single(self.king(color));
        (self.leapers_attacking(cell) | self.sliders_attacking(cell, occupied)).meets(self.army(!color))
    }

    /// Plays a legal move, and returns what [`retract`](Self::retract) needs.
    #[inline(always)]
    pub(super) fn play(&mut self, chosen: Move, observer: &mut impl Observer) -> State {
        let Move { from, to, mover, victim } = chosen;
        let (saved, side, landed) = (self.state, self.side, chosen.lands_as());
        self.pass_turn();
        if let Some(victim) = victim {
            self.lift(!side, victim, to);
            self.toggle_keys(!side, victim, to);
            observer.removed(!side, victim.index(), to.index());
        }
        self.lift(side, mover, from);
        self.put(side, landed, to);
        self.toggle_keys(side, mover, from);
        self.toggle_keys(side, landed, to);
        observer.removed(side, mover.index(), from.index());
        observer.added(side, landed.index(), to.index());
        if victim.is_some() || mover == Kind::Pawn {
            self.state.halfmove_clock = 0;
        }
        // A leap cannot be uncovered, so only the piece that moved can give such a check.
        let leaps = match landed {
            Kind::Pawn => attacks::pawn(side, to),
            Kind::Courier | Kind::Rook => CellSet::EMPTY,
            _ => attacks::reach(landed, to),
        };
        self.find_checks_and_pins(if leaps.contains(self.king(!side)) { CellSet::single(to) } else { CellSet::BOARD });
        saved
    }

    #[inline(always)]
    pub(super) fn retract(&mut self, chosen: Move, saved: State) {
        self.restore_turn(saved);
        self.lift(self.side, chosen.lands_as(), chosen.to);
        self.put(self.side, chosen.mover, chosen.from);
        if let Some(victim) = chosen.victim {
            self.put(!self.side, victim, chosen.to);
        }
    }

    /// Hands the turn over, leaving the masks for [`find_checks_and_pins`](Self::find_checks_and_pins).
    #[inline(always)]
    pub(super) fn pass_turn(&mut self) {
        self.state.halfmove_clock = self.state.halfmove_clock.saturating_add(1);
        self.state.move_number = self.state.move_number.saturating_add(u32::from(self.side == Color::Black));
        self.state.key ^= BLACK_TO_MOVE_KEY;
        self.side = !self.side;
    }

    #[inline(always)]
    pub(super) fn restore_turn(&mut self, saved: State) {
        self.state = saved;
        self.side = !self.side;
    }

    /// Sets both masks, given the check mask that the leapers alone would make.
    #[inline(always)]
    pub(super) fn find_checks_and_pins(&mut self, mut check_mask: CellSet) {
        let (king, own, enemy) = (self.king(self.side), self.army(self.side), self.army(!self.side));
        let aligned = attacks::reach(Kind::Rook, king) & self.all(Kind::Rook)
            | attacks::reach(Kind::Courier, king) & self.all(Kind::Courier);
        let mut pin_mask = CellSet::EMPTY;
        for slider in aligned & enemy {
            let path = attacks::path(king, slider);
            if (path & enemy).has_several() {
                continue;
            }
            if !path.meets(own) {
                check_mask &= path;
            } else if !(path & own).has_several() {
                pin_mask |= path;
            }
        }
        (self.state.check_mask, self.state.pin_mask) = (check_mask, pin_mask);
    }

    #[inline(always)]
    fn put(&mut self, color: Color, kind: Kind, cell: Cell) {
        self.toggle_sets(color, kind, cell);
        self.kinds[cell.index()] = Some(kind);
        if kind == Kind::King {
            self.kings[color.index()] = cell;
        }
    }

    #[inline(always)]
    fn lift(&mut self, color: Color, kind: Kind, cell: Cell) {
        self.toggle_sets(color, kind, cell);
        self.kinds[cell.index()] = None;
    }

    #[inline(always)]
    fn toggle_sets(&mut self, color: Color, kind: Kind, cell: Cell) {
        let single = CellSet::single(cell);
        self.by_kind[kind.index()] ^= single;
        self.by_color[color.index()] ^= single;
    }

    #[inline(always)]
    fn toggle_keys(&mut self, color: Color, kind: Kind, cell: Cell) {
        let key = PIECE_KEYS[color.index()][kind.index()][cell.index()];
        self.state.key ^= key;
        self.state.pawn_key ^= if kind == Kind::Pawn { key } else { 0 };
    }
}
