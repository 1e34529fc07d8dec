//! Reads a suite file whole, so that a bad line shows before any time is spent on counting.

use std::fmt;
use std::path::{Path, PathBuf};

use thiserror::Error;

use crate::game::{FenNote, Rules};
use crate::perft::SuiteEntry;
use crate::position::{Position, Variant};
use crate::text::{FileError, epd_lines};

/// After so many bad lines the file is surely no suite, and reading ends.
const MOST_FAULTS: usize = 20;

#[derive(Debug, Error)]
pub enum SuiteFileError {
    #[error("{0}")]
    Faults(Faults),
    #[error("{} holds no positions", .0.display())]
    Empty(PathBuf),
}

/// Prints one fault a line.
#[derive(Debug)]
pub struct Faults(Vec<FileError>);

impl fmt::Display for Faults {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0.iter().map(FileError::to_string).collect::<Vec<_>>().join("\n"))?;
        if self.0.len() == MOST_FAULTS { formatter.write_str("\nthe rest of the file was not read") } else { Ok(()) }
    }
}

/// One line of a suite.
pub struct Case {
    pub line: usize,
    pub position: Position,
    pub notes: Vec<FenNote>,
    /// Each depth with its expected leaves.
    pub counts: Vec<(u32, u128)>,
}

pub fn read(path: &Path, variant: Variant, rules: Rules) -> Result<Vec<Case>, SuiteFileError> {
    let read_case = |(line, text): (usize, String)| {
        let SuiteEntry { fen, counts } = text.parse().map_err(|cause| FileError::at(path, line, cause))?;
        let (position, notes) = Position::from_fen_with_notes(variant, rules, &fen)
            .map_err(|cause| FileError::at(path, line, format_args!("bad FEN '{fen}': {cause}")))?;
        Ok(Case { line, position, notes, counts })
    };
    let (mut cases, mut faults) = (Vec::new(), Vec::new());
    for line in epd_lines(path).map_err(|fault| SuiteFileError::Faults(Faults(vec![fault])))? {
        // A line that is too long may never end.
        let is_last = line.is_err();
        match line.and_then(read_case) {
            Ok(case) => cases.push(case),
            Err(fault) => faults.push(fault),
        }
        if is_last || faults.len() == MOST_FAULTS {
            break;
        }
    }
    match (faults.is_empty(), cases.is_empty()) {
        (false, _) => Err(SuiteFileError::Faults(Faults(faults))),
        (true, true) => Err(SuiteFileError::Empty(path.to_owned())),
        (true, false) => Ok(cases),
    }
}
