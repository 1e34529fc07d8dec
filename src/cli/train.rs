//! `menagerie train`

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, ensure};
use clap::value_parser;
use tempfile::NamedTempFile;

use super::common::{ThreadArguments, TrainingGames, progress_bar};
use crate::eval::network::{Layer, NetworkFault, NetworkFile};
use crate::eval::{Evaluation, Evaluator};
use crate::game::Rules;
use crate::position::{AnyGame, with_game};
use crate::tools::training::{Examples, GROUP, Hindsight, TrainSettings, Trainer};

const EXAMPLES: &str = "\
Examples:
  menagerie train congo congo-*.games --output congo.nnue
  menagerie match congo --engine name=new option.EvalFile=congo.nnue --engine name=old --nodes 5000 --games 400";

/// Train a game's network on the games from 'datagen'
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    games: TrainingGames,

    /// The network to write, for the option EvalFile
    #[arg(long, value_name = "FILE")]
    output: PathBuf,

    /// The neurons, a multiple of 16 [default: as many as the game has room for]
    #[arg(long, value_name = "N")]
    width: Option<usize>,

    /// The passes over the positions
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = value_parser!(u32).range(1..))]
    epochs: u32,

    /// Judge a position by the scores of about so many later plies; a large number means the result alone
    #[arg(long, value_name = "PLIES", default_value_t = 12, value_parser = value_parser!(u16).range(1..))]
    horizon: u16,

    /// How hard weights are pulled towards zero; raise it if the held-out loss is far above the other
    #[arg(long, value_name = "PERCENT", default_value_t = 300, value_parser = value_parser!(u16).range(..=10_000))]
    decay: u16,

    /// Choose the first weights and the order of the positions
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    threads: ThreadArguments,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let cannot_write = || format!("cannot write {}", self.output.display());
        // Made first, so that a bad path shows before the training and not after it.
        let mut draft = draft_for(&self.output).with_context(cannot_write)?;
        let (examples, width) = with_game!(AnyGame::start(self.games.variant, Rules::default()), _start: G => {
            let width = self.width::<G>()?;
            (self.load::<G>()?, width)
        });
        let network = self.train(&examples, width)?;
        draft.write_all(&network).with_context(cannot_write)?;
        draft.persist(&self.output).map_err(|failure| failure.error).with_context(cannot_write)?;
        writeln!(io::stdout(), "{}: {width} neurons, {} bytes", self.output.display(), network.len())?;
        Ok(ExitCode::SUCCESS)
    }

    fn width<G: Evaluation>(&self) -> anyhow::Result<usize> {
        let (width, most) = (self.width.unwrap_or(G::Layer::WIDTH), G::Layer::WIDTH);
        ensure!(
            width.is_multiple_of(GROUP) && (1..=most).contains(&width),
            "--width must be a multiple of {GROUP} from {GROUP} to {most} for {}, not {width}",
            self.games.variant
        );
        Ok(width)
    }

    fn load<G: Evaluation>(&self) -> anyhow::Result<Examples> {
        let hindsight = Hindsight { scale: G::SCALE.into(), horizon: self.horizon.into() };
        let (mut examples, mut evaluator) = (Examples::new(G::PLANES, hindsight), Evaluator::<G>::default());
        self.games.read(|game, rules| examples.add_game(&mut evaluator, game, rules))?;
        ensure!(!examples.training.is_empty(), "the files hold no position to learn from");
        Ok(examples)
    }

    /// The content of the network's file.
    fn train(&self, examples: &Examples, width: usize) -> anyhow::Result<Vec<u8>> {
        let decay = f32::from(self.decay) / 100.0;
        let mut trainer = Trainer::new(examples, TrainSettings { width, epochs: self.epochs, decay, seed: self.seed });
        let (pool, Examples { training, held_out, .. }) = (self.threads.pool()?, examples);
        writeln!(io::stderr(), "{} positions, and {} held out", training.len(), held_out.len())?;
        let [own, other] = [training, held_out].map(|examples| Trainer::linear_loss(examples));
        writeln!(io::stderr(), "linear:  loss {own:.6}, held out {other:.6}")?;

        let progress = progress_bar()?;
        progress.set_length(trainer.steps() as u64);
        pool.install(|| trainer.run(|| progress.inc(1)));
        progress.finish_and_clear();
        let [own, other] = pool.install(|| [training, held_out].map(|examples| trainer.loss(examples)));
        writeln!(io::stderr(), "network: loss {own:.6}, held out {other:.6}")?;
        Ok(trainer.model.quantise().encode(self.games.variant.name(), examples.planes))
    }
}

/// A file that can take the place of `path` in one step. Only a network may be replaced, never a file of games.
fn draft_for(path: &Path) -> anyhow::Result<NamedTempFile> {
    let is_empty = path.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() == 0);
    let is_other = !is_empty && matches!(NetworkFile::open(path), Err(NetworkFault::NotANetwork));
    ensure!(!is_other, "it exists, and is not a network");
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Unlike a temporary file's, a plain file's permissions let others read it.
    Ok(tempfile::Builder::new().make_in(folder, |draft| std::fs::File::create_new(draft))?)
}
