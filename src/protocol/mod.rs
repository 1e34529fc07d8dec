//! The engine's conversation with a GUI or a match runner, on standard input and output.

mod link;
mod log;
mod uci;
pub mod xboard;

use std::io::{Read, Write};

pub use link::{Link, Message};
pub use log::Log;

/// How the engine introduces itself.
const NAME: &str = concat!("Menagerie ", env!("CARGO_PKG_VERSION"));

/// Speaks whichever protocol the first command names, until it says to quit or either stream closes.
pub fn serve(input: impl Read + Send + 'static, output: impl Write + 'static, log: Log) -> std::io::Result<()> {
    let mut link = Link::new(input, output, log)?;
    uci::serve(&mut link);
    Ok(())
}
