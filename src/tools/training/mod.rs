//! Learning from self-play: games to learn from, the fitting of the linear weights, networks, and piece values.

mod archive;
mod examples;
mod fit;
mod model;
mod replay;
mod samples;
mod self_play;
mod source;
#[cfg(test)]
mod tests;
mod trainer;
mod values;

pub use archive::{ArchiveReader, ArchiveWriter, Provenance, TrainingGame};
pub use examples::Examples;
pub use fit::{Fit, FitSettings};
pub use model::GROUP;
pub use replay::{BadGame, Hindsight};
pub use samples::Samples;
pub use self_play::generate;
pub use source::{print_table, rewrite_table};
pub use trainer::{TrainSettings, Trainer};
pub use values::Valuation;
