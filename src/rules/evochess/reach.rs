//! Where a piece can land, looking outward from it.

use std::ops::Range;

use super::Evochess;
use super::attacks::captures;
use super::cells::{Cell, CellSet, forward};
use super::geometry::{
    CAMEL_LINES, DIAGONALS, Direction, KNIGHT_LINES, ORTHOGONALS, OUTWARD, Pattern, STEPS, components, cross, ray, zone,
};
use super::lines::Lines;
use super::pieces::{Group, Kind, Powers};
use super::position::pawn_attacks;
use crate::base::types::Color;

/// Combines `cells` for four directions, written out so that each is a constant. No two results may overlap.
#[inline(always)]
fn each_way(directions: Range<Direction>, cells: impl Fn(Direction) -> CellSet) -> CellSet {
    let first = directions.start;
    cells(first) ^ cells(first + 1) ^ cells(first + 2) ^ cells(first + 3)
}

impl Lines {
    /// The cells in a direction, up to and including the first piece.
    #[inline(always)]
    pub(super) fn slide(&self, from: Cell, direction: Direction) -> CellSet {
        ray(from, direction) ^ ray(self.next_pieces(from, direction)[0], direction)
    }

    #[inline(always)]
    fn slides(&self, from: Cell, directions: Range<Direction>) -> CellSet {
        cross(from, directions.clone())
            ^ each_way(
                directions,
                #[inline(always)]
                |direction| ray(self.next_pieces(from, direction)[0], direction),
            )
    }

    /// The first piece behind each screen.
    #[inline(always)]
    fn hops(&self, from: Cell, directions: Range<Direction>) -> CellSet {
        each_way(
            directions,
            #[inline(always)]
            |direction| self.next_pieces(from, direction)[1].set(),
        )
    }

    /// The cells after each screen, up to and including the next piece.
    #[inline(always)]
    fn behind_screens(&self, from: Cell, directions: Range<Direction>) -> CellSet {
        each_way(
            directions,
            #[inline(always)]
            |direction| {
                let [screen, next] = self.next_pieces(from, direction);
                ray(screen, direction) ^ ray(next, direction)
            },
        )
    }
}

impl Evochess {
    /// The cells on which `color`'s piece on `from` can land in one go, moving as `acting`.
    #[inline(always)]
    pub(super) fn reach(&self, color: Color, acting: Kind, from: Cell) -> CellSet {
        self.scope(color, acting, from) - self.pieces(color)
    }

    /// The piece's reach, and the pieces of its own side that it defends. A chameleon is taken to defend none.
    #[inline(always)]
    pub(crate) fn scope(&self, color: Color, acting: Kind, from: Cell) -> CellSet {
        let powers = acting.powers();
        let occupied = self.occupied();
        let lines = &self.lines;
        let mut cells = if powers.has(Powers::LEAPS) { Pattern::of(acting).around(from) } else { CellSet::EMPTY };
        match acting.group() {
            Group::Leapers | Group::Jokers => {}
            Group::Orthogonal | Group::Diagonal | Group::Radial => {
                if powers.has(Powers::ROOK.with(Powers::CANNON)) {
                    cells |= lines.slides(from, ORTHOGONALS);
                }
                if powers.has(Powers::BISHOP.with(Powers::ARROW)) {
                    cells |= lines.slides(from, DIAGONALS);
                }
                if powers.has(Powers::CANNON) {
                    cells = (cells - occupied) | lines.hops(from, ORTHOGONALS);
                }
                if powers.has(Powers::ARROW) {
                    cells = (cells - (occupied & cross(from, DIAGONALS))) | lines.hops(from, DIAGONALS);
                }
            }
            Group::Alchemists => cells |= self.bent_slides(from),
            Group::Riders => {
                cells = self.rides(from, if powers.has(Powers::NIGHTRIDER) { KNIGHT_LINES } else { CAMEL_LINES });
            }
            Group::Chameleons => {
                cells = (lines.slides(from, ORTHOGONALS) | lines.slides(from, DIAGONALS)) - occupied;
                cells |= self.chameleon_prey(color, from);
            }
            Group::Pawns => {
                cells = (from.step(forward(color)).set() - occupied) | (pawn_attacks(color, from.set()) & occupied);
            }
        }
        cells
    }

    /// The pieces of both sides that a cannon, an arrow or a cheetah attacks or defends.
    #[inline(always)]
    pub(crate) fn hop_targets(&self, powers: Powers, from: Cell) -> CellSet {
        let straight = if powers.has(Powers::CANNON) { self.lines.hops(from, ORTHOGONALS) } else { CellSet::EMPTY };
        straight | if powers.has(Powers::ARROW) { self.lines.hops(from, DIAGONALS) } else { CellSet::EMPTY }
    }

    #[inline(always)]
    fn is_free(&self, cell: Cell) -> bool {
        cell.is_on_board() && self.board[cell.index()].is_none()
    }

    #[inline(always)]
    fn bent_slides(&self, from: Cell) -> CellSet {
        each_way(
            ORTHOGONALS,
            #[inline(always)]
            |orthogonal| {
                let corner = from.step(STEPS[orthogonal]);
                let [left, right] = OUTWARD[orthogonal];
                if self.is_free(corner) {
                    self.lines.slide(corner, left) ^ self.lines.slide(corner, right)
                } else {
                    CellSet::EMPTY
                }
            },
        )
    }

    fn rides(&self, from: Cell, directions: Range<Direction>) -> CellSet {
        let mut cells = CellSet::EMPTY;
        for &step in &STEPS[directions] {
            let mut cell = from.step(step);
            while self.is_free(cell) {
                cells |= cell.set();
                cell = cell.step(step);
            }
            cells |= cell.set();
        }
        cells
    }

    #[inline(always)]
    pub(super) fn chameleon_prey(&self, color: Color, from: Cell) -> CellSet {
        let imitated = self.state.imitated;
        let linked = self.steady_pieces_linked_with(from) | self.group(Group::Jokers) & zone(from, imitated.group());
        let mut prey = CellSet::EMPTY;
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
    pub(crate) fn checking_drops(&self, color: Color, family: Kind) -> CellSet {
        self.posts(color, family, self.king(!color))
    }

    /// The same for a piece on any `target`, but that a chameleon takes it for a king.
    #[inline(always)]
    pub(crate) fn posts(&self, color: Color, family: Kind, target: Cell) -> CellSet {
        let lines = &self.lines;
        match family {
            Kind::Pawn => pawn_attacks(!color, target.set()),
            Kind::Cannon => lines.behind_screens(target, ORTHOGONALS),
            Kind::Arrow => lines.behind_screens(target, DIAGONALS),
            Kind::Rook => lines.slides(target, ORTHOGONALS),
            Kind::Bishop => lines.slides(target, DIAGONALS),
            Kind::Alchemist => each_way(
                DIAGONALS,
                #[inline(always)]
                |diagonal| {
                    let corners = lines.slide(target, diagonal) - self.occupied();
                    let [across, along] = components(diagonal);
                    corners.shifted(across) | corners.shifted(along)
                },
            ),
            Kind::Chameleon => Pattern::Man.around(target),
            _ => Pattern::of(family).around(target),
        }
    }
}
