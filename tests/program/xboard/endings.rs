//! Scores, claims and draws.

use super::*;

fn is_thinking(line: &&String) -> bool {
    line.split(' ').next().is_some_and(|depth| depth.parse::<u32>().is_ok())
}

fn scores(answers: &[String]) -> Vec<&str> {
    answers.iter().filter(is_thinking).map(|line| line.split(' ').nth(1).unwrap()).collect()
}

#[test]
fn mate_counts_from_100000_and_outranks_the_halfmove_clock() {
    let answers = answers("courier", &format!("setboard {COURIER_MATE_IN_ONE} 99 80\npost\nsd 3\ngo"));
    assert_eq!(scores(&answers).last(), Some(&"100001"));
    assert_eq!(answers[answers.len() - 2..], ["move l1l8", "1-0 {White wins by checkmate}"]);
    let losing = super::answers("courier", "setboard k11/12/1K10/12/12/12/12/2R8R b\npost\nsd 4\ngo");
    assert_eq!(scores(&losing).last(), Some(&"-100001"));
}

#[test]
fn a_position_seen_twice_keeps_its_score() {
    let answers =
        answers("courier", &format!("setboard {COURIER_MATE_IN_ONE}\nl1l2\na8b8\nl2l1\nb8a8\npost\nsd 3\ngo"));
    assert_eq!(scores(&answers).last(), Some(&"100001"));
}

#[test]
fn a_line_stops_at_a_draw_which_scores_nothing() {
    let answers = answers("courier", "setboard k11/12/12/12/12/12/12/K10R w 99 80\npost\nsd 4\ngo");
    let last = answers.iter().rfind(is_thinking).unwrap();
    assert!(matches!(last.split(' ').collect::<Vec<_>>()[..], [_, "0", _, _, _]), "{last}");
}

#[test]
fn go_in_a_finished_game_gives_the_result() {
    assert_eq!(
        answers("courier", &format!("setboard {COURIER_MATE_IN_ONE}\nl1l8\ngo")),
        ["1-0 {White wins by checkmate}"]
    );
    let stalemate = "setboard k11/2K9/1F10/12/12/12/12/12 b";
    assert_eq!(answers("courier", &format!("{stalemate}\ngo")), ["1/2-1/2 {Draw by stalemate}"]);
    assert_eq!(
        answers("courier", &format!("{stalemate}\noption stalemate=WIN\ngo")),
        ["1-0 {White wins by stalemate}"]
    );
}

#[test]
fn between_engines_only_congos_loser_claims() {
    const WON: &str = "1-0 {White wins by capturing the lion}";
    let setup = format!("sd 2\nsetboard {CONGO_LIONS_FACING}");
    assert_eq!(answers("congo", &format!("{setup}\ngo")), ["move d1d7", WON]);
    assert_eq!(answers("congo", &format!("computer\n{setup}\ngo")), ["move d1d7"]);
    assert_eq!(answers("congo", &format!("computer\n{setup}\nplayother\nd1d7")), [WON]);
}

#[test]
fn a_last_piece_is_never_left_to_xboards_stalemate() {
    let won = answers("congo", "sd 2\nsetboard 3l3/7/7/7/7/P6/3L3 w\ngo");
    assert_eq!(won, ["1-0 {White wins by capturing the lion}", "move d1d7"]);
    assert_eq!(answers("congo", "computer\nsd 2\nsetboard 2l4/7/2EEE2/7/7/7/2L4 b\ngo"), ["resign"]);
}

#[test]
fn engines_agree_a_drawn_congo_game() {
    let bare = "computer\nsd 2\nsetboard 2l4/7/7/7/7/4p2/4L2 w";
    assert_eq!(answers("congo", &format!("{bare}\ngo")), ["offer draw", "move e1e2"]);
    assert_eq!(answers("congo", &format!("{bare}\nplayother\ndraw\ne1e2")), ["offer draw"]);
}

#[test]
fn a_draw_is_agreed_just_before_xboards_last_ply() {
    for (plies, expected) in [(960, 0), (980, 1)] {
        let mut engine = forced("courier");
        let game = format!("computer\nsd 1\n{}a2a3\na7a6", COURIER_SHUFFLE.repeat(plies / 4));
        assert_eq!(talk(&mut engine, &format!("{game}\ndraw")).len(), expected);
        assert_eq!(talk(&mut engine, "go").iter().filter(|line| *line == "offer draw").count(), expected);
    }
}

#[test]
fn a_draw_is_accepted_when_behind_and_resigning_is_an_option() {
    let behind = "sd 2\nsetboard k11/p11/12/12/12/12/12/K9RR b";
    assert_eq!(answers("courier", &format!("{behind}\ngo\nping 1\ndraw")).last().unwrap(), "offer draw");
    assert_eq!(answers("courier", &format!("{behind}\noption Resign Score=300\ngo")), ["resign"]);
    assert_eq!(answers("courier", "draw"), ["telluser Menagerie declines the draw."]);
}
