//! Proof-number search for a mate by a series of checks.
//!
//! Alpha-beta needs a ply of depth for each move of a mate, and reduces the sacrifices that mates are made of. This
//! search has no depth and no evaluation: it goes where the defender has the fewest replies. It proves a mate only when
//! every legal reply has been answered, so a proof is exact, though a shorter mate may exist.

use std::ops::Range;

use super::parameters::*;
use crate::rules::game::{Check, Game, HALFMOVE_LIMIT};

/// The number of a goal that cannot be reached.
const NEVER: u32 = u32::MAX / 2;

/// A position in the tree, seen by its side to move.
#[derive(Clone)]
struct Node<M> {
    /// The move that leads here. The root has none.
    chosen: Option<M>,
    /// About how many positions must still be settled for the side to move to have its way, and for the other side.
    /// The attacker's way is to mate, and the defender's is anything else.
    own: u32,
    other: u32,
    /// Empty until the node is expanded.
    children: Range<u32>,
    /// Once the mate is proved, its length from here.
    plies: u32,
}

/// What is asked of the prover.
pub struct Problem<'a> {
    /// The longest mate that counts.
    pub plies: usize,
    /// Whether a position has occurred before, so that coming to it may be a draw.
    pub is_repetition: &'a dyn Fn(u64) -> bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding {
    Mate,
    /// There is no mate by checks alone.
    Escape,
    Open,
}

pub struct Prover<G: Game> {
    tree: Vec<Node<G::Move>>,
    /// The keys from the root to the position in hand.
    path: Vec<u64>,
    checks: Vec<Check<G::Move>>,
    replies: Vec<G::Move>,
    /// The moves that may still be made.
    budget: u64,
}

impl<G: Game> Default for Prover<G> {
    fn default() -> Self {
        Self { tree: Vec::new(), path: Vec::new(), checks: Vec::new(), replies: Vec::new(), budget: 0 }
    }
}

impl<G: Game> Prover<G> {
    /// Turns to a new position.
    pub fn restart(&mut self) {
        self.tree.clear();
        self.tree.push(Node { chosen: None, own: 1, other: 1, children: 0..0, plies: 0 });
    }

    /// Works on with at most `budget` moves, and only while the proof number is below `doubt`. Returns the moves made.
    pub fn advance(&mut self, position: &mut G, problem: &Problem, budget: u64, doubt: u32) -> u64 {
        self.budget = budget;
        self.explore(position, problem, 0, (doubt.min(NEVER), NEVER));
        budget - self.budget
    }

    pub fn finding(&self) -> Finding {
        match self.tree[0] {
            Node { own: 0, .. } => Finding::Mate,
            Node { other: 0, .. } => Finding::Escape,
            _ => Finding::Open,
        }
    }

    pub fn is_full(&self) -> bool {
        self.tree.len() >= PROOF_TREE_NODES
    }

    /// The proved mate, against the defence that puts it off longest.
    pub fn line(&self) -> Vec<G::Move> {
        let mut line = Vec::new();
        let mut node = &self.tree[0];
        loop {
            let is_reply = line.len() % 2 == 1;
            let continues = |child: &&Node<G::Move>| (is_reply || child.other == 0) && child.plies + 1 == node.plies;
            let Some(child) = self.children(node).iter().find(continues) else { return line };
            line.extend(child.chosen);
            node = child;
        }
    }

    /// A move that mates at once, if one of the likely ones does, and how many moves were made to tell.
    pub fn mate_in_one(&mut self, position: &mut G) -> (Option<G::Move>, u64) {
        self.checks.clear();
        position.generate_checks(0, &mut self.checks);
        self.replies.clear();
        let mut made = 0;
        for check in self.checks.iter().filter(|check| check.replies == 0).take(MATE_PROBE_CHECKS) {
            let undo = position.make(check.chosen, &mut ());
            let is_mate = position.count_legal(&mut self.replies) == 0 && is_lost(position);
            position.unmake(check.chosen, undo);
            made += 1;
            if is_mate {
                return (Some(check.chosen), made);
            }
        }
        (None, made)
    }

