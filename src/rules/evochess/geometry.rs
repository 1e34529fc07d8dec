//! The empty board's rays, leaps and lines of attack, all computed at compile time.

use std::ops::Range;

use super::cells::{Cell, CellSet, NORTH, WIDTH, const_for};
use super::pieces::{Group, Kind, Powers};
use crate::base::types::Color;

/// An index into [`STEPS`]. Even directions lead to higher cells, and the next one is the opposite.
pub type Direction = usize;

pub const ORTHOGONALS: Range<Direction> = 0..4;
pub const DIAGONALS: Range<Direction> = 4..8;
pub const KNIGHT_LINES: Range<Direction> = 8..16;
pub const CAMEL_LINES: Range<Direction> = 16..24;
const DIRECTIONS: usize = CAMEL_LINES.end;

/// Files and ranks of one step in each even direction.
const AXES: [(i8, i8); DIRECTIONS / 2] =
    [(0, 1), (1, 0), (1, 1), (-1, 1), (1, 2), (-1, 2), (2, 1), (-2, 1), (1, 3), (-1, 3), (3, 1), (-3, 1)];

const fn vector(direction: Direction) -> (i8, i8) {
    let (files, ranks) = AXES[direction / 2];
    if direction.is_multiple_of(2) { (files, ranks) } else { (-files, -ranks) }
}

pub const STEPS: [i8; DIRECTIONS] = {
    let mut steps = [0; DIRECTIONS];
    const_for!(direction in 0..DIRECTIONS => { steps[direction] = vector(direction).0 + vector(direction).1 * NORTH });
    steps
};

/// The direction of `color`'s pawns.
#[inline(always)]
pub const fn ahead(color: Color) -> Direction {
    ORTHOGONALS.start + color.index()
}

/// The two orthogonal steps that make up a diagonal one. An alchemist takes either before it slides that way.
#[inline(always)]
pub const fn components(diagonal: Direction) -> [i8; 2] {
    let (files, ranks) = vector(diagonal);
    [files, ranks * NORTH]
}

/// The two diagonals that lead on outward after each orthogonal step.
pub const OUTWARD: [[Direction; 2]; ORTHOGONALS.end] = [[4, 6], [5, 7], [4, 7], [5, 6]];

/// A set for each cell, and two spare, so that one cell's sets in different rows do not evict each other from the cache.
type Row = [CellSet; 256 + 2];
const EMPTY_ROW: Row = [CellSet::EMPTY; _];

static RAYS: [Row; DIRECTIONS] = {
    let mut rays = [EMPTY_ROW; DIRECTIONS];
    const_for!(count in 0..Cell::LIMIT => {
        const_for!(direction in 0..DIRECTIONS => {
            // Each ray extends the one from the next cell, so that one comes first.
            let cell = Cell(if direction % 2 == 0 { Cell::LIMIT - 1 - count } else { count } as u8);
            let next = cell.step(STEPS[direction]);
            if cell.is_on_board() {
                rays[direction][cell.index()] = next.set().union(rays[direction][next.index()]);
            }
        });
    });
    rays
};

/// The cells beyond `from` in one direction.
#[inline(always)]
pub const fn ray(from: Cell, direction: Direction) -> CellSet {
    RAYS[direction][from.index()]
}

/// The leaps that kinds have, each with a table of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    None,
    Wazir,
    Ferz,
    Man,
    Soul,
    Ghost,
    Spirit,
    Knight,
    Camel,
    Wildebeest,
    Lion,
}

/// Each pattern comes before those that contain it.
const PATTERNS: [(Pattern, Powers); 11] = [
    (Pattern::None, Powers::NONE),
    (Pattern::Wazir, Powers::WAZIR),
    (Pattern::Ferz, Powers::FERZ),
    (Pattern::Man, Powers::MAN),
    (Pattern::Soul, Powers::SOUL),
    (Pattern::Ghost, Powers::GHOST),
    (Pattern::Spirit, Powers::SPIRIT),
    (Pattern::Knight, Powers::KNIGHT),
    (Pattern::Camel, Powers::CAMEL),
    (Pattern::Wildebeest, Powers::WILDEBEEST),
    (Pattern::Lion, Powers::LION),
];

