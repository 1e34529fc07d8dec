//! Cute Chess, which has its own start position for Courier chess and its own rules.

use super::*;

/// An engine that has had Cute Chess's answers to its features, and its commands for a new game.
fn started() -> Engine {
    let refused = ["playother", "highlight", "analyze", "exclude", "debug", "colors", "sigint", "sigterm"];
    let refusals = refused.map(|feature| format!("rejected {feature}\n")).concat();
    let mut engine = Engine::start();
    talk(&mut engine, &format!("xboard\nprotover 2\n{refusals}new\nvariant courier\nforce\nsd 3"));
    engine
}

#[test]
fn only_its_courier_starts_after_the_customary_moves() {
    let mut engine = started();
    assert!(fen(&mut engine).starts_with("rnebmk1wbenr/1ppppp1pppp1/6f5/"));
    assert_eq!(talk(&mut engine, "usermove g3h4"), [""; 0]);
    let mut other = forced("congo");
    talk(&mut other, "rejected highlight\nrejected exclude\nrejected analyze\naccepted sigint\nvariant courier");
    assert!(fen(&mut other).starts_with("rnebmkfwbenr/pppppppppppp/"));
}

#[test]
fn past_our_last_ply_the_engine_claims_nothing_and_plays_well() {
    for clock in [99, 100, 120] {
        let answers = talk(&mut started(), &format!("setboard 1k10/1m10/12/12/6r5/4N7/12/5K6 b - - {clock} 200\ngo"));
        assert_one(&answers, if clock < 100 { "move " } else { "move g4" }, "");
    }
}

#[test]
fn it_is_left_to_end_every_game() {
    assert_eq!(talk(&mut started(), &format!("setboard {COURIER_MATE_IN_ONE}\ngo")), ["move l1l8"]);
    assert_one(&talk(&mut started(), &format!("{}go", COURIER_SHUFFLE.repeat(2))), "move ", "");
}
