//! The content of a FEN, before any game's rules are applied to it.

use std::collections::BTreeMap;

use super::{FenError, FenNote};
use crate::types::{BoardSize, Color, Piece, PieceKind, Square};

/// The rook with which a king may castle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wing {
    King,
    Queen,
}

impl Wing {
    /// The letter of this right in FEN.
    pub const fn letter(self, color: Color) -> char {
        [['K', 'Q'], ['k', 'q']][color.index()][self as usize]
    }
}

/// A position as plain data. It prints as FEN.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub size: BoardSize,
    pub board: BTreeMap<Square, Piece>,
    /// One entry a piece. `Some` in a game with drops, whose FEN has brackets and a seventh field.
    pub hands: Option<Vec<Piece>>,
    pub side: Color,
    /// Sorted, each right once.
    pub castling: Vec<(Color, Wing)>,
    /// The squares that a pawn has just passed over, in the order passed.
    pub en_passant: Vec<Square>,
    pub halfmove_clock: u32,
    pub move_number: u32,
    /// What jokers move as.
    pub imitated: Option<PieceKind>,
}

impl Setup {
    /// An empty board with every other field at its default.
    pub fn new(size: BoardSize, side: Color) -> Self {
        Self {
            size,
            board: BTreeMap::new(),
            hands: None,
            side,
            castling: Vec::new(),
            en_passant: Vec::new(),
            halfmove_clock: 0,
            move_number: 1,
            imitated: None,
        }
    }

    /// The square of a side's king or lion, if it has one. Two are an error.
    pub fn royal(&self, piece: Piece, name: &'static str) -> Result<Option<Square>, FenError> {
        let mut squares = self.board.iter().filter(|(_, found)| **found == piece).map(|(square, _)| *square);
        match (squares.next(), squares.next()) {
            (square, None) => Ok(square),
            _ => Err(FenError::SeveralRoyals { color: piece.color, royal: name }),
        }
    }

    /// For a game with no drops, castling, en passant or jokers: refuses pieces in hand, and notes the rest.
    pub fn check_plain(&self, notes: &mut Vec<FenNote>) -> Result<(), FenError> {
        if let Some(piece) = self.hands.iter().flatten().next() {
            return Err(FenError::NotForHand(piece.to_string()));
        }
        let fields = [
            ("castling", !self.castling.is_empty()),
            ("en-passant", !self.en_passant.is_empty()),
            ("imitated-piece", self.imitated.is_some()),
        ];
        notes.extend(fields.into_iter().filter(|(_, given)| *given).map(|(name, _)| FenNote::UnusedField(name)));
        Ok(())
    }
}
