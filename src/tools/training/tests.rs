//! The network's mathematics, on the stored sample games.

use std::path::Path;
use std::sync::Arc;

use super::*;
use crate::eval::network::{Network, NetworkFile};
use crate::eval::{Evaluation, Evaluator, fade};
use crate::game::Rules;
use crate::games::{Congo, Evochess};

const SETTINGS: TrainSettings = TrainSettings { width: 32, epochs: 40, decay: 0.0, seed: 1 };

fn games(name: &str) -> Vec<TrainingGame> {
    let path = format!("{}/tests/data/{name}-v1.games", env!("CARGO_MANIFEST_DIR"));
    ArchiveReader::open(Path::new(&path)).unwrap().map(Result::unwrap).collect()
}

fn examples<G: Evaluation>(games: &[TrainingGame]) -> Examples {
    let mut examples = Examples::new(G::PLANES, Hindsight { scale: G::SCALE.into(), horizon: 10.0 });
    for game in games {
        examples.add_game(&mut Evaluator::<G>::default(), game, Rules::default()).unwrap();
    }
    examples
}

#[test]
fn the_gradient_is_the_slope_of_the_loss() {
    const NUDGE: f32 = 0.004;
    let examples = examples::<Congo>(&games("congo"));
    // A few steps, so that the sharpness has weights too.
    let mut trainer = Trainer::new(&examples, TrainSettings { epochs: 3, ..SETTINGS }, None);
    trainer.run(|| {});
    let (mut model, batch) = (trainer.model, &examples.training);
    let mut gradient = model.layout.zeros();
    model.add_gradient(batch, &mut gradient);
    let layout = &model.layout;
    let inputs = examples.inputs_of(&batch[0]).iter().map(|input| layout.input(input.index() % 2, input.index()));
    let stage = batch[0].stage.into();
    let others = [0, 1].map(|at| [layout.biases(at), layout.output(at, 0, stage, at), layout.output(at, 1, stage, at)]);
    let mut steep = 0;
    for row in inputs.chain(others.concat()).chain([layout.offsets()]).collect::<Vec<_>>() {
        for lane in 0..GROUP {
            let mut loss_after = |change: f32| {
                model.weights[row].0[lane] += change;
                model.total_loss(batch)
            };
            let measured = (loss_after(NUDGE) - loss_after(-2.0 * NUDGE)) / f64::from(2.0 * NUDGE);
            loss_after(NUDGE);
            let derived = f64::from(gradient[row].0[lane]);
            assert!((measured - derived).abs() < 0.01 * derived.abs() + 1e-4, "{row} {lane}: {measured} {derived}");
            steep += usize::from(derived.abs() > 2e-3);
        }
    }
    assert!(steep > 100, "only {steep} slopes were large enough to tell");
}

#[test]
fn the_engine_plays_with_what_was_trained() {
    fn check<G: Evaluation>(name: &str) {
        let games: Vec<_> = games(name).into_iter().filter(|game| !replay::is_held_out(game)).collect();
        let examples = examples::<G>(&games);
        let mut trainer = Trainer::new(&examples, SETTINGS, None);
        trainer.run(|| {});
        let (trained, linear) = (trainer.loss(&examples.training), Trainer::linear_loss(&examples.training));
        assert!(trained < linear / 2.0, "{name}: {trained} {linear}");

        let file = NetworkFile::decode(&trainer.model.quantise().encode(name, G::PLANES)).unwrap();
        let mut evaluator = Evaluator::<G>::new(Some(Arc::new(Network::new(&file).unwrap())));
        let (mut in_order, scale) = (examples.training.iter(), examples.hindsight.scale);
        let mut compare = |position: &G, _| {
            let played =
                replay::expectation(fade(evaluator.value_of(position), position.halfmove_clock()) as f32, scale);
            let example = examples::Example { target: played, ..*in_order.next().unwrap() };
            assert!(trainer.model.total_loss(&[example]).sqrt() < 0.02, "{}", position.fen());
        };
        games.iter().for_each(|game| examples.hindsight.replay(game, Rules::default(), &mut compare).unwrap());
    }
    check::<Congo>("congo");
    check::<Evochess>("evochess");
}

#[test]
fn training_can_start_from_a_narrower_network() {
    let examples = examples::<Congo>(&games("congo"));
    let mut first = Trainer::new(&examples, TrainSettings { width: 16, ..SETTINGS }, None);
    first.run(|| {});
    let (network, reached) = (first.model.quantise(), first.loss(&examples.training));
    assert_eq!(
        Trainer::new(&examples, TrainSettings { width: 16, ..SETTINGS }, Some(&network)).model.quantise(),
        network
    );

    let mut wider = Trainer::new(&examples, SETTINGS, Some(&network));
    assert!((wider.loss(&examples.training) / reached - 1.0).abs() < 0.1);
    wider.run(|| {});
    assert!(wider.loss(&examples.training) < reached);
}

#[test]
fn every_shard_holds_out_about_a_tenth() {
    for (first, stride) in [(0_u64, 1_u64), (0, 10), (1, 10), (1, 8), (3, 5)] {
        let game = |index: u64| TrainingGame {
            number: first + index * stride,
            half_points: 1,
            fen: String::new(),
            moves: Vec::new(),
        };
        let held_out = (0..1000).map(game).filter(replay::is_held_out).count();
        assert!((90..=110).contains(&held_out), "{first} + {stride}n: {held_out}");
    }
}
