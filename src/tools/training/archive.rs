//! The file of training games.
//!
//! It starts with two lines of text: the format with its version, and how the games were made. Each game is then a
//! record: its length (4 bytes), its content, and the low 4 bytes of the content's XXH3 hash. The content is the game's
//! number (8), White's half points (1), the length (1) and text of the first FEN, and for each move its score (2), its
//! count of squares (1), each square as file times 16 plus rank (1), and its suffix, or a dropped piece's letter, or
//! zero (1). Numbers are little-endian. Moves are stored by their squares, which no later release can renumber.

use std::collections::HashSet;
use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use thiserror::Error;
use xxhash_rust::xxh3::xxh3_64;

use crate::game::{MoveText, Rules};
use crate::position::Variant;
use crate::tools::shard::Shard;
use crate::types::Square;

const FORMAT: &str = "menagerie training games";
const VERSION: &str = "1";
/// No header line or game comes near this, so a larger one is damage.
const SIZE_LIMIT: u32 = 1 << 20;

#[derive(Debug, Error)]
pub enum Fault {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is not a file of training games")]
    NotAnArchive,
    #[error("its format is version {0}, and this release reads version {VERSION}")]
    OtherVersion(String),
    #[error("it was made with other settings: {0}")]
    OtherSettings(Provenance),
    #[error("the game at byte {0} is damaged")]
    Damaged(u64),
    #[error("another process is writing it")]
    Busy,
}

#[derive(Debug, Error)]
#[error("cannot use {}: {fault}", path.display())]
pub struct ArchiveError {
    path: PathBuf,
    fault: Fault,
}

fn in_file<F: Into<Fault>>(path: &Path) -> impl FnOnce(F) -> ArchiveError {
    move |fault| ArchiveError { path: path.to_owned(), fault: fault.into() }
}

/// How a file's games were made. With a game's number and the release, it fixes the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Provenance {
    pub variant: Variant,
    pub rules: Rules,
    pub seed: u64,
    pub nodes: u64,
    pub shard: Shard,
}

impl fmt::Display for Provenance {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} seed={} nodes={} shard={}", self.variant, self.seed, self.nodes, self.shard)?;
        self.variant
            .rule_options()
            .try_for_each(|option| write!(formatter, " {}={}", option.name, option.value(self.rules)))
    }
}

