//! A maze as one byte a cell, framed by walls so that a search needs no test for the edge.
//!
//! ```text
//! # # # #     One column of wall serves both sides: it ends each row, and so
//! . . . #     stands before the next.
//! . . . #
//! # # # #     A byte is 0bMMO: open, and the move by which a search entered it.
//! ```

use std::hint::select_unpredictable;

use crate::{
    Cell, Grid, Move, Path,
    solvers::buffers::{at_least, heap_bytes},
};

pub(super) const OPEN: u8 = 1;

/// The byte for a cell entered by `direction`, without [`OPEN`].
#[inline]
pub(super) const fn entered_by(direction: Move) -> u8 {
    (direction as u8) << 1
}

#[derive(Default)]
pub(super) struct Board {
    pub(super) cells: Vec<u8>,
    stride: usize,
}

impl Board {
    /// Returns the number of bytes in use.
    pub(super) fn load(&mut self, grid: &Grid) -> usize {
        let (cols, width) = (grid.size().cols(), grid.words_per_row());
        let words = grid.words();
        self.stride = cols + 1;
        let len = (grid.size().rows() + 2) * self.stride;
        // Eight cells are written at once, and may run over into bytes that are written later.
        let cells = at_least(&mut self.cells, len + 8, 0);
        cells[..self.stride].fill(0);
        let spread = |bits: u64| &BITS_AS_BYTES[usize::from(bits as u8)];
        if cols < 8 {
            for (row, &bits) in words.iter().enumerate() {
                cells[(row + 1) * self.stride..][..8].copy_from_slice(spread(bits));
            }
        } else {
            for (row, words) in words.chunks_exact(width).enumerate() {
                let line = &mut cells[(row + 1) * self.stride..][..cols + 8];
                let (groups, _) = line[..cols + 7].as_chunks_mut::<8>();
                for (index, group) in groups.iter_mut().enumerate() {
                    *group = *spread(words[index / 8] >> (index % 8 * 8));
                }
                line[cols] = 0;
            }
        }
        cells[len - self.stride..].fill(0);
        len
    }

    #[inline]
    pub(super) fn index(&self, cell: Cell) -> u32 {
        ((cell.row + 1) * self.stride + cell.col) as u32
    }

    /// What a move adds to an index, with wrapping.
    #[inline]
    pub(super) fn delta(&self, direction: Move) -> u32 {
        direction.delta(self.stride) as u32
    }

    /// Follows the recorded moves back from `goal` to `start`.
    pub(super) fn trace(&self, start: u32, goal: u32, path: &mut Path) {
        // A local vector keeps its length in a register.
        let (mut moves, mut cell, stride) = (std::mem::take(&mut path.0), goal, self.stride as u32);
        moves.clear();
        while cell != start {
            let byte = self.cells[cell as usize];
            let direction = Move::from_bits(usize::from(byte >> 1));
            moves.push(direction);
            // Selecting is quicker than a second load, and each step waits for the last.
            let distance = select_unpredictable(byte & entered_by(Move::Left) != 0, 1, stride);
            cell = select_unpredictable(
                byte & entered_by(Move::Down) != 0,
                cell.wrapping_sub(distance),
                cell.wrapping_add(distance),
            );
        }
        moves.reverse();
        path.0 = moves;
    }

    pub(super) fn heap_bytes(&self) -> usize {
        heap_bytes(&self.cells)
    }
}

static BITS_AS_BYTES: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut entry = 0;
    while entry < 256 * 8 {
        table[entry / 8][entry % 8] = ((entry / 8) >> (entry % 8)) as u8 & OPEN;
        entry += 1;
    }
    table
};
