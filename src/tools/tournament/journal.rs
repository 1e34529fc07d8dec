//! A match's PGN file. It only ever grows by whole games, and is all that `--resume` needs.

use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};

use thiserror::Error;

use crate::pgn::{self, GameResult, PgnGame};
use crate::text::FileError;

const GAME_OPENING: &str = "[Event \"";
/// No game of ours is longer.
const TAIL_LIMIT: u64 = 16 << 20;

#[derive(Debug, Error)]
pub enum JournalError {
    #[error("{} already exists: add --resume to go on with it, or name another file", .0.display())]
    Exists(PathBuf),
    #[error("another match is writing {}", .0.display())]
    InUse(PathBuf),
    #[error("cannot write {}: {cause}; the games before this one are safe, and --resume goes on from them", path.display())]
    Write { path: PathBuf, cause: io::Error },
    #[error("cannot open {}: {cause}", path.display())]
    Open { path: PathBuf, cause: io::Error },
    #[error("cannot resume {}: {cause}", path.display())]
    Foreign { path: PathBuf, cause: String },
    #[error("cannot resume: {0}")]
    Damaged(#[from] FileError),
}

pub struct Journal {
    path: PathBuf,
    file: File,
    /// `None` for a pipe or a device.
    length: Option<u64>,
}

impl Journal {
    /// Opens a file that is new or empty or, to resume, any.
    pub fn open(path: &Path, resume: bool) -> Result<Self, JournalError> {
        let failure = |cause| JournalError::Open { path: path.to_owned(), cause };
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path).map_err(failure)?;
        let metadata = file.metadata().map_err(failure)?;
        let length = metadata.is_file().then_some(metadata.len());
        // Some network file systems have no locks, which is no reason to refuse them. Windows's would shut readers out.
        if cfg!(unix) && length.is_some() && matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            return Err(JournalError::InUse(path.to_owned()));
        }
        if !resume && length > Some(0) {
            return Err(JournalError::Exists(path.to_owned()));
        }
        Ok(Self { path: path.to_owned(), file, length })
    }

    /// Shows each whole game to `accept`. Unless that objects, a last game whose writing was cut short is removed.
    pub fn recover(&mut self, mut accept: impl FnMut(&PgnGame) -> Result<(), String>) -> Result<(), JournalError> {
        if self.length.unwrap_or(0) == 0 {
            return Ok(());
        }
        let foreign = |cause| JournalError::Foreign { path: self.path.clone(), cause };
        let (mut games, mut whole_lines, mut damage) = (pgn::read(&self.path)?, 0, None);
        while let Some(game) = games.next() {
            match (game, games.closing_line()) {
                (Ok(game), Some(line)) => whole_lines = accept(&game).map(|()| line).map_err(foreign)?,
                (game, _) => {
                    damage = game.err();
                    break;
                }
            }
        }
        let failure = |cause| JournalError::Open { path: self.path.clone(), cause };
        let (end, tail) = split_after(&self.file, whole_lines).map_err(failure)?.ok_or_else(|| {
            foreign("it has been saved in another encoding; save it as UTF-8 with LF or CRLF line ends".to_owned())
        })?;
        if !is_torn_game(&tail) {
            let stray = || FileError::at(&self.path, whole_lines + 1, "what follows is not a whole game");
            return Err(damage.unwrap_or_else(stray).into());
        }
        self.length = Some(end);
        self.file.set_len(end).and_then(|()| self.file.seek(io::SeekFrom::Start(end))).map_err(failure)?;
        if end > 0 { self.write("\n\n") } else { Ok(()) }
    }

    /// Returns once the game is on the disk.
    pub fn append(&mut self, game: &PgnGame) -> Result<(), JournalError> {
        self.write(&game.to_string())
    }

    fn write(&mut self, text: &str) -> Result<(), JournalError> {
        let written =
            self.file.write_all(text.as_bytes()).and_then(|()| self.length.map_or(Ok(()), |_| self.file.sync_data()));
        match (&written, &mut self.length) {
            (Ok(()), Some(length)) => *length += text.len() as u64,
            (Err(_), Some(length)) => drop(self.file.set_len(*length)),
            (_, None) => {}
        }
        written.map_err(|cause| JournalError::Write { path: self.path.clone(), cause })
    }
}

/// Where the text of so many lines ends, and what follows. `None` if the file is not one that we could add to.
fn split_after(file: &File, lines: usize) -> io::Result<Option<(u64, String)>> {
    let (mut reader, mut line, mut start) = (BufReader::new(file), Vec::new(), 0);
    for _ in 0..lines {
        start += line.len();
        line.clear();
        if reader.read_until(b'\n', &mut line)? == 0 || line.contains(&0) {
            return Ok(None);
        }
    }
    let mut tail = Vec::new();
    reader.take(TAIL_LIMIT).read_to_end(&mut tail)?;
    Ok(Some(((start + line.trim_ascii_end().len()) as u64, String::from_utf8_lossy(&tail).into_owned())))
}

/// Whether a text is the beginning of one game, and no more. After a power cut it may end in zeros.
fn is_torn_game(text: &str) -> bool {
    let text = text.trim_end_matches('\0').trim_start();
    let ends_game =
        |line: &str| line.ends_with('\n') && line.split_whitespace().last().and_then(GameResult::parse).is_some();
    let mut later_lines = text.split_inclusive('\n').skip(1);
    GAME_OPENING.starts_with(text)
        || (text.starts_with(GAME_OPENING)
            && !later_lines.any(|line| line.starts_with(GAME_OPENING) || ends_game(line)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rules;
    use crate::position::{GameRecord, Position, Variant};

    fn game() -> PgnGame {
        let mut game = PgnGame::new(GameRecord::new(Position::start(Variant::Congo, Rules::default())));
        game.record.play_text("c2c3").unwrap();
        game.annotate("claims 1-0 été");
        game.tags.set("White", "é \"1-0\"");
        PgnGame { result: GameResult::Draw, ..game }
    }

    fn resume(path: &Path) -> Result<(Journal, usize), JournalError> {
        let (mut journal, mut found) = (Journal::open(path, true)?, 0);
        journal.recover(|_| {
            found += 1;
            Ok(())
        })?;
        Ok((journal, found))
    }

    #[test]
    fn a_file_cut_at_any_byte_is_completed_exactly() {
        let (file, text) = (tempfile::NamedTempFile::new().unwrap(), game().to_string());
        let whole = text.repeat(2);
        for length in 0..=whole.len() {
            std::fs::write(file.path(), &whole.as_bytes()[..length]).unwrap();
            let (mut journal, found) = resume(file.path()).unwrap();
            assert_eq!(found, (length + "\n\n".len()) / text.len());
            (found..2).for_each(|_| journal.append(&game()).unwrap());
            assert_eq!(std::fs::read_to_string(file.path()).unwrap(), whole);
        }
    }

    #[test]
    fn any_other_damage_is_refused_and_left_alone() {
        let (file, good) = (tempfile::NamedTempFile::new().unwrap(), game().to_string());
        let (illegal, unclosed) = (good.replace("c2c3", "c2c5"), good.replace('}', ""));
        let wide: String = good.chars().filter(char::is_ascii).flat_map(|character| [character, '\0']).collect();
        for text in ["my notes".to_owned(), good.clone() + &illegal, illegal + &good, good.clone() + &unclosed, wide] {
            std::fs::write(file.path(), &text).unwrap();
            assert!(resume(file.path()).is_err(), "{text}");
            assert_eq!(std::fs::read_to_string(file.path()).unwrap(), text);
        }
    }
}
