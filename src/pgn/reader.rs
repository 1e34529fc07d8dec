//! Plays the games of a PGN file through, one at a time.

use std::path::{Path, PathBuf};

use super::syntax::{GameText, Item, Scanner};
use super::{GameResult, PgnGame, san};
use crate::game::{FenError, MoveError, Rules};
use crate::position::{GameRecord, Move, Position, Variant};
use crate::text::{FileError, file_lines};
use crate::types::Color;

/// The games of a file, read as they are asked for. An illegal move spoils only its own game; broken syntax ends the list.
pub fn read(
    path: &Path,
) -> Result<Reader<impl Iterator<Item = Result<(usize, String), FileError>> + use<>>, FileError> {
    Ok(Reader::new(path, file_lines(path)?))
}

pub struct Reader<L> {
    path: PathBuf,
    scanner: Option<Scanner<L>>,
    closing_line: Option<usize>,
}

impl<L: Iterator<Item = Result<(usize, String), FileError>>> Reader<L> {
    pub fn new(path: &Path, lines: L) -> Self {
        Self { path: path.to_owned(), scanner: Some(Scanner::new(path, lines)), closing_line: None }
    }

    /// The line of the result that closed the last game, unless that game just broke off.
    pub fn closing_line(&self) -> Option<usize> {
        self.closing_line
    }

    fn play(&self, text: GameText) -> Result<PgnGame, FileError> {
        let mut game = PgnGame::new(GameRecord::new(self.start(&text)?));
        for (line, item) in &text.items {
            match item {
                Item::Comment(comment) => game.annotate(comment),
                Item::Move(written) => parse_move(game.record.position(), written)
                    .and_then(|chosen| game.record.play(chosen))
                    .map_err(|cause| self.bad_move(*line, game.record.position(), cause))?,
            }
        }
        Ok(PgnGame { result: self.result(&text)?, tags: text.tags, ..game })
    }

    fn bad_move(&self, line: usize, position: &Position, cause: impl std::fmt::Display) -> FileError {
        let side: Color = position.side();
        FileError::at(&self.path, line, format!("{side}'s move {}: {cause}", position.setup().move_number))
    }

    fn bad_tag(&self, text: &GameText, name: &str, cause: impl ToString) -> FileError {
        FileError::at(&self.path, text.line_of(name), cause)
    }

    fn variant(&self, text: &GameText) -> Result<Variant, FileError> {
        if let Some(name) = text.tags.get("Variant") {
            let titled = Variant::ALL.iter().find(|variant| variant.title().eq_ignore_ascii_case(name));
            return titled
                .map_or_else(|| name.parse(), |&variant| Ok(variant))
                .map_err(|cause| self.bad_tag(text, "Variant", cause));
        }
        let fits = |variant: &Variant| {
            let position = text.tags.get("FEN").map(|fen| Position::from_fen(*variant, Rules::default(), fen));
            matches!(position, Some(Ok(_)))
        };
        let found = Variant::ALL.iter().copied().find(fits);
        found.ok_or_else(|| self.bad_tag(text, "Variant", "the game needs a tag such as [Variant \"congo\"]"))
    }

    fn start(&self, text: &GameText) -> Result<Position, FileError> {
        let (variant, mut rules) = (self.variant(text)?, Rules::default());
        for option in variant.rule_options() {
            if let Some(value) = text.tags.get(option.name) {
                rules.set(option.name, value).map_err(|cause| self.bad_tag(text, option.name, cause))?;
            }
        }
        let Some(fen) = text.tags.get("FEN") else { return Ok(Position::start(variant, rules)) };
        Position::from_fen(variant, rules, fen)
            .map_err(|cause: FenError| self.bad_tag(text, "FEN", format!("bad FEN: {cause}")))
    }

    fn result(&self, text: &GameText) -> Result<GameResult, FileError> {
        let tagged = text.tags.get("Result").and_then(|value| GameResult::parse(value.trim()));
        match (tagged.filter(|&result| result != GameResult::Unfinished), text.result) {
            (Some(tagged), Some((line, closing))) if tagged != closing => Err(FileError::at(
                &self.path,
                line,
                format!("the moves end in {closing}, but the Result tag is {tagged}"),
            )),
            (tagged, closing) => Ok(closing.map(|(_, result)| result).or(tagged).unwrap_or_default()),
        }
    }
}

impl<L: Iterator<Item = Result<(usize, String), FileError>>> Iterator for Reader<L> {
    type Item = Result<PgnGame, FileError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.closing_line = None;
        let text = self.scanner.as_mut()?.next_game().transpose()?;
        match &text {
            Ok(text) => self.closing_line = text.result.map(|(line, _)| line),
            Err(_) => self.scanner = None,
        }
        Some(text.and_then(|text| self.play(text)))
    }
}

/// Reads our move text or, in Courier chess, SAN too.
fn parse_move(position: &Position, written: &str) -> Result<Move, MoveError> {
    if position.variant() != Variant::Courier {
        return position.parse_move(written.trim_end_matches('#'));
    }
    san::parse(position, written).or_else(|error| position.parse_move(written).map_err(|_| error))
}
