//! An engine for three chess variants: Congo, Courier chess and Evochess.
//!
//! A [`Position`] knows the rules, a [`GameRecord`] adds the moves so far, and an [`Engine`] finds the next one.
//! No input makes any of them panic: whatever can be refused returns a typed error.
//!
//! ```
//! use menagerie::{Engine, GameRecord, Limits, Position, Rules, Variant};
//!
//! let start = Position::start(Variant::Congo, Rules::default());
//! assert_eq!(start.perft(2)?, 576);
//!
//! let mut game = GameRecord::new(start);
//! game.play_text("c2c3")?;
//! let report = Engine::new().search(&game, Limits::depth(6));
//! if let Some(reply) = report.best_move() {
//!     println!("{} ({})", game.position().move_text(reply)?, report.score);
//!     game.play(reply)?;
//! }
//! assert_eq!(game.moves().len(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// The layers below `cli` hold some things that only the program calls. A build with every feature checks for dead code.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports, unused_macros))]

mod cpu;
mod game;
mod games;
mod memory;
mod perft;
mod pgn;
mod position;
mod text;
mod types;
mod xboard;

#[cfg(feature = "search")]
mod engine;
#[cfg(feature = "search")]
mod eval;
#[cfg(feature = "search")]
mod review;
#[cfg(feature = "search")]
mod search;
#[cfg(feature = "search")]
mod tablebase;

#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod guide;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod internals;
#[cfg(feature = "cli")]
mod protocol;
#[cfg(feature = "cli")]
mod storage;
#[cfg(feature = "cli")]
mod tools;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as command_line;
#[cfg(feature = "threads")]
pub use engine::{Engine, Event};
#[cfg(feature = "search")]
pub use engine::{NetworkChoice, OptionError, Report, Searcher, Setting};
pub use game::{BareKing, FenError, FenNote, LionCapture, MoveError, Refusal, RuleError, Rules, Stalemate};
pub use perft::PerftError;
pub use position::{GameRecord, Move, Position, UnknownVariant, Variant};
#[cfg(feature = "search")]
pub use review::{Appraisal, MoveReview, Reviewer, Severity};
#[cfg(feature = "search")]
pub use search::{Clock, Limits, Score};
#[cfg(feature = "threads")]
pub use tablebase::BuildEvent;
#[cfg(feature = "search")]
pub use tablebase::{Probe, TableError, TableFault, Tablebase, Verdict};
pub use types::{BoardSize, Color, Ending, Outcome, Piece, PieceKind, Square};
