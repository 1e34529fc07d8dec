//! Plays through a training game, to find the positions worth learning from and what each turned out to be worth.

use thiserror::Error;

use super::game::{TrainingGame, WON};
use crate::engine::eval::Evaluation;
use crate::rules::game::{MoveError, Rules};

#[derive(Debug, Error)]
#[error("game {number} breaks the rules: {cause}")]
pub struct BadGame {
    number: u64,
    cause: String,
}

/// White's expected points for a lead in centipawns, where a lead of `scale` is worth about 73%.
pub fn expectation(centipawns: f32, scale: f32) -> f32 {
    1.0 / (1.0 + (-centipawns / scale).exp())
}

/// Calls `visit` with each position, the move that was played in it, and the plies before that.
pub fn play_through<G: Evaluation>(
    game: &TrainingGame,
    rules: Rules,
    mut visit: impl FnMut(&G, G::Move, usize),
) -> Result<(), BadGame> {
    let bad = |cause: String| BadGame { number: game.number, cause };
    let mut position = G::from_fen(&game.fen, rules, &mut Vec::new()).map_err(|error| bad(error.to_string()))?;
    for (ply, text) in game.moves().enumerate() {
        let illegal = |reason| bad(MoveError::Illegal { text: text.to_string(), reason }.to_string());
        let chosen = position.find_move(&text).map_err(illegal)?;
        visit(&position, chosen, ply);
        position.make(chosen, &mut ());
    }
    Ok(())
}

/// How a position's target is found. It averages the scores of about the next `horizon` plies, and the result if that
/// comes sooner. That is steadier than the result alone, and knows more than the position's own score.
#[derive(Clone, Copy)]
pub struct Hindsight {
    pub scale: f32,
    pub horizon: f32,
}

impl Hindsight {
    /// Calls `visit` with each calm position and its target, which is White's expected points.
    pub fn replay<G: Evaluation>(
        self,
        game: &TrainingGame,
        rules: Rules,
        mut visit: impl FnMut(&G, f32),
    ) -> Result<(), BadGame> {
        let targets = self.targets(game);
        play_through(game, rules, |position: &G, chosen, ply| {
            // The evaluation is asked only about calm positions, so only those should shape it.
            let is_open = game.scores()[ply].unsigned_abs() < WON as u16;
            if is_open && !position.in_danger() && !position.is_noisy(chosen) && !position.is_hunt() {
                visit(position, targets[ply]);
            }
        })
    }

    fn targets(self, game: &TrainingGame) -> Vec<f32> {
        let mut later = f32::from(game.half_points) / 2.0;
        let blend = |&score: &i16| {
            later += (expectation(score.into(), self.scale) - later) / self.horizon;
            later
        };
        let mut targets: Vec<_> = game.scores().iter().rev().map(blend).collect();
        targets.reverse();
        targets
    }
}
