//! The measurements. Each keeps its best over the rounds.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use menagerie::Position;

use crate::engine::{Engine, HASH_MEGABYTES};

/// A position, and the perft to run from it.
pub struct Subject {
    pub name: &'static str,
    pub position: Position,
    pub depth: u32,
    leaves: u128,
}

impl Subject {
    /// Perft goes as deep as it can while making at most `moves` moves. Counting the last ply in bulk makes none.
    pub fn new(name: &'static str, position: Position, moves: u128) -> Result<Self> {
        let mut subject = Self { name, position, depth: 0, leaves: 1 };
        while subject.leaves <= moves {
            subject.depth += 1;
            subject.leaves = subject.position.perft(subject.depth)?;
        }
        Ok(subject)
    }

    /// Leaves a second, over as many runs of `count` as begin within `time`. A wrong count has no speed.
    fn perft_speed(&self, time: Duration, mut count: impl FnMut() -> Result<String>) -> Result<f64> {
        let (started, mut leaves) = (Instant::now(), 0);
        while leaves == 0 || started.elapsed() < time {
            let answer = count()?;
            ensure!(answer.trim() == format!("Nodes searched: {}", self.leaves), "'{answer}' for {}", self.position);
            leaves += self.leaves;
        }
        Ok(leaves as f64 / started.elapsed().as_secs_f64())
    }
}

/// One program on one subject, with one thread, through UCI.
#[derive(Default)]
pub struct Figures {
    pub perft: f64,
    pub search: f64,
    /// With `EvalFile` set to `none`. The peer has no network either.
    pub linear_search: f64,
    pub startup: Option<Duration>,
    /// The most megabytes beyond the hash table in any round.
    pub memory: Option<f64>,
}

impl Figures {
    pub fn measure(&mut self, program: &Path, subject: &Subject, time: Duration) -> Result<()> {
        let mut engine = Engine::start(program, &subject.position, 1)?;
        self.startup = Some(self.startup.map_or(engine.startup, |best| best.min(engine.startup)));
        self.search = self.search.max(engine.search(time)?);
        let memory = engine.peak_memory().map(|peak| peak - f64::from(HASH_MEGABYTES));
        self.memory = memory.into_iter().chain(self.memory).reduce(f64::max);
        self.perft = self.perft.max(subject.perft_speed(time / 2, || engine.perft(subject.depth))?);
        Ok(())
    }

    pub fn measure_linear(&mut self, program: &Path, subject: &Subject, time: Duration) -> Result<()> {
        let mut engine = Engine::start(program, &subject.position, 1)?.without_network()?;
        self.linear_search = self.linear_search.max(engine.search(time)?);
        Ok(())
    }
}

/// On a shared host two cores are seldom undisturbed together, so each round takes this many samples.
const SCALING_SAMPLES: u32 = 3;

/// One thread beside two. Only the command line has threads for perft.
#[derive(Default)]
pub struct Scaling {
    /// With one thread, and with two.
    pub perft: [f64; 2],
    /// Two separate processes together: what the machine gives when nothing at all is shared.
    pub perft_side_by_side: f64,
    pub search: [f64; 2],
}

impl Scaling {
    pub fn measure(&mut self, program: &Path, subject: &Subject, time: Duration) -> Result<()> {
        let perft = |threads: &str| {
            let mut command = Command::new(program);
            command.args(["perft", subject.position.variant().name(), &subject.depth.to_string()]);
            command.args(["--fen", &subject.position.fen(), "--threads", threads]);
            subject.perft_speed(time / 2, || Ok(String::from_utf8(command.output()?.stdout)?))
        };
        for _ in 0..SCALING_SAMPLES {
            for (index, threads) in [1, 2].into_iter().enumerate() {
                let search = Engine::start(program, &subject.position, threads)?.search(time / 2)?;
                self.search[index] = self.search[index].max(search);
                self.perft[index] = self.perft[index].max(perft(&threads.to_string())?);
            }
        }
        let (first, second) = rayon::join(|| perft("1"), || perft("1"));
        self.perft_side_by_side = self.perft_side_by_side.max(first? + second?);
        Ok(())
    }
}
