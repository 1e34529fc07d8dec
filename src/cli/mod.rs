//! The command line. Each subcommand has a file with its arguments and a `run`.

mod analyse;
mod bench;
mod common;
mod datagen;
mod learning;
mod match_arguments;
mod match_runner;
mod openings;
mod perft;
mod play;
mod policy;
mod replay;
mod report;
mod review;
mod tables;
mod train;
mod tune;
mod values;
mod web;
mod xboard;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::base::text::one_line;
use crate::engine::review::narration::listed;
use crate::protocol::{self, Log};
use crate::rules::position::Variant;
use crate::tools::host::Host;

/// The exit status for bad input or a failed operation, as clap uses for bad arguments.
const ERROR_STATUS: u8 = 2;

const EXAMPLES: &str = "\
Examples:
  menagerie web                        play in your browser
  menagerie play congo                 play in this terminal
  menagerie xboard courier             play in XBoard or WinBoard
  menagerie analyse evochess --time 5  show the best lines
  menagerie perft congo 6              count the positions six plies deep
  menagerie match congo --games 20     let the engine play itself";

const WITH_NO_COMMAND: &str =
    "With no command it speaks UCI or the XBoard protocol, whichever the first line of its input names.";

fn about() -> String {
    format!("An engine for {}", listed(Variant::ALL.iter().map(|variant| variant.title().to_owned())))
}

#[derive(Parser)]
#[command(name = "menagerie", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
#[command(about = about(), long_about = format!("{}.\n\n{WITH_NO_COMMAND}", about()))]
struct Arguments {
    /// Append both directions of the protocol, with times, to FILE
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,

    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Web(web::Arguments),
    Play(play::Arguments),
    Xboard(xboard::Arguments),
    Analyse(analyse::Arguments),
    Review(review::Arguments),
    Bench(bench::Arguments),
    Tables(tables::Arguments),
    Openings(openings::Arguments),
    Datagen(datagen::Arguments),
    Tune(tune::Arguments),
    Train(train::Arguments),
    Policy(policy::Arguments),
    Values(values::Arguments),
    Perft(Box<perft::Arguments>),
    Match(Box<match_runner::Arguments>),
    Replay(replay::Arguments),
    Report(report::Arguments),
}

/// Runs the `menagerie` program. This is no part of the library's interface.
pub fn main() -> ExitCode {
    // On Windows, wildcards are left to the program.
    obey(&wild::args_os().collect::<Vec<_>>())
}

/// As [`main`], within another program. `words` is the command line, the command's name first.
pub fn main_within(host: Host, words: &[OsString]) -> ExitCode {
    host.declare();
    obey(words)
}

fn obey(words: &[OsString]) -> ExitCode {
    // XBoard adds an empty argument to an engine's command that ends in a quotation mark.
    let words = if words.len() == 2 && words[1].is_empty() { &words[..1] } else { words };
    run(Arguments::parse_from(words)).unwrap_or_else(|error| {
        // A reader that has gone, such as `head`, has seen all that it wanted.
        if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        let message = format!("{error:#}").lines().map(one_line).collect::<Vec<_>>().join("\n");
        drop(writeln!(io::stderr(), "error: {message}"));
        ExitCode::from(ERROR_STATUS)
    })
}

fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    match arguments.command {
        None => {
            let log = arguments.log.as_deref().map(Log::open).transpose()?.unwrap_or_default();
            protocol::serve(io::stdin(), io::stdout(), log)?;
            Ok(ExitCode::SUCCESS)
        }
        Some(Command::Web(arguments)) => arguments.run(),
        Some(Command::Play(arguments)) => arguments.run(),
        Some(Command::Xboard(arguments)) => arguments.run(),
        Some(Command::Analyse(arguments)) => arguments.run(),
        Some(Command::Review(arguments)) => arguments.run(),
        Some(Command::Bench(arguments)) => arguments.run(),
        Some(Command::Tables(arguments)) => arguments.run(),
        Some(Command::Openings(arguments)) => arguments.run(),
        Some(Command::Datagen(arguments)) => arguments.run(),
        Some(Command::Tune(arguments)) => arguments.run(),
        Some(Command::Train(arguments)) => arguments.run(),
        Some(Command::Policy(arguments)) => arguments.run(),
        Some(Command::Values(arguments)) => arguments.run(),
        Some(Command::Perft(arguments)) => arguments.run(),
        Some(Command::Match(arguments)) => arguments.run(),
        Some(Command::Replay(arguments)) => arguments.run(),
        Some(Command::Report(arguments)) => arguments.run(),
    }
}
