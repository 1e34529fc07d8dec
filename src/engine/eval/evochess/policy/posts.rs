//! What a piece would attack or defend from each cell, found by looking outward from the targets.

use super::Activity;
use crate::rules::evochess::{Cell, CellSet, Evochess, Kind, Pattern};
use crate::rules::game::Game;

/// From this value a piece is worth attacking even if it is defended.
const PRECIOUS: i32 = 400;
/// The families, and the king, which also stands for a promoted pawn.
const FAMILIES: usize = Kind::King.index() + 1;

/// The cells from which a piece of one family would reach each sort of target.
#[derive(Clone, Copy, Default)]
struct Posts {
    king: CellSet,
    undefended: CellSet,
    precious: CellSet,
    /// One enemy that is undefended or above a pawn, and two of them.
    one: CellSet,
    two: CellSet,
    /// One of the mover's that is attacked and undefended.
    friend: CellSet,
}

#[derive(Default)]
pub struct Targets([Posts; FAMILIES]);

impl Targets {
    pub const AIMS: usize = 1 << 6;

    #[inline(always)]
    pub fn survey(&mut self, position: &Evochess, own: &Activity, enemy: &Activity) {
        let side = position.side();
        let king = position.king(!side);
        let foes = position.pieces(!side) - king.set();
        let undefended = foes - enemy.cover - Pattern::Man.around(king);
        let defended = own.cover | Pattern::Man.around(position.king(side)) | position.king(side).set();
        self.add(position, king, |posts, cells| posts.king = cells);
        for foe in (foes - position.pawns(!side)) | undefended {
            let only_if = |holds: bool| if holds { CellSet::BOARD } else { CellSet::EMPTY };
            let if_undefended = only_if(undefended.contains(foe));
            let if_precious = only_if(position.kind_on(foe).value() >= PRECIOUS);
            self.add(position, foe, |posts, cells| {
                posts.undefended |= cells & if_undefended;
                posts.precious |= cells & if_precious;
                posts.two |= posts.one & cells;
                posts.one |= cells;
            });
        }
        for friend in (position.pieces(side) & (enemy.cover | enemy.hopped)) - defended {
            self.add(position, friend, |posts, cells| posts.friend |= cells);
        }
    }

    /// Written out, so that each family is a constant. What a mimic attacks changes too easily to be foreseen.
    #[inline(always)]
    fn add(&mut self, position: &Evochess, target: Cell, note: impl Fn(&mut Posts, CellSet)) {
        macro_rules! each {
            ($($family:ident)+) => {
                $(note(&mut self.0[Kind::$family.index()], position.posts(position.side(), Kind::$family, target));)+
            };
        }
        each!(Pawn Wazir Ferz Knight Camel Lion Cannon Arrow Rook Bishop Alchemist King);
    }

    /// A bit for each sort of target that a piece on `cell` would reach. A promoted one has only its family's moves.
    #[inline(always)]
    pub fn aim(&self, kind: Kind, cell: Cell) -> usize {
        let family = if matches!(kind, Kind::Man | Kind::Spirit) { Kind::King } else { kind.family() };
        let Posts { king, undefended, precious, one, two, friend } = &self.0[family.index()];
        [king, undefended, precious, one, two, friend].iter().fold(0, |bits, cells| 2 * bits + cells.bit(cell))
    }
}
