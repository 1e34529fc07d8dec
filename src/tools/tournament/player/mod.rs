//! An engine as the referee sees it, whichever protocol it speaks.

mod uci;
mod xboard;

use std::time::Instant;

use super::clock::Timer;
use super::fault::Halt;
use super::process::{Process, StopFlag};
use super::settings::{EngineSettings, Protocol};
use crate::pgn::GameResult;
use crate::position::{GameRecord, Move, Position};
use crate::search::Score;
use crate::text::closest;

/// A game in progress.
pub struct Table {
    pub record: GameRecord,
    /// White's, then Black's.
    pub timers: [Timer; 2],
}

/// What an engine last said of its search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opinion {
    pub score: Score,
    pub depth: u32,
}

/// The end of a turn.
pub struct Reply {
    /// A legal move, or `None` to resign.
    pub chosen: Option<Move>,
    pub opinion: Option<Opinion>,
    pub at: Instant,
}

pub trait Player {
    /// The name that the engine gives itself.
    fn name(&self) -> Option<&str>;

    fn process(&self) -> &Process;

    fn new_game(&mut self, start: &Position) -> Result<(), Halt>;

    /// Does what must come before a turn, while no clock runs.
    fn prepare(&mut self, table: &Table) -> Result<(), Halt>;

    /// Starts the turn.
    fn go(&mut self, table: &Table);

    /// The reply, unless none comes by the deadline.
    fn await_reply(&mut self, position: &Position, deadline: Instant) -> Result<Option<Reply>, Halt>;

    /// Asks for the move now.
    fn hurry(&mut self);

    /// Tells the engine that its move stands and the game goes on, so that it may ponder.
    fn moved(&mut self, table: &Table);

    /// Leaves the engine idle.
    fn end_game(&mut self, result: GameResult) -> Result<(), Halt>;

    /// A result that the engine has claimed in this turn.
    fn claim(&self) -> Option<&str> {
        None
    }
}

/// Starts an engine, and sets its options for the game and the rules of `start`.
pub fn launch(settings: &EngineSettings, start: &Position, stop: &StopFlag) -> Result<Box<dyn Player>, Halt> {
    let process = Process::spawn(settings, stop).map_err(|cause| Halt::Unfit(format!("cannot start it: {cause}")))?;
    Ok(match settings.protocol {
        Some(Protocol::Xboard) => Box::new(xboard::XboardPlayer::greet(process, settings, start)?),
        Some(Protocol::Uci) | None => Box::new(uci::UciPlayer::greet(process, settings, start)?),
    })
}

/// Tries an engine out before the match, and settles its protocol and its name.
pub fn audition(settings: &mut EngineSettings, start: &Position, stop: &StopFlag) -> Result<(), Halt> {
    let player = match (launch(settings, start, stop), settings.protocol) {
        (Err(as_uci @ Halt::Fault(..)), None) => {
            settings.protocol = Some(Protocol::Xboard);
            launch(settings, start, stop).map_err(|halt| match halt {
                Halt::Fault(..) => {
                    Halt::Unfit(format!("it speaks neither UCI ({as_uci}) nor XBoard's protocol ({halt})"))
                }
                _ => halt,
            })?
        }
        (launched, _) => launched?,
    };
    settings.protocol.get_or_insert(Protocol::Uci);
    settings.name = settings.name.take().or(player.name().filter(|name| !name.is_empty()).map(str::to_owned));
    Ok(())
}

/// The options that an engine has declared.
#[derive(Default)]
struct Declared(Vec<String>);

impl Declared {
    const MOST: usize = 2000;

    fn add(&mut self, name: &str) {
        if self.0.len() < Self::MOST {
            self.0.push(name.trim().to_owned());
        }
    }

    /// An option's name as the engine spells it.
    fn find(&self, name: &str) -> Option<&str> {
        self.0.iter().map(String::as_str).find(|known| known.eq_ignore_ascii_case(name))
    }

    fn require(&self, name: &str) -> Result<&str, Halt> {
        self.find(name).ok_or_else(|| {
            let guess = closest(name, self.0.iter().map(String::as_str));
            let guess = guess.map_or(String::new(), |known| format!("; did you mean '{known}'?"));
            Halt::Unfit(format!("it has no option '{name}'{guess}"))
        })
    }

    /// The rule options that the engine knows, with their values in `start`.
    fn rules<'a>(&'a self, start: &'a Position) -> impl Iterator<Item = (&'a str, &'static str)> {
        start.variant().rule_options().filter_map(|rule| Some((self.find(rule.name)?, rule.value(start.rules()))))
    }
}

fn lacks_variant(start: &Position) -> Halt {
    Halt::Unfit(format!("it does not play the variant {}", start.variant()))
}
