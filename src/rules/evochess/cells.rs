//! Squares, and sets of them, on a board padded to sixteen files so that shifts never wrap.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Sub, SubAssign};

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
        singles[index].0[index / 64] = (Cell(index as u8).is_on_board() as u64) << (index % 64);
    });
    singles
};

/// A set of cells, four ranks to a word. `a - b` is the difference, and iteration goes upward.
///
/// The fourth word is always empty. It lets the compiler treat a set as one vector.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(align(32))]
pub struct CellSet([u64; 4]);

impl CellSet {
    pub const EMPTY: Self = Self([0; 4]);
    pub const BOARD: Self = Self::ranks_for(Color::White, 0, WIDTH - 1);

    /// The ranks from `first` to `last`, counted from 0 at `color`'s own edge.
    pub const fn ranks_for(color: Color, first: u8, last: u8) -> Self {
        let mut cells = Self::EMPTY;
        const_for!(rank in first..last + 1 => {
            let rank = Cell::new(0, rank).rank_for(color) as usize;
            cells.0[rank / 4] |= 0xfff << (rank % 4 * 16);
        });
        cells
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
        Self([self.0[0] | other.0[0], self.0[1] | other.0[1], self.0[2] | other.0[2], 0])
    }

    #[inline(always)]
    fn combine(self, Self(other): Self, word: impl Fn(u64, u64) -> u64) -> Self {
        let Self(own) = self;
        Self([word(own[0], other[0]), word(own[1], other[1]), word(own[2], other[2]), word(own[3], other[3])])
    }

    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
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
        (self.0[cell.index() / 64] >> (cell.index() % 64)) as usize & 1
    }

    /// A byte for each cell, which is zero unless the set has it.
    #[inline(always)]
    pub fn members(self) -> [u8; Cell::LIMIT] {
        let mut members = [0; Cell::LIMIT];
        for (index, eight) in members.as_chunks_mut().0.iter_mut().enumerate() {
            let byte = self.0[index / 8] >> (index % 8 * 8) & 0xff;
            *eight = ((byte * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201).to_le_bytes();
        }
        members
    }

    #[inline(always)]
    pub const fn len(self) -> u32 {
        self.0[0].count_ones() + self.0[1].count_ones() + self.0[2].count_ones()
    }

    /// Every cell moved by a step that is not zero. The result may hold padding.
    #[inline(always)]
    pub const fn shifted(self, step: i8) -> Self {
        let [low, middle, high, _] = self.0;
        let bits = step.unsigned_abs();
        if step > 0 {
            Self([low << bits, middle << bits | low >> (64 - bits), high << bits | middle >> (64 - bits), 0])
        } else {
            Self([low >> bits | middle << (64 - bits), middle >> bits | high << (64 - bits), high >> bits, 0])
        }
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
        CellIterator { word: self.0[0], base: 0, later: [self.0[1], self.0[2]] }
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
    ($operator:ident::$method:ident, $assigning:ident::$assign:ident) => {
        impl $operator for CellSet {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.combine(other, u64::$method)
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
set_operator!(BitAnd::bitand, BitAndAssign::bitand_assign);
set_operator!(BitOr::bitor, BitOrAssign::bitor_assign);
set_operator!(BitXor::bitxor, BitXorAssign::bitxor_assign);

impl Sub for CellSet {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.combine(other, |kept, removed| kept & !removed)
    }
}

impl SubAssign for CellSet {
    #[inline(always)]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