impl Provenance {
    fn read(line: &str) -> Option<Self> {
        let mut words = line.split_whitespace();
        let variant = words.next()?.parse().ok()?;
        let mut value = |name: &str| words.next()?.strip_prefix(name);
        let (seed, nodes, shard) =
            (value("seed=")?.parse().ok()?, value("nodes=")?.parse().ok()?, value("shard=")?.parse().ok()?);
        let mut rules = Rules::default();
        words.try_for_each(|word| word.split_once('=').and_then(|(name, value)| rules.set(name, value).ok()))?;
        Some(Self { variant, rules, seed, nodes, shard })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TrainingGame {
    pub number: u64,
    /// 2 if White won, 1 for a draw, 0 if Black won.
    pub half_points: u8,
    pub fen: String,
    /// Each move, with the search's score before it in centipawns from White's side.
    pub moves: Vec<(MoveText, i16)>,
}

impl TrainingGame {
    fn record(&self) -> Vec<u8> {
        let mut content = self.number.to_le_bytes().to_vec();
        content.extend([self.half_points, self.fen.len() as u8].into_iter().chain(self.fen.bytes()));
        for (text, score) in &self.moves {
            let squares = text.squares();
            let letter = match *text {
                MoveText::Drop { letter, .. } => letter,
                MoveText::Route { suffix, .. } => suffix.unwrap_or_default(),
            };
            content.extend(score.to_le_bytes().into_iter().chain([squares.len() as u8]));
            content.extend(squares.iter().map(|square| square.file * 16 + square.rank).chain([letter as u8]));
        }
        [&(content.len() as u32).to_le_bytes(), content.as_slice(), &checksum(&content)].concat()
    }

    fn read(content: &[u8]) -> Option<Self> {
        let (&number, rest) = content.split_first_chunk()?;
        let (&[half_points @ 0..=2, length], rest) = rest.split_first_chunk()? else { return None };
        let (fen, mut rest) = rest.split_at_checked(length.into())?;
        let mut moves = Vec::new();
        while !rest.is_empty() {
            let (&[low, high, count], tail) = rest.split_first_chunk()?;
            let (squares, tail) = tail.split_at_checked(count.into())?;
            let (&letter, tail) = tail.split_first()?;
            let squares: Vec<_> = squares.iter().map(|byte| Square::new(byte / 16, byte % 16)).collect();
            let text = match *squares.as_slice() {
                [] => return None,
                [to] => MoveText::Drop { letter: letter.into(), to },
                [from, ref stops @ .., to] => {
                    MoveText::Route { from, stops: stops.to_vec(), to, suffix: (letter != 0).then_some(letter.into()) }
                }
            };
            moves.push((text, i16::from_le_bytes([low, high])));
            rest = tail;
        }
        Some(Self {
            number: u64::from_le_bytes(number),
            half_points,
            fen: String::from_utf8(fen.to_vec()).ok()?,
            moves,
        })
    }
}

fn checksum(content: &[u8]) -> [u8; 4] {
    (xxh3_64(content) as u32).to_le_bytes()
}

/// The games of a file. A last record that an interruption cut short is passed over.
pub struct ArchiveReader {
    path: PathBuf,
    reader: BufReader<File>,
    pub provenance: Provenance,
    /// Where the last whole record ends.
    end: u64,
}

impl ArchiveReader {
    pub fn open(path: &Path) -> Result<Self, ArchiveError> {
        Self::over(path, File::open(path).map_err(in_file(path))?).map_err(in_file(path))
    }

    fn over(path: &Path, file: File) -> Result<Self, Fault> {
        let mut reader = BufReader::new(file);
        let mut line = || {
            let mut bytes = Vec::new();
            reader
                .by_ref()
                .take(SIZE_LIMIT.into())
                .read_until(b'\n', &mut bytes)
                .map(|_| String::from_utf8_lossy(&bytes).into_owned())
        };
        match line()?.strip_prefix(FORMAT).ok_or(Fault::NotAnArchive)?.trim() {
            VERSION => {}
            other => return Err(Fault::OtherVersion(other.to_owned())),
        }
        let provenance = Provenance::read(&line()?).ok_or(Fault::NotAnArchive)?;
        Ok(Self { path: path.to_owned(), end: reader.stream_position()?, reader, provenance })
    }

    fn next_game(&mut self) -> Result<Option<TrainingGame>, Fault> {
        let mut take = |length: u32| {
            let mut bytes = Vec::new();
            self.reader
                .by_ref()
                .take(length.into())
                .read_to_end(&mut bytes)
                .map(|read| (read == length as usize).then_some(bytes))
        };
        let Some(length) = take(4)?.and_then(|bytes| bytes.try_into().ok()).map(u32::from_le_bytes) else {
            return Ok(None);
        };
        if length > SIZE_LIMIT {
            return Err(Fault::Damaged(self.end));
        }
        let (Some(content), Some(sum)) = (take(length)?, take(4)?) else { return Ok(None) };
        let game =
            TrainingGame::read(&content).filter(|_| sum == checksum(&content)).ok_or(Fault::Damaged(self.end))?;
        self.end += u64::from(length) + 8;
        Ok(Some(game))
    }
}

impl Iterator for ArchiveReader {
    type Item = Result<TrainingGame, ArchiveError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_game().map_err(in_file(&self.path)).transpose()
    }
}

/// Adds games to a new file, or to one that was made with the same settings.
pub struct ArchiveWriter {
    path: PathBuf,
    file: File,
    /// The numbers of the games that the file held when it was opened.
    pub finished: HashSet<u64>,
}

impl ArchiveWriter {
    pub fn open(path: &Path, provenance: Provenance) -> Result<Self, ArchiveError> {
        Self::resume(path, provenance).map_err(in_file(path))
    }

    fn resume(path: &Path, provenance: Provenance) -> Result<Self, Fault> {
        let mut file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        if matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock)) {
            return Err(Fault::Busy);
        }
        if file.metadata()?.len() == 0 {
            file.write_all(format!("{FORMAT} {VERSION}\n{provenance}\n").as_bytes())?;
            file.rewind()?;
        }
        let mut reader = ArchiveReader::over(path, file.try_clone()?)?;
        if reader.provenance.to_string() != provenance.to_string() {
            return Err(Fault::OtherSettings(reader.provenance));
        }
        let finished = std::iter::from_fn(|| reader.next_game().transpose())
            .map(|game| Ok(game?.number))
            .collect::<Result<_, Fault>>()?;
        file.set_len(reader.end)?;
        file.seek(SeekFrom::End(0))?;
        Ok(Self { path: path.to_owned(), file, finished })
    }

    pub fn append(&mut self, game: &TrainingGame) -> Result<(), ArchiveError> {
        self.file.write_all(&game.record()).map_err(in_file(&self.path))
    }
}
