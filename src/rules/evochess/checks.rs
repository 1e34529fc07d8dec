//! The moves that give check, found by looking outward from the enemy king, and how forcing each one is.

use super::Evochess;
use super::attacks::{Path, captures};
use super::castling::rook_route;
use super::cells::{Cell, CellSet, const_for};
use super::generate::Sink;
use super::geometry::{Pattern, zone};
use super::moves::{Move, Style};
use super::pieces::{Group, Kind, Powers, Promotion};
use super::position::promotion_zone;
use crate::base::cpu::accelerated;
use crate::rules::game::Check;

/// How a kind gives check, besides by a leap.
#[derive(Clone, Copy)]
enum Approach {
    None,
    Pawn,
    Rook,
    Bishop,
    Queen,
    Cannon,
    Arrow,
    Hops,
    Alchemist,
    Rides,
}

impl Approach {
    const COUNT: usize = Self::Rides as usize + 1;

    /// The narrowest one that covers a kind's powers.
    const fn of(kind: Kind) -> Self {
        // Each comes before those that contain it.
        let covers = [
            (Self::None, Powers::NONE),
            (Self::Pawn, Powers::PAWN),
            (Self::Rook, Powers::ROOK),
            (Self::Bishop, Powers::BISHOP),
            (Self::Queen, Powers::QUEEN),
            (Self::Cannon, Powers::CANNON),
            (Self::Arrow, Powers::ARROW),
            (Self::Hops, Powers::HOPS),
            (Self::Alchemist, Powers::ALCHEMIST),
            (Self::Rides, Powers::RIDES),
        ];
        let others = Powers::LEAPS.with(Powers::DOUBLE_STEP);
        let mut index = 0;
        while !kind.powers().is_within(covers[index].1.with(others)) {
            index += 1;
        }
        covers[index].0
    }
}

/// Each kind's leap to a king, and its approach. A mimic checks as a king would.
static CHECKERS: [(Pattern, Approach); Kind::COUNT] = {
    let mut checkers = [(Pattern::Man, Approach::None); Kind::COUNT];
    const_for!(index in 0..Kind::COUNT => {
        let kind = Kind::ALL[index];
        if !matches!(kind, Kind::Chameleon | Kind::Joker) {
            checkers[index] = (Pattern::of(kind), Approach::of(kind));
        }
    });
    checkers
};

/// A sink that steers the generator to where a check may be, and keeps the moves that give one.
pub struct Checks<'a> {
    position: &'a Evochess,
    /// The enemy's.
    king: Cell,
    /// The cells from which each [`Approach`] would check, and perhaps others.
    approaches: [CellSet; Approach::COUNT],
    /// The pieces that may give check wherever they go, by clearing a line or by getting behind a screen.
    openers: CellSet,
    /// The cells on which any piece would be a hopper's screen.
    screens: CellSet,
    found: &'a mut Vec<Check<Move>>,
}

impl Evochess {
    #[inline(always)]
    pub(super) fn find_checks(&self, most_replies: u32, found: &mut Vec<Check<Move>>) {
        let first = found.len();
        self.find_moves(None, &mut Checks::new(self, found));
        if found.len() > first {
            let flights = self.flights();
            for check in &mut found[first..] {
                check.replies = self.likely_replies(check.chosen, flights, most_replies);
            }
        }
    }

    /// The cells to which the king that waits could step.
    #[inline(always)]
    fn flights(&self) -> CellSet {
        let defender = !self.side;
        let king = self.king(defender);
        let others = self.occupied() - king.set();
        let mut flights = CellSet::EMPTY;
        for cell in Pattern::Man.around(king) - self.pieces(defender) {
            if !self.is_king_attacked(defender, cell, self.pieces(self.side), others, Kind::King) {
                flights |= cell.set();
            }
        }
        flights
    }

    /// The king's steps, the captures of the mover and the ways to block it. Pins are ignored, and a discovered
    /// check is taken to have one more reply. The count stops once it has passed `most`.
    #[inline(always)]
    fn likely_replies(&self, check: Move, flights: CellSet, most: u32) -> u32 {
        let side = self.side;
        let king = self.king(!side);
        let to = check.to();
        let mover = self.mover(check);
        let (own, foes) = self.pieces_after(check);
        let kind = mover.promoted(check.promotion());
        let imitated = mover.acting(self.state.imitated);
        let way = kind.against(Kind::King, Kind::King);
        let others = (own | foes) - king.set();
        let mut replies = 0;
        for flight in flights - to.set() {
            replies += u32::from(!captures(side, way, to, flight, others));
            if replies > most {
                return replies;
            }
        }
        if king.distance(to) == 1 {
            replies += u32::from(!self.is_king_attacked(!side, to, own - to.set(), others, Kind::King));
        }
        for foe in (self.suspects(to, kind, imitated) & foes) - king.set() {
            replies += u32::from(captures(!side, self.kind_on(foe).against(kind, imitated), foe, to, own | foes));
            if replies > most {
                return replies;
            }
        }
        match Path::new(side, way.powers(), to, king) {
            None => replies += 1,
            Some(path) if path.powers.has(Powers::DIRECT) => {}
            Some(path) => {
                let blockers = 1 + self.state.held[(!side).index()].count_ones();
                replies += (path.between - others).len() * blockers + u32::from(path.powers.has(Powers::HOPS));
            }
        }
        replies
    }
}

