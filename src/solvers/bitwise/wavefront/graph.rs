//! What a wavefront spreads through: the cells of a grid, or the rooms of a lattice.

use super::shape::{SIDE, Shape};
use crate::{
    Cell, Grid, Move, Size,
    maze::Band,
    solvers::simd::{Lanes, Vector},
};

/// A word for each row of a tile.
pub(super) type Plane = [u64; SIDE];

/// A rectangle of nodes, which are cells or rooms.
#[derive(Clone, Copy)]
pub(super) struct Graph<'a> {
    grid: &'a Grid,
    pub(super) size: Size,
    /// For a lattice, the cell of its first room.
    first_room: Option<Cell>,
}

impl<'a> Graph<'a> {
    pub(super) fn of_cells(grid: &'a Grid) -> Self {
        Self { grid, size: grid.size(), first_room: None }
    }

    /// There must be a room.
    pub(super) fn of_rooms(grid: &'a Grid, first_room: Cell) -> Self {
        Self {
            grid,
            size: grid.size().beyond(first_room).in_blocks_of(2),
            first_room: Some(first_room),
        }
    }

    /// Whether one can go from an open node to the next.
    #[inline(always)]
    pub(super) fn leads(&self, node: Cell, direction: Move) -> bool {
        let next = self.cell_of(node).step(direction);
        self.grid.is_open(next)
            && (self.first_room.is_none() || self.grid.is_open(next.step(direction)))
    }

    #[inline(always)]
    pub(super) fn cell_of(&self, node: Cell) -> Cell {
        let in_lattice =
            |first: Cell| Cell::new(2 * node.row + first.row, 2 * node.col + first.col);
        self.first_room.map_or(node, in_lattice)
    }

    /// Writes the planes of the tile at `origin`, which is on an even row and column.
    ///
    /// For cells, the first two are the open ones of each colour. For rooms, they are the doors to
    /// the right of even columns and of odd ones, and the other two the doors below each colour.
    #[inline(always)]
    pub(super) fn load<S: Shape>(&self, lanes: S::Lanes, origin: Cell, planes: &mut [Plane; 4]) {
        let rows = S::ROWS.min(self.size.rows() - origin.row);
        let used = if S::HAS_DOORS { 4 } else { 2 };
        planes[..used].iter_mut().for_each(|plane| plane[..S::WORDS].fill(0));
        if S::HAS_DOORS {
            // With the width a constant, a row needs no test of its bounds.
            match self.grid.words_per_row() {
                2 => self.gather_doors::<S>(2, origin, rows, planes),
                width => self.gather_doors::<S>(width, origin, rows, planes),
            }
            for index in 0..S::VECTORS {
                deal_doors(lanes, index, planes);
            }
        } else {
            self.gather_cells::<S>(origin, rows, planes);
            for index in 0..S::VECTORS {
                deal_cells(lanes, index, planes);
            }
        }
    }

    /// Puts the left half of each row in the first plane, and the right half in the second.
    #[inline(always)]
    fn gather_cells<S: Shape>(
        &self,
        origin: Cell,
        rows: usize,
        [left, right, ..]: &mut [Plane; 4],
    ) {
        let slots = const { &S::SLOTS }[..rows].iter().map(|&slot| usize::from(slot) % SIDE);
        let width = self.grid.words_per_row();
        let grid_rows = self.grid.words()[origin.row * width..].chunks_exact(width);
        if origin.col == 0 {
            for (words, slot) in grid_rows.zip(slots) {
                (left[slot], right[slot]) = (words[0], words.get(1).copied().unwrap_or(0));
            }
        } else {
            let (first, second) = (
                Band::new(self.grid, origin.col as isize),
                Band::new(self.grid, origin.col as isize + 64),
            );
            for (words, slot) in grid_rows.zip(slots) {
                (left[slot], right[slot]) = (first.of(words), second.of(words));
            }
        }
    }

