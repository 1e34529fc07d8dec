//! What a person at the board needs: marks, take-backs, hints and analysis.

use super::*;

const MONKEY: &str = "setboard 3l3/6p/7/3p3/2pp3/2M4/2L4 w";
const LION: &str = "setboard k11/12/12/12/12/4p7/4L7/12/12/12/12/K11 w";

#[test]
fn a_monkeys_route_is_marked_step_by_step_and_replayed() {
    let mut engine = forced("congo");
    assert_eq!(talk(&mut engine, &format!("{MONKEY}\nlift c2")), ["highlight 7/7/7/2C1C2/1Y5/1Y1Y3/1Y1Y3"]);
    assert_eq!(talk(&mut engine, "put c4\nlift c4"), ["highlight 7/7/7/2R1C2/7/4R2/7"]);
    let answers = talk(&mut engine, "put e4\nlift e4\nput c2\nusermove c2e4,e4c2");
    assert_eq!(answers[1], "Illegal move (replayed): c2e4,e4c2");
    assert_eq!(moves(&answers).len(), 7);
    assert!(fen(&mut engine).starts_with("3l3/6p/7/7/7/2M4/2L4 b"));
}

#[test]
fn promotions_and_drops_have_their_marks() {
    let mut engine = forced("evochess");
    talk(&mut engine, "setboard k11/12/12/3P8/2+r3+r5/6+P5/1+N10/12/12/12/12/K11[T] w");
    assert_eq!(talk(&mut engine, "lift d9"), ["highlight 12/12/12/3M8/12/12/12/12/12/12/12/12/12"]);
    assert_eq!(talk(&mut engine, "lift b6\nput c8")[1], "choice YZ");
    let forced = talk(&mut engine, "lift g7\nput g8");
    assert!(forced[0].contains("YBY") && forced[1] == "choice I");
    assert_eq!(talk(&mut engine, "lift n13").concat().matches('Y').count(), 144 - 7);
    assert_eq!(talk(&mut engine, "lift n1").concat().matches('Y').count(), 0);
}

#[test]
fn take_backs_count_xboards_plies() {
    let mut engine = forced("evochess");
    talk(&mut engine, LION);
    let start = fen(&mut engine);
    assert_eq!(talk(&mut engine, "e6e7l\n@@@@\ne7f7\na12b12"), [""; 0]);
    assert_one(&talk(&mut engine, "remove"), "telluser", "Retract again");
    assert_one(&talk(&mut engine, "a1a2")[..1], "Illegal move", "half done");
    assert_eq!(talk(&mut engine, "remove"), [""; 0]);
    assert_eq!(fen(&mut engine), start);
}

#[test]
fn xboards_earlier_board_goes_back_in_the_game() {
    let mut engine = forced("evochess");
    talk(&mut engine, "setboard k11/12/12/12/12/4p7/4L7/12/12/12/12/KJ10 b - - 5 40 +R\na12b12\ne6e7l\n@@@@\ne7f7");
    let after_two_steps = fen(&mut engine);
    let pass = "b12a12\nf7f6l\n@@@@\nf6f7";
    let half_way = "************/1k10/12/12/12/12/4L7/12/12/12/12/12/KJ10[P] w - 0 3";
    assert_eq!(talk(&mut engine, &format!("{pass}\nsetboard {half_way}\ne7f7")), [""; 0]);
    assert_eq!(fen(&mut engine), after_two_steps);
    talk(&mut engine, "setboard ************/k11/12/12/12/12/4p7/4L7/12/12/12/12/KJ10[-] b - 5 1");
    assert!(fen(&mut engine).ends_with("b - - 5 40 +R"));
}

#[test]
fn a_hint_is_a_move_or_a_message() {
    assert_eq!(answers("courier", &format!("sd 2\nsetboard {COURIER_MATE_IN_ONE}\nhint")), ["Hint: l1l8"]);
    assert_eq!(answers("congo", "sd 2\nsetboard 7/4l2/7/2p4/1M5/7/2L4 w\nhint"), ["telluser Hint: b3d5f7"]);
}

