//! Prints a game in PGN's export format.

use std::fmt;
use std::time::{SystemTime, UNIX_EPOCH};

use super::{PgnGame, Tags, san};
use crate::game::MoveError;
use crate::position::{Move, Position, Variant};
use crate::types::Color;

const LINE_WIDTH: usize = 79;
const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];

/// A legal move as our PGN has it: SAN in Courier chess, move text in the other games.
pub fn move_text(position: &Position, chosen: Move) -> Result<String, MoveError> {
    if position.variant() == Variant::Courier { san::write(position, chosen) } else { position.move_text(chosen) }
}

/// The value for a `Date` tag, in UTC.
pub fn today() -> String {
    date(SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs() / 86_400)
}

pub(super) fn date(mut days_since_1970: u64) -> String {
    let (mut year, mut month) = (1970_u64, 0);
    loop {
        let is_leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
        let length = [31, 28 + u64::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month];
        if days_since_1970 < length {
            return format!("{year}.{:02}.{:02}", month + 1, days_since_1970 + 1);
        }
        (days_since_1970, year, month) = (days_since_1970 - length, year + u64::from(month == 11), (month + 1) % 12);
    }
}

impl PgnGame {
    /// The seven tags that every game has, then those of the start position, then the rest.
    pub(super) fn full_tags(&self) -> Tags {
        let (mut tags, start) = (Tags::default(), self.record.start());
        let mut derived =
            vec![("Variant", start.variant().to_string()), ("SetUp", "1".to_owned()), ("FEN", start.fen())];
        derived.extend(start.variant().rule_options().map(|rule| (rule.name, rule.value(start.rules()).to_owned())));
        derived.push(("Result", self.result.to_string()));
        let derived = || derived.iter().map(|(name, value)| (*name, value.as_str()));
        for (name, value) in ROSTER.into_iter().chain(derived()).chain(self.tags.iter()).chain(derived()) {
            tags.set(name, value);
        }
        tags
    }

    /// Prints the game with these tags, and with each move as one ply or several.
    pub(super) fn print(
        &self,
        output: &mut impl fmt::Write,
        tags: &Tags,
        mut spell: impl FnMut(&Position, Move) -> Result<Vec<String>, MoveError>,
    ) -> fmt::Result {
        for (name, value) in tags.iter() {
            let value = value.replace(char::is_control, " ").replace('\\', "\\\\").replace('"', "\\\"");
            writeln!(output, "[{name} \"{value}\"]")?;
        }
        writeln!(output)?;
        let mut text = Paragraph { output, column: 0 };
        let mut position = self.record.start().clone();
        let (mut number, mut side) = (u64::from(position.setup().move_number), position.side());
        text.comment(self.comments.get(&0))?;
        for (index, &chosen) in self.record.moves().iter().enumerate() {
            for (part, written) in spell(&position, chosen).map_err(|_| fmt::Error)?.iter().enumerate() {
                match side {
                    Color::White => text.word(&format!("{number}. {written}"))?,
                    Color::Black if index + part == 0 => text.word(&format!("{number}... {written}"))?,
                    Color::Black => text.word(written)?,
                }
                (number, side) = (number + u64::from(side == Color::Black), !side);
            }
            position.play(chosen).map_err(|_| fmt::Error)?;
            text.comment(self.comments.get(&(index + 1)))?;
        }
        text.word(&self.result.to_string())?;
        text.output.write_str("\n\n")
    }
}

impl fmt::Display for PgnGame {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.print(formatter, &self.full_tags(), |position, chosen| Ok(vec![move_text(position, chosen)?]))
    }
}

/// Text that is broken into lines between words.
struct Paragraph<'a, W> {
    output: &'a mut W,
    column: usize,
}

impl<W: fmt::Write> Paragraph<'_, W> {
    fn word(&mut self, word: &str) -> fmt::Result {
        let (gap, column) = match self.column {
            0 => ("", 0),
            column if column + word.len() < LINE_WIDTH => (" ", column + 1),
            _ => ("\n", 0),
        };
        self.column = column + word.len();
        write!(self.output, "{gap}{word}")
    }

    /// A comment stays on one line, so that none of its text can pass for a tag or a result.
    fn comment(&mut self, comment: Option<&String>) -> fmt::Result {
        comment
            .map_or(Ok(()), |text| self.word(&format!("{{{}}}", text.replace(char::is_control, " ").replace('}', ")"))))
    }
}
