//! A small bot that needs only the rules. It plays a mover of random moves, and prints the game as PGN.
//!
//!     cargo run --no-default-features --example bot -- congo

use std::env;
use std::error::Error;
use std::hash::{BuildHasher, RandomState};
use std::process::ExitCode;

use menagerie::pgn::PgnGame;
use menagerie::{Color, GameRecord, Move, MoveError, Position, Rules, Variant};

const WIN: i32 = 1000;
const MOST_PLIES: usize = 300;

/// What a move gains at once: a piece for each victim, less those that drown.
fn gain(position: &Position, candidate: Move) -> Result<i32, MoveError> {
    if position.after(candidate)?.outcome().is_some_and(|outcome| outcome.winner == Some(position.side())) {
        return Ok(WIN);
    }
    let details = position.details(candidate)?;
    Ok(details.victims.len() as i32 - details.drowned.len() as i32 + i32::from(details.promotion.is_some()))
}

/// The move with the best score. Ties are broken by lot.
fn choose(position: &Position, score: fn(&Position, Move) -> Result<i32, MoveError>) -> Option<Move> {
    let lots = RandomState::new();
    position
        .legal_moves()
        .into_iter()
        .max_by_key(|&candidate| (score(position, candidate).ok(), lots.hash_one(candidate)))
}

fn play() -> Result<PgnGame, Box<dyn Error>> {
    let variant: Variant = env::args().nth(1).as_deref().unwrap_or("congo").parse()?;
    let mut record = GameRecord::new(Position::start(variant, Rules::default()));
    while record.outcome().is_none() && record.moves().len() < MOST_PLIES {
        let chosen = match record.position().side() {
            Color::White => choose(record.position(), gain),
            Color::Black => choose(record.position(), |_, _| Ok(0)),
        };
        record.play(chosen.ok_or("a game that is not over has a move")?)?;
    }
    let mut game = PgnGame::new(record);
    game.tags.set("White", "Greedy");
    game.tags.set("Black", "Random");
    if let Some(outcome) = game.record.outcome() {
        game.annotate(&outcome.to_string());
    }
    Ok(game)
}

fn main() -> ExitCode {
    match play() {
        Ok(game) => {
            print!("{game}");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
