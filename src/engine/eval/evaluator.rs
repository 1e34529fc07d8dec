//! Turns a position into a score: the game's terms, and its network's correction. Both are updated move by move.

use std::sync::Arc;

use arrayvec::ArrayVec;

use super::network::{Input, InputList, Layer, Network};
use super::{Anchors, Evaluation, Judgement, Term, Terms, Weight};
use crate::base::cpu::accelerated;
use crate::base::types::Color;
use crate::rules::game::Observer;

/// Room for the inputs of all pieces: six for each square of the largest board.
const MOST_PIECE_INPUTS: usize = 6 * 144;

/// What the pieces on the board add up to.
#[derive(Clone, Debug, PartialEq)]
pub struct Accumulator<G: Evaluation> {
    /// The network's hidden layer. With no network it is not kept.
    sums: G::Layer,
    /// The placement terms, from White's side.
    placement: Weight,
}

impl<G: Evaluation> Default for Accumulator<G> {
    fn default() -> Self {
        Self { sums: G::Layer::ZERO, placement: Weight::default() }
    }
}

/// One term's share of an evaluation, in centipawns from White's side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TermValue {
    pub name: &'static str,
    pub value: i32,
}

/// One thread's evaluation of one game. The default has no network.
pub struct Evaluator<G: Evaluation> {
    /// By colour, kind and square.
    placement: Box<[Weight]>,
    cache: G::Cache,
    /// After a change, older accumulators mean nothing.
    pub network: Option<Arc<Network<G>>>,
}

impl<G: Evaluation> Default for Evaluator<G> {
    fn default() -> Self {
        Self::new(None)
    }
}

impl<G: Evaluation> Evaluator<G> {
    pub fn new(network: Option<Arc<Network<G>>>) -> Self {
        let mut placement = vec![Weight::default(); 2 * G::PIECES.len() * G::SQUARES].into_boxed_slice();
        for color in Color::BOTH {
            for kind in 0..G::PIECES.len() {
                for square in 0..G::SQUARES {
                    G::placement_terms(color, kind, square, &mut placement[Self::index(color, kind, square)]);
                }
            }
        }
        Self { placement, cache: G::Cache::default(), network }
    }

    #[inline(always)]
    const fn index(color: Color, kind: usize, square: usize) -> usize {
        (color.index() * G::PIECES.len() + kind) * G::SQUARES + square
    }

    /// The accumulator of a position, from scratch.
    pub fn accumulate(&self, position: &G) -> Accumulator<G> {
        accelerated(
            #[inline(always)]
            || {
                let mut total = Total {
                    evaluator: self,
                    anchors: position.anchors(),
                    placement: Weight::default(),
                    inputs: ArrayVec::new(),
                };
                position.observe_pieces(&mut total);
                let mut accumulator = Accumulator { sums: G::Layer::ZERO, placement: total.placement };
                if let Some(network) = &self.network {
                    network.update(network.biases(), &total.inputs, &[], &mut accumulator.sums);
                }
                accumulator
            },
        )
    }

    /// Plays a move as [`Game::make`](crate::rules::game::Game::make) does, and makes `after` the new position's accumulator.
    #[inline(always)]
    pub fn make(
        &self,
        position: &mut G,
        chosen: G::Move,
        before: &Accumulator<G>,
        after: &mut Accumulator<G>,
    ) -> G::Undo {
        let mut changes = Changes {
            evaluator: self,
            anchors: position.anchors(),
            placement: before.placement,
            added: G::Changes::default(),
            removed: G::Changes::default(),
        };
        let undo = position.make(chosen, &mut changes);
        after.placement = changes.placement;
        if let Some(network) = &self.network {
            network.update(&before.sums, &changes.added, &changes.removed, &mut after.sums);
            if changes.anchors != position.anchors() {
                move_anchors(network, position, changes.anchors, &mut after.sums);
            }
        }
        undo
    }

    /// The value of a position for the side to move, in centipawns.
    #[inline(always)]
    fn evaluate(&mut self, position: &G, accumulator: &Accumulator<G>) -> i32 {
        accelerated(
            #[inline(always)]
            || {
                let side = position.side();
                let phase = position.phase();
                let mut signals = G::Signals::default();
                let network = self.network.as_deref().filter(|_| !position.is_hunt());
                let mut reading =
                    Reading { sum: accumulator.placement, signals: &mut signals, is_heard: network.is_some() };
                position.positional_terms(&mut self.cache, &mut reading);
                let linear = reading.sum.blend(phase) * side.sign();
                let score = match network {
                    Some(network) => network.judge(linear, (&accumulator.sums, &signals), side, phase),
                    None => linear,
                };
                position.adjust(score * side.sign()) * side.sign()
            },
        )
    }

    /// The value, with what else the search wants to know of the position.
    #[inline(always)]
    pub fn judge(&mut self, position: &G, accumulator: &Accumulator<G>) -> Judgement {
        let value = self.evaluate(position, accumulator);
        Judgement { value, may_mate: G::may_mate(&self.cache), threats: G::threats(&self.cache) }
    }

    /// As [`evaluate`](Self::evaluate), from scratch.
    pub fn value_of(&mut self, position: &G) -> i32 {
        self.evaluate(position, &self.accumulate(position))
    }

    /// The terms of a position one by one, before the game's final adjustment, and then what the network changes.
    pub fn explain(&mut self, position: &G) -> Vec<TermValue> {
        let mut ledger = Ledger(Vec::new());
        all_terms(position, &mut self.cache, &mut ledger);
        let terms = ledger.0.into_iter().map(|(name, sum)| TermValue { name, value: sum.blend(position.phase()) });
        let correction = self.network.is_some().then(|| self.value_of(position) - Self::default().value_of(position));
        terms
            .chain(correction.map(|value| TermValue { name: "NETWORK", value: value * position.side().sign() }))
            .collect()
    }

