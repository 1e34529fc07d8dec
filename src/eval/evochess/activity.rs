//! What each side's pieces reach: mobility, pressure on the enemy king, threats and promotions.

use super::capped;
use super::role::Role;
use super::weights::{
    DOUBLED_PAWN, HANGING, KING_DISTANCE, KING_PRESSURE, MOBILITY, PAWN_THREAT, SAFE_PROMOTIONS, SUPPORTED_PAWN,
};
use crate::eval::Terms;
use crate::game::Game;
use crate::games::evochess::{Cells, Evochess, Group, Kind, Pattern, forward, pawn_attacks, promotion_zone};
use crate::types::Color;

/// The cases in a row of `KING_DISTANCE`.
const DISTANCES: usize = 6;
/// More cells than this by the enemy king add nothing to one piece's pressure.
const PRESSURE_LIMIT: u32 = 4;

/// The sum of one side's pieces, its king aside.
pub struct Activity {
    /// The cells that they attack or defend.
    pub cover: Cells,
    /// The cells of the zone on which one of them could promote.
    promotions: Cells,
    /// How many of them, pawns aside, reach within two steps of the enemy king.
    pub king_attackers: u32,
}

impl Activity {
    /// Visits each piece once, and adds the terms that it earns alone.
    #[inline(always)]
    pub fn survey(position: &Evochess, color: Color, terms: &mut impl Terms) -> Self {
        let (own, pawns, enemy_king) = (position.pieces(color), position.pawns(color), position.king(!color));
        let roomy = Cells::ALL - own - pawn_attacks(!color, position.pawns(!color));
        let king_area = Pattern::Lion.around(enemy_king);
        let mut cover = pawn_attacks(color, pawns);
        let mut promotions = pawns.shifted(forward(color)) & position.empty();
        let mut king_attackers = 0;

        // What a mimic can capture changes with every move, so only its room nearby counts.
        let mimics = own & (position.group(Group::Chameleons) | position.group(Group::Jokers));
        for cell in mimics {
            let room = Pattern::Spirit.around(cell) & roomy;
            terms.add(color, MOBILITY, position.kind_on(cell).index(), room.len() as i32);
            terms.add(color, KING_DISTANCE, distance_case(Role::Mimic, cell.distance(enemy_king)), 1);
        }
        for cell in own - pawns - mimics - position.king(color).set() {
            let kind = position.kind_on(cell);
            let (role, scope) = (Role::of(kind), position.scope(color, kind, cell));
            let attacks = if matches!(role, Role::Hopper) { scope & position.occupied() } else { scope };
            let pressure = (attacks & king_area).len().min(PRESSURE_LIMIT);
            terms.add(color, MOBILITY, kind.index(), (scope & roomy).len() as i32);
            terms.add(color, KING_PRESSURE, role as usize, pressure as i32);
            terms.add(color, KING_DISTANCE, distance_case(role, cell.distance(enemy_king)), 1);
            cover |= attacks;
            promotions |= if kind.promotes_in_zone() { scope } else { Cells::NONE };
            king_attackers += u32::from(pressure > 0);
        }
        Self { cover, promotions: (promotions & promotion_zone(color)) - own, king_attackers }
    }
}

#[inline(always)]
fn distance_case(role: Role, distance: u8) -> usize {
    role as usize * DISTANCES + usize::from(distance).clamp(1, DISTANCES) - 1
}

/// The terms that set `color`'s reach against the enemy's.
#[inline(always)]
pub fn add_contest_terms(position: &Evochess, color: Color, own: &Activity, enemy: &Activity, terms: &mut impl Terms) {
    let (pawns, enemy_king) = (position.pawns(color), position.king(!color));
    let guarded = enemy.cover | Pattern::of(Kind::King).around(enemy_king);
    let officers = position.pieces(!color) - position.pawns(!color) - enemy_king.set();
    let (pawn_cover, is_on_move) = (pawn_attacks(color, pawns), usize::from(position.side() == color));
    terms.add(color, PAWN_THREAT, is_on_move, (pawn_cover & officers).len() as i32);
    terms.add(color, HANGING, is_on_move, ((own.cover & officers) - guarded).len() as i32);
    terms.add(color, SAFE_PROMOTIONS, capped((own.promotions - guarded).len(), SAFE_PROMOTIONS), 1);
    terms.add(color, SUPPORTED_PAWN, 0, (pawns & own.cover).len() as i32);
    terms.add(color, DOUBLED_PAWN, 0, (pawns & pawns.shifted(forward(color))).len() as i32);
}
