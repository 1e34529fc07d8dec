//! Principal-variation search below the root.

use arrayvec::ArrayVec;

use super::history::{self, Context};
use super::parameters::*;
use super::picker::{Candidate, Picker};
use super::pruning::{Extension, Tried};
use super::score::{DRAW, INFINITY, UNKNOWN, is_decisive, is_loss, loss_at, win_at};
use super::steps::Search;
use super::table::{Bound, Entry};
use crate::base::cpu::accelerated;
use crate::engine::eval::Evaluation;
use crate::rules::game::{Game, HALFMOVE_LIMIT};

/// This near the halfmove limit, a stored score may not know of the coming draw.
const TRUSTED_CLOCK: u32 = HALFMOVE_LIMIT - 10;

/// What is asked of a node.
#[derive(Clone, Copy)]
pub struct Request {
    pub alpha: i32,
    pub beta: i32,
    pub depth: i32,
    pub ply: usize,
    /// Whether the node is expected to fail high.
    pub is_cut_node: bool,
}

impl Request {
    /// A null window, which asks only whether the score at `ply` reaches `beta`.
    #[inline(always)]
    pub fn null_window(beta: i32, depth: i32, ply: usize, is_cut_node: bool) -> Self {
        Self { alpha: beta - 1, beta, depth, ply, is_cut_node }
    }

    /// Whether the window has room for an exact score, and so for a principal variation.
    #[inline(always)]
    pub fn is_pv_node(&self) -> bool {
        self.alpha + 1 < self.beta
    }
}

/// What is known of a node before its moves are searched.
pub struct Node<G: Game> {
    pub request: Request,
    pub entry: Option<Entry>,
    pub hash_move: Option<G::Move>,
    pub has_noisy_hash_move: bool,
    /// The move left out, when the search asks whether any other comes close to it.
    pub excluded: Option<G::Move>,
    pub in_danger: bool,
    /// Whether checks deserve a closer look.
    pub may_mate: bool,
    /// Whether the position is, or has been, on a principal variation.
    pub was_pv: bool,
    /// The static evaluation as the table stores it, and as corrected. Both are `UNKNOWN` in danger.
    pub raw_evaluation: i32,
    pub evaluation: i32,
    /// The size of the learnt correction. Where that is large, the evaluation is less to be trusted.
    pub doubt: i32,
    /// Whether the evaluation is better than on this side's last turn.
    pub improving: bool,
}

/// A move that has been made, and how to search it.
#[derive(Clone, Copy)]
pub struct Descent {
    pub depth: i32,
    /// In plies.
    pub reduction: i32,
    pub is_first: bool,
    pub best_score: i32,
}

