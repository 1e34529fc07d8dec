//! Who attacks each cell, in one number.

use super::Activity;
use crate::rules::evochess::{Cell, CellSet, Evochess, Pattern, pawn_attacks};
use crate::rules::game::Game;

/// The enemy's worst attack on a cell. The last that holds counts.
#[derive(Clone, Copy)]
enum Menace {
    King = 1,
    OnePiece,
    LionLeap,
    Several,
    /// A lion can capture there and step back.
    BesideLion,
    Pawn,
}

/// None of the mover's pieces covers a cell, one does, or more do.
const SUPPORTS: u8 = 3;

/// For each cell, its menace times `SUPPORTS`, plus its support.
pub struct Terrain([u8; 256]);

impl Default for Terrain {
    fn default() -> Self {
        Self([0; _])
    }
}

impl Terrain {
    pub const KINDS: usize = (Menace::Pawn as usize + 1) * SUPPORTS as usize;

    #[inline(always)]
    pub fn survey(&mut self, position: &Evochess, own: &Activity, enemy: &Activity) {
        let side = position.side();
        let by_king = Pattern::Man.around(position.king(!side));
        let menaces = [
            (Menace::King, by_king),
            (Menace::OnePiece, enemy.cover | enemy.hopped),
            (Menace::LionLeap, enemy.lion_cover),
            (Menace::Several, enemy.double_cover | (enemy.cover & by_king)),
            (Menace::BesideLion, enemy.beside_lions),
            (Menace::Pawn, pawn_attacks(!side, position.pawns(!side))),
        ];
        self.0 = [0; _];
        for (menace, cells) in menaces {
            self.paint(cells, |_| menace as u8 * SUPPORTS);
        }
        self.paint(own.cover | Pattern::Man.around(position.king(side)), |old| old + 1);
        self.paint(own.double_cover, |old| old + 1);
    }

    /// With no branch for a cell, so that it becomes a few vector instructions.
    #[inline(always)]
    fn paint(&mut self, cells: CellSet, colour: impl Fn(u8) -> u8) {
        let members = cells.members();
        for (index, old) in self.0[..Cell::LIMIT].iter_mut().enumerate() {
            *old = if members[index] != 0 { colour(*old) } else { *old };
        }
    }

    #[inline(always)]
    pub fn at(&self, cell: Cell) -> usize {
        self.0[cell.index()].into()
    }

    /// Whether a piece that comes to `cell` can at worst be exchanged. One that moves there is part of its support.
    #[inline(always)]
    pub fn is_safe(&self, cell: Cell, is_drop: bool) -> bool {
        let terrain = self.0[cell.index()];
        let is_supported = terrain % SUPPORTS + u8::from(is_drop) > 1;
        (terrain < SUPPORTS) | ((terrain / SUPPORTS <= Menace::LionLeap as u8) & is_supported)
    }
}
