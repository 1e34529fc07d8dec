//! Legal moves, listed by stage or counted in bulk.

use super::Evochess;
use super::castling::castlings;
use super::cells::{Cell, CellSet, forward};
use super::geometry::{Pattern, zone};
use super::moves::{Move, Style};
use super::pieces::{Group, Kind, Powers, Promotion};
use super::position::{PAWN_RANK, passed_cells, pawn_attacks, promotion_zone};
use super::threats::Threats;
use crate::rules::game::Stage;

/// The one family whose promotion gains enough, in few enough ways, for quiescence to try it without a capture.
pub const NOISY_PROMOTER: Kind = Kind::Pawn;

/// Receives moves: a list keeps them, a number only counts them.
pub trait Sink {
    /// Whether [`aim`](Self::aim) leaves out most cells.
    const IS_NARROW: bool = false;

    /// The destinations that are of interest for pieces of a kind on `origins`, which is empty for a drop.
    #[inline(always)]
    fn aim(&self, _: Kind, _origins: CellSet) -> CellSet {
        CellSet::BOARD
    }

    fn one(&mut self, found: Move);

    /// One move to each of `targets`.
    #[inline(always)]
    fn each(&mut self, targets: CellSet, move_to: impl Fn(Cell) -> Move) {
        for to in targets {
            self.one(move_to(to));
        }
    }

    /// Plain moves of one piece.
    #[inline(always)]
    fn plain(&mut self, from: Cell, targets: CellSet, promotion: Promotion) {
        self.each(targets, |to| Move::new(Style::Plain, from, to).promoting(promotion));
    }

    /// Pawns' moves by one step straight ahead, short or long, without promotion.
    #[inline(always)]
    fn advances(&mut self, targets: CellSet, step: i8) {
        self.each(targets, |to| Move::new(Style::Plain, to.step(-step), to));
    }

    #[inline(always)]
    fn drops(&mut self, family: Kind, targets: CellSet) {
        self.each(targets, |to| Move::drop(family, to));
    }
}

impl Sink for Vec<Move> {
    #[inline(always)]
    fn one(&mut self, found: Move) {
        self.push(found);
    }
}

impl Sink for u64 {
    #[inline(always)]
    fn one(&mut self, _: Move) {
        *self += 1;
    }

    #[inline(always)]
    fn each(&mut self, targets: CellSet, _: impl Fn(Cell) -> Move) {
        *self += u64::from(targets.len());
    }
}

struct Generator<'a, S> {
    position: &'a Evochess,
    threats: &'a Threats,
    /// `None` for all stages.
    stage: Option<Stage>,
    sink: &'a mut S,
}

impl Evochess {
    /// Gives `sink` the legal moves of one stage, or of all.
    #[inline(always)]
    pub(super) fn find_moves(&self, stage: Option<Stage>, sink: &mut impl Sink) {
        let on_board = stage != Some(Stage::SharpDrops);
        let from_hand = stage != Some(Stage::Noisy) && self.holds_anything(self.side);
        if !(on_board || from_hand) {
            return;
        }
        let mut threats = Threats::default();
        threats.collect(self);
        let mut generator = Generator { position: self, threats: &threats, stage, sink };
        if on_board {
            generator.pawns();
            generator.pieces();
            generator.king();
        }
        if from_hand {
            generator.drops();
        }
    }

    /// The moves of the mover's `pawns` to `safe` cells, but for en passant.
    #[inline(always)]
    pub(super) fn count_pawn_moves(&self, pawns: CellSet, safe: CellSet) -> u32 {
        let mut count = 0_u64;
        Generator { position: self, threats: &Threats::default(), stage: None, sink: &mut count }
            .pawn_moves(pawns, safe);
        count as u32
    }

    /// The cells that the mover's `pawns` reach by sliding one, two and three ranks.
    #[inline(always)]
    pub(super) fn pawn_advances(&self, pawns: CellSet) -> [CellSet; 3] {
        let ahead = forward(self.side);
        let empty = self.empty();
        let one = pawns.shifted(ahead) & empty;
        let two = (one & CellSet::rank_for(self.side, PAWN_RANK + 1)).shifted(ahead) & empty;
        [one, two, two.shifted(ahead) & empty]
    }

