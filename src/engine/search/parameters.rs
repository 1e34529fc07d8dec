//! The constants of the search that all games share. The others are in each game's [`Style`](crate::engine::eval::Style).
//!
//! Margins are in centipawns for a game as calm as chess. Each game stretches them by its own volatility.

use std::time::Duration;

/// The deepest iteration.
pub const MAX_DEPTH: u32 = 100;
/// The longest line, with extensions and quiescence.
pub const MAX_PLY: usize = 128;
/// A searching thread's stack: ample for the longest line, also in an unoptimised build.
pub const STACK_BYTES: usize = 4 << 20;
/// Where a search for a mate gives up. Pruning can hide a mate until well past its length.
pub const MATE_DEPTH_A_MOVE: u32 = 4;
pub const MATE_DEPTH_MARGIN: u32 = 6;

// Aspiration windows
pub const ASPIRATION_DEPTH: i32 = 4;
/// The most plies given up while a move keeps failing high.
pub const ASPIRATION_RETREAT: i32 = 2;

// Pruning a whole node
pub const REVERSE_FUTILITY_DEPTH: i32 = 8;
/// Up to this depth, reverse futility does not consult the table if the evaluation is quick.
pub const CLEAR_CUT_DEPTH: i32 = 2;
pub const RAZOR_DEPTH: i32 = 3;
pub const NULL_MOVE_DEPTH: i32 = 2;
pub const NULL_MOVE_DEPTH_DIVISOR: i32 = 4;
pub const NULL_MOVE_SURPLUS_DIVISOR: i32 = 180;
pub const NULL_MOVE_SURPLUS_LIMIT: i32 = 3;
/// From this depth a null move's cutoff is checked by a real search, in case of zugzwang.
pub const NULL_MOVE_VERIFICATION_DEPTH: i32 = 12;
/// From this depth, a capture that beats beta by the margin in a shallow search is trusted to beat it in a full one.
pub const PROBCUT_DEPTH: i32 = 5;
pub const PROBCUT_REDUCTION: i32 = 4;
/// How much shallower than the node a stored score that is far above beta may be.
pub const STORED_CUT_SLACK: i32 = 3;
/// A move reduced by this many plies gets one back if it raised the evaluation.
pub const HINDSIGHT_REDUCTION: i32 = 2;
/// From this depth a node with no hash move is searched a ply less.
pub const INTERNAL_REDUCTION_DEPTH: i32 = 3;

// Pruning single moves
pub const FUTILITY_DEPTH: i32 = 7;
pub const NOISY_FUTILITY_DEPTH: i32 = 4;
/// A sacrifice that takes more than this is no likelier to succeed.
pub const HOPE_GAIN_LIMIT: i32 = 900;
/// With drops the root has hundreds of moves. It tries the base plus the slope times the depth squared, and all noisy ones.
pub const ROOT_MOVES_BASE: usize = 16;
pub const ROOT_MOVES_SLOPE: usize = 7;
pub const HISTORY_PRUNING_DEPTH: i32 = 4;
pub const HISTORY_PRUNING_MARGIN: i32 = 4500;
pub const EXCHANGE_PRUNING_DEPTH: i32 = 8;

// Extensions
/// How much shallower than the node the table's entry may be.
pub const SINGULAR_ENTRY_SLACK: i32 = 3;
/// A singular move gets a second ply if the others fail by this much.
pub const DOUBLE_EXTENSION_MARGIN: i32 = 25;

// Late move reductions, in fractions of a ply
pub const PLY_FRACTIONS: i32 = 1024;
/// So many of the root's moves are never reduced.
pub const ROOT_FULL_DEPTH_MOVES: usize = 3;
pub const REDUCTION_DEPTH: i32 = 2;
pub const DOUBT_LIMIT: i32 = 200;
/// A reduced move that beats the best score by this much is searched a ply deeper than usual.
pub const DEEPER_RESEARCH_MARGIN: i32 = 60;
/// One that beats it by less than this is searched a ply less deep.
pub const SHALLOWER_RESEARCH_MARGIN: i32 = 10;

// Quiescence
/// Plies of quiescence that look for a mate in one. Deeper, each way to block a check would need its own refutation.
pub const QUIESCENCE_MATE_PLIES: u32 = 3;
/// Plies of quiescence before only recaptures are tried.
pub const QUIESCENCE_OPEN_PLIES: u32 = 8;

