//! The root: iterative deepening, aspiration windows, several best lines, and the decision to move.

use std::cmp::Reverse;
use std::time::Duration;

use super::negamax::{Descent, Request};
use super::parameters::*;
use super::picker::Candidate;
use super::score::{DRAW, INFINITY, UNKNOWN, distance, is_decisive, is_loss, win_at};
use super::steps::Search;
use super::time::Confidence;
use super::{Line, Progress, Score};
use crate::engine::eval::Evaluation;
use crate::rules::game::Game;

struct RootMove<G: Game> {
    /// The move, and the line expected after it.
    line: Vec<G::Move>,
    /// The score that goes with the line.
    score: i32,
    /// Whether the move failed high, so that the true score may be greater.
    is_lower_bound: bool,
    /// The depth at which the line was found.
    depth: i32,
    /// The nodes spent on this move in all iterations.
    nodes: u64,
}

impl<G: Evaluation> Search<'_, G> {
    pub fn deepen_iteratively(&mut self, report: Progress<G::Move>) -> Line<G::Move> {
        let mut moves = self.first_impressions();
        let count = self.task.lines.clamp(1, moves.len());
        let mut lines = self.lines_of(&moves[..count]);
        let last_depth = self.task.limits.last_depth().min(self.task.skill.depth_limit().unwrap_or(MAX_DEPTH)) as i32;
        let mut proof_nodes = 0;
        let mut move_stability = 0;
        let mut score_stability = 0;
        loop {
            let previous_move = moves[0].line[0];
            let previous_score = moves[0].score;
            self.iterate(&mut moves, count, &mut proof_nodes);
            if !self.aborted || Self::is_fit_to_show(&moves[..count]) {
                lines = self.lines_of(&moves[..count]);
            }
            self.poll();
            report(&lines);
            self.control.release_helpers();

            let best = &moves[0];
            move_stability = if best.line[0] == previous_move { move_stability + 1 } else { 0 };
            score_stability = if best.score == previous_score { score_stability + 1 } else { 0 };
            if self.thread == 0 {
                let node_share = best.nodes as f64 / self.nodes.max(1) as f64;
                let score_fall = previous_score - best.score;
                let limit = self.budget.soft_limit(Confidence { node_share, stability: move_stability, score_fall });
                self.soft_limit =
                    if self.is_obvious(&moves, score_stability) { limit.and(Some(Duration::ZERO)) } else { limit };
            }
            // Whoever hears a report may stop the search.
            if self.aborted || self.control.is_stopped() || self.root_depth == last_depth || self.is_settled(best) {
                return lines.swap_remove(0);
            }
        }
    }

    /// Searches a ply deeper, and brings the best `count` moves to the front.
    fn iterate(&mut self, moves: &mut [RootMove<G>], count: usize, proof_nodes: &mut u64) {
        self.root_depth += 1;
        self.selective_depth = 0;
        let proof = if G::HAS_CHECKS { self.prove_at_root(moves[0].score, proof_nodes) } else { None };
        self.put_first(moves, proof.as_deref());
        for rank in 0..count {
            self.aspiration_search(&mut moves[rank..]);
        }
        // After an abort, the lines that this iteration did not reach stay behind those that it did.
        moves[..count].sort_by_key(|root| Reverse((root.depth, root.score)));
        self.put_first(moves, proof.as_deref());
    }

    /// Whether the lines of an unfinished iteration may replace the last ones. Scores of two depths may contradict
    /// their order, and a position is not lost until every defence has been tried.
    fn is_fit_to_show(best: &[RootMove<G>]) -> bool {
        best.is_sorted_by_key(|root| Reverse(root.score)) && !is_loss(best[0].score)
    }

    /// The moves ranked by a look at each, so that there is a sensible answer however soon the search is stopped.
    fn first_impressions(&mut self) -> Vec<RootMove<G>> {
        (self.frames[0].evaluation, self.frames[0].threats) =
            if self.position.in_danger() { (UNKNOWN, 0) } else { (self.evaluate(0), self.judgement.threats) };
        let mut moves = Vec::with_capacity(self.task.moves.len());
        for &chosen in &self.task.moves {
            let undo = self.make(0, 0, &Candidate::new(&self.position, chosen));
            // Every move gets its look, even if the search has been stopped already.
            self.aborted = false;
            let known =
                self.terminal_score(1).or_else(|| self.tablebase_score(Request::null_window(DRAW, 0, 1, false)));
            let score = -known.unwrap_or_else(|| self.evaluate(1));
            self.position.unmake(chosen, undo);
            moves.push(RootMove { line: vec![chosen], score, is_lower_bound: false, depth: 1, nodes: 0 });
        }
        self.restart_count();
        moves.sort_by_key(|root| Reverse(root.score));
        moves
    }

    /// Makes a proved mate the best line, unless a shorter one is known. Alpha-beta may be many plies from seeing it.
    fn put_first(&self, moves: &mut [RootMove<G>], proof: Option<&[G::Move]>) {
        let Some(line) = proof.map(<[_]>::to_vec) else { return };
        let score = win_at(line.len());
        if score > moves[0].score
            && let Some(index) = moves.iter().position(|root| root.line[0] == line[0])
        {
            moves[index] = RootMove { line, score, is_lower_bound: false, depth: self.root_depth, ..moves[index] };
            moves[..=index].rotate_right(1);
        }
    }

    /// Brings the best of `moves` to the front, in a narrow window round the last score that widens when it fails.
    fn aspiration_search(&mut self, moves: &mut [RootMove<G>]) {
        let is_steady = self.root_depth >= ASPIRATION_DEPTH && !is_decisive(moves[0].score);
        let mut width = if is_steady { Self::margin(G::STYLE.aspiration_window) } else { 2 * INFINITY };
        let (mut alpha, mut beta) = ((moves[0].score - width).max(-INFINITY), (moves[0].score + width).min(INFINITY));
        let mut depth = self.root_depth;
        while !self.aborted {
            let score = self.search_root(moves, Request { alpha, beta, depth, ply: 0, is_cut_node: false });
            if score <= alpha {
                (alpha, beta, depth) = ((score - width).max(-INFINITY), (alpha + beta + 1) / 2, self.root_depth);
            } else if score >= beta {
                // A move that fails high is nearly always confirmed, so a little less depth will do.
                (beta, depth) = ((score + width).min(INFINITY), (depth - 1).max(self.root_depth - ASPIRATION_RETREAT));
            } else {
                moves[1..].sort_by_key(|root| Reverse((root.depth, root.score, root.nodes)));
                return;
            }
            width += width / 2;
        }
    }

    fn search_root(&mut self, moves: &mut [RootMove<G>], mut request: Request) -> i32 {
        let mut best_score = -INFINITY;
        let last_tried = if G::HAS_DROPS {
            ROOT_MOVES_BASE + ROOT_MOVES_SLOPE * self.root_depth.pow(2) as usize
        } else {
            usize::MAX
        };
        for index in 0..moves.len() {
            let chosen = moves[index].line[0];
            let nodes_before = self.nodes;
            let candidate = Candidate::new(&self.position, chosen);
            if index > last_tried && !candidate.is_noisy && !is_decisive(best_score) {
                continue;
            }
            let undo = self.make(0, request.depth, &candidate);
            let is_calm = index >= ROOT_FULL_DEPTH_MOVES && !candidate.is_noisy && !self.frames[1].in_danger;
            let reduction =
                (Self::base_reduction(request.depth, index as i32) + G::STYLE.reduction_root) / PLY_FRACTIONS;
            let descent = Descent {
                depth: request.depth - 1,
                reduction: reduction * i32::from(is_calm),
                is_first: index == 0,
                best_score,
            };
            let score = self.descend(request, descent);
            self.position.unmake(chosen, undo);
            let root = &mut moves[index];
            root.nodes += self.nodes - nodes_before;
            if self.aborted {
                break;
            }
            best_score = best_score.max(score);
            if score > request.alpha {
                root.line.truncate(1);
                root.line.extend_from_slice(&self.frames[1].line);
                (root.score, root.depth, request.alpha) = (score, self.root_depth, score);
                root.is_lower_bound = score >= request.beta;
                moves[..=index].rotate_right(1);
                if score >= request.beta {
                    break;
                }
            }
        }
        best_score
    }

    /// Whether more time is unlikely to change the move. `score_stability` counts the iterations that kept its score.
    fn is_obvious(&self, moves: &[RootMove<G>], score_stability: i32) -> bool {
        let score = moves[0].score;
        let is_confirmed = match Score::of(score) {
            // A long mate is given longer, since the next search must find it again, or a shorter one.
            Score::Mate(length @ 1..) if score_stability >= length => true,
            Score::Mate(_) => self.root_depth >= distance(score) + DECISIVE_DEPTH_SURPLUS,
            Score::Centipawns(_) | Score::TableWin(_) | Score::TableLoss(_) => false,
        };
        is_confirmed || (moves.len() == 1 && self.root_depth >= FORCED_MOVE_DEPTH)
    }

    /// Whether another iteration is not worth starting.
    fn is_settled(&self, best: &RootMove<G>) -> bool {
        let has_mate = |most: u32| matches!(Score::of(best.score), Score::Mate(length @ 1..) if length as u32 <= most);
        let is_time_up = |limit| !self.control.is_pondering() && self.control.elapsed() >= limit;
        self.task.limits.mate.is_some_and(has_mate) || self.soft_limit.is_some_and(is_time_up)
    }

    fn lines_of(&self, best: &[RootMove<G>]) -> Vec<Line<G::Move>> {
        let line_of = |root: &RootMove<G>| Line {
            depth: root.depth as u32,
            selective_depth: self.selective_depth.max(root.line.len()) as u32,
            score: Score::of(root.score),
            is_lower_bound: root.is_lower_bound,
            moves: root.line.clone(),
        };
        best.iter().map(line_of).collect()
    }
}
