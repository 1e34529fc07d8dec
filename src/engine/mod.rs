//! The engine as a protocol sees it: options, a search to start and stop, and events that come back.

mod job;
mod networks;
mod options;
#[cfg(test)]
mod tests;
mod threads;

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

pub(crate) use networks::{EVAL_FILE, Networks, WrongGame};
pub use options::OptionError;
pub(crate) use options::{DECLARATIONS, OptionKind, Options};
use threads::SearchThread;

use crate::eval::{Evaluator, TermValue};
use crate::game::Rules;
use crate::memory;
use crate::position::{GameRecord, Move, Position, Variant, with_game, with_variant};
use crate::search::{Control, Limits, Score, Skill, TranspositionTable};

/// The megabytes that a search thread may need for its stack and histories.
const THREAD_MEGABYTES: usize = 16;

/// A line that the search has found, with the effort so far.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// 1 for the best line, 2 for the next best, and so on up to `MultiPV`.
    pub rank: usize,
    /// The plies searched in full.
    pub depth: u32,
    /// The length of the longest line tried.
    pub selective_depth: u32,
    /// The value of the line to the side to move.
    pub score: Score,
    /// The best move and the play expected after it. Empty only if there is no legal move.
    pub line: Vec<Move>,
    /// The moves made by all threads.
    pub nodes: u64,
    /// The time since the search began.
    pub time: Duration,
    /// The thousandths of the hash table in use.
    pub hash_full: u32,
}

impl Report {
    /// The move to play, unless there is no legal one.
    pub fn best_move(&self) -> Option<Move> {
        self.line.first().copied()
    }

    /// The search's speed.
    pub fn nodes_per_second(&self) -> u64 {
        (u128::from(self.nodes) * 1_000_000 / self.time.as_micros().max(1)) as u64
    }
}

/// What a search tells its listener, from the search's own thread.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A line after an iteration. At least one comes before the end.
    Progress(Report),
    /// The best line. Every search ends with exactly one.
    Finished(Report),
}

/// A search that has been started.
struct Running {
    control: Arc<Control>,
    is_infinite: bool,
    /// Nothing is sent: it disconnects when the last thread is done.
    done: Receiver<()>,
}

