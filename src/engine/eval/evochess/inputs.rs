//! What Evochess's network is told. There are too many kinds and squares for a weight each, so a piece is told by
//! its role and square, by its kind and region, and by where it stands from each king.

use super::role::Role;
use crate::base::types::Color;
use crate::engine::eval::network::{Input, InputList, Plane};
use crate::rules::evochess::{Cell, Kind, WIDTH};

/// By role.
const PIECES: Plane = Plane::first("roles", Role::COUNT, [WIDTH as usize; 2]);
/// The pieces within three steps of a side's king, by role: a friend, then an enemy.
const NEAR_KING: Plane = PIECES.then("near-king", 2 * Role::COUNT, [7, 7]);
/// The attacked cells within two steps of a side's king: one that is unguarded, then one that is guarded.
pub const KING_CELLS: Plane = NEAR_KING.then("king-cells", 2, [5, 5]);
/// By family: holding it, then holding it with a safe check.
const HAND: Plane = KING_CELLS.then("hand", 2 * Kind::FAMILIES.len(), [1, 1]);
/// By role, the attacked pieces above a pawn: loose or attacked by a pawn, then the others.
pub const THREATS: Plane = HAND.then("threats", 2 * Role::COUNT, [1, 1]);
/// By kind, in regions of three cells by three.
const KINDS: Plane = THREATS.then("kinds", Kind::COUNT, [(WIDTH / REGION) as usize; 2]);
/// By family: holding two, three, or more.
const HAND_COUNTS: Plane = KINDS.then("hand-counts", COUNTS * Kind::FAMILIES.len(), [1, 1]);
/// The pieces above a pawn within two steps of a side's king, by family: a friend, then an enemy.
const BY_KING: Plane = HAND_COUNTS.then("by-king", 2 * Kind::FAMILIES.len(), [5, 5]);
/// The enemies above a pawn that are three, four or five steps from a side's king, by kind.
const APPROACHES: Plane = BY_KING.then("approaches", APPROACH_STEPS * Kind::COUNT, [1, 1]);
/// The cells of `KING_CELLS` again: by one or more attackers, by none, one or more guards, and by whose piece is there.
pub const CONTESTS: Plane = APPROACHES.then("contests", 2 * 3 * 3, [5, 5]);
/// The attacked pieces, by family, by their [`Peril`] and by whether they are defended.
const VICTIMS: Plane = CONTESTS.then("victims", Kind::FAMILIES.len() * Peril::COUNT * 2, [1, 1]);
/// Holding a family, by the pieces that attack near the enemy king.
const RESERVES: Grid = Grid::after(&VICTIMS, "reserves", [Kind::FAMILIES.len(), 4]);
/// Holding a family that can be dropped with a safe check next to the enemy king, by that king's flights.
const CONTACT_CHECKS: Grid = Grid::after(&RESERVES.plane, "contact-checks", [Kind::FAMILIES.len(), 3]);
/// A king's flights, its attackers, and the pairs of open cells near it. Each is by the pairs of families in the enemy's hand.
pub const FLIGHTS: Grid = Grid::after(&CONTACT_CHECKS.plane, "flights", [5, 4]);
pub const ATTACKERS: Grid = Grid::after(&FLIGHTS.plane, "attackers", [6, 4]);
pub const OPEN_CELLS: Grid = Grid::after(&ATTACKERS.plane, "open-cells", [6, 4]);
/// The cells from which a king can safely be checked: by a move, and by a drop.
pub const CHECKS: Grid = Grid::after(&OPEN_CELLS.plane, "checks", [4, 6]);

pub const PLANES: &[Plane] = &[
    PIECES,
    NEAR_KING,
    KING_CELLS,
    HAND,
    THREATS,
    KINDS,
    HAND_COUNTS,
    BY_KING,
    APPROACHES,
    CONTESTS,
    VICTIMS,
    RESERVES.plane,
    CONTACT_CHECKS.plane,
    FLIGHTS.plane,
    ATTACKERS.plane,
    OPEN_CELLS.plane,
    CHECKS.plane,
];

const REGION: u8 = 3;
const COUNTS: usize = 3;
const APPROACH_STEPS: usize = 3;

/// A plane with an input for each pair of counts. The last row and column stand for all larger counts too.
pub struct Grid {
    plane: Plane,
    size: [usize; 2],
}

