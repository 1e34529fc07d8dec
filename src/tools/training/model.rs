//! A network in floating point: its prediction for an example, and the slope of the loss along each weight.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};

use super::examples::{Example, Examples};
use super::replay::expectation;
use crate::cpu::prefetch;
use crate::eval::network::{
    ACTIVATION_ONE, HEADS, Input, OUTPUT_LIMIT, OUTPUT_ONE, Parameters, Plane, SHARPNESS_ONE, SHARPNESS_RANGE, STAGES,
    VIEWS, turn_of, views,
};

/// The neurons that are worked on together: a cache line, and two AVX registers.
pub const GROUP: usize = 16;
/// No game has room for more than so many groups.
const MOST_GROUPS: usize = 4;
/// A group's rows of output weights.
const OUTPUT_ROWS: usize = HEADS * STAGES * 2;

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
/// Each group of neurons has a row for each input, then its biases, then its output weights by head, stage and turn.
/// One last row holds the offsets, by head and stage.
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
        group * (self.views.len() + 1 + OUTPUT_ROWS) + input
    }

    #[inline(always)]
    pub fn biases(&self, group: usize) -> usize {
        self.input(group, self.views.len())
    }

    #[inline(always)]
    pub fn output(&self, group: usize, head: usize, stage: usize, turn: usize) -> usize {
        self.biases(group) + 1 + 2 * (head * STAGES + stage) + turn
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

struct Prediction {
    /// The mover's expected points.
    points: f32,
    /// Their slope along each output.
    slopes: [f32; HEADS],
}

impl Model<'_> {
    /// The summed squares of the errors in expected points.
    pub fn total_loss(&self, examples: &[Example]) -> f64 {
        let mut activations = Activations::default();
        let mut predict = |example| dispatch!(Level::new(), simd => self.predict(simd, example, &mut activations));
        examples.iter().map(|example| f64::from(predict(example).points - example.target).powi(2)).sum()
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
                let Prediction { points, slopes } = self.predict(simd, example, &mut activations);
                let slopes = slopes.map(|slope| 2.0 * (points - example.target) * slope);
                self.propagate(simd, example, &activations, slopes, gradient);
            });
        }
    }

    #[inline(always)]
    fn predict<S: Simd>(&self, simd: S, example: &Example, activations: &mut Activations) -> Prediction {
        let (layout, stage) = (&self.layout, usize::from(example.stage));
        let mut products = [f32x16::splat(simd, 0.0); HEADS];
        for (group, activations) in activations.iter_mut().enumerate().take(layout.groups) {
            let rows = &self.weights[layout.input(group, 0)..];
            let mut sums = [self.weights[layout.biases(group)].load(simd); VIEWS];
            for input in self.examples.inputs_of(example) {
                for (sum, seen) in sums.iter_mut().zip(&layout.views[input.index()]) {
                    *sum += rows[seen.index()].load(simd);
                }
            }
            for (view, sum) in sums.into_iter().enumerate() {
                let (activation, turn) = (sum.max(0.0).min(1.0), turn_of(view, example.to_move));
                for (head, products) in products.iter_mut().enumerate() {
                    *products +=
                        activation * activation * self.weights[layout.output(group, head, stage, turn)].load(simd);
                }
                activations[view].0 = activation.to_array();
            }
        }
        let offsets = &self.weights[layout.offsets()].0;
        let score = example.linear + products[0].reduce_sum() + offsets[stage];
        let unclipped = 1.0 + products[1].reduce_sum() + offsets[STAGES + stage];
        let [least, most] = SHARPNESS_RANGE.map(|bound| bound as f32 / SHARPNESS_ONE as f32);
        let sharpness = unclipped.clamp(least, most);
        let points = expectation(score * sharpness * example.kept, 1.0);
        let slope = points * (1.0 - points) * example.kept;
        Prediction { points, slopes: [slope * sharpness, if sharpness == unclipped { slope * score } else { 0.0 }] }
    }

    /// Passes the loss's slopes along the network's `outputs` back to each weight.
    #[inline(always)]
    fn propagate<S: Simd>(
        &self,
        simd: S,
        example: &Example,
        activations: &Activations,
        outputs: [f32; HEADS],
        gradient: &mut [Row],
    ) {
        let (layout, stage, zero) = (&self.layout, usize::from(example.stage), f32x16::splat(simd, 0.0));
        for (head, slope) in outputs.into_iter().enumerate() {
            gradient[layout.offsets()].0[head * STAGES + stage] += slope;
        }
        for (group, activations) in activations.iter().enumerate().take(layout.groups) {
            let mut slopes = [zero; VIEWS];
            for (view, activation) in activations.iter().enumerate() {
                let activation = activation.load(simd);
                let unclipped = activation.simd_lt(1.0).select(activation, zero);
                for (head, slope) in outputs.into_iter().enumerate() {
                    let output = layout.output(group, head, stage, turn_of(view, example.to_move));
                    slopes[view] += unclipped * self.weights[output].load(simd) * (2.0 * slope);
                    gradient[output].add(activation * activation * slope);
                }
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
        let table = |first: usize, rows: usize, one: i16| -> Vec<i16> {
            let row = |row| (0..layout.groups).flat_map(move |group| self.weights[layout.input(group, row)].0);
            (first..first + rows).flat_map(row).map(|weight| (weight * f32::from(one)).round() as i16).collect()
        };
        let (inputs, offsets) = (layout.views.len(), &self.weights[layout.offsets()].0);
        let offsets_of =
            |head: usize, one: f32| std::array::from_fn(|stage| (offsets[head * STAGES + stage] * one).round() as i16);
        Parameters {
            rows: table(0, inputs, ACTIVATION_ONE),
            biases: table(inputs, 1, ACTIVATION_ONE),
            outputs: table(inputs + 1, OUTPUT_ROWS, OUTPUT_ONE),
            offsets: [offsets_of(0, scale), offsets_of(1, SHARPNESS_ONE as f32)],
            width: layout.groups * GROUP,
            scale: scale as u16,
        }
    }

    /// The reverse of [`quantise`](Self::quantise). The network must be no wider than the model.
    pub fn adopt(&mut self, network: &Parameters) {
        let tables =
            [(&network.rows, ACTIVATION_ONE), (&network.biases, ACTIVATION_ONE), (&network.outputs, OUTPUT_ONE)];
        let rows =
            tables.into_iter().flat_map(|(table, one)| table.chunks(network.width.max(1)).map(move |row| (row, one)));
        for (index, (row, one)) in rows.enumerate() {
            for (neuron, &weight) in row.iter().enumerate() {
                self.weights[self.layout.input(neuron / GROUP, index)].0[neuron % GROUP] =
                    f32::from(weight) / f32::from(one);
            }
        }
        let ones = [self.examples.hindsight.scale, SHARPNESS_ONE as f32];
        for (index, &offset) in network.offsets.as_flattened().iter().enumerate() {
            self.weights[self.layout.offsets()].0[index] = f32::from(offset) / ones[index / STAGES];
        }
    }

    /// Holds the output weights to the room that they have once quantised.
    pub fn clip_outputs(&mut self) {
        let room = f32::from(OUTPUT_LIMIT) / f32::from(OUTPUT_ONE);
        for group in 0..self.layout.groups {
            for row in &mut self.weights[self.layout.output(group, 0, 0, 0)..][..OUTPUT_ROWS] {
                row.0 = row.0.map(|weight| weight.clamp(-room, room));
            }
        }
    }
}
