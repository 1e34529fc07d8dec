//! `menagerie analyse`

use std::collections::BTreeSet;

use crate::driver::run;

fn analyse(arguments: &[&str]) -> String {
    let finished = run(&[&["analyse"], arguments].concat(), "");
    assert_eq!((finished.status, finished.stderr.as_str()), (Some(0), ""));
    finished.stdout
}

#[test]
fn each_line_begins_with_a_different_move() {
    for game in ["congo", "courier", "evochess"] {
        for limit in [["--depth", "3"], ["--time", "0.2"]] {
            let output = analyse(&[game, "--lines", "4", limit[0], limit[1]]);
            let lines = output.lines().filter_map(|line| line.strip_prefix("    1."));
            let first_moves: Vec<_> = lines.map(|line| line.split(' ').next()).collect();
            assert_eq!(first_moves.iter().collect::<BTreeSet<_>>().len(), first_moves.len(), "{output}");
            // A busy machine may not get through four lines in the time.
            let least = if limit[0] == "--depth" { 4 } else { 1 };
            assert!((least..=4).contains(&first_moves.len()), "{output}");
        }
    }
}

#[test]
fn a_win_is_told_in_words_and_numbered_from_the_fen() {
    let output = analyse(&["congo", "--fen", "3l3/7/7/7/7/P6/3L3 b 12", "--depth", "2", "--lines", "1"]);
    assert!(
        output.ends_with("Black wins in 1  lion d7 to d1, capturing the lion on d1 (depth 2)\n    12...d7d1\n"),
        "{output}"
    );
}

#[test]
fn scores_are_from_whites_side() {
    let output = analyse(&["courier", "--fen", "k11/12/12/12/12/12/12/5K4RR b", "--depth", "1", "--lines", "1"]);
    assert!(output.lines().any(|line| line.starts_with('+') && line.contains("king a8 to")), "{output}");
}

#[test]
fn a_finished_game_has_no_lines() {
    let output = analyse(&["congo", "--fen", "3L3/7/7/7/7/7/7 b"]);
    assert!(output.ends_with("The game is over. White wins by capturing the lion.\n"), "{output}");
}

#[test]
fn bad_arguments_are_named() {
    let cases =
        [("--time=0", "seconds"), ("--time=nan", "seconds"), ("--lines=0", "--lines"), ("--fen=7/7 w", "bad FEN")];
    for (argument, cause) in cases {
        let finished = run(&["analyse", "congo", argument], "");
        assert_eq!((finished.status, finished.stdout.as_str()), (Some(2), ""));
        assert!(finished.stderr.contains(cause), "{finished:?}");
    }
}
