//! The XBoard protocol, version 2. The codec is free of the conversation, so that tools can speak XBoard's side too.

mod clock;
mod codec;
mod command;
mod conversation;
mod endings;
mod mouse;
mod output;
mod play;
mod settings;
mod transcript;

pub use codec::{Decoder, Line, PLY_LIMIT, XboardVariant, encode, letter, read_fen, write_fen};
pub(super) use command::is_greeting;
pub(super) use conversation::serve;
