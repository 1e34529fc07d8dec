//! A network in floating point: its prediction for an example, and the slope of the loss along each weight.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};

use super::examples::{Example, Examples};
use super::replay::expectation;
use crate::cpu::prefetch;
use crate::eval::network::{
    ACTIVATION_ONE, Input, OUTPUT_LIMIT, OUTPUT_ONE, Parameters, Plane, STAGES, VIEWS, turn_of, views,
};

/// The neurons that are worked on together: a cache line, and two AVX registers.
pub const GROUP: usize = 16;
/// No game has room for more than so many groups.
const MOST_GROUPS: usize = 4;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Row(pub [f32; GROUP]);

impl Row {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> f32x16<S> {
        f32x16::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub fn add<S: Simd>(&mut self, other: f32x16<S>) {
        self.0 = (self.load(other.simd) + other).to_array();
    }
}

/// Where each weight lies in a list of rows.
///
/// Each group of neurons has a row for each input, then its biases, then its output weights by stage and turn.
/// One last row holds the offsets.
pub struct Layout {
    pub groups: usize,
    views: Vec<[Input; VIEWS]>,
}

impl Layout {
    pub fn new(planes: &[Plane], width: usize) -> Self {
        Self { groups: width.div_ceil(GROUP).min(MOST_GROUPS), views: views(planes) }
    }

    #[inline(always)]
    pub fn input(&self, group: usize, input: usize) -> usize {
        group * (self.views.len() + 1 + 2 * STAGES) + input
    }

    #[inline(always)]
    pub fn biases(&self, group: usize) -> usize {
        self.input(group, self.views.len())
    }

    #[inline(always)]
    pub fn output(&self, group: usize, stage: usize, turn: usize) -> usize {
        self.biases(group) + 1 + 2 * stage + turn
    }

    #[inline(always)]
    pub fn offsets(&self) -> usize {
        self.input(self.groups, 0)
    }

    pub fn zeros(&self) -> Vec<Row> {
        vec![Row::default(); self.offsets() + 1]
    }
}

pub struct Model<'a> {
    pub examples: &'a Examples,
    pub layout: Layout,
    pub weights: Vec<Row>,
}

/// The neurons' sums, clipped, by group and view.
type Activations = [[Row; VIEWS]; MOST_GROUPS];

impl Model<'_> {
    /// The summed squares of the errors in expected points.
    pub fn total_loss(&self, examples: &[Example]) -> f64 {
        let mut activations = Activations::default();
        let mut predict = |example| dispatch!(Level::new(), simd => self.predict(simd, example, &mut activations));
        examples.iter().map(|example| f64::from(predict(example) - example.target).powi(2)).sum()
    }

    /// Adds the slopes of [`total_loss`](Self::total_loss) to `gradient`.
    pub fn add_gradient(&self, examples: &[Example], gradient: &mut [Row]) {
        let mut activations = Activations::default();
        for (index, example) in examples.iter().enumerate() {
            // Shuffled examples have their inputs all over memory.
            if let Some(next) = examples.get(index + 2) {
                self.examples.inputs_of(next).iter().step_by(GROUP).for_each(prefetch);
            }
            dispatch!(Level::new(), simd => {
                let predicted = self.predict(simd, example, &mut activations);
                let slope = 2.0 * (predicted - example.target) * predicted * (1.0 - predicted) * example.kept;
                self.propagate(simd, example, &activations, slope, gradient);
            });
        }
    }

    /// The mover's expected points.
    #[inline(always)]
    fn predict<S: Simd>(&self, simd: S, example: &Example, activations: &mut Activations) -> f32 {
        let (layout, stage) = (&self.layout, usize::from(example.stage));
        let mut products = f32x16::splat(simd, 0.0);
        for (group, activations) in activations.iter_mut().enumerate().take(layout.groups) {
            let rows = &self.weights[layout.input(group, 0)..];
            let mut sums = [self.weights[layout.biases(group)].load(simd); VIEWS];
            for input in self.examples.inputs_of(example) {
                for (sum, seen) in sums.iter_mut().zip(&layout.views[input.index()]) {
                    *sum += rows[seen.index()].load(simd);
                }
            }
            for (view, sum) in sums.into_iter().enumerate() {
                let output = self.weights[layout.output(group, stage, turn_of(view, example.to_move))].load(simd);
                let activation = sum.max(0.0).min(1.0);
                products += activation * activation * output;
                activations[view].0 = activation.to_array();
            }
        }
        let correction = products.reduce_sum() + self.weights[layout.offsets()].0[stage];
        expectation((example.linear + correction) * example.kept, 1.0)
    }

    /// Passes the loss's `slope` along the network's output back to each weight.
    #[inline(always)]
    fn propagate<S: Simd>(
        &self,
        simd: S,
        example: &Example,
        activations: &Activations,
        slope: f32,
        gradient: &mut [Row],
    ) {
        let (layout, stage, zero) = (&self.layout, usize::from(example.stage), f32x16::splat(simd, 0.0));
        gradient[layout.offsets()].0[stage] += slope;
        for (group, activations) in activations.iter().enumerate().take(layout.groups) {
            let mut slopes = [zero; VIEWS];
            for (view, activation) in activations.iter().enumerate() {
                let output = layout.output(group, stage, turn_of(view, example.to_move));
                let activation = activation.load(simd);
                let unclipped = activation.simd_lt(1.0).select(activation, zero);
                slopes[view] = unclipped * self.weights[output].load(simd) * (2.0 * slope);
                gradient[output].add(activation * activation * slope);
                gradient[layout.biases(group)].add(slopes[view]);
            }
            let rows = &mut gradient[layout.input(group, 0)..];
            for input in self.examples.inputs_of(example) {
                for (&slopes, seen) in slopes.iter().zip(&layout.views[input.index()]) {
                    rows[seen.index()].add(slopes);
                }
            }
        }
    }

    /// The weights in the whole numbers that the engine plays with.
    pub fn quantise(&self) -> Parameters {
        let (layout, scale) = (&self.layout, self.examples.hindsight.scale);
        let row = |index: &dyn Fn(usize) -> usize, one: i16| -> Vec<i16> {
            let weights = (0..layout.groups).flat_map(|group| self.weights[index(group)].0);
            weights.map(|weight| (weight * f32::from(one)).round() as i16).collect()
        };
        let outputs = (0..2 * STAGES).flat_map(|at| row(&|group| layout.output(group, at / 2, at % 2), OUTPUT_ONE));
        Parameters {
            rows: (0..layout.views.len())
                .flat_map(|at| row(&|group| layout.input(group, at), ACTIVATION_ONE))
                .collect(),
            biases: row(&|group| layout.biases(group), ACTIVATION_ONE),
            outputs: outputs.map(|weight| weight.clamp(-OUTPUT_LIMIT, OUTPUT_LIMIT)).collect(),
            offsets: std::array::from_fn(|stage| (self.weights[layout.offsets()].0[stage] * scale).round() as i16),
            width: layout.groups * GROUP,
            scale: scale as u16,
        }
    }
}
