//! `menagerie policy`

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, ensure};

use super::common::{ThreadArguments, progress_bar};
use super::learning::{LossReport, TrainingGames};
use crate::engine::eval::Evaluation;
use crate::engine::eval::policy::{POLICY_HEADING, Policy};
use crate::rules::position::with_variant;
use crate::tools::storage;
use crate::tools::training::Preferences;

const EXAMPLES: &str = "\
Examples:
  menagerie policy evochess evochess-*.games --output networks/evochess.policy && cargo build --release";

/// Learn which quiet moves to search first, from the games from 'datagen'
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    games: TrainingGames,

    /// The weights to write, for the next build
    #[arg(long, value_name = "FILE")]
    output: PathBuf,

    #[command(flatten)]
    threads: ThreadArguments,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let cannot_write = || format!("cannot write {}", self.output.display());
        self.check_output().with_context(cannot_write)?;
        let content = self.threads.pool()?.install(|| with_variant!(self.games.variant, G => self.fit::<G>()))?;
        storage::replace(&self.output, &content).with_context(cannot_write)?;
        writeln!(io::stdout(), "{}: {} bytes", self.output.display(), content.len())?;
        Ok(ExitCode::SUCCESS)
    }

    /// Tries `--output` before the fit. Nothing may be replaced but a policy.
    fn check_output(&self) -> anyhow::Result<()> {
        storage::check_replaceable(&self.output)?;
        if let Ok(metadata) = self.output.metadata() {
            let mut heading = Vec::new();
            if metadata.is_file() {
                File::open(&self.output)?.take(POLICY_HEADING.len() as u64).read_to_end(&mut heading)?;
            }
            ensure!(metadata.is_file() && POLICY_HEADING.starts_with(&heading), "it exists, and is not a policy");
        }
        Ok(())
    }

    fn fit<G: Evaluation>(&self) -> anyhow::Result<Vec<u8>> {
        ensure!(G::Policy::ROWS > 0, "{} has no policy: its histories alone rank its moves", self.games.variant);
        let lessons = self.games.open()?.lessons(&Preferences::extractor::<G>)?;
        let report = LossReport::open(&lessons)?;
        let mut preferences = Preferences::new::<G>();
        report.show("chance:", &|choices| preferences.loss(choices))?;

        let progress = progress_bar()?;
        progress.set_length(Preferences::steps(&lessons.training) as u64);
        preferences.fit(&lessons.training, &|| progress.inc(1))?;
        progress.finish_and_clear();
        report.show("policy:", &|choices| preferences.loss(choices))?;
        Ok(preferences.encode())
    }
}
