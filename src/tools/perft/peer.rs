//! Another UCI engine, asked for `go perft`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};
use thiserror::Error;

use crate::game::{RuleOption, Rules};
use crate::position::{Position, Variant};
use crate::text::{LineError, Lines};
use crate::tools::programs::locate;

/// The default wait for an answer. A count gets longer, as if it ran at the slowest speed.
const PATIENCE: Duration = Duration::from_secs(10);
const SLOWEST_LEAVES_PER_SECOND: u128 = 100_000;
/// How long the program may take to exit by itself.
const EXIT_PATIENCE: Duration = Duration::from_millis(500);
const EXIT_POLL: Duration = Duration::from_millis(2);
/// The reader waits once so many lines are unhandled, so that a flood of output does not fill the memory.
const LINES_AHEAD: usize = 16;
/// Far more than any position has.
const MOST_MOVES: usize = 1 << 20;

#[derive(Debug, Error)]
#[error("the other engine, {}, {fault}", program.display())]
pub struct PeerError {
    program: PathBuf,
    fault: Fault,
}

#[derive(Debug, Error)]
enum Fault {
    #[error("cannot be started: {0}")]
    Start(io::Error),
    #[error("did not answer '{command}' within {seconds} s; --timeout allows longer")]
    Silent { command: String, seconds: u64 },
    #[error("ended ({status}) before it answered '{command}'")]
    Ended { command: String, status: String },
    #[error("does not offer the game {0} in its option UCI_Variant")]
    NoVariant(Variant),
    #[error("has no option {0}")]
    NoRule(&'static str),
    #[error("answered '{command}' with '{line}'")]
    BadAnswer { command: String, line: String },
}

/// The program is ended when this is dropped.
pub struct Peer {
    program: PathBuf,
    child: Child,
    /// A thread does the writing, so that a program that does not read cannot block us.
    commands: Option<Sender<String>>,
    lines: Receiver<String>,
    timeout: Option<Duration>,
}

impl Peer {
    /// Starts the program, and sets it to the game and the rules of `root`.
    pub fn start(program: &Path, root: &Position, timeout: Option<Duration>) -> Result<Self, PeerError> {
        let blame = |fault| PeerError { program: program.to_owned(), fault };
        let mut peer = Self::spawn(program, timeout).map_err(|cause| blame(Fault::Start(cause)))?;
        peer.configure(root).map_err(blame)?;
        Ok(peer)
    }

    /// The count under each move after `path`, and the total. About `expected` leaves are waited for.
    pub(super) fn divide(
        &mut self,
        root: &Position,
        path: &[String],
        depth: u32,
        expected: u128,
    ) -> Result<(Vec<(String, u128)>, u128), PeerError> {
        let moves = if path.is_empty() { String::new() } else { format!(" moves {}", path.join(" ")) };
        self.send(format!("position fen {root}{moves}"));
        let seconds = u32::try_from(expected / SLOWEST_LEAVES_PER_SECOND).unwrap_or(u32::MAX);
        let mut counts = Vec::new();
        let total = self.ask(&format!("go perft {depth}"), Duration::from_secs(seconds.into()), |line| {
            match line.split_once(':').map(|(label, number)| (label.trim(), number.trim().parse())) {
                Some(("Nodes searched", total)) => return total.map(Some).map_err(drop),
                Some((text, Ok(leaves))) if !text.contains(' ') => counts.push((text.to_owned(), leaves)),
                _ => {}
            }
            let is_refusal = ["bestmove", "info string error", "Unknown command"].iter().any(|no| line.starts_with(no));
            if is_refusal || counts.len() > MOST_MOVES { Err(()) } else { Ok(None) }
        });
        Ok((counts, total.map_err(|fault| PeerError { program: self.program.clone(), fault })?))
    }

    fn spawn(program: &Path, timeout: Option<Duration>) -> io::Result<Self> {
        let mut child = Command::new(locate(program)).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let ((commands, unsent), (heard, lines)) = (mpsc::channel::<String>(), mpsc::sync_channel(LINES_AHEAD));
        let peer = Self { program: program.to_owned(), child, commands: Some(commands), lines, timeout };
        let (mut input, output) = pipes.ok_or(io::ErrorKind::NotConnected)?;
        thread::Builder::new().spawn(move || unsent.iter().try_for_each(|line| input.write_all(line.as_bytes())))?;
        thread::Builder::new().spawn(move || {
            Lines::new(output).try_for_each(|line| match line {
                Ok(line) | Err(LineError::NotUtf8 { as_latin1: line }) => heard.send(line),
                Err(_) => Ok(()),
            })
        })?;
        Ok(peer)
    }

