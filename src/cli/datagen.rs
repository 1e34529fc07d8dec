//! `menagerie datagen`

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::anyhow;
use clap::value_parser;

use super::common::{GameArguments, ThreadArguments, progress_bar};
use crate::engine::Networks;
use crate::tools::shard::Shard;
use crate::tools::training::{self, ArchiveReader, ArchiveWriter, Provenance};

const EXAMPLES: &str = "\
Examples:
  menagerie datagen congo --games 10000 --output congo.games
  menagerie datagen evochess --games 50000 --shard 2/8 --threads 16 --output evochess-2.games

Run the same command again to go on after an interruption, or with more games to add to the file.";

/// Play quick games against itself, for 'tune' and 'train' to learn from
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    game: GameArguments,

    /// The games to play, over all shards
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    games: u32,

    /// The file to write, or to go on with
    #[arg(long, value_name = "FILE")]
    output: PathBuf,

    /// The nodes to search for each move
    #[arg(long, value_name = "N", default_value_t = 5000, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,

    /// Choose the openings
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// Play with this network, or with none
    #[arg(long, value_name = "FILE|none")]
    eval_file: Option<String>,

    /// Play only part I of N
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

    #[command(flatten)]
    threads: ThreadArguments,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let (variant, rules, shard) = (self.game.variant, self.game.rules()?, self.shard.unwrap_or(Shard::WHOLE));
        let provenance = Provenance { variant, rules, seed: self.seed, nodes: self.nodes, shard };
        let networks = Networks::choose(self.eval_file.as_deref().unwrap_or_default())?;
        networks.check(variant).map_err(|_| anyhow!("--eval-file holds a network for another game than {variant}"))?;
        let (writer, progress) = (ArchiveWriter::open(&self.output, provenance)?, progress_bar()?);
        self.threads
            .pool()?
            .install(|| training::generate(provenance, &networks, self.games.into(), writer, &progress))?;
        progress.finish_and_clear();

        let (mut results, mut positions) = ([0_u64; 3], 0);
        for game in ArchiveReader::open(&self.output)? {
            let game = game?;
            results[usize::from(game.half_points)] += 1;
            positions += game.moves.len();
        }
        let [black, drawn, white] = results;
        let (path, games) = (self.output.display(), white + drawn + black);
        writeln!(
            io::stdout(),
            "{path}: {games} games, {positions} positions; White won {white}, Black {black}, {drawn} drawn"
        )?;
        Ok(ExitCode::SUCCESS)
    }
}
