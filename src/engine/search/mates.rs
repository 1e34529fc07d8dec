//! Where the search asks the prover for a mate: at the root, at deep nodes, and for one move at the horizon.

use super::negamax::{Node, Request};
use super::parameters::*;
use super::proof::{Finding, Problem};
use super::score::{UNKNOWN, is_loss, win_at};
use super::steps::Search;
use super::table::{Bound, Entry};
use crate::engine::eval::Evaluation;

impl<G: Evaluation> Search<'_, G> {
    /// The score of a mate in one move, if a quick look finds one.
    pub fn mate_in_one(&mut self, ply: usize) -> Option<i32> {
        if !self.has_nodes(MATE_PROBE_CHECKS as u64) {
            return None;
        }
        let (mate, made) = self.prover.mate_in_one(&mut self.position);
        self.nodes += made;
        Some(self.adopt_mate(ply, &[mate?], MAX_DEPTH as i32))
    }

    /// Searches a node's moves, after a look for a mate by checks that is the longer the deeper the node is.
    pub fn search_after_proof(&mut self, node: &mut Node<G>) -> i32 {
        let Request { alpha, beta, depth, ply, .. } = node.request;
        // Only a mate that beats alpha is news, and a side that has but to hold out longer needs none.
        let plies = PROOF_PLIES.min((win_at(ply) - alpha - 1) as usize);
        if is_loss(beta) {
            return self.search_moves(node);
        }
        if depth < PROOF_DEPTH {
            let mate = if node.hash_move.is_none() { self.mate_in_one(ply) } else { None };
            return mate.unwrap_or_else(|| self.search_moves(node));
        }
        let budget = PROOF_NODES_A_SQUARED_PLY * (depth * depth) as u64;
        self.prover.restart();
        self.prove(ply, plies, budget, PROOF_DOUBT_BASE + (budget / PROOF_NODES_A_DOUBT) as u32, false);
        if self.prover.finding() != Finding::Mate {
            return self.search_moves(node);
        }
        let line = self.prover.line();
        let proved = win_at(ply + line.len());
        if proved < beta && line.len() > 1 {
            // There may be a shorter mate.
            node.request.alpha = alpha.max(proved);
            let score = self.search_moves(node);
            if score > proved || self.aborted {
                return score;
            }
        }
        self.adopt_mate(ply, &line, depth)
    }

    /// Gives the root's prover its share of the nodes so far, and returns the mate if it has now proved one.
    pub fn prove_at_root(&mut self, best_score: i32, spent: &mut u64) -> Option<Vec<G::Move>> {
        let limits = &self.task.limits;
        let plies = limits.mate.map_or(PROOF_PLIES, |moves| (2 * moves as usize).saturating_sub(1));
        let is_needless = best_score >= win_at(plies.min(MAX_PLY)) && self.root_prover.finding() != Finding::Mate;
        if is_needless || self.thread != 0 || self.task.skill.is_limited() {
            return None;
        }
        let advance = limits.nodes.map_or(ROOT_PROOF_NODES, |nodes| (nodes as f64 * ROOT_PROOF_SHARE) as u64);
        let share = if limits.mate.is_some() {
            MATE_PROOF_FACTOR * (self.nodes - *spent)
        } else {
            self.nodes / ROOT_PROOF_DIVISOR
        };
        let due = share.max(advance.min(ROOT_PROOF_NODES));
        let doubt =
            if limits.mate.is_some() { u32::MAX } else { (due / ROOT_PROOF_NODES_A_DOUBT).min(u32::MAX.into()) as u32 };
        while *spent < due && !self.aborted && self.root_prover.finding() == Finding::Open {
            let left = ROOT_PROOF_NODES.min(due - *spent);
            let made = self.prove(0, plies, left, doubt, true);
            *spent += made;
            if made < left {
                break;
            }
        }
        let line = (self.root_prover.finding() == Finding::Mate).then(|| self.root_prover.line())?;
        self.task.moves.contains(&line[0]).then_some(line)
    }

    /// Runs one of the provers on the position at `ply`, and returns the moves that it made. They count as nodes.
    fn prove(&mut self, ply: usize, plies: usize, budget: u64, doubt: u32, is_root: bool) -> u64 {
        let budget = budget.min(self.nodes_left());
        let line = &self.frames[..ply];
        let drawing_keys = &self.task.drawing_keys;
        let is_repetition = |key| line.iter().any(|frame| frame.key == key) || drawing_keys.binary_search(&key).is_ok();
        let problem = Problem { plies: plies.min(MAX_PLY - ply), is_repetition: &is_repetition };
        let prover = if is_root { &mut *self.root_prover } else { &mut *self.prover };
        let made = prover.advance(&mut self.position, &problem, budget, doubt);
        self.nodes += made;
        self.poll();
        made
    }

    /// Makes a proved mate the node's line and its entry, and returns its score.
    fn adopt_mate(&mut self, ply: usize, line: &[G::Move], depth: i32) -> i32 {
        let score = win_at(ply + line.len());
        self.frames[ply].line = line.iter().copied().collect();
        let bound = if line.len() == 1 { Bound::Exact } else { Bound::Lower };
        self.store(ply, Entry { best_move: G::pack(line[0]), score, evaluation: UNKNOWN, depth, bound, was_pv: false });
        score
    }
}
