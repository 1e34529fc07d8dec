//! Turns a request about any game into a job for each search thread: Lazy SMP.
//!
//! All threads search the same position and meet only in the table. The first one reports, answers and stops the rest.

use std::sync::Arc;
use std::sync::mpsc::Sender;

use super::threads::{Job, Memory, SearchThread};
use super::{Event, Networks, Options, Report};
use crate::game::Game;
use crate::position::{GameRecord, Move, Registered, with_game};
use crate::search::{Control, Limits, Line, Score, Skill, Task, TranspositionTable};

const APPRAISAL_DEPTH: u32 = 4;
const APPRAISAL_NODES: u64 = 2000;

type Listener = Box<dyn FnMut(Event) + Send>;

/// Fields are dropped in order, so the table is let go before the engine hears that a thread is done.
#[derive(Clone)]
pub struct Shared {
    pub table: Arc<TranspositionTable>,
    pub control: Arc<Control>,
    pub _alive: Sender<()>,
}

/// What to search, and how.
pub struct Order<'a> {
    pub game: &'a GameRecord,
    pub limits: Limits,
    pub only: &'a [Move],
    pub options: Options,
    pub networks: &'a Networks,
}

pub fn launch(order: Order, shared: Shared, threads: &[SearchThread], listener: Listener) {
    let Order { game, limits, only, options, networks } = order;
    with_game!(&game.position().game, position: G => {
        let legal = position.legal_moves();
        let chosen: Vec<_> = legal.iter().copied().filter(|&own| only.contains(&G::wrap(own))).collect();
        let task = Task {
            position: Clone::clone(position),
            moves: if chosen.is_empty() { legal } else { chosen },
            drawing_keys: game.drawing_keys(),
            network: networks.get(),
            limits,
            lines: options.lines,
            skill: options.skill,
            move_overhead: options.move_overhead,
        };
        distribute(Arc::new(task), shared, threads, listener);
    });
}

fn distribute<G: Registered>(task: Arc<Task<G>>, shared: Shared, threads: &[SearchThread], listener: Listener) {
    let helpers =
        if task.moves.is_empty() || task.skill.is_limited() { &[] } else { threads.get(1..).unwrap_or_default() };
    for (index, thread) in (1..).zip(helpers) {
        let (task, shared) = (Arc::clone(&task), shared.clone());
        drop(thread.run(Box::new(move |memory| help(&task, &shared, index, memory))));
    }
    let control = Arc::clone(&shared.control);
    let job: Job = Box::new(move |memory| lead(&task, &shared, memory, listener));
    let unsent = match threads.first() {
        Some(thread) => thread.run(job).err(),
        None => Some(job),
    };
    // With no thread to be had, a first impression from this one is still a legal move.
    if let Some(job) = unsent {
        control.stop();
        job(&mut Memory::default());
    }
}

fn help<G: Registered>(task: &Task<G>, shared: &Shared, index: usize, memory: &mut Memory) {
    memory.worker().search(task, (&shared.table, &shared.control), index, &mut |_| {});
}

fn lead<G: Registered>(task: &Task<G>, shared: &Shared, memory: &mut Memory, mut listener: Listener) {
    let Shared { table, control, .. } = shared;
    let report = |line: &Line<G::Move>| Report {
        rank: line.rank,
        depth: line.depth,
        selective_depth: line.selective_depth,
        score: line.score,
        line: line.moves.iter().map(|&own| G::wrap(own)).collect(),
        nodes: control.nodes(),
        time: control.elapsed(),
        hash_full: table.fullness(),
    };
    let mut progress = |line: &Line<G::Move>| listener(Event::Progress(report(line)));
    let best = if task.moves.is_empty() {
        let winner = task.position.outcome_without_moves().winner;
        // Only a FEN can give the move to a side that has already won.
        let score = winner.map_or(Score::Centipawns(0), |winner| Score::Mate((winner == task.position.side()).into()));
        let line = Line { rank: 1, depth: 0, selective_depth: 0, score, moves: Vec::new() };
        progress(&line);
        line
    } else if task.skill.is_limited() {
        let chosen = memory.worker().search(task, (table, control), 0, &mut |_| {});
        let line = appraise(task, chosen, memory);
        progress(&line);
        line
    } else {
        memory.worker().search(task, (table, control), 0, &mut progress)
    };
    control.hold_answer(task.limits.infinite);
    control.stop();
    listener(Event::Finished(report(&best)));
}

/// A weak level's own score is mostly its errors, and must not decide a draw offer. This gives its move a true one.
fn appraise<G: Registered>(task: &Task<G>, chosen: Line<G::Move>, memory: &mut Memory) -> Line<G::Move> {
    let appraisal = Task {
        position: task.position.clone(),
        moves: chosen.moves[..1].to_vec(),
        drawing_keys: task.drawing_keys.clone(),
        network: task.network.clone(),
        limits: Limits { nodes: Some(APPRAISAL_NODES), ..Limits::depth(chosen.depth.max(APPRAISAL_DEPTH)) },
        skill: Skill::FULL,
        ..*task
    };
    let line =
        memory.worker().search(&appraisal, (&TranspositionTable::minimal(), &Control::new(1, false)), 0, &mut |_| {});
    Line { depth: chosen.depth, ..line }
}
