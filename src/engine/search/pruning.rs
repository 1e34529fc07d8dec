//! The selective part of the search: what to skip, what to search less deeply and what more.

use once_cell::sync::Lazy;

use super::history::Context;
use super::negamax::{Node, Request};
use super::parameters::*;
use super::picker::{Candidate, Picker, PickerStage};
use super::score::{is_decisive, undecided};
use super::steps::Search;
use super::table::{Bound, Entry};
use crate::engine::eval::policy::Policy;
use crate::engine::eval::{Evaluation, Hope};
use crate::rules::game::Game;

const TABLE_SIDE: usize = 64;

fn exact_logarithm(count: usize) -> f64 {
    (count.max(1) as f64).ln()
}

/// The product of the logarithms of a depth and a move's number, in fractions of a ply.
static LATENESS: Lazy<[[i16; TABLE_SIDE]; TABLE_SIDE]> = Lazy::new(|| {
    let entry = |depth, number| (f64::from(PLY_FRACTIONS) * exact_logarithm(depth) * exact_logarithm(number)) as i16;
    std::array::from_fn(|depth| std::array::from_fn(|number| entry(depth, number)))
});

/// The natural logarithm of a count, in the same fractions.
#[inline(always)]
fn logarithm(count: i32) -> i32 {
    static LOGARITHMS: Lazy<[i16; TABLE_SIDE]> =
        Lazy::new(|| std::array::from_fn(|count| (f64::from(PLY_FRACTIONS) * exact_logarithm(count)) as i16));
    LOGARITHMS[(count as usize).min(TABLE_SIDE - 1)].into()
}

/// What a node has learnt from the moves that it has looked at.
#[derive(Default)]
pub struct Tried {
    pub count: i32,
    /// A piece that was captured when a quiet move left it standing, and so must move now.
    threatened: Option<usize>,
}

impl Tried {
    #[inline(always)]
    pub fn note_refutation<G: Game>(&mut self, failure: &Candidate<G>, capture: Option<usize>) {
        self.threatened = self.threatened.or(capture.filter(|&square| !failure.is_noisy && square != failure.route.to));
    }
}

pub enum Extension {
    Plies(i32),
    /// Other moves fail high too, so the node needs no more search.
    Cutoff(i32),
}