static KIND_PATTERNS: [Pattern; Kind::COUNT] = {
    let mut patterns = [Pattern::None; Kind::COUNT];
    const_for!(kind in 0..Kind::COUNT => {
        let mut index = 0;
        while !Kind::ALL[kind].powers().shared_with(Powers::LEAPS).is_within(PATTERNS[index].1) {
            index += 1;
        }
        patterns[kind] = PATTERNS[index].0;
    });
    patterns
};

/// The leap of one step in a direction, and of two.
const fn leap_powers(direction: Direction) -> [Powers; 2] {
    match direction / 4 {
        0 => [Powers::WAZIR, Powers::DABBABA],
        1 => [Powers::FERZ, Powers::ALFIL],
        2 | 3 => [Powers::KNIGHT, Powers::NONE],
        _ => [Powers::CAMEL, Powers::NONE],
    }
}

/// The powers that repeat the step in a direction.
const fn line_powers(direction: Direction) -> Powers {
    match direction / 4 {
        0 => Powers::ROOK.with(Powers::CANNON),
        1 => Powers::BISHOP.with(Powers::ARROW),
        2 | 3 => Powers::NIGHTRIDER,
        _ => Powers::CAMELRIDER,
    }
}

static LEAPS: [Row; PATTERNS.len()] = {
    let mut leaps = [EMPTY_ROW; PATTERNS.len()];
    const_for!(pattern in 0..PATTERNS.len() => {
        const_for!(direction in 0..DIRECTIONS => {
            const_for!(length in 1..3_i8 => {
                if PATTERNS[pattern].1.has(leap_powers(direction)[length as usize - 1]) {
                    const_for!(index in 0..Cell::LIMIT => {
                        let target = Cell(index as u8).step(STEPS[direction] * length);
                        leaps[pattern][index] = leaps[pattern][index].union(target.set());
                    });
                }
            });
        });
    });
    leaps
};

impl Pattern {
    #[inline(always)]
    pub const fn of(kind: Kind) -> Self {
        KIND_PATTERNS[kind.index()]
    }

    /// The targets from a cell on the board.
    #[inline(always)]
    pub const fn around(self, cell: Cell) -> CellSet {
        LEAPS[self as usize][cell.index()]
    }
}

const fn rays(from: Cell, directions: Range<Direction>) -> CellSet {
    let mut cells = CellSet::EMPTY;
    const_for!(direction in directions => { cells = cells.union(ray(from, direction)) });
    cells
}

static CROSSES: [Row; 2] = {
    let mut crosses = [EMPTY_ROW; 2];
    const_for!(index in 0..Cell::LIMIT => {
        crosses[0][index] = rays(Cell(index as u8), ORTHOGONALS);
        crosses[1][index] = rays(Cell(index as u8), DIAGONALS);
    });
    crosses
};

/// The four orthogonal or the four diagonal rays from a cell.
#[inline(always)]
pub const fn cross(from: Cell, directions: Range<Direction>) -> CellSet {
    CROSSES[directions.start / 4][from.index()]
}

static ZONES: [[CellSet; Group::COUNT]; 256] = {
    let mut zones = [[CellSet::EMPTY; Group::COUNT]; 256];
    const_for!(index in 0..Cell::LIMIT => {
        let cell = Cell(index as u8);
        let zone = &mut zones[index];
        let orthogonals = cross(cell, ORTHOGONALS);
        let diagonals = cross(cell, DIAGONALS);
        let mut bent = Pattern::Wazir.around(cell);
        const_for!(diagonal in DIAGONALS => {
            let [across, along] = components(diagonal);
            bent = bent.union(ray(cell.step(across), diagonal)).union(ray(cell.step(along), diagonal));
        });
        zone[Group::Pawns as usize] = Pattern::Ferz.around(cell);
        zone[Group::Leapers as usize] = Pattern::Lion.around(cell).union(Pattern::Camel.around(cell));
        zone[Group::Orthogonal as usize] = orthogonals.union(Pattern::Man.around(cell));
        zone[Group::Diagonal as usize] = diagonals.union(Pattern::Man.around(cell));
        zone[Group::Radial as usize] = orthogonals.union(diagonals).union(Pattern::Knight.around(cell));
        zone[Group::Alchemists as usize] = bent;
        zone[Group::Riders as usize] = rays(cell, KNIGHT_LINES).union(rays(cell, CAMEL_LINES));
    });
    zones
};

