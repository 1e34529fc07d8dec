//! Long-lived search threads. Each keeps its worker, and so its histories, from move to move.

use std::any::Any;
use std::io;
use std::sync::mpsc::{self, Sender};
use std::thread;

use crate::eval::Evaluation;
use crate::search::{STACK_BYTES, Worker};

/// A worker for any game.
trait AnyWorker: Any {
    fn forget(&mut self);
}

impl<G: Evaluation> AnyWorker for Worker<G> {
    fn forget(&mut self) {
        Worker::forget(self);
    }
}

/// The worker for whichever game the thread searched last.
#[derive(Default)]
pub struct Memory(Option<Box<dyn AnyWorker>>);

impl Memory {
    pub fn worker<G: Evaluation>(&mut self) -> &mut Worker<G> {
        self.0.take_if(|worker| !(&**worker as &dyn Any).is::<Worker<G>>());
        let worker = self.0.get_or_insert_with(|| Box::new(Worker::<G>::default()));
        (&mut **worker as &mut dyn Any).downcast_mut().expect("a worker for any other game was just dropped")
    }
}

pub type Job = Box<dyn FnOnce(&mut Memory) + Send>;

/// The thread ends when this is dropped.
pub struct SearchThread(Sender<Job>);

impl SearchThread {
    pub fn spawn() -> io::Result<Self> {
        let (sender, jobs) = mpsc::channel::<Job>();
        thread::Builder::new().name("search".to_owned()).stack_size(STACK_BYTES).spawn(move || {
            let mut memory = Memory::default();
            jobs.into_iter().for_each(|job| job(&mut memory));
        })?;
        Ok(Self(sender))
    }

    /// Hands the job back if the thread is gone.
    pub fn run(&self, job: Job) -> Result<(), Job> {
        self.0.send(job).map_err(|unsent| unsent.0)
    }

    /// Builds the worker for `G` ahead of its first search, and then drops `working`.
    pub fn prepare<G: Evaluation>(&self, working: Sender<()>) {
        drop(self.run(Box::new(move |memory| {
            memory.worker::<G>();
            drop(working);
        })));
    }

    /// The worker is cleared in place: a new one for each game would leave the heap holding both.
    pub fn forget(&self) {
        drop(self.run(Box::new(|memory| memory.0.iter_mut().for_each(|worker| worker.forget()))));
    }
}
