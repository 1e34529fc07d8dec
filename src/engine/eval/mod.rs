//! Static evaluation: a weighted sum of terms, blended between opening and ending, which a network then corrects.
//!
//! A game lists its terms through [`Evaluation`], and keeps all their weights in one table made by [`weights!`].

mod built_in;
mod congo;
mod courier;
mod evaluator;
mod evochess;
#[cfg(test)]
mod laws;
pub mod network;
pub mod policy;
mod recent;
mod style;
mod terms;

pub use built_in::{built_in_file, built_in_network};
pub use evaluator::{Accumulator, Evaluator, TermValue, all_terms};
pub use recent::{Judgement, Recent};
pub use style::{Bench, Hope, Style};
pub(crate) use terms::weights;
pub use terms::{Term, Terms, Weight};

use self::network::{InputList, Layer, Plane};
use self::policy::Policy;
use crate::base::types::Color;
use crate::rules::game::HALFMOVE_LIMIT;
use crate::rules::position::{Registered, Variant, with_variant};

/// The phase of a position with all its material; 0 is a bare ending.
pub const FULL_PHASE: i32 = 256;

/// No evaluation passes this, so that none is taken for a proved result.
pub const GREATEST_ESTIMATE: i32 = 20_000;

/// The parts in which [`fade`] counts.
pub const FADE_ONE: i32 = 1 << 14;
/// A score loses so many parts for each ply on the halfmove clock, and one more for each in its square.
const FADE_SLOPE: i32 = 40;

/// What is left of a score as the halfmove clock runs: about 70% at half the limit, and 15% at the limit.
#[inline(always)]
pub fn fade(score: i32, halfmove_clock: u32) -> i32 {
    let clock = halfmove_clock.min(HALFMOVE_LIMIT) as i32;
    score * (FADE_ONE - clock * (FADE_SLOPE + clock)) / FADE_ONE
}

impl Variant {
    /// The lead in centipawns that scores about 73% in quick games. A pawn decides more in Congo than in Evochess.
    pub fn score_scale(self) -> u16 {
        with_variant!(self, G => G::SCALE)
    }
}

/// A square for each side, such as its king's.
pub type Anchors = [u8; 2];

/// The terms of one game's evaluation.
pub trait Evaluation: Registered {
    /// What the evaluation remembers between positions, such as a pawn table. It must not change any score.
    type Cache: Default + Send;

    /// The network's hidden layer in all its views, which sets the widest network that the game can load.
    type Layer: Layer;

    /// Room for the inputs of the pieces that one move puts down, or of those that it lifts.
    type Changes: InputList;

    /// Room for the signals of any position.
    type Signals: InputList;

    /// What ranks quiet moves beside the histories, or `()`.
    type Policy: Policy<Self>;

    /// The game's table of weights.
    const TERMS: &'static [Term];

    /// The terms that can only help the side that earns them. `tune` keeps their weights from falling below zero,
    /// and keeps the placement terms of a piece that earns one of them above zero in sum, on every square.
    const ASSETS: &'static [Term] = &[];

    /// The network's inputs, each plane following the one before.
    const PLANES: &'static [Plane];

    const STYLE: Style;

    const BENCH: Bench;

    /// The lead in centipawns that scores about 73% in quick games.
    const SCALE: u16;

    /// How far scores swing in a move, in per cent of a game as calm as chess. The search stretches its margins by it.
    const VOLATILITY: i32 = 100;

    /// Whether an evaluation takes much longer than a read from main memory, so that a stored one is worth the wait.
    const IS_SLOW: bool = false;

    /// The size of the [cache](Recent) of evaluations. The quicker they are, the nearer the processor it must stay.
    const RECENT_ENTRIES: usize = 1 << 16;

    /// Whether [`threats`](Self::threats) can name any square.
    const HAS_THREATS: bool = false;

    /// The squares that the player who waits attacks in the position last evaluated, if the evaluation finds them
    /// anyway: a bit for each index of a [`Route`](crate::rules::game::Route). The game must not be slow, since a slow
    /// game's evaluation may come from the table.
    #[inline(always)]
    fn threats(_: &Self::Cache) -> u128 {
        0
    }

    /// Whether the side to move had a way to come near the enemy king in the position last evaluated. Without one, the
    /// search spares itself the look for a mate.
    #[inline(always)]
    fn may_mate(_: &Self::Cache) -> bool {
        true
    }

    /// The file of the built-in network. An empty one stands for no network.
    fn network_file() -> &'static [u8];

    /// The terms that one piece earns by standing on a square, with the indices that an observer hears.
    /// They are summed into a table once, and kept up to date move by move.
    fn placement_terms(color: Color, kind: usize, square: usize, terms: &mut impl Terms);

    /// The squares from which the network's inputs measure where a piece stands, if they do.
    #[inline(always)]
    fn anchors(&self) -> Anchors {
        Anchors::default()
    }

    /// What the network is told of a piece on a square, with the same indices as its placement terms.
    fn piece_inputs(anchors: Anchors, color: Color, kind: usize, square: usize, inputs: &mut impl InputList);

    /// Those of all the pieces' inputs that are measured from `color`'s anchor, if that were on `anchor`.
    #[inline(always)]
    fn anchored_inputs(&self, _color: Color, _anchor: u8, _inputs: &mut impl InputList) {}

    /// The terms that depend on several pieces at once, and the network's inputs of that sort.
    fn positional_terms(&self, cache: &mut Self::Cache, terms: &mut impl Terms);

    /// How much material is left, from 0 to [`FULL_PHASE`].
    fn phase(&self) -> i32;

    /// Whether a bare royal piece is being hunted. Quick games teach little about that, and a network's noise would hide
    /// the way to the win, so such positions are left to terms that are set by hand.
    #[inline(always)]
    fn is_hunt(&self) -> bool {
        false
    }

    /// Corrects the blended sum, from White's side, where a sum misleads: material that cannot win, say.
    #[inline(always)]
    fn adjust(&self, score: i32) -> i32 {
        score
    }

    /// The share of `score` that [`adjust`](Self::adjust) leaves.
    fn kept_share(&self, score: i32) -> f32 {
        // A small score would be lost in rounding.
        let score = if score < 0 { score.min(-100) } else { score.max(100) };
        self.adjust(score) as f32 / score as f32
    }
}