/// The cells that some kind of a steady group links with `cell` on an empty board, in either direction.
#[inline(always)]
pub fn zone(cell: Cell, group: Group) -> CellSet {
    ZONES[cell.index()][group as usize]
}

/// The cells that any kind links with `cell`.
#[inline(always)]
pub fn all_zones(cell: Cell) -> CellSet {
    zone(cell, Group::Radial) | zone(cell, Group::Alchemists) | zone(cell, Group::Riders)
}

/// How one cell can be captured from another. No two cells are linked by more than one path that can be blocked.
#[derive(Clone, Copy)]
pub struct Link {
    /// The powers that capture along it.
    pub powers: Powers,
    first_step: i8,
    /// The direction from the target back along the path.
    back: u8,
}

/// Rows of links are wide enough for every difference of files.
const LINK_ROW: usize = 2 * NORTH as usize;
const LINK_COUNT: usize = LINK_ROW * LINK_ROW;

const fn link_index(files: i8, ranks: i8) -> usize {
    (ranks as isize * LINK_ROW as isize + files as isize) as usize % LINK_COUNT
}

const fn links(color: Color) -> [Link; LINK_COUNT] {
    let mut links = [Link { powers: Powers::NONE, first_step: 0, back: 0 }; LINK_COUNT];
    const_for!(direction in 0..DIRECTIONS => {
        let (files, ranks) = vector(direction);
        const_for!(length in 1..WIDTH as i8 => {
            if (files * length).abs() < WIDTH as i8 && (ranks * length).abs() < WIDTH as i8 {
                let leap = if length <= 2 { leap_powers(direction)[length as usize - 1] } else { Powers::NONE };
                let powers = line_powers(direction).with(leap);
                let back = direction as u8 ^ 1;
                links[link_index(files * length, ranks * length)] = Link { powers, first_step: STEPS[direction], back };
            }
        });
    });
    const_for!(diagonal in DIAGONALS => {
        let (files, ranks) = vector(diagonal);
        const_for!(length in 1..WIDTH as i8 - 1 => {
            const_for!(component in 0..2_i8 => {
                let link = &mut links[link_index(files * (length + 1 - component), ranks * (length + component))];
                // A nightrider's first leap shares this link, and there counts as the knight's leap that it is.
                let powers = link.powers.shared_with(Powers::LEAPS).with(Powers::ALCHEMIST);
                *link = Link { powers, first_step: components(diagonal)[component as usize], back: diagonal as u8 ^ 1 };
            });
        });
        if ranks as i32 == color.sign() {
            let link = &mut links[link_index(files, ranks)];
            link.powers = link.powers.with(Powers::PAWN);
        }
    });
    links
}

static LINKS: [[Link; LINK_COUNT]; 2] = [links(Color::White), links(Color::Black)];

impl Link {
    /// The link for a piece of `color` on `from`.
    #[inline(always)]
    pub fn new(color: Color, from: Cell, to: Cell) -> Self {
        // The index of each on a board as wide as a row of links.
        let widened = |cell: Cell| cell.index() + (cell.index() & !(NORTH as usize - 1));
        LINKS[color.index()][widened(to).wrapping_sub(widened(from)) % LINK_COUNT]
    }

    /// The cells that the path passes, given the two that it links.
    #[inline(always)]
    pub fn between(self, from: Cell, to: Cell) -> CellSet {
        ray(to, self.back.into()) ^ ray(from.step(self.first_step), self.back.into())
    }
}
