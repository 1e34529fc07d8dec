//! A game as XBoard holds it: the real moves, and beside them the lines that it counts as plies.

use super::codec::{DecodeError, Decoder, Line};
use crate::game::{MoveError, Rules};
use crate::position::{GameRecord, Move, Position};
use crate::types::Color;

pub struct Transcript {
    game: GameRecord,
    /// The lines of each move.
    lines: Vec<Vec<Line>>,
    /// Their number.
    whole_plies: usize,
    /// The lines of a move that has partly arrived, or been partly taken back.
    decoder: Decoder,
}

impl Transcript {
    pub fn new(start: Position) -> Self {
        Self { game: GameRecord::new(start), lines: Vec::new(), whole_plies: 0, decoder: Decoder::default() }
    }

    /// The whole moves.
    pub const fn game(&self) -> &GameRecord {
        &self.game
    }

    pub fn position(&self) -> &Position {
        self.game.position()
    }

    /// The length of the game by XBoard's count.
    pub fn plies(&self) -> usize {
        self.whole_plies + self.decoder.pending().len()
    }

    pub fn is_mid_move(&self) -> bool {
        !self.decoder.pending().is_empty()
    }

    /// Whose turn XBoard shows.
    pub fn side(&self) -> Color {
        let side = self.position().side();
        if self.decoder.pending().len().is_multiple_of(2) { side } else { !side }
    }

    /// Takes a line. If that completes a move, gives it with all its lines, to be [played](Self::play).
    pub fn receive(&mut self, line: Line) -> Result<Option<(Move, Vec<Line>)>, DecodeError> {
        let lines = [self.decoder.pending(), std::slice::from_ref(&line)].concat();
        Ok(self.decoder.push(self.game.position(), line)?.map(|whole| (whole, lines)))
    }

    pub fn play(&mut self, chosen: Move, lines: Vec<Line>) -> Result<(), MoveError> {
        self.game.play(chosen)?;
        self.whole_plies += lines.len();
        self.lines.push(lines);
        Ok(())
    }

    /// Takes back one line, if there is one.
    pub fn take_back(&mut self) {
        if self.decoder.pop().is_none()
            && let Some(lines) = self.lines.pop()
        {
            self.game.undo();
            self.whole_plies -= lines.len();
            self.decoder = Decoder::before_last(lines);
        }
    }

    /// Changes the rules, unless they forbid one of the moves.
    pub fn set_rules(&mut self, rules: Rules) -> Option<()> {
        self.game = self.game.with_rules(rules)?;
        Some(())
    }
}
