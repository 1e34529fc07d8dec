//! Fits the weights to samples by gradient descent.
//!
//! The loss is the cross-entropy of the expected points, plus a pull towards the current weights, which keeps a
//! weight that the samples seldom show from running off.

use rand::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use rayon::prelude::*;

use super::replay::expectation;
use super::samples::{Sample, Samples};

pub const BATCH: usize = 4096;
/// A batch is summed in parts of this size, in a fixed order, so that the number of threads changes nothing.
const PART: usize = 1024;
/// Adam's step in centipawns, which falls to nothing over the run, and its two rates of forgetting.
const FIRST_STEP: f32 = 1.5;
const MOMENTUM_DECAY: f32 = 0.9;
const VARIANCE_DECAY: f32 = 0.99;
const LEAST_DEVIATION: f32 = 1e-12;
/// A larger weight is let move further: one of this size twice as far as one of zero.
const LOOSE_SIZE: f32 = 100.0;

/// A weight's opening and ending values.
pub type Pair = [f32; 2];

#[derive(Clone, Copy)]
pub struct FitSettings {
    pub epochs: u32,
    /// About how many centipawns a weight may move on slight evidence.
    pub freedom: f32,
    pub seed: u64,
}

pub struct Fit<'a> {
    samples: &'a Samples,
    pub weights: Vec<Pair>,
}

impl<'a> Fit<'a> {
    /// Starts from the weights that this build plays with.
    pub fn new(samples: &'a Samples) -> Self {
        let weights = samples.terms.iter().flat_map(|term| term.weights);
        Self::starting_from(samples, weights.map(|weight| [weight.opening() as f32, weight.ending() as f32]).collect())
    }

    pub fn starting_from(samples: &'a Samples, weights: Vec<Pair>) -> Self {
        Self { samples, weights }
    }

    /// The mean cross-entropy of some samples, less the least that their targets allow.
    pub fn loss(&self, samples: &[Sample]) -> f64 {
        let part = |share: f32, predicted: f32| {
            if share > 0.0 { f64::from(share) * f64::from(share / predicted.max(f32::EPSILON)).ln() } else { 0.0 }
        };
        let loss = |sample: &Sample| {
            let predicted = self.predict(sample);
            part(sample.target, predicted) + part(1.0 - sample.target, 1.0 - predicted)
        };
        samples.iter().map(loss).sum::<f64>() / samples.len().max(1) as f64
    }

    /// Calls `after_epoch` after each pass over the training samples.
    pub fn run(&mut self, settings: FitSettings, mut after_epoch: impl FnMut()) {
        let mut order: Vec<&Sample> = self.samples.training.iter().collect();
        let mut random = Xoshiro256PlusPlus::seed_from_u64(settings.seed);
        let (anchors, count) = (self.weights.as_flattened().to_vec(), order.len() as f32);
        let (mut momenta, mut variances) = (vec![0.0_f32; anchors.len()], vec![0.0_f32; anchors.len()]);
        let (steps, mut step) = (settings.epochs as usize * order.len().div_ceil(BATCH), 0);
        for _ in 0..settings.epochs {
            order.shuffle(&mut random);
            for batch in order.chunks(BATCH) {
                let gradient = self.gradient(batch);
                let size = FIRST_STEP * (1.0 - step as f32 / steps as f32);
                step += 1;
                for (index, weight) in self.weights.as_flattened_mut().iter_mut().enumerate() {
                    let freedom = settings.freedom * (1.0 + anchors[index].abs() / LOOSE_SIZE);
                    let slope =
                        gradient.as_flattened()[index] + (*weight - anchors[index]) / (freedom * freedom * count);
                    momenta[index] += (1.0 - MOMENTUM_DECAY) * (slope - momenta[index]);
                    variances[index] += (1.0 - VARIANCE_DECAY) * (slope * slope - variances[index]);
                    *weight -= size * momenta[index] / variances[index].sqrt().max(LEAST_DEVIATION);
                }
            }
            after_epoch();
        }
    }

    fn predict(&self, sample: &Sample) -> f32 {
        let value = |&(index, count): &(u16, i16)| {
            let [opening, ending] = self.weights[usize::from(index)];
            f32::from(count) * (opening * sample.shares[0] + ending * sample.shares[1])
        };
        expectation(
            self.samples.features[sample.features.clone()].iter().map(value).sum(),
            self.samples.hindsight.scale,
        )
    }

    /// The slope of the batch's mean loss along each weight.
    fn gradient(&self, batch: &[&Sample]) -> Vec<Pair> {
        let part_sum = |part: &[&Sample]| {
            let mut sum = vec![[0.0; 2]; self.weights.len()];
            for sample in part {
                let error =
                    (self.predict(sample) - sample.target) / (self.samples.hindsight.scale * batch.len() as f32);
                for &(index, count) in &self.samples.features[sample.features.clone()] {
                    let [opening, ending] = &mut sum[usize::from(index)];
                    *opening += error * f32::from(count) * sample.shares[0];
                    *ending += error * f32::from(count) * sample.shares[1];
                }
            }
            sum
        };
        let mut total = vec![[0.0; 2]; self.weights.len()];
        for sum in batch.par_chunks(PART).map(part_sum).collect::<Vec<Vec<Pair>>>() {
            total.as_flattened_mut().iter_mut().zip(sum.as_flattened()).for_each(|(total, part)| *total += part);
        }
        total
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::Evaluation;
    use crate::games::Congo;
    use crate::tools::training::Hindsight;

    /// Samples in which a lead of the first weight is truly worth `worth`, and the second weight nothing.
    fn made_up(worth: f32) -> Samples {
        let mut samples = Samples::new(Congo::TERMS, Hindsight { scale: 200.0, horizon: 1.0 });
        for index in 0..6000 {
            let (lead, other, opening) = (index % 5 - 2, index % 3 - 1, f32::from(index % 7) / 6.0);
            let start = samples.features.len();
            samples.features.extend([(0, lead), (1, other)]);
            let target = expectation(worth * f32::from(lead), samples.hindsight.scale);
            samples.training.push(Sample { features: start..start + 2, shares: [opening, 1.0 - opening], target });
        }
        samples
    }

    #[test]
    fn the_gradient_is_the_slope_of_the_loss() {
        let samples = made_up(30.0);
        let mut fit = Fit::new(&samples);
        let gradient = fit.gradient(&samples.training.iter().collect::<Vec<_>>());
        for index in 0..4 {
            let mut loss_after = |change: f32| {
                fit.weights.as_flattened_mut()[index] += change;
                fit.loss(&samples.training)
            };
            let slope = (loss_after(1.0) - loss_after(-2.0)) / 2.0;
            loss_after(1.0);
            assert!((slope / f64::from(gradient.as_flattened()[index]) - 1.0).abs() < 0.01, "weight {index}");
        }
    }

    #[test]
    fn the_fit_finds_true_values_and_leaves_unseen_weights() {
        let samples = made_up(170.0);
        let mut fit = Fit::new(&samples);
        let unseen = fit.weights[2..].to_vec();
        fit.run(FitSettings { epochs: 400, freedom: 1000.0, seed: 0 }, || {});
        let errors = [fit.weights[0].map(|found| found - 170.0), fit.weights[1]];
        assert!(errors.as_flattened().iter().all(|error| error.abs() < 3.0), "{errors:?}");
        assert_eq!(fit.weights[2..], unseen);
    }
}