    /// An engine without `UCI_Variant` is taken to play this game alone.
    fn configure(&mut self, root: &Position) -> Result<(), Fault> {
        let variant = root.variant();
        let is_changed = |rule: &&RuleOption| rule.value(root.rules()) != rule.value(Rules::default());
        let rules: Vec<_> = variant.rule_options().filter(is_changed).collect();
        let (mut offers_variant, mut unknown_rules) = (None, rules.clone());
        self.ask("uci", Duration::ZERO, |line| {
            match line.split_whitespace().collect::<Vec<_>>().as_slice() {
                ["option", "name", "UCI_Variant", rest @ ..] => offers_variant = Some(rest.contains(&variant.name())),
                ["option", "name", name, ..] => unknown_rules.retain(|rule| !rule.name.eq_ignore_ascii_case(name)),
                _ => {}
            }
            Ok((line == "uciok").then_some(()))
        })?;
        match (offers_variant, unknown_rules.first()) {
            (Some(false), _) => return Err(Fault::NoVariant(variant)),
            (_, Some(rule)) => return Err(Fault::NoRule(rule.name)),
            (Some(true), None) => self.send(format!("setoption name UCI_Variant value {variant}")),
            (None, None) => {}
        }
        for rule in rules {
            self.send(format!("setoption name {} value {}", rule.name, rule.value(root.rules())));
        }
        self.ask("isready", Duration::ZERO, |line| Ok((line == "readyok").then_some(())))
    }

    /// A failure to write shows as an answer that does not come.
    fn send(&self, command: String) {
        drop(self.commands.as_ref().map(|commands| commands.send(command + "\n")));
    }

    /// Sends a command, and gives `read` each line until it finds the answer or a line that rules one out.
    fn ask<Answer>(
        &mut self,
        command: &str,
        extra_time: Duration,
        mut read: impl FnMut(&str) -> Result<Option<Answer>, ()>,
    ) -> Result<Answer, Fault> {
        self.send(command.to_owned());
        let (command, patience) = (command.to_owned(), self.timeout.unwrap_or(PATIENCE + extra_time));
        let started = Instant::now();
        while let Some(left) = patience.checked_sub(started.elapsed()) {
            match self.lines.recv_timeout(left) {
                Ok(line) => match read(line.trim()) {
                    Ok(Some(answer)) => return Ok(answer),
                    Ok(None) => {}
                    Err(()) => return Err(Fault::BadAnswer { command, line }),
                },
                Err(RecvTimeoutError::Disconnected) => {
                    let status = self.exit_status().unwrap_or_else(|| "its output closed".to_owned());
                    return Err(Fault::Ended { command, status });
                }
                Err(RecvTimeoutError::Timeout) => break,
            }
        }
        Err(Fault::Silent { command, seconds: patience.as_secs() })
    }

    /// How the program ended, if it does so shortly.
    fn exit_status(&mut self) -> Option<String> {
        let started = Instant::now();
        while started.elapsed() < EXIT_PATIENCE {
            match self.child.try_wait().ok()? {
                Some(status) => return Some(status.to_string()),
                None => thread::sleep(EXIT_POLL),
            }
        }
        None
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        self.send("quit".to_owned());
        self.commands = None;
        if self.exit_status().is_none() {
            kill_family(Pid::from_u32(self.child.id()));
            drop((self.child.kill(), self.child.wait()));
        }
    }
}

/// An engine is often started by a script, and would outlive it.
fn kill_family(eldest: Pid) {
    let Ok(mut system) = System::new() else { return };
    let _ = system.refresh_processes_specifics(ProcessesToUpdate::All, true, ProcessRefreshKind::nothing());
    let mut family = vec![eldest];
    while let Some(member) = family.pop() {
        let children = system.processes().values().filter(|process| process.parent() == Some(member));
        family.extend(children.map(sysinfo::Process::pid));
        let _ = system.process(member).map(sysinfo::Process::kill);
    }
}
