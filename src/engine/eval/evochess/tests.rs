//! The evaluation prefers what a player would.

use super::GREATEST_ESTIMATE;
use crate::engine::eval::Evaluator;
use crate::engine::eval::built_in_network;
use crate::rules::Evochess;
use crate::rules::game::{Notation, Rules};

/// The score for the side to move. Give each king company, since a bare one is judged by the hunt alone.
fn score(fen: &str) -> i32 {
    let position = Evochess::from_fen(fen, Rules::default(), &mut Vec::new()).unwrap();
    Evaluator::default().value_of(&position)
}

#[test]
fn the_start_is_level_but_for_the_move() {
    assert_eq!(score(Evochess::START), super::TEMPO.weights[0].opening());
}

#[test]
fn every_piece_in_hand_counts() {
    let with_hand = |hand: &str| score(&format!("6k5/p11/12/12/12/12/12/12/12/12/P11/6K5[{hand}] w"));
    for letter in "PWFNMLCARBTHJ".chars() {
        let hands = [0, 1, 2].map(|count| with_hand(&letter.to_string().repeat(count)));
        assert!(hands[0] < hands[1] && hands[1] < hands[2], "{letter}: {hands:?}");
    }
}

#[test]
fn promotion_in_the_zone_pays() {
    let with_piece = |piece: String| score(&format!("11k/11p/2{piece}9/12/12/12/12/12/12/12/12/6K5[] w"));
    for letter in "PWFNMLCARBT".chars() {
        assert!(with_piece(format!("+{letter}")) > with_piece(letter.to_string()), "{letter}");
    }
}

#[test]
fn shelter_matters_more_against_a_full_hand() {
    let worth_of_shelter = |hand: &str| {
        let with_king = |rank: &str| score(&format!("6k5/6p5/12/12/12/12/12/12/12/PPPP8/FWWF8/{rank}[{hand}] w"));
        with_king("1K10") - with_king("10K1")
    };
    assert!(worth_of_shelter("") > 0);
    assert!(worth_of_shelter("wnrb") > worth_of_shelter("") + 100);
}

#[test]
fn the_largest_hand_stays_within_the_limit() {
    let hand: String = "PWFNLCARBTHJ".chars().map(|letter| letter.to_string().repeat(255)).collect();
    assert_eq!(score(&format!("6k5/12/12/12/12/12/12/12/12/12/12/6K5[{hand}] b")), -GREATEST_ESTIMATE);
}

#[test]
fn the_shield_is_every_near_pawn_that_is_not_behind_the_king() {
    let shield = |ranks: &str| {
        let fen = format!("6k5/12/12/12/12/12/12/12/{ranks}[] w");
        let position = Evochess::from_fen(&fen, Rules::default(), &mut Vec::new()).unwrap();
        let terms = Evaluator::default().explain(&position);
        terms.into_iter().find(|term| term.name == "PAWN_SHIELD").unwrap().value
    };
    assert_eq!(shield("12/12/6K5/6P5"), 0);
    assert!(shield("12/12/5PK5/12") > 0);
    assert_eq!(shield("6P5/12/6K5/12"), shield("12/12/5PK5/12"));
}

#[test]
fn no_piece_on_a_safe_square_is_worth_less_than_none() {
    let mut evaluator = Evaluator::new(built_in_network::<Evochess>());
    let opening = |ranks: &str| Evochess::START.replace("12/12/12/12/12/12", &format!("12/12/12/{ranks}"));
    let ending = |ranks: &str| format!("6k5/4fwwf4/4pppp4/12/12/12/{ranks}/4PPPP4/4FWWF4/6K5[PNpn] w");
    for (kind, name) in Evochess::PIECES.iter().filter(|(kind, _)| kind.letter != 'K') {
        for ranks in [format!("5{kind}6/12/12"), format!("12/2{kind}9/12"), format!("12/12/11{kind}")] {
            for fen in [&opening as &dyn Fn(&str) -> String, &ending] {
                let [with, without] = [&ranks, "12/12/12"].map(|ranks| {
                    evaluator.value_of(&Evochess::from_fen(&fen(ranks), Rules::default(), &mut Vec::new()).unwrap())
                });
                assert!(with > without, "{name} in {}: {with} against {without}", fen(&ranks));
            }
        }
    }
}
