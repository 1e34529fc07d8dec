//! Careless and broken input.

use super::*;
use crate::driver::run;

#[test]
fn a_bad_first_line_locks_out_neither_protocol() {
    for (greeting, answer) in [("xboard\nping 1", "pong 1"), ("protover 2", "feature done=1"), ("uci", "uciok")] {
        let finished = run(&[], [b"hello\n\xff\xfd\n", greeting.as_bytes()].concat());
        assert_eq!(finished.stdout.matches("error: ").count(), 2);
        assert_eq!(finished.stdout.lines().last(), Some(answer));
    }
}

#[test]
fn untidy_text_reads_as_clean() {
    let untidy = "\u{feff}XBoard\r\n\r\n  variant \t COURIER\r\nforce\r\nusermove\tE2E3 \r\nd";
    let utf16: Vec<u8> = untidy.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let clean = run(&[], "xboard\nvariant courier\nforce\nusermove e2e3\nd\n").stdout;
    assert!(clean.contains("/4P7/"));
    assert_eq!([run(&[], untidy).stdout, run(&[], utf16).stdout], [clean.clone(), clean]);
}

#[test]
fn bad_commands_are_named_and_the_engine_goes_on() {
    let mut engine = forced("congo");
    for command in ["hello", "sd abc", "st -1", "level 40", "level 0 1:x 0", "time soon", "undo", "exclude a1a7"] {
        assert_one(&talk(&mut engine, command), "Error (", &format!("): {command}"));
    }
    engine.send_bytes(b"\xff\xfd\n");
    assert_one(&talk(&mut engine, ""), "Error (", "UTF-8");
    assert_one(&talk(&mut engine, &"x".repeat(2 << 20)), "Error (", "long");
    assert_eq!(moves(&talk(&mut engine, "sd 1\ngo")).len(), 1);
}

#[test]
fn bad_options_leave_the_old_setting() {
    let mut engine = forced("congo");
    let faults = [
        ("memory 0", "'0'"),
        ("memory abc", "'abc'"),
        ("memory 1000000", "memory"),
        ("cores 0", "'0'"),
        ("cores 100000", "'100000'"),
        ("option Colour=red", "'Colour'"),
        ("option BareKing=maybe", "'maybe'"),
        ("option Start FEN=8/8 w", "'8/8 w'"),
        ("option Start FEN=3l3/7/7/7/7/7/2L4 b", "White to move"),
        ("option Imitated Piece=J", "'J'"),
        ("option Resign Score=-1", "'-1'"),
        ("option Log File=.", "log"),
        ("option EvalFile=Cargo.toml", "not a Menagerie network"),
    ];
    for (command, cause) in faults {
        assert_one(&talk(&mut engine, command), "tellusererror ", cause);
    }
    assert_eq!(talk(&mut engine, "memory 5\ncores 2\noption multipv=2\noption Clear Hash"), [""; 0]);
    assert_eq!(moves(&talk(&mut engine, "sd 2\ngo")).len(), 1);
}

#[test]
fn no_move_is_given_after_a_refused_position_or_variant() {
    let faults = [
        ("courier", "8/8/8/8/8/8/8/8 w", "8x8"),
        ("courier", CONGO_LIONS_FACING, "congo"),
        ("congo", "************/k11/12/12/12/12/12/12/12/12/12/12/K11[-] w - 0 1", "evochess"),
        ("congo", "3l3/7/7/3Q3/7/7/3L3 w", "'Q'"),
        ("congo", "l6/7/7/7/7/7/3L3 w", "castle"),
        ("courier", "12/12/12/12/12/12/12/K11 w", "no king"),
        ("courier", "kk10/12/12/12/12/12/12/K11 w", "more than one"),
        ("courier", "k10R/12/12/12/12/12/12/K11 w", "captured"),
        ("congo", "3l3/7/7/7/7/7/2L4 w 0 99999999999999999999", "too large"),
    ];
    for (variant, fen, cause) in faults {
        let mut engine = forced(variant);
        assert_one(&talk(&mut engine, &format!("setboard {fen}")), "tellusererror Illegal position", cause);
        assert_one(&talk(&mut engine, "go"), "Error (", "no position");
        assert!(talk(&mut engine, "usermove c2c3")[0].starts_with("Illegal move"));
        assert_eq!(moves(&talk(&mut engine, "new\nsd 1\ngo")).len(), 1);
    }
    let answers = answers("congo", "variant evochss\ngo");
    assert!(
        matches!(&answers[..], [unknown, go] if unknown.contains("did you mean 'evochess'") && go.starts_with("Error"))
    );
}

#[test]
fn every_form_of_fen_is_read_with_no_field_lost() {
    let mut engine = forced("congo");
    let forms = [("w", "0 1"), ("w 4", "0 4"), ("w 3 9", "3 9"), ("w - - hmvc 12; fmvn 13;", "12 13")];
    for (fields, counters) in forms {
        talk(&mut engine, &format!("setboard +P1l4/7/7/7/7/7/3L3 {fields}"));
        assert_eq!(fen(&mut engine), format!("S1l4/7/7/7/7/7/3L3 w - - {counters}"));
    }
    let notes = answers("evochess", "setboard k11/12/12/12/12/12/12/12/12/12/12/K11 w K e4");
    assert!(matches!(&notes[..], [castling, en_passant] if castling.contains("'K'") && en_passant.contains("'e4'")));
}

#[test]
fn odd_positions_are_played_and_xboards_board_kept_right() {
    let answers = answers("congo", "setboard P1l4/7/7/EEZ1MM1/7/ppppppp/4L2 w\nsd 2\ngo");
    assert!(moves(&answers).len() >= 7, "{answers:?}");
}

#[test]
fn an_illegal_move_is_refused_with_its_reason_and_changes_nothing() {
    let mut engine = forced("congo");
    let start = fen(&mut engine);
    let reason = "the pawn on c2 cannot reach c5";
    let expected = [format!("Illegal move ({reason}): c2c5"), format!("tellusererror You cannot play c2c5: {reason}.")];
    assert_eq!(talk(&mut engine, "c2c5"), expected);
    for text in ["@@@@", "pawn", "z9z8", "c2c3,d9", "P@c4", ""] {
        assert!(talk(&mut engine, &format!("usermove {text}"))[0].starts_with("Illegal move"), "{text}");
    }
    assert_eq!(fen(&mut engine), start);
}

#[test]
fn a_game_of_20000_plies_gets_a_move() {
    let shuffle = COURIER_SHUFFLE.repeat(5000);
    assert_eq!(moves(&answers("courier", &format!("{shuffle}a2a3\nsd 2\ngo"))).len(), 1);
}

#[test]
fn the_log_option_records_both_directions() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a log.txt");
    answers("congo", &format!("option Log File={}", path.display()));
    let log = std::fs::read_to_string(path).unwrap();
    assert!(log.contains("> ping 999") && log.contains("< pong 999"), "{log}");
}

#[test]
fn an_unreadable_position_or_variant_leaves_no_stale_one() {
    for line in [b"setboard \xff\n".as_slice(), b"variant \xffcourier\n"] {
        let mut engine = forced("congo");
        engine.send_bytes(line);
        assert_eq!(moves(&talk(&mut engine, "sd 1\ngo")).len(), 0);
    }
}
