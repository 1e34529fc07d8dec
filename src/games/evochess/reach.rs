//! Where a piece can land, looking outward from it.

use std::ops::Range;

use super::Evochess;
use super::attacks::captures;
use super::cells::{Cell, Cells, forward};
use super::geometry::{CAMEL_LINES, DIAGONALS, Direction, KNIGHT_LINES, ORTHOGONALS, Pattern, components, ray, zone};
use super::pieces::{Group, Kind, Powers};
use super::position::pawn_attacks;
use crate::types::Color;

/// The first piece in a direction, or a cell off the board.
#[inline(always)]
fn first_piece(from: Cell, direction: Direction, occupied: Cells) -> Cell {
    let pieces = ray(from, direction) & occupied;
    if direction.is_multiple_of(2) { pieces.lowest() } else { pieces.highest() }
}

/// The cells in a direction, up to and including the first piece.
#[inline(always)]
fn slide(from: Cell, direction: Direction, occupied: Cells) -> Cells {
    let cells = ray(from, direction);
    if direction.is_multiple_of(2) {
        cells.up_to(cells & occupied)
    } else {
        cells ^ ray(first_piece(from, direction, occupied), direction)
    }
}

/// The union of `cells` over some directions.
#[inline(always)]
fn gather(directions: Range<Direction>, cells: impl Fn(Direction) -> Cells) -> Cells {
    let mut union = Cells::NONE;
    // Four at a time, so that each direction is a constant to the compiler.
    for four in directions.start / 4..directions.end / 4 {
        union |= cells(4 * four) | cells(4 * four + 1) | cells(4 * four + 2) | cells(4 * four + 3);
    }
    union
}

#[inline(always)]
fn slides(from: Cell, directions: Range<Direction>, occupied: Cells) -> Cells {
    gather(
        directions,
        #[inline(always)]
        |direction| slide(from, direction, occupied),
    )
}

/// A cannon's or an arrow's cells: the empty ones before each screen, and the first piece behind it.
#[inline(always)]
fn hops(from: Cell, directions: Range<Direction>, occupied: Cells) -> Cells {
    gather(
        directions,
        #[inline(always)]
        |direction| {
            let screen = first_piece(from, direction, occupied);
            let before = (ray(from, direction) ^ ray(screen, direction)) - occupied;
            before | first_piece(screen, direction, occupied).set()
        },
    )
}

#[inline(always)]
fn bent_slides(from: Cell, occupied: Cells) -> Cells {
    gather(
        DIAGONALS,
        #[inline(always)]
        |diagonal| {
            let mut cells = Cells::NONE;
            for step in components(diagonal) {
                if !occupied.contains(from.step(step)) {
                    cells |= slide(from.step(step), diagonal, occupied);
                }
            }
            cells
        },
    )
}

impl Evochess {
    /// The cells on which `color`'s piece on `from` can land in one go, moving as `acting`.
    #[inline(always)]
    pub(super) fn reach(&self, color: Color, acting: Kind, from: Cell) -> Cells {
        self.scope(color, acting, from) - self.pieces(color)
    }

    /// The piece's reach, and the pieces of its own side that it defends. A chameleon is taken to defend none.
    #[inline(always)]
    pub(crate) fn scope(&self, color: Color, acting: Kind, from: Cell) -> Cells {
        let (powers, occupied) = (acting.powers(), self.occupied());
        let mut cells = Pattern::of(acting).around(from);
        match acting.group() {
            Group::Leapers | Group::Jokers => {}
            Group::Orthogonal | Group::Diagonal | Group::Radial => {
                if powers.has(Powers::ROOK) {
                    cells |= slides(from, ORTHOGONALS, occupied);
                } else if powers.has(Powers::CANNON) {
                    cells |= hops(from, ORTHOGONALS, occupied);
                }
                if powers.has(Powers::BISHOP) {
                    cells |= slides(from, DIAGONALS, occupied);
                } else if powers.has(Powers::ARROW) {
                    cells |= hops(from, DIAGONALS, occupied);
                }
            }
            Group::Alchemists => cells |= bent_slides(from, occupied),
            Group::Riders => {
                cells = slides(from, if powers.has(Powers::NIGHTRIDER) { KNIGHT_LINES } else { CAMEL_LINES }, occupied);
            }
            Group::Chameleons => {
                cells = (slides(from, ORTHOGONALS, occupied) | slides(from, DIAGONALS, occupied)) - occupied;
                cells |= self.chameleon_prey(color, from);
            }
            Group::Pawns => {
                cells = (from.step(forward(color)).set() - occupied) | (pawn_attacks(color, from.set()) & occupied);
            }
        }
        cells
    }

    #[inline(always)]
    fn chameleon_prey(&self, color: Color, from: Cell) -> Cells {
        let imitated = self.state.imitated;
        let linked = self.steady_pieces_linked_with(from) | self.group(Group::Jokers) & zone(from, imitated.group());
        let mut prey = Cells::NONE;
        for victim in linked & self.pieces(!color) {
            if captures(color, self.kind_on(victim).acting(imitated), from, victim, self.occupied()) {
                prey |= victim.set();
            }
        }
        prey
    }

    /// The cells, some of them occupied or padding, from which a piece that `color` drops would check the enemy king.
    /// A joker is left out, since its threat depends on the reply.
    #[inline(always)]
    pub(crate) fn checking_drops(&self, color: Color, family: Kind) -> Cells {
        let (king, occupied) = (self.king(!color), self.occupied());
        let behind_screen = |direction| slide(first_piece(king, direction, occupied), direction, occupied);
        match family {
            Kind::Pawn => pawn_attacks(!color, king.set()),
            Kind::Cannon => gather(ORTHOGONALS, behind_screen),
            Kind::Arrow => gather(DIAGONALS, behind_screen),
            Kind::Rook => slides(king, ORTHOGONALS, occupied),
            Kind::Bishop => slides(king, DIAGONALS, occupied),
            Kind::Alchemist => gather(DIAGONALS, |diagonal| {
                let (corners, [across, along]) = (slide(king, diagonal, occupied) - occupied, components(diagonal));
                corners.shifted(across) | corners.shifted(along)
            }),
            Kind::Chameleon => Pattern::Man.around(king),
            _ => Pattern::of(family).around(king),
        }
    }
}
