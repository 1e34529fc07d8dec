//! Learning from self-play: games to learn from, and the fitting of the evaluation's weights to them.

mod archive;
mod fit;
mod samples;
mod self_play;
mod source;

pub use archive::{ArchiveReader, ArchiveWriter, Provenance};
pub use fit::{Fit, FitSettings};
pub use samples::Samples;
pub use self_play::generate;
pub use source::{print_table, rewrite_table};
