//! The ways to know which cells a search may still enter, and by which move it entered the others.

use bitvec::array::BitArray;

use super::{
    board::{Board, OPEN},
    frame::Frame,
};
use crate::{
    Grid,
    solvers::buffers::{at_least, heap_bytes, refill},
};

/// A cell is its index in the grid's [`Frame`]. A move is its rank in the order of moves, 0 to 3.
pub(crate) trait Visited: Default + Send {
    /// Forgets the last search, and takes in the walls of the next.
    fn load(&mut self, grid: &Grid);
    /// Whether `cell` is open and not yet seen. If so, it is seen now, and was entered by `rank`.
    fn take(&mut self, cell: u32, rank: u8) -> bool;
    /// The rank of the move by which `cell` was entered.
    fn entered_by(&self, cell: u32) -> u8;
    fn heap_bytes(&self) -> usize;
}

/// Added to a move's rank, so that the byte of a cell that has been seen is neither a wall nor open.
const SEEN: u8 = 4;

/// One byte a cell: a wall, open, or the move that entered it.
#[derive(Default)]
pub(crate) struct Bytes(Board);

impl Visited for Bytes {
    fn load(&mut self, grid: &Grid) {
        self.0.load(grid);
    }

    #[inline]
    fn take(&mut self, cell: u32, rank: u8) -> bool {
        let byte = &mut self.0.cells[cell as usize];
        let is_fresh = *byte == OPEN;
        if is_fresh {
            *byte = SEEN + rank;
        }
        is_fresh
    }

    #[inline]
    fn entered_by(&self, cell: u32) -> u8 {
        self.0.cells[cell as usize] % SEEN
    }

    fn heap_bytes(&self) -> usize {
        self.0.heap_bytes()
    }
}

/// [`Bytes`], but with the separate array of visited cells that most people write. The board still
/// holds the move that entered each cell.
#[derive(Default)]
pub(crate) struct Separate {
    board: Board,
    seen: Vec<bool>,
}

impl Visited for Separate {
    fn load(&mut self, grid: &Grid) {
        refill(&mut self.seen, self.board.load(grid), false);
    }

    #[inline]
    fn take(&mut self, cell: u32, rank: u8) -> bool {
        let (byte, seen) = (&mut self.board.cells[cell as usize], &mut self.seen[cell as usize]);
        // Open and not seen, as one comparison. Two would be two branches to mispredict.
        let is_fresh = *byte == OPEN + u8::from(*seen);
        if is_fresh {
            (*byte, *seen) = (SEEN + rank, true);
        }
        is_fresh
    }

    #[inline]
    fn entered_by(&self, cell: u32) -> u8 {
        self.board.cells[cell as usize] % SEEN
    }

    fn heap_bytes(&self) -> usize {
        self.board.heap_bytes() + heap_bytes(&self.seen)
    }
}

type Bits = BitArray<u64>;

// These two work on a copy, which lives in a register. Through a reference, bitvec first decodes a
// pointer to a bit, and that doubles the instructions of a test.
#[inline]
fn has(bits: Bits, bit: usize) -> bool {
    bits[bit]
}

#[inline]
fn with(mut bits: Bits, bit: usize, value: bool) -> Bits {
    bits.set(bit, value);
    bits
}

/// Three bits a cell: one for "open and not yet seen", and two for the move that entered it.
#[derive(Default)]
pub(crate) struct Bitset(Vec<CellBits>);

/// The bits of 64 cells. They lie together, so that taking a cell touches one place in memory.
#[derive(Clone, Copy, Default)]
struct CellBits {
    fresh: Bits,
    rank: [Bits; 2],
}

impl Visited for Bitset {
    fn load(&mut self, grid: &Grid) {
        pack(grid, &mut self.0, |planes| &mut planes.fresh);
    }

    #[inline]
    fn take(&mut self, cell: u32, rank: u8) -> bool {
        let (planes, bit) = (&mut self.0[cell as usize / 64], cell as usize % 64);
        let is_fresh = has(planes.fresh, bit);
        if is_fresh {
            planes.fresh = with(planes.fresh, bit, false);
            // The search is unrolled, so these tests are settled when it is compiled.
            for plane in 0..2 {
                if rank >> plane & 1 == 1 {
                    planes.rank[plane] = with(planes.rank[plane], bit, true);
                }
            }
        }
        is_fresh
    }

