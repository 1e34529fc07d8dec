//! What the command line's subcommands do.

pub mod bench;
pub mod openings;
pub mod perft;
pub mod shard;
pub mod terminal;
