//! A learnt guess at which quiet moves deserve a search, for a game with too many for the histories to know.
//!
//! A move has a *class*, such as a dropped knight, and some *facts*, such as where it lands from the enemy king. Each
//! fact has a weight for each class, and their sum is the logarithm of the chance that the move is the best quiet one.

use arrayvec::ArrayVec;

use crate::rules::game::Game;

/// As many classes as make a row one vector.
pub const CLASSES: usize = 32;
/// A weight of 1, which makes a move 2.7 times as likely.
pub const POLICY_ONE: i32 = 16;
/// A file has this line, and then the rows, with a signed byte for each class.
pub const POLICY_HEADING: &[u8] = b"menagerie policy 1\n";

/// One fact's weights.
pub type Row = [i8; CLASSES];

#[inline(always)]
pub fn add_row(sum: &mut [i16; CLASSES], row: &Row) {
    for class in 0..CLASSES {
        sum[class] += i16::from(row[class]);
    }
}

/// What a policy sees in a move.
pub struct MoveFacts {
    pub class: usize,
    /// The indices of the rows that apply.
    pub rows: ArrayVec<usize, 16>,
}

/// One thread's view of the position whose quiet moves are being ranked.
pub trait Policy<G: Game>: Default + Send {
    /// The number of facts. A game with no policy has none.
    const ROWS: usize = 0;

    /// For each class, a number below [`CLASSES`] that it shares with the classes that it should learn from.
    const KINSHIP: [usize; CLASSES] = [0; CLASSES];

    /// Turns to a position, given the [`Route`](crate::rules::game::Route)'s end of the move that led to it.
    #[inline(always)]
    fn survey(&mut self, _position: &G, _last_destination: Option<usize>) {}

    /// The sum of the built-in weights of a quiet move in that position.
    #[inline(always)]
    fn promise(&self, _position: &G, _chosen: G::Move) -> i32 {
        0
    }

    /// The same move as a fit needs it.
    fn describe(&self, _position: &G, _chosen: G::Move) -> MoveFacts {
        MoveFacts { class: 0, rows: ArrayVec::new() }
    }
}

impl<G: Game> Policy<G> for () {}

/// Facts of which exactly one holds for each move.
#[derive(Clone, Copy)]
pub struct Question {
    start: usize,
    answers: usize,
}

impl Question {
    pub const fn first(answers: usize) -> Self {
        Self { start: 0, answers }
    }

    /// The question whose rows follow this one's.
    pub const fn then(self, answers: usize) -> Self {
        Self { start: self.end(), answers }
    }

    pub const fn end(self) -> usize {
        self.start + self.answers
    }

    #[inline(always)]
    pub const fn row(self, answer: usize) -> usize {
        debug_assert!(answer < self.answers);
        self.start + answer
    }
}

/// The rows of a file, read while compiling. One of another length gives zeros, so that a build with new facts can fit them.
pub const fn read_policy<const ROWS: usize>(file: &[u8]) -> [Row; ROWS] {
    let mut rows = [[0; CLASSES]; ROWS];
    let mut index = 0;
    while index < ROWS * CLASSES && file.len() == POLICY_HEADING.len() + ROWS * CLASSES {
        rows[index / CLASSES][index % CLASSES] = file[POLICY_HEADING.len() + index].cast_signed();
        index += 1;
    }
    rows
}
