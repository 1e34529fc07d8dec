//! Plays the games to learn from: quick searches from random openings.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use indicatif::ProgressBar;
use rayon::prelude::*;

use super::archive::{ArchiveError, ArchiveWriter, Provenance, TrainingGame};
use crate::engine::{Networks, Playable};
use crate::eval::network::Network;
use crate::position::{GameRecord, Position, with_variant};
use crate::search::{Control, Limits, Score, Skill, Task, TranspositionTable, Worker};
use crate::tools::openings::{scramble, wander};
use crate::types::Color;

/// The stored score of a forced win.
pub const WON: i16 = 30_000;
/// An opening is this many random moves, or up to as many more.
const RANDOM_PLIES: u64 = 6;
/// An opening may favour a side by this many times the game's scale. Uneven games teach what material is worth.
const OPENING_LEAD: i32 = 2;
/// A game is decided once a side has led by this many times the game's scale for so many plies.
const DECISIVE_LEAD: i32 = 4;
const DECISIVE_PLIES: usize = 6;
/// A game is drawn once its score has stayed this near zero for so many plies, or when it reaches the longest length.
const LEVEL_MARGIN: i32 = 12;
const LEVEL_PLIES: usize = 24;
const LONGEST_GAME: usize = 600;
const HASH_MEGABYTES: usize = 1;

/// Plays this shard's part of the first `games` games, but for those in the file, on the current rayon pool.
pub fn generate(
    provenance: Provenance,
    networks: &Networks,
    games: u64,
    writer: ArchiveWriter,
    progress: &ProgressBar,
) -> Result<(), ArchiveError> {
    let finished = writer.finished.clone();
    let missing = || (0..games).filter(|&number| provenance.shard.owns(number) && !finished.contains(&number));
    progress.set_length(missing().count() as u64);
    let (writer, start) = (Mutex::new(writer), Position::start(provenance.variant, provenance.rules));
    with_variant!(provenance.variant, G => {
        let new_player = || Player::<G>::new(provenance, networks.get());
        missing().par_bridge().try_for_each_init(new_player, |player, number| {
            let game = player.play(&start, number);
            progress.inc(1);
            writer.lock().unwrap_or_else(PoisonError::into_inner).append(&game)
        })
    })
}

/// Searches on its caller's thread. Handing each move to an `Engine`'s threads would cost as much as its search.
struct Player<G: Playable> {
    provenance: Provenance,
    network: Option<Arc<Network<G>>>,
    worker: Worker<G>,
    table: TranspositionTable,
}

impl<G: Playable> Player<G> {
    fn new(provenance: Provenance, network: Option<Arc<Network<G>>>) -> Self {
        let table = TranspositionTable::new(HASH_MEGABYTES).unwrap_or_else(|_| TranspositionTable::minimal());
        Self { provenance, network, worker: Worker::default(), table }
    }

    fn play(&mut self, start: &Position, number: u64) -> TrainingGame {
        self.worker.forget();
        self.table.clear();
        let mut attempt = 0;
        loop {
            let seed = scramble(self.provenance.seed, &[number, attempt]);
            let opening = wander(start, RANDOM_PLIES + seed % (RANDOM_PLIES + 1), seed);
            if let Some(game) = opening.and_then(|opening| self.play_from(opening.position(), number)) {
                return game;
            }
            attempt += 1;
        }
    }

    /// The game, unless its opening is too uneven.
    fn play_from(&mut self, opening: &Position, number: u64) -> Option<TrainingGame> {
        let mut stored = TrainingGame { number, half_points: 1, fen: opening.fen(), moves: Vec::new() };
        let mut game = GameRecord::new(opening.clone());
        let mut position = G::of(&opening.game)?.clone();
        let winner = loop {
            if let Some(winner) = game.outcome().map(|outcome| outcome.winner).or_else(|| Self::adjudicate(&stored)) {
                break winner;
            }
            let (chosen, score) = self.search(&position, &game);
            if stored.moves.is_empty() && i32::from(score).abs() > OPENING_LEAD * i32::from(G::SCALE) {
                return None;
            }
            stored.moves.push((position.details(chosen).text(), score));
            game.play(G::wrap(chosen)).ok()?;
            position.make(chosen, &mut ());
        };
        Some(TrainingGame { half_points: winner.map_or(1, |winner| 2 * u8::from(winner == Color::White)), ..stored })
    }

    /// The best move, and its score from White's side.
    fn search(&mut self, position: &G, game: &GameRecord) -> (G::Move, i16) {
        let task = Task {
            position: position.clone(),
            moves: position.legal_moves(),
            drawing_keys: game.drawing_keys(),
            network: self.network.clone(),
            limits: Limits::nodes(self.provenance.nodes),
            lines: 1,
            skill: Skill::FULL,
            seed: 0,
            move_overhead: Duration::ZERO,
        };
        self.table.begin_search();
        let line = self.worker.search(&task, (&self.table, &Control::new(1, false)), 0, &mut |_| {});
        let score = match line.score {
            Score::Centipawns(centipawns) => centipawns.clamp(1 - i32::from(WON), i32::from(WON) - 1),
            Score::Mate(moves) => moves.signum() * i32::from(WON),
        };
        (line.moves[0], (score * position.side().sign()) as i16)
    }

    /// The winner, or `Some(None)` for a draw, if playing on would teach little.
    fn adjudicate(game: &TrainingGame) -> Option<Option<Color>> {
        let has_held = |plies: usize, test: &dyn Fn(i32) -> bool| {
            game.moves.len() >= plies && game.moves.iter().rev().take(plies).all(|&(_, score)| test(score.into()))
        };
        let lead = DECISIVE_LEAD * i32::from(G::SCALE);
        let leads = |color: &Color| has_held(DECISIVE_PLIES, &|score| score * color.sign() >= lead);
        let is_level = || {
            game.moves.len() >= LONGEST_GAME
                || (game.moves.len() >= 3 * LEVEL_PLIES && has_held(LEVEL_PLIES, &|score| score.abs() <= LEVEL_MARGIN))
        };
        Color::BOTH.into_iter().find(leads).map(Some).or_else(|| is_level().then_some(None))
    }
}
