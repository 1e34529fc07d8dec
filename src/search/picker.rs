//! Hands out a node's moves, likeliest first, generating each stage only when it is reached.

use std::cmp::Reverse;

use super::history::{Context, Histories};
use super::parameters::{GAIN_WEIGHT, PICKS_BEFORE_SORTING, RESCUE_BONUS};
use crate::game::{Game, Stage};

/// One ply's lists. They grow as needed and are reused, since no fixed size is safe in every game.
pub struct MoveLists<G: Game> {
    generated: Vec<G::Move>,
    ranked: Vec<(i32, G::Move)>,
    losing: Vec<G::Move>,
}

impl<G: Game> Default for MoveLists<G> {
    fn default() -> Self {
        Self { generated: Vec::new(), ranked: Vec::new(), losing: Vec::new() }
    }
}

impl<G: Game> MoveLists<G> {
    pub fn count_legal(&mut self, position: &mut G) -> u64 {
        self.generated.clear();
        position.count_legal(&mut self.generated)
    }
}

/// Where the last move came from. The steps come in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Step {
    Start,
    TableMove,
    WinningNoisy,
    Killer,
    Quiet,
    SharpDrops,
    LosingNoisy,
    QuietDrops,
}

pub struct Picker<G: Game> {
    step: Step,
    /// A bit for each step that is still wanted.
    wanted: u16,
    table_move: Option<G::Move>,
    killer: Option<G::Move>,
    /// How many moves of this step's list have been handed out.
    picked: usize,
}

impl<G: Game> Picker<G> {
    /// The table move must be a generated one. The killer may be any move.
    #[inline(always)]
    pub fn new(table_move: Option<G::Move>, killer: Option<G::Move>) -> Self {
        Self { step: Step::Start, wanted: (2 << Step::QuietDrops as u16) - 1, table_move, killer, picked: 0 }
    }

    #[inline(always)]
    pub fn step(&self) -> Step {
        self.step
    }

    /// Gives no more moves of these steps.
    #[inline(always)]
    pub fn skip(&mut self, steps: &[Step]) {
        for &step in steps {
            self.wanted &= !(1 << step as u16);
        }
    }

    #[inline(always)]
    pub fn next(
        &mut self,
        lists: &mut MoveLists<G>,
        position: &G,
        histories: &Histories<G>,
        context: &Context,
    ) -> Option<G::Move> {
        loop {
            if self.is_wanted()
                && let Some(found) = self.next_of_step(lists, position)
            {
                return Some(found);
            }
            let (step, stage) = match self.step {
                Step::Start => (Step::TableMove, None),
                Step::TableMove => (Step::WinningNoisy, Some(Stage::Noisy)),
                Step::WinningNoisy => (Step::Killer, None),
                Step::Killer => (Step::Quiet, Some(Stage::Quiet)),
                Step::Quiet => (Step::SharpDrops, Some(Stage::SharpDrops)),
                Step::SharpDrops => (Step::LosingNoisy, None),
                Step::LosingNoisy => (Step::QuietDrops, Some(Stage::QuietDrops)),
                Step::QuietDrops => return None,
            };
            (self.step, self.picked) = (step, 0);
            if self.wanted >> step as u16 == 0 {
                return None;
            }
            if let Some(stage) = stage.filter(|_| self.is_wanted()) {
                self.rank(stage, lists, position, histories, context);
            }
        }
    }

    #[inline(always)]
    fn is_wanted(&self) -> bool {
        self.wanted & (1 << self.step as u16) != 0
    }

    #[inline(always)]
    fn next_of_step(&mut self, lists: &mut MoveLists<G>, position: &G) -> Option<G::Move> {
        self.picked += 1;
        match self.step {
            Step::Start => None,
            Step::TableMove => self.table_move.filter(|_| self.picked == 1),
            Step::Killer if self.picked == 1 => {
                let is_new = |killer: &G::Move| Some(*killer) != self.table_move && position.generates(*killer);
                self.killer = self.killer.filter(is_new).filter(|&killer| !position.describe(killer).is_noisy);
                self.killer
            }
            Step::Killer => None,
            Step::LosingNoisy => lists.losing.get(self.picked - 1).copied(),
            Step::WinningNoisy => loop {
                let best = pick(&mut lists.ranked, self.picked - 1)?;
                if Some(best) != self.table_move {
                    if position.exchange_at_least(best, 0) {
                        return Some(best);
                    }
                    lists.losing.push(best);
                }
                self.picked += 1;
            },
            Step::Quiet | Step::SharpDrops | Step::QuietDrops => loop {
                let best = Some(pick(&mut lists.ranked, self.picked - 1)?);
                if best != self.table_move && best != self.killer {
                    return best;
                }
                self.picked += 1;
            },
        }
    }

    #[inline(always)]
    fn rank(&self, stage: Stage, lists: &mut MoveLists<G>, position: &G, histories: &Histories<G>, context: &Context) {
        lists.generated.clear();
        lists.ranked.clear();
        position.generate(stage, &mut lists.generated);
        let side = position.side();
        if stage == Stage::Noisy {
            lists.losing.clear();
            for &candidate in &lists.generated {
                let info = position.describe(candidate);
                lists.ranked.push((GAIN_WEIGHT * info.gain + histories.noisy(side, &info), candidate));
            }
        } else {
            for &candidate in &lists.generated {
                let info = position.describe(candidate);
                lists
                    .ranked
                    .push((histories.quiet(context, &info) + RESCUE_BONUS * i32::from(info.is_rescue), candidate));
            }
        }
    }
}

/// The move of rank `index`, given that the better ones have been picked.
/// Most nodes want only a few moves, and finding those is cheaper than sorting.
#[inline(always)]
fn pick<M: Copy>(ranked: &mut [(i32, M)], index: usize) -> Option<M> {
    let rest = ranked.get_mut(index..).filter(|rest| !rest.is_empty())?;
    if index < PICKS_BEFORE_SORTING {
        let (mut best, mut best_rank) = (0, i32::MIN);
        for (place, &(rank, _)) in rest.iter().enumerate() {
            best = std::hint::select_unpredictable(rank > best_rank, place, best);
            best_rank = best_rank.max(rank);
        }
        rest.swap(0, best);
    } else if index == PICKS_BEFORE_SORTING {
        rest.sort_unstable_by_key(|&(rank, _)| Reverse(rank));
    }
    Some(rest[0].1)
}