impl<G: Evaluation> Search<'_, G> {
    /// The score of the position, or a bound on it outside the window.
    #[inline(always)]
    pub fn search(&mut self, request: Request) -> i32 {
        if request.depth <= 0 {
            return self.quiescence(request.alpha, request.beta, request.ply, 0);
        }
        accelerated(
            #[inline(always)]
            || self.search_node(request),
        )
    }

    #[inline(always)]
    fn search_node(&mut self, mut request: Request) -> i32 {
        let ply = request.ply;
        if let Some(score) = self.terminal_score(ply) {
            return score;
        }
        if let Some(score) = self.tablebase_score(request) {
            return score;
        }
        // Mate distance pruning: no line from here can beat a win that is already nearer to the root.
        request.alpha = request.alpha.max(loss_at(ply));
        request.beta = request.beta.min(win_at(ply));
        if request.alpha >= request.beta.min(win_at(ply + 1)) {
            return request.alpha;
        }
        request.depth = request.depth.min(MAX_PLY as i32);

        // A quick evaluation costs nothing while the table's line is still on its way from memory.
        let correction = self.correction(ply);
        let in_danger = self.frames[ply].in_danger;
        let early_evaluation = (!G::IS_SLOW && !in_danger).then(|| self.evaluate(ply));
        let is_clear = early_evaluation.is_some_and(|raw| self.is_clear_cut(request, self.corrected(raw, correction)));
        let entry = if is_clear { None } else { self.probe(ply) };
        if !request.is_pv_node()
            && let Some(entry) = entry
            && entry.depth >= request.depth
            && entry.settles(request.beta)
            && self.position.halfmove_clock() < TRUSTED_CLOCK
        {
            return entry.score;
        }

        let (raw_evaluation, may_mate) = match early_evaluation {
            Some(evaluation) => (evaluation, None),
            None if in_danger => (UNKNOWN, Some(false)),
            None => self.recall_or_evaluate(entry, ply),
        };
        let mut node = self.examine(request, entry, raw_evaluation, correction);
        node.may_mate = G::HAS_CHECKS && may_mate.unwrap_or(true) && !self.task.skill.is_limited();
        self.review_last_move(&mut node);
        if !request.is_pv_node()
            && let Some(score) = self.prune_node(&node)
        {
            return score;
        }
        // Internal iterative reduction: with no move to try first, a shallower search is the cheap way to find one.
        if node.hash_move.is_none()
            && request.depth >= INTERNAL_REDUCTION_DEPTH
            && (request.is_pv_node() || request.is_cut_node)
        {
            node.request.depth -= 1;
        }
        if G::HAS_CHECKS && node.may_mate { self.search_after_proof(&mut node) } else { self.search_moves(&node) }
    }

    #[inline(always)]
    fn examine(&mut self, request: Request, entry: Option<Entry>, raw_evaluation: i32, correction: i32) -> Node<G> {
        let ply = request.ply;
        let in_danger = self.frames[ply].in_danger;
        let evaluation = if in_danger { UNKNOWN } else { self.corrected(raw_evaluation, correction) };
        self.frames[ply].evaluation = evaluation;
        self.frames[ply].threats = if in_danger { 0 } else { self.judgement.threats };
        self.frames[ply + 1].killer = None;
        let hash_move = self.hash_move(entry);
        Node {
            request,
            entry,
            hash_move,
            has_noisy_hash_move: hash_move.is_some_and(|chosen| self.position.is_noisy(chosen)),
            excluded: None,
            in_danger,
            may_mate: false,
            was_pv: request.is_pv_node() || entry.is_some_and(|entry| entry.was_pv),
            raw_evaluation,
            evaluation,
            doubt: correction.abs(),
            improving: ply >= 2 && evaluation > self.frames[ply - 2].evaluation,
        }
    }

    /// Judges the move that led here by what it did to the evaluation.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn review_last_move(&mut self, node: &mut Node<G>) {
        let ply = node.request.ply;
        let before = self.frames[ply - 1].evaluation;
        if node.in_danger || before == UNKNOWN {
            return;
        }
        let gain = -node.evaluation - before - G::STYLE.least_gain;
        if let Some(route) = self.frames[ply].last_quiet {
            let bonus = (G::STYLE.evaluation_bonus_slope * gain * 100 / G::VOLATILITY)
                .clamp(-EVALUATION_BONUS_LIMIT, EVALUATION_BONUS_LIMIT);
            self.histories.reward_butterfly(&self.parent_context(ply), &route, bonus);
        }
        node.request.depth += i32::from(self.frames[ply].reduction >= HINDSIGHT_REDUCTION && gain > 0);
        let has_backfired = self.frames[ply].reduction > 0 && -gain > Self::margin(G::STYLE.hindsight_margin);
        node.request.depth -= i32::from(has_backfired && node.request.depth > 1);
    }

    #[inline(always)]
    pub fn search_moves(&mut self, node: &Node<G>) -> i32 {
        accelerated(
            #[inline(always)]
            || self.try_moves(node),
        )
    }

    #[inline(always)]
    fn try_moves(&mut self, node: &Node<G>) -> i32 {
        let Request { mut alpha, beta, depth, ply, .. } = node.request;
        let context = self.context(ply);
        let mut picker = Picker::<G>::new(node.hash_move, self.frames[ply].killer);
        let mut failures = ArrayVec::<G::Move, REMEMBERED_FAILURES>::new();
        let mut best_score = -INFINITY;
        let mut best_move = None;
        let mut tried = Tried::default();
        let mut prefetched = None;
        if G::HAS_CHECKS && node.may_mate {
            picker.spare_checks(&mut self.frames[ply].lists);
        }

        while let Some(chosen) = self.pick(&mut picker, &context, ply) {
            if Some(chosen) == node.excluded {
                continue;
            }
            if Some(chosen) != prefetched {
                self.prefetch_child(depth, chosen);
            }
            let candidate = Candidate::new(&self.position, chosen);
            let history = self.merit(&context, &candidate, picker.stage(), ply);
            tried.count += 1;
            // Until some move avoids a forced loss, every move must be seen.
            if !is_loss(best_score) && self.prune_move(node, alpha, &candidate, history, &tried, &mut picker) {
                continue;
            }
            let extension = match self.extension(node, picker.stage()) {
                Extension::Plies(plies) => plies,
                Extension::Cutoff(score) => return score,
            };
            if G::HAS_CHECKS && node.may_mate {
                self.frames[ply].lists.searched.push(chosen);
            }
            let is_first = best_score == -INFINITY;
            // Once one move has failed the next is likely to, so its successor's entry can be sent for a whole search early.
            prefetched = if is_first || !Self::probes_below(depth) { None } else { self.frames[ply].lists.peek() };
            if let Some(next) = prefetched {
                self.prefetch_child(depth, next);
            }
            let undo = self.make(ply, depth, &candidate);
            let reduction = if is_first { 0 } else { self.reduction(node, &candidate, history, tried.count) };
            let descent = Descent { depth: depth - 1 + extension, reduction, is_first, best_score };
            let score = self.descend(Request { alpha, ..node.request }, descent);
            self.position.unmake(chosen, undo);
            if self.aborted {
                return DRAW;
            }

            best_score = best_score.max(score);
            if score > alpha {
                (alpha, best_move) = (score, Some(chosen));
                if node.request.is_pv_node() {
                    self.extend_line(ply, chosen);
                }
                if score >= beta {
                    self.learn_from_cutoff(node, &context, &candidate, &failures);
                    break;
                }
            } else {
                failures.try_push(chosen).ok();
                tried.note_refutation(&candidate, self.frames[ply + 1].refuted_on);
            }
            if !is_loss(best_score) {
                self.prune_stages(node, alpha, &mut picker);
            }
        }

        // What a shallow search finds beyond beta is mostly hope.
        if best_score > beta && !is_decisive(best_score) && !is_decisive(beta) {
            best_score = (best_score * depth + beta) / (depth + 1);
        }
        match (best_score == -INFINITY, node.excluded.is_some()) {
            (true, true) => alpha,
            (true, false) => self.score_without_moves(ply),
            (false, true) => best_score,
            (false, false) => self.conclude(node, best_score, best_move),
        }
    }

    /// Searches the move just made: late moves first reduced and with a null window, and again if they surprise.
    #[inline(always)]
    pub fn descend(&mut self, parent: Request, descent: Descent) -> i32 {
        let Request { alpha, beta, ply, is_cut_node, .. } = parent;
        let Descent { mut depth, .. } = descent;
        let mut score = INFINITY;
        let reduced = (depth - descent.reduction).max(1);
        if reduced < depth {
            self.frames[ply + 1].reduction = depth - reduced;
            score = -self.search(Request::null_window(-alpha, reduced, ply + 1, true));
            self.frames[ply + 1].reduction = 0;
            if score <= alpha || self.aborted {
                return score;
            }
            depth += i32::from(score > descent.best_score + Self::margin(DEEPER_RESEARCH_MARGIN));
            depth -= i32::from(score < descent.best_score + Self::margin(SHALLOWER_RESEARCH_MARGIN));
            if depth == reduced && !parent.is_pv_node() {
                return score;
            }
        }
        if !(parent.is_pv_node() && descent.is_first) {
            score = -self.search(Request::null_window(-alpha, depth, ply + 1, !is_cut_node));
        }
        if parent.is_pv_node() && score > alpha && !self.aborted {
            self.frames[ply + 1].line.clear();
            score = -self.search(Request { alpha: -beta, beta: -alpha, depth, ply: ply + 1, is_cut_node: false });
        }
        score
    }

    /// Credits the move that failed high, at the cost of those tried before it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn learn_from_cutoff(&mut self, node: &Node<G>, context: &Context, best: &Candidate<G>, failures: &[G::Move]) {
        let bonus = history::bonus::<G>(node.request.depth);
        self.histories.reward(&self.position, context, best, bonus);
        let frame = &mut self.frames[node.request.ply];
        if best.is_noisy {
            frame.refuted_on = Some(best.route.to);
        } else {
            frame.killer = Some(best.chosen);
        }
        for &failure in failures {
            let failure = Candidate::new(&self.position, failure);
            // That a capture was best says nothing against the quiet moves.
            if failure.is_noisy || !best.is_noisy {
                self.histories.reward(
                    &self.position,
                    context,
                    &failure,
                    -bonus * G::STYLE.history_penalty_percent / 100,
                );
            }
        }
    }

    /// Stores a node's result, and learns how far off its static evaluation was.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn conclude(&mut self, node: &Node<G>, score: i32, best_move: Option<G::Move>) -> i32 {
        let Request { beta, depth, ply, .. } = node.request;
        let bound = match best_move {
            None => Bound::Upper,
            Some(_) if score >= beta => Bound::Lower,
            Some(_) => Bound::Exact,
        };
        let packed = best_move.map_or(0, G::pack);
        let entry =
            Entry { best_move: packed, score, evaluation: node.raw_evaluation, depth, bound, was_pv: node.was_pv };
        self.store(ply, entry);
        // A refutation was expected and none was found, which speaks for the move that led here.
        if let Some(route) = self.frames[ply].last_quiet.filter(|_| best_move.is_none() && node.request.is_cut_node) {
            self.histories.reward_quiet(&self.parent_context(ply), &route, history::bonus::<G>(depth));
        }
        if let Some((route, victim)) = self.frames[ply].last_noisy.filter(|_| best_move.is_none()) {
            self.histories.reward_noisy(!self.position.side(), &route, victim, G::STYLE.unanswered_bonus);
        }
        let is_positional = best_move.is_none_or(|best| !self.position.is_noisy(best));
        if !node.in_danger && is_positional && !is_decisive(score) && entry.settles(node.evaluation) {
            self.corrections.learn(self.frames[ply].places, score - node.evaluation, depth * G::STYLE.correction_rate);
        }
        score
    }
}
