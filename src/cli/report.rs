//! `menagerie report`

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, ensure};

use crate::pgn;
use crate::tools::tournament::{Sprt, Summary, Tally};

/// The cross-table grows with the square of this.
const MOST_PLAYERS: usize = 200;

const EXAMPLES: &str = "\
Examples:
  menagerie report part-*.pgn
  menagerie report games.pgn --json --sprt elo0=0 elo1=5";

/// Merge PGN files into one table of results, counting no game twice
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The PGN files
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// Show where a sequential test stands [defaults: elo0=0 elo1=10 alpha=0.05 beta=0.05]
    #[arg(long, value_name = "KEY=VALUE", num_args = 0..)]
    sprt: Option<Vec<String>>,

    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let sprt = self.sprt.as_deref().map(Sprt::parse).transpose().context("--sprt")?;
        let (mut tally, mut first_variant) = (Tally::default(), None);
        for path in &self.files {
            let mut games = pgn::read(path)?;
            while let Some(game) = games.next() {
                let (mut game, name) = (games.check_result(game?)?, path.display());
                let variant = game.record.start().variant();
                let first = *first_variant.get_or_insert(variant);
                ensure!(variant == first, "{name} has a game of {variant}, but the games before it are of {first}");
                // A game whose writing was cut short has its Result tag, but will be played again.
                if games.closing_line().is_none() {
                    game.result = pgn::GameResult::Unfinished;
                }
                tally.add(&game);
                ensure!(tally.player_count() <= MOST_PLAYERS, "{name}: a report is limited to {MOST_PLAYERS} players");
            }
        }
        let variant = first_variant.context("there is no game in those files")?;
        ensure!(sprt.is_none() || tally.player_count() == 2, "--sprt needs exactly two players");
        for (count, kind) in [(tally.duplicates, "repeated"), (tally.unfinished, "unfinished")] {
            if count > 0 {
                writeln!(io::stderr(), "note: {kind} games left out: {count}")?;
            }
        }
        if tally.event_count() > 1 {
            writeln!(
                io::stderr(),
                "note: the games come from {} matches with different settings",
                tally.event_count()
            )?;
        }
        print_summary(&Summary::new(variant, &tally, sprt), self.json)?;
        Ok(ExitCode::SUCCESS)
    }
}

pub fn print_summary(summary: &Summary, json: bool) -> anyhow::Result<()> {
    let text = if json { serde_json::to_string_pretty(summary)? + "\n" } else { summary.to_string() };
    Ok(io::stdout().write_all(text.as_bytes())?)
}