    fn children(&self, node: &Node<G::Move>) -> &[Node<G::Move>] {
        &self.tree[node.children.start as usize..node.children.end as usize]
    }

    /// Works below a node until one of its numbers reaches its limit, as df-pn does.
    fn explore(&mut self, position: &mut G, problem: &Problem, index: usize, (own_limit, other_limit): (u32, u32)) {
        let is_attacker = self.path.len().is_multiple_of(2);
        if self.tree[index].children.is_empty() && !self.expand(position, problem, index) {
            let is_mate = !is_attacker && self.replies.is_empty() && is_lost(position);
            let node = &mut self.tree[index];
            (node.own, node.other) = if is_attacker || is_mate { (NEVER, 0) } else { (0, NEVER) };
            return;
        }
        self.path.push(position.key());
        loop {
            let (best, runner_up) = self.update(index, is_attacker);
            let node = &self.tree[index];
            let child = &self.tree[best];
            let Some(chosen) = child.chosen else { break };
            if node.own >= own_limit || node.other >= other_limit || self.budget == 0 || self.is_full() {
                break;
            }
            // Some slack saves going back and forth between two moves that are about as good.
            let patience = runner_up + 1 + runner_up / PROOF_SLACK_DIVISOR;
            let limits = (other_limit - node.other + child.own, own_limit.min(patience));
            self.budget -= 1;
            let undo = position.make(chosen, &mut ());
            self.explore(position, problem, best, limits);
            position.unmake(chosen, undo);
        }
        self.path.pop();
    }

    /// Gives a node its children, unless the line ends here.
    fn expand(&mut self, position: &G, problem: &Problem, index: usize) -> bool {
        let ply = self.path.len();
        let key = position.key();
        let first = self.tree.len() as u32;
        let is_drawn = ply > 0
            && (position.halfmove_clock() >= HALFMOVE_LIMIT
                || self.path.contains(&key)
                || (problem.is_repetition)(key));
        let goes_on = !is_drawn && ply < problem.plies && position.outcome().is_none();
        let leaf = |chosen, other| Node { chosen: Some(chosen), own: 1, other, children: 0..0, plies: 0 };
        if ply % 2 == 1 {
            self.replies.clear();
            position.generate_all(&mut self.replies);
            if goes_on {
                let leaves = self.replies.iter().map(|&reply| Node { own: PROOF_REPLY_COST, ..leaf(reply, 1) });
                self.tree.extend(leaves);
            }
        } else if goes_on {
            self.checks.clear();
            position.generate_checks(u32::MAX, &mut self.checks);
            self.tree.extend(self.checks.iter().map(|check| leaf(check.chosen, 1 + check.replies * PROOF_REPLY_COST)));
        }
        self.tree[index].children = first..self.tree.len() as u32;
        !self.tree[index].children.is_empty()
    }

    /// Renews a node's numbers from its children's. Returns the most promising child, and the next one's number.
    fn update(&mut self, index: usize, is_attacker: bool) -> (usize, u32) {
        let node = &self.tree[index];
        let mut best = 0;
        let mut least = u32::MAX;
        let mut runner_up = NEVER;
        let mut sum = 0;
        for (offset, child) in self.children(node).iter().enumerate() {
            if child.other < least {
                (best, least, runner_up) = (offset, child.other, least.min(NEVER));
            } else {
                runner_up = runner_up.min(child.other);
            }
            sum = NEVER.min(sum + child.own);
        }
        let best = node.children.start as usize + best;
        let longest = || self.children(node).iter().map(|child| child.plies).max().unwrap_or(0);
        let plies = 1 + if is_attacker {
            self.tree[best].plies
        } else if sum == 0 {
            longest()
        } else {
            0
        };
        let node = &mut self.tree[index];
        (node.own, node.other, node.plies) = (least, sum, plies);
        (best, runner_up)
    }
}

/// Whether a side that has no move has lost.
fn is_lost<G: Game>(position: &G) -> bool {
    position.outcome_without_moves().winner == Some(!position.side())
}
