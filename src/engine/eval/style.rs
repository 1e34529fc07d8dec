//! What a game tells the search about itself.

/// The search's constants that differ between the games. Most were tuned by SPSA.
///
/// Margins are in centipawns for a game as calm as chess, and are stretched by the game's volatility.
pub struct Style {
    pub aspiration_window: i32,
    pub reverse_futility_base: i32,
    pub reverse_futility_margin: i32,
    /// The margin grows by so many sixteenths of the evaluation's correction, which shows how little it can be trusted.
    pub reverse_futility_doubt: i32,
    pub razor_margin: i32,
    pub probable_cut_margin: i32,
    /// A stored score this far above beta is trusted, though its search was a little too shallow.
    pub stored_cut_margin: i32,
    /// A reduced move loses another ply if it lowered the evaluation by this much.
    pub hindsight_margin: i32,
    /// How far below beta a node may stand and still try a null move.
    pub null_move_slack: i32,
    pub null_move_reduction: i32,
    pub futility_base: i32,
    pub futility_margin: i32,
    /// For each ply of depth, what a noisy move is hoped to gain beyond its material.
    pub noisy_futility_margin: i32,
    /// For each ply of depth, what a noisy move may lose and still be searched. With drops, a sacrifice fills the hand.
    pub noisy_exchange_margin: i32,
    pub quiet_exchange_margin: i32,
    /// For a quiet move, and for a noisy one that loses material. Either is pruned once no hope is left for it.
    pub quiet_hope: Option<Hope>,
    pub sacrifice_hope: Option<Hope>,
    /// This much history counts as a ply of depth when a quiet move is judged futile.
    pub history_a_ply: i32,
    /// Moves tried before the quiet ones are skipped: the base plus the depth squared, times the per cent. Half as many
    /// when not improving.
    pub late_move_base: i32,
    pub late_move_percent: i32,
    /// The [promise](super::policy::Policy::promise) that counts as no history, and what each unit more counts as.
    pub usual_promise: i32,
    pub promise_weight: i32,
    /// The share of that which pruning and reductions heed.
    pub promise_percent: i32,
    pub singular_depth: i32,
    /// In sixteenths of a centipawn for each ply.
    pub singular_margin: i32,
    /// A quiet singular move gets a third ply if the others fail by this much.
    pub triple_extension_margin: i32,
    /// Late move reductions are in fractions of a ply.
    pub reduction_base: i32,
    /// Times the logarithms of the depth and of the move's number.
    pub reduction_slope: i32,
    pub reduction_root: i32,
    pub reduction_pv_node: i32,
    pub reduction_cut_node: i32,
    pub reduction_noisy: i32,
    pub reduction_threat: i32,
    pub reduction_not_improving: i32,
    /// For a quiet move, where the table's is noisy.
    pub reduction_noisy_hash_move: i32,
    /// For each centipawn of the evaluation's correction, up to `DOUBT_LIMIT`.
    pub reduction_doubt: i32,
    pub reduction_history_divisor: i32,
    /// Moves tried at a quiescence node before only recaptures are.
    pub quiescence_moves: i32,
    pub quiescence_futility_margin: i32,
    /// What an exchange must win to be tried in quiescence. With drops there are too many even trades.
    pub quiescence_least_exchange: i32,
    /// And how far below alpha it may leave the evaluation.
    pub quiescence_exchange_slack: i32,
    pub history_bonus_slope: i32,
    pub history_bonus_limit: i32,
    /// A failed move's penalty, in per cent of the best move's bonus.
    pub history_penalty_percent: i32,
    /// What a centipawn of material counts beside the history of a noisy move.
    pub gain_weight: i32,
    /// The centipawns that a noisy move may lose for each 1024 of good history, and still come before the quiet ones.
    pub sacrifice_credit: i32,
    /// The reward for a noisy move to which no reply was good enough.
    pub unanswered_bonus: i32,
    /// What a move must add to the evaluation to count as a good one.
    pub least_gain: i32,
    /// What a quiet move's history gains for each centipawn beyond that, up to `EVALUATION_BONUS_LIMIT`.
    pub evaluation_bonus_slope: i32,
    /// Added to the history of a quiet move from an attacked square, where the evaluation knows of those.
    pub escape_bonus: i32,
    pub correction_rate: i32,
    /// A correction is stored in these fractions of a centipawn.
    pub correction_grain: i32,
    /// The moves that the clock is planned to last when no time control is coming.
    pub move_horizon: i32,
    /// For so many moves the clock is spared, and the more the earlier: games are seldom decided there.
    pub opening_moves: i32,
}

impl Style {
    /// A margin that no score passes.
    pub const NEVER: i32 = 32_001;
}

/// By how many centipawns a move may be hoped to raise the evaluation, at the odds of about 1 in 150.
///
/// The numbers are those of a logistic fit to the moves that searches tried, and to which of them raised alpha.
pub struct Hope {
    pub base: i32,
    pub a_ply: i32,
    /// Of the material that it takes.
    pub gain_percent: i32,
    /// So much history counts as a centipawn.
    pub history_divisor: i32,
    /// Taken off, times the logarithm of the move's number.
    pub lateness: i32,
    pub cut_node: i32,
    pub improving: i32,
}

/// A game's part of `menagerie bench`.
pub struct Bench {
    pub depth: u32,
    /// Positions from the engine's own games, after the start. The speed benchmarks take the first as a middlegame.
    pub later_positions: &'static [&'static str],
}
