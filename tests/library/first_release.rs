//! A program written for version 0.1.0. It names every item that that release exported, matches exhaustively and builds
//! with literals wherever it was allowed to. If this file has to change, somebody's program has been broken.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::process::ExitCode;
use std::sync::mpsc;
use std::time::Duration;

use menagerie::{
    BareKing, BoardSize, Clock, Color, Ending, Engine, Event, FenError, FenNote, GameRecord, Limits, LionCapture, Move,
    MoveError, OptionError, Outcome, PerftError, Piece, PieceKind, Position, Refusal, Report, RuleError, Rules, Score,
    Square, Stalemate, UnknownVariant, Variant,
};

const ROOK_ENDING: &str = "k11/12/1K10/12/12/12/12/11R w - - 0 1";

trait Data: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static {}
impl<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static> Data for T {}

/// It is enough that this compiles.
const _: fn() = || {
    fn sorted<T: Data + Copy + Ord + Hash + Display>() {}
    fn shown<T: Data + Copy + Eq + Display>() {}
    fn key<T: Data + Copy + Eq + Hash>() {}
    fn setting<T: Data + Copy + Eq + Default>() {}
    fn error<T: Data + Eq + Error>() {}
    fn value<T: Data + Eq>() {}
    fn position<T: Data + PartialEq + Display>() {}
    fn record<T: Data>() {}
    fn worker<T: Default + Send>() {}

    let _ = [sorted::<Color>, sorted::<Square>, sorted::<Piece>, sorted::<PieceKind>];
    let _ = [shown::<Variant>, shown::<BoardSize>, shown::<Outcome>, shown::<Score>, shown::<PerftError>];
    let _ = [key::<Move>, key::<Variant>, key::<BoardSize>, key::<Outcome>, key::<Ending>, key::<Rules>];
    let _ = [key::<LionCapture>, key::<Stalemate>, key::<BareKing>];
    let _ = [setting::<Rules>, setting::<LionCapture>, setting::<Stalemate>, setting::<BareKing>];
    let _ = [setting::<Clock>, setting::<Limits>];
    let _ = [error::<FenError>, error::<FenNote>, error::<MoveError>, error::<Refusal>, error::<RuleError>];
    let _ = [error::<PerftError>, error::<OptionError>, error::<UnknownVariant>];
    let _ = [value::<Report>, value::<Event>, position::<Position>, record::<GameRecord>, worker::<Engine>];
    let _: fn() -> ExitCode = menagerie::command_line;
};

#[test]
fn values_are_built_with_literals_and_matched_exhaustively() {
    const SQUARE: Square = Square::new(2, 9);
    const SIZE: BoardSize = Variant::Evochess.size();
    const FITS: bool = SIZE.contains(SQUARE);
    const NAME: &str = Variant::Congo.name();
    const RESULT: &str = Outcome { winner: None, ending: Ending::Repetition }.result();
    assert_eq!((SQUARE, SIZE), (Square { file: 2_u8, rank: 9_u8 }, BoardSize { files: 12_u8, ranks: 12_u8 }));
    assert_eq!(format!("{SQUARE} {SIZE} {FITS} {NAME} {RESULT}"), "c10 12x12 true congo 1/2-1/2");
    assert_eq!(SIZE.squares().nth(1), Some(Square::new(1, 0)));

    let piece = Piece { color: !Color::White, kind: PieceKind { letter: 'R', tier: 1_u8 } };
    assert_eq!(format!("{piece} {} {}", piece.kind, piece.color), "+r +R Black");
    let [Color::White | Color::Black, _] = Color::BOTH;

    let mut rules = Rules::default();
    assert_eq!(
        (rules.lion_capture, rules.stalemate, rules.bare_king),
        (LionCapture::FileOrDiagonal, Stalemate::Draw, BareKing::PlayOn)
    );
    (rules.lion_capture, rules.bare_king) = (LionCapture::File, BareKing::Loss);
    assert_eq!(rules.set("Stalemate", "win").map(|()| rules.stalemate), Ok(Stalemate::Win));
    let (LionCapture::FileOrDiagonal | LionCapture::File) = rules.lion_capture;
    let (Stalemate::Draw | Stalemate::Win) = rules.stalemate;
    let (BareKing::PlayOn | BareKing::Loss) = rules.bare_king;

    let games: &'static [Variant] = Variant::ALL;
    assert!(games.starts_with(&[Variant::Congo, Variant::Courier, Variant::Evochess]));
    assert_eq!("german-courier".parse::<Variant>(), Ok::<_, UnknownVariant>(Variant::Courier));
}

