//! Trains a network by gradient descent (Adam, with weight decay).
//!
//! Games are few, so weights learn together: an input's weight is the sum of its own part and of parts that it shares
//! with its rank, its file and its whole channel. Decay keeps its own part small until the examples demand otherwise.
//! All parts are added to a fixed base: zero, or an earlier network, which decay then keeps the inputs near.

use std::collections::HashMap;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};
use rand::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use rayon::prelude::*;

use super::examples::{Example, Examples};
use super::model::{GROUP, Layout, Model, Row};
use super::replay::expectation;
use crate::eval::network::{HEADS, Parameters, Place, STAGES};

const BATCH: usize = 8192;
/// A batch is summed in so many parts, in a fixed order, so that the number of threads changes nothing.
const PARTS: usize = 4;
/// Adam's step, which falls to nothing over the run, and its two rates of forgetting.
const FIRST_STEP: f32 = 0.004;
const MOMENTUM_DECAY: f32 = 0.9;
const VARIANCE_DECAY: f32 = 0.995;
/// Adam's floor under the deviation of a batch's summed slope, which calms the weights that few examples touch.
const LEAST_DEVIATION: f32 = 0.01;
/// The share of the decay that the shared parts feel.
const SHARED_DECAY: f32 = 0.25;
/// Added to every slope, it keeps idle weights out of the subnormal numbers, which are slow.
const IDLE_SLOPE: f32 = 1e-12;
/// The first weights: small, but enough to make the neurons differ, with sums in the middle of their range.
const INPUT_SPREAD: f32 = 0.04;
const OUTPUT_SPREAD: f32 = 0.1;
const FIRST_BIAS: f32 = 0.3;
/// The largest size of a factor's value, and of the part of an output weight that is for one stage alone.
const VALUE_LIMIT: f32 = 1.0;
const STAGE_LIMIT: f32 = 0.25;

#[derive(Clone, Copy)]
pub struct TrainSettings {
    pub width: usize,
    pub epochs: u32,
    /// How hard the inputs' own weights are pulled towards zero.
    pub decay: f32,
    pub seed: u64,
}

/// What the descent moves. Each weight of the model is the sum of some of these.
#[derive(Clone)]
struct Factor {
    /// The rows of the model that it is part of.
    rows: Vec<usize>,
    decay: f32,
    /// The largest size of a value.
    limit: f32,
    values: Row,
    momenta: Row,
    variances: Row,
}

pub struct Trainer<'a> {
    pub model: Model<'a>,
    base: Vec<Row>,
    factors: Vec<Factor>,
    settings: TrainSettings,
    random: Xoshiro256PlusPlus,
}

impl<'a> Trainer<'a> {
    /// Neurons beyond those of `start` begin with random inputs and no output. Its width must be whole groups.
    pub fn new(examples: &'a Examples, settings: TrainSettings, start: Option<&Parameters>) -> Self {
        let layout = Layout::new(examples.planes, settings.width);
        let mut model = Model { examples, weights: layout.zeros(), layout };
        if let Some(start) = start {
            model.adopt(start);
        }
        let random = Xoshiro256PlusPlus::seed_from_u64(settings.seed);
        let mut trainer = Self { base: model.weights.clone(), model, factors: Vec::new(), settings, random };
        for group in 0..trainer.model.layout.groups {
            let is_new = start.is_none_or(|start| group * GROUP >= start.width);
            trainer.add_input_factors(group, is_new.into());
            trainer.add_output_factors(group, if start.is_some() { 0.0 } else { OUTPUT_SPREAD });
        }
        trainer.factors.push(Factor::new(vec![trainer.model.layout.offsets()], Row::default()));
        dispatch!(Level::new(), simd => trainer.compose(simd));
        trainer
    }

    /// `novelty` is 1 for new neurons, and 0 for those that start from the base.
    fn add_input_factors(&mut self, group: usize, novelty: f32) {
        let layout = &self.model.layout;
        for plane in self.model.examples.planes {
            let mut shared = HashMap::new();
            for (input, Place { color, channel, file, rank }) in (plane.start..).zip(plane.places()) {
                let row = layout.input(group, input);
                let own = Factor::new(vec![row], noise(&mut self.random, novelty * INPUT_SPREAD));
                self.factors.push(Factor { decay: self.settings.decay, ..own });
                let lines = [(None, None), (Some(file), None), (None, Some(rank))];
                for line in lines.into_iter().filter(|_| plane.files > 1) {
                    let index = *shared.entry((color, channel, line)).or_insert_with(|| {
                        let decay = self.settings.decay * SHARED_DECAY;
                        self.factors.push(Factor { decay, ..Factor::new(Vec::new(), Row::default()) });
                        self.factors.len() - 1
                    });
                    self.factors[index].rows.push(row);
                }
            }
        }
        self.factors.push(Factor::new(vec![layout.biases(group)], Row([novelty * FIRST_BIAS; GROUP])));
    }

