//! Turns training games into examples for a network: the inputs of each calm position, and what it has to correct.

use super::archive::TrainingGame;
use super::replay::{BadGame, Hindsight, is_held_out};
use crate::eval::network::{Input, Plane, stage};
use crate::eval::{Evaluation, Evaluator, FADE_ONE, fade};
use crate::game::Rules;
use crate::types::Color;

/// Scores are from the mover's side.
#[derive(Clone, Copy)]
pub struct Example {
    /// Where its inputs start in the list of all, and how many there are.
    pub first_input: usize,
    pub input_count: u16,
    pub to_move: Color,
    pub stage: u8,
    /// The linear evaluation, in units of the scale.
    pub linear: f32,
    /// The share of a score that the game's own adjustment and the halfmove clock leave.
    pub kept: f32,
    /// The expected points.
    pub target: f32,
}

pub struct Examples {
    pub planes: &'static [Plane],
    pub hindsight: Hindsight,
    pub inputs: Vec<Input>,
    pub training: Vec<Example>,
    pub held_out: Vec<Example>,
}

impl Examples {
    pub fn new(planes: &'static [Plane], hindsight: Hindsight) -> Self {
        Self { planes, hindsight, inputs: Vec::new(), training: Vec::new(), held_out: Vec::new() }
    }

    #[inline(always)]
    pub fn inputs_of(&self, example: &Example) -> &[Input] {
        &self.inputs[example.first_input..][..example.input_count.into()]
    }

    pub fn add_game<G: Evaluation>(
        &mut self,
        evaluator: &mut Evaluator<G>,
        game: &TrainingGame,
        rules: Rules,
    ) -> Result<(), BadGame> {
        let examples = if is_held_out(game) { &mut self.held_out } else { &mut self.training };
        self.hindsight.replay(game, rules, |position: &G, white_points| {
            let (first_input, to_move) = (self.inputs.len(), position.side());
            let linear = evaluator.survey(position, &mut self.inputs);
            examples.push(Example {
                first_input,
                input_count: (self.inputs.len() - first_input) as u16,
                to_move,
                stage: stage(position.phase()) as u8,
                linear: (linear * to_move.sign()) as f32 / self.hindsight.scale,
                kept: position.kept_share(linear) * fade(FADE_ONE, position.halfmove_clock()) as f32 / FADE_ONE as f32,
                target: if to_move == Color::White { white_points } else { 1.0 - white_points },
            });
        })
    }
}
