//! Hands out a node's moves, likeliest first, generating each stage only when it is reached.

use super::history::{Context, Histories};
use super::lists::MoveLists;
use crate::engine::eval::Evaluation;
use crate::engine::eval::policy::Policy;
use crate::rules::game::{Game, Route, Stage};

/// A generated move with what every node wants to know of it.
pub struct Candidate<G: Game> {
    pub chosen: G::Move,
    pub route: Route,
    pub is_noisy: bool,
}

impl<G: Game> Candidate<G> {
    #[inline(always)]
    pub fn new(position: &G, chosen: G::Move) -> Self {
        Self { chosen, route: position.route(chosen), is_noisy: position.is_noisy(chosen) }
    }
}

/// Where a move came from. The stages come in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum PickerStage {
    HashMove = 1,
    WinningNoisy = 2,
    Killer = 4,
    Quiet = 8,
    /// Only if the quiet moves, which have these too, were not worth generating.
    SharpDrops = 16,
    LosingNoisy = 32,
    /// The forcing checks that pruning took from the other stages.
    SparedChecks = 64,
}

impl PickerStage {
    pub const AFTER_WINNING_NOISY: [Self; 4] = [Self::Killer, Self::Quiet, Self::SharpDrops, Self::LosingNoisy];
}

pub struct Picker<G: Game> {
    /// The stage of the last move.
    stage: PickerStage,
    /// The stages that are neither finished nor skipped, as a sum.
    wanted: u8,
    hash_move: Option<G::Move>,
    killer: Option<G::Move>,
    losing_picked: usize,
    /// Whether every noisy move is given as a winning one, for a caller that has cheaper tests to apply first.
    pub skips_exchanges: bool,
}

impl<G: Evaluation> Picker<G> {
    /// The hash move must be a generated one. The killer may be any move.
    #[inline(always)]
    pub fn new(hash_move: Option<G::Move>, killer: Option<G::Move>) -> Self {
        Self {
            stage: PickerStage::HashMove,
            wanted: !(PickerStage::SparedChecks as u8),
            hash_move,
            killer,
            losing_picked: 0,
            skips_exchanges: false,
        }
    }

    #[inline(always)]
    pub fn stage(&self) -> PickerStage {
        self.stage
    }

    /// Asks for the last stage too. The caller must note in `lists` each move that it searches.
    #[inline(always)]
    pub fn spare_checks(&mut self, lists: &mut MoveLists<G>) {
        self.wanted |= PickerStage::SparedChecks as u8;
        lists.searched.clear();
    }

    /// Gives no more moves of these stages.
    #[inline(always)]
    pub fn skip(&mut self, stages: &[PickerStage]) {
        for &stage in stages {
            self.wanted &= !(stage as u8);
        }
    }

    #[inline(always)]
    pub fn next(
        &mut self,
        lists: &mut MoveLists<G>,
        position: &G,
        (histories, policy): (&Histories<G>, &mut G::Policy),
        context: &Context,
    ) -> Option<G::Move> {
        if self.take(PickerStage::HashMove) && self.hash_move.is_some() {
            return self.hash_move;
        }
        if self.wants(PickerStage::WinningNoisy)
            && let Some(found) = self.next_winning(lists, position, histories)
        {
            return Some(found);
        }
        if self.take(PickerStage::Killer) {
            let is_new = |&killer: &G::Move| {
                Some(killer) != self.hash_move && position.generates(killer) && !position.is_noisy(killer)
            };
            (self.stage, self.killer) = (PickerStage::Killer, self.killer.filter(is_new));
            if self.killer.is_some() {
                return self.killer;
            }
        }
        if self.wants(PickerStage::Quiet) {
            if self.enter(PickerStage::Quiet) {
                let history = histories.quiet(context);
                history.prefetch();
                policy.survey(position, context.last_destination);
                lists.fill(
                    position,
                    Stage::Quiet,
                    #[inline(always)]
                    |quiet| {
                        let promise = policy.promise(position, quiet) - G::STYLE.usual_promise;
                        history.rank(&position.route(quiet)) + G::STYLE.promise_weight * promise
                    },
                );
                self.skip(&[PickerStage::SharpDrops]);
            }
            if let Some(found) = self.next_quiet(lists) {
                return Some(found);
            }
        }
        if G::HAS_DROPS && self.wants(PickerStage::SharpDrops) {
            if self.enter(PickerStage::SharpDrops) {
                let history = histories.quiet(context);
                lists.fill(
                    position,
                    Stage::SharpDrops,
                    #[inline(always)]
                    |drop| history.rank(&position.route(drop)),
                );
            }
            if let Some(found) = self.next_quiet(lists) {
                return Some(found);
            }
        }
        if self.wants(PickerStage::LosingNoisy)
            && let Some(&found) = lists.losing.get(self.losing_picked)
        {
            (self.stage, self.losing_picked) = (PickerStage::LosingNoisy, self.losing_picked + 1);
            return Some(found);
        }
        if G::HAS_CHECKS && self.wants(PickerStage::SparedChecks) {
            if self.enter(PickerStage::SparedChecks) {
                lists.fill_checks(position);
            }
            return lists.checks.pop().map(|check| check.chosen);
        }
        None
    }

    #[inline(always)]
    fn wants(&self, stage: PickerStage) -> bool {
        self.wanted & stage as u8 != 0
    }

    /// Makes a stage the present one, and tells whether it is new.
    #[inline(always)]
    fn enter(&mut self, stage: PickerStage) -> bool {
        std::mem::replace(&mut self.stage, stage) != stage
    }

    /// Whether a stage of one move is wanted. It is then finished.
    #[inline(always)]
    fn take(&mut self, stage: PickerStage) -> bool {
        let is_wanted = self.wants(stage);
        self.skip(&[stage]);
        is_wanted
    }

    #[inline(always)]
    fn next_winning(&mut self, lists: &mut MoveLists<G>, position: &G, histories: &Histories<G>) -> Option<G::Move> {
        if self.enter(PickerStage::WinningNoisy) {
            lists.losing.clear();
            lists.fill(
                position,
                Stage::Noisy,
                #[inline(always)]
                |candidate| {
                    let spoils = position.spoils(candidate);
                    G::STYLE.gain_weight * spoils.gain
                        + histories.noisy(position.side(), &position.route(candidate), spoils.victim)
                },
            );
        }
        while let Some(best) = lists.pick() {
            if Some(best) != self.hash_move {
                if self.skips_exchanges || position.exchange_at_least(best, -Self::credit(position, histories, best)) {
                    return Some(best);
                }
                lists.losing.push(best);
            }
        }
        self.skip(&[PickerStage::WinningNoisy]);
        None
    }

    /// What a noisy move may lose for having been good of late. The exchange cannot see what it was good for.
    #[inline(always)]
    fn credit(position: &G, histories: &Histories<G>, noisy: G::Move) -> i32 {
        let history = histories.noisy(position.side(), &position.route(noisy), position.spoils(noisy).victim);
        history.max(0) * G::STYLE.sacrifice_credit / 1024
    }

    #[inline(always)]
    fn next_quiet(&mut self, lists: &mut MoveLists<G>) -> Option<G::Move> {
        while let Some(best) = lists.pick() {
            if Some(best) != self.hash_move && Some(best) != self.killer {
                return Some(best);
            }
        }
        self.skip(&[self.stage]);
        None
    }
}
