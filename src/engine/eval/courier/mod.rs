//! The evaluation of Courier chess.

mod cover;
mod endings;
mod inputs;
mod pawns;
mod pieces;
mod style;
#[cfg(test)]
mod tests;
mod weights;

use arrayvec::ArrayVec;
use pawns::PawnTable;
use weights::{FILE, MATERIAL, RANK, TEMPO};

use super::network::{Input, InputList, Lanes, Plane};
use super::{Anchors, Bench, Evaluation, FULL_PHASE, Style, Terms};
use crate::base::types::Color;
use crate::rules::courier::{CELLS, Cell, CellSet, Courier, FILES, Kind, RANKS};
use crate::rules::game::Game;

/// The phase units from which a position counts as an opening. The start has 44.
const OPENING_UNITS: u32 = 40;

#[derive(Default)]
pub struct Cache {
    pawns: PawnTable,
    /// What the player who waits attacks, in the position last evaluated.
    threats: CellSet,
}

impl Evaluation for Courier {
    type Cache = Cache;
    type Layer = Lanes<128>;
    /// The mover and its victim.
    type Changes = ArrayVec<Input, 2>;
    /// At most two for each piece, and two more for each side.
    type Signals = ArrayVec<Input, { 2 * CELLS + 4 }>;
    type Policy = ();

    const TERMS: &'static [super::Term] = weights::TERMS;
    const PLANES: &'static [Plane] = inputs::PLANES;
    const STYLE: Style = style::STYLE;
    const BENCH: Bench = style::BENCH;
    const SCALE: u16 = 300;
    const HAS_THREATS: bool = true;

    #[inline(always)]
    fn threats(cache: &Cache) -> u128 {
        cache.threats.0
    }

    fn network_file() -> &'static [u8] {
        include_bytes!("../../../../networks/courier.nnue")
    }

    fn placement_terms(color: Color, kind: usize, square: usize, terms: &mut impl Terms) {
        let cell = Cell::new(square);
        terms.add(color, MATERIAL, kind, 1);
        terms.add(color, FILE, kind * FILES / 2 + cell.files_from_edge(), 1);
        terms.add(color, RANK, kind * RANKS + cell.rank_for(color), 1);
    }

    #[inline(always)]
    fn piece_inputs(_: Anchors, color: Color, kind: usize, square: usize, list: &mut impl InputList) {
        let cell = Cell::new(square);
        list.push(inputs::PIECES.at(color, kind, cell.file(), cell.rank()));
    }

    #[inline(always)]
    fn is_hunt(&self) -> bool {
        !(self.army(Color::White).has_several() && self.army(Color::Black).has_several())
    }

    #[inline(always)]
    fn positional_terms(&self, cache: &mut Cache, terms: &mut impl Terms) {
        terms.add(self.side(), TEMPO, 0, 1);
        cache.pawns.add_terms(self, terms);
        // Written out, so that each side's shifts and signs are constants.
        let white = pieces::add_terms(self, Color::White, terms);
        let black = pieces::add_terms(self, Color::Black, terms);
        cache.threats = if self.side() == Color::White { black.all } else { white.all };
        endings::add_terms(self, Color::White, terms);
        endings::add_terms(self, Color::Black, terms);
        if terms.wants_signals() {
            inputs::signal(self, Color::White, &white, &black, terms);
            inputs::signal(self, Color::Black, &black, &white, terms);
        }
    }

    /// A weak piece is one unit, a rook four, and the others two.
    #[inline(always)]
    fn phase(&self) -> i32 {
        let strong = strong_pieces(self);
        let units = (strong | weak_pieces(self)).len() + strong.len() + 2 * self.all(Kind::Rook).len();
        (units.min(OPENING_UNITS) * FULL_PHASE as u32 / OPENING_UNITS) as i32
    }

    #[inline(always)]
    fn adjust(&self, score: i32) -> i32 {
        endings::scale(self, score)
    }
}

#[inline(always)]
fn weak_pieces(position: &Courier) -> CellSet {
    position.all(Kind::Elephant) | position.all(Kind::Ferz) | position.all(Kind::Schleich)
}

#[inline(always)]
fn strong_pieces(position: &Courier) -> CellSet {
    position.all(Kind::Knight) | position.all(Kind::Man) | position.all(Kind::Courier) | position.all(Kind::Rook)
}

/// The pieces that move one step, kings and pawns aside.
#[inline(always)]
fn steppers(position: &Courier) -> CellSet {
    position.all(Kind::Ferz) | position.all(Kind::Schleich) | position.all(Kind::Man)
}

#[inline(always)]
fn pawn_attacks(position: &Courier, color: Color) -> CellSet {
    position.pieces(color, Kind::Pawn).forward(color).beside()
}