    /// An output weight has a part for its stage, and one for all stages. The sharpness starts from zero.
    fn add_output_factors(&mut self, group: usize, spread: f32) {
        let spreads: [f32; HEADS] = [spread, 0.0];
        for (head, spread) in spreads.into_iter().enumerate() {
            for turn in 0..2 {
                let rows: Vec<_> =
                    (0..STAGES).map(|stage| self.model.layout.output(group, head, stage, turn)).collect();
                let by_stage = |&row: &usize| Factor { limit: STAGE_LIMIT, ..Factor::new(vec![row], Row::default()) };
                self.factors.extend(rows.iter().map(by_stage));
                self.factors.push(Factor::new(rows, noise(&mut self.random, spread)));
            }
        }
    }

    /// The mean square of the errors in expected points.
    pub fn loss(&self, examples: &[Example]) -> f64 {
        let parts: Vec<_> = examples.par_chunks(BATCH).map(|part| self.model.total_loss(part)).collect();
        parts.iter().sum::<f64>() / examples.len().max(1) as f64
    }

    /// The same with no network.
    pub fn linear_loss(examples: &[Example]) -> f64 {
        let error = |example: &Example| expectation(example.linear * example.kept, 1.0) - example.target;
        examples.iter().map(|example| f64::from(error(example)).powi(2)).sum::<f64>() / examples.len().max(1) as f64
    }

    /// The batches of a whole run.
    pub fn steps(&self) -> usize {
        self.settings.epochs as usize * self.model.examples.training.len().div_ceil(BATCH)
    }

    /// Calls `after_step` after each batch.
    pub fn run(&mut self, mut after_step: impl FnMut()) {
        let mut order = self.model.examples.training.clone();
        let mut gradients: [_; PARTS] = std::array::from_fn(|_| self.model.layout.zeros());
        let (steps, mut step) = (self.steps(), 0);
        for _ in 0..self.settings.epochs {
            order.shuffle(&mut self.random);
            for batch in order.chunks(BATCH) {
                gradients.par_iter_mut().enumerate().for_each(|(part, gradient)| {
                    gradient.fill(Row::default());
                    self.model.add_gradient(batch.chunks(BATCH / PARTS).nth(part).unwrap_or_default(), gradient);
                });
                let size = FIRST_STEP * (1.0 - step as f32 / steps as f32);
                step += 1;
                // The variances start from zero, and would make the first steps too long.
                let warmth = (1.0 - VARIANCE_DECAY.powf(step as f32)).sqrt();
                dispatch!(Level::new(), simd => self.descend(simd, &mut gradients, size * warmth));
                after_step();
            }
        }
    }

    #[inline(always)]
    fn descend(&mut self, simd: impl Simd, parts: &mut [Vec<Row>; PARTS], size: f32) {
        let [gradient, others @ ..] = parts;
        for other in others {
            for (total, part) in gradient.iter_mut().zip(other) {
                total.add(part.load(simd));
            }
        }
        for factor in &mut self.factors {
            factor.descend(simd, gradient, size);
        }
        self.compose(simd);
    }

    #[inline(always)]
    fn compose(&mut self, simd: impl Simd) {
        self.model.weights.copy_from_slice(&self.base);
        for factor in &self.factors {
            for &row in &factor.rows {
                self.model.weights[row].add(factor.values.load(simd));
            }
        }
        self.model.clip_outputs();
    }
}

impl Factor {
    fn new(rows: Vec<usize>, values: Row) -> Self {
        Self { rows, decay: 0.0, limit: VALUE_LIMIT, values, momenta: Row::default(), variances: Row::default() }
    }

    #[inline(always)]
    fn descend(&mut self, simd: impl Simd, gradient: &[Row], size: f32) {
        let mut slopes = f32x16::splat(simd, IDLE_SLOPE);
        for &row in &self.rows {
            slopes += gradient[row].load(simd);
        }
        self.momenta.add((slopes - self.momenta.load(simd)) * (1.0 - MOMENTUM_DECAY));
        self.variances.add((slopes * slopes - self.variances.load(simd)) * (1.0 - VARIANCE_DECAY));
        let values = self.values.load(simd);
        let pull = self.momenta.load(simd) / (self.variances.load(simd).sqrt() + LEAST_DEVIATION) + values * self.decay;
        self.values.0 = (values - pull * size).min(self.limit).max(-self.limit).to_array();
    }
}

fn noise(random: &mut impl Rng, spread: f32) -> Row {
    Row(std::array::from_fn(|_| spread * random.random_range(-1.0..1.0)))
}
