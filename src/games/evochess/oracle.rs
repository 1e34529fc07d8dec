//! The fast legality tests against the obvious one: play the move, then look for any capture of the king.

use std::collections::HashSet;

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::castling::castlings;
use super::moves::{Move, Style};
use super::{Cells, Evochess, Kind, Pattern};
use crate::game::{FenError, Game, Notation, Rules, Setup, Stage};
use crate::types::{Color, Square};

/// Whether `color` could capture the enemy king, asking each of its pieces where it can go.
fn can_take_king(position: &Evochess, color: Color, imitated: Kind) -> bool {
    let mut position = position.clone();
    position.state.imitated = imitated;
    let reach = |from| position.reach(color, position.kind_on(from).acting(imitated), from);
    position.pieces(color).into_iter().any(|from| reach(from).contains(position.king(!color)))
}

/// Every move that the pieces can make, whatever becomes of the king.
fn candidates(position: &Evochess) -> Vec<Move> {
    let side = position.side;
    let mut routes = castlings(side).to_vec();
    for from in position.pieces(side) {
        let reach = position.reach(side, position.kind_on(from).acting(position.state.imitated), from);
        let [_, two, three] = position.pawn_advances(from.set());
        routes.extend((reach | two | three).into_iter().map(|to| Move::new(Style::Plain, from, to)));
        routes.push(Move::new(Style::Pass, from, from));
        for next in Pattern::Man.around(from) {
            routes.extend(
                Pattern::Man.around(next).into_iter().map(|to| Move::new(Style::DoubleStep, from, to).taking(next)),
            );
            routes.extend(position.state.en_passant.map(|pawn| Move::new(Style::EnPassant, from, next).taking(pawn)));
        }
    }
    routes.extend(
        Kind::FAMILIES.into_iter().flat_map(|family| Cells::ALL.into_iter().map(move |to| Move::drop(family, to))),
    );
    routes.retain(|&route| position.verify_route(route).is_ok());
    let endings = |route: Move| position.promotions(route).iter().map(move |&promotion| route.promoting(promotion));
    routes.into_iter().flat_map(endings).collect()
}

/// Compares every shortcut with the oracle, and returns how many candidates were illegal.
fn check(position: &Evochess) -> usize {
    let (fen, side, candidates) = (position.fen(), position.side, candidates(position));
    let sharp_drops = {
        let mut moves = Vec::new();
        position.generate(Stage::SharpDrops, &mut moves);
        moves
    };
    let mut legal = HashSet::new();
    for &candidate in &candidates {
        let mut after = position.clone();
        after.play(candidate, &mut ());
        let is_legal = !can_take_king(&after, !side, after.state.imitated);
        assert_eq!(position.generates(candidate), is_legal, "{candidate:?} in {fen}");
        if is_legal {
            legal.insert(candidate);
        }
        if is_legal && candidate.style() == Style::Drop && candidate.dropped() != Kind::Joker {
            let (to, king) = (candidate.to(), position.king(!side));
            let is_sharp = to.distance(king) == 1 || after.reach(side, candidate.dropped(), to).contains(king);
            assert_eq!(sharp_drops.contains(&candidate), is_sharp, "{candidate:?} in {fen}");
        }
    }
    let generated = position.legal_moves();
    assert_eq!(generated.len(), legal.len(), "{fen}");
    assert_eq!(generated.into_iter().collect::<HashSet<_>>(), legal, "{fen}");
    assert_eq!(position.clone().count_legal(&mut Vec::new()), legal.len() as u64, "{fen}");
    assert_eq!(position.in_danger(), can_take_king(position, !side, Kind::King), "{fen}");
    candidates.len() - legal.len()
}

/// Pieces thrown on a part of the board, half of them of the kinds whose checks are unusual.
fn scatter(random: &mut StdRng) -> Result<Evochess, FenError> {
    use Kind::*;
    let unusual = [Joker, Joker, Chameleon, Cannon, Arrow, ArrowCheetah, Alchemist, Nightrider, Camelrider, Lion];
    let others: Vec<Kind> = Kind::ALL.into_iter().filter(|&kind| kind != King).collect();
    let color = |random: &mut StdRng| *Color::BOTH.choose(random).unwrap();
    let span = random.random_range(6..=12);
    let corner = Square::new(random.random_range(0..=12 - span), random.random_range(0..=12 - span));
    let square = |random: &mut StdRng| {
        Square::new(corner.file + random.random_range(0..span), corner.rank + random.random_range(0..span))
    };
    let mut setup = Setup::new(Evochess::SIZE, color(random));
    for _ in 0..random.random_range(4..40) {
        let kinds = if random.random() { &unusual[..] } else { &others };
        setup.board.insert(square(random), kinds.choose(random).unwrap().letters().of(color(random)));
    }
    setup.board.extend(Color::BOTH.map(|color| (square(random), King.letters().of(color))));
    setup.hands = Some((0..3).map(|_| Kind::FAMILIES.choose(random).unwrap().letters().of(color(random))).collect());
    setup.imitated = Kind::ALL.choose(random).filter(|&&kind| kind != Kind::NOTHING).map(|kind| kind.letters());
    Evochess::from_setup(&setup, Rules::default(), &mut Vec::new())
}

#[test]
fn shortcuts_agree_with_the_oracle_in_scattered_positions() {
    let mut random = StdRng::seed_from_u64(1);
    let positions = std::iter::repeat_with(|| scatter(&mut random)).flatten().take(3000);
    let with_illegal_moves = positions.filter(|position| check(position) > 0).count();
    assert!(with_illegal_moves > 2000, "only {with_illegal_moves} positions put legality to the test");
}

#[test]
fn shortcuts_agree_with_the_oracle_in_random_games() {
    let mut random = StdRng::seed_from_u64(2);
    for _ in 0..4 {
        let mut position = Evochess::start(Rules::default());
        for _ in 0..200 {
            check(&position);
            let mut moves = Vec::new();
            // Left to chance, drops would crowd out the captures that open the board.
            if random.random_ratio(1, 3) {
                position.generate(Stage::Noisy, &mut moves);
            }
            if moves.is_empty() {
                position.generate_all(&mut moves);
            }
            let Some(&chosen) = moves.choose(&mut random) else { break };
            position.play(chosen, &mut ());
        }
    }
}