    #[inline]
    fn entered_by(&self, cell: u32) -> u8 {
        let ([low, high], bit) = (self.0[cell as usize / 64].rank, cell as usize % 64);
        u8::from(has(low, bit)) + 2 * u8::from(has(high, bit))
    }

    fn heap_bytes(&self) -> usize {
        heap_bytes(&self.0)
    }
}

/// A bit a cell for the walls, and the number of the last search that saw each cell. So nothing is
/// cleared until the numbers run out, and a short search on a large map has little to set up.
#[derive(Default)]
pub(crate) struct Stamps {
    open: Vec<Bits>,
    /// The number of a search, plus the rank of a move.
    stamps: Vec<u16>,
    /// A multiple of 4.
    search: u16,
}

impl Visited for Stamps {
    fn load(&mut self, grid: &Grid) {
        pack(grid, &mut self.open, |open| open);
        at_least(&mut self.stamps, Frame::around(grid.size()).cells, 0);
        self.search = self.search.checked_add(4).unwrap_or_else(|| {
            self.stamps.fill(0);
            4
        });
    }

    #[inline]
    fn take(&mut self, cell: u32, rank: u8) -> bool {
        let (cell, search) = (cell as usize, self.search);
        let (is_open, stamp) = (has(self.open[cell / 64], cell % 64), &mut self.stamps[cell]);
        // Open and not seen, as one comparison. Two would be two branches to mispredict.
        let is_fresh = usize::from(*stamp) + (usize::from(!is_open) << 16) < usize::from(search);
        if is_fresh {
            *stamp = search + u16::from(rank);
        }
        is_fresh
    }

    #[inline]
    fn entered_by(&self, cell: u32) -> u8 {
        (self.stamps[cell as usize] % 4) as u8
    }

    fn heap_bytes(&self) -> usize {
        heap_bytes(&self.open) + heap_bytes(&self.stamps)
    }
}

/// Makes a blank item for each 64 cells of the grid's frame, and sets the `bits` of the open ones.
#[inline]
fn pack<T: Clone + Default>(grid: &Grid, items: &mut Vec<T>, bits: impl Fn(&mut T) -> &mut Bits) {
    let frame = Frame::around(grid.size());
    let items = refill(items, frame.cells / 64 + 2, T::default());
    for (row, words) in grid.words().chunks_exact(grid.words_per_row()).enumerate() {
        let first = (row + 1) * frame.stride;
        let (items, mut carried) = (&mut items[first / 64..][..=words.len()], 0);
        for (item, &word) in items.iter_mut().zip(words) {
            let shifted = u128::from(word) << (first % 64);
            bits(item).data |= carried | shifted as u64;
            carried = (shifted >> 64) as u64;
        }
        bits(&mut items[words.len()]).data |= carried;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Cell, Size};

    #[test]
    fn an_old_stamp_is_not_mistaken_for_a_new_one_when_the_numbers_wrap() {
        let (grid, mut stamps): (Grid, _) = ("..".parse().unwrap(), Stamps::default());
        let cell = |col| Frame::around(grid.size()).index(Cell::new(0, col));
        for search in 0..40_000 {
            stamps.load(&grid);
            assert!(stamps.take(cell(0), 3) && !stamps.take(cell(0), 0));
            assert!(search % 16_383 != 5 || stamps.take(cell(1), 3));
        }
    }

    #[test]
    fn a_bitset_takes_under_half_the_memory_of_bytes_in_any_shape() {
        for (rows, cols) in [(20, 20), (64, 64), (100, 100), (3000, 1), (1, 3000)] {
            let grid = Grid::from_fn(Size::new(rows, cols).unwrap(), |_| true);
            let (mut bitset, mut bytes) = (Bitset::default(), Bytes::default());
            bitset.load(&grid);
            bytes.load(&grid);
            assert!(2 * bitset.heap_bytes() < bytes.heap_bytes(), "{rows}x{cols}");
        }
    }
}
