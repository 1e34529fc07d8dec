//! A tournament in progress: it hands out the games, and saves and counts them as they end.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex, mpsc};
use std::thread;

use super::arena::{Arena, Attempt, Played, Programme};
use super::broadcast::Broadcast;
use super::census;
use super::field::Absentees;
use super::fingerprint::Fingerprint;
use super::journal::Journal;
use super::monotony::Monotony;
use super::player::Supervision;
use super::schedule::{Fixture, Openings, Slot};
use super::summary::{self, Summary};
use super::{MatchError, Tournament};
use crate::engine::search::STACK_BYTES;
use crate::formats::pgn::PgnGame;
use crate::tools::openings::Opening;
use crate::tools::process::StopFlag;
use crate::tools::shard::Shard;

/// Where a match's games are kept.
#[derive(Clone, Copy)]
pub struct Storage<'a> {
    pub pgn: Option<&'a Path>,
    pub resume: bool,
    /// The first game of the match that is being resumed.
    pub first_game: Option<&'a PgnGame>,
    /// Whether it may go on with engines whose files have changed.
    pub allow_changed: bool,
}

pub struct Session {
    programme: Arc<Programme>,
    supervision: Supervision,
    /// The games that an earlier run has played.
    resumed: HashSet<Slot>,
    ledger: Ledger,
}

/// What changes with each game.
struct Ledger {
    journal: Option<Journal>,
    broadcast: Arc<Broadcast>,
    monotony: Monotony,
    absentees: Absentees,
}

impl Session {
    /// Opens or resumes the PGN file.
    pub fn open(tournament: Tournament, storage: Storage, supervision: Supervision) -> Result<Self, MatchError> {
        let Tournament { field, schedule, start, .. } = &tournament;
        let fingerprint = Fingerprint::continuing(&tournament, storage.first_game);
        let broadcast = Arc::<Broadcast>::default();
        let absentees = field.absentees.clone();
        let mut ledger = Ledger {
            journal: None,
            broadcast: Arc::clone(&broadcast),
            monotony: Monotony::new(&tournament),
            absentees,
        };
        for (place, engine) in field.engines.iter().enumerate().filter(|&(place, _)| !field.absentees.contains(place)) {
            ledger.broadcast.scoreboard().enter(engine.name(), (0, false));
            ledger.broadcast.scoreboard().census.note_files(engine.name(), field.files[place].digests());
        }
        let mut resumed = HashSet::new();
        let mut begun = HashMap::new();
        let mut journal = storage.pgn.map(|path| Journal::open(path, storage.resume)).transpose()?;
        if let Some(journal) = &mut journal {
            journal.recover(|game| {
                let slot = own_slot(game, &fingerprint, schedule.shard)?;
                if let Openings::Random { .. } = tournament.openings
                    && let Ok(opening) = Opening::new(&game.record, 0, start)
                {
                    begun.insert(schedule.opening(slot), opening);
                }
                resumed.insert(slot);
                ledger.count(game);
                ledger
                    .broadcast
                    .scoreboard()
                    .census
                    .refusal_of_changes()
                    .filter(|_| !storage.allow_changed)
                    .map_or(Ok(()), Err)
            })?;
        }
        ledger.journal = journal;
        ledger.broadcast.scoreboard().census.note_absentees(&fingerprint.to_string(), ledger.absentees.clone());
        Ok(Self {
            programme: Arc::new(Programme { tournament, fingerprint, begun, broadcast }),
            supervision,
            resumed,
            ledger,
        })
    }

    /// The games that have been played, and those that there will be unless the match ends early.
    pub fn progress(&self) -> (u64, u64) {
        let to_come =
            self.programme.tournament.schedule.fixtures().filter(|fixture| self.ledger.is_due(fixture, &self.resumed));
        (self.ledger.broadcast.scoreboard().games(), (self.resumed.len() + to_come.count()) as u64)
    }

    pub fn summary(&self) -> Summary {
        self.programme.summary()
    }

    pub(super) fn programme(&self) -> Arc<Programme> {
        Arc::clone(&self.programme)
    }

    /// A sentence for each engine whose games are not all of the same files.
    pub fn changes(&self) -> Vec<String> {
        self.ledger.broadcast.scoreboard().census.changes().collect()
    }

    /// Whether games were left unplayed because they could only repeat others.
    pub fn has_run_dry(&self) -> bool {
        self.ledger.monotony.is_complete()
    }

