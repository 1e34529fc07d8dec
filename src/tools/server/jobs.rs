//! Runs each job on a thread. The page collects a job's news, and a job that nobody asks after comes to an end.

use std::collections::{HashMap, VecDeque};
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use serde::Serialize;
use thiserror::Error;

use crate::engine::search::STACK_BYTES;
use crate::guide::requests::{Audience, Job, News, RequestError, json};

/// The most jobs that run at once, over all tabs.
const MOST_RUNNING: usize = 8;
/// The most jobs whose news is kept, with those that have ended.
const MOST_KEPT: usize = 2 * MOST_RUNNING;
/// The longest that a request waits for news.
const LONGEST_WAIT: Duration = Duration::from_millis(500);
/// A job that is not asked after for this long has lost its tab.
const LEASE: Duration = Duration::from_secs(3);

#[derive(Debug, Error)]
pub enum NotStarted {
    #[error("the engine is busy with {MOST_RUNNING} other searches: close a tab that is analysing")]
    Busy,
    #[error("the engine cannot start: {0}")]
    NoThread(#[from] io::Error),
}

#[derive(Default)]
pub struct Jobs(Mutex<Registry>);

#[derive(Default)]
struct Registry {
    inboxes: HashMap<u32, Arc<Inbox>>,
    threads: Vec<JoinHandle<()>>,
}

/// Where a job's news waits for the page.
struct Inbox {
    state: Mutex<State>,
    changed: Condvar,
}

struct State {
    /// News stays until the page says that it has had it, since a reply can be lost.
    unheard: VecDeque<News>,
    heard: usize,
    status: Status,
    asked_after: Instant,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Status {
    Running,
    Done,
    /// Stopped, given up or never started here. A page that still wants the job starts it again.
    Lost,
}

#[derive(Serialize)]
struct Bulletin<'a> {
    news: &'a VecDeque<News>,
    status: Status,
}

impl Jobs {
    /// Gives the job's number.
    pub fn start(&self, job: Job) -> Result<u32, NotStarted> {
        let mut registry = lock(&self.0);
        registry.threads.retain(|thread| !thread.is_finished());
        if registry.threads.len() >= MOST_RUNNING {
            return Err(NotStarted::Busy);
        }
        registry.make_room();
        let state = State { unheard: VecDeque::new(), heard: 0, status: Status::Running, asked_after: Instant::now() };
        let inbox = Arc::new(Inbox { state: Mutex::new(state), changed: Condvar::new() });
        let own = Arc::clone(&inbox);
        registry.threads.push(thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            give_way();
            job.run(own.clone(), random());
            own.end(Status::Done);
        })?);
        // A tab may still ask after a job of the program's last run, and must not be given another tab's.
        let number = random() as u32;
        registry.inboxes.insert(number, inbox);
        Ok(number)
    }

    /// A job's news after the first `heard`, and its status, as JSON. If there is none, it waits a little.
    pub fn collect(&self, number: u32, heard: usize) -> Result<String, RequestError> {
        let Some(inbox) = lock(&self.0).inboxes.get(&number).cloned() else {
            return json(&Bulletin { news: &VecDeque::new(), status: Status::Lost });
        };
        let mut state = lock(&inbox.state);
        state.asked_after = Instant::now();
        while state.heard < heard && state.unheard.pop_front().is_some() {
            state.heard += 1;
        }
        let is_quiet = |state: &mut State| state.unheard.is_empty() && state.status == Status::Running;
        let waited = inbox.changed.wait_timeout_while(state, LONGEST_WAIT, is_quiet);
        let (state, _) = waited.unwrap_or_else(PoisonError::into_inner);
        json(&Bulletin { news: &state.unheard, status: state.status })
    }

    pub fn stop(&self, number: u32) {
        if let Some(inbox) = lock(&self.0).inboxes.remove(&number) {
            inbox.end(Status::Lost);
        }
    }

    pub fn running(&self) -> usize {
        lock(&self.0).threads.iter().filter(|thread| !thread.is_finished()).count()
    }
}

impl Registry {
    /// Forgets the ended job that was asked after longest ago.
    fn make_room(&mut self) {
        if self.inboxes.len() < MOST_KEPT {
            return;
        }
        let ended = self.inboxes.iter().filter_map(|(&number, inbox)| {
            let state = lock(&inbox.state);
            (state.status != Status::Running).then_some((state.asked_after, number))
        });
        if let Some((_, number)) = ended.min() {
            self.inboxes.remove(&number);
        }
    }
}

impl Inbox {
    fn end(&self, status: Status) {
        let mut state = lock(&self.state);
        if state.status == Status::Running {
            state.status = status;
            self.changed.notify_all();
        }
    }
}

impl Audience for Inbox {
    fn hear(&self, news: News) {
        let mut state = lock(&self.state);
        // What a search says after it is cut short is no result.
        if state.status == Status::Running {
            state.unheard.push_back(news);
            self.changed.notify_all();
        }
    }

    fn has_left(&self) -> bool {
        if lock(&self.state).asked_after.elapsed() >= LEASE {
            self.end(Status::Lost);
        }
        lock(&self.state).status != Status::Running
    }
}

/// Lets the browser go first on a machine with few cores. Only on Linux is niceness a thread's own, and its helpers'.
fn give_way() {
    #[cfg(target_os = "linux")]
    rustix::process::nice(5).ok();
}

fn random() -> u64 {
    RandomState::new().hash_one(())
}

/// No holder of these locks leaves its data half changed, so a panic elsewhere spoils nothing.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
