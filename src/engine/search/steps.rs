//! A search in progress, and the steps that every kind of node takes.

use std::time::Duration;

use super::correction::{Corrections, Places};
use super::frame::{Frame, mark};
use super::history::{Arrival, Context, Histories};
use super::parameters::*;
use super::picker::{Candidate, Picker};
use super::proof::Prover;
use super::score::{self, DRAW, UNKNOWN, loss_at, win_at};
use super::table::{Bound, Entry};
use super::time::TimeBudget;
use super::{Control, Lookup, Task, TranspositionTable};
use crate::base::types::Outcome;
use crate::engine::eval::{Evaluation, Evaluator, Judgement, Recent, fade};
use crate::rules::game::HALFMOVE_LIMIT;

/// One thread's search in progress. The position starts a cache line, so that no small one straddles two pages.
#[repr(C, align(64))]
pub struct Search<'a, G: Evaluation> {
    pub position: G,
    pub evaluator: &'a mut Evaluator<G>,
    pub recent: &'a mut Recent,
    /// Of the position last evaluated.
    pub judgement: Judgement,
    pub histories: &'a mut Histories<G>,
    pub policy: &'a mut G::Policy,
    pub corrections: &'a mut Corrections,
    pub root_prover: &'a mut Prover<G>,
    pub prover: &'a mut Prover<G>,
    pub frames: &'a mut [Frame<G>; MAX_PLY + 2],
    pub task: &'a Task<G>,
    /// The task's, but none below a position that the tables have answered for.
    pub lookup: Option<&'a Lookup<G>>,
    pub table: &'a TranspositionTable,
    pub control: &'a Control,
    pub thread: usize,
    pub budget: TimeBudget,
    /// The time after which the leading thread starts no iteration, as the last one has left it.
    pub soft_limit: Option<Duration>,
    pub node_limit: Option<u64>,
    /// The moves made so far, null moves included.
    pub nodes: u64,
    pub next_poll: u64,
    pub root_depth: i32,
    pub selective_depth: usize,
    /// No null move is tried before this ply, while one is being verified.
    pub null_moves_from: usize,
    /// Once set, every score is meaningless and must be neither used nor stored.
    pub aborted: bool,
}

