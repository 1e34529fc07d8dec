//! What must hold in every game, checked over seeded random games from the positions of its perft suite.

use std::collections::{BTreeSet, HashSet};

use rand::prelude::*;

use crate::base::types::zobrist::KeySource;
use crate::formats::epd;
use crate::rules::game::{Notation, Rules, Stage};
use crate::rules::perft::{self, Audit, Method, PerftContext, PerftTable};
use crate::rules::position::Registered;

const GAMES_FROM_THE_START: usize = 6;
const PLIES_A_GAME: usize = 60;
/// Costly laws are tried on this many of a position's moves.
const MOVES_A_POSITION: usize = 8;
/// Random set-ups for each choice of rules, each followed by a few random moves. `menagerie perft --audit` tries more.
const SETUPS: usize = 600;
const PLIES_A_SETUP: usize = 6;
/// Deeper counts are checked with a release build, by `menagerie perft --suite`.
const SUITE_LEAVES: u128 = 1_000_000;

/// Each position of a suite, with its counts.
fn entries<G: Registered>(suite: &str, rules: Rules) -> Vec<(G, Vec<(u32, u128)>)> {
    let entry = |record: epd::Record| {
        assert_eq!(record.notes, [], "{}", record.position);
        (G::of(&record.position.game).unwrap().clone(), record.perft_counts().unwrap())
    };
    epd::Reader::new(suite.as_bytes(), G::VARIANT, rules).map(Result::unwrap).map(entry).collect()
}

pub fn load<G: Notation>(fen: &str, rules: Rules) -> G {
    let mut notes = Vec::new();
    let position = G::from_fen(fen, rules, &mut notes).unwrap_or_else(|error| panic!("{fen}: {error}"));
    assert_eq!(notes, [], "{fen}");
    position
}

/// Calls `check` on each position of some random games, with a few of its legal moves.
pub fn walk<G: Registered>(suite: &str, mut check: impl FnMut(&G, &[G::Move])) {
    let mut random = SmallRng::seed_from_u64(1);
    let starts = entries::<G>(suite, Rules::default()).into_iter().map(|(position, _)| (position, PLIES_A_GAME));
    for (mut position, plies) in
        starts.chain(vec![(G::start(Rules::default()), 5 * PLIES_A_GAME); GAMES_FROM_THE_START])
    {
        for _ in 0..plies {
            let mut moves = position.legal_moves();
            moves.shuffle(&mut random);
            // Noisy moves are few, and are where the special cases are.
            if random.random_bool(0.4) {
                moves.sort_by_key(|&candidate| !position.is_noisy(candidate));
            }
            moves.truncate(MOVES_A_POSITION);
            check(&position, &moves);
            let Some(&chosen) = moves.first() else { break };
            position.make(chosen, &mut ());
        }
    }
}

pub fn suite_counts_match<G: Registered>(suite: &str, rules: Rules) {
    let table = PerftTable::new(1, 0).unwrap();
    for (position, counts) in entries::<G>(suite, rules) {
        for &(depth, leaves) in counts.iter().filter(|(_, leaves)| *leaves <= SUITE_LEAVES) {
            for (method, table) in [(Method::Plain, None), (Method::Differences, Some(&table))] {
                let counted = perft::count(&position, depth, PerftContext { method, table, stop: None });
                assert_eq!(counted, Ok(leaves), "{} at depth {depth}", position.fen());
            }
        }
    }
}

pub fn two_plies_by_differences_equal_the_plain_count<G: Registered>(suite: &str) {
    let mut choices = vec![Rules::default()];
    for option in G::VARIANT.rule_options() {
        for mut rules in choices.clone() {
            rules.set(option.name, option.values[1]).unwrap();
            choices.push(rules);
        }
    }
    for (seed, rules) in (0..).zip(choices) {
        let mut audit = Audit::new(seed);
        for (position, _) in entries::<G>(suite, rules) {
            assert_eq!(audit.follow(&position, PLIES_A_GAME), Ok(()), "{rules:?}");
        }
        for _ in 0..SETUPS {
            let position = audit.scatter::<G>(rules);
            assert_eq!(audit.follow(&position, PLIES_A_SETUP), Ok(()), "{rules:?}");
        }
        assert!(audit.positions() > SETUPS * PLIES_A_SETUP / 2);
    }
}

pub fn the_checks_are_the_moves_that_give_one<G: Registered>(suite: &str) {
    walk::<G>(suite, |position, _| {
        let mut copy = position.clone();
        let mut checks = Vec::new();
        position.generate_checks(u32::MAX, &mut checks);
        let mut expected = if G::HAS_CHECKS { position.legal_moves() } else { Vec::new() };
        expected.retain(|&chosen| {
            let undo = copy.make(chosen, &mut ());
            let is_check = copy.in_danger();
            copy.unmake(chosen, undo);
            is_check
        });
        let found: HashSet<_> = checks.iter().map(|check| check.chosen).collect();
        assert_eq!(checks.len(), found.len(), "{}", position.fen());
        assert_eq!(found, HashSet::from_iter(expected), "{}", position.fen());
    });
}

pub fn unmake_restores_everything<G: Registered>(suite: &str) {
    walk::<G>(suite, |position, _| {
        let mut copy = position.clone();
        let mut moves = Vec::new();
        position.generate_all(&mut moves);
        for candidate in moves {
            let undo = copy.make(candidate, &mut ());
            copy.unmake(candidate, undo);
            assert_eq!(&copy, position, "{} after {candidate:?}", position.fen());
        }
        if let Some(undo) = copy.make_null() {
            assert!(!position.in_danger() && copy.side() != position.side(), "{}", position.fen());
            assert_eq!(copy.key(), load::<G>(&copy.fen(), Rules::default()).key(), "{}", position.fen());
            copy.unmake_null(undo);
        }
        assert_eq!(&copy, position);
    });
}

