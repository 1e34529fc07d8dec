//! Games in PGN. [`read`] checks every move, and a [`PgnGame`] prints as PGN.

mod reader;
mod san;
mod syntax;
#[cfg(test)]
pub mod tests;
mod writer;
mod xboard;

use std::collections::BTreeMap;
use std::fmt;

pub use reader::read;
pub use writer::{move_text, today};
pub use xboard::ForXboard;

use crate::position::GameRecord;
use crate::types::{Color, Outcome};

/// The score of a game, as PGN writes it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum GameResult {
    Win(Color),
    Draw,
    #[default]
    Unfinished,
}

impl GameResult {
    /// Reads `1-0`, `0-1`, `1/2-1/2` or `*`, also as word processors respell them.
    pub fn parse(text: &str) -> Option<Self> {
        match text {
            "1-0" | "1–0" => Some(Self::Win(Color::White)),
            "0-1" | "0–1" => Some(Self::Win(Color::Black)),
            "1/2-1/2" | "1/2–1/2" | "½-½" | "½–½" => Some(Self::Draw),
            "*" => Some(Self::Unfinished),
            _ => None,
        }
    }
}

impl From<Outcome> for GameResult {
    fn from(outcome: Outcome) -> Self {
        outcome.winner.map_or(Self::Draw, Self::Win)
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Win(Color::White) => "1-0",
            Self::Win(Color::Black) => "0-1",
            Self::Draw => "1/2-1/2",
            Self::Unfinished => "*",
        })
    }
}

/// A game's tag pairs, in their order. Names match in any letter case.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tags(Vec<(String, String)>);

impl Tags {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    pub fn set(&mut self, name: &str, value: impl ToString) {
        match self.0.iter_mut().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some((_, old)) => *old = value.to_string(),
            None => self.0.push((name.to_owned(), value.to_string())),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }
}

/// A game with its tags and comments.
///
/// In print, `Variant`, `FEN` and the rule options come from `record`, and `Result` from `result`, whatever `tags` holds.
#[derive(Clone, Debug)]
pub struct PgnGame {
    pub tags: Tags,
    pub record: GameRecord,
    /// Each comment by the number of plies before it.
    pub comments: BTreeMap<usize, String>,
    pub result: GameResult,
}

impl PgnGame {
    /// A game with no tags or comments, and the result that its rules give.
    pub fn new(record: GameRecord) -> Self {
        let result = record.outcome().map_or(GameResult::Unfinished, GameResult::from);
        Self { tags: Tags::default(), record, comments: BTreeMap::new(), result }
    }

    /// The name of a side's player, or `?`.
    pub fn player(&self, color: Color) -> &str {
        self.tags.get(&color.to_string()).unwrap_or("?")
    }

    /// Adds to the comment after the last move.
    pub fn annotate(&mut self, text: &str) {
        let comment = self.comments.entry(self.record.moves().len()).or_default();
        if !comment.is_empty() {
            comment.push(' ');
        }
        comment.push_str(text);
    }
}