#[test]
fn analysis_has_several_lines_and_leaves_out_excluded_moves() {
    let first_move = |line: &String| line.split(' ').nth(4).unwrap().to_owned();
    let mut engine = forced("congo");
    let lines = engine.ask(&format!("setboard {CONGO_LIONS_FACING}\noption MultiPV=2\nanalyze"), "2 ");
    assert!(first_move(&lines[0]) == "d1d7" && first_move(&lines[1]) != "d1d7");
    engine.ask("exclude all", "0 0 0 0 every move is excluded");
    assert!(engine.ask("include a2a3", "2 ").iter().all(|line| first_move(line) == "a2a3"));
    engine.ask("d1d7", "0 0 0 0 White wins");
    assert_eq!(first_move(&engine.ask("undo", "1 ")[0]), "d1d7");
    assert_eq!(moves(&talk(&mut engine, "exit\na2a3")), [""; 0]);
}

#[test]
fn the_imitated_piece_can_be_seen_and_set() {
    let mut engine = forced("evochess");
    talk(&mut engine, "setboard ************/k11/12/12/12/12/12/12/12/12/12/12/KJ10[-] w - 0 1");
    assert_one(&talk(&mut engine, "option Show Joker"), "telluser Jokers cannot move", "");
    assert_eq!(
        talk(&mut engine, "option Imitated Piece=+R\noption Show Joker"),
        ["telluser Jokers now move as: dragon."]
    );
    assert_eq!(talk(&mut engine, "b1b5\na12a11\noption Show Joker"), ["telluser Jokers now move as: king."]);
}

/// What the engine says after its move, while it ponders.
fn after_its_move(variant: &str, lines: &str) -> Vec<String> {
    let mut engine = forced(variant);
    engine.ask(&format!("hard\npost\nsd 2\n{lines}\ngo"), "move");
    // Ample for a pondering search to report. On a busy machine the tests can only pass the more easily.
    std::thread::sleep(std::time::Duration::from_millis(200));
    talk(&mut engine, "")
}

#[test]
fn pondering_leaves_the_line_on_jokers_standing() {
    assert_one(&after_its_move("evochess", ""), "0 0 0 0 Jokers now move as: ", "");
}

#[test]
fn with_its_lines_hidden_the_engine_gives_a_person_no_hint() {
    let mut engine = forced("courier");
    let thinking = engine.ask("option ShowLines=0\npost\nsd 3\ngo", "move");
    assert!(thinking.len() > 1 && thinking.iter().rev().skip(1).all(|line| line.split(' ').count() == 4));
    assert_eq!(after_its_move("courier", "option ShowLines=0"), [""; 0]);
    for lines in ["computer\ngo", "force\nanalyze"] {
        assert!(engine.ask(lines, "1 ").last().unwrap().split(' ').count() > 4, "{lines}");
    }
}

#[test]
fn a_drowning_is_told_without_a_dialog() {
    let game = |fen: &str, played: &str| {
        answers("congo", &format!("post\nsd 1\nsetboard {fen}\nplayother\nusermove {played}")).pop().unwrap()
    };
    assert_eq!(game("4l2/6p/7/Z6/7/6P/2L4 w", "g2g3"), "0 0 0 0 Your zebra drowned on a4");
    assert_eq!(game("4l2/6p/7/E6/7/6P/2L4 w", "a4b4"), "0 0 0 0 Your elephant drowned on b4");
    assert_eq!(game("4l2/7/7/p5p/7/7/2L3Z w", "g1e2").matches("My pawn drowned").count(), 1);
}

#[test]
fn each_slot_of_the_hand_marks_the_drops_of_the_piece_that_it_shows() {
    let mut engine = forced("congo");
    let setup = talk(&mut engine, "variant evochess").concat();
    let table = setup.split_once('(').unwrap().1.split('.').flat_map(|run| run.split_inclusive(char::is_alphabetic));
    for (rank, letter) in (1..=13).zip(table.filter(|entry| !entry.starts_with('^'))) {
        let lifted = format!("setboard k11/12/12/12/12/12/12/12/12/12/12/K11[{letter}] w\nlift n{rank}");
        assert!(talk(&mut engine, &lifted).concat().contains('Y'), "{letter}");
    }
}
