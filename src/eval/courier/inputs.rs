//! What Courier's network is told besides where the pieces stand: the rule that changes their worth.

use crate::eval::Terms;
use crate::eval::network::Plane;
use crate::game::BareKing;
use crate::games::courier::{Courier, FILES, Kind, RANKS};
use crate::types::Color;

/// By kind.
pub const PIECES: Plane = Plane::first("pieces", Kind::COUNT, [FILES, RANKS]);
/// Set for a side that would lose by being bared.
const BARING: Plane = PIECES.then("baring", 1, [1, 1]);
pub const PLANES: &[Plane] = &[PIECES, BARING];

#[inline(always)]
pub fn signal(position: &Courier, color: Color, terms: &mut impl Terms) {
    if position.rules().bare_king == BareKing::Loss {
        terms.signal(BARING.flag(color, 0));
    }
}
