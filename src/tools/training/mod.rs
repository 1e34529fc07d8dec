//! Learning from self-play: books and games to learn from, the fitting of the linear weights, networks, policies and piece values.

mod archive;
mod book;
mod bounds;
mod corpus;
mod examples;
mod fit;
mod game;
mod heading;
mod mixing;
mod model;
mod preferences;
mod replay;
mod samples;
mod self_play;
mod source;
mod store;
#[cfg(test)]
mod tests;
mod trainer;
mod values;

pub use archive::{ArchiveReader, ArchiveWriter};
pub use book::BookSettings;
pub use bounds::Bounds;
pub use corpus::{Corpus, Lessons};
pub use examples::Example;
pub use fit::{Fit, FitSettings};
pub use heading::{Provenance, USUAL_PLIES, Version};
pub use model::GROUP;
pub use preferences::Preferences;
pub use replay::Hindsight;
pub use samples::Sample;
pub use self_play::SelfPlay;
pub use source::{print_table, rewrite_table};
pub use store::{Store, StoreError};
pub use trainer::{TrainSettings, Trainer};
pub use values::Valuation;
