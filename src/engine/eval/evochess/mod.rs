//! The evaluation of Evochess.

mod activity;
mod hunt;
mod inputs;
mod king;
mod policy;
mod role;
mod scopes;
mod signals;
mod style;
mod weights;

use activity::{Activity, vicinity};
use arrayvec::ArrayVec;
use role::Role;
use scopes::KeptScopes;
use weights::*;

use super::network::{Input, InputList, Lanes, Plane};
use super::{Anchors, Bench, Evaluation, FULL_PHASE, GREATEST_ESTIMATE, Style, Term, Terms};
use crate::base::types::Color;
use crate::rules::evochess::{Cell, Evochess, Group, Kind, WIDTH, promotion_zone};
use crate::rules::game::Game;

/// With this many of the 72 pieces on the board the game is an opening.
const OPENING_PIECES: u32 = 64;
/// With this few it is an ending, which in Evochess means an open board and full hands.
const ENDING_PIECES: u32 = 24;

/// What one evaluation leaves for the search and for the next.
#[derive(Default)]
pub struct Findings {
    /// Whether the side to move could safely drop or move a piece to where it may give check.
    may_mate: bool,
    scopes: KeptScopes,
}

impl Evaluation for Evochess {
    type Cache = Findings;
    type Layer = Lanes<128>;
    /// A lion and its two victims, with up to six inputs each.
    type Changes = ArrayVec<Input, 18>;
    /// Up to 120 for each king and hand, and two for each piece on the board.
    type Signals = ArrayVec<Input, 528>;
    type Policy = policy::Outlook;

    const TERMS: &'static [super::Term] = weights::TERMS;
    const ASSETS: &'static [Term] = &[
        MATERIAL,
        IN_HAND,
        FIRST_IN_HAND,
        IN_ZONE,
        MOBILITY,
        KING_DISTANCE,
        KING_PRESSURE,
        SUPPORTED_PAWN,
        PAWN_THREAT,
        HANGING,
    ];
    const PLANES: &'static [Plane] = inputs::PLANES;
    const STYLE: Style = style::STYLE;
    const BENCH: Bench = style::BENCH;
    const SCALE: u16 = 900;
    const VOLATILITY: i32 = 160;
    const IS_SLOW: bool = true;

    #[inline(always)]
    fn may_mate(findings: &Findings) -> bool {
        findings.may_mate
    }

    fn network_file() -> &'static [u8] {
        include_bytes!("../../../../networks/evochess.nnue")
    }

    fn placement_terms(color: Color, kind: usize, square: usize, terms: &mut impl Terms) {
        let kind = Kind::ALL[kind];
        let cell = Cell(square as u8);
        let width = usize::from(WIDTH);
        if !cell.is_on_board() {
            return;
        }
        let role = Role::of(kind) as usize;
        let files_from_edge = cell.file().min(WIDTH - 1 - cell.file());
        terms.add(color, MATERIAL, kind.index(), 1);
        terms.add(color, FILE, role * width / 2 + usize::from(files_from_edge), 1);
        terms.add(color, RANK, role * width + usize::from(cell.rank_for(color)), 1);
        if kind.promotes_in_zone() && promotion_zone(color).contains(cell) {
            terms.add(color, IN_ZONE, kind.index(), 1);
        }
    }

    #[inline(always)]
    fn anchors(&self) -> Anchors {
        [self.king(Color::White).0, self.king(Color::Black).0]
    }

    #[inline(always)]
    fn piece_inputs([white, black]: Anchors, color: Color, kind: usize, square: usize, list: &mut impl InputList) {
        inputs::piece([Cell(white), Cell(black)], color, Kind::ALL[kind], Cell(square as u8), list);
    }

    #[inline(always)]
    fn anchored_inputs(&self, color: Color, anchor: u8, list: &mut impl InputList) {
        let king = Cell(anchor);
        let near = vicinity(king);
        for cell in self.pieces(color) & near {
            inputs::friend(king, color, self.kind_on(cell), cell, list);
        }
        for cell in self.pieces(!color) - (self.group(Group::Pawns) - near) {
            inputs::foe(king, color, self.kind_on(cell), cell, list);
        }
    }

    #[inline(always)]
    fn positional_terms(&self, findings: &mut Findings, terms: &mut impl Terms) {
        terms.add(self.side(), TEMPO, 0, 1);
        // Written out, so that each side's shifts and signs are constants.
        let white = Activity::survey(self, Color::White, &mut findings.scopes, terms);
        let black = Activity::survey(self, Color::Black, &mut findings.scopes, terms);
        let is_exposed = [
            add_side_terms(self, Color::White, &white, &black, terms),
            add_side_terms(self, Color::Black, &black, &white, terms),
        ];
        findings.may_mate = is_exposed[(!self.side()).index()];
    }

    #[inline(always)]
    fn phase(&self) -> i32 {
        let pieces = self.occupied().len().clamp(ENDING_PIECES, OPENING_PIECES);
        ((pieces - ENDING_PIECES) * FULL_PHASE as u32 / (OPENING_PIECES - ENDING_PIECES)) as i32
    }

    #[inline(always)]
    fn is_hunt(&self) -> bool {
        hunt::is_bare(self, Color::White) || hunt::is_bare(self, Color::Black)
    }

    #[inline(always)]
    fn adjust(&self, score: i32) -> i32 {
        let score = if self.is_hunt() { hunt::score(self) } else { score };
        // A FEN can hold hundreds of pieces, and their sum must not pass for a mate score.
        score.clamp(-GREATEST_ESTIMATE, GREATEST_ESTIMATE)
    }
}

/// Returns whether `color`'s king is exposed.
#[inline(always)]
fn add_side_terms(position: &Evochess, color: Color, own: &Activity, enemy: &Activity, terms: &mut impl Terms) -> bool {
    activity::add_contest_terms(position, color, own, enemy, terms);
    let is_exposed = king::add_terms(position, color, own, enemy, terms);
    if terms.wants_signals() {
        signals::add(position, color, own, enemy, terms);
    }
    is_exposed
}

/// A count as a case of `term`, whose last case stands for all larger counts.
#[inline(always)]
fn capped(count: u32, term: Term) -> usize {
    (count as usize).min(term.weights.len() - 1)
}

#[cfg(test)]
mod tests;