pub fn fen_round_trips_with_fresh_keys<G: Registered>(suite: &str) {
    walk::<G>(suite, |position, _| {
        let fen = position.fen();
        let fresh = load::<G>(&fen, Rules::default());
        assert_eq!(fresh.fen(), fen);
        assert_eq!((fresh.key(), fresh.structure_key()), (position.key(), position.structure_key()), "{fen}");
        assert_eq!((fresh.in_danger(), fresh.outcome()), (position.in_danger(), position.outcome()), "{fen}");
    });
}

pub fn move_text_round_trips<G: Registered>(suite: &str) {
    walk::<G>(suite, |position, moves| {
        for &chosen in moves {
            let text = position.move_text(chosen);
            assert_eq!(position.parse_move(&text), Ok(chosen), "{} {text}", position.fen());
            assert_eq!(position.parse_move(&text.to_uppercase()), Ok(chosen), "{} {text}", position.fen());
        }
    });
}

pub fn stages_partition_the_moves<G: Registered>(suite: &str) {
    walk::<G>(suite, |position, _| {
        let mut copy = position.clone();
        let mut staged = Vec::new();
        for stage in Stage::ALL {
            let start = staged.len();
            position.generate(stage, &mut staged);
            for &candidate in &staged[start..] {
                let route = position.route(candidate);
                let is_noisy = position.is_noisy(candidate);
                assert_eq!(is_noisy, stage == Stage::Noisy, "{} {candidate:?}", position.fen());
                assert!(
                    route.piece < G::HISTORY_PIECES
                        && (!is_noisy || position.spoils(candidate).victim < G::HISTORY_PIECES)
                );
                assert!(G::HAS_DROPS || matches!(stage, Stage::Noisy | Stage::Quiet));
                assert!(!route.is_rescue || position.needs_rescue());
                assert!(route.from < G::HISTORY_ORIGINS && route.to < G::HISTORY_SQUARES);
            }
        }
        let legal: HashSet<_> = position.legal_moves().into_iter().collect();
        assert_eq!((staged.len(), staged.into_iter().collect()), (legal.len(), legal.clone()), "{}", position.fen());
        assert_eq!(copy.count_legal(&mut Vec::new()), legal.len() as u64, "{}", position.fen());
    });
}

pub fn unpack_accepts_only_generated_moves<G: Registered>(suite: &str) {
    let mut seen = Vec::new();
    let mut bits = KeySource::new(2);
    walk::<G>(suite, |position, moves| {
        let legal: HashSet<_> = position.legal_moves().into_iter().collect();
        for &chosen in moves {
            assert!(G::pack(chosen) != 0 && position.generates(chosen));
            assert_eq!(position.unpack(G::pack(chosen)).map(G::pack), Some(G::pack(chosen)), "{}", position.fen());
        }
        seen.extend_from_slice(moves);
        // Recent moves are nearly right, as a colliding table entry or a killer is.
        for &stale in seen.iter().rev().take(100) {
            let accepted = position.generates(stale);
            assert_eq!(accepted, legal.contains(&stale), "{} {stale:?}", position.fen());
            for packed in [G::pack(stale), G::pack(stale) ^ (1 << (bits.key() % 32)), bits.key() as u32] {
                let found = position.unpack(packed);
                assert!(found.is_none_or(|found| legal.contains(&found)), "{} {found:?}", position.fen());
            }
        }
    });
}

pub fn details_account_for_every_removal<G: Registered>(suite: &str) {
    walk::<G>(suite, |position, moves| {
        for &chosen in moves {
            let details = position.details(chosen);
            let mut after = position.clone();
            after.make(chosen, &mut ());
            let removed = details.captured.iter().collect::<BTreeSet<_>>().len() + details.drowned.len();
            let expected = position.setup().board.len() + usize::from(details.from.is_none()) - removed;
            assert_eq!(after.setup().board.len(), expected, "{} {details:?}", position.fen());
            let arrived = details.promotion.unwrap_or(details.piece.kind).of(position.side());
            assert_eq!(after.piece_at(details.to), (!details.drowned.contains(&details.to)).then_some(arrived));
        }
    });
}

pub fn the_likely_key_is_mostly_right<G: Registered>(suite: &str) {
    let mut right = 0;
    let mut all = 0;
    walk::<G>(suite, |position, moves| {
        for &chosen in moves {
            let mut after = position.clone();
            after.make(chosen, &mut ());
            right += u32::from(after.key() == position.likely_key_after(chosen));
            all += 1;
        }
    });
    assert!(right > all * 3 / 4, "{right} of {all}");
}

/// Declares a test of each law for a game: `laws!(Congo, "congo.epd");`.
macro_rules! laws {
    ($game:ty, $suite:literal) => {
        #[test]
        fn suite_counts_match() {
            let suite = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/perft/", $suite));
            $crate::rules::laws::suite_counts_match::<$game>(suite, Default::default());
        }
        $crate::rules::laws::laws!(@each $game, $suite,
            unmake_restores_everything fen_round_trips_with_fresh_keys move_text_round_trips
            stages_partition_the_moves unpack_accepts_only_generated_moves details_account_for_every_removal
            the_checks_are_the_moves_that_give_one the_likely_key_is_mostly_right
            two_plies_by_differences_equal_the_plain_count);
    };
    (@each $game:ty, $suite:literal, $($law:ident)+) => {$(
        #[test]
        fn $law() {
            $crate::rules::laws::$law::<$game>(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/perft/", $suite)));
        }
    )+};
}
pub(crate) use laws;
