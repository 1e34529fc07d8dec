//! Which of Evochess's hundreds of quiet moves and drops deserve a search.
//!
//! Most facts are about the cell where a move ends, so they are summed once for each cell, for all classes at once.

mod posts;
mod terrain;
#[cfg(test)]
mod tests;

use posts::Targets;
use terrain::Terrain;

use super::activity::Activity;
use super::role::Role;
use super::scopes::KeptScopes;
use crate::base::cpu::accelerated;
use crate::base::types::Color;
use crate::engine::eval::Weight;
use crate::engine::eval::policy::{CLASSES, MoveFacts, Policy, Question, Row, add_row, read_policy};
use crate::rules::evochess::{Cell, Evochess, Kind, Move, Promotion, WIDTH};
use crate::rules::game::Game;

/// Beyond so many files or ranks from a cell, all others are alike.
const FAR: usize = 6;
/// The places from a cell: by the files to either side, and the ranks ahead or behind.
const BEARINGS: usize = (FAR + 1) * (2 * FAR + 1);
/// How hard a king is pressed: by the pieces that reach near it, and by the pairs of families in their side's hand.
const PRESSURES: usize = 4 * 4;

/// The destination's terrain, out of check and then in it.
const ARRIVAL: Question = Question::first(2 * Terrain::KINDS);
/// The destination, by rank and by files from the edge.
const PLACE: Question = ARRIVAL.then(Evochess::HISTORY_SQUARES / 2);
/// Its bearing from the enemy king, from the mover's, and from the piece that moved last, if one did.
const FROM_ENEMY_KING: Question = PLACE.then(BEARINGS);
const FROM_OWN_KING: Question = FROM_ENEMY_KING.then(BEARINGS);
const FROM_LAST_MOVE: Question = FROM_OWN_KING.then(BEARINGS + 1);
/// Its distance from each king, by the pressure on that king.
const ATTACK: Question = FROM_LAST_MOVE.then(PRESSURES * FAR);
const DEFENCE: Question = ATTACK.then(PRESSURES * FAR);
/// The origin's terrain, by whether the move promotes. A drop has the first.
const DEPARTURE: Question = DEFENCE.then(2 * Terrain::KINDS);
/// What the piece attacks and defends afterwards, by whether it is safe there.
const AIM: Question = DEPARTURE.then(2 * Targets::AIMS);

const FILE: &[u8] = include_bytes!("../../../../../networks/evochess.policy");
static WEIGHTS: [Row; AIM.end()] = read_policy(FILE);
/// A lion's pass ends on no empty cell, and is seldom good.
const PASS_PROMISE: i32 = i8::MIN as i32;

/// The classes are the drops by family, the moves of MIN pieces and the king by kind, and those of the others by role.
const FIRST_MOVER: usize = Kind::FAMILIES.len();
const FIRST_PROMOTED: usize = FIRST_MOVER + Kind::King.index() + 1;

pub struct Outlook {
    scopes: KeptScopes,
    terrain: Terrain,
    targets: Targets,
    /// The enemy's, then the mover's.
    kings: [Cell; 2],
    pressures: [usize; 2],
    last_destination: Option<Cell>,
    is_in_check: bool,
    /// The sum of the rows that each empty cell has as a destination.
    arrivals: Box<[[i16; CLASSES]; 256]>,
}

impl Default for Outlook {
    fn default() -> Self {
        Self {
            scopes: KeptScopes::default(),
            terrain: Terrain::default(),
            targets: Targets::default(),
            kings: [Cell(0); 2],
            pressures: [0; 2],
            last_destination: None,
            is_in_check: false,
            arrivals: Box::new([[0; CLASSES]; _]),
        }
    }
}

impl Policy<Evochess> for Outlook {
    const ROWS: usize = AIM.end();

    /// The drops of a role, and its moves.
    const KINSHIP: [usize; CLASSES] = {
        let mut kinship = [0; CLASSES];
        let mut index = 0;
        while index < Kind::COUNT {
            let kind = Kind::ALL[index];
            if index < FIRST_MOVER {
                kinship[index] = Role::COUNT + Role::of(kind) as usize;
            }
            kinship[mover_class(kind)] = Role::of(kind) as usize;
            index += 1;
        }
        kinship
    };

    /// A call of its own keeps its many sets out of the stack frame of each ply.
    fn survey(&mut self, position: &Evochess, last_destination: Option<usize>) {
        accelerated(
            #[inline(always)]
            || self.look_over(position, last_destination),
        );
    }

