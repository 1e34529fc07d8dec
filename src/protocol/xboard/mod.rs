//! The XBoard protocol, version 2.

mod codec;

pub use codec::{DecodeError, Decoder, Line, PLY_LIMIT, XboardVariant, encode, read_fen, write_fen};
