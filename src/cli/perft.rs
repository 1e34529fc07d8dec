//! `menagerie perft`

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::ensure;
use clap::value_parser;

use super::common::{GameArguments, progress_bar};
use crate::perft::MAX_PERFT_DEPTH;
use crate::position::Position;
use crate::text::one_line;
use crate::tools::perft::compare::{Verdict, compare};
use crate::tools::perft::{Division, Journal, Peer, Plan, Workers, suite};
use crate::tools::shard::Shard;

const MOST_THREADS: i64 = 1024;

const EXAMPLES: &str = "\
Examples:
  menagerie perft congo 6
  menagerie perft courier 3 --divide --fen '3r7k/1P10/12/12/12/12/12/K11 w'
  menagerie perft evochess --suite perft/evochess.epd --max-nodes 1000000
  menagerie perft congo 9 --threads 8 --hash 4096 --resume congo-9.journal
  menagerie perft congo 10 --shard 3/40
  menagerie perft courier 4 --against fairy-stockfish

The exit status is 0, or 1 if a count differs, or 2 after an error.";

/// Count the sequences of legal moves of a given length, or check a file of such counts
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Arguments {
    #[command(flatten)]
    game: GameArguments,

    /// The length in plies
    #[arg(required_unless_present = "suite", value_parser = value_parser!(u32).range(..=i64::from(MAX_PERFT_DEPTH)))]
    depth: Option<u32>,

    /// Count from this position, not from the start
    #[arg(long)]
    fen: Option<String>,

    /// Also print the count under each first move
    #[arg(long)]
    divide: bool,

    /// Count on this many threads
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=MOST_THREADS))]
    threads: u16,

    /// Keep the counts of subtrees in a table of this size; 0 for none
    #[arg(long, value_name = "MB", default_value_t = 0)]
    hash: usize,

    /// Choose the table's keys; a second run with another seed confirms a count
    #[arg(long, value_name = "N", default_value_t = 0, requires = "hash")]
    seed: u64,

    /// Count only part I of N; the N parts add up to the whole
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

    /// Record progress in FILE, and go on from there if it exists
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,

    /// Check each count of an EPD file with lines of the form 'FEN ;D1 n ;D2 n'
    #[arg(long, value_name = "FILE", conflicts_with_all = ["depth", "fen", "divide", "shard", "resume", "against"])]
    suite: Option<PathBuf>,

    /// Pass over the suite's counts above N
    #[arg(long, value_name = "N", requires = "suite", conflicts_with = "depth")]
    max_nodes: Option<u128>,

    /// Compare with this UCI engine's 'go perft', and find the first position that differs
    #[arg(long, value_name = "PROGRAM", conflicts_with_all = ["shard", "resume"])]
    against: Option<PathBuf>,

    /// Wait this long for each answer of the other engine [default: 10, and 1 more for each 100,000 leaves]
    #[arg(long, value_name = "SECONDS", requires = "against", value_parser = value_parser!(u32).range(1..))]
    timeout: Option<u32>,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        if let Some(path) = &self.suite {
            return self.check_suite(path);
        }
        let (root, depth) = (self.game.position(self.fen.as_deref())?, self.depth.unwrap_or_default());
        match &self.against {
            Some(program) => self.compare(program, &root, depth),
            None => self.count(&root, depth),
        }
    }

    fn workers(&self) -> anyhow::Result<Workers> {
        Ok(Workers::new(self.threads.into(), self.hash, self.seed, progress_bar()?)?)
    }

    fn count(&self, root: &Position, depth: u32) -> anyhow::Result<ExitCode> {
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let (plan, workers) = (Plan::new(root, depth, shard)?, self.workers()?);
        let journal = self.resume.as_deref().map(|path| Journal::open(path, &self.settings(root, depth, shard)));
        let journal = journal.transpose()?;
        if let Some(journal) = &journal {
            let finished = plan.subtrees().iter().filter(|subtree| journal.leaves(&subtree.path).is_some()).count();
            if finished > 0 {
                writeln!(io::stderr(), "note: resuming with {finished} of {} subtrees done", plan.subtrees().len())?;
            }
        }
        let division = workers.count(&plan, journal.as_ref())?;
        if shard != Shard::WHOLE {
            writeln!(io::stdout(), "Shard {shard}")?;
        }
        self.print(&division)
    }

    /// All that a count depends on. The seed is in it so that a confirming run cannot borrow from the first.
    fn settings(&self, root: &Position, depth: u32, shard: Shard) -> String {
        let (variant, seed) = (root.variant(), self.seed);
        let rules = variant.rule_options().map(|rule| format!(" --rule {}={}", rule.name, rule.value(root.rules())));
        format!("{variant} {depth} --fen '{root}'{} --shard {shard} --seed {seed}", rules.collect::<String>())
    }

    fn compare(&self, program: &Path, root: &Position, depth: u32) -> anyhow::Result<ExitCode> {
        ensure!(depth > 0, "--against needs a depth of at least 1");
        let workers = self.workers()?;
        let mut peer = Peer::start(program, root, self.timeout.map(|seconds| Duration::from_secs(seconds.into())))?;
        match compare(&workers, &mut peer, root, depth)? {
            Verdict::Agreed(division) => {
                writeln!(io::stdout(), "The other engine agrees under every move.")?;
                self.print(&division)
            }
            Verdict::Differed(difference) => {
                drop(writeln!(io::stdout(), "{difference}"));
                Ok(ExitCode::FAILURE)
            }
        }
    }

    fn print(&self, division: &Division) -> anyhow::Result<ExitCode> {
        let mut output = io::stdout().lock();
        if self.divide {
            division.moves.iter().try_for_each(|(text, leaves)| writeln!(output, "{text}: {leaves}"))?;
            writeln!(output)?;
        }
        writeln!(output, "Nodes searched: {}", division.total)?;
        Ok(ExitCode::SUCCESS)
    }

    fn check_suite(&self, path: &Path) -> anyhow::Result<ExitCode> {
        let cases = suite::read(path, self.game.variant, self.game.rules()?)?;
        let (workers, limit) = (self.workers()?, self.max_nodes.unwrap_or(u128::MAX));
        let (mut matched, mut mismatched, mut total) = (0, 0, 0_u128);
        for case in &cases {
            let place = one_line(&format!("{}:{}", path.display(), case.line));
            case.notes.iter().try_for_each(|note| writeln!(io::stderr(), "note: {place}: {note}"))?;
            for &(depth, expected) in case.counts.iter().filter(|&&(_, expected)| expected <= limit) {
                let found = workers.count(&Plan::new(&case.position, depth, Shard::WHOLE)?, None)?.total;
                total = total.saturating_add(found);
                if found == expected {
                    matched += 1;
                } else {
                    mismatched += 1;
                    // Here and below, a reader that has gone must not turn a mismatch into success.
                    let mismatch = format!("mismatch at depth {depth}: expected {expected}, found {found}");
                    drop(writeln!(io::stdout(), "{place}: {mismatch}: {}", case.position));
                }
            }
        }
        ensure!(matched + mismatched > 0, "nothing was checked: each count in {} is above {limit}", path.display());
        let skipped = cases.iter().map(|case| case.counts.len()).sum::<usize>() - matched - mismatched;
        let summary =
            format!("{} positions: {matched} counts match, {mismatched} differ, {skipped} skipped", cases.len());
        let printed = writeln!(io::stdout(), "{summary}\nNodes searched: {total}");
        Ok(if mismatched > 0 { ExitCode::FAILURE } else { printed.map(|()| ExitCode::SUCCESS)? })
    }
}