    #[inline(always)]
    fn promise(&self, position: &Evochess, chosen: Move) -> i32 {
        if chosen.origin() == Some(chosen.to()) {
            return PASS_PROMISE;
        }
        let class = class_of(position, chosen) % CLASSES;
        let [departure, aim] = self.piece_rows(position, chosen);
        i32::from(self.arrivals[chosen.to().index()][class])
            + i32::from(WEIGHTS[departure][class])
            + i32::from(WEIGHTS[aim][class])
    }

    fn describe(&self, position: &Evochess, chosen: Move) -> MoveFacts {
        let destination = self.destination_rows(position.side(), chosen.to());
        let rows = destination.into_iter().chain(self.piece_rows(position, chosen)).collect();
        MoveFacts { class: class_of(position, chosen), rows }
    }
}

impl Outlook {
    #[inline(always)]
    fn look_over(&mut self, position: &Evochess, last_destination: Option<usize>) {
        let side = position.side();
        let own = Activity::survey(position, side, &mut self.scopes, &mut Weight::default());
        let enemy = Activity::survey(position, !side, &mut self.scopes, &mut Weight::default());
        self.terrain.survey(position, &own, &enemy);
        self.kings = [position.king(!side), position.king(side)];
        self.pressures = [pressure(position, side, &own), pressure(position, !side, &enemy)];
        self.last_destination = last_destination.map(Cell::from_dense_index);
        self.is_in_check = (enemy.cover | enemy.hopped).contains(position.king(side));
        // The few ways out of check are not worth the search for targets.
        self.targets = Targets::default();
        if !self.is_in_check {
            self.targets.survey(position, &own, &enemy);
        }
        for cell in position.empty() {
            let mut sum = [0; CLASSES];
            for row in self.destination_rows(side, cell) {
                add_row(&mut sum, &WEIGHTS[row]);
            }
            self.arrivals[cell.index()] = sum;
        }
    }

    #[inline(always)]
    fn destination_rows(&self, side: Color, cell: Cell) -> [usize; 7] {
        let [enemy_king, own_king] = self.kings;
        let [attack, defence] = self.pressures;
        let steps = |king: Cell| usize::from(cell.distance(king)).clamp(1, FAR) - 1;
        let files_from_edge = cell.file().min(WIDTH - 1 - cell.file());
        [
            ARRIVAL.row(Terrain::KINDS * usize::from(self.is_in_check) + self.terrain.at(cell)),
            PLACE.row(usize::from(cell.rank_for(side) * WIDTH / 2 + files_from_edge)),
            FROM_ENEMY_KING.row(bearing(side, enemy_king, cell)),
            FROM_OWN_KING.row(bearing(side, own_king, cell)),
            FROM_LAST_MOVE.row(self.last_destination.map_or(BEARINGS, |last| bearing(side, last, cell))),
            ATTACK.row(attack * FAR + steps(enemy_king)),
            DEFENCE.row(defence * FAR + steps(own_king)),
        ]
    }

    #[inline(always)]
    fn piece_rows(&self, position: &Evochess, chosen: Move) -> [usize; 2] {
        let departure = chosen.origin().map_or(0, |from| self.terrain.at(from));
        let promotes = chosen.promotion() != Promotion::None;
        let is_safe = self.terrain.is_safe(chosen.to(), chosen.origin().is_none());
        let aim = self.targets.aim(position.mover(chosen), chosen.to());
        [DEPARTURE.row(2 * departure + usize::from(promotes)), AIM.row(2 * aim + usize::from(is_safe))]
    }
}

#[inline(always)]
fn class_of(position: &Evochess, chosen: Move) -> usize {
    let mover = position.mover(chosen);
    if chosen.origin().is_some() { mover_class(mover) } else { mover.index() }
}

#[inline(always)]
const fn mover_class(kind: Kind) -> usize {
    if kind.index() <= Kind::King.index() {
        FIRST_MOVER + kind.index()
    } else {
        FIRST_PROMOTED + Role::of(kind) as usize - Role::Walker as usize
    }
}

#[inline(always)]
fn bearing(side: Color, centre: Cell, cell: Cell) -> usize {
    let files = usize::from(cell.file().abs_diff(centre.file())).min(FAR);
    let ranks = (usize::from(cell.rank_for(side)) + FAR).saturating_sub(centre.rank_for(side).into()).min(2 * FAR);
    files * (2 * FAR + 1) + ranks
}

#[inline(always)]
fn pressure(position: &Evochess, attacker: Color, activity: &Activity) -> usize {
    4 * position.held(attacker).count().div_ceil(2).min(3) + activity.king_attackers.min(3) as usize
}
