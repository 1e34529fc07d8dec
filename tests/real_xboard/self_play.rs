//! The engine plays itself. Low levels make for quick games with many special moves.

use crate::desk::{Desk, essence};

/// Every way in which a game may end. A forfeit, a false claim or a loss on time reads otherwise.
const FAIR_ENDS: [&str; 6] =
    [" wins by ", " resigns}", "{Draw by ", "{Draw agreed}", "{Draw claim: ", "{Xboard adjudication: "];

fn play(variant: &str, flags: &str, games: usize, start: &str) -> Vec<String> {
    play_against(0, variant, flags, games, start)
}

/// Plays a match of level 2 against another, checks each game, and gives the talk with the first engine.
fn play_against(level: u8, variant: &str, flags: &str, games: usize, start: &str) -> Vec<String> {
    let flags = format!("{flags} -xexit -mg {games} -matchPause 10 -tc 60 -depth 2 -spf final.fen -ruleMoves 0");
    let options = [2, level].map(|skill| format!("Skill={skill},Log File={skill}.log,Start FEN={start}"));
    let mut desk = Desk::start(variant, &flags, [&options[0], &options[1]]);
    desk.wait_for_exit("2.log");
    // The engine's own log has its last position before the result, which XBoard's need not.
    let talk: Vec<_> = desk.file("2.log").lines().map(|line| line.splitn(3, ' ').last().unwrap().to_owned()).collect();
    let saved = desk.file("final.fen");
    let complaints = ["< Illegal", "< Error", "< tellusererror"];
    assert_eq!(talk.iter().find(|line| complaints.iter().any(|start| line.starts_with(start))), None);
    let finals: Vec<_> = saved.lines().filter(|line| line.contains('/')).collect();
    let records: Vec<_> = talk.split_inclusive(|line| line.starts_with("> result")).collect();
    // XBoard saves the last position again as it exits.
    assert!(finals.len() >= games && records.len() > games, "{saved}");
    for (record, xboards) in records.iter().zip(finals).take(games) {
        let result = record.last().unwrap();
        assert!(FAIR_ENDS.iter().any(|end| result.contains(end)), "{result}");
        assert!(variant != "congo" || !result.contains("adjudication"), "{result}");
        // When XBoard itself ends a game on a move, it saves the position that it still shows: the one before.
        let is_cut_short =
            result.contains("{Draw claim") || result.contains("{Xboard") || result.contains("{Draw agreed");
        let positions = record.iter().rev().filter_map(|line| line.strip_prefix("< # position "));
        let engines: Vec<_> = positions.take(1 + usize::from(is_cut_short)).map(|fen| essence(variant, fen)).collect();
        assert!(engines.contains(&essence(variant, xboards)), "{result}: {xboards} is not in {engines:?}");
    }
    talk
}

fn assert_seen(talk: &[String], signs: &[&str]) {
    for sign in signs {
        assert!(talk.iter().any(|line| line.contains("move ") && line.contains(sign)), "no move with '{sign}'");
    }
}

#[test]
#[ignore = "needs XBoard and Xvfb"]
fn congo() {
    // A level repeats its games, so it takes several opponents to be sure of a monkey's chain.
    assert_seen(&[0, 1, 3, 4].map(|level| play_against(level, "congo", "", 4, "")).concat(), &[","]);
}

#[test]
#[ignore = "needs XBoard and Xvfb"]
fn congo_with_monkey_chains() {
    let start = "2l3m/p4Z1/3P1P1/7/1p1p3/1z4P/M3L2 w";
    for legality in ["", "-xlegal"] {
        assert_seen(&play("congo", legality, 2, start), &[","]);
        assert_seen(&play("congo", legality, 2, "6p/2l4/7/2p4/7/1z5/M3L2 w"), &["@@@@"]);
    }
}

#[test]
#[ignore = "needs XBoard and Xvfb"]
fn courier() {
    assert!(!play("courier", "", 1, "").iter().any(|line| line.starts_with("< setup")));
}

#[test]
#[ignore = "needs XBoard and Xvfb"]
fn german_courier() {
    assert!(play("german-courier", "", 2, "").iter().any(|line| line.starts_with("< setup")));
}

#[test]
#[ignore = "needs XBoard and Xvfb"]
fn evochess() {
    assert_seen(&play("evochess", "-xlegal", 2, ""), &["@", "+"]);
}

#[test]
#[ignore = "needs XBoard and Xvfb"]
fn evochess_with_max_pieces() {
    let start = "kr10/ppp9/12/3++r++n++m++f5/3l++l++pj++b4/3+L+N+P+R+W4/3+l+m+f+b+c4/3L++L++WJ++B4/3++R++N++M++P5/12/PPP9/KR10 w";
    assert_seen(&play("evochess", "-xlegal", 4, start), &["@@@@"]);
}
