//! Saving and loading a game as PGN.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;
use thiserror::Error;

use super::Settings;
use crate::pgn::{self, GameResult, PgnGame};
use crate::position::GameRecord;
use crate::text::FileError;
use crate::types::Color;

#[derive(Debug, Error)]
pub enum StorageError {
    #[error("cannot write {}: {cause}", path.display())]
    Unwritable { path: PathBuf, cause: io::Error },
    #[error("cannot load the game: {0}")]
    Unreadable(#[from] FileError),
    #[error("there is no game in {}", .0.display())]
    Empty(PathBuf),
}

/// The game with the names of its players.
pub fn tagged(record: &GameRecord, settings: Settings, resigned: Option<Color>) -> PgnGame {
    let mut game = PgnGame::new(record.clone());
    let engine = format!("Menagerie level {}", settings.skill.level());
    game.tags.set("Date", pgn::today());
    for color in Color::BOTH {
        game.tags.set(&color.to_string(), if settings.seat.plays(color) { "Human" } else { &engine });
    }
    if let Some(loser) = resigned {
        game.result = GameResult::Win(!loser);
        game.annotate(&format!("{loser} resigns"));
    }
    game
}

/// Writes a new file or, only if `replaces`, takes the place of an old one.
pub fn save(path: &Path, game: &PgnGame, replaces: bool) -> Result<(), StorageError> {
    let text = game.to_string();
    let written = if replaces {
        replace(path, &text)
    } else {
        File::create_new(path).and_then(|mut file| file.write_all(text.as_bytes()))
    };
    written.map_err(|cause| StorageError::Unwritable { path: path.to_owned(), cause })
}

/// The old file stays whole until the new one is.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    let path = fs::canonicalize(path)?;
    let permissions = fs::metadata(&path)?.permissions();
    if permissions.readonly() {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    let mut file = NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    file.write_all(text.as_bytes())?;
    file.as_file().set_permissions(permissions)?;
    file.persist(&path).map(drop).map_err(|error| error.error)
}

/// The first game of a file, and whether more follow.
pub fn load(path: &Path) -> Result<(PgnGame, bool), StorageError> {
    let mut games = pgn::read(path)?;
    let first = games.next().ok_or_else(|| StorageError::Empty(path.to_owned()))??;
    Ok((first, games.next().is_some()))
}