#[test]
fn a_game_is_set_up_and_played() -> Result<(), Box<dyn Error>> {
    let start: Position = Position::start(Variant::Congo, Rules::default());
    assert_eq!((start.variant(), start.rules(), start.side()), (Variant::Congo, Rules::default(), Color::White));
    assert_eq!((start.perft(2_u32)?, start.legal_moves().len(), start.in_danger()), (576_u128, 24, false));
    assert_eq!(start.piece_at(Square::new(3, 0)).map(|piece: Piece| piece.kind.letter), Some('L'));

    let (mut position, notes): (Position, Vec<FenNote>) =
        Position::from_fen_with_notes(Variant::Courier, Rules::default(), &ROOK_ENDING.replace("w -", "w K"))?;
    assert_eq!((position.fen(), position.to_string()), (ROOK_ENDING.to_owned(), ROOK_ENDING.to_owned()));
    assert_eq!(notes, [FenNote::UnusedField("castling")]);

    let mut game = GameRecord::new(position.clone());
    let mate: Move = position.parse_move("l1l8")?;
    assert_eq!(position.move_text(mate)?, "l1l8");
    position.play(mate)?;
    game.play(mate)?;
    let won = Some(Outcome { winner: Some(Color::White), ending: Ending::Checkmate });
    assert_eq!((game.position(), game.moves(), game.outcome(), position.outcome()), (&position, &[mate][..], won, won));
    assert_eq!((game.undo(), game.play_text("l1l8")), (Some(mate), Ok(mate)));
    assert_eq!(game.start(), &Position::from_fen(Variant::Courier, Rules::default(), ROOK_ENDING)?);
    Ok(())
}

#[test]
fn an_engine_searches_on_this_thread_and_in_the_background() -> Result<(), Box<dyn Error>> {
    let game = GameRecord::new(Position::from_fen(Variant::Courier, Rules::default(), ROOK_ENDING)?);
    let mut engine: Engine = Engine::new();
    let options = [("Hash", "1"), ("Threads", "1"), ("MultiPV", "1"), ("Move Overhead", "5"), ("Skill", "20")];
    for (name, value) in options.into_iter().chain([("Clear Hash", ""), ("EvalFile", "")]) {
        engine.set_option(name, value)?;
    }
    engine.new_game();

    let mut limits: Limits = Limits::depth(3_u32);
    limits.clock = Some(Clock { remaining: Duration::from_secs(600), increment: Duration::ZERO, moves_to_go: Some(1) });
    (limits.move_time, limits.nodes, limits.mate) = (None::<Duration>, Limits::nodes(10_000_u64).nodes, None::<u32>);
    assert_eq!(Limits::move_time(Duration::MAX).depth, None::<u32>);
    let report: Report = engine.search(&game, limits);
    match report.score {
        Score::Mate(moves) => assert_eq!(moves, 1_i32),
        Score::Centipawns(lead) => panic!("no mate, but {}", Score::Centipawns(lead)),
    }
    let Report { rank, depth, selective_depth, ref line, nodes, time, hash_full, .. } = report;
    let _: (u32, u32, &Vec<Move>, Duration, u32, u64) =
        (depth, selective_depth, line, time, hash_full, report.nodes_per_second());
    assert!(rank == 1_usize && nodes > 0_u64);
    assert_eq!(report.best_move(), Some(game.position().parse_move("l1l8")?));

    let ((sender, events), only) = (mpsc::channel::<Event>(), [game.position().parse_move("l1l2")?]);
    (limits.infinite, limits.ponder) = (true, true);
    engine.start(&game, limits, &only, move |event: Event| drop(sender.send(event)));
    let shared: &Engine = &engine;
    shared.ponder_hit();
    shared.stop();
    engine.halt();
    let answer = events.iter().find_map(|event| match event {
        Event::Finished(report) => report.best_move(),
        Event::Progress(report) => report.best_move().filter(|&other| other != only[0]),
        _ => None,
    });
    assert_eq!(answer, Some(only[0]));
    Ok(())
}