impl<G: Evaluation> Search<'_, G> {
    /// Whether a shallow node stands so far above `beta` that it is not worth waiting for the table's word on it.
    #[inline(always)]
    pub fn is_clear_cut(&self, request: Request, evaluation: i32) -> bool {
        let Request { beta, ply, .. } = request;
        // Hindsight may yet give the node a ply.
        let depth = request.depth + i32::from(self.frames[ply].reduction >= HINDSIGHT_REDUCTION);
        let margin = Self::reverse_futility_margin(depth);
        (request.depth <= CLEAR_CUT_DEPTH) & !request.is_pv_node() & !is_decisive(beta) & (evaluation - margin >= beta)
    }

    #[inline(always)]
    fn reverse_futility_margin(depth: i32) -> i32 {
        Self::margin(G::STYLE.reverse_futility_base) + Self::margin(G::STYLE.reverse_futility_margin) * depth
    }

    /// Reverse futility, razoring, null move and ProbCut: a score for a non-PV node that is not worth its moves.
    #[inline(always)]
    pub fn prune_node(&mut self, node: &Node<G>) -> Option<i32> {
        let Request { alpha, beta, depth, ply, .. } = node.request;
        if node.in_danger || is_decisive(beta) {
            return None;
        }
        let searched = node.entry.filter(|entry| entry.settles(node.evaluation));
        let estimate = searched.map_or(node.evaluation, |entry| entry.score);
        // What is proved holds at any depth.
        if is_decisive(estimate) {
            return Some(estimate);
        }

        let margin = Self::reverse_futility_margin(depth - i32::from(node.improving))
            + node.doubt * G::STYLE.reverse_futility_doubt / 16;
        if depth <= REVERSE_FUTILITY_DEPTH && !node.was_pv && estimate - margin >= beta {
            return Some((estimate + beta) / 2);
        }
        if depth <= RAZOR_DEPTH && estimate + Self::margin(G::STYLE.razor_margin) * depth < alpha {
            let score = self.quiescence(alpha, beta, ply, 0);
            if score <= alpha {
                return Some(score);
            }
        }
        let may_pass = ply >= self.null_moves_from && self.frames[ply].last_destination.is_some();
        if depth >= NULL_MOVE_DEPTH
            && estimate + G::STYLE.null_move_slack >= beta
            && may_pass
            && let Some(score) = self.null_move_cutoff(node, estimate)
        {
            return Some(score);
        }
        let ample = beta + Self::margin(G::STYLE.stored_cut_margin);
        if let Some(entry) = node.entry
            && matches!(entry.bound, Bound::Lower | Bound::Exact)
            && entry.depth + STORED_CUT_SLACK >= depth
            && entry.score >= ample
            && !is_decisive(entry.score)
        {
            return Some(ample);
        }
        if depth >= PROBCUT_DEPTH { self.probcut(node) } else { None }
    }

    /// ProbCut: a capture that is far above `beta` in a shallow search would be above it in a full one.
    #[inline(always)]
    fn probcut(&mut self, node: &Node<G>) -> Option<i32> {
        let Request { beta, depth, ply, is_cut_node, .. } = node.request;
        let threshold = undecided(beta + Self::margin(G::STYLE.probable_cut_margin));
        let reduced = depth - PROBCUT_REDUCTION;
        if node.entry.is_some_and(|entry| entry.score < threshold) {
            return None;
        }
        let context = self.context(ply);
        let mut picker = Picker::<G>::new(None, None);
        picker.skip(&PickerStage::AFTER_WINNING_NOISY);
        picker.skips_exchanges = true;
        while let Some(chosen) = self.pick(&mut picker, &context, ply) {
            if !self.position.exchange_at_least(chosen, (threshold - node.evaluation).max(0)) {
                continue;
            }
            let undo = self.make(ply, reduced, &Candidate::new(&self.position, chosen));
            let mut score = -self.quiescence(-threshold, 1 - threshold, ply + 1, 0);
            if score >= threshold {
                score = -self.search(Request::null_window(1 - threshold, reduced, ply + 1, !is_cut_node));
            }
            self.position.unmake(chosen, undo);
            if score >= threshold && !self.aborted {
                let best_move = G::pack(chosen);
                let evaluation = node.raw_evaluation;
                let was_pv = node.was_pv;
                self.store(
                    ply,
                    Entry { best_move, score, evaluation, depth: reduced + 1, bound: Bound::Lower, was_pv },
                );
                return Some(if is_decisive(score) { score } else { score - (threshold - beta) });
            }
        }
        None
    }

    /// Null move: if the opponent cannot reach `beta` even with a free move, a real move will do at least as well.
    fn null_move_cutoff(&mut self, node: &Node<G>, estimate: i32) -> Option<i32> {
        let Request { beta, depth, ply, is_cut_node, .. } = node.request;
        let surplus = ((estimate - beta) / Self::margin(NULL_MOVE_SURPLUS_DIVISOR)).min(NULL_MOVE_SURPLUS_LIMIT);
        let reduced = depth - G::STYLE.null_move_reduction - depth / NULL_MOVE_DEPTH_DIVISOR - surplus;
        let undo = self.make_null(ply, reduced + 1)?;
        let score = -self.search(Request::null_window(1 - beta, reduced, ply + 1, !is_cut_node));
        self.position.unmake_null(undo);
        if score < beta {
            return None;
        }
        if depth >= NULL_MOVE_VERIFICATION_DEPTH && self.null_moves_from == 0 {
            self.null_moves_from = ply + reduced.max(1) as usize;
            let verified = self.search(Request::null_window(beta, reduced, ply, false));
            self.null_moves_from = 0;
            if verified < beta {
                return None;
            }
        }
        Some(if is_decisive(score) { beta } else { score })
    }

    /// The history of the move just picked, blended with its rank if the policy had a say in that.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn merit(&self, context: &Context, candidate: &Candidate<G>, stage: PickerStage, ply: usize) -> i32 {
        let history = self.histories.of(&self.position, context, candidate);
        if G::Policy::ROWS == 0 || stage != PickerStage::Quiet {
            return history;
        }
        history + (self.frames[ply].lists.last_rank - history) * G::STYLE.promise_percent / 100
    }

    /// Spares the picker from generating moves that only a good history could save from being futile.
    #[inline(always)]
    pub fn prune_stages(&self, node: &Node<G>, alpha: i32, picker: &mut Picker<G>) {
        if Self::is_futile(node, alpha, node.request.depth - 1) && !self.position.needs_rescue() {
            picker.skip(&[PickerStage::Quiet]);
        }
    }

    /// Whether a quiet move searched to `depth` could hardly bring the evaluation up to `alpha`.
    /// The evaluation has no say in the hunt for a shorter mate.
    #[inline(always)]
    fn is_futile(node: &Node<G>, alpha: i32, depth: i32) -> bool {
        let best_case = node.evaluation + Self::margin(G::STYLE.futility_base + G::STYLE.futility_margin * depth);
        !node.in_danger && depth <= FUTILITY_DEPTH && best_case <= alpha && !is_decisive(alpha)
    }

    /// Whether all that is known of a move together speaks against it: its gain, its history and its number.
    #[inline(always)]
    fn is_hopeless(node: &Node<G>, alpha: i32, hope: &Hope, (gain, history, number): (i32, i32, i32)) -> bool {
        let best_case = node.evaluation
            + hope.base
            + hope.a_ply * node.request.depth
            + hope.gain_percent * gain.min(HOPE_GAIN_LIMIT) / 100
            + history / hope.history_divisor
            - hope.lateness * logarithm(number) / PLY_FRACTIONS
            + hope.cut_node * i32::from(node.request.is_cut_node)
            + hope.improving * i32::from(node.improving);
        !node.in_danger && !node.request.is_pv_node() && best_case < alpha && !is_decisive(alpha)
    }

    /// Futility, late move, history and SEE pruning: whether to skip a move.
    /// When the same would hold for the moves after it, the picker is told to skip those too.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn prune_move(
        &self,
        node: &Node<G>,
        alpha: i32,
        &Candidate { chosen, route, is_noisy }: &Candidate<G>,
        history: i32,
        tried: &Tried,
        picker: &mut Picker<G>,
    ) -> bool {
        let depth = node.request.depth;
        let stage = picker.stage();
        if G::HAS_CHECKS && stage == PickerStage::SparedChecks {
            // A sacrifice is left to the prover.
            return !self.position.exchange_at_least(chosen, 0);
        }
        if is_noisy {
            if let Some(hope) = &G::STYLE.sacrifice_hope
                && stage == PickerStage::LosingNoisy
                && Self::is_hopeless(node, alpha, hope, (self.position.spoils(chosen).gain, history, tried.count))
            {
                return true;
            }
            if depth <= NOISY_FUTILITY_DEPTH && !node.in_danger && !is_decisive(alpha) {
                let hope = self.position.spoils(chosen).gain + Self::margin(G::STYLE.noisy_futility_margin) * depth;
                if node.evaluation + hope <= alpha {
                    return true;
                }
            }
            let margin = -Self::margin(G::STYLE.noisy_exchange_margin) * depth;
            return stage == PickerStage::LosingNoisy
                && depth <= EXCHANGE_PRUNING_DEPTH
                && !self.position.exchange_at_least(chosen, margin);
        }
        if route.is_rescue {
            return false;
        }
        let number = tried.count;
        let reduced =
            (depth - 1 - Self::base_reduction(depth, number) / PLY_FRACTIONS + history / G::STYLE.history_a_ply).max(0);
        let most = (G::STYLE.late_move_base + depth * depth) * G::STYLE.late_move_percent / 100;
        let is_late = number > if node.improving { most } else { most / 2 };
        // A sharp drop is after the king, which the evaluation cannot foresee.
        let is_futile = stage != PickerStage::SharpDrops && Self::is_futile(node, alpha, reduced);
        let is_hopeless = stage != PickerStage::HashMove
            && G::STYLE
                .quiet_hope
                .as_ref()
                .is_some_and(|hope| Self::is_hopeless(node, alpha, hope, (0, history, number)));
        let has_failed = is_hopeless || (depth <= HISTORY_PRUNING_DEPTH && history < -HISTORY_PRUNING_MARGIN * depth);
        // A policy has put the escapes first already.
        let threatened = tried.threatened.filter(|_| G::Policy::ROWS == 0);
        let is_escape = threatened == Some(route.from);
        if stage != PickerStage::Killer && (is_futile || ((is_late || has_failed) && !is_escape)) {
            if is_futile || stage != PickerStage::Quiet || threatened.is_none() {
                picker.skip(&[stage]);
            }
            return true;
        }
        let margin = -Self::margin(G::STYLE.quiet_exchange_margin) * (reduced + 1).pow(2);
        reduced <= EXCHANGE_PRUNING_DEPTH && !self.position.exchange_at_least(chosen, margin)
    }

    /// Singular extension: extends the hash move if no other comes close to it.
    #[inline(always)]
    pub fn extension(&mut self, node: &Node<G>, stage: PickerStage) -> Extension {
        let Request { beta, depth, ply, is_cut_node, .. } = node.request;
        if stage != PickerStage::HashMove || depth < G::STYLE.singular_depth || ply as i32 >= 2 * self.root_depth {
            return Extension::Plies(0);
        }
        let Some(entry) = node.entry.filter(|entry| {
            matches!(entry.bound, Bound::Lower | Bound::Exact)
                && entry.depth + SINGULAR_ENTRY_SLACK >= depth
                && !is_decisive(entry.score)
        }) else {
            return Extension::Plies(0);
        };
        let threshold = undecided(entry.score - Self::margin(G::STYLE.singular_margin) * depth / 16);
        // This ply's lists are still unused, so the trial search may have them.
        let request = Request::null_window(threshold, (depth - 1) / 2, ply, is_cut_node);
        let others = self.search_moves(&Node { request, excluded: node.hash_move, ..*node });
        if self.aborted || (others >= threshold && others >= beta && !node.request.is_pv_node()) {
            Extension::Cutoff(others)
        } else if others < threshold {
            let leads_by = |margin| !node.request.is_pv_node() && others < threshold - Self::margin(margin);
            let is_triple = leads_by(G::STYLE.triple_extension_margin) && !node.has_noisy_hash_move;
            Extension::Plies(1 + i32::from(leads_by(DOUBLE_EXTENSION_MARGIN)) + i32::from(is_triple))
        } else {
            Extension::Plies(-i32::from(entry.score >= beta || is_cut_node))
        }
    }

    /// In fractions of a ply.
    #[inline(always)]
    pub fn base_reduction(depth: i32, number: i32) -> i32 {
        let lateness = LATENESS[(depth as usize).min(TABLE_SIDE - 1)][(number as usize).min(TABLE_SIDE - 1)];
        G::STYLE.reduction_base + G::STYLE.reduction_slope * i32::from(lateness) / PLY_FRACTIONS
    }

    /// Late move reduction: the plies to take off the move just made.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn reduction(&self, node: &Node<G>, candidate: &Candidate<G>, history: i32, number: i32) -> i32 {
        if node.request.depth < REDUCTION_DEPTH {
            return 0;
        }
        let adjustments = [
            (candidate.is_noisy || candidate.route.is_rescue, G::STYLE.reduction_noisy),
            (node.has_noisy_hash_move && !candidate.is_noisy, G::STYLE.reduction_noisy_hash_move),
            (node.was_pv, G::STYLE.reduction_pv_node),
            (self.frames[node.request.ply + 1].in_danger, G::STYLE.reduction_threat),
            (node.request.is_cut_node, G::STYLE.reduction_cut_node),
            (!node.improving, G::STYLE.reduction_not_improving),
        ];
        let adjustment: i32 = adjustments.iter().map(|&(applies, amount)| i32::from(applies) * amount).sum();
        let doubt = node.doubt.min(DOUBT_LIMIT) * G::STYLE.reduction_doubt;
        let merit = history / G::STYLE.reduction_history_divisor;
        (Self::base_reduction(node.request.depth, number) + adjustment + doubt - merit) / PLY_FRACTIONS
    }
}
