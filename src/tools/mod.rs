//! What the command line's subcommands do.

pub mod bench;
pub mod shard;
