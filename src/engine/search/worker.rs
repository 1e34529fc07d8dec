//! One thread's tables, and the start of its search.

use std::sync::Arc;

use super::correction::Corrections;
use super::frame::{Frame, mark};
use super::history::Histories;
use super::parameters::*;
use super::proof::Prover;
use super::steps::Search;
use super::time::{Pace, TimeBudget};
use super::{Control, Line, Progress, Task, TranspositionTable};
use crate::engine::eval::network::Network;
use crate::engine::eval::{Evaluation, Evaluator, Judgement, Recent};

/// What a thread keeps from one search to the next.
pub struct Worker<G: Evaluation> {
    evaluator: Evaluator<G>,
    recent: Recent,
    /// The network that the evaluator has, or has a copy of.
    network: Option<Arc<Network<G>>>,
    histories: Histories<G>,
    policy: G::Policy,
    corrections: Corrections,
    /// The root's, which keeps its tree between iterations, and the other nodes'.
    provers: [Prover<G>; 2],
    frames: Box<[Frame<G>; MAX_PLY + 2]>,
}

impl<G: Evaluation> Default for Worker<G> {
    fn default() -> Self {
        let frames = std::iter::repeat_with(Frame::default).take(MAX_PLY + 2).collect::<Box<[_]>>().try_into();
        let Ok(frames) = frames else { unreachable!("the length is the one just taken") };
        Self {
            evaluator: Evaluator::default(),
            recent: Recent::new::<G>(),
            network: None,
            histories: Histories::new(),
            policy: G::Policy::default(),
            corrections: Corrections::default(),
            provers: Default::default(),
            frames,
        }
    }
}

impl<G: Evaluation> Worker<G> {
    /// Forgets all earlier searches.
    pub fn forget(&mut self) {
        self.histories.clear();
        self.corrections.clear();
    }

    /// Searches until a limit is met or `control` is stopped, and returns the best line.
    /// Thread 0 leads; the others only fill the table for it.
    pub fn search(
        &mut self,
        task: &Task<G>,
        (table, control): (&TranspositionTable, &Control),
        thread: usize,
        report: Progress<G::Move>,
    ) -> Line<G::Move> {
        for frame in self.frames.iter_mut() {
            frame.killer = None;
        }
        self.adopt(task.network.as_ref(), thread);
        // The network or the rules may have changed.
        self.recent.clear();
        self.frames[0].key = task.position.key();
        self.frames[0].marks = [task.drawing_keys.iter().fold(0, |marks, &key| marks | mark(key)); 2];
        self.frames[0].accumulator = self.evaluator.accumulate(&task.position);
        let [root_prover, prover] = &mut self.provers;
        root_prover.restart();
        let mut search = Search {
            position: task.position.clone(),
            evaluator: &mut self.evaluator,
            recent: &mut self.recent,
            judgement: Judgement::default(),
            histories: &mut self.histories,
            policy: &mut self.policy,
            corrections: &mut self.corrections,
            root_prover,
            prover,
            frames: &mut self.frames,
            task,
            lookup: task.lookup.as_ref(),
            table,
            control,
            thread,
            budget: TimeBudget::new(&task.limits, task.move_overhead, Pace::of::<G>(task.move_number)),
            soft_limit: None,
            node_limit: task.limits.nodes.into_iter().chain(task.skill.node_limit()).min(),
            nodes: 0,
            next_poll: POLL_NODES,
            root_depth: 0,
            selective_depth: 0,
            null_moves_from: 0,
            aborted: false,
        };
        search.deepen_iteratively(report)
    }

    /// A short search that leaves the shared table, the clock and the node count alone.
    pub fn search_aside(&mut self, task: &Task<G>) -> Line<G::Move> {
        self.search(task, (&TranspositionTable::minimal(), &Control::new(1, false, None)), 0, &mut |_| {})
    }

    /// A helper keeps a copy of the network: weights that lie in another core's cache are slow to fetch.
    fn adopt(&mut self, network: Option<&Arc<Network<G>>>, thread: usize) {
        if network.map(Arc::as_ptr) != self.network.as_ref().map(Arc::as_ptr) {
            self.network = network.cloned();
            self.evaluator.network =
                network.map(|shared| if thread == 0 { Arc::clone(shared) } else { Arc::new(Network::clone(shared)) });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::eval::built_in_network;
    use crate::rules::Congo;

    #[test]
    fn a_helper_copies_each_new_network_once() {
        let mut helper = Worker::<Congo>::default();
        let first = built_in_network::<Congo>().unwrap();
        let second = Arc::new(Network::clone(&first));
        let mut adopt = |network| {
            helper.adopt(network, 1);
            helper.evaluator.network.clone()
        };
        let copy = adopt(Some(&first)).unwrap();
        assert!(!Arc::ptr_eq(&copy, &first));
        assert!(Arc::ptr_eq(&copy, &adopt(Some(&first)).unwrap()));
        assert!(!Arc::ptr_eq(&copy, &adopt(Some(&second)).unwrap()));
        assert!(adopt(None).is_none());
    }
}
