//! Congo's evaluation: material and placement, pawns, the lions, threats and the river.

mod inputs;
mod style;
mod weights;

use arrayvec::ArrayVec;
use weights::*;

use super::network::{Input, InputList, Lanes, Plane};
use super::{Anchors, Bench, Evaluation, FULL_PHASE, Style, Terms};
use crate::base::types::Color;
use crate::rules::Congo;
use crate::rules::congo::cells::{BOARD, CASTLE, Cell, CellSet, FILE_STEP, RIVER, WIDTH};
use crate::rules::congo::{Board, Kind, pawn_attacks};

/// The files from an edge to the centre.
const HALF_WIDTH: usize = WIDTH.div_ceil(2) as usize;
/// The phase of a pawn. Any other piece but a lion counts double, so the first exchanges leave the phase full.
const PHASE_UNIT: i32 = 7;

impl Evaluation for Congo {
    /// What the player who waits attacks, in the position last evaluated.
    type Cache = CellSet;
    type Layer = Lanes<256>;
    /// A monkey's chain and the drowned cannot pass a whole board.
    type Changes = ArrayVec<Input, { WIDTH as usize * WIDTH as usize }>;
    /// At most one for each piece.
    type Signals = Self::Changes;
    type Policy = ();

    const TERMS: &'static [super::Term] = weights::TERMS;
    const PLANES: &'static [Plane] = inputs::PLANES;
    const STYLE: Style = style::STYLE;
    const BENCH: Bench = style::BENCH;
    const SCALE: u16 = 200;
    const RECENT_ENTRIES: usize = 1 << 12;
    const HAS_THREATS: bool = true;

    fn network_file() -> &'static [u8] {
        include_bytes!("../../../../networks/congo.nnue")
    }

    fn placement_terms(color: Color, kind: usize, square: usize, terms: &mut impl Terms) {
        let cell = Cell::from_bits(square as u64);
        if BOARD.contains(cell) {
            let from_edge = cell.file().min(WIDTH - 1 - cell.file());
            terms.add(color, MATERIAL, kind, 1);
            terms.add(color, RANK, kind * usize::from(WIDTH) + usize::from(cell.rank_for(color)), 1);
            terms.add(color, FILE, kind * HALF_WIDTH + usize::from(from_edge), 1);
        }
    }

    #[inline(always)]
    fn piece_inputs(_: Anchors, color: Color, kind: usize, square: usize, list: &mut impl InputList) {
        list.push(inputs::at(&inputs::PIECES, color, kind, Cell::from_bits(square as u64)));
    }

    #[inline(always)]
    fn is_hunt(&self) -> bool {
        !(self.board().ours.has_several() && self.board().theirs.has_several())
    }

    #[inline(always)]
    fn threats(cache: &CellSet) -> u128 {
        cache.0.into()
    }

    #[inline(always)]
    fn positional_terms(&self, threats: &mut CellSet, terms: &mut impl Terms) {
        let board = self.board();
        if !board.both_lions_live() {
            return;
        }
        terms.add(board.side, TEMPO, 0, 1);
        let white = Army::survey(board.seen_by(Color::White), board.side, terms);
        let black = Army::survey(board.seen_by(Color::Black), board.side, terms);
        *threats = if board.side == Color::White { black.attacks | black.jumps } else { white.attacks | white.jumps };
        white.face(&black, terms);
        black.face(&white, terms);
        let screens = board.lion_line() & board.occupied();
        if screens.len() == 1 {
            terms.add(board.color_at(screens.first()), LION_SCREEN, 0, 1);
        }
    }

    #[inline(always)]
    fn phase(&self) -> i32 {
        let board = self.board();
        let pieces = board.occupied() - board.all(Kind::Lion);
        ((2 * pieces.len() - board.all(Kind::Pawn).len()) as i32 * PHASE_UNIT).min(FULL_PHASE)
    }
}

/// One side's pieces, and the squares that they attack.
struct Army {
    board: Board,
    /// 0 for the player to move, 1 for the other.
    turn: usize,
    pawn_attacks: CellSet,
    attacks: CellSet,
    /// The pieces that a monkey could jump first.
    jumps: CellSet,
}

impl Army {
    /// Gathers the attacks, and credits mobility on the way.
    #[inline(always)]
    fn survey(board: Board, to_move: Color, terms: &mut impl Terms) -> Self {
        let by_pawns = pawn_attacks(board.side, board.our(Kind::Pawn));
        let attacks = by_pawns | board.attacks(Kind::Lion, board.our(Kind::Lion).first());
        let turn = usize::from(board.side != to_move);
        let mut army = Self { board, turn, pawn_attacks: by_pawns, attacks, jumps: CellSet::EMPTY };
        for monkey in board.our(Kind::Monkey) {
            army.jumps |= board.first_victims(monkey);
        }
        let safe = !(board.ours | pawn_attacks(!board.side, board.their(Kind::Pawn)));
        army.deploy(Kind::Superpawn, safe, terms);
        army.deploy(Kind::Zebra, safe, terms);
        army.deploy(Kind::Elephant, safe, terms);
        army.deploy(Kind::Giraffe, safe, terms);
        army.deploy(Kind::Crocodile, safe, terms);
        army
    }

