//! Plays the games of a PGN file through, one at a time.

use std::path::{Path, PathBuf};

use super::syntax::{GameText, Item, Scanner};
use super::{GameResult, PgnGame, san, xboard};
use crate::game::{MoveError, Refusal, Rules};
use crate::position::{GameRecord, Move, Position, Variant};
use crate::text::{FileError, FileLine, file_lines};
use crate::types::Ending;
use crate::xboard::{XboardVariant, read_fen};

/// The games of a file, read as they are asked for. An illegal move spoils only its own game; broken syntax ends the list.
pub fn read(path: &Path) -> Result<Reader<impl Iterator<Item = FileLine> + use<>>, FileError> {
    Ok(Reader::new(path, file_lines(path)?))
}

pub struct Reader<L> {
    path: PathBuf,
    scanner: Option<Scanner<L>>,
    closing_line: Option<usize>,
}

impl<L: Iterator<Item = FileLine>> Reader<L> {
    pub fn new(path: &Path, lines: L) -> Self {
        Self { path: path.to_owned(), scanner: Some(Scanner::new(path, lines)), closing_line: None }
    }

    /// The line of the result that closed the last game, unless that game just broke off.
    pub fn closing_line(&self) -> Option<usize> {
        self.closing_line
    }

    /// Checks the last game's result. A draw that the players could play through proves nothing, but a won position
    /// has only one result.
    pub fn check_result(&self, game: PgnGame) -> Result<PgnGame, FileError> {
        let outcome = game.record.position().outcome().filter(|outcome| outcome.ending != Ending::BareRoyals);
        match outcome.zip(self.closing_line) {
            Some((outcome, line)) if ![outcome.into(), GameResult::Unfinished].contains(&game.result) => {
                let cause = format!("the result is given as {}, but by the rules: {outcome}", game.result);
                Err(FileError::at(&self.path, line, cause))
            }
            _ => Ok(game),
        }
    }

    /// Whether broken syntax has ended the list of games.
    pub fn has_failed(&self) -> bool {
        self.scanner.is_none()
    }

    /// Takes the first reading in which every move is legal. If there is none, the error is that of the one that got furthest.
    fn play(&self, text: GameText) -> Result<PgnGame, FileError> {
        let start = self.start(&text)?;
        let mut readings = vec![(start.clone(), Dialect::Ours)];
        match (start.variant(), text.tags.get("FEN")) {
            (Variant::Courier, Some(_)) => {}
            (Variant::Courier, None) => {
                // XBoard writes no FEN for its own start, and always a Site. Many games are legal from both starts.
                let is_from_xboard =
                    text.tags.get("Site").is_some() && text.tags.get("Variant") == Some(Variant::Courier.name());
                readings
                    .insert(usize::from(!is_from_xboard), (XboardVariant::Courier.start(start.rules()), Dialect::Ours));
            }
            _ => readings.push((start, Dialect::Xboard)),
        }
        let mut failures = Vec::new();
        for (start, dialect) in readings {
            match follow(start, dialect, &text.items) {
                Ok(game) => return Ok(PgnGame { result: self.result(&text)?, tags: text.tags, ..game }),
                Err(failure) => failures.push(failure),
            }
        }
        let failure = failures.into_iter().rev().max_by_key(|failure| failure.item).expect("there is always a reading");
        Err(FileError::at(&self.path, text.items[failure.item].0, failure.cause))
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
            let position = text.tags.get("FEN").map(|fen| read_fen(*variant, Rules::default(), fen));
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
        let Some((name, fen)) =
            [xboard::FULL_FEN, "FEN"].into_iter().find_map(|name| Some((name, text.tags.get(name)?)))
        else {
            return Ok(Position::start(variant, rules));
        };
        let read = read_fen(variant, rules, fen).map_err(|cause| self.bad_tag(text, name, format!("bad FEN: {cause}")));
        read.map(|(position, _)| position)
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

impl<L: Iterator<Item = FileLine>> Iterator for Reader<L> {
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

#[derive(Clone, Copy)]
enum Dialect {
    Ours,
    Xboard,
}

/// Where and why a reading of the moves fails.
struct Failure {
    item: usize,
    cause: String,
}

fn follow(start: Position, dialect: Dialect, items: &[(usize, Item)]) -> Result<PgnGame, Failure> {
    let (mut game, mut plies_to_skip) = (PgnGame::new(GameRecord::new(start)), 0);
    for (index, (_, item)) in items.iter().enumerate() {
        match item {
            Item::Comment(comment) => game.annotate(comment),
            Item::Move(_) if plies_to_skip > 0 => plies_to_skip -= 1,
            Item::Move(written) => {
                let read = match dialect {
                    Dialect::Ours => parse_move(game.record.position(), written).map(|chosen| (chosen, 1)),
                    Dialect::Xboard => parse_plies(game.record.position(), written, &items[index..]),
                };
                plies_to_skip =
                    read.and_then(|(chosen, plies)| game.record.play(chosen).map(|()| plies - 1)).map_err(|cause| {
                        let setup = game.record.position().setup();
                        Failure { item: index, cause: format!("{}'s move {}: {cause}", setup.side, setup.move_number) }
                    })?;
            }
        }
    }
    Ok(game)
}

/// Reads a move as XBoard saves it, and tells how many plies it takes.
fn parse_plies(position: &Position, written: &str, items: &[(usize, Item)]) -> Result<(Move, usize), MoveError> {
    let texts =
        items.iter().filter_map(|(_, item)| if let Item::Move(text) = item { Some(text.as_str()) } else { None });
    match xboard::candidates(position, texts)?[..] {
        [only] => Ok(only),
        _ => Err(MoveError::Illegal {
            text: written.to_owned(),
            reason: Refusal::Rule("it could be more than one move"),
        }),
    }
}

/// Reads our move text or, in Courier chess, SAN too.
fn parse_move(position: &Position, written: &str) -> Result<Move, MoveError> {
    if position.variant() != Variant::Courier {
        return position.parse_move(written.trim_end_matches('#'));
    }
    san::parse(position, written).or_else(|error| position.parse_move(written).map_err(|_| error))
}
