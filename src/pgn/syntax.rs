//! Splits PGN text into games, and games into tags, moves and comments. It knows no rules.

use std::path::{Path, PathBuf};

use super::{GameResult, Tags};
use crate::text::FileError;

/// The most text that one game may have.
const GAME_LIMIT: usize = 16 << 20;
const TAG_LIMIT: usize = 1000;

/// A part of a game's main line.
pub enum Item {
    Move(String),
    Comment(String),
}

/// A game as written.
#[derive(Default)]
pub struct GameText {
    pub first_line: usize,
    pub tags: Tags,
    /// The line of each tag, in their order.
    tag_lines: Vec<usize>,
    /// Each with its line.
    pub items: Vec<(usize, Item)>,
    /// The result that closes the moves, with its line.
    pub result: Option<(usize, GameResult)>,
    has_moves: bool,
}

impl GameText {
    /// The line of a tag, or else the game's first.
    pub fn line_of(&self, name: &str) -> usize {
        let index = self.tags.iter().position(|(known, _)| known.eq_ignore_ascii_case(name));
        index.map_or(self.first_line, |index| self.tag_lines[index])
    }

    fn has_begun(&self) -> bool {
        self.has_moves || !self.tag_lines.is_empty()
    }
}

enum Token {
    Tag(String, String),
    Comment(String),
    Word(String),
    Open,
    Close,
}

/// The games in a sequence of numbered lines.
pub struct Scanner<L> {
    path: PathBuf,
    lines: L,
    line: String,
    number: usize,
    /// How much of `line` has been read.
    offset: usize,
    /// The bytes read for the present game.
    size: usize,
    /// The tag that ended the last game by beginning this one.
    held: Option<Token>,
}

impl<L: Iterator<Item = Result<(usize, String), FileError>>> Scanner<L> {
    pub fn new(path: &Path, lines: L) -> Self {
        Self { path: path.to_owned(), lines, line: String::new(), number: 0, offset: 0, size: 0, held: None }
    }

    pub fn next_game(&mut self) -> Result<Option<GameText>, FileError> {
        let mut game = GameText::default();
        let mut variations = Vec::new();
        self.size = 0;
        while let Some(token) = self.next_token()? {
            if !game.has_begun() {
                game.first_line = self.number;
            }
            match token {
                Token::Tag(ref name, _) if game.has_moves || (name == "Event" && game.tags.get(name).is_some()) => {
                    self.held = Some(token);
                    break;
                }
                Token::Tag(name, value) => self.add_tag(&mut game, &name, value)?,
                Token::Open => variations.push(self.number),
                Token::Close => drop(variations.pop().ok_or_else(|| self.error("')' closes no variation"))?),
                _ if !variations.is_empty() => {}
                Token::Comment(text) if game.has_begun() => game.items.push((self.number, Item::Comment(text))),
                Token::Comment(_) => {}
                Token::Word(word) => {
                    game.has_moves = true;
                    if let Some(result) = GameResult::parse(&word) {
                        game.result = Some((self.number, result));
                        break;
                    }
                    game.items.extend(move_in(&word).map(|text| (self.number, Item::Move(text.to_owned()))));
                }
            }
        }
        match variations.first() {
            Some(&line) => Err(FileError::at(&self.path, line, "the variation that opens here is never closed")),
            None => Ok(game.has_begun().then_some(game)),
        }
    }

    fn add_tag(&self, game: &mut GameText, name: &str, value: String) -> Result<(), FileError> {
        match game.tags.get(name) {
            Some(old) if old == value => return Ok(()),
            Some(_) => return Err(self.error(format!("the tag {name} is given twice"))),
            None if game.tag_lines.len() == TAG_LIMIT => {
                return Err(self.error(format!("the game has more than the limit of {TAG_LIMIT} tags")));
            }
            None => game.tags.set(name, value),
        }
        game.tag_lines.push(self.number);
        Ok(())
    }

    fn error(&self, cause: impl ToString) -> FileError {
        FileError::at(&self.path, self.number, cause)
    }

