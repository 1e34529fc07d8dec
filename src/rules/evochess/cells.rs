//! Squares, and sets of them, on a board padded to sixteen files so that shifts never wrap.

use std::hash::{Hash, Hasher};
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Sub, SubAssign};

use super::vector::Vector;
use crate::base::types::{Color, Square};

/// The number of files, and of ranks.
pub const WIDTH: u8 = 12;
/// The difference between the indices of two cells on neighbouring ranks.
pub const NORTH: i8 = 16;

/// A square as `16 * rank + file`. Tables have an entry for every `u8`, empty off the board, so need no bounds check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell(pub u8);

impl Cell {
    /// The bound on the indices of cells on the board.
    pub const LIMIT: usize = WIDTH as usize * NORTH as usize;

    #[inline(always)]
    pub const fn new(file: u8, rank: u8) -> Self {
        Self(rank * NORTH as u8 + file)
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The index without padding, below 144.
    #[inline(always)]
    pub const fn dense_index(self) -> usize {
        self.rank() as usize * WIDTH as usize + self.file() as usize
    }

    #[inline(always)]
    pub const fn from_dense_index(index: usize) -> Self {
        Self::new(index as u8 % WIDTH, index as u8 / WIDTH)
    }

    #[inline(always)]
    pub const fn file(self) -> u8 {
        self.0 % NORTH as u8
    }

    #[inline(always)]
    pub const fn rank(self) -> u8 {
        self.0 / NORTH as u8
    }

    /// The rank of a cell on the board, counted from 0 at `color`'s own edge.
    #[inline(always)]
    pub const fn rank_for(self, color: Color) -> u8 {
        match color {
            Color::White => self.rank(),
            Color::Black => WIDTH - 1 - self.rank(),
        }
    }

    #[inline(always)]
    pub const fn is_on_board(self) -> bool {
        self.file() < WIDTH && self.rank() < WIDTH
    }

    /// One step on. No step of up to four files and ranks can cross the padding.
    #[inline(always)]
    pub const fn step(self, step: i8) -> Self {
        Self(self.0.wrapping_add_signed(step))
    }

    /// The number of king steps to `other`.
    #[inline(always)]
    pub fn distance(self, other: Self) -> u8 {
        self.file().abs_diff(other.file()).max(self.rank().abs_diff(other.rank()))
    }

    /// The set of this cell alone, which is empty off the board.
    #[inline(always)]
    pub const fn set(self) -> CellSet {
        SINGLES[self.index()]
    }
}

impl From<Square> for Cell {
    fn from(square: Square) -> Self {
        Self::new(square.file, square.rank)
    }
}

impl From<Cell> for Square {
    fn from(cell: Cell) -> Self {
        Self::new(cell.file(), cell.rank())
    }
}

/// The step of `color`'s pawns.
#[inline(always)]
pub const fn forward(color: Color) -> i8 {
    NORTH * color.sign() as i8
}

/// A loop over a range for constant expressions, which cannot use `for`.
macro_rules! const_for {
    ($index:ident in $range:expr => $body:block) => {{
        let mut $index = $range.start;
        while $index < $range.end {
            $body
            $index += 1;
        }
    }};
}
pub(super) use const_for;

static SINGLES: [CellSet; 256] = {
    let mut singles = [CellSet::EMPTY; 256];
    const_for!(index in 0..Cell::LIMIT => {
        let mut words = [0; 4];
        words[index / 64] = (Cell(index as u8).is_on_board() as u64) << (index % 64);
        singles[index] = CellSet::from_words(words);
    });
    singles
};

/// A set of cells, four ranks to a word. `a - b` is the difference, and iteration goes upward.
///
/// The vector's fourth word is always empty.
#[derive(Clone, Copy, Debug)]
pub struct CellSet(Vector);

impl CellSet {
    pub const EMPTY: Self = Self::from_words([0; 4]);
    pub const BOARD: Self = Self::ranks_for(Color::White, 0, WIDTH - 1);

    #[inline(always)]
    const fn from_words(words: [u64; 4]) -> Self {
        Self(Vector::from_words(words))
    }

    /// The ranks from `first` to `last`, counted from 0 at `color`'s own edge.
    pub const fn ranks_for(color: Color, first: u8, last: u8) -> Self {
        let mut words = [0; 4];
        const_for!(rank in first..last + 1 => {
            let rank = Cell::new(0, rank).rank_for(color) as usize;
            words[rank / 4] |= 0xfff << (rank % 4 * 16);
        });
        Self::from_words(words)
    }

