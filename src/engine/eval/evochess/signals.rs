//! The network's inputs for what is attacked: the cells by a king, and the pieces.

use super::activity::Activity;
use super::inputs::{self, CONTESTS, KING_CELLS, Peril, THREATS, around};
use super::role::Role;
use crate::base::types::Color;
use crate::engine::eval::Terms;
use crate::rules::evochess::{CellSet, Evochess, Pattern, pawn_attacks};

/// Tells of the attacks on `color`.
#[inline(always)]
pub fn add(position: &Evochess, color: Color, own: &Activity, enemy: &Activity, terms: &mut impl Terms) {
    let king = position.king(color);
    let friends = position.pieces(color);
    let foes = position.pieces(!color);
    for cell in Pattern::Lion.around(king) & enemy.cover {
        let guards = own.cover.bit(cell) + own.double_cover.bit(cell);
        let occupant = friends.bit(cell) + 2 * foes.bit(cell);
        terms.signal(around(&KING_CELLS, color, own.cover.bit(cell), king, cell));
        terms.signal(around(&CONTESTS, color, 9 * enemy.double_cover.bit(cell) + 3 * guards + occupant, king, cell));
    }

    let by_pawns = pawn_attacks(!color, position.pawns(!color));
    for cell in (friends - position.pawns(color)) & enemy.cover {
        let is_safe = own.cover.bit(cell) & !by_pawns.bit(cell);
        terms.signal(THREATS.flag(color, 2 * Role::of(position.kind_on(cell)) as usize + is_safe));
    }
    let defended = own.cover | own.hopped | Pattern::Man.around(king);
    let outnumbered = enemy.double_cover - own.double_cover;
    let by_lion_alone = enemy.lion_cover - enemy.double_cover - enemy.hopped;
    for cell in (friends - king.set()) & (enemy.cover | enemy.hopped) {
        let has = |cells: &CellSet| cells.bit(cell) != 0;
        let peril = if has(&by_pawns) {
            Peril::ByPawn
        } else if has(&enemy.beside_lions) {
            Peril::BesideLion
        } else if has(&outnumbered) {
            Peril::Outnumbered
        } else if has(&by_lion_alone) {
            Peril::ByLionAlone
        } else {
            Peril::Other
        };
        terms.signal(inputs::victim(color, position.kind_on(cell).family(), peril, has(&defended)));
    }
}