impl Grid {
    const fn after(last: &Plane, name: &'static str, size: [usize; 2]) -> Self {
        Self { plane: last.then(name, size[0] * size[1], [1, 1]), size }
    }

    #[inline(always)]
    pub fn of(&self, color: Color, row: u32, column: u32) -> Input {
        let [rows, columns] = self.size;
        self.plane.flag(color, (row as usize).min(rows - 1) * columns + (column as usize).min(columns - 1))
    }
}

/// How a piece is attacked. The first that holds counts.
#[derive(Clone, Copy)]
pub enum Peril {
    ByPawn,
    /// A lion can take it and step back, so no defender helps.
    BesideLion,
    Outnumbered,
    /// Only by a lion's leap, so any defender is enough.
    ByLionAlone,
    Other,
}

impl Peril {
    const COUNT: usize = Self::Other as usize + 1;
}

#[inline(always)]
pub fn piece(kings: [Cell; 2], color: Color, kind: Kind, cell: Cell, list: &mut impl InputList) {
    list.push(PIECES.at(color, Role::of(kind) as usize, cell.file().into(), cell.rank().into()));
    // A pawn's role and a king's tell the kind already.
    if is_officer(kind) {
        list.push(KINDS.at(color, kind.index(), (cell.file() / REGION).into(), (cell.rank() / REGION).into()));
    }
    friend(kings[color.index()], color, kind, cell, list);
    foe(kings[(!color).index()], !color, kind, cell, list);
}

/// Where one of its own pieces stands from `color`'s king.
#[inline(always)]
pub fn friend(king: Cell, color: Color, kind: Kind, cell: Cell, list: &mut impl InputList) {
    let steps = cell.distance(king);
    if steps <= 3 && kind != Kind::King {
        list.push(around(&NEAR_KING, color, 2 * Role::of(kind) as usize, king, cell));
        if steps <= 2 && is_officer(kind) {
            list.push(around(&BY_KING, color, 2 * kind.family().index(), king, cell));
        }
    }
}

/// Where an enemy stands from it.
#[inline(always)]
pub fn foe(king: Cell, color: Color, kind: Kind, cell: Cell, list: &mut impl InputList) {
    let steps = cell.distance(king);
    if steps <= 3 {
        list.push(around(&NEAR_KING, color, 2 * Role::of(kind) as usize + 1, king, cell));
    }
    match steps {
        ..=2 if is_officer(kind) => list.push(around(&BY_KING, color, 2 * kind.family().index() + 1, king, cell)),
        3..=5 if is_officer(kind) => {
            list.push(APPROACHES.flag(color, APPROACH_STEPS * kind.index() + usize::from(steps - 3)))
        }
        _ => {}
    }
}

#[inline(always)]
fn is_officer(kind: Kind) -> bool {
    !matches!(kind, Kind::Pawn | Kind::King)
}

#[inline(always)]
pub fn in_hand(color: Color, family: Kind, can_check: bool) -> Input {
    HAND.flag(color, 2 * family.index() + usize::from(can_check))
}

#[inline(always)]
pub fn hand_count(color: Color, family: Kind, count: u8) -> Option<Input> {
    let case = usize::from(count.checked_sub(2)?).min(COUNTS - 1);
    Some(HAND_COUNTS.flag(color, COUNTS * family.index() + case))
}

#[inline(always)]
pub fn reserve(color: Color, family: Kind, king_attackers: u32) -> Input {
    RESERVES.of(color, family.index() as u32, king_attackers)
}

#[inline(always)]
pub fn contact_check(color: Color, family: Kind, flights: u32) -> Input {
    CONTACT_CHECKS.of(color, family.index() as u32, flights)
}

#[inline(always)]
pub fn victim(color: Color, family: Kind, peril: Peril, is_defended: bool) -> Input {
    VICTIMS.flag(color, 2 * (family.index() * Peril::COUNT + peril as usize) + usize::from(is_defended))
}

/// The input for `cell` in a plane that is centred on `king`.
#[inline(always)]
pub fn around(plane: &Plane, color: Color, channel: usize, king: Cell, cell: Cell) -> Input {
    let relative = |own: u8, centre: u8| usize::from(own) + plane.files / 2 - usize::from(centre);
    plane.at(color, channel, relative(cell.file(), king.file()), relative(cell.rank(), king.rank()))
}