    fn next_line(&mut self) -> Result<bool, FileError> {
        let Some(line) = self.lines.next().transpose()? else { return Ok(false) };
        ((self.number, self.line), self.offset) = (line, 0);
        self.size += self.line.len() + 1;
        if self.size > GAME_LIMIT { Err(self.error("the game is longer than the limit of 16 MiB")) } else { Ok(true) }
    }

    fn next_token(&mut self) -> Result<Option<Token>, FileError> {
        if let Some(token) = self.held.take() {
            return Ok(Some(token));
        }
        // `%` is PGN's own escape, and `#` the comment of most other files.
        while self.line[self.offset..].trim_start().is_empty()
            || (self.offset == 0 && self.line.starts_with(['%', '#']))
        {
            if !self.next_line()? {
                return Ok(None);
            }
        }
        let rest = self.line[self.offset..].trim_start();
        let (token, rest) = match rest.as_bytes()[0] {
            b'{' => {
                self.offset = self.line.len() - rest.len() + 1;
                return self.comment().map(Some);
            }
            b';' => (Token::Comment(rest[1..].trim().to_owned()), ""),
            b'#' if rest.len() > 1 => (Token::Comment(rest[1..].trim().to_owned()), ""),
            b'(' => (Token::Open, &rest[1..]),
            b')' => (Token::Close, &rest[1..]),
            b'[' => split_tag(&rest[1..])
                .ok_or_else(|| self.error(format!("a tag is written [Name \"value\"], not {rest}")))?,
            _ => {
                let ends_word = |character: char| character.is_whitespace() || "{;()[".contains(character);
                let (word, rest) = rest.split_at(rest.find(ends_word).unwrap_or(rest.len()));
                (Token::Word(word.to_owned()), rest)
            }
        };
        self.offset = self.line.len() - rest.len();
        Ok(Some(token))
    }

    fn comment(&mut self) -> Result<Token, FileError> {
        let (mut text, opening_line) = (String::new(), self.number);
        loop {
            let rest = &self.line[self.offset..];
            let end = rest.find('}');
            text.extend([&rest[..end.unwrap_or(rest.len())], " "]);
            if let Some(end) = end {
                self.offset += end + 1;
                return Ok(Token::Comment(text.split_whitespace().collect::<Vec<_>>().join(" ")));
            }
            if !self.next_line()? {
                return Err(FileError::at(&self.path, opening_line, "the comment that opens here is never closed"));
            }
        }
    }
}

/// Splits a tag off the text after its `[`. A quote that no `]` follows is taken as text, since many programs escape none.
fn split_tag(text: &str) -> Option<(Token, &str)> {
    let (name, text) = text.split_once('"')?;
    let name = name.trim();
    if name.is_empty() || !name.chars().all(|character| character.is_alphanumeric() || "_-".contains(character)) {
        return None;
    }
    let (mut value, mut characters) = (String::new(), text.chars());
    loop {
        match (characters.next()?, characters.as_str()) {
            ('\\', rest) if rest.starts_with(['"', '\\']) => value.extend(characters.next()),
            ('"', rest) if rest.trim_start().starts_with(']') => {
                return Some((Token::Tag(name.to_owned(), value), &rest.trim_start()[1..]));
            }
            (character, _) => value.push(character),
        }
    }
}

/// What is left of a word without its move number and annotations.
fn move_in(word: &str) -> Option<&str> {
    const EVALUATIONS: [&str; 8] = ["+-", "-+", "+/-", "-/+", "+=", "=+", "=", "e.p."];
    let after_number = word.trim_start_matches(|character: char| character.is_ascii_digit());
    let is_numbered = after_number.is_empty() || after_number.starts_with(['.', '…']);
    let text = if is_numbered { after_number.trim_start_matches(['.', '…']) } else { word };
    let text = text.split('$').next()?.trim_end_matches(['!', '?']);
    (!text.is_empty() && !EVALUATIONS.contains(&text)).then_some(text)
}
