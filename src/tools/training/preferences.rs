//! Fits a game's [policy](crate::engine::eval::policy) to the quiet moves that training games chose.
//!
//! It is a softmax over a position's quiet moves, fitted in one pass by AdaGrad. Rare classes learn from common ones:
//! a weight is the sum of its own part, of one that it shares with its kin, and of one that all classes share.

use rayon::prelude::*;

use super::corpus::Extractor;
use super::replay::play_through;
use super::store::{Store, StoreError};
use crate::engine::eval::Evaluation;
use crate::engine::eval::policy::{CLASSES, MoveFacts, POLICY_HEADING, POLICY_ONE, Policy};
use crate::rules::game::{Rules, Stage};

const BATCH: usize = 400;
/// A batch is summed in parts of this size, in a fixed order, so that the number of threads changes nothing.
const PART: usize = 50;
/// The learning rate falls evenly from the first to the last.
const LEARNING_RATES: [f32; 2] = [0.2, 0.04];
/// Stands in for earlier squared gradients, which keeps a rare fact's first steps short.
const FIRST_SQUARES: f32 = 3.0;
/// The pull of a position's chances towards a sum of 1, which lets the search read a move's without adding them up.
const NORMALISATION: f32 = 0.3;
/// A record has this for the last move's destination in a game's first position.
const NO_SQUARE: u8 = u8::MAX;

/// A row's own parts, those by kinship, and the one for all.
const PARTS: usize = 2 * CLASSES + 1;

type Table = Vec<[f32; CLASSES]>;

/// A position's quiet moves, and which of them was played.
struct Choice {
    moves: Vec<MoveFacts>,
    played: usize,
}

impl Choice {
    /// A record has the last move's destination (1 byte), the packed move (4) and the FEN.
    fn read<G: Evaluation>(record: &[u8], policy: &mut G::Policy) -> Option<Self> {
        let (&[last, packed @ ..], fen) = record.split_first_chunk::<5>()?;
        let position = G::from_fen(str::from_utf8(fen).ok()?, Rules::default(), &mut Vec::new()).ok()?;
        let mut quiet = Vec::new();
        position.generate(Stage::Quiet, &mut quiet);
        let played = quiet.iter().position(|&chosen| G::pack(chosen) == u32::from_le_bytes(packed))?;
        policy.survey(&position, (last != NO_SQUARE).then_some(last.into()));
        Some(Self { moves: quiet.into_iter().map(|chosen| policy.describe(&position, chosen)).collect(), played })
    }

    /// Each move's chance, in proportion.
    fn odds(&self, weights: &Table) -> Vec<f32> {
        let sum = |facts: &MoveFacts| facts.rows.iter().map(|&row| weights[row][facts.class]).sum();
        self.moves.iter().map(|facts| libm::expf(sum(facts))).collect()
    }

    fn loss(&self, weights: &Table) -> f64 {
        let odds = self.odds(weights);
        libm::logf(odds.iter().sum::<f32>() / odds[self.played]).into()
    }

    fn add_gradient(&self, weights: &Table, gradient: &mut Table) {
        let odds = self.odds(weights);
        let total: f32 = odds.iter().sum();
        let scale = (1.0 + NORMALISATION * libm::logf(total)) / total;
        for (index, (facts, odds)) in self.moves.iter().zip(odds).enumerate() {
            let error = odds * scale - f32::from(index == self.played);
            for &row in &facts.rows {
                gradient[row][facts.class] += error;
            }
        }
    }
}

pub struct Preferences {
    kinship: [usize; CLASSES],
    read: fn(&[&[u8]]) -> Vec<Choice>,
    parts: Vec<[f32; PARTS]>,
    /// The sum of each part's squared gradients.
    squares: Vec<[f32; PARTS]>,
    weights: Table,
}

impl Preferences {
    /// At first every move is as likely.
    pub fn new<G: Evaluation>() -> Self {
        let rows = G::Policy::ROWS;
        Self {
            kinship: G::Policy::KINSHIP,
            read: |records| {
                let mut policy = G::Policy::default();
                records.iter().filter_map(|record| Choice::read::<G>(record, &mut policy)).collect()
            },
            parts: vec![[0.0; PARTS]; rows],
            squares: vec![[FIRST_SQUARES; PARTS]; rows],
            weights: vec![[0.0; CLASSES]; rows],
        }
    }

    pub fn extractor<G: Evaluation>() -> Extractor<'static> {
        Box::new(|game, rules, records| {
            let mut last = NO_SQUARE;
            play_through(game, rules, |position: &G, chosen, _| {
                if !position.is_noisy(chosen) {
                    records.push(|bytes| {
                        bytes.push(last);
                        bytes.extend(G::pack(chosen).to_le_bytes());
                        bytes.extend(position.setup().to_string().bytes());
                    });
                }
                last = position.route(chosen).to as u8;
            })
        })
    }

    /// The mean of minus the logarithm of the played move's chance.
    pub fn loss(&self, choices: &Store) -> Result<f64, StoreError> {
        choices.mean(&|records| (self.read)(records).iter().map(|choice| choice.loss(&self.weights)).sum())
    }

    pub fn steps(choices: &Store) -> usize {
        choices.batches(BATCH)
    }

    /// Works on the current rayon pool, and calls `after_step` after each batch.
    pub fn fit(&mut self, choices: &Store, after_step: &(dyn Fn() + Sync)) -> Result<(), StoreError> {
        let [first_rate, last_rate] = LEARNING_RATES;
        let fall = (first_rate - last_rate) / Self::steps(choices) as f32;
        let mut rate = first_rate;
        choices.pass(0, BATCH, &mut |batch| {
            let gradients: Vec<_> = batch.par_chunks(PART).map(|records| self.gradient(records)).collect();
            for row in 0..self.weights.len() {
                let total = std::array::from_fn(|class| gradients.iter().map(|part| part[row][class]).sum());
                self.descend(row, total, rate);
            }
            rate -= fall;
            after_step();
        })
    }

    fn gradient(&self, records: &[&[u8]]) -> Table {
        let mut gradient = vec![[0.0; CLASSES]; self.weights.len()];
        for choice in (self.read)(records) {
            choice.add_gradient(&self.weights, &mut gradient);
        }
        gradient
    }

    fn descend(&mut self, row: usize, by_class: [f32; CLASSES], rate: f32) {
        let parts_of = |class: usize| [class, CLASSES + self.kinship[class], PARTS - 1];
        let mut by_part = [0.0; PARTS];
        for (class, gradient) in by_class.into_iter().enumerate() {
            for part in parts_of(class) {
                by_part[part] += gradient;
            }
        }
        for ((value, squares), gradient) in self.parts[row].iter_mut().zip(&mut self.squares[row]).zip(by_part) {
            *squares += gradient * gradient;
            *value -= rate * gradient / squares.sqrt();
        }
        self.weights[row] = std::array::from_fn(|class| parts_of(class).map(|part| self.parts[row][part]).iter().sum());
    }

    /// The content of a policy's file.
    pub fn encode(&self) -> Vec<u8> {
        let quantise = |weight: &f32| ((weight * POLICY_ONE as f32).round() as i8).cast_unsigned();
        POLICY_HEADING.iter().copied().chain(self.weights.as_flattened().iter().map(quantise)).collect()
    }
}
