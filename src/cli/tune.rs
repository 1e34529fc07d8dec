//! `menagerie tune`

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::ensure;
use clap::value_parser;

use super::common::{LossReport, ThreadArguments, TrainingGames, progress_bar};
use crate::eval::Evaluation;
use crate::position::with_variant;
use crate::tools::training::{Fit, FitSettings, Hindsight, Samples, print_table, rewrite_table};

const EXAMPLES: &str = "\
Examples:
  menagerie tune congo congo.games
  menagerie tune courier courier-*.games --update src/eval/courier/weights.rs";

/// Fit a game's evaluation weights to the games from 'datagen'
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    games: TrainingGames,

    /// Put the new numbers into this source file, and do not print them
    #[arg(long, value_name = "FILE")]
    update: Option<PathBuf>,

    /// The passes over the positions
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u32).range(1..))]
    epochs: u32,

    /// The lead in centipawns that is expected to score 73% [default: the game's own]
    #[arg(long, value_name = "CP", value_parser = value_parser!(u16).range(1..))]
    scale: Option<u16>,

    /// Judge a position by the scores of about so many later plies; a large number means the result alone
    #[arg(long, value_name = "PLIES", default_value_t = 30, value_parser = value_parser!(u16).range(1..))]
    horizon: u16,

    /// About how far a weight may move on slight evidence
    #[arg(long, value_name = "CP", default_value_t = 15, value_parser = value_parser!(u16).range(1..))]
    freedom: u16,

    /// Choose the order of the positions
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    threads: ThreadArguments,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let samples = with_variant!(self.games.variant, G => self.load::<G>())?;
        let mut fit = Fit::new(&samples);
        let losses = |fit: &Fit| [&samples.training, &samples.held_out].map(|part| fit.loss(part));
        let report = LossReport::open(samples.training.len(), samples.held_out.len())?;
        report.show("before:", losses(&fit))?;

        let progress = progress_bar()?;
        progress.set_length(self.epochs.into());
        let settings = FitSettings { epochs: self.epochs, freedom: self.freedom.into(), seed: self.seed };
        self.threads.pool()?.install(|| fit.run(settings, || progress.inc(1)));
        progress.finish_and_clear();
        report.show("after:", losses(&fit))?;

        let table = print_table(samples.terms, &fit.weights);
        let Some(path) = &self.update else { return Ok(write!(io::stdout(), "{table}").map(|()| ExitCode::SUCCESS)?) };
        let update =
            || anyhow::Ok(fs::write(path, rewrite_table(&fs::read_to_string(path)?, samples.terms, &fit.weights)?)?);
        if let Err(error) = update() {
            write!(io::stdout(), "{table}")?;
            return Err(error.context(format!("cannot update {}, so the weights were printed", path.display())));
        }
        Ok(ExitCode::SUCCESS)
    }

    fn load<G: Evaluation>(&self) -> anyhow::Result<Samples> {
        let hindsight = Hindsight { scale: self.scale.unwrap_or(G::SCALE).into(), horizon: self.horizon.into() };
        let mut samples = Samples::new(G::TERMS, hindsight);
        self.games.read(|game, rules| samples.add_game::<G>(game, rules))?;
        ensure!(!samples.training.is_empty(), "the files hold no position to learn from");
        Ok(samples)
    }
}