    #[inline(always)]
    fn deploy(&mut self, kind: Kind, safe: CellSet, terms: &mut impl Terms) {
        for from in self.board.our(kind) {
            let attacks = self.board.attacks(kind, from);
            self.attacks |= attacks;
            terms.add(self.board.side, MOBILITY, kind.index(), (attacks & safe).len() as i32);
        }
    }

    /// Credits the terms that depend on the enemy's pieces and attacks.
    #[inline(always)]
    fn face(&self, enemy: &Self, terms: &mut impl Terms) {
        self.pawns(enemy, terms);
        self.lion(enemy, terms);
        self.threats(enemy, terms);
        if !self.board.swimmers().is_empty() {
            self.river(enemy, terms);
        }
        if !self.board.theirs.has_several() && self.board.ours.has_several() {
            self.hunt(terms);
        }
        if terms.wants_signals() {
            inputs::signal(self, enemy, terms);
        }
    }

    #[inline(always)]
    fn pawns(&self, enemy: &Self, terms: &mut impl Terms) {
        let side = self.board.side;
        let pawns = self.board.our(Kind::Pawn);
        terms.add(side, SUPPORTED_PAWN, 0, (pawns & self.pawn_attacks).len() as i32);
        terms.add(side, PAWN_PAIR, 0, (pawns & pawns.shifted(FILE_STEP)).len() as i32);
        for pawn in pawns - fill_forward(!side, enemy.pawn_attacks) {
            terms.add(side, PASSED_PAWN, pawn.rank_for(side).into(), 1);
        }
    }

    #[inline(always)]
    fn lion(&self, enemy: &Self, terms: &mut impl Terms) {
        let board = &self.board;
        let side = self.board.side;
        let lion = self.board.our(Kind::Lion);
        let steps = board.attacks(Kind::Lion, lion.first()) - board.ours - enemy.attacks;
        let shelter = (pawn_attacks(side, lion) | lion.beside()) & board.our(Kind::Pawn);
        terms.add(side, LION_STEPS, steps.len() as usize, 1);
        terms.add(side, LION_SHELTER, 0, shelter.len() as i32);
        terms.add(side, CASTLE_ATTACK, 0, (self.attacks & CASTLE[(!side).index()]).len() as i32);
    }

    #[inline(always)]
    fn threats(&self, enemy: &Self, terms: &mut impl Terms) {
        let board = &self.board;
        let side = self.board.side;
        let prey = board.theirs - board.all(Kind::Lion);
        terms.add(side, PAWN_THREAT, self.turn, (self.pawn_attacks & (prey - board.all(Kind::Pawn))).len() as i32);
        terms.add(side, LOOSE_PIECE, self.turn, (self.attacks & (prey - enemy.attacks)).len() as i32);
        terms.add(side, MONKEY_THREAT, self.turn, self.jumps.len() as i32);
    }

    #[inline(always)]
    fn river(&self, enemy: &Self, terms: &mut impl Terms) {
        let board = &self.board;
        let side = self.board.side;
        let swimmers = self.board.swimmers();
        let Some(best) = swimmers.into_iter().max_by_key(|&cell| board.kind_at(cell).index()) else { return };
        terms.add(side, SWIMMER, self.turn, 1);
        for doomed in swimmers - best.set() {
            terms.add(side, DROWNING, board.kind_at(doomed).index(), 1);
        }
        let kind = board.kind_at(best);
        if (board.targets(kind, best) - RIVER - (enemy.attacks - board.theirs)).is_empty() {
            terms.add(side, STRANDED, kind.index(), 1);
        }
    }

    /// Leads the search to the win against a bare lion: come close, and take away its squares.
    #[inline(always)]
    fn hunt(&self, terms: &mut impl Terms) {
        let board = &self.board;
        let side = self.board.side;
        let quarry = self.board.theirs;
        terms.add(side, BARE_LION, 0, 1);
        for hunter in board.ours - board.all(Kind::Lion) {
            terms.add(side, HUNT_DISTANCE, 0, hunter.distance(quarry.first()).into());
        }
        let safe = CASTLE[(!side).index()] - self.attacks - board.lion_sight();
        let spread = |room: CellSet| {
            let row = room | room.beside();
            (row | row.shifted(1) | row.shifted(-1)) & safe
        };
        terms.add(side, HUNT_ROOM, 0, spread(spread(quarry)).len() as i32);
    }
}

/// These squares, and all that lie ahead of them for `color`.
#[inline(always)]
fn fill_forward(color: Color, squares: CellSet) -> CellSet {
    [1, 2, 4].into_iter().fold(squares, |filled, ranks| {
        let arrivals = match color {
            Color::White => CellSet::ranks(ranks, WIDTH - 1),
            Color::Black => CellSet::ranks(0, WIDTH - 1 - ranks),
        };
        filled | filled.shifted(i32::from(ranks) * color.sign()) & arrivals
    })
}

#[cfg(test)]
mod tests;
