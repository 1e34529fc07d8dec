//! What each side's pieces reach: mobility, pressure on the enemy king, threats and promotions.

use super::capped;
use super::role::Role;
use super::scopes::KeptScopes;
use super::weights::{
    DOUBLED_PAWN, HANGING, KING_DISTANCE, KING_PRESSURE, MOBILITY, PAWN_THREAT, SAFE_PROMOTIONS, SUPPORTED_PAWN,
};
use crate::base::types::Color;
use crate::engine::eval::Terms;
use crate::rules::evochess::{
    Cell, CellSet, Evochess, Group, Kind, Pattern, Powers, forward, pawn_attacks, promotion_zone,
};
use crate::rules::game::Game;

/// The cases in a row of `KING_DISTANCE`.
const DISTANCES: usize = 3;
/// More cells than this by the enemy king add nothing to one piece's pressure.
const PRESSURE_LIMIT: u32 = 4;

/// The sum of one side's pieces, its king aside.
pub struct Activity {
    /// The cells that they attack or defend, without the share of hoppers and mimics.
    pub cover: CellSet,
    /// Those where two of them meet.
    pub double_cover: CellSet,
    /// The pieces that its hoppers attack or defend.
    pub hopped: CellSet,
    /// The cells that its lions reach, and those where a lion could capture and step back.
    pub lion_cover: CellSet,
    pub beside_lions: CellSet,
    /// The cells from which one of them would give check by a leap or a straight slide, after its move there.
    pub checks: CellSet,
    /// The cells of the zone on which one of them could promote.
    promotions: CellSet,
    /// How many of them, pawns aside, reach within two steps of the enemy king.
    pub king_attackers: u32,
}

impl Activity {
    /// Adds the terms that each piece earns alone. What a mimic attacks changes too easily to be worth its price here,
    /// so that is left to the search.
    #[inline(always)]
    pub fn survey(position: &Evochess, color: Color, scopes: &mut KeptScopes, terms: &mut impl Terms) -> Self {
        let own = position.pieces(color);
        let pawns = position.pawns(color);
        let enemy_king = position.king(!color);
        let officers = own - pawns - position.king(color).set();
        let leapers = position.group(Group::Leapers);
        let mimics = position.group(Group::Chameleons) | position.group(Group::Jokers);
        let roomy = CellSet::BOARD - own - pawn_attacks(!color, position.pawns(!color));
        let promotions = pawns.shifted(forward(color)) & position.empty();
        let mut activity = Self {
            cover: pawn_attacks(color, pawns),
            double_cover: CellSet::EMPTY,
            hopped: CellSet::EMPTY,
            lion_cover: CellSet::EMPTY,
            beside_lions: CellSet::EMPTY,
            checks: CellSet::EMPTY,
            promotions,
            king_attackers: 0,
        };

        for cell in officers & leapers {
            let kind = position.kind_on(cell);
            let scope = Pattern::of(kind).around(cell);
            activity.add_piece(position, color, kind, scope, roomy, terms);
            activity.checks |= scope & Pattern::of(kind).around(enemy_king);
            if kind == Kind::Lion {
                activity.lion_cover |= scope;
                activity.beside_lions |= Pattern::Man.around(cell);
            }
        }
        let rook_checks = position.checking_drops(color, Kind::Rook);
        let bishop_checks = position.checking_drops(color, Kind::Bishop);
        for cell in officers - leapers - mimics {
            let kind = position.kind_on(cell);
            if kind.powers().has(Powers::HOPS) {
                activity.hopped |= position.hop_targets(kind.powers(), cell);
                continue;
            }
            let scope = scopes.of(position, color, kind, cell);
            activity.add_piece(position, color, kind, scope, roomy, terms);
            if kind.powers().has(Powers::ROOK) {
                activity.checks |= scope & rook_checks;
            }
            if kind.powers().has(Powers::BISHOP) {
                activity.checks |= scope & bishop_checks;
            }
        }
        for cell in officers & vicinity(enemy_king) {
            let row = Role::of(position.kind_on(cell)) as usize * DISTANCES;
            terms.add(color, KING_DISTANCE, row + usize::from(cell.distance(enemy_king)) - 1, 1);
        }
        activity.promotions &= promotion_zone(color) - own;
        activity
    }

    #[inline(always)]
    fn add_piece(
        &mut self,
        position: &Evochess,
        color: Color,
        kind: Kind,
        scope: CellSet,
        roomy: CellSet,
        terms: &mut impl Terms,
    ) {
        terms.add(color, MOBILITY, kind.index(), (scope & roomy).len() as i32);
        self.double_cover |= self.cover & scope;
        self.cover |= scope;
        if kind.promotes_in_zone() {
            self.promotions |= scope;
        }
        let pressure = scope & Pattern::Lion.around(position.king(!color));
        if !pressure.is_empty() {
            terms.add(color, KING_PRESSURE, Role::of(kind) as usize, pressure.len().min(PRESSURE_LIMIT) as i32);
            self.king_attackers += 1;
        }
    }
}

/// The cells within three steps of `cell`, and perhaps some padding.
#[inline(always)]
pub fn vicinity(cell: Cell) -> CellSet {
    let area = Pattern::Lion.around(cell);
    let wide = area | area.shifted(1) | area.shifted(-1);
    wide | wide.shifted(forward(Color::White)) | wide.shifted(forward(Color::Black))
}

/// The terms that set `color`'s reach against the enemy's.
#[inline(always)]
pub fn add_contest_terms(position: &Evochess, color: Color, own: &Activity, enemy: &Activity, terms: &mut impl Terms) {
    let pawns = position.pawns(color);
    let enemy_king = position.king(!color);
    let guarded = enemy.cover | Pattern::of(Kind::King).around(enemy_king);
    let officers = position.pieces(!color) - position.pawns(!color) - enemy_king.set();
    let pawn_cover = pawn_attacks(color, pawns);
    let is_on_move = usize::from(position.side() == color);
    terms.add(color, PAWN_THREAT, is_on_move, (pawn_cover & officers).len() as i32);
    terms.add(color, HANGING, is_on_move, ((own.cover & officers) - guarded).len() as i32);
    terms.add(color, SAFE_PROMOTIONS, capped((own.promotions - guarded).len(), SAFE_PROMOTIONS), 1);
    terms.add(color, SUPPORTED_PAWN, 0, (pawns & own.cover).len() as i32);
    terms.add(color, DOUBLED_PAWN, 0, (pawns & pawns.shifted(forward(color))).len() as i32);
}