    /// Appends every input of the network that holds in a position, and returns the blended sum of its terms.
    pub fn survey(&mut self, position: &G, inputs: &mut Vec<Input>) -> i32 {
        let mut signals = G::Signals::default();
        let mut reading = Reading { sum: Weight::default(), signals: &mut signals, is_heard: true };
        position.observe_pieces(&mut Census(|color, kind, square| {
            reading.sum += self.placement[Self::index(color, kind, square)];
            G::piece_inputs(position.anchors(), color, kind, square, inputs);
        }));
        position.positional_terms(&mut self.cache, &mut reading);
        inputs.extend_from_slice(reading.signals);
        reading.sum.blend(position.phase())
    }
}

/// Takes a position's sums from the `old` anchors to its own.
#[inline(never)]
fn move_anchors<G: Evaluation>(network: &Network<G>, position: &G, old: Anchors, sums: &mut G::Layer) {
    accelerated(
        #[inline(always)]
        || {
            let mut added = ArrayVec::<Input, MOST_PIECE_INPUTS>::new();
            let mut removed = ArrayVec::<Input, MOST_PIECE_INPUTS>::new();
            for color in Color::BOTH {
                let from = old[color.index()];
                let to = position.anchors()[color.index()];
                if from != to {
                    position.anchored_inputs(color, from, &mut removed);
                    position.anchored_inputs(color, to, &mut added);
                }
            }
            let before = *sums;
            network.update(&before, &added, &removed, sums);
        },
    );
}

/// What the pieces of a standing position add to an accumulator.
struct Total<'a, G: Evaluation> {
    evaluator: &'a Evaluator<G>,
    anchors: Anchors,
    placement: Weight,
    inputs: ArrayVec<Input, MOST_PIECE_INPUTS>,
}

impl<G: Evaluation> Observer for Total<'_, G> {
    #[inline(always)]
    fn added(&mut self, color: Color, kind: usize, square: usize) {
        self.placement += self.evaluator.placement[Evaluator::<G>::index(color, kind, square)];
        G::piece_inputs(self.anchors, color, kind, square, &mut self.inputs);
    }

    fn removed(&mut self, _: Color, _: usize, _: usize) {}
}

/// What one move does to the board. The network's rows are applied afterwards, in one pass through registers.
struct Changes<'a, G: Evaluation> {
    evaluator: &'a Evaluator<G>,
    anchors: Anchors,
    placement: Weight,
    added: G::Changes,
    removed: G::Changes,
}

impl<G: Evaluation> Observer for Changes<'_, G> {
    #[inline(always)]
    fn added(&mut self, color: Color, kind: usize, square: usize) {
        self.placement += self.evaluator.placement[Evaluator::<G>::index(color, kind, square)];
        G::piece_inputs(self.anchors, color, kind, square, &mut self.added);
    }

    #[inline(always)]
    fn removed(&mut self, color: Color, kind: usize, square: usize) {
        self.placement -= self.evaluator.placement[Evaluator::<G>::index(color, kind, square)];
        G::piece_inputs(self.anchors, color, kind, square, &mut self.removed);
    }
}

/// The sum of the terms, and the signals for the network.
struct Reading<'a, Signals> {
    sum: Weight,
    signals: &'a mut Signals,
    is_heard: bool,
}

impl<Signals: InputList> Terms for Reading<'_, Signals> {
    #[inline(always)]
    fn add(&mut self, color: Color, term: Term, case: usize, count: i32) {
        self.sum.add(color, term, case, count);
    }

    #[inline(always)]
    fn as_sum(&mut self) -> Option<&mut Weight> {
        Some(&mut self.sum)
    }

    #[inline(always)]
    fn signal(&mut self, input: Input) {
        self.signals.push(input);
    }

    #[inline(always)]
    fn wants_signals(&self) -> bool {
        self.is_heard
    }
}

/// A sum for each term, by name.
struct Ledger(Vec<(&'static str, Weight)>);

impl Terms for Ledger {
    fn add(&mut self, color: Color, term: Term, case: usize, count: i32) {
        let index = self.0.iter().position(|(name, _)| *name == term.name).unwrap_or_else(|| {
            self.0.push((term.name, Weight::default()));
            self.0.len() - 1
        });
        self.0[index].1.add(color, term, case, count);
    }
}

/// Gives `terms` every term of a position. One copy of the game's code serves all receivers.
pub fn all_terms<G: Evaluation>(position: &G, cache: &mut G::Cache, terms: &mut dyn Terms) {
    let terms = &mut AnyTerms(terms);
    position.observe_pieces(&mut Census(|color, kind, square| G::placement_terms(color, kind, square, terms)));
    position.positional_terms(cache, terms);
}

struct AnyTerms<'a>(&'a mut dyn Terms);

impl Terms for AnyTerms<'_> {
    #[inline(never)]
    fn add(&mut self, color: Color, term: Term, case: usize, count: i32) {
        self.0.add(color, term, case, count);
    }
}

/// Passes on each piece of a standing position, from which none is ever removed.
struct Census<Visit>(Visit);

impl<Visit: FnMut(Color, usize, usize)> Observer for Census<Visit> {
    fn added(&mut self, color: Color, kind: usize, square: usize) {
        self.0(color, kind, square);
    }

    fn removed(&mut self, _: Color, _: usize, _: usize) {}
}