#[test]
fn errors_keep_their_variants_and_fields() {
    let (text, name, square, color, count) = (String::new, "name", Square::new(0, 0), Color::White, 1_usize);
    let size = Variant::Congo.size();
    let errors: [&dyn Error; 43] = [
        &FenError::Empty,
        &FenError::OtherGame { found: name, expected: name },
        &FenError::WrongSize { found: size, expected: size },
        &FenError::RankCount { found: count, expected: 7_u8 },
        &FenError::RankWidth { rank: count, text: text(), expected: 7_u8 },
        &FenError::UnknownPiece(text()),
        &FenError::MissingSide,
        &FenError::BadField { field: name, text: text() },
        &FenError::CounterTooLarge { field: name, text: text() },
        &FenError::TrailingText(text()),
        &FenError::NotForHand(text()),
        &FenError::TooManyPieces { piece: text(), found: count, limit: count },
        &FenError::TooManyCaptures { square, limit: count },
        &FenError::NoRoyal { color, royal: name },
        &FenError::SeveralRoyals { color, royal: name },
        &FenError::KingCapturable(color),
        &FenError::LionOutsideCastle { color, square },
        &FenNote::CastlingDropped('K'),
        &FenNote::EnPassantDropped(text()),
        &MoveError::Unreadable(text()),
        &MoveError::Illegal { text: text(), reason: Refusal::GameOver },
        &MoveError::WrongPosition,
        &MoveError::GameTooLong(count),
        &Refusal::NoSuchSquare(square),
        &Refusal::NoPiece(square),
        &Refusal::OpponentsPiece { square, side: color },
        &Refusal::OwnPiece(square),
        &Refusal::OutOfReach { piece: name, from: square, to: square },
        &Refusal::KingExposed,
        &Refusal::WrongPromotion,
        &Refusal::NotInHand(text()),
        &Refusal::DropOnPiece(square),
        &Refusal::Rule(name),
        &RuleError::UnknownName(text()),
        &RuleError::UnknownValue { name, value: text(), choices: text() },
        &PerftError::TooDeep(65_u32),
        &PerftError::Overflow,
        &PerftError::Stopped,
        &OptionError::UnknownName(text()),
        &OptionError::OutOfRange { name, value: text(), least: count, most: count },
        &OptionError::OutOfMemory { name, value: count },
        &OptionError::BadNetwork { path: text(), cause: text() },
        &"chess".parse::<Variant>().unwrap_err(),
    ];
    assert!(errors.iter().all(|error| !error.to_string().is_empty()));

    use Ending::{BareKing, BareRoyals, Checkmate, HalfmoveClock, LionCaptured, Repetition, Stalemate};
    for ending in [Checkmate, Stalemate, LionCaptured, BareKing, BareRoyals, Repetition, HalfmoveClock] {
        assert!(Outcome { winner: Some(color), ending }.to_string().starts_with("White wins by "));
    }

    let mut position = Position::start(Variant::Congo, Rules::default());
    assert_eq!(Position::from_fen(Variant::Congo, Rules::default(), " "), Err(FenError::Empty));
    assert_eq!(position.perft(65), Err(PerftError::TooDeep(65)));
    let reason = Refusal::NoPiece(Square::new(0, 2));
    assert_eq!(position.parse_move("a3a4"), Err(MoveError::Illegal { text: "a3a4".to_owned(), reason }));
    let foreign = Position::start(Variant::Courier, Rules::default()).legal_moves()[0];
    assert_eq!(position.play(foreign), Err(MoveError::WrongPosition));
    assert_eq!(Engine::default().set_option("Style", "1"), Err(OptionError::UnknownName("Style".to_owned())));
}
