//! `menagerie policy`

use std::fs;
use std::path::Path;

use crate::driver::{Finished, run};

const CONGO_GAMES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/congo-v1.games");
const BUILT_IN: &[u8] = include_bytes!("../../networks/evochess.policy");

fn fit(game: &str, games: &Path, output: &Path, threads: &str) -> Finished {
    run(&["policy", game, games.to_str().unwrap(), "--output", output.to_str().unwrap(), "--threads", threads], "")
}

#[test]
fn a_fit_is_reproducible_foresees_unseen_moves_and_replaces_only_a_policy() {
    let folder = tempfile::tempdir().unwrap();
    let [games, one, three] = ["games", "one", "three"].map(|name| folder.path().join(name));
    run(&["datagen", "evochess", "--games", "8", "--nodes", "50", "--output", games.to_str().unwrap()], "");
    let finished = fit("evochess", &games, &one, "1");
    let unseen: Vec<f64> =
        finished.stderr.split(", held out ").skip(1).map(|rest| rest[..8].parse().unwrap()).collect();
    assert!(unseen[1] < unseen[0], "{finished:?}");

    fs::write(&three, BUILT_IN).unwrap();
    assert_eq!(fit("evochess", &games, &three, "3").status, Some(0));
    let fitted = fs::read(&one).unwrap();
    assert!(fitted == fs::read(&three).unwrap());
    assert!(fitted.starts_with(b"menagerie policy 1\n") && fitted.len() == BUILT_IN.len());

    let stored = fs::read(&games).unwrap();
    let Finished { status, stderr, .. } = fit("evochess", &games, &games, "1");
    assert!(status == Some(2) && stderr.contains("it exists, and is not a policy"), "{stderr}");
    assert!(fs::read(&games).unwrap() == stored);
}

#[test]
fn a_game_with_no_policy_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let output = folder.path().join("output");
    let Finished { status, stderr, .. } = fit("congo", CONGO_GAMES.as_ref(), &output, "1");
    assert!(status == Some(2) && stderr.contains("congo has no policy") && !output.exists(), "{stderr}");
}
