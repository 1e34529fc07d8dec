//! One ply's lists of moves. They grow as needed and are reused, since no fixed size is safe in every game.

use super::parameters::{FORCING_REPLIES, HUGE_LIST};
use crate::rules::game::{Check, Game, Stage};

/// A word holds a move's rank above its index, so that the greatest word names the best move.
const INDEX_BITS: u32 = 11;
/// A longer list is sorted instead. Others are searched at each pick, which is cheaper as few moves are wanted.
const MOST_WORDS: usize = 1 << INDEX_BITS;
const RANK_LIMIT: i32 = i32::MAX >> INDEX_BITS;
/// The words that are compared at once.
const VECTOR: usize = 8;
/// The word of a move that has been picked, or of none.
const NO_WORD: i32 = i32::MIN;

pub struct MoveLists<G: Game> {
    generated: Vec<G::Move>,
    /// One for each generated move, and then `NO_WORD` to the end of the vector. Their number only ever grows.
    words: Vec<i32>,
    /// The greatest of them, if it is known.
    greatest: Option<i32>,
    /// How many moves have yet to be picked.
    left: usize,
    /// The rank of the last one that was.
    pub last_rank: i32,
    /// The noisy moves that lose material, best first.
    pub losing: Vec<G::Move>,
    /// The moves that were searched, at a node that spares checks.
    pub searched: Vec<G::Move>,
    /// The forcing checks that were not, best last.
    pub checks: Vec<Check<G::Move>>,
}

impl<G: Game> Default for MoveLists<G> {
    fn default() -> Self {
        Self {
            generated: Vec::new(),
            words: Vec::new(),
            greatest: None,
            left: 0,
            last_rank: 0,
            losing: Vec::new(),
            searched: Vec::new(),
            checks: Vec::new(),
        }
    }
}

impl<G: Game> MoveLists<G> {
    /// Whether the last list was so long that the nodes near it are slow.
    #[inline(always)]
    pub fn is_huge(&self) -> bool {
        self.generated.len() > HUGE_LIST
    }

    pub fn count_legal(&mut self, position: &mut G) -> u64 {
        self.generated.clear();
        position.count_legal(&mut self.generated)
    }

    #[inline(always)]
    pub fn fill(&mut self, position: &G, stage: Stage, rank: impl Fn(G::Move) -> i32) {
        self.generated.clear();
        position.generate(stage, &mut self.generated);
        let count = self.generated.len();
        self.left = count;
        if count == 0 {
            return;
        }
        if count > MOST_WORDS {
            return self.sort(rank);
        }
        if self.words.len() < count + VECTOR {
            self.words.resize(count + VECTOR, NO_WORD);
        }
        let (words, padding) = self.words.split_at_mut(count);
        padding[..VECTOR].fill(NO_WORD);
        let mut greatest = NO_WORD;
        for (index, (word, &candidate)) in words.iter_mut().zip(&self.generated).enumerate() {
            let rank = rank(candidate);
            // Only a gain can be so large, and only in a position that was made up.
            let rank = if stage == Stage::Noisy { rank.clamp(-RANK_LIMIT, RANK_LIMIT) } else { rank };
            *word = rank << INDEX_BITS | index as i32;
            greatest = greatest.max(*word);
        }
        self.greatest = Some(greatest);
    }

    pub fn fill_checks(&mut self, position: &G) {
        self.checks.clear();
        position.generate_checks(FORCING_REPLIES, &mut self.checks);
        self.checks.retain(|check| check.replies <= FORCING_REPLIES && !self.searched.contains(&check.chosen));
        self.checks.sort_by_key(|check| std::cmp::Reverse(check.replies));
    }

    #[cold]
    fn sort(&mut self, rank: impl Fn(G::Move) -> i32) {
        let mut ranked: Vec<_> = self.generated.iter().map(|&candidate| (rank(candidate), candidate)).collect();
        ranked.sort_by_key(|&(rank, _)| rank);
        self.last_rank = 0;
        self.generated = ranked.into_iter().map(|(_, candidate)| candidate).collect();
    }

    /// The best move not yet picked.
    #[inline(always)]
    pub fn pick(&mut self) -> Option<G::Move> {
        self.left = self.left.checked_sub(1)?;
        if self.generated.len() > MOST_WORDS {
            return Some(self.generated[self.left]);
        }
        let word = self.greatest_word();
        let index = word as usize % MOST_WORDS;
        self.last_rank = word >> INDEX_BITS;
        (self.words[index], self.greatest) = (NO_WORD, None);
        Some(self.generated[index])
    }

    /// The move that [`pick`](Self::pick) would give.
    #[inline(always)]
    pub fn peek(&mut self) -> Option<G::Move> {
        let last = self.left.checked_sub(1)?;
        let index = if self.generated.len() > MOST_WORDS { last } else { self.greatest_word() as usize % MOST_WORDS };
        Some(self.generated[index])
    }

    #[inline(always)]
    fn greatest_word(&mut self) -> i32 {
        if let Some(word) = self.greatest {
            return word;
        }
        let mut greatest = [NO_WORD; VECTOR];
        for vector in &self.words.as_chunks::<VECTOR>().0[..self.generated.len().div_ceil(VECTOR)] {
            greatest = std::array::from_fn(|lane| greatest[lane].max(vector[lane]));
        }
        *self.greatest.insert(greatest.into_iter().fold(NO_WORD, i32::max))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::rules::Congo;
    use crate::rules::game::{Notation, Rules};

    #[test]
    fn every_move_is_picked_once_and_in_order_from_a_list_of_any_length() {
        let crowded = "7/4l2/2pgez1/2cMp2/1ppppp1/2e1m2/2L4 w - - 0 1";
        let mut lists = MoveLists::<Congo>::default();
        let mut lengths = Vec::new();
        for (fen, stage) in [(crowded, Stage::Noisy), (Congo::START, Stage::Quiet), (Congo::START, Stage::Noisy)] {
            let position = Congo::from_fen(fen, Rules::default(), &mut Vec::new()).unwrap();
            let rank = |chosen| (Congo::pack(chosen) % 1001) as i32 - 500;
            let mut generated = Vec::new();
            position.generate(stage, &mut generated);
            lists.fill(&position, stage, rank);
            let pick = || Some((lists.peek()?, lists.pick()?)).inspect(|(peeked, picked)| assert_eq!(peeked, picked));
            let picked: Vec<_> = std::iter::from_fn(pick).map(|(_, picked)| picked).collect();
            assert!(picked.iter().rev().is_sorted_by_key(|&chosen| rank(chosen)));
            assert_eq!(picked.len(), generated.len());
            assert_eq!(HashSet::<_>::from_iter(picked), HashSet::from_iter(generated.iter().copied()));
            lengths.push(generated.len());
        }
        assert!(lengths[0] > MOST_WORDS && lengths[1] > VECTOR && lengths[2] == 0, "{lengths:?}");
    }
}
