//! Starts XBoard or WinBoard with this engine, ready for one of the games.

mod artwork;

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::{env, io};

use thiserror::Error;

use crate::game::Rules;
use crate::position::Variant;
use crate::search::Skill;
use crate::tools::programs::locate;
use crate::xboard::XboardVariant;

const USUAL_PROGRAM: &str = if cfg!(windows) { "winboard.exe" } else { "xboard" };

const INSTALLING: &str = if cfg!(windows) {
    "Install WinBoard (see https://www.gnu.org/software/xboard/), and name its winboard.exe with --program."
} else {
    "Install it with 'sudo apt install xboard', 'sudo dnf install xboard' or 'brew install xboard', or name it with \
     --program."
};

/// The settings that our games need, whatever the user has saved.
const SETTINGS: [(&str, &str); 7] = [
    ("-saveSettingsOnExit", "false"),
    // The engine is the judge: XBoard would forfeit legal moves, and could not say why a move is illegal.
    ("-testLegality", "false"),
    // XBoard's own count of fifty moves knows neither drops nor promotions.
    ("-ruleMoves", "0"),
    ("-showTargetSquares", "true"),
    ("-sweepPromotions", "true"),
    ("-showCoords", "true"),
    // It would cover the board at every start, as nothing is saved.
    ("-startupMessage", ""),
];

#[derive(Debug, Error)]
pub enum LaunchError {
    #[error("cannot find {}\n{INSTALLING}\nTo play without it: menagerie play {variant}", program.display())]
    Missing { program: PathBuf, variant: Variant },
    #[error("cannot start {}: {cause}", program.display())]
    Unstartable { program: PathBuf, cause: io::Error },
    #[error("cannot find this program's own file: {0}")]
    NoEngine(io::Error),
    #[error("cannot unpack the pictures of the pieces: {0}")]
    Artwork(io::Error),
    #[error("XBoard cannot be given the path {}: it has both a space and a '}}'", .0.display())]
    Unquotable(PathBuf),
}

/// A game to be opened.
pub struct Request {
    pub variant: Variant,
    pub rules: Rules,
    pub skill: Skill,
    /// In place of the usual program.
    pub program: Option<PathBuf>,
    /// More arguments, which come last and so override ours.
    pub extra: Vec<OsString>,
}

impl Request {
    /// Unpacks the pictures, and gives the command that shows them.
    pub fn command(&self) -> Result<Command, LaunchError> {
        let program = self.program.as_deref().unwrap_or(Path::new(USUAL_PROGRAM));
        let mut command = Command::new(locate(program));
        command.args(["-variant", XboardVariant::of(self.variant).name(), "-size", size(self.variant)]);
        self.add_engines(&mut command)?;
        command.args(SETTINGS.iter().flat_map(|(name, value)| [name, value]));
        let folder = artwork::unpack(self.variant).map_err(LaunchError::Artwork)?;
        // Even "Save Settings Now" must not put this game's pieces into the user's own file.
        command.arg("-saveSettingsFile").arg(quotable(&folder)?.join("settings.ini"));
        // WinBoard reads no SVG.
        if !program.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("winboard")) {
            self.add_pictures(&mut command, &folder);
        }
        command.args(&self.extra);
        Ok(command)
    }

    /// Runs the command until its window is closed.
    pub fn launch(&self) -> Result<ExitStatus, LaunchError> {
        let mut command = self.command()?;
        let program = PathBuf::from(command.get_program());
        command.status().map_err(|cause| match cause.kind() {
            io::ErrorKind::NotFound => LaunchError::Missing { program, variant: self.variant },
            _ => LaunchError::Unstartable { program, cause },
        })
    }

    /// XBoard splits an engine's command at spaces, but not its folder, so the two are given apart.
    fn add_engines(&self, command: &mut Command) -> Result<(), LaunchError> {
        let engine = env::current_exe().map_err(LaunchError::NoEngine)?;
        let folder = quotable(&engine)?.parent().unwrap_or(&engine);
        let mut call = Path::new(".").join(engine.file_name().unwrap_or_default()).into_os_string();
        if call.as_encoded_bytes().contains(&b' ') {
            // XBoard would add an empty argument if the command ended at the quote.
            call = [OsStr::new("\""), &call, OsStr::new("\" --")].into_iter().collect();
        }
        let rules = self.variant.rule_options().map(|option| format!(",{}={}", option.name, option.value(self.rules)));
        let options = format!("Skill={}{}", self.skill.level(), rules.collect::<String>());
        for [program, directory, settings] in [["-fcp", "-fd", "-firstOptions"], ["-scp", "-sd", "-secondOptions"]] {
            command.arg(program).arg(&call).arg(directory).arg(folder).args([settings, &options]);
        }
        Ok(())
    }

    fn add_pictures(&self, command: &mut Command, folder: &Path) {
        command.arg("-pieceImageDirectory").arg(folder).args(["-trueColors", "true", "-flipBlack", "false"]);
        if self.variant == Variant::Congo {
            let board = folder.join(artwork::CONGO_BOARD);
            command.args(["-useBoardTexture", "true"]);
            command.arg("-liteBackTextureFile").arg(&board).arg("-darkBackTextureFile").arg(&board);
        } else {
            // A saved picture of some other game's board would mislead.
            command.args(["-useBoardTexture", "false", "-lightSquareColor", "#ecd5a9", "-darkSquareColor", "#c0925f"]);
        }
    }
}

/// A size whose window fits a screen of 1366 by 768. It sets the width, so a board of more files gets smaller squares.
const fn size(variant: Variant) -> &'static str {
    match variant {
        Variant::Congo => "Medium",
        Variant::Courier => "Huge",
        Variant::Evochess => "Big",
    }
}

/// XBoard wraps an argument that has a space in braces, and has no way to escape one.
fn quotable(path: &Path) -> Result<&Path, LaunchError> {
    let bytes = path.as_os_str().as_encoded_bytes();
    if bytes.contains(&b' ') && bytes.contains(&b'}') {
        Err(LaunchError::Unquotable(path.to_owned()))
    } else {
        Ok(path)
    }
}

/// A command as one would type it in this system's shell.
pub fn command_line(command: &Command) -> String {
    let words = [command.get_program()].into_iter().chain(command.get_args()).map(OsStr::to_string_lossy);
    let is_safe = |sign: char| sign.is_ascii_alphanumeric() || "-_./:,=".contains(sign);
    let quoted = words.map(|word| match word {
        _ if !word.is_empty() && word.chars().all(is_safe) => word.into_owned(),
        _ if cfg!(windows) => format!("\"{}\"", word.replace('"', "\"\"")),
        _ => format!("'{}'", word.replace('\'', r"'\''")),
    });
    quoted.collect::<Vec<_>>().join(" ")
}
