use super::*;
use crate::engine::eval::Evaluation;
use crate::engine::eval::policy::POLICY_HEADING;
use crate::rules::game::{Notation, Rules, Stage};

fn surveyed(fen: &str, last_destination: Option<usize>) -> (Evochess, Outlook, Vec<Move>) {
    let position = Evochess::from_fen(fen, Rules::default(), &mut Vec::new()).unwrap();
    let mut outlook = Outlook::default();
    let mut quiet = Vec::new();
    outlook.survey(&position, last_destination);
    position.generate(Stage::Quiet, &mut quiet);
    (position, outlook, quiet)
}

#[test]
fn the_built_in_file_has_a_row_for_each_fact() {
    assert!(FILE.starts_with(POLICY_HEADING));
    assert_eq!(FILE.len(), POLICY_HEADING.len() + Outlook::ROWS * CLASSES);
}

#[test]
fn the_search_sums_the_facts_that_the_fit_is_given() {
    for (fen, last) in Evochess::BENCH.later_positions.iter().zip([None, Some(0), Some(77)]) {
        let (position, outlook, quiet) = surveyed(fen, last);
        for chosen in quiet.into_iter().filter(|chosen| chosen.origin() != Some(chosen.to())) {
            let MoveFacts { class, rows } = outlook.describe(&position, chosen);
            let sum: i32 = rows.iter().map(|&row| i32::from(WEIGHTS[row][class])).sum();
            assert_eq!(outlook.promise(&position, chosen), sum, "{chosen:?} in {fen}");
        }
    }
}

#[test]
fn a_safe_fork_comes_first_for_either_side() {
    let white = ("6k5/12/12/12/4r7/12/12/12/12/PPPP8/12/1K10[N] w", "N@f10");
    let black = ("1k10/12/pppp8/12/12/12/12/4R7/12/12/12/6K5[n] b", "N@f3");
    let best_promise = |(fen, _): (&str, &str)| {
        let (position, outlook, quiet) = surveyed(fen, None);
        quiet.into_iter().map(|chosen| (outlook.promise(&position, chosen), position.move_text(chosen))).max().unwrap()
    };
    assert_eq!(best_promise(white).1, white.1);
    assert_eq!(best_promise(black), (best_promise(white).0, black.1.to_owned()));
}
