//! A move in thirty-two bits.

use std::fmt;

use super::cells::Cell;
use super::pieces::{Kind, Promotion};

/// How a move is carried out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// One leap, slide or hop, with or without a capture.
    Plain,
    Drop,
    Castling,
    Pass,
    /// A lion captures on the way to its destination.
    DoubleStep,
    EnPassant,
}

const TO_SHIFT: u32 = 8;
const VICTIM_SHIFT: u32 = 16;
const PROMOTION_SHIFT: u32 = 24;
const STYLE_SHIFT: u32 = 26;

/// From the low bits up: origin or dropped family, destination, victim on the way, promotion and style.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(u32);

impl Move {
    #[inline(always)]
    pub(super) const fn new(style: Style, from: Cell, to: Cell) -> Self {
        Self((style as u32) << STYLE_SHIFT | (to.0 as u32) << TO_SHIFT | from.0 as u32)
    }

    #[inline(always)]
    pub(super) const fn drop(family: Kind, to: Cell) -> Self {
        Self::new(Style::Drop, Cell(family as u8), to)
    }

    /// This double step or en-passant capture, with its victim.
    #[inline(always)]
    pub(super) const fn taking(self, victim: Cell) -> Self {
        Self(self.0 | (victim.0 as u32) << VICTIM_SHIFT)
    }

    #[inline(always)]
    pub(super) const fn promoting(self, promotion: Promotion) -> Self {
        Self(self.0 | (promotion as u32) << PROMOTION_SHIFT)
    }

    #[inline(always)]
    pub(super) const fn bits(self) -> u32 {
        self.0
    }

    /// The move with these bits, if its cells are on the board and no stray bit is set.
    #[inline(always)]
    pub(super) fn from_bits(bits: u32) -> Option<Self> {
        let read = Self(bits);
        let rebuilt = Self::new(read.style(), read.from(), read.to()).promoting(read.promotion());
        let rebuilt = read.victim_on_the_way().map_or(rebuilt, |victim| rebuilt.taking(victim));
        let has_origin = match read.style() {
            Style::Drop => read.from().index() < Kind::FAMILIES.len(),
            _ => read.from().is_on_board(),
        };
        (rebuilt == read && has_origin && read.to().is_on_board()).then_some(read)
    }

    #[inline(always)]
    pub(super) const fn style(self) -> Style {
        match self.0 >> STYLE_SHIFT {
            0 => Style::Plain,
            1 => Style::Drop,
            2 => Style::Castling,
            3 => Style::Pass,
            4 => Style::DoubleStep,
            _ => Style::EnPassant,
        }
    }

    /// The origin of any move but a drop.
    #[inline(always)]
    pub(super) const fn from(self) -> Cell {
        Cell(self.0 as u8)
    }

    /// The origin, which a drop lacks.
    #[inline(always)]
    pub(crate) fn origin(self) -> Option<Cell> {
        (self.style() != Style::Drop).then_some(self.from())
    }

    /// The family that a drop places.
    #[inline(always)]
    pub(super) const fn dropped(self) -> Kind {
        Kind::FAMILIES[self.from().index()]
    }

    #[inline(always)]
    pub(crate) const fn to(self) -> Cell {
        Cell((self.0 >> TO_SHIFT) as u8)
    }

    /// The cell of a piece that is captured elsewhere than on the destination.
    #[inline(always)]
    pub(super) fn victim_on_the_way(self) -> Option<Cell> {
        matches!(self.style(), Style::DoubleStep | Style::EnPassant).then_some(Cell((self.0 >> VICTIM_SHIFT) as u8))
    }

    #[inline(always)]
    pub(crate) const fn promotion(self) -> Promotion {
        match self.0 >> PROMOTION_SHIFT & 3 {
            0 => Promotion::None,
            1 => Promotion::Next,
            2 => Promotion::Nightrider,
            _ => Promotion::Camelrider,
        }
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |cell: Cell| crate::base::types::Square::from(cell).to_string();
        let origin = self.origin().map_or_else(|| format!("{}@", self.dropped().letters()), name);
        let victim = self.victim_on_the_way().map(name).unwrap_or_default();
        write!(formatter, "{origin}{victim}{} ({:?}, {:?})", name(self.to()), self.style(), self.promotion())
    }
}
