//! `menagerie analyse`

use std::io::Write;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Context;
use indicatif::{ProgressBar, ProgressStyle};

use super::common::GameArguments;
use crate::engine::Engine;
use crate::search::{Limits, MAX_DEPTH};
use crate::tools::terminal::{Look, SPINNER_TICK, analysis};

const USUAL_TIME: Duration = Duration::from_secs(3);

const EXAMPLES: &str = "\
Examples:
  menagerie analyse courier
  menagerie analyse evochess --time 30 --lines 5 --threads 4 --hash 512
  menagerie analyse congo --fen \"2l4/7/3p3/2p1p2/2Mp3/7/4L2 w\" --depth 12";

/// Show the best lines in a position
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, alias = "analyze")]
pub struct Arguments {
    #[command(flatten)]
    game: GameArguments,

    /// The position [default: the start]
    #[arg(long)]
    fen: Option<String>,

    /// Think this long [default: 3, unless --depth is given]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,

    /// Stop at this depth
    #[arg(long, value_name = "PLIES", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_DEPTH)))]
    depth: Option<u32>,

    /// Show this many lines, each with a different first move
    #[arg(long, value_name = "N", default_value_t = 3)]
    lines: usize,

    /// Search on this many threads
    #[arg(long, value_name = "N", default_value_t = 1)]
    threads: usize,

    /// The size of the hash table [default: 16]
    #[arg(long, value_name = "MEGABYTES")]
    hash: Option<usize>,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let position = self.game.position(self.fen.as_deref())?;
        let mut engine = Engine::new();
        let hash = self.hash.map(|megabytes| ("--hash", "Hash", megabytes));
        let options = [("--lines", "MultiPV", self.lines), ("--threads", "Threads", self.threads)];
        for (flag, option, value) in options.into_iter().chain(hash) {
            engine.set_option(option, &value.to_string()).context(flag)?;
        }
        let (mut output, look) = (anstream::stdout(), Look::of_stdout());
        writeln!(output, "{}", analysis::heading(&position, look))?;
        if position.outcome().is_some() {
            return Ok(ExitCode::SUCCESS);
        }
        let move_time = self.time.or(self.depth.is_none().then_some(USUAL_TIME));
        let limits = Limits { move_time, depth: self.depth, ..Limits::default() };
        let spinner = ProgressBar::new_spinner().with_style(ProgressStyle::with_template("{elapsed} {wide_msg}")?);
        spinner.enable_steady_tick(SPINNER_TICK);
        let lines = analysis::best_lines(&mut engine, &position, limits, |best| spinner.set_message(best));
        spinner.finish_and_clear();
        for line in lines {
            writeln!(output, "\n{}", analysis::describe(&position, &line, look))?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("give a number of seconds above 0, such as 5 or 0.5")
}
