//! Quiescence: captures are played out, so that the evaluation sees only calm positions.

use super::negamax::Request;
use super::parameters::*;
use super::picker::{Candidate, Picker, PickerStage};
use super::score::{DRAW, INFINITY, UNKNOWN, is_loss, undecided, win_at};
use super::steps::Search;
use super::table::{Bound, Entry};
use crate::base::cpu::accelerated;
use crate::engine::eval::Evaluation;

impl<G: Evaluation> Search<'_, G> {
    /// `plies` counts from the end of the full search.
    #[inline(always)]
    pub fn quiescence(&mut self, alpha: i32, beta: i32, ply: usize, plies: u32) -> i32 {
        accelerated(
            #[inline(always)]
            || self.quiescence_node(alpha, beta, ply, plies),
        )
    }

    #[inline(always)]
    fn quiescence_node(&mut self, mut alpha: i32, beta: i32, ply: usize, plies: u32) -> i32 {
        if let Some(score) = self.terminal_score(ply) {
            return score;
        }
        if let Some(score) = self.tablebase_score(Request { alpha, beta, depth: 0, ply, is_cut_node: false }) {
            return score;
        }
        // No line from here can beat a mate that is nearer to the root.
        if G::HAS_CHECKS && alpha >= win_at(ply + 1) {
            return alpha;
        }
        let correction = self.correction(ply);
        let in_danger = self.frames[ply].in_danger;
        let is_pv_node = alpha + 1 < beta;
        // Where nodes are quick, waiting for the table costs more than searching one again.
        let entry = if G::IS_SLOW { self.probe(ply) } else { None };
        if !is_pv_node && let Some(entry) = entry.filter(|entry| entry.settles(beta)) {
            return entry.score;
        }
        let (evaluation, may_mate) = if in_danger { (UNKNOWN, None) } else { self.recall_or_evaluate(entry, ply) };
        let stand_pat = if in_danger { -INFINITY } else { self.corrected(evaluation, correction) };
        let was_pv = entry.is_some_and(|entry| entry.was_pv);
        let mut result = Entry { best_move: 0, score: stand_pat, evaluation, depth: 0, bound: Bound::Upper, was_pv };
        if stand_pat >= beta {
            return self.remember(ply, Entry { bound: Bound::Lower, ..result });
        }
        if G::HAS_CHECKS
            && plies < QUIESCENCE_MATE_PLIES
            && may_mate.unwrap_or(is_pv_node && !in_danger)
            && let Some(score) = self.mate_in_one(ply)
        {
            return score;
        }
        alpha = alpha.max(stand_pat);

        let recapture_square = self.frames[ply].last_destination;
        let context = self.context(ply);
        let mut picker = Picker::<G>::new(self.hash_move(entry), None);
        picker.skips_exchanges = !in_danger;
        let mut searched = 0;
        loop {
            // In danger every move is tried, until one shows that the game is not lost.
            let is_safe = !is_loss(result.score);
            if is_safe {
                picker.skip(&PickerStage::AFTER_WINNING_NOISY);
            }
            let Some(chosen) = self.pick(&mut picker, &context, ply) else {
                break;
            };
            let candidate = Candidate::new(&self.position, chosen);
            if is_safe && !candidate.is_noisy {
                continue;
            }
            if is_safe && Some(candidate.route.to) != recapture_square {
                let best_case =
                    stand_pat + self.position.spoils(chosen).gain + Self::margin(G::STYLE.quiescence_futility_margin);
                if !in_danger && best_case <= alpha {
                    result.score = result.score.max(undecided(best_case));
                    continue;
                }
                if searched >= G::STYLE.quiescence_moves || plies >= QUIESCENCE_OPEN_PLIES {
                    continue;
                }
            }
            self.prefetch_child(0, chosen);
            let least = G::STYLE.quiescence_least_exchange.max(alpha - stand_pat - G::STYLE.quiescence_exchange_slack);
            if !in_danger && picker.stage() != PickerStage::HashMove && !self.position.exchange_at_least(chosen, least)
            {
                continue;
            }
            let undo = self.make(ply, 0, &candidate);
            let score = -self.quiescence(-beta, -alpha, ply + 1, plies + 1);
            self.position.unmake(chosen, undo);
            if self.aborted {
                return DRAW;
            }
            searched += 1;
            result.score = result.score.max(score);
            if score > alpha {
                (alpha, result.best_move) = (score, G::pack(chosen));
                if is_pv_node {
                    self.extend_line(ply, chosen);
                }
                if score >= beta {
                    result.bound = Bound::Lower;
                    self.frames[ply].refuted_on = candidate.is_noisy.then_some(candidate.route.to);
                    break;
                }
            }
        }
        if result.score == -INFINITY {
            return self.score_without_moves(ply);
        }
        self.remember(ply, result)
    }

    #[inline(always)]
    fn remember(&self, ply: usize, result: Entry) -> i32 {
        if G::IS_SLOW {
            self.store(ply, result);
        }
        result.score
    }
}
