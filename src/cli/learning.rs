//! What `tune`, `train`, `policy` and `values` share: the games that they read, and the report of a fit's losses.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::ensure;

use crate::base::text::one_line;
use crate::engine::review::narration::game_names;
use crate::rules::position::Variant;
use crate::tools::training::{Corpus, Lessons, Store, StoreError};

/// A game, and files from `datagen` to learn it from.
#[derive(clap::Args)]
pub struct TrainingGames {
    #[arg(value_name = "GAME", help = game_names())]
    pub variant: Variant,

    /// The files of games
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
}

impl TrainingGames {
    pub fn open(&self) -> anyhow::Result<Corpus> {
        let corpus = Corpus::open(self.variant, &self.files)?;
        for source in &corpus.sources {
            let name = one_line(&source.path.to_string_lossy());
            let games = source.games;
            let repeats = source.repeats;
            if games == 0 {
                writeln!(io::stderr(), "note: {name} holds no game")?;
            } else if repeats > 0 {
                writeln!(io::stderr(), "note: {name} repeats {repeats} of its {games} games; each counts once")?;
            }
        }
        Ok(corpus)
    }
}

/// Tells standard error how well a fit judges its own positions, and the held-out ones.
pub struct LossReport<'a>(&'a Lessons);

impl<'a> LossReport<'a> {
    pub fn open(lessons: &'a Lessons) -> anyhow::Result<Self> {
        ensure!(lessons.training.len() > 0, "the files hold no position to learn from");
        writeln!(io::stderr(), "{} positions, and {} held out", lessons.training.len(), lessons.held_out.len())?;
        Ok(Self(lessons))
    }

    /// Returns the held-out loss, if there is one.
    pub fn show(&self, label: &str, loss: &dyn Fn(&Store) -> Result<f64, StoreError>) -> anyhow::Result<Option<f64>> {
        let Lessons { training, held_out } = self.0;
        let own = loss(training)?;
        let unseen = Some(loss(held_out)?).filter(|_| held_out.len() > 0);
        let spelt = unseen.map_or_else(|| "none".to_owned(), |unseen| format!("{unseen:.6}"));
        writeln!(io::stderr(), "{label:<8} loss {own:.6}, held out {spelt}")?;
        Ok(unseen)
    }
}
