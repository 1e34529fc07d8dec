//! Positions and games of any variant, chosen at run time. This is the library's face, and what front ends use.

mod record;
mod registry;

use std::fmt;

pub use record::{GameRecord, MAX_GAME_PLIES};
pub(crate) use registry::{AnyGame, Registered, with_game, with_variant};
pub use registry::{Move, UnknownVariant, Variant};

use crate::game::{FenError, FenNote, Game, MoveDetails, MoveError, Notation, Rules, Setup};
use crate::perft::{self, PerftContext, PerftError};
use crate::types::{Color, Outcome, Piece, Square};

/// A position of any of the games, with the rule options in force. It prints as FEN.
#[derive(Clone, Debug, PartialEq)]
pub struct Position {
    pub(crate) game: AnyGame,
    rules: Rules,
}

impl Position {
    /// The start of a game.
    pub fn start(variant: Variant, rules: Rules) -> Self {
        Self { game: AnyGame::start(variant, rules), rules }
    }

    /// Reads a FEN, or the position of an EPD record. Impossible castling rights and en-passant squares are dropped.
    pub fn from_fen(variant: Variant, rules: Rules, fen: &str) -> Result<Self, FenError> {
        Self::from_fen_with_notes(variant, rules, fen).map(|(position, _)| position)
    }

    /// As [`from_fen`](Self::from_fen), and also tells what was dropped.
    pub fn from_fen_with_notes(variant: Variant, rules: Rules, fen: &str) -> Result<(Self, Vec<FenNote>), FenError> {
        let setup = Setup::from_fen(fen, variant.size(), variant.pieces()).map_err(|error| match error {
            FenError::WrongSize { found, .. } => match Variant::ALL.iter().find(|other| other.size() == found) {
                Some(other) => FenError::OtherGame { found: other.name(), expected: variant.name() },
                None => error,
            },
            _ => error,
        })?;
        let mut notes = Vec::new();
        let game = AnyGame::from_setup(variant, &setup, rules, &mut notes)?;
        Ok((Self { game, rules }, notes))
    }

    /// Which game this is.
    pub fn variant(&self) -> Variant {
        self.game.variant()
    }

    /// The rule options in force.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The position in FEN.
    pub fn fen(&self) -> String {
        self.setup().to_string()
    }

    /// The side to move.
    pub fn side(&self) -> Color {
        with_game!(&self.game, game => game.side())
    }

    /// The piece on a square, if the square is on the board and has one.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.variant().size().contains(square).then(|| with_game!(&self.game, game => game.piece_at(square)))?
    }

    /// Whether the side to move is in check or, in Congo, has an attacked lion.
    pub fn in_danger(&self) -> bool {
        with_game!(&self.game, game => game.in_danger())
    }

    /// Every legal move, in no promised order. Draws and `BareKing` do not empty the list.
    pub fn legal_moves(&self) -> Vec<Move> {
        with_game!(&self.game, game: G => game.legal_moves().into_iter().map(G::wrap).collect())
    }

    /// Reads a move's text, in any letter case. The error says which rule forbids it.
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        with_game!(&self.game, game: G => game.parse_move(text).map(G::wrap))
    }

    /// The text of a legal move.
    pub fn move_text(&self, chosen: Move) -> Result<String, MoveError> {
        Ok(self.details(chosen)?.text().to_string())
    }

    /// Plays a legal move. After an error the position is unchanged.
    pub fn play(&mut self, chosen: Move) -> Result<(), MoveError> {
        with_game!(&mut self.game, game: G => {
            let own = G::unwrap(chosen).filter(|&own| game.generates(own)).ok_or(MoveError::WrongPosition)?;
            game.make(own, &mut ());
            Ok(())
        })
    }

    /// The result by the position alone. [`GameRecord::outcome`] adds repetition and the halfmove clock.
    pub fn outcome(&self) -> Option<Outcome> {
        with_game!(&self.game, game => match Clone::clone(game).count_legal(&mut Vec::new()) {
            0 => Some(game.outcome_without_moves()),
            _ => game.outcome(),
        })
    }

    /// The number of sequences of `depth` legal moves, counted on this thread with no hash table.
    pub fn perft(&self, depth: u32) -> Result<u128, PerftError> {
        self.perft_in(depth, PerftContext::default())
    }

    pub(crate) fn perft_in(&self, depth: u32, context: PerftContext) -> Result<u128, PerftError> {
        with_game!(&self.game, game: G => perft::count::<G>(game, depth, context))
    }

    /// Perft that shows the count under each move as it is found.
    pub(crate) fn divide(
        &self,
        depth: u32,
        context: PerftContext,
        mut show: impl FnMut(&str, u128),
    ) -> Result<u128, PerftError> {
        if depth == 0 || depth > perft::MAX_PERFT_DEPTH {
            return self.perft(depth);
        }
        self.successors().iter().try_fold(0_u128, |total, (text, next)| {
            let leaves = next.perft_in(depth - 1, context)?;
            show(text, leaves);
            total.checked_add(leaves).ok_or(PerftError::Overflow)
        })
    }

    /// Each legal move with its text, in the order of the texts.
    pub(crate) fn named_moves(&self) -> Vec<(String, Move)> {
        let name = |chosen| Some((self.move_text(chosen).ok()?, chosen));
        let mut moves: Vec<_> = self.legal_moves().into_iter().filter_map(name).collect();
        moves.sort_by(|a, b| a.0.cmp(&b.0));
        moves
    }

    /// The same with the position after each move.
    pub(crate) fn successors(&self) -> Vec<(String, Self)> {
        self.named_moves().into_iter().filter_map(|(text, chosen)| Some((text, self.after(chosen).ok()?))).collect()
    }

    /// Every field of the FEN, as data.
    pub(crate) fn setup(&self) -> Setup {
        with_game!(&self.game, game => game.setup())
    }

    /// Equal for two positions that count as a repetition.
    pub(crate) fn key(&self) -> u64 {
        with_game!(&self.game, game => game.key())
    }

    pub(crate) fn halfmove_clock(&self) -> u32 {
        with_game!(&self.game, game => game.halfmove_clock())
    }

    /// Everything that a legal move does to the board.
    pub(crate) fn details(&self, chosen: Move) -> Result<MoveDetails, MoveError> {
        with_game!(&self.game, game: G => {
            let legal = G::unwrap(chosen).filter(|&own| game.generates(own));
            legal.map(|own| game.details(own)).ok_or(MoveError::WrongPosition)
        })
    }

    /// The position after a legal move.
    pub(crate) fn after(&self, chosen: Move) -> Result<Self, MoveError> {
        let mut next = self.clone();
        next.play(chosen).map(|()| next)
    }

    /// The text of each move of a line, as far as the line is legal.
    pub(crate) fn line_text(&self, line: &[Move]) -> Vec<String> {
        let mut position = self.clone();
        line.iter()
            .map_while(|&chosen| position.move_text(chosen).ok().filter(|_| position.play(chosen).is_ok()))
            .collect()
    }
}

impl fmt::Display for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.setup().fmt(formatter)
    }
}
