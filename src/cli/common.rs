//! Arguments that several subcommands share.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, ensure};
use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::game::Rules;
use crate::position::{Position, Variant};
use crate::search::STACK_BYTES;
use crate::text::one_line;
use crate::tools::training::{ArchiveReader, BadGame, TrainingGame};

/// A game and its rule options.
#[derive(Args, Clone)]
pub struct GameArguments {
    /// congo, courier or evochess
    #[arg(value_name = "GAME")]
    pub variant: Variant,

    /// Set a rule option: LionCapture=file, Stalemate=win or BareKing=loss
    #[arg(long = "rule", value_name = "NAME=VALUE")]
    rules: Vec<String>,
}

impl GameArguments {
    pub fn rules(&self) -> anyhow::Result<Rules> {
        let mut rules = Rules::default();
        for setting in &self.rules {
            let (name, value) =
                setting.split_once('=').with_context(|| format!("--rule needs NAME=VALUE, not '{setting}'"))?;
            rules.set(name, value)?;
        }
        Ok(rules)
    }

    /// The position of a `--fen` argument, or else the start. What is dropped from the FEN is noted on standard error.
    pub fn position(&self, fen: Option<&str>) -> anyhow::Result<Position> {
        let Some(fen) = fen else { return Ok(Position::start(self.variant, self.rules()?)) };
        let (position, notes) = Position::from_fen_with_notes(self.variant, self.rules()?, fen)
            .with_context(|| format!("bad FEN '{fen}'"))?;
        for note in notes {
            writeln!(io::stderr(), "note: {}", one_line(&note.to_string()))?;
        }
        Ok(position)
    }
}

/// A game, and files from `datagen` to learn it from.
#[derive(Args, Clone)]
pub struct TrainingGames {
    /// congo, courier or evochess
    #[arg(value_name = "GAME")]
    pub variant: Variant,

    /// The files of games
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
}

impl TrainingGames {
    pub fn read(&self, mut add: impl FnMut(&TrainingGame, Rules) -> Result<(), BadGame>) -> anyhow::Result<()> {
        for path in &self.files {
            let (reader, name) = (ArchiveReader::open(path)?, path.display());
            let (found, rules) = (reader.provenance.variant, reader.provenance.rules);
            ensure!(found == self.variant, "{name} holds games of {found}, not {}", self.variant);
            for game in reader {
                add(&game?, rules).with_context(|| format!("cannot use {name}"))?;
            }
        }
        Ok(())
    }
}

/// Tells standard error how well a fit judges its own positions, and the held-out ones.
pub struct LossReport {
    has_held_out: bool,
}

impl LossReport {
    pub fn open(training: usize, held_out: usize) -> io::Result<Self> {
        writeln!(io::stderr(), "{training} positions, and {held_out} held out")?;
        Ok(Self { has_held_out: held_out > 0 })
    }

    pub fn show(&self, label: &str, [own, unseen]: [f64; 2]) -> io::Result<()> {
        let unseen = if self.has_held_out { format!("{unseen:.6}") } else { "none".to_owned() };
        writeln!(io::stderr(), "{label:<8} loss {own:.6}, held out {unseen}")
    }
}

/// The threads of a job that splits well.
#[derive(Args, Clone)]
pub struct ThreadArguments {
    /// Work on this many threads
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    threads: u16,
}

impl ThreadArguments {
    pub fn pool(&self) -> anyhow::Result<ThreadPool> {
        let pool = ThreadPoolBuilder::new().num_threads(self.threads.into()).stack_size(STACK_BYTES).build();
        pool.with_context(|| format!("cannot start {} threads", self.threads))
    }
}

/// A bar on standard error, drawn only on a terminal.
pub fn progress_bar() -> anyhow::Result<ProgressBar> {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {elapsed_precise}, about {eta} left")?;
    Ok(ProgressBar::no_length().with_style(style))
}
