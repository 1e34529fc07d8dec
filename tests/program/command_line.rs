//! What all subcommands share: help, bad arguments, closed pipes and scarce memory. Also `bench`.

use std::process::{Command, Stdio};

use crate::driver::{Finished, PROGRAM, run, wait};

#[track_caller]
fn assert_error(finished: &Finished, cause: &str) {
    assert_eq!((finished.status, finished.stdout.as_str()), (Some(2), ""), "{finished:?}");
    assert!(finished.stderr.starts_with("error: ") && finished.stderr.contains(cause), "{cause}: {finished:?}");
}

#[test]
fn help_has_examples_and_the_version_is_the_crates() {
    for arguments in [&["--help"][..], &["perft", "--help"]] {
        let finished = run(arguments, "");
        assert!(finished.status == Some(0) && finished.stdout.contains("Examples:"), "{finished:?}");
    }
    assert_eq!(run(&["--version"], "").stdout, format!("menagerie {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn a_bad_argument_is_named() {
    for (arguments, cause) in [
        ("perf congo 1", "'perft'"),
        ("perft", "<GAME>"),
        ("perft congo", "<DEPTH>"),
        ("perft kongo 1", "did you mean 'congo'"),
        ("perft congo abc", "'abc'"),
        ("perft congo -1", "'-1'"),
        ("perft congo 9999", "'9999'"),
        ("perft congo 1 --threads 0", "'0'"),
        ("perft congo 1 --threads 100000", "'100000'"),
        ("perft congo 1 --hash abc", "'abc'"),
        ("perft congo 1 --hash 999999999", "999999999 MB"),
        ("perft congo 1 --hash 18446744073709551615", "18446744073709551615"),
        ("perft congo 1 --seed 1", "--hash"),
        ("perft congo 1 --shard 0/4", "'0/4'"),
        ("perft congo 1 --shard 5/4", "'5/4'"),
        ("perft congo 1 --rule LionCapture", "NAME=VALUE"),
        ("perft congo 1 --rule Lion=file", "'Lion'"),
        ("perft congo 1 --rule LionCapture=rank", "'rank'"),
        ("perft congo 1 --suite x", "--suite"),
        ("perft congo 1 --max-nodes 5", "--max-nodes"),
        ("perft congo --suite .", "cannot read ."),
        ("perft congo 1 --resume no/such/folder/file", "no/such/folder/file"),
        ("perft congo 0 --against x", "at least 1"),
        ("bench chess", "'chess'"),
        ("bench --depth 0", "'0'"),
        ("--log no/such/folder/file", "no/such/folder/file"),
    ] {
        assert_error(&run(&arguments.split(' ').collect::<Vec<_>>(), ""), cause);
    }
}

#[test]
fn a_bad_fen_is_named_with_its_cause() {
    for (game, fen, cause) in [
        ("congo", "", "empty"),
        ("congo", "8/8/8/8/8/8/8/K6k w", "must be 7"),
        ("congo", "3l3/7/7/7/7/X6/3L3 w", "unknown piece 'X'"),
        ("congo", "3l3/7/7/7/7/7/L6 w", "outside its castle"),
        ("congo", "3l3/7/7/7/7/P6/3L3 w - - 0 99999999999", "too large"),
        ("courier", "3l3/7/7/7/7/P6/3L3 w", "a position of congo"),
        ("courier", "12/12/12/12/12/12/12/K11 w", "no king"),
        ("courier", "k10R/12/12/12/12/12/12/K11 w", "can be captured"),
    ] {
        assert_error(&run(&["perft", game, "1", "--fen", fen], ""), cause);
    }
}

#[test]
fn careless_but_clear_arguments_are_taken() {
    let full_hand = "6k5/12/12/12/12/12/12/12/12/12/12/6K5[PWFNMLCARBTHJ] w K";
    for (arguments, leaves, note) in [
        (&["German-Courier", "1", "--hash", "0"][..], 26, ""),
        (&["CONGO", "1", "--rule", "lioncapture=FILE", "--fen", "\u{feff} 7/7/4l2/7/2L4/P5p/7\tw  4\r\n"], 5, ""),
        (&["evochess", "1", "--hash", "5", "--fen", full_hand], 1851, "note: castling right 'K'"),
    ] {
        let finished = run(&[&["perft"], arguments].concat(), "");
        assert_eq!(finished.stdout, format!("Nodes searched: {leaves}\n"), "{finished:?}");
        assert!(finished.stderr.starts_with(note), "{finished:?}");
    }
}

#[test]
fn a_reader_that_has_gone_is_no_error() {
    for arguments in [&["perft", "congo", "2", "--divide"][..], &["bench", "--depth", "1"], &["--help"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut child = Command::new(PROGRAM).args(arguments).stdout(writer).stderr(Stdio::piped()).spawn().unwrap();
        assert_eq!(wait(&mut child).code(), Some(0));
        assert_eq!(std::io::read_to_string(child.stderr.unwrap()).unwrap(), "");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_memory_cap_a_full_disk_and_bad_bytes_are_errors() {
    for (shell, cause) in [
        (r#"ulimit -v 300000; "$0" perft congo 3 --hash 1024"#, "1024 MB"),
        (r#"ulimit -v 300000; "$0" perft congo 3 --threads 1024"#, "1024 threads"),
        (r#"ulimit -v 300000; "$0" perft congo --suite /dev/zero"#, "1 MiB"),
        (r#""$0" perft congo 1 > /dev/full"#, "No space"),
        (r#""$0" perft congo 1 --fen "$(printf '\377')""#, "UTF-8"),
    ] {
        assert_error(&crate::driver::finish(Command::new("sh").args(["-c", shell, PROGRAM]), ""), cause);
    }
}

#[test]
fn bench_repeats_its_counts_and_ends_with_their_sum() {
    let counts = || -> Vec<u64> {
        let output = run(&["bench", "--depth", "4"], "").stdout;
        let nodes = |line: &str| match line.split(' ').collect::<Vec<_>>()[..] {
            [.., nodes, "nodes", speed, "nps"] if speed.parse::<u64>().is_ok() => nodes.parse().unwrap(),
            _ => panic!("{output}"),
        };
        output.lines().map(nodes).collect()
    };
    let first = counts();
    assert_eq!((first.len(), first[..3].iter().sum::<u64>()), (4, first[3]));
    assert_eq!(counts(), first);
}
