//! `menagerie datagen` and `menagerie tune`.

use std::fs;
use std::path::Path;

use crate::driver::{Finished, run};

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data");

fn datagen(path: &Path, more: &str) -> Finished {
    let arguments = ["datagen", "congo", "--nodes", "200", "--output", path.to_str().unwrap()];
    run(&[&arguments, more.split(' ').collect::<Vec<_>>().as_slice()].concat(), "")
}

/// The games and positions that a run reports.
fn totals(finished: &Finished) -> [u32; 2] {
    let words: Vec<_> = finished.stdout.rsplit_once(": ").expect(&finished.stderr).1.split(' ').collect();
    [words[0].parse().unwrap(), words[2].parse().unwrap()]
}

#[test]
fn a_file_cut_short_is_completed_to_the_same_bytes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games");
    assert_eq!(totals(&datagen(&path, "--games 3"))[0], 3);
    let whole = fs::read(&path).unwrap();
    for length in [0, whole.len() / 2, whole.len() - 1] {
        fs::write(&path, &whole[..length]).unwrap();
        datagen(&path, "--games 3");
        assert_eq!(fs::read(&path).unwrap(), whole, "cut at {length}");
    }
}

#[test]
fn shards_and_threads_play_the_same_games() {
    let folder = tempfile::tempdir().unwrap();
    let [whole, first, second] = ["--games 5 --threads 3", "--games 5 --shard 1/2", "--games 5 --shard 2/2"]
        .map(|more| totals(&datagen(&folder.path().join(more.replace('/', "of")), more)));
    assert_eq!((first[0], second[0], first[1] + second[1]), (3, 2, whole[1]));
}

#[test]
fn another_file_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games");
    datagen(&path, "--games 1");
    let whole = fs::read(&path).unwrap();
    let mut damaged = whole.clone();
    damaged[whole.len() - 20] ^= 1;
    for (content, more, cause) in [
        (whole.as_slice(), "--games 2 --seed 1", "made with other settings: congo seed=0 nodes=200"),
        (&damaged, "--games 2", "is damaged"),
        (b"my notes", "--games 2", "not a file of training games"),
        (b"menagerie training games 2\n", "--games 2", "version 2"),
    ] {
        fs::write(&path, content).unwrap();
        let finished = datagen(&path, more);
        assert!(finished.status == Some(2) && finished.stderr.contains(cause), "{finished:?}");
        assert_eq!(fs::read(&path).unwrap(), content);
    }
}

#[test]
fn files_of_version_1_open_whole() {
    let folder = tempfile::tempdir().unwrap();
    for (game, games, positions) in [("congo", 3, 237), ("evochess", 2, 122)] {
        let copy = folder.path().join(game);
        fs::copy(format!("{SAMPLES}/{game}-v1.games"), &copy).unwrap();
        let copy = copy.to_str().unwrap();
        let listed = run(&["datagen", game, "--games", "1", "--nodes", "300", "--seed", "7", "--output", copy], "");
        assert_eq!(totals(&listed), [games, positions]);
        let tuned = run(&["tune", game, copy], "");
        assert!(tuned.status == Some(0) && tuned.stdout.starts_with("MATERIAL = [("), "{tuned:?}");
    }
}

#[test]
fn tuning_lowers_the_loss_and_rewrites_only_numbers() {
    let folder = tempfile::tempdir().unwrap();
    let (path, source) = (folder.path().join("weights.rs"), include_str!("../../src/eval/congo/weights.rs"));
    fs::write(&path, source).unwrap();
    let sample = format!("{SAMPLES}/congo-v1.games");
    let finished = run(&["tune", "congo", &sample, "--update", path.to_str().unwrap()], "");
    let losses: Vec<f64> = finished.stderr.split("loss ").skip(1).map(|rest| rest[..7].parse().unwrap()).collect();
    assert!(losses[1] < losses[0], "{finished:?}");
    let without_numbers =
        |text: &str| text.replace(|character: char| character.is_ascii_digit() || character == '-', "");
    let rewritten = fs::read_to_string(&path).unwrap();
    assert!(rewritten != source && without_numbers(&rewritten) == without_numbers(source));
    assert!(run(&["tune", "courier", &sample], "").stderr.contains("holds games of congo, not courier"));
}

#[test]
fn the_values_put_a_pawn_below_the_pieces() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games");
    datagen(&path, "--games 2");
    assert!(run(&["values", "congo", path.to_str().unwrap()], "").stderr.contains("too few games"));
    datagen(&path, "--games 40");
    let table = run(&["values", "congo", path.to_str().unwrap(), "--horizon", "2"], "").stdout;
    let value = |name: &str| -> i32 {
        let row = table.lines().find_map(|line| line.strip_prefix(name)).expect(&table);
        row.split_whitespace().next().unwrap().parse().unwrap()
    };
    assert!(0 < value("P pawn") && value("P pawn") < value("E elephant").min(value("C crocodile")), "{table}");
    assert!(!table.contains("lion"), "{table}");
}

#[test]
fn tuning_uses_the_games_own_scale_and_invents_no_held_out_loss() {
    let sample = format!("{SAMPLES}/evochess-v1.games");
    let tune = |more: &[&str]| run(&[&["tune", "evochess", &sample], more].concat(), "");
    let plain = tune(&[]);
    assert_eq!(plain.stdout, tune(&["--scale", "900"]).stdout);
    assert_ne!(plain.stdout, tune(&["--scale", "250"]).stdout);

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games");
    datagen(&path, "--games 2 --shard 2/2");
    let report = run(&["tune", "congo", path.to_str().unwrap()], "").stderr;
    assert!(report.contains("and 0 held out") && report.matches("held out none").count() == 2, "{report}");
}
