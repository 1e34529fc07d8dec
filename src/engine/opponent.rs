//! How a level below full strength chooses its move.

use super::Playable;
use crate::search::{Control, Limits, Line, Skill, Task, TranspositionTable, Worker};

const APPRAISAL_DEPTH: u32 = 4;
const APPRAISAL_NODES: u64 = 2000;

pub fn choose<G: Playable>(
    task: &Task<G>,
    shared: (&TranspositionTable, &Control),
    worker: &mut Worker<G>,
) -> Line<G::Move> {
    let chosen = worker.search(task, shared, 0, &mut |_| {});
    // A weak level's own score is mostly its errors, and must not decide a draw offer. This gives its move a true one.
    let appraisal = Task {
        moves: chosen.moves[..1].to_vec(),
        limits: Limits { nodes: Some(APPRAISAL_NODES), ..Limits::depth(chosen.depth.max(APPRAISAL_DEPTH)) },
        skill: Skill::FULL,
        ..task.clone()
    };
    Line { depth: chosen.depth, ..worker.search_aside(&appraisal) }
}
