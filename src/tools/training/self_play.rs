//! Plays the games to learn from: quick searches from random openings.

use std::sync::{Mutex, PoisonError};

use indicatif::ProgressBar;
use rayon::prelude::*;

use super::archive::{ArchiveError, ArchiveWriter, Provenance, TrainingGame};
use crate::engine::Engine;
use crate::position::{GameRecord, Position};
use crate::search::{Limits, Score};
use crate::tools::openings::random_opening;
use crate::types::Color;

/// The stored score of a forced win.
pub const WON: i16 = 30_000;
/// A game is decided once a side has led by this many centipawns for so many plies.
const DECISIVE_LEAD: i16 = 2500;
const DECISIVE_PLIES: usize = 6;
/// A game is drawn once its score has stayed this near zero for so many plies, or when it reaches the longest length.
const LEVEL_MARGIN: i16 = 8;
const LEVEL_PLIES: usize = 30;
const LONGEST_GAME: usize = 600;
const HASH_MEGABYTES: &str = "2";

/// Plays this shard's part of the first `games` games, but for those in the file, on the current rayon pool.
pub fn generate(
    provenance: Provenance,
    games: u64,
    writer: ArchiveWriter,
    progress: &ProgressBar,
) -> Result<(), ArchiveError> {
    let finished = writer.finished.clone();
    let missing = || (0..games).filter(|&number| provenance.shard.owns(number) && !finished.contains(&number));
    progress.set_length(missing().count() as u64);
    let writer = Mutex::new(writer);
    missing().par_bridge().try_for_each_init(small_engine, |engine, number| {
        let game = play(engine, provenance, number);
        progress.inc(1);
        writer.lock().unwrap_or_else(PoisonError::into_inner).append(&game)
    })
}

fn small_engine() -> Engine {
    let mut engine = Engine::new();
    // Short of memory, the engine makes do with a smaller table by itself.
    engine.set_option("Hash", HASH_MEGABYTES).ok();
    engine
}

fn play(engine: &mut Engine, provenance: Provenance, number: u64) -> TrainingGame {
    let opening =
        random_opening(engine, &Position::start(provenance.variant, provenance.rules), provenance.seed, number);
    let mut stored = TrainingGame { number, half_points: 1, fen: opening.fen(), moves: Vec::new() };
    let mut game = GameRecord::new(opening);
    engine.new_game();
    let winner = loop {
        if let Some(winner) = game.outcome().map(|outcome| outcome.winner).or_else(|| adjudicate(&stored)) {
            break winner;
        }
        let (report, position) = (engine.search(&game, Limits::nodes(provenance.nodes)), game.position());
        let score = match report.score {
            Score::Centipawns(centipawns) => centipawns.clamp(1 - i32::from(WON), i32::from(WON) - 1),
            Score::Mate(moves) => moves.signum() * i32::from(WON),
        };
        let Some((chosen, details)) = report.best_move().and_then(|best| Some((best, position.details(best).ok()?)))
        else {
            break None;
        };
        stored.moves.push((details.text(), (score * position.side().sign()) as i16));
        if game.play(chosen).is_err() {
            break None;
        }
    };
    TrainingGame { half_points: winner.map_or(1, |winner| 2 * u8::from(winner == Color::White)), ..stored }
}

/// The winner, or `Some(None)` for a draw, if playing on would teach little.
fn adjudicate(game: &TrainingGame) -> Option<Option<Color>> {
    let has_held = |plies: usize, test: &dyn Fn(i16) -> bool| {
        game.moves.len() >= plies && game.moves.iter().rev().take(plies).all(|&(_, score)| test(score))
    };
    let leads = |color: &Color| has_held(DECISIVE_PLIES, &|score| score * color.sign() as i16 >= DECISIVE_LEAD);
    let is_level = || {
        game.moves.len() >= LONGEST_GAME
            || (game.moves.len() >= 3 * LEVEL_PLIES && has_held(LEVEL_PLIES, &|score| score.abs() <= LEVEL_MARGIN))
    };
    Color::BOTH.into_iter().find(leads).map(Some).or_else(|| is_level().then_some(None))
}
