//! A `Searcher` runs on its caller's stack, which may be small. `.ci/run` repeats these tests without optimisation,
//! as a user's debug build has it, where the search's frames are many times larger.

use std::thread;

use menagerie::{GameRecord, Limits, Position, Rules, Searcher, Variant};

/// The stack of a program's main thread on Windows.
const SMALL_STACK_BYTES: usize = 1 << 20;

/// The plies of the longest line that a search to `depth` looks at. An overflow ends the process.
fn longest_line(position: Position, depth: u32) -> u32 {
    let search = move || Searcher::new().search(&GameRecord::new(position), Limits::depth(depth)).selective_depth;
    thread::Builder::new().stack_size(SMALL_STACK_BYTES).spawn(search).unwrap().join().unwrap()
}

#[test]
fn congo_is_searched_deeply_on_a_small_stack() {
    let position = Position::from_fen(Variant::Congo, Rules::default(), "2l4/p6/7/7/7/P6/4L2 w").unwrap();
    assert!(longest_line(position, 36) >= 24);
}

#[test]
fn courier_chess_is_searched_deeply_on_a_small_stack() {
    let fen = "k11/12/3p8/p2P1p6/P2P1P6/12/12/K11 w";
    assert!(longest_line(Position::from_fen(Variant::Courier, Rules::default(), fen).unwrap(), 28) >= 24);
}

#[test]
fn evochess_is_searched_deeply_on_a_small_stack() {
    assert!(longest_line(Position::start(Variant::Evochess, Rules::default()), 10) >= 12);
}
