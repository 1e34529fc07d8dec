//! `menagerie xboard`

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::ensure;

use super::common::GameArguments;
use super::play::Level;
use crate::tools::launcher::{Request, command_line};

const EXAMPLES: &str = "\
Examples:
  menagerie xboard congo
  menagerie xboard courier --level 20 --rule Stalemate=win
  menagerie xboard evochess -- -size Titanic -tc 30
  menagerie xboard congo --program /opt/xboard/bin/xboard --print";

/// Play in XBoard or WinBoard
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, alias = "winboard")]
pub struct Arguments {
    #[command(flatten)]
    game: GameArguments,

    #[command(flatten)]
    level: Level,

    /// Start this program, in place of the XBoard or WinBoard that is found
    #[arg(long, value_name = "FILE")]
    program: Option<PathBuf>,

    /// Print the command instead of running it
    #[arg(long)]
    print: bool,

    /// Arguments for XBoard, which override ours
    #[arg(last = true, value_name = "ARGUMENTS")]
    extra: Vec<OsString>,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let Self { game, level, program, print, extra } = self;
        let request = Request { variant: game.variant, rules: game.rules()?, skill: level.skill(), program, extra };
        if print {
            writeln!(io::stdout(), "{}", command_line(&request.command()?))?;
        } else {
            writeln!(io::stderr(), "Opening {} at level {} of 20.", game.variant.title(), request.skill.level())?;
            let status = request.launch()?;
            ensure!(status.success(), "XBoard failed ({status})\nTo play without it: menagerie play {}", game.variant);
        }
        Ok(ExitCode::SUCCESS)
    }
}
