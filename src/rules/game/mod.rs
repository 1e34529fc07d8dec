//! What a game must provide: [`Game`] for search and perft, [`Notation`] for text and front ends.

mod errors;
mod fen;
mod move_text;
mod notation;
mod operations;
mod rules;
mod setup;

use std::fmt::Debug;
use std::hash::{Hash, Hasher};

pub use errors::{FenError, FenNote, MoveError, Refusal, TooManyMoves};
pub use move_text::MoveText;
pub use notation::{MoveDetails, MoveKind, Notation};
pub use operations::{Operation, mate_score};
pub use rules::{BareKing, LionCapture, RULE_OPTIONS, RuleError, RuleOption, Rules, Stalemate};
pub use setup::{Setup, Wing};

use crate::base::types::{Color, Outcome};

/// The halfmove clock at which a game is drawn.
pub const HALFMOVE_LIMIT: u32 = 100;

/// A part of a position's moves. Every move belongs to exactly one, and the search asks for them in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Captures, and the promotions that quiescence should try.
    Noisy,
    /// All the other moves.
    Quiet,
    /// Those of them that are drops worth trying even near the horizon: checks, and squares by a king.
    SharpDrops,
}

impl Stage {
    /// The stages that have each move once.
    pub const ALL: [Self; 2] = [Self::Noisy, Self::Quiet];
}

/// What the search needs to rank a quiet move. It asks of every one, so this must be quick to find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Route {
    /// The mover, below [`Game::HISTORY_PIECES`].
    pub piece: usize,
    /// The origin, below [`Game::HISTORY_ORIGINS`]. A drop has one of its own for each piece.
    pub from: usize,
    /// The destination, below [`Game::HISTORY_SQUARES`].
    pub to: usize,
    /// Whether the move saves a piece that any other move would lose, so that pruning must spare it.
    pub is_rescue: bool,
}

/// What a move of [`Stage::Noisy`] wins at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spoils {
    /// The chief victim, below [`Game::HISTORY_PIECES`]; 0 if there is none.
    pub victim: usize,
    /// In centipawns: captures and promotion, less what drowns.
    pub gain: i32,
}

/// A legal move that gives check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Check<M> {
    pub chosen: M,
    /// A quick guess at the number of legal replies. With 0 it is probably mate.
    pub replies: u32,
}

/// Hears of each change to the board during [`Game::make`], so that rules need not know the evaluation.
///
/// `kind` is an index into [`Notation::PIECES`], and `square` is the game's own index, below [`Game::SQUARES`].
pub trait Observer {
    fn added(&mut self, color: Color, kind: usize, square: usize);
    fn removed(&mut self, color: Color, kind: usize, square: usize);
}

impl Observer for () {
    #[inline(always)]
    fn added(&mut self, _: Color, _: usize, _: usize) {}
    #[inline(always)]
    fn removed(&mut self, _: Color, _: usize, _: usize) {}
}