    /// Where the mover's lion on `from` may end after it has captured on `victim`.
    #[inline(always)]
    pub(super) fn second_steps(&self, from: Cell, victim: Cell) -> CellSet {
        Pattern::Man.around(victim) - (self.pieces(self.side) - from.set())
    }
}

impl<S: Sink> Generator<'_, S> {
    #[inline(always)]
    fn wants(&self, stage: Stage) -> bool {
        self.stage.is_none_or(|wanted| wanted == stage)
    }

    /// The destinations of the plain moves that are wanted.
    #[inline(always)]
    fn targets(&self) -> CellSet {
        match self.stage {
            Some(Stage::Noisy) => self.position.pieces(!self.position.side),
            Some(_) => self.position.empty(),
            None => CellSet::BOARD,
        }
    }

    #[inline(always)]
    fn aimed(&self, targets: CellSet, kind: Kind, origins: CellSet) -> CellSet {
        if S::IS_NARROW { targets & self.sink.aim(kind, origins) } else { targets }
    }

    /// Offers a move that the list of threats cannot judge.
    #[inline(always)]
    fn one_if_safe(&mut self, candidate: Move, promotions: &[Promotion]) {
        if self.position.spares_king(candidate) {
            for &promotion in promotions {
                self.sink.one(candidate.promoting(promotion));
            }
        }
    }

    #[inline(always)]
    fn pawns(&mut self) {
        let position = self.position;
        let pawns = position.pawns(position.side);
        // All at once, but for those on a line to the king.
        let singles = pawns & self.threats.lines;
        self.pawn_moves(pawns - singles, self.threats.restrict(CellSet::BOARD, position, Kind::Pawn, CellSet::EMPTY));
        for pawn in singles {
            self.pawn_moves(pawn.set(), self.threats.restrict(CellSet::BOARD, position, Kind::Pawn, pawn.set()));
        }
        if let Some(victim) = position.state.en_passant.filter(|_| self.wants(Stage::Noisy)) {
            for to in passed_cells(!position.side, victim) {
                for from in pawn_attacks(!position.side, to.set()) & pawns {
                    self.one_if_safe(Move::new(Style::EnPassant, from, to).taking(victim), &[Promotion::None]);
                }
            }
        }
    }

    #[inline(always)]
    fn pawn_moves(&mut self, pawns: CellSet, safe: CellSet) {
        let position = self.position;
        let side = position.side;
        let ahead = forward(side);
        let zone = promotion_zone(side);
        let safe = self.aimed(safe, Kind::Pawn, pawns);
        let by = |step: i8, promotion| move |to: Cell| Move::new(Style::Plain, to.step(-step), to).promoting(promotion);
        let [one, two, three] = position.pawn_advances(pawns);
        if self.wants(Stage::Noisy) {
            for sideways in [-1, 1] {
                let victims = pawns.shifted(ahead).shifted(sideways) & position.pieces(!side) & safe;
                self.sink.each(victims & zone, by(ahead + sideways, Promotion::Next));
                self.sink.each(victims, by(ahead + sideways, Promotion::None));
            }
            self.sink.each(one & safe & zone, by(ahead, Promotion::Next));
        }
        if self.wants(Stage::Quiet) {
            self.sink.advances(one & safe, ahead);
            self.sink.advances(two & safe, 2 * ahead);
            self.sink.advances(three & safe, 3 * ahead);
        }
    }

    #[inline(always)]
    fn pieces(&mut self) {
        let position = self.position;
        let side = position.side;
        let own = position.pieces(side);
        let leapers = position.group(Group::Leapers);
        let wanted = self.targets() - own - self.threats.barred;
        let is_narrow = S::IS_NARROW || !self.threats.barred.is_empty();
        // The leapers apart, since their loop needs no choice of method.
        for from in (own & leapers) - position.king(side).set() {
            let kind = position.kind_on(from);
            self.piece_moves(kind, kind, from, self.aimed(Pattern::of(kind).around(from) & wanted, kind, from.set()));
        }
        for from in own - leapers - position.pawns(side) {
            let kind = position.kind_on(from);
            let acting = kind.acting(position.state.imitated);
            let wanted = self.aimed(wanted, kind, from.set());
            let is_steady = !matches!(acting.group(), Group::Pawns | Group::Chameleons);
            let scope = match acting {
                _ if is_narrow && is_steady && !wanted.meets(zone(from, acting.group())) => CellSet::EMPTY,
                Kind::Chameleon if self.stage == Some(Stage::Noisy) => position.chameleon_prey(side, from),
                _ => position.scope(side, acting, from),
            };
            self.piece_moves(kind, acting, from, scope & wanted);
        }
    }

    #[inline(always)]
    fn piece_moves(&mut self, kind: Kind, acting: Kind, from: Cell, targets: CellSet) {
        if !targets.is_empty() {
            self.plain_moves(kind, from, self.threats.restrict(targets, self.position, acting, from.set()));
        }
        if acting.powers().has(Powers::DOUBLE_STEP) {
            self.lion_moves(kind, acting, from);
        }
    }

    #[inline(always)]
    fn plain_moves(&mut self, kind: Kind, from: Cell, mut targets: CellSet) {
        let position = self.position;
        let side = position.side;
        if kind.promotes_in_zone() {
            self.sink.plain(from, targets & promotion_zone(side), Promotion::Next);
        } else if kind.promotes_by_capture() {
            for to in targets & position.occupied() {
                for &promotion in kind.promotions(false, position.board[to.index()]) {
                    self.sink.one(Move::new(Style::Plain, from, to).promoting(promotion));
                }
            }
            targets -= position.occupied();
        }
        self.sink.plain(from, targets, Promotion::None);
    }

    /// Double steps and the pass.
    #[inline(always)]
    fn lion_moves(&mut self, kind: Kind, acting: Kind, from: Cell) {
        let position = self.position;
        let side = position.side;
        let neighbours = Pattern::Man.around(from);
        if self.wants(Stage::Noisy) {
            for victim in neighbours & position.pieces(!side) {
                for to in position.second_steps(from, victim) {
                    let promotions = kind.promotions(promotion_zone(side).contains(to), None);
                    self.one_if_safe(Move::new(Style::DoubleStep, from, to).taking(victim), promotions);
                }
            }
        }
        let may_pass = self.wants(Stage::Quiet) && neighbours.meets(position.empty());
        // To the threats, a pass is a plain move that lands where it began.
        if may_pass && !self.threats.restrict(from.set(), position, acting, from.set()).is_empty() {
            self.sink.one(Move::new(Style::Pass, from, from));
        }
    }

    #[inline(always)]
    fn king(&mut self) {
        let position = self.position;
        let side = position.side;
        let from = position.king(side);
        let foes = position.pieces(!side);
        let others = position.occupied() - from.set();
        let steps = (Pattern::Man.around(from) - position.pieces(side)) & self.targets();
        for to in self.aimed(steps, Kind::King, from.set()) {
            if !position.is_king_attacked(side, to, foes, others, Kind::King) {
                self.sink.one(Move::new(Style::Plain, from, to));
            }
        }
        if self.wants(Stage::Quiet) && position.might_castle() {
            for castling in castlings(side) {
                if position.verify_castling(castling.to()).is_ok() {
                    self.one_if_safe(castling, &[Promotion::None]);
                }
            }
        }
    }

    #[inline(always)]
    fn drops(&mut self) {
        let position = self.position;
        let side = position.side;
        for family in position.held(side) {
            let acting = family.acting(position.state.imitated);
            let mut targets = self.threats.restrict(
                self.aimed(position.empty(), family, CellSet::EMPTY),
                position,
                acting,
                CellSet::EMPTY,
            );
            if self.stage == Some(Stage::SharpDrops) {
                targets &= position.checking_drops(side, family) | Pattern::Man.around(position.king(!side));
            }
            self.sink.drops(family, targets);
        }
    }
}
