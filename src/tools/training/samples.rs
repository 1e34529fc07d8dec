//! Turns training games into samples: the terms of each calm position, and what it turned out to be worth.

use std::ops::Range;

use super::archive::TrainingGame;
use super::replay::{BadGame, Hindsight, is_held_out};
use crate::eval::{Evaluation, FULL_PHASE, Term, Terms, Weight, all_terms};
use crate::game::Rules;
use crate::types::Color;

/// A weight's index in the whole table, and how much more often White earns it than Black.
pub type Feature = (u16, i16);

pub struct Sample {
    pub features: Range<usize>,
    /// What the opening and the ending weights count for, after the game's own adjustment.
    pub shares: [f32; 2],
    /// White's expected points.
    pub target: f32,
}

pub struct Samples {
    pub terms: &'static [Term],
    pub hindsight: Hindsight,
    pub features: Vec<Feature>,
    pub training: Vec<Sample>,
    pub held_out: Vec<Sample>,
}

impl Samples {
    pub fn new(terms: &'static [Term], hindsight: Hindsight) -> Self {
        Self { terms, hindsight, features: Vec::new(), training: Vec::new(), held_out: Vec::new() }
    }

    pub fn add_game<G: Evaluation>(&mut self, game: &TrainingGame, rules: Rules) -> Result<(), BadGame> {
        let mut cache = G::Cache::default();
        self.hindsight.replay(game, rules, |position: &G, target| {
            let sample = self.sample(position, &mut cache, target);
            if is_held_out(game) { &mut self.held_out } else { &mut self.training }.push(sample);
        })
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
        let kept = position.kept_share(blended);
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
        if count == 0 {
            return;
        }
        let before: usize =
            self.terms.iter().take_while(|other| other.name != term.name).map(|other| other.weights.len()).sum();
        self.counts.push(((before + case) as u16, (count * color.sign()) as i16));
        self.sum.add(color, term, case, count);
    }
}
