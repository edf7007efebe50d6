//! How a tile's rows lie in vectors, which is fixed at compile time so that they can stay in
//! registers.
//!
//! With `V` vectors, row `r` is lane `r / V` of vector `r % V`:
//!
//! ```text
//! vector 0:  row 0    row V     row 2V    ...     Up and down are the neighbouring
//! vector 1:  row 1    row V+1   row 2V+1  ...     vectors. Only the first and the
//! ...                                             last need their lanes moved.
//! ```

use std::marker::PhantomData;

use crate::{
    Size,
    solvers::{
        Isa,
        budget::Work,
        simd::{Kernel, Lanes, Vector},
    },
};

/// The most rows and columns in a tile.
pub(super) const SIDE: usize = 128;

/// The rows of the smallest tile.
pub(super) const PACKED_ROWS: usize = 32;

/// The levels that a tile runs by itself, between meetings with its neighbours.
pub(super) const LEVELS: usize = 8;
/// The rows or columns that neighbouring tiles share.
pub(super) const OVERLAP: usize = 2 * LEVELS;

/// The work to advance one vector of cells by one level.
pub(super) const WORK_PER_VECTOR: Work = 3;
/// Loading a tile and choosing its moves cost as much as this many levels.
pub(super) const LEVELS_PER_LOAD: usize = 28;

pub(super) trait Shape {
    type Lanes: Lanes;
    const ROWS: usize;
    /// Whether it holds the rooms of a lattice, with doors between them, rather than cells.
    const HAS_DOORS: bool;
    /// The rows in a word: 2 if they are narrow enough. Closed doors keep the two apart.
    const FOLD: usize;
    /// The vectors in a plane, which is always an even number.
    const VECTORS: usize = Self::ROWS / Self::FOLD / Self::Lanes::COUNT;
    /// The words of a plane that are in use.
    const WORDS: usize = Self::ROWS / Self::FOLD;
    /// The work of one level of a tile. With doors it takes 1.5 times as many operations.
    const WORK: Work = Self::VECTORS * WORK_PER_VECTOR * (2 + Self::HAS_DOORS as usize) / 2;
    /// For each row, its place in a plane: a word, or half a word if rows are folded.
    const SLOTS: [u8; SIDE] = {
        let (mut slots, mut row) = ([0; SIDE], 0);
        while row < Self::ROWS {
            slots[row] =
                (row % Self::VECTORS * (Self::ROWS / Self::VECTORS) + row / Self::VECTORS) as u8;
            row += 1;
        }
        slots
    };

    /// The inverse of [`SLOTS`](Self::SLOTS).
    #[inline(always)]
    fn row_of(slot: usize) -> usize {
        let lanes = Self::ROWS / Self::VECTORS;
        slot % lanes * Self::VECTORS + slot / lanes
    }

    /// The word and the bit of column `col`, in a slot.
    #[inline(always)]
    fn word_and_bit(slot: usize, col: usize) -> (usize, usize) {
        (slot / Self::FOLD, slot % Self::FOLD * 32 + col / 2)
    }

    /// From the last vector, the rows above those of the first.
    #[inline(always)]
    fn above_first(last: Vector<Self::Lanes>) -> Vector<Self::Lanes> {
        if Self::FOLD == 2 {
            last << 32 | last.previous_lanes() >> 32
        } else {
            last.previous_lanes()
        }
    }

    /// From the first vector, the rows below those of the last.
    #[inline(always)]
    fn below_last(first: Vector<Self::Lanes>) -> Vector<Self::Lanes> {
        if Self::FOLD == 2 { first >> 32 | first.next_lanes(0) << 32 } else { first.next_lanes(0) }
    }
}

pub(super) struct Layout<L, const ROWS: usize, const HAS_DOORS: bool, const FOLD: usize>(
    PhantomData<L>,
);

impl<L: Lanes, const ROWS: usize, const HAS_DOORS: bool, const FOLD: usize> Shape
    for Layout<L, ROWS, HAS_DOORS, FOLD>
{
    type Lanes = L;
    const ROWS: usize = ROWS;
    const HAS_DOORS: bool = HAS_DOORS;
    const FOLD: usize = FOLD;
}

/// Work on tiles, written once for every shape.
pub(super) trait TileKernel {
    type Output;

    /// This and all that it calls must be `#[inline(always)]`.
    fn run<S: Shape>(self, lanes: S::Lanes) -> Self::Output;
}

struct Shaped<K, const ROWS: usize, const HAS_DOORS: bool, const FOLD: usize>(K);

impl<K: TileKernel, const ROWS: usize, const HAS_DOORS: bool, const FOLD: usize> Kernel
    for Shaped<K, ROWS, HAS_DOORS, FOLD>
{
    type Output = K::Output;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> K::Output {
        self.0.run::<Layout<L, ROWS, HAS_DOORS, FOLD>>(lanes)
    }
}

/// Runs `kernel` in the least shape that suits this many cells.
pub(super) fn on_cells<K: TileKernel>(isa: Isa, size: Size, kernel: K) -> K::Output {
    match tile_rows(size.rows()) {
        ..=32 => isa.run(Shaped::<K, 32, false, 1>(kernel)),
        33..=64 => isa.run(Shaped::<K, 64, false, 1>(kernel)),
        65..=80 => isa.run(Shaped::<K, 80, false, 1>(kernel)),
        81..=112 => isa.run(Shaped::<K, 112, false, 1>(kernel)),
        _ => isa.run(Shaped::<K, 128, false, 1>(kernel)),
    }
}

/// Runs `kernel` in the least shape of all, whose planes stay in registers.
pub(super) fn on_packed_tile<K: TileKernel>(isa: Isa, kernel: K) -> K::Output {
    isa.run(Shaped::<K, PACKED_ROWS, false, 1>(kernel))
}

/// Runs `kernel` in the least shape that suits this many rooms.
pub(super) fn on_rooms<K: TileKernel>(isa: Isa, size: Size, kernel: K) -> K::Output {
    match (tile_rows(size.rows()), size.rows().max(size.cols()) <= SIDE / 2) {
        (..=32, true) => isa.run(Shaped::<K, 32, true, 2>(kernel)),
        (_, true) => isa.run(Shaped::<K, 64, true, 2>(kernel)),
        (..=80, _) => isa.run(Shaped::<K, 80, true, 1>(kernel)),
        _ => isa.run(Shaped::<K, 128, true, 1>(kernel)),
    }
}

/// The rows that each tile needs, when a maze of `rows` rows is split evenly among the fewest tiles.
pub(super) fn tile_rows(rows: usize) -> usize {
    let beyond_overlap = rows.saturating_sub(OVERLAP);
    let tiles = beyond_overlap.div_ceil(SIDE - OVERLAP).max(1);
    if tiles == 1 { rows } else { beyond_overlap.div_ceil(tiles) + OVERLAP }
}
