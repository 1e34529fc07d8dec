//! Playing and analysing in a terminal, for people who may not know the rules.

pub mod analysis;
mod board;
mod command;
mod console;
mod files;
mod graph;
pub mod json;
mod listing;
pub mod problems;
pub mod review;
mod rules;
mod session;
mod view;

use std::time::Duration;

pub use board::Look;
pub use command::Seat;
pub use console::Console;
pub use session::{Session, Settings};

pub const SPINNER_TICK: Duration = Duration::from_millis(200);

/// The width to which prose is wrapped: it fits the narrowest common terminal.
const TEXT_WIDTH: usize = 79;

/// Wraps text, with `lead` before its first line and as many spaces before the others.
fn hanging(lead: &str, text: &str) -> String {
    let indent = " ".repeat(lead.len());
    textwrap::fill(text, textwrap::Options::new(TEXT_WIDTH).initial_indent(lead).subsequent_indent(&indent))
}