    /// Plays until the schedule ends, the SPRT decides, nothing new can come or the flag is set. Each game is saved
    /// before it is shown, with the standing. By the time that this returns, every engine has exited.
    pub fn run<E: From<MatchError>>(&mut self, mut show: impl FnMut(&Played, &str) -> Result<(), E>) -> Result<(), E> {
        let Self { programme, supervision, resumed, ledger } = self;
        let programme = &**programme;
        let supervision = &*supervision;
        let tournament = &programme.tournament;
        let is_decided = |ledger: &Ledger| {
            tournament.sprt.is_some_and(|sprt| ledger.broadcast.scoreboard().test(sprt).accepted.is_some())
        };
        if is_decided(ledger) {
            return Ok(());
        }
        let mut fixtures = tournament.schedule.fixtures();
        let mut opening = None;
        // An opening that is begun is played by all, so that nobody has more games than another.
        let mut next_fixture = |ledger: &Ledger| {
            let fixture = fixtures.find(|fixture| ledger.is_due(fixture, resumed))?;
            let has_run_dry = opening != Some(fixture.opening) && ledger.monotony.is_complete();
            if has_run_dry || supervision.stop.load(Ordering::Relaxed) {
                return None;
            }
            opening = Some(fixture.opening);
            Some(fixture)
        };
        let (assign, assignments) = mpsc::channel();
        let assignments = Mutex::new(assignments);
        thread::scope(|scope| {
            let _stop_on_return = StopOnDrop(&supervision.stop);
            // The threads wait for work as long as this lives.
            let assign = assign;
            let (report, attempts) = mpsc::channel();
            let mut under_way = 0;
            for fixture in std::iter::from_fn(|| next_fixture(ledger)).take(tournament.concurrency.get().into()) {
                let report = report.clone();
                let number = under_way;
                let assigned = std::iter::from_fn(|| assignments.lock().ok()?.recv().ok());
                let work = move || {
                    let mut arena = Arena::new(number, programme, supervision);
                    std::iter::once(fixture).chain(assigned).all(|fixture| report.send(arena.play(fixture)).is_ok())
                };
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).map_err(MatchError::Thread)?;
                under_way += 1;
            }
            drop(report);
            while under_way > 0
                && let Ok(attempt) = attempts.recv()
            {
                match attempt.map_err(MatchError::from)? {
                    Attempt::Stopped => break,
                    Attempt::Unfit { engine, cause } => ledger.leave_out(programme, engine, &cause)?,
                    Attempt::Played(mut played) => {
                        ledger.record(&mut played)?;
                        let headline = summary::headline(&ledger.broadcast.scoreboard(), tournament.sprt);
                        show(&played, &headline)?;
                    }
                }
                if is_decided(ledger) {
                    break;
                }
                if next_fixture(ledger).is_none_or(|fixture| assign.send(fixture).is_err()) {
                    under_way -= 1;
                }
            }
            Ok(())
        })
    }
}

impl Ledger {
    fn is_due(&self, fixture: &Fixture, resumed: &HashSet<Slot>) -> bool {
        !resumed.contains(&fixture.slot) && !fixture.engines.iter().any(|&engine| self.absentees.contains(engine))
    }

    fn count(&mut self, game: &PgnGame) {
        if let Some(addition) = self.broadcast.scoreboard().add(game) {
            self.monotony.note(addition);
        }
    }

    fn record(&mut self, Played { game, ruling, memory }: &mut Played) -> Result<(), MatchError> {
        self.absentees.record(&mut game.tags);
        if let Some(journal) = &mut self.journal {
            journal.append(game)?;
        }
        self.count(game);
        self.broadcast.announce(game, &ruling.reason);
        for sample in memory {
            self.broadcast.scoreboard().note_memory(game.player(sample.color), sample.bytes, sample.is_first_game);
        }
        Ok(())
    }

    fn leave_out(&mut self, programme: &Programme, engine: usize, cause: &str) -> Result<(), MatchError> {
        let Tournament { field, schedule, .. } = &programme.tournament;
        self.absentees.add(engine, &field.engines, schedule.is_gauntlet, cause)?;
        self.broadcast.scoreboard().census.note_absentees(&programme.fingerprint.to_string(), self.absentees.clone());
        Ok(())
    }
}

/// However the match ends, the games still in progress must end too.
struct StopOnDrop<'a>(&'a StopFlag);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// The place of a saved game in this match, or why it has none.
fn own_slot(game: &PgnGame, fingerprint: &Fingerprint, shard: Shard) -> Result<Slot, String> {
    if let Some(objection) = fingerprint.objection(game.tags.get(Fingerprint::TAG)) {
        return Err(objection);
    }
    match game.tags.get("Shard").unwrap_or("1/1") {
        saved if saved.parse() == Ok(shard) => {
            census::slot(game).ok_or_else(|| "a game has no Round number".to_owned())
        }
        saved => Err(format!("it is shard {saved}, not {shard}")),
    }
}