impl<G: Evaluation> Search<'_, G> {
    /// A margin stretched to suit the game.
    #[inline(always)]
    pub const fn margin(centipawns: i32) -> i32 {
        centipawns * G::VOLATILITY / 100
    }

    /// Whether the nodes below one of `depth` use the table.
    #[inline(always)]
    pub const fn probes_below(depth: i32) -> bool {
        G::IS_SLOW || depth > 1
    }

    /// Sends for the table's line of a move that may be made soon. Memory takes longer than making the move.
    #[inline(always)]
    pub fn prefetch_child(&self, depth: i32, chosen: G::Move) {
        let key = self.position.likely_key_after(chosen);
        self.recent.prefetch(key);
        if Self::probes_below(depth) {
            self.table.prefetch(key);
        }
    }

    /// Plays a generated move in a node of `depth` at `ply`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn make(&mut self, ply: usize, depth: i32, candidate: &Candidate<G>) -> G::Undo {
        let (upper, lower) = self.frames.split_at_mut(ply + 1);
        let (before, after) = (&upper[ply].accumulator, &mut lower[0].accumulator);
        let victim = (G::STYLE.unanswered_bonus > 0 && candidate.is_noisy && depth > 0)
            .then(|| self.position.spoils(candidate.chosen).victim);
        let undo = self.evaluator.make(&mut self.position, candidate.chosen, before, after);
        self.enter(ply, depth, Some(candidate), victim);
        undo
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn make_null(&mut self, ply: usize, depth: i32) -> Option<G::Undo> {
        let undo = self.position.make_null()?;
        self.frames[ply + 1].accumulator = self.frames[ply].accumulator.clone();
        self.enter(ply, depth, None, None);
        Some(undo)
    }

    #[inline(always)]
    fn enter(&mut self, ply: usize, depth: i32, last_move: Option<&Candidate<G>>, victim: Option<usize>) {
        let key = self.position.key();
        if Self::probes_below(depth) {
            self.table.prefetch(key);
        }
        let before = self.frames[ply].arrivals[0];
        let first_repeatable = self.frames[ply].first_repeatable;
        let marks = [self.frames[ply].marks[1], self.frames[ply].marks[0] | mark(self.frames[ply].key)];
        let frame = &mut self.frames[ply + 1];
        (frame.key, frame.marks) = (key, marks);
        frame.first_repeatable = if last_move.is_some() { first_repeatable } else { ply + 1 };
        frame.arrivals = [last_move.map_or_else(Arrival::default, |last| Histories::<G>::arrival(&last.route)), before];
        frame.last_destination = last_move.map(|last| last.route.to);
        frame.last_quiet = last_move.filter(|last| !last.is_noisy).map(|last| last.route);
        frame.last_noisy = last_move.map(|last| last.route).zip(victim);
        frame.in_danger = self.position.in_danger();
        frame.refuted_on = None;
        frame.threats = 0;
        frame.line.clear();
        // On the way out of an aborted search a node may still make a move, but nothing is searched below it.
        self.nodes += u64::from(!self.aborted);
        if self.nodes >= self.next_poll || self.frames[ply].lists.is_huge() {
            self.poll();
        }
    }

    /// Forgets the nodes so far, which the first iteration will count. It then runs if only for a moment.
    pub fn restart_count(&mut self) {
        (self.nodes, self.next_poll, self.aborted) = (0, POLL_NODES, false);
    }

    /// Publishes the node count, and aborts the search if it is stopped or out of time or nodes.
    /// Helpers watch the limits too, since the leading thread may be waiting for a core.
    #[cold]
    pub fn poll(&mut self) {
        self.control.publish_nodes(self.thread, self.nodes);
        let left = self.nodes_left();
        self.next_poll = self.nodes + left.min(POLL_NODES);
        let is_interrupted = self.thread == 0 && self.control.is_interrupted();
        self.aborted |= left == 0 || is_interrupted || self.control.is_stopped() || self.is_out_of_time();
    }

    /// Past the deadline, or at a ponder hit that finds the move's time spent already.
    fn is_out_of_time(&self) -> bool {
        self.budget.hard_limit.is_some_and(|hard_limit| self.control.charged() >= hard_limit)
            || self.soft_limit.zip(self.control.pondered()).is_some_and(|(limit, pondered)| pondered >= limit)
    }

    /// Whether the node limit lies beyond so many more nodes.
    #[inline(always)]
    pub fn has_nodes(&self, wanted: u64) -> bool {
        self.nodes + wanted < self.next_poll || self.nodes_left() > wanted
    }

    /// What the node limit still allows. A helper takes no more than its share, which leaves the leading thread one.
    pub fn nodes_left(&self) -> u64 {
        let Some(limit) = self.node_limit else { return u64::MAX };
        let limit = if self.root_depth <= 1 { limit.max(FIRST_ITERATION_NODES) } else { limit };
        self.control.publish_nodes(self.thread, self.nodes);
        let share = if self.thread == 0 { limit } else { limit / self.control.threads() as u64 };
        limit.saturating_sub(self.control.nodes()).min(share.saturating_sub(self.nodes))
    }

    /// The score of a position below the root, if the rules settle it with no search, or any score once aborted.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn terminal_score(&mut self, ply: usize) -> Option<i32> {
        if self.aborted {
            return Some(DRAW);
        }
        self.selective_depth = self.selective_depth.max(ply);
        if let Some(outcome) = self.position.outcome() {
            return Some(self.score_of(outcome, ply));
        }
        if self.position.halfmove_clock() >= HALFMOVE_LIMIT {
            return Some(self.score_at_halfmove_limit(ply));
        }
        if self.is_repetition(ply) {
            return Some(DRAW);
        }
        if let Some(capture) = self.position.immediate_win() {
            self.frames[ply].line.clear();
            self.frames[ply].line.push(capture);
            return Some(win_at(ply + 1));
        }
        (ply >= MAX_PLY || self.position.has_too_many_moves()).then(|| self.evaluate(ply))
    }

    /// A win on the move that runs the clock out stands.
    #[cold]
    fn score_at_halfmove_limit(&mut self, ply: usize) -> i32 {
        if self.frames[ply].lists.count_legal(&mut self.position) == 0 { self.score_without_moves(ply) } else { DRAW }
    }

    /// Within the search a second occurrence counts as a draw, since whoever chose it can force a third.
    #[inline(always)]
    fn is_repetition(&self, ply: usize) -> bool {
        let Frame { key, first_repeatable, marks, .. } = self.frames[ply];
        if mark(key) & !marks[0] != 0 {
            return false;
        }
        let mut earlier = ply;
        while earlier >= first_repeatable + 2 {
            earlier -= 2;
            if self.frames[earlier].key == key {
                return true;
            }
        }
        self.task.drawing_keys.binary_search(&key).is_ok()
    }

    pub fn score_without_moves(&self, ply: usize) -> i32 {
        self.score_of(self.position.outcome_without_moves(), ply)
    }

    fn score_of(&self, outcome: Outcome, ply: usize) -> i32 {
        outcome.winner.map_or(DRAW, |winner| if winner == self.position.side() { win_at(ply) } else { loss_at(ply) })
    }

    /// The static evaluation as the table stores it.
    #[inline(always)]
    pub fn evaluate(&mut self, ply: usize) -> i32 {
        let key = self.position.key();
        if let Some(known) = self.recent.get(key) {
            self.judgement = known;
        } else {
            self.judgement = self.evaluator.judge(&self.position, &self.frames[ply].accumulator);
            self.recent.put(key, self.judgement);
        }
        score::undecided(self.judgement.value + self.task.skill.noise(key ^ self.task.seed))
    }

    /// The stored static evaluation, or else a fresh one, which also tells whether a mate may be near.
    #[inline(always)]
    pub fn recall_or_evaluate(&mut self, entry: Option<Entry>, ply: usize) -> (i32, Option<bool>) {
        match entry {
            Some(entry) if entry.evaluation != UNKNOWN => (entry.evaluation, None),
            _ => (self.evaluate(ply), Some(self.judgement.may_mate)),
        }
    }

    /// What the thread has learnt to add to the static evaluation. Ask early, as it may take a while to arrive.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn correction(&mut self, ply: usize) -> i32 {
        let frame = &mut self.frames[ply];
        frame.places = Places::new(&self.position, frame.arrivals);
        self.corrections.of(frame.places) / G::STYLE.correction_grain
    }

    /// A static evaluation with what the table cannot store: the halfmove clock and the learnt correction.
    #[inline(always)]
    pub fn corrected(&self, evaluation: i32, correction: i32) -> i32 {
        score::undecided(fade(evaluation, self.position.halfmove_clock()) + correction)
    }

    /// The table's entry, with its score counted from the root.
    #[inline(always)]
    pub fn probe(&self, ply: usize) -> Option<Entry> {
        let entry = self.table.probe(self.position.key())?;
        if !score::is_decisive(entry.score) {
            return Some(entry);
        }
        // It may have been proved with more left on the halfmove clock.
        let is_in_time = self.position.halfmove_clock() as i32 + score::distance(entry.score) <= HALFMOVE_LIMIT as i32;
        let bound = if is_in_time { entry.bound } else { Bound::None };
        Some(Entry { score: score::from_table(entry.score, ply), bound, ..entry })
    }

    #[inline(always)]
    pub fn store(&self, ply: usize, entry: Entry) {
        self.table.store(self.position.key(), Entry { score: score::to_table(entry.score, ply), ..entry });
    }

    #[inline(always)]
    pub fn hash_move(&self, entry: Option<Entry>) -> Option<G::Move> {
        entry.filter(|entry| entry.best_move != 0).and_then(|entry| self.position.unpack(entry.best_move))
    }

    #[inline(always)]
    pub fn context(&self, ply: usize) -> Context {
        self.frames[ply].context(self.position.side())
    }

    /// The context in which the move that led to `ply` was chosen.
    #[inline(always)]
    pub fn parent_context(&self, ply: usize) -> Context {
        self.frames[ply - 1].context(!self.position.side())
    }

    /// The next move of the node at `ply`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn pick(&mut self, picker: &mut Picker<G>, context: &Context, ply: usize) -> Option<G::Move> {
        picker.next(&mut self.frames[ply].lists, &self.position, (self.histories, self.policy), context)
    }

    /// Makes the line at `ply` the move and then the line below it.
    pub fn extend_line(&mut self, ply: usize, chosen: G::Move) {
        let (upper, lower) = self.frames.split_at_mut(ply + 1);
        let line = &mut upper[ply].line;
        line.clear();
        line.push(chosen);
        line.extend(lower[0].line.iter().copied());
    }
}
