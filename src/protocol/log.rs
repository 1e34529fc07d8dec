//! A record of both directions of the conversation, for bug reports.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use thiserror::Error;

#[derive(Debug, Error)]
#[error("cannot write the log {}: {cause}", path.display())]
pub struct LogError {
    path: PathBuf,
    cause: io::Error,
}

#[derive(Clone, Copy)]
pub enum Direction {
    Received,
    Sent,
}

/// The default records nothing.
#[derive(Default)]
pub struct Log(Option<(PathBuf, File)>);

impl Log {
    /// The name of the option, in both protocols, whose value is the log's path.
    pub const OPTION: &str = "Log File";

    /// Appends, so that an earlier log is not lost and several engines can share a file.
    pub fn open(path: &Path) -> Result<Self, LogError> {
        match File::options().create(true).append(true).open(path) {
            Ok(file) => Ok(Self(Some((path.to_owned(), file)))),
            Err(cause) => Err(LogError { path: path.to_owned(), cause }),
        }
    }

    /// Writes `SECONDS PROCESS > LINE`, with `<` for a line sent. After an error the log is closed.
    pub(super) fn record(&mut self, direction: Direction, line: &str) -> Result<(), LogError> {
        let Some((path, mut file)) = self.0.take() else { return Ok(()) };
        let time = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        let arrow = ['>', '<'][direction as usize];
        let entry = format!("{}.{:03} {} {arrow} {line}\n", time.as_secs(), time.subsec_millis(), std::process::id());
        match file.write_all(entry.as_bytes()) {
            Ok(()) => self.0 = Some((path, file)),
            Err(cause) => return Err(LogError { path, cause }),
        }
        Ok(())
    }
}
