//! Turns training games into samples: the terms of each calm position, and what it turned out to be worth.

use std::ops::Range;

use thiserror::Error;

use super::archive::TrainingGame;
use super::self_play::WON;
use crate::eval::{Evaluation, FULL_PHASE, Term, Terms, Weight, all_terms};
use crate::game::Rules;
use crate::position::{Position, Variant, with_game};
use crate::types::Color;

/// One game in so many is held out of the fit, to show whether what was learnt carries over.
const HELD_OUT_EVERY: u64 = 10;

#[derive(Debug, Error)]
#[error("game {number} breaks the rules: {cause}")]
pub struct BadGame {
    number: u64,
    cause: String,
}

/// A weight's index in the whole table, and how much more often White earns it than Black.
pub type Feature = (u16, i16);

pub struct Sample {
    pub features: Range<usize>,
    /// What the opening and the ending weights count for, after the game's own adjustment.
    pub shares: [f32; 2],
    /// White's expected points.
    pub target: f32,
}

/// White's expected points for a lead in centipawns, where a lead of `scale` is worth about 73%.
pub fn expectation(centipawns: f32, scale: f32) -> f32 {
    1.0 / (1.0 + (-centipawns / scale).exp())
}

pub struct Samples {
    variant: Variant,
    pub terms: &'static [Term],
    pub features: Vec<Feature>,
    pub training: Vec<Sample>,
    pub held_out: Vec<Sample>,
    pub scale: f32,
    /// A position's target is its own score, and each later one counts this much less than the one before.
    decay: f32,
}

impl Samples {
    /// A target averages the scores of about the next `horizon` plies, and the result if that comes sooner.
    /// That is steadier than the result alone, and knows more than the position's own score.
    pub fn new(variant: Variant, scale: f32, horizon: f32) -> Self {
        let terms = with_game!(&Position::start(variant, Rules::default()).game, _start: G => G::TERMS);
        Self {
            variant,
            terms,
            features: Vec::new(),
            training: Vec::new(),
            held_out: Vec::new(),
            scale,
            decay: 1.0 - 1.0 / horizon,
        }
    }

    pub fn add_game(&mut self, game: &TrainingGame, rules: Rules) -> Result<(), BadGame> {
        let bad = |cause: String| BadGame { number: game.number, cause };
        let start = Position::from_fen(self.variant, rules, &game.fen).map_err(|error| bad(error.to_string()))?;
        with_game!(start.game, position => self.add_positions(position, game)).map_err(bad)
    }

    fn add_positions<G: Evaluation>(&mut self, mut position: G, game: &TrainingGame) -> Result<(), String> {
        let mut later = f32::from(game.half_points) / 2.0;
        let blend = |&(_, score): &(_, i16)| {
            later = self.decay * later + (1.0 - self.decay) * expectation(score.into(), self.scale);
            later
        };
        let targets: Vec<f32> = game.moves.iter().rev().map(blend).collect();
        let mut cache = G::Cache::default();
        for ((text, score), &target) in game.moves.iter().zip(targets.iter().rev()) {
            let chosen = position.parse_move(&text.to_string()).map_err(|error| error.to_string())?;
            // The evaluation is asked only about calm positions, so only those should shape it.
            if !position.in_danger() && !position.is_noisy(chosen) && score.unsigned_abs() < WON as u16 {
                let sample = self.sample(&position, &mut cache, target);
                if game.number.is_multiple_of(HELD_OUT_EVERY) { &mut self.held_out } else { &mut self.training }
                    .push(sample);
            }
            position.make(chosen, &mut ());
        }
        Ok(())
    }

    fn sample<G: Evaluation>(&mut self, position: &G, cache: &mut G::Cache, target: f32) -> Sample {
        let mut counter = Counter { terms: self.terms, counts: Vec::new(), sum: Weight::default() };
        all_terms(position, cache, &mut counter);
        counter.counts.sort_unstable_by_key(|&(index, _)| index);
        let totals =
            counter.counts.chunk_by(|a, b| a.0 == b.0).map(|run| (run[0].0, run.iter().map(|&(_, count)| count).sum()));
        let start = self.features.len();
        self.features.extend(totals.filter(|&(_, count): &Feature| count != 0));
        let (blended, opening) = (counter.sum.blend(position.phase()), position.phase() as f32 / FULL_PHASE as f32);
        let kept = if blended == 0 { 1.0 } else { position.adjust(blended) as f32 / blended as f32 };
        Sample { features: start..self.features.len(), shares: [opening * kept, (1.0 - opening) * kept], target }
    }
}

struct Counter {
    terms: &'static [Term],
    counts: Vec<Feature>,
    sum: Weight,
}

impl Terms for Counter {
    fn add(&mut self, color: Color, term: Term, case: usize, count: i32) {
        let before: usize =
            self.terms.iter().take_while(|other| other.name != term.name).map(|other| other.weights.len()).sum();
        self.counts.push(((before + case) as u16, (count * color.sign()) as i16));
        self.sum.add(color, term, case, count);
    }
}