/// A player of all three games. It keeps its hash table and threads from one search to the next.
pub struct Engine {
    options: Options,
    networks: Networks,
    /// The last game that the choice of network was checked against.
    network_checked_for: Option<Variant>,
    /// Allocated when first needed, so that the program starts at once.
    table: Option<Arc<TranspositionTable>>,
    /// What the table's entries and the threads' histories were learnt under.
    learnt_under: Option<(Variant, Rules, Skill)>,
    threads: Vec<SearchThread>,
    running: Option<Running>,
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl Engine {
    /// An engine with every option at its default.
    pub fn new() -> Self {
        Self {
            options: Options::default(),
            networks: Networks::default(),
            network_checked_for: None,
            table: None,
            learnt_under: None,
            threads: Vec::new(),
            running: None,
        }
    }

    /// Sets `Hash`, `Threads`, `MultiPV`, `Move Overhead`, `Skill` or `EvalFile`, or presses `Clear Hash`, named in any
    /// letter case. A running search is stopped. After an error the old setting stays.
    ///
    /// `EvalFile` is the path of a network, which replaces the built-in one of its own game; or `none`, for the linear
    /// evaluation alone; or empty, for the built-in networks.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        if name.trim().eq_ignore_ascii_case(EVAL_FILE) {
            (self.networks, self.network_checked_for) = (Networks::choose(value)?, None);
            self.new_game();
            return Ok(());
        }
        let mut options = self.options;
        let declaration = options.set(name, value)?;
        self.halt();
        if declaration.kind == OptionKind::Button {
            self.new_game();
        }
        if options.hash_megabytes != self.options.hash_megabytes {
            self.resize_table(options.hash_megabytes)?;
        }
        if options.threads != self.options.threads {
            self.resize_threads(options.threads)?;
        }
        self.options = options;
        Ok(())
    }

    /// Forgets everything learnt in earlier searches. A running search is stopped.
    pub fn new_game(&mut self) {
        self.halt();
        if self.learnt_under.take().is_some() {
            self.table.iter().for_each(|table| table.clear());
            self.threads.iter().for_each(SearchThread::forget);
        }
    }

    /// Searches the game's last position and returns the best line. `infinite` and `ponder` are ignored.
    pub fn search(&mut self, game: &GameRecord, limits: Limits) -> Report {
        self.search_with(game, limits, |_| {})
    }

    /// Starts a search in the background, among `only` if that names any legal move. A running search is stopped first.
    pub fn start(
        &mut self,
        game: &GameRecord,
        limits: Limits,
        only: &[Move],
        listener: impl FnMut(Event) + Send + 'static,
    ) {
        self.halt();
        let control = Arc::new(Control::new(self.options.threads, limits.ponder));
        // An analyst wants the truth, whatever the level of play.
        let skill = if limits.infinite { Skill::FULL } else { self.options.skill };
        let subject = (game.position().variant(), game.position().rules(), skill);
        if self.learnt_under != Some(subject) {
            self.new_game();
        }
        self.learnt_under = Some(subject);
        let table = self.essentials();
        table.begin_search();
        let (alive, done) = mpsc::channel();
        let shared = job::Shared { table, control: Arc::clone(&control), _alive: alive };
        let order =
            job::Order { game, limits, only, options: Options { skill, ..self.options }, networks: &self.networks };
        job::launch(order, shared, &self.threads, Box::new(listener));
        self.running = Some(Running { control, is_infinite: limits.infinite, done });
    }

    /// Tells a running search to finish at once. Its `Finished` event follows shortly.
    pub fn stop(&self) {
        self.running.iter().for_each(|running| running.control.stop());
    }

    /// Tells a pondering search that the guessed move was played, so that its clock now runs.
    pub fn ponder_hit(&self) {
        self.running.iter().for_each(|running| running.control.ponder_hit());
    }

    /// Stops a running search and waits until it has sent its last event.
    pub fn halt(&mut self) {
        self.stop();
        if let Some(running) = self.running.take() {
            running.done.iter().for_each(drop);
        }
    }

    /// As [`search`](Self::search), showing each line to `progress` on the calling thread.
    pub(crate) fn search_with(
        &mut self,
        game: &GameRecord,
        limits: Limits,
        mut progress: impl FnMut(&Report),
    ) -> Report {
        let (sender, events) = mpsc::channel();
        self.start(game, Limits { infinite: false, ponder: false, ..limits }, &[], move |event| {
            drop(sender.send(event))
        });
        loop {
            match events.recv().expect("every search ends with a Finished event") {
                Event::Progress(report) => progress(&report),
                Event::Finished(report) => return report,
            }
        }
    }

    /// Says, once, if `EvalFile` is not for the game in hand. It cannot be refused sooner, since a GUI may name the
    /// file before the game.
    pub(crate) fn check_network(&mut self, played: Variant) -> Result<(), WrongGame> {
        if self.network_checked_for.replace(played) == Some(played) { Ok(()) } else { self.networks.check(played) }
    }

    /// The static evaluation in centipawns from White's side, and its terms.
    pub(crate) fn evaluation(&self, position: &Position) -> (i32, Vec<TermValue>) {
        with_game!(&position.game, game => {
            let mut evaluator = Evaluator::new(self.networks.get());
            (evaluator.value_of(game) * position.side().sign(), evaluator.explain(game))
        })
    }

    pub(crate) fn options(&self) -> &Options {
        &self.options
    }

    /// Whether the search that was started last gives no answer until it is told to.
    pub(crate) fn awaits_signal(&self) -> bool {
        self.running.as_ref().is_some_and(|running| running.is_infinite || running.control.is_pondering())
    }

    /// Sets up what the first search of a game needs, so that its clock does not pay for that.
    pub(crate) fn prepare(&mut self, variant: Variant) {
        self.essentials();
        // A thread takes no other job while it searches.
        if self.running.is_none() {
            let (working, ready) = mpsc::channel();
            with_variant!(variant, G => {
                self.threads.iter().for_each(|thread| thread.prepare::<G>(working.clone()));
                self.networks.get::<G>();
            });
            drop(working);
            ready.iter().for_each(drop);
        }
    }

    /// Makes sure of a thread and the table. Short of memory, it makes do with less.
    fn essentials(&mut self) -> Arc<TranspositionTable> {
        if self.threads.is_empty() {
            self.threads.extend(SearchThread::spawn().ok());
        }
        let table = self.table.get_or_insert_with(|| {
            let mut sizes =
                std::iter::successors(Some(self.options.hash_megabytes), |size| (*size > 1).then_some(size / 2));
            Arc::new(
                sizes.find_map(|size| TranspositionTable::new(size).ok()).unwrap_or_else(TranspositionTable::minimal),
            )
        });
        Arc::clone(table)
    }

    fn resize_table(&mut self, megabytes: usize) -> Result<(), OptionError> {
        // The old table is freed first only if the new one is then sure to fit.
        let freed = if self.table.is_some() { self.options.hash_megabytes } else { 0 };
        let refusal = |_| OptionError::OutOfMemory { name: "Hash", value: megabytes };
        memory::check_available(megabytes.saturating_sub(freed)).map_err(refusal)?;
        self.table = None;
        self.table = Some(Arc::new(TranspositionTable::new(megabytes).map_err(refusal)?));
        Ok(())
    }

    fn resize_threads(&mut self, count: usize) -> Result<(), OptionError> {
        let refusal = OptionError::OutOfMemory { name: "Threads", value: count };
        let missing = count.saturating_sub(self.threads.len());
        // Asked before as well as after, since the stacks of refused threads are not always given back.
        memory::check_available(missing * THREAD_MEGABYTES).map_err(|_| refusal.clone())?;
        let added: Result<Vec<_>, _> = (0..missing).map(|_| SearchThread::spawn()).collect();
        let added = added.map_err(|_| refusal.clone())?;
        memory::check_available(missing * THREAD_MEGABYTES).map_err(|_| refusal)?;
        self.threads.extend(added);
        self.threads.truncate(count);
        Ok(())
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.halt();
    }
}
