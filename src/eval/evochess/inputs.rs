//! What Evochess's network is told. There are too many kinds and squares for a weight each, so a piece is told by
//! its role and square and by its kind and region, and those near a king are placed relative to it.

use super::activity::{Activity, vicinity};
use super::role::Role;
use crate::eval::Terms;
use crate::eval::network::{Input, Plane};
use crate::games::evochess::{Cell, Evochess, Kind, Pattern, WIDTH, pawn_attacks};
use crate::types::Color;

/// By role.
const PIECES: Plane = Plane::first("roles", Role::COUNT, [WIDTH as usize; 2]);
/// The pieces within three steps of a side's king, by role: a friend, then an enemy.
const NEAR_KING: Plane = PIECES.then("near-king", 2 * Role::COUNT, [7, 7]);
/// The attacked cells within two steps of a side's king: one that is unguarded, then one that is guarded.
const KING_CELLS: Plane = NEAR_KING.then("king-cells", 2, [5, 5]);
/// By family: holding it, then holding it with a safe check.
const HAND: Plane = KING_CELLS.then("hand", 2 * Kind::FAMILIES.len(), [1, 1]);
/// By role, the attacked pieces above a pawn: loose or attacked by a pawn, then the others.
const THREATS: Plane = HAND.then("threats", 2 * Role::COUNT, [1, 1]);
/// By kind, in regions of three cells by three.
const KINDS: Plane = THREATS.then("kinds", Kind::COUNT, [(WIDTH / REGION) as usize; 2]);
/// By family: holding two, three, or more.
const HAND_COUNTS: Plane = KINDS.then("hand-counts", COUNTS * Kind::FAMILIES.len(), [1, 1]);
pub const PLANES: &[Plane] = &[PIECES, NEAR_KING, KING_CELLS, HAND, THREATS, KINDS, HAND_COUNTS];

const REGION: u8 = 3;
const COUNTS: usize = 3;

#[inline(always)]
pub fn piece(color: Color, kind: Kind, cell: Cell) -> Input {
    PIECES.at(color, Role::of(kind) as usize, cell.file().into(), cell.rank().into())
}

/// A pawn's role and a king's tell the kind already.
#[inline(always)]
pub fn kind(color: Color, kind: Kind, cell: Cell) -> Option<Input> {
    let (file, rank) = ((cell.file() / REGION).into(), (cell.rank() / REGION).into());
    (!matches!(kind, Kind::Pawn | Kind::King)).then_some(KINDS.at(color, kind.index(), file, rank))
}

#[inline(always)]
pub fn hand_count(color: Color, family: Kind, count: u8) -> Option<Input> {
    let case = usize::from(count.checked_sub(2)?).min(COUNTS - 1);
    Some(HAND_COUNTS.flag(color, COUNTS * family.index() + case))
}

#[inline(always)]
pub fn in_hand(color: Color, family: Kind, can_check: bool) -> Input {
    HAND.flag(color, 2 * family.index() + usize::from(can_check))
}

#[inline(always)]
pub fn signal(position: &Evochess, color: Color, own: &Activity, enemy: &Activity, terms: &mut impl Terms) {
    let king = position.king(color);
    for cell in vicinity(king) & (position.pieces(color) - king.set()) {
        terms.signal(around(&NEAR_KING, color, 2 * Role::of(position.kind_on(cell)) as usize, king, cell));
    }
    for cell in vicinity(king) & position.pieces(!color) {
        terms.signal(around(&NEAR_KING, color, 2 * Role::of(position.kind_on(cell)) as usize + 1, king, cell));
    }
    for cell in Pattern::Lion.around(king) & enemy.cover {
        terms.signal(around(&KING_CELLS, color, own.cover.contains(cell).into(), king, cell));
    }
    let is_safe = own.cover - pawn_attacks(!color, position.pawns(!color));
    for cell in (position.pieces(color) - position.pawns(color)) & enemy.cover {
        let channel = 2 * Role::of(position.kind_on(cell)) as usize + usize::from(is_safe.contains(cell));
        terms.signal(THREATS.flag(color, channel));
    }
}

/// The input for `cell` in a plane that is centred on `king`.
#[inline(always)]
fn around(plane: &Plane, color: Color, channel: usize, king: Cell, cell: Cell) -> Input {
    let relative = |own: u8, centre: u8| usize::from(own) + plane.files / 2 - usize::from(centre);
    plane.at(color, channel, relative(cell.file(), king.file()), relative(cell.rank(), king.rank()))
}
