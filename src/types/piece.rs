//! Pieces as FEN names them. Each game keeps a denser form of its own.

use std::fmt;

use super::Color;

/// A piece without its colour: `N`, `+R`, `++L`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PieceKind {
    /// The FEN letter, in upper case.
    pub letter: char,
    /// How many `+` signs precede the letter. Only Evochess has any.
    pub tier: u8,
}

impl PieceKind {
    /// The kind that FEN writes as a bare letter.
    pub(crate) const fn plain(letter: char) -> Self {
        Self { letter, tier: 0 }
    }

    /// This kind in a side's colour.
    pub(crate) const fn of(self, color: Color) -> Piece {
        Piece { color, kind: self }
    }
}

impl fmt::Display for PieceKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.of(Color::White).fmt(formatter)
    }
}

/// A piece of one side. It prints as in FEN.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Piece {
    /// Its owner.
    pub color: Color,
    /// What it is.
    pub kind: PieceKind,
}

impl fmt::Display for Piece {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = "+".repeat(self.kind.tier.into());
        text.push(match self.color {
            Color::White => self.kind.letter,
            Color::Black => self.kind.letter.to_ascii_lowercase(),
        });
        formatter.pad(&text)
    }
}