/// A position of one game, with its rule options.
pub trait Game: Clone + Debug + PartialEq + Send + Sync + 'static {
    type Move: Copy + Debug + Eq + Hash + Send + Sync;
    type Undo: Clone + Debug + Send + Sync;

    /// The bound on the square indices that an [`Observer`] hears.
    const SQUARES: usize;
    /// The bounds on the indices in [`Route`]. History tables grow with the square of pieces times squares.
    const HISTORY_PIECES: usize;
    const HISTORY_SQUARES: usize;
    const HISTORY_ORIGINS: usize = Self::HISTORY_SQUARES;

    /// Whether the two stages of drops can hold any move.
    const HAS_DROPS: bool = false;

    /// Whether the game implements [`generate_checks`](Self::generate_checks), so that the search can prove mates.
    const HAS_CHECKS: bool = false;

    /// The least depth of a subtree that perft looks up in its table. A smaller one is counted sooner than it is found.
    const PERFT_TABLE_DEPTH: usize = 2;

    fn side(&self) -> Color;

    /// The Zobrist key of every FEN field but the two counters.
    fn key(&self) -> u64;

    /// The key after a generated move, exact for the plain ones and cheap to find. It serves to fetch memory early.
    fn likely_key_after(&self, chosen: Self::Move) -> u64;

    /// A key of the slowly changing skeleton of the position, such as its pawns.
    /// The search learns under it how far the static evaluation tends to be off.
    fn structure_key(&self) -> u64;

    /// More keys to learn that under, which need no mixing: for each side, where its pieces above a pawn stand.
    #[inline(always)]
    fn army_keys(&self) -> Option<[u64; 2]> {
        None
    }

    /// Feeds `hasher` everything that [`key`](Self::key) covers, for callers that need more than 64 bits.
    fn fingerprint(&self, hasher: &mut impl Hasher);

    fn halfmove_clock(&self) -> u32;

    /// Sets the halfmove clock to zero.
    fn restart_halfmove_clock(&mut self);

    /// Reports each piece on the board to `observer` as added.
    fn observe_pieces(&self, observer: &mut impl Observer);

    /// Appends every legal move of `stage`, each once, and no other move.
    fn generate(&self, stage: Stage, moves: &mut Vec<Self::Move>);

    /// Appends the moves of all stages, in any order.
    fn generate_all(&self, moves: &mut Vec<Self::Move>) {
        for stage in Stage::ALL {
            self.generate(stage, moves);
        }
    }

    /// Appends the legal moves that give check. That pays in a game that is often won by a long series of them.
    /// The count of a check's replies may stop anywhere above `most_replies`.
    fn generate_checks(&self, _most_replies: u32, _: &mut Vec<Check<Self::Move>>) {}

    /// Whether there are more legal moves than [`TooManyMoves::LIMIT`]. It takes no time in an ordinary position.
    #[inline(always)]
    fn has_too_many_moves(&self) -> bool {
        false
    }

    /// Whether that could be so here or after any number of moves. Perft is slower from such a position.
    fn may_come_to_too_many_moves(&self) -> bool {
        false
    }

    /// Whether there is a legal move. This is quick however many there are.
    fn has_moves(&self) -> bool {
        self.has_too_many_moves() || self.clone().count_legal(&mut Vec::new()) > 0
    }

    /// The number of legal moves: perft's last ply. `scratch` is an empty buffer, to be left empty.
    fn count_legal(&mut self, scratch: &mut Vec<Self::Move>) -> u64;

    /// Perft's last two plies. A game can count them much faster than by playing each move, and then says how here.
    /// `moves` is a buffer to use freely, and `scratch` is as for [`count_legal`](Self::count_legal).
    #[inline(always)]
    fn count_two_plies(&mut self, moves: &mut Vec<Self::Move>, scratch: &mut Vec<Self::Move>) -> u64 {
        self.count_two_plies_plainly(moves, scratch)
    }

    /// The same count, by making every move and counting the replies to it.
    #[inline(always)]
    fn count_two_plies_plainly(&mut self, moves: &mut Vec<Self::Move>, scratch: &mut Vec<Self::Move>) -> u64 {
        moves.clear();
        self.generate_all(moves);
        self.count_replies(moves, scratch)
    }

    /// Makes each of some generated moves, and adds up the replies to them.
    #[inline(always)]
    fn count_replies(&mut self, moves: &[Self::Move], scratch: &mut Vec<Self::Move>) -> u64 {
        let mut leaves = 0;
        for &candidate in moves {
            let undo = self.make(candidate, &mut ());
            leaves += self.count_legal(scratch);
            self.unmake(candidate, undo);
        }
        leaves
    }

    /// Plays a generated move.
    fn make(&mut self, chosen: Self::Move, observer: &mut impl Observer) -> Self::Undo;

    fn unmake(&mut self, chosen: Self::Move, undo: Self::Undo);

    /// Passes the turn, unless that would mislead the search: in danger, with little material, or with a piece to lose.
    fn make_null(&mut self) -> Option<Self::Undo>;

    fn unmake_null(&mut self, undo: Self::Undo);

    /// Whether the player to move is in check, or has an attacked lion. The search asks once a node.
    fn in_danger(&self) -> bool;

    /// Whether some quiet move may be a rescue, as [`Route`] has it.
    #[inline(always)]
    fn needs_rescue(&self) -> bool {
        false
    }

    /// A move that wins on the spot by taking the royal piece, in a game that allows that.
    #[inline(always)]
    fn immediate_win(&self) -> Option<Self::Move> {
        None
    }

    /// The result, if it shows without a list of moves: a captured lion, bare royals, a bared king.
    fn outcome(&self) -> Option<Outcome>;

    /// The result, given that there is no legal move.
    fn outcome_without_moves(&self) -> Outcome;

    /// The move in 32 bits that are never all zero, for the transposition table.
    fn pack(chosen: Self::Move) -> u32;

    /// The move that [`generate`](Self::generate) gives here and that packs to `bits`. Safe for any bits.
    fn unpack(&self, bits: u32) -> Option<Self::Move>;

    /// Whether a move, from any position of this game, is generated here.
    fn generates(&self, chosen: Self::Move) -> bool {
        self.unpack(Self::pack(chosen)) == Some(chosen)
    }

    /// The route of a generated move.
    fn route(&self, chosen: Self::Move) -> Route;

    /// Whether a generated move belongs to [`Stage::Noisy`].
    fn is_noisy(&self, chosen: Self::Move) -> bool;

    /// What a noisy move wins.
    fn spoils(&self, chosen: Self::Move) -> Spoils;

    /// Whether a generated move, quiet or not, and the exchange that it starts win at least `margin` centipawns.
    fn exchange_at_least(&self, chosen: Self::Move, margin: i32) -> bool;

    /// Every legal move, in a new list. For the root and for front ends.
    fn legal_moves(&self) -> Vec<Self::Move> {
        let mut moves = Vec::new();
        self.generate_all(&mut moves);
        moves
    }
}
