//! `menagerie train`

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf, is_separator};
use std::process::ExitCode;

use anyhow::{Context, ensure};
use clap::value_parser;
use tempfile::NamedTempFile;

use super::common::{LossReport, ThreadArguments, TrainingGames, progress_bar};
use crate::eval::network::{Layer, NetworkFile, Parameters};
use crate::eval::{Evaluation, Evaluator};
use crate::position::with_variant;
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

    /// Start from this network, which keeps much of what it learnt from games that are gone
    #[arg(long, value_name = "FILE")]
    start: Option<PathBuf>,

    /// The neurons, a multiple of 16 [default: as many as the game has room for]
    #[arg(long, value_name = "N")]
    width: Option<usize>,

    /// The passes over the positions
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = value_parser!(u32).range(1..))]
    epochs: u32,

    /// Judge a position by the scores of about so many later plies; a large number means the result alone
    #[arg(long, value_name = "PLIES", default_value_t = 12, value_parser = value_parser!(u16).range(1..))]
    horizon: u16,

    /// How hard input weights are pulled towards zero, or towards --start; raise it if the held-out loss is far above the other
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
        let output = self.checked_output().with_context(cannot_write)?;
        let (width, start, examples) = with_variant!(self.games.variant, G => {
            let width = self.width::<G>()?;
            (width, self.start.as_deref().map(|path| self.read_start::<G>(path, width)).transpose()?, self.load::<G>()?)
        });
        let network = self.train(&examples, width, start.as_ref())?;
        let mut draft = draft_for(&output).with_context(cannot_write)?;
        draft.write_all(&network).with_context(cannot_write)?;
        draft.persist(&output).map_err(|failure| failure.error).with_context(cannot_write)?;
        writeln!(io::stdout(), "{}: {width} neurons, {} bytes", self.output.display(), network.len())?;
        Ok(ExitCode::SUCCESS)
    }

    /// The file behind `--output`, tried before the training. Nothing may be replaced but a network of the same game.
    fn checked_output(&self) -> anyhow::Result<PathBuf> {
        ensure!(!self.output.to_string_lossy().ends_with(is_separator), "it names a folder");
        let path = self.output.canonicalize().unwrap_or_else(|_| self.output.clone());
        if path.metadata().is_ok_and(|metadata| !metadata.is_file() || metadata.len() > 0) {
            let is_replaceable = NetworkFile::open(&path).is_ok_and(|old| old.game == self.games.variant.name());
            ensure!(is_replaceable, "it exists, and is not a network for {}", self.games.variant);
        }
        draft_for(&path)?;
        Ok(path)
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

    fn read_start<G: Evaluation>(&self, path: &Path, width: usize) -> anyhow::Result<Parameters> {
        let read = || {
            let file = NetworkFile::open(path)?;
            ensure!(file.game == self.games.variant.name(), "it is a network for {}", file.game);
            let start = file.parameters(G::PLANES, G::Layer::WIDTH)?;
            ensure!(start.width <= width, "it has {} neurons, which is more than --width", start.width);
            ensure!(
                start.width.is_multiple_of(GROUP),
                "it has {} neurons, which is no multiple of {GROUP}",
                start.width
            );
            ensure!(start.scale == G::SCALE, "its scale is {}, and this release trains for {}", start.scale, G::SCALE);
            Ok(start)
        };
        read().with_context(|| format!("cannot start from {}", path.display()))
    }

    fn load<G: Evaluation>(&self) -> anyhow::Result<Examples> {
        let hindsight = Hindsight { scale: G::SCALE.into(), horizon: self.horizon.into() };
        let (mut examples, mut evaluator) = (Examples::new(G::PLANES, hindsight), Evaluator::<G>::default());
        self.games.read(|game, rules| examples.add_game(&mut evaluator, game, rules))?;
        ensure!(!examples.training.is_empty(), "the files hold no position to learn from");
        Ok(examples)
    }

    /// The content of the network's file.
    fn train(&self, examples: &Examples, width: usize, start: Option<&Parameters>) -> anyhow::Result<Vec<u8>> {
        let settings =
            TrainSettings { width, epochs: self.epochs, decay: f32::from(self.decay) / 100.0, seed: self.seed };
        let mut trainer = Trainer::new(examples, settings, start);
        let (pool, Examples { training, held_out, .. }) = (self.threads.pool()?, examples);
        let losses = |trainer: &Trainer| pool.install(|| [training, held_out].map(|examples| trainer.loss(examples)));
        let report = LossReport::open(training.len(), held_out.len())?;
        let (linear, first) =
            ([training, held_out].map(|part| Trainer::linear_loss(part)), start.map(|_| losses(&trainer)));
        report.show("linear:", linear)?;
        first.map_or(Ok(()), |first| report.show("start:", first))?;

        let progress = progress_bar()?;
        progress.set_length(trainer.steps() as u64);
        pool.install(|| trainer.run(|| progress.inc(1)));
        progress.finish_and_clear();
        let last = losses(&trainer);
        report.show("network:", last)?;
        for (rival, name) in [(Some(linear), "with no network"), (first, "by the network of --start")] {
            if rival.is_some_and(|[_, unseen]| unseen < last[1]) {
                writeln!(io::stderr(), "note: the held-out games are judged better {name}: training needs more games")?;
            }
        }
        Ok(trainer.model.quantise().encode(self.games.variant.name(), examples.planes))
    }
}

/// A new file in the folder of `path`, which can take its place in one step.
fn draft_for(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Unlike a temporary file's, a plain file's permissions let others read it.
    tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))
}