    /// Puts each quarter of a word's worth of rooms in a plane, with two bits for each room: whether
    /// it leads right, and whether it leads down.
    #[inline(always)]
    fn gather_doors<S: Shape>(
        &self,
        width: usize,
        origin: Cell,
        rows: usize,
        planes: &mut [Plane; 4],
    ) {
        const ROOMS: u64 = 0x5555_5555_5555_5555;
        let first = self.first_room.unwrap_or(origin);
        let (top, left) = (2 * origin.row + first.row, 2 * origin.col + first.col);
        let words = &self.grid.words()[top * width..];
        for quarter in 0..(self.size.cols() - origin.col).div_ceil(32).min(4) {
            let col = (left + 64 * quarter) as isize;
            let (band, next_rooms) = (Band::new(self.grid, col), Band::new(self.grid, col + 2));
            let doors_of = |row: &[u64], below: u64| {
                let here = band.of(row);
                here & ROOMS & here >> 1 & next_rooms.of(row) | (here & ROOMS & below) << 1
            };
            // The rows are worked out in order, which vectorises, and then moved to their slots.
            let doors = &mut [0; SIDE][..rows];
            let with_rows_below =
                words.chunks_exact(2 * width).zip(words[width..].chunks_exact(2 * width));
            let bottom = with_rows_below.len();
            for (doors, (row, below)) in doors.iter_mut().zip(with_rows_below) {
                *doors =
                    doors_of(&row[..width], band.of(&below[..width]) & band.of(&below[width..]));
            }
            if let Some(doors) = doors.get_mut(bottom) {
                *doors = doors_of(&words[2 * bottom * width..][..width], 0);
            }
            for (&slot, &mut doors) in const { &S::SLOTS }.iter().zip(doors) {
                let (word, bit) = S::word_and_bit(usize::from(slot), 32 * quarter);
                planes[bit / 16 % 4][word % SIDE] = doors;
            }
        }
    }
}

/// Deals the gathered columns of one vector out by colour.
#[inline(always)]
fn deal_cells<L: Lanes>(lanes: L, index: usize, planes: &mut [Plane; 4]) {
    let [even, odd] =
        transposed::<L, 0>(lanes, lanes.load(&planes[0], index), lanes.load(&planes[1], index));
    for (colour, columns) in [(index % 2, even), (1 - index % 2, odd)] {
        let columns = swapped::<L, 1, 2>(lanes, swapped::<L, 0, 1>(lanes, columns));
        let columns = swapped::<L, 3, 4>(lanes, swapped::<L, 2, 3>(lanes, columns));
        swapped::<L, 4, 5>(lanes, columns).store(&mut planes[colour], index);
    }
}

/// Deals the gathered doors of one vector out by kind.
#[inline(always)]
fn deal_doors<L: Lanes>(lanes: L, index: usize, planes: &mut [Plane; 4]) {
    let [right_0, down_0] =
        transposed::<L, 0>(lanes, lanes.load(&planes[0], index), lanes.load(&planes[1], index));
    let [right_1, down_1] =
        transposed::<L, 0>(lanes, lanes.load(&planes[2], index), lanes.load(&planes[3], index));
    let [right_of_even, right_of_odd] = transposed::<L, 1>(lanes, right_0, right_1);
    let [below_even, below_odd] = transposed::<L, 1>(lanes, down_0, down_1);
    for (plane, doors) in [
        (0, right_of_even),
        (1, right_of_odd),
        (2 + index % 2, below_even),
        (3 - index % 2, below_odd),
    ] {
        let doors = swapped::<L, 2, 4>(lanes, swapped::<L, 0, 2>(lanes, doors));
        swapped::<L, 3, 5>(lanes, swapped::<L, 1, 3>(lanes, doors))
            .store(&mut planes[plane], index);
    }
}

// A bit's position in a word is a number of six binary digits. Sorting bits by what their position
// leaves over a power of two is only a matter of rearranging those digits.

/// The bits of a word in whose position this digit is 0.
const WHERE_CLEAR: [u64; 6] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0f0f_0f0f_0f0f_0f0f,
    0x00ff_00ff_00ff_00ff,
    0x0000_ffff_0000_ffff,
    0x0000_0000_ffff_ffff,
];

/// Exchanges a digit of each bit's position with the choice between two vectors.
#[inline(always)]
fn transposed<L: Lanes, const DIGIT: usize>(
    lanes: L,
    first: Vector<L>,
    second: Vector<L>,
) -> [Vector<L>; 2] {
    let clear = lanes.splat(WHERE_CLEAR[DIGIT]);
    [clear.select(first, second << (1 << DIGIT)), clear.select(first >> (1 << DIGIT), second)]
}

/// Exchanges two digits of each bit's position.
#[inline(always)]
fn swapped<L: Lanes, const LOW: usize, const HIGH: usize>(
    lanes: L,
    vector: Vector<L>,
) -> Vector<L> {
    let distance = (1 << HIGH) - (1 << LOW);
    let differing =
        (vector ^ vector >> distance) & lanes.splat(!WHERE_CLEAR[LOW] & WHERE_CLEAR[HIGH]);
    vector ^ differing ^ differing << distance
}