// Mates by a series of checks
/// A check is spared from pruning if it seems to have no more replies than this.
pub const FORCING_REPLIES: u32 = 3;
/// The most checks that a look for a mate in one plays.
pub const MATE_PROBE_CHECKS: usize = 4;
/// From this depth a node runs the prover. Below it, only a mate in one is looked for.
pub const PROOF_DEPTH: i32 = 2;
pub const PROOF_NODES_A_SQUARED_PLY: u64 = 4;
/// A node's prover gives up at this proof number, plus one for so many nodes of its budget.
pub const PROOF_DOUBT_BASE: u32 = 4;
pub const PROOF_NODES_A_DOUBT: u64 = 80;
/// The longest mate that is looked for, unless a longer one is asked for.
pub const PROOF_PLIES: usize = 41;
/// The root's prover gets this many nodes at once, but no more than this share of a node limit.
pub const ROOT_PROOF_NODES: u64 = 1500;
pub const ROOT_PROOF_SHARE: f64 = 0.7;
/// Later it gets this part of all nodes or, when a mate is asked for, so many times the nodes of alpha-beta.
pub const ROOT_PROOF_DIVISOR: u64 = 16;
pub const MATE_PROOF_FACTOR: u64 = 4;
pub const ROOT_PROOF_NODES_A_DOUBT: u64 = 50;
/// What a reply adds to a proof number until it has been tried.
pub const PROOF_REPLY_COST: u32 = 2;
/// The prover stays with a move until its number passes the next one's by this part.
pub const PROOF_SLACK_DIVISOR: u32 = 2;
/// A tree grows no further, which keeps it within 7 MB.
pub const PROOF_TREE_NODES: usize = 250_000;

// Move ordering and histories
pub const HISTORY_LIMIT: i32 = 16_384;
pub const HISTORY_BONUS_OFFSET: i32 = 90;
pub const EVALUATION_BONUS_LIMIT: i32 = 1000;
/// More than any history, since pruning a quiet move also prunes those after it.
pub const RESCUE_BONUS: i32 = 8 * HISTORY_LIMIT;
/// The failed moves of a node that its best move's history is set against.
pub const REMEMBERED_FAILURES: usize = 24;
/// The most memory for a thread's continuation history. A game that needs more shares rows.
pub const CONTINUATION_BYTES: usize = 8 << 20;
/// For each aspect of a position.
pub const CORRECTION_ENTRIES: usize = 16_384;

// Time
/// Nodes between looks at the clock. Each move from a list longer than `HUGE_LIST` brings a look too.
pub const POLL_NODES: u64 = 128;
pub const HUGE_LIST: usize = 1000;
/// A node limit spares the first iteration up to this many nodes, so that the move is not a blind one.
pub const FIRST_ITERATION_NODES: u64 = 5000;
pub const SHORTEST_SEARCH: Duration = Duration::from_millis(1);
/// Longer times are cut to this, about a year, so that no arithmetic on them overflows.
pub const LONGEST_SEARCH: Duration = Duration::from_secs(1 << 25);
/// The clock is planned to stay this many times `Move Overhead` clear of the flag.
pub const RESERVE_OVERHEADS: u32 = 4;
pub const INCREMENT_SHARE: f64 = 0.45;
/// The first move's part of its target. It grows evenly to the whole over the game's opening moves.
pub const FIRST_MOVE_SHARE: f64 = 0.35;
/// A move may take this many times its target.
pub const HARD_LIMIT_FACTOR: f64 = 4.0;
/// The largest share of the clock for one move, and for the last move before a time control.
pub const CLOCK_SHARE: f64 = 0.4;
pub const LAST_MOVE_CLOCK_SHARE: f64 = 0.8;
/// The target's factor is the base less the slope times the best move's share of the nodes.
pub const EFFORT_BASE: f64 = 1.7;
pub const EFFORT_SLOPE: f64 = 1.5;
/// It is also multiplied by the base less the slope for each iteration, up to the limit, that has kept the best move.
pub const STABILITY_BASE: f64 = 1.25;
pub const STABILITY_SLOPE: f64 = 0.1;
pub const STABILITY_LIMIT: u32 = 5;
/// The target grows by its own size for this fall in the score, up to the limit.
pub const FALLING_SCORE_SCALE: f64 = 120.0;
pub const FALLING_SCORE_LIMIT: f64 = 0.5;
/// With a clock, a mate for either side is played at the latest when the depth passes its length by this many plies.
pub const DECISIVE_DEPTH_SURPLUS: i32 = 8;
/// With a clock, the only legal move is searched just this deep, for a score and a move to ponder on.
pub const FORCED_MOVE_DEPTH: i32 = 4;