impl<'a> Checks<'a> {
    #[inline(always)]
    fn new(position: &'a Evochess, found: &'a mut Vec<Check<Move>>) -> Self {
        let side = position.side;
        let king = position.king(!side);
        let rook = position.checking_drops(side, Kind::Rook);
        let bishop = position.checking_drops(side, Kind::Bishop);
        let cannon = position.checking_drops(side, Kind::Cannon);
        let arrow = position.checking_drops(side, Kind::Arrow);
        let mut approaches = [CellSet::EMPTY; Approach::COUNT];
        approaches[Approach::Pawn as usize] = position.checking_drops(side, Kind::Pawn);
        approaches[Approach::Rook as usize] = rook;
        approaches[Approach::Bishop as usize] = bishop;
        approaches[Approach::Queen as usize] = rook | bishop;
        approaches[Approach::Cannon as usize] = cannon;
        approaches[Approach::Arrow as usize] = arrow;
        approaches[Approach::Hops as usize] = cannon | arrow;
        approaches[Approach::Alchemist as usize] = position.checking_drops(side, Kind::Alchemist);
        approaches[Approach::Rides as usize] = zone(king, Group::Riders);
        // An alchemist, or a piece that promotes, can come to check through the cell that it left.
        let mut openers = (rook | bishop) - position.group(Group::Pawns);
        let mut screens = CellSet::EMPTY;
        for attacker in position.suspects(king, Kind::King, Kind::King) & position.pieces(side) {
            let way = position.kind_on(attacker).against(Kind::King, Kind::King);
            let Some(path) = Path::new(side, way.powers(), attacker, king) else { continue };
            match path.surplus(position.occupied()) {
                // A joker stands by the king, which makes a check of every move.
                _ if path.powers.has(Powers::DIRECT) => {
                    openers = CellSet::BOARD;
                    screens = CellSet::BOARD;
                }
                -1 => {
                    openers |= attacker.set();
                    screens |= path.between;
                }
                1 => openers |= path.between,
                _ => {}
            }
        }
        Self { position, king, approaches, openers, screens, found }
    }

    /// The cells from which a kind would check, and perhaps others.
    #[inline(always)]
    fn posts(&self, kind: Kind) -> CellSet {
        let (leap, approach) = CHECKERS[kind.index()];
        leap.around(self.king) | self.approaches[approach as usize]
    }

    #[inline(always)]
    fn gives_check(&self, chosen: Move) -> bool {
        let position = self.position;
        let side = position.side;
        let to = chosen.to();
        let (own, foes) = position.pieces_after(chosen);
        let (cell, kind) = match chosen.style() {
            Style::Castling => (rook_route(side, to).1, Kind::Rook),
            _ => (to, position.mover(chosen).promoted(chosen.promotion())),
        };
        captures(side, kind.against(Kind::King, Kind::King), cell, self.king, own | foes)
            || position.is_king_attacked(!side, self.king, own - to.set() - cell.set(), own | foes, Kind::King)
    }
}

impl Sink for Checks<'_> {
    const IS_NARROW: bool = true;

    #[inline(always)]
    fn aim(&self, kind: Kind, origins: CellSet) -> CellSet {
        if origins.meets(self.openers) {
            return CellSet::BOARD;
        }
        let position = self.position;
        let side = position.side;
        let next = kind.promoted(Promotion::Next);
        let promoting = if origins.is_empty() || next == kind {
            CellSet::EMPTY
        } else if kind.promotes_in_zone() {
            self.posts(next) & promotion_zone(side)
        } else {
            self.posts(next) & position.pieces(!side)
        };
        self.screens | self.posts(kind) | promoting
    }

    // Few moves come this far, so a call costs little, and spares the generator a copy at each place that finds one.
    #[inline(never)]
    fn one(&mut self, chosen: Move) {
        let is_check = accelerated(
            #[inline(always)]
            || self.gives_check(chosen),
        );
        if is_check {
            self.found.push(Check { chosen, replies: 0 });
        }
    }
}
