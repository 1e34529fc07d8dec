//! No input makes the library panic, and what it accepts it can use.

use std::time::Duration;

use menagerie::{Clock, Engine, GameRecord, Limits, Position, Rules, Variant};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

const SUITES: [(Variant, &str); 3] = [
    (Variant::Congo, include_str!("../perft/congo.epd")),
    (Variant::Courier, include_str!("../perft/courier.epd")),
    (Variant::Evochess, include_str!("../perft/evochess.epd")),
];

/// Mostly what a FEN or a move is made of, so that many mutants are accepted.
const FRAGMENT: &str = "[pPrRbBnNeEmMcCwWfF]|[a-zA-Z]|[0-9]|[-+@/ \\[\\];]|4294967295|[0-9]{25}|.|";

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

/// A position of a perft suite.
fn position() -> impl Strategy<Value = Position> {
    let of_suite = |(variant, suite): (Variant, &'static str)| {
        let records = suite.lines().filter(|line| line.contains(';') && !line.starts_with('#'));
        records.map(move |record| Position::from_fen(variant, Rules::default(), record).unwrap())
    };
    select(SUITES.into_iter().flat_map(of_suite).collect::<Vec<_>>())
}

#[derive(Clone, Debug)]
enum Mutation {
    Replace(Index, String),
    Insert(Index, String),
    Swap(Index, Index),
}

fn mutations() -> impl Strategy<Value = Vec<Mutation>> {
    let mutation = prop_oneof![
        3 => (any::<Index>(), FRAGMENT).prop_map(|(place, text)| Mutation::Replace(place, text)),
        1 => (any::<Index>(), FRAGMENT).prop_map(|(place, text)| Mutation::Insert(place, text)),
        1 => any::<(Index, Index)>().prop_map(|(one, other)| Mutation::Swap(one, other)),
    ];
    prop::collection::vec(mutation, 1..3)
}

fn mutate(text: &str, mutations: &[Mutation]) -> String {
    let mut parts: Vec<String> = text.chars().map(String::from).collect();
    for mutation in mutations {
        let length = parts.len();
        match mutation {
            Mutation::Replace(place, text) => parts[place.index(length)].clone_from(text),
            Mutation::Insert(place, text) => parts.insert(place.index(length + 1), text.clone()),
            Mutation::Swap(one, other) => parts.swap(one.index(length), other.index(length)),
        }
    }
    parts.concat()
}

/// The search must give a legal line, which is empty only if there is no move.
fn assert_searchable(engine: &mut Engine, position: &Position, limits: Limits) {
    let mut game = GameRecord::new(position.clone());
    let report = engine.search(&game, limits);
    assert_eq!(report.line.is_empty(), position.legal_moves().is_empty(), "{position}");
    for chosen in report.line {
        game.play(chosen).unwrap_or_else(|error| panic!("{position}: {error}"));
    }
}

fn small_engine() -> Engine {
    let mut engine = Engine::new();
    engine.set_option("Hash", "1").unwrap();
    engine
}

fn extreme_time() -> impl Strategy<Value = Duration> {
    select(vec![Duration::ZERO, Duration::from_nanos(1), Duration::from_millis(u64::MAX), Duration::MAX])
}

fn extreme_count() -> impl Strategy<Value = Option<u32>> {
    select(vec![None, Some(0), Some(1), Some(1 << 31), Some(u32::MAX)])
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_mutated_fen_is_refused_or_round_trips_and_can_be_searched(valid in position(), mutations in mutations()) {
        let read = |fen: &str| Position::from_fen_with_notes(valid.variant(), Rules::default(), fen);
        if let Ok((position, _)) = read(&mutate(&valid.fen(), &mutations)) {
            prop_assert_eq!(read(&position.fen()), Ok((position.clone(), Vec::new())));
            prop_assert_eq!(position.perft(1), Ok(position.legal_moves().len() as u128));
            assert_searchable(&mut small_engine(), &position, Limits::nodes(200));
        }
    }

    #[test]
    fn a_mutated_move_is_refused_or_legal(position in position(), choice: Index, mutations in mutations()) {
        let moves = position.legal_moves();
        let text = if moves.is_empty() { "a1a2".to_owned() } else { position.move_text(*choice.get(&moves)).unwrap() };
        if let Ok(chosen) = position.parse_move(&mutate(&text, &mutations)) {
            prop_assert!(moves.contains(&chosen));
            prop_assert_eq!(position.parse_move(&position.move_text(chosen).unwrap()), Ok(chosen));
        }
    }

    #[test]
    fn a_move_of_another_position_is_played_only_if_legal(mut position in position(), other in position(), choice: Index) {
        let (before, foreign) = (position.clone(), other.legal_moves());
        if let Some(&chosen) = foreign.get(choice.index(foreign.len().max(1))) {
            let is_legal = position.legal_moves().contains(&chosen);
            prop_assert_eq!(position.move_text(chosen).is_ok(), is_legal);
            prop_assert_eq!(position.play(chosen).is_ok(), is_legal);
            prop_assert_eq!(position == before, !is_legal);
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn junk_is_refused(position in position(), junk in r"(?s).{0,20}[?!%](?s).{0,20}") {
        let mut rules = Rules::default();
        prop_assert!(Position::from_fen(position.variant(), rules, &junk).is_err());
        prop_assert!(position.parse_move(&junk).is_err());
        prop_assert!(junk.parse::<Variant>().unwrap_err().to_string().contains(&junk));
        prop_assert!(rules.set(&junk, "win").is_err() && rules.set("Stalemate", &junk).is_err());
        prop_assert_eq!(rules, Rules::default());
        prop_assert!(Engine::new().set_option(&junk, "1").is_err() && Engine::new().set_option("Hash", &junk).is_err());
    }

    #[test]
    fn a_mutated_name_means_itself_or_nothing(variant in select(Variant::ALL), mutations in mutations()) {
        prop_assert_eq!(mutate(variant.name(), &mutations).parse().unwrap_or(variant), variant);
        let (mut rules, value) = (Rules::default(), mutate("win", &mutations));
        prop_assert_eq!(rules.set("Stalemate", &value).is_ok(), rules != Rules::default());
    }

    #[test]
    fn any_option_and_extreme_limits_leave_a_legal_move(
        position in position(),
        name in select(vec!["Hash", "threads", "MultiPV", "Move Overhead", "Skill", "Clear Hash", "EvalFile"]),
        value in "-?[0-3]|[1-9][0-9]{9,25}| 2 |1e1|",
        clock in prop::option::of((extreme_time(), extreme_time(), extreme_count())),
        move_time in prop::option::of(extreme_time()),
        (depth, mate) in (extreme_count(), extreme_count()),
        (infinite, ponder, nodes) in (any::<bool>(), any::<bool>(), select(vec![0, 1, 300])),
    ) {
        let (mut engine, mut limits) = (small_engine(), Limits::nodes(nodes));
        drop(engine.set_option(name, &value));
        limits.clock = clock.map(|(remaining, increment, moves_to_go)| Clock { remaining, increment, moves_to_go });
        (limits.move_time, limits.depth, limits.mate) = (move_time, depth, mate);
        (limits.infinite, limits.ponder) = (infinite, ponder);
        assert_searchable(&mut engine, &position, limits);
    }
}
