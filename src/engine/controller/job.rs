//! One search of any game, ready for any thread to run.
//!
//! With several threads it is Lazy SMP: all search the same position and meet only in the table. The first one leads,
//! which is to report and to answer.

use std::sync::Arc;

use super::oracle::{Knowledge, Ruling};
use super::worker_slot::WorkerSlot;
use super::{Networks, Options, Report, opponent};
use crate::engine::eval::Evaluation;
use crate::engine::search::{Control, Limits, Line, Score, Task, TranspositionTable};
use crate::rules::game::HALFMOVE_LIMIT;
use crate::rules::position::{GameRecord, Move, with_game};

/// The effort that goes into a move that draws by the halfmove clock, in case the game goes on after it.
const PLAYING_ON_NODES: u64 = 3000;

/// What to search, and how.
pub struct Order<'a> {
    pub game: &'a GameRecord,
    pub limits: Limits,
    pub only: &'a [Move],
    pub options: Options,
    pub seed: u64,
    pub networks: &'a Networks,
    pub knowledge: Option<Knowledge>,
}

#[derive(Clone)]
pub struct Job {
    task: Arc<dyn AnyTask>,
    /// If the endgame tables hold the root.
    ruling: Option<Arc<Ruling>>,
    /// The threads besides the leading one that can be of use.
    pub helpers: usize,
    table: Arc<TranspositionTable>,
    pub control: Arc<Control>,
}

impl Job {
    pub fn new(mut order: Order, table: Arc<TranspositionTable>, control: Control) -> Self {
        let root = order.game.position();
        let mut moves = root.try_legal_moves().unwrap_or_default();
        if order.only.iter().any(|chosen| moves.contains(chosen)) {
            moves.retain(|legal| order.only.contains(legal));
        }
        let helpers = if moves.is_empty() || order.options.skill.is_limited() { 0 } else { control.threads() - 1 };
        opponent::apply_technique(&mut order);
        let ruling =
            order.knowledge.as_ref().and_then(|known| known.ruling(root, &moves, order.options.lines, order.limits));
        if let Some(ruling) = &ruling {
            control.count_table_hits(moves.len() as u64);
            moves.retain(|&legal| ruling.best_moves().any(|best| best == legal));
            order.knowledge = None;
        }
        let task: Arc<dyn AnyTask> = with_game!(&root.game, position => Arc::new(task_of(position, &moves, &order)));
        Self { task, ruling: ruling.map(Arc::new), helpers, table, control: Arc::new(control) }
    }

    /// Fills the table until the search is stopped. The leading thread has number 0.
    pub fn help(&self, thread: usize, slot: &mut WorkerSlot) {
        self.control.hold_helper();
        if !self.control.is_stopped() {
            self.task.help(self, thread, slot);
        }
    }

    /// Searches to the limits and returns the best line. `progress` sees all the lines, best first, at least once.
    pub fn lead(&self, slot: &mut WorkerSlot, progress: &mut dyn FnMut(Vec<Report>)) -> Report {
        let mut best = None;
        self.task.lead(self, slot, &mut |lines| {
            let lines = if let Some(ruling) = &self.ruling { ruling.amend(&lines) } else { lines };
            let reports: Vec<_> = (1..).zip(lines).map(|(rank, line)| self.report(rank, line)).collect();
            best = reports.first().cloned();
            progress(reports);
        });
        best.expect("every search shows a line")
    }

    fn report(&self, rank: usize, line: Line<Move>) -> Report {
        Report {
            rank,
            depth: line.depth,
            selective_depth: line.selective_depth,
            score: line.score,
            is_lower_bound: line.is_lower_bound,
            line: line.moves,
            nodes: self.control.nodes(),
            time: self.control.elapsed(),
            hash_full: self.table.fullness(),
            table_hits: self.control.table_hits(),
        }
    }
}

fn task_of<G: Evaluation>(position: &G, moves: &[Move], order: &Order) -> Task<G> {
    let mut position = position.clone();
    // Whoever asks for a move past the limit plays by another rule, under which quiet moves are no draws.
    if position.halfmove_clock() >= HALFMOVE_LIMIT {
        position.restart_halfmove_clock();
    }
    Task {
        moves: moves.iter().copied().filter_map(G::unwrap).collect(),
        drawing_keys: order.game.drawing_keys(),
        network: order.networks.get(),
        lookup: order.knowledge.as_ref().and_then(|knowledge| knowledge.lookup(&position)),
        limits: order.limits,
        lines: order.options.lines,
        skill: order.options.skill,
        seed: order.seed,
        move_overhead: order.options.move_overhead,
        move_number: order.game.position().move_number(),
        position,
    }
}

/// A task of any game.
trait AnyTask: Send + Sync {
    fn help(&self, job: &Job, thread: usize, slot: &mut WorkerSlot);
    /// The last lines that `progress` sees are the result.
    fn lead(&self, job: &Job, slot: &mut WorkerSlot, progress: &mut dyn FnMut(Vec<Line<Move>>));
}

impl<G: Evaluation> AnyTask for Task<G> {
    fn help(&self, job: &Job, thread: usize, slot: &mut WorkerSlot) {
        slot.worker().search(self, (&job.table, &job.control), thread, &mut |_| {});
    }

    fn lead(&self, job: &Job, slot: &mut WorkerSlot, progress: &mut dyn FnMut(Vec<Line<Move>>)) {
        let shared = (&*job.table, &*job.control);
        let mut progress = |lines: &[Line<G::Move>]| progress(lines.iter().map(|line| line.map(G::wrap)).collect());
        if self.moves.is_empty() {
            progress(&[finished(&self.position)]);
        } else if self.skill.is_limited() {
            progress(&[opponent::choose(self, shared, slot.worker())]);
        } else {
            let best = slot.worker().search(self, shared, 0, &mut progress);
            if let Some(soundest) = soundest_draw(self, &best, slot) {
                progress(&[soundest]);
            }
        }
    }
}

/// The line of a position with no legal move, or with too many to search.
fn finished<G: Evaluation>(position: &G) -> Line<G::Move> {
    let winner = if position.has_too_many_moves() { None } else { position.outcome_without_moves().winner };
    // Only a FEN can give the move to a side that has already won.
    let score = winner.map_or(Score::Centipawns(0), |winner| Score::Mate((winner == position.side()).into()));
    Line { depth: 0, selective_depth: 0, score, is_lower_bound: false, moves: Vec::new() }
}

/// If `best` runs the halfmove clock out, the best of all the moves that do, for a GUI that then plays on.
fn soundest_draw<G: Evaluation>(task: &Task<G>, best: &Line<G::Move>, slot: &mut WorkerSlot) -> Option<Line<G::Move>> {
    if task.position.halfmove_clock() != HALFMOVE_LIMIT - 1 || best.score != Score::Centipawns(0) || task.lines > 1 {
        return None;
    }
    let draws = |&chosen: &G::Move| {
        let mut after = task.position.clone();
        after.make(chosen, &mut ());
        after.halfmove_clock() == HALFMOVE_LIMIT && after.outcome().is_none() && after.has_moves()
    };
    if !draws(&best.moves[0]) {
        return None;
    }
    let moves = task.moves.iter().copied().filter(draws).collect();
    let mut playing_on = Task { moves, lookup: None, limits: Limits::nodes(PLAYING_ON_NODES), ..task.clone() };
    playing_on.position.restart_halfmove_clock();
    let soundest = slot.worker().search_aside(&playing_on);
    Some(Line { moves: soundest.moves[..1].to_vec(), ..*best })
}