    /// One rank, counted from 0 at `color`'s own edge.
    #[inline(always)]
    pub fn rank_for(color: Color, rank: u8) -> Self {
        static RANKS: [CellSet; WIDTH as usize] = {
            let mut ranks = [CellSet::EMPTY; WIDTH as usize];
            const_for!(rank in 0..WIDTH => { ranks[rank as usize] = CellSet::ranks_for(Color::White, rank, rank) });
            ranks
        };
        RANKS[usize::from(Cell::new(0, rank).rank_for(color))]
    }

    /// `|` for constant expressions.
    pub const fn union(self, other: Self) -> Self {
        let own = self.0.words();
        let other = other.0.words();
        Self::from_words([own[0] | other[0], own[1] | other[1], own[2] | other[2], 0])
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.is_zero()
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    pub fn contains(self, cell: Cell) -> bool {
        self.meets(cell.set())
    }

    /// 1 if it has the cell, or else 0. For a set that lies in memory, this is quicker than `contains`.
    #[inline(always)]
    pub const fn bit(&self, cell: Cell) -> usize {
        (self.0.words()[cell.index() / 64] >> (cell.index() % 64)) as usize & 1
    }

    /// A byte for each cell, which is zero unless the set has it.
    #[inline(always)]
    pub fn members(self) -> [u8; Cell::LIMIT] {
        let mut members = [0; Cell::LIMIT];
        for (index, eight) in members.as_chunks_mut().0.iter_mut().enumerate() {
            let byte = self.0.words()[index / 8] >> (index % 8 * 8) & 0xff;
            *eight = ((byte * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201).to_le_bytes();
        }
        members
    }

    #[inline(always)]
    pub const fn len(self) -> u32 {
        let [low, middle, high, _] = *self.0.words();
        low.count_ones() + middle.count_ones() + high.count_ones()
    }

    /// Every cell moved by a step that is not zero. The result may hold padding.
    #[inline(always)]
    pub const fn shifted(self, step: i8) -> Self {
        let [low, middle, high, _] = *self.0.words();
        let bits = step.unsigned_abs();
        Self::from_words(if step > 0 {
            [low << bits, middle << bits | low >> (64 - bits), high << bits | middle >> (64 - bits), 0]
        } else {
            [low >> bits | middle << (64 - bits), middle >> bits | high << (64 - bits), high >> bits, 0]
        })
    }
}

impl Default for CellSet {
    #[inline(always)]
    fn default() -> Self {
        Self::EMPTY
    }
}

impl PartialEq for CellSet {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        (*self ^ *other).is_empty()
    }
}

impl Eq for CellSet {}

impl Hash for CellSet {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.words().hash(hasher);
    }
}

/// The cells of a set, one word after another.
pub struct CellIterator {
    word: u64,
    /// The index of the word's first cell.
    base: u8,
    later: [u64; 2],
}

impl IntoIterator for CellSet {
    type Item = Cell;
    type IntoIter = CellIterator;

    #[inline(always)]
    fn into_iter(self) -> CellIterator {
        let [low, middle, high, _] = *self.0.words();
        CellIterator { word: low, base: 0, later: [middle, high] }
    }
}

impl Iterator for CellIterator {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        if self.word == 0 {
            (self.word, self.base, self.later) = match self.later {
                [0, 0] => return None,
                [0, last] => (last, 128, [0, 0]),
                [middle, last] => (middle, 64, [0, last]),
            };
        }
        let cell = Cell(self.base + self.word.trailing_zeros() as u8);
        self.word &= self.word - 1;
        Some(cell)
    }
}

macro_rules! set_operator {
    ($operator:ident::$method:ident, $assigning:ident::$assign:ident, $operation:ident) => {
        impl $operator for CellSet {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$operation(other.0))
            }
        }

        impl $assigning for CellSet {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}
set_operator!(BitAnd::bitand, BitAndAssign::bitand_assign, and);
set_operator!(BitOr::bitor, BitOrAssign::bitor_assign, or);
set_operator!(BitXor::bitxor, BitXorAssign::bitxor_assign, xor);
set_operator!(Sub::sub, SubAssign::sub_assign, and_not);
