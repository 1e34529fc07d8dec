//! The evaluation cache: a third to a half of the positions that a search evaluates are ones that it has seen before.

use super::Evaluation;
use crate::base::allocation::{slot, table};
use crate::base::cpu::prefetch;

/// All that the search asks of an evaluation.
#[derive(Clone, Copy, Default)]
pub struct Judgement {
    /// For the side to move, in centipawns.
    pub value: i32,
    /// As [`Evaluation::may_mate`].
    pub may_mate: bool,
    /// As [`Evaluation::threats`].
    pub threats: u128,
}

/// The fields of a judgement are spelt out, so that the stamp fits in its padding.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Entry {
    stamp: u64,
    value: i32,
    may_mate: bool,
    threats: u128,
}

/// One thread's recent judgements, by the whole key, so that they change no search.
pub struct Recent {
    entries: Box<[Entry]>,
    generation: u64,
}

impl Recent {
    pub fn new<G: Evaluation>() -> Self {
        Self { entries: table(G::RECENT_ENTRIES), generation: 1 }
    }

    /// Forgets every entry, in no time.
    pub fn clear(&mut self) {
        self.generation += 1;
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        prefetch(&self.entries[slot(key, self.entries.len())]);
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<Judgement> {
        let Entry { stamp, value, may_mate, threats } = self.entries[slot(key, self.entries.len())];
        (stamp == key ^ self.generation).then_some(Judgement { value, may_mate, threats })
    }

    #[inline(always)]
    pub fn put(&mut self, key: u64, Judgement { value, may_mate, threats }: Judgement) {
        self.entries[slot(key, self.entries.len())] = Entry { stamp: key ^ self.generation, value, may_mate, threats };
    }
}
