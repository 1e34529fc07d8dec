//! What to search.

use std::sync::Arc;
use std::time::Duration;

use super::{Limits, Lookup, Skill};
use crate::engine::eval::Evaluation;
use crate::engine::eval::network::Network;

/// All threads get the same.
#[derive(Clone)]
pub struct Task<G: Evaluation> {
    pub position: G,
    /// The legal moves to choose from; at least one.
    pub moves: Vec<G::Move>,
    /// The keys of the positions that the game has seen twice, sorted.
    pub drawing_keys: Vec<u64>,
    pub network: Option<Arc<Network<G>>>,
    pub lookup: Option<Lookup<G>>,
    pub limits: Limits,
    /// How many best lines to find.
    pub lines: usize,
    pub skill: Skill,
    /// Chooses a limited skill's errors. It stays the same throughout a game.
    pub seed: u64,
    pub move_overhead: Duration,
    /// As a FEN counts it.
    pub move_number: u32,
}
