//! `menagerie replay`

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{bail, ensure};
use clap::ValueEnum;
use serde::Serialize;

use crate::pgn::{self, ForXboard, PgnGame};
use crate::text::{FileError, one_line};
use crate::types::Color;

const EXAMPLES: &str = "\
Examples:
  menagerie replay games.pgn
  menagerie replay games.pgn --game 3 --export xboard > for-xboard.pgn
  menagerie replay saved-by-xboard.pgn --export pgn";

/// Check every move of a PGN file, ours or XBoard's, and show the results
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The PGN file
    file: PathBuf,

    /// Only the Nth game of the file
    #[arg(long, value_name = "N")]
    game: Option<NonZeroUsize>,

    /// Print the games themselves, in this form
    #[arg(long, value_name = "FORM")]
    export: Option<Form>,

    /// Print a line of JSON for each game
    #[arg(long, conflicts_with = "export")]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Form {
    /// Our own PGN
    Pgn,
    /// PGN that XBoard loads
    Xboard,
}

#[derive(Serialize)]
struct Replayed<'a> {
    number: usize,
    game: &'static str,
    white: &'a str,
    black: &'a str,
    result: String,
    /// The rule that ends the game in its last position, if one does.
    outcome: Option<String>,
    termination: Option<&'a str>,
    plies: usize,
    fen: String,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let (mut games, mut number, mut shown, mut bad) = (pgn::read(&self.file)?, 0, 0, 0);
        while self.game.is_none_or(|wanted| number < wanted.get())
            && let Some(game) = games.next()
        {
            number += 1;
            match game.and_then(|game| games.check_result(game)) {
                Err(error @ FileError::Unreadable { .. }) => return Err(error.into()),
                _ if self.game.is_some_and(|wanted| number < wanted.get()) && !games.has_failed() => {}
                Ok(game) => shown += self.show(number, &game).map(|()| 1)?,
                Err(error) => bad += writeln!(io::stderr(), "error: {error}").map(|()| 1)?,
            }
        }
        ensure!(bad == 0, "{}: games with errors: {bad}; without: {shown}", self.file.display());
        match self.game {
            _ if shown > 0 => Ok(ExitCode::SUCCESS),
            Some(wanted) if number > 0 => bail!("{} has no game {wanted}: the last is {number}", self.file.display()),
            _ => bail!("there is no game in {}", self.file.display()),
        }
    }

    fn show(&self, number: usize, game: &PgnGame) -> anyhow::Result<()> {
        let text = match self.export {
            Some(Form::Pgn) => game.to_string(),
            Some(Form::Xboard) => {
                if ForXboard(game).is_too_long() {
                    writeln!(
                        io::stderr(),
                        "note: game {number} is too long for XBoard, which will stop before its end"
                    )?;
                }
                ForXboard(game).to_string()
            }
            None if self.json => serde_json::to_string(&Replayed::new(number, game))? + "\n",
            None => Replayed::new(number, game).text(),
        };
        Ok(io::stdout().write_all(text.as_bytes())?)
    }
}

impl<'a> Replayed<'a> {
    fn new(number: usize, game: &'a PgnGame) -> Self {
        Self {
            number,
            game: game.record.start().variant().name(),
            white: game.player(Color::White),
            black: game.player(Color::Black),
            result: game.result.to_string(),
            outcome: game.record.outcome().map(|outcome| outcome.to_string()),
            termination: game.tags.get("Termination"),
            plies: game.record.moves().len(),
            fen: game.record.position().fen(),
        }
    }

    fn text(&self) -> String {
        let Self { number, game, white, black, result, plies, fen, .. } = self;
        let reason = self.outcome.as_deref().or(self.termination.filter(|&word| word != "normal"));
        let reason = reason.unwrap_or("not ended by a rule");
        let line =
            one_line(&format!("Game {number} ({white} vs {black}, {game}): {result} {{{reason}}} after {plies} plies"));
        format!("{line}\n  {fen}\n")
    }
}
