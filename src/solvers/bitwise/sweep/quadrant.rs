//! The part of a maze on one side of the start's row and one side of its column, mirrored so that
//! the start is in the last row, at the highest bit in use. Towards the start is then always to a
//! later row or a higher bit, which is the way that a carry runs.
//!
//! ```text
//! unreached          0 1 1 1 1 0 1 1
//! seeds              0 0 0 1 0 0 0 0
//! their sum          1 0 0 0 1 0 1 1
//! unreached & !sum   0 1 1 1 0 0 0 0     the run, from the seed up to the wall
//! ```
//!
//! An empty row stands before the first and after the last.

use std::ops::Range;

use crate::{
    Cell, Grid, Move, MoveOrder,
    solvers::buffers::{at_least, heap_bytes, refill},
};

pub(super) struct Quadrant {
    start: Cell,
    /// The moves that lead away from the start.
    vertical: Move,
    pub(super) horizontal: Move,
    /// Whether another quadrant lies across the start's row, and across its column.
    pub(super) row_is_shared: bool,
    pub(super) col_is_shared: bool,
    /// The start's row here, which is also the number of rows, and its bit in that row.
    last_row: usize,
    last_bit: usize,
    /// Words in a row.
    width: usize,
    unreached: Vec<u64>,
    /// The cells of even levels, and of odd levels.
    levels: [Vec<u64>; 2],
    /// The rows in which the last level found cells.
    live: Range<usize>,
}

impl Default for Quadrant {
    fn default() -> Self {
        Self {
            start: Cell::new(0, 0),
            vertical: Move::Down,
            horizontal: Move::Right,
            row_is_shared: false,
            col_is_shared: false,
            last_row: 0,
            last_bit: 0,
            width: 0,
            unreached: Vec::new(),
            levels: Default::default(),
            live: 0..0,
        }
    }
}

/// Calls an inlined function whose first argument is the width, with the common widths as
/// constants, so that its loops over a row unroll.
macro_rules! by_width {
    ($width:expr, $function:ident($($argument:expr),*)) => {
        match $width {
            1 => $function(1, $($argument),*),
            2 => $function(2, $($argument),*),
            width => $function(width, $($argument),*),
        }
    };
}

impl Quadrant {
    #[inline(always)]
    pub(super) fn load(&mut self, grid: &Grid, start: Cell, vertical: Move, horizontal: Move) {
        (self.start, self.vertical, self.horizontal, self.live) =
            (start, vertical, horizontal, 0..0);
        let (stride, axis_word, axis_bit) = (grid.words_per_row(), start.col / 64, start.col % 64);
        let (is_below, is_right) = (vertical == Move::Down, horizontal == Move::Right);
        let rows = if is_below { start.row..grid.size().rows() } else { 0..start.row + 1 };
        self.last_row = rows.len();
        self.width = if is_right { stride - axis_word } else { axis_word + 1 };
        self.last_bit = if is_right { self.width * 64 - 1 - axis_bit } else { start.col };

        let len = (self.last_row + 2) * self.width;
        refill(&mut self.levels[0], len, 0);
        refill(&mut self.levels[1], len, 0);
        let unreached = &mut at_least(&mut self.unreached, len, 0)[self.width..len - self.width];
        let words = &grid.words()[rows.start * stride..rows.end * stride];
        if is_below && is_right && self.width == stride {
            // A half turn of whole rows, which vectorises.
            for (to, from) in unreached.iter_mut().zip(words.iter().rev()) {
                *to = from.reverse_bits();
            }
        } else {
            for (row, to) in unreached.chunks_exact_mut(self.width).enumerate() {
                let row = if is_below { rows.len() - 1 - row } else { row };
                for (word, to) in to.iter_mut().enumerate() {
                    *to = words[row * stride + if is_right { stride - 1 - word } else { word }];
                }
            }
            if is_right {
                unreached.iter_mut().for_each(|word| *word = word.reverse_bits());
            }
        }
        if self.last_bit % 64 != 63 {
            for row in unreached.chunks_exact_mut(self.width) {
                row[self.width - 1] &= u64::MAX >> (63 - self.last_bit % 64);
            }
        }
    }

    /// Makes `goal` the seed of level 0.
    #[inline(always)]
    pub(super) fn seed(&mut self, goal: Cell) {
        let (row, bit) = self.place(goal);
        self.levels[0][row * self.width + bit / 64] = 1 << (bit % 64);
        self.live = row..row + 1;
    }

    /// Finds the cells of `level`, and returns whether there are any.
    #[inline(always)]
    pub(super) fn sweep(&mut self, level: usize) -> bool {
        if !self.live.is_empty() {
            let [even, odd] = &mut self.levels;
            let (this, last) = if level.is_multiple_of(2) { (even, odd) } else { (odd, even) };
            let (unreached, live) = (&mut self.unreached[..this.len()], self.live.clone());
            self.live = by_width!(self.width, sweep_rows(unreached, this, last, live));
        }
        !self.live.is_empty()
    }

    /// Takes what `other` found at `level` on the row or column that the two share.
    pub(super) fn copy_axis(&mut self, other: &Self, level: usize) {
        let theirs = &other.levels[level % 2];
        if self.vertical == other.vertical {
            for row in other.live.clone() {
                let bit = theirs[(row + 1) * other.width - 1] >> (other.last_bit % 64) & 1;
                self.add(level, row, self.width - 1, bit << (self.last_bit % 64));
            }
        } else if self.horizontal == other.horizontal && other.live.contains(&other.last_row) {
            for word in 0..self.width {
                self.add(level, self.last_row, word, theirs[other.last_row * self.width + word]);
            }
        }
    }

    fn add(&mut self, level: usize, row: usize, word: usize, bits: u64) {
        let index = row * self.width + word;
        let fresh = bits & self.unreached[index];
        if fresh != 0 {
            self.unreached[index] ^= fresh;
            self.levels[level % 2][index] |= fresh;
            let live = if self.live.is_empty() { row..row } else { self.live.clone() };
            self.live = live.start.min(row)..live.end.max(row + 1);
        }
    }

    /// Whether a cell of the grid is in this quadrant.
    #[inline(always)]
    pub(super) fn holds(&self, cell: Cell) -> bool {
        let start = self.start;
        (cell.row == start.row || (cell.row > start.row) == (self.vertical == Move::Down))
            && (cell.col == start.col || (cell.col > start.col) == (self.horizontal == Move::Right))
    }

    #[inline(always)]
    pub(super) fn has_parity(&self, cell: Cell, level: usize) -> bool {
        let (row, bit) = self.place(cell);
        self.levels[level % 2][row * self.width + bit / 64] >> (bit % 64) & 1 == 1
    }

    /// Walks on from `cell` a row at a time: a run of horizontal moves, which `moves` already holds,
    /// then a vertical one. It stops where a detour may be the better move, or where it cannot see
    /// every neighbour, and returns that cell and the moves made by then.
    #[inline(always)]
    pub(super) fn stride(
        &self,
        cell: Cell,
        level: usize,
        order: MoveOrder,
        moves: &mut [Move],
        mut made: usize,
    ) -> (Cell, usize) {
        if !self.holds(cell) || (self.row_is_shared && cell.row == self.start.row) {
            return (cell, made);
        }
        let (first_row, first_bit) = self.place(cell);
        let (width, word) = (self.width, first_bit / 64);
        let unseen = u64::from(word > 0)
            | u64::from(word + 1 < width) << 63
            | u64::from(word + 1 == width && self.col_is_shared) << (self.last_bit % 64);
        let rank = |wanted| order.moves().iter().position(|&direction| direction == wanted);
        let if_vertical_first =
            if rank(self.vertical) < rank(self.horizontal) { u64::MAX } else { 0 };

        let this = self.levels[level % 2].as_slice();
        let last = &self.levels[1 - level % 2][..this.len()];
        let (vertical, mut index) = (self.vertical, first_row * width + word);
        let (mut rows, mut skipped) = (0, 63 - first_bit % 64);
        let (mut here, mut last_behind) = (this[index], last[index + width]);
        loop {
            let (ahead, last_here) = (this[index - width], last[index]);
            let careful = last_behind | last_here >> 1 | unseen;
            let stops = !(here << 1) | careful | ahead & if_vertical_first;
            let run = (stops << skipped).leading_zeros() as usize;
            (skipped, made) = (skipped + run, made + run);
            if (ahead & !careful) << skipped >> 63 == 0 {
                break;
            }
            moves[made] = vertical;
            (made, rows, index) = (made + 1, rows + 1, index - width);
            (here, last_behind) = (ahead, last_here);
        }
        let cols = skipped - (63 - first_bit % 64);
        let row = if vertical == Move::Down { cell.row + rows } else { cell.row - rows };
        let col = if self.horizontal == Move::Right { cell.col + cols } else { cell.col - cols };
        (Cell::new(row, col), made)
    }

    /// The row and the bit of a cell that this quadrant holds.
    #[inline(always)]
    fn place(&self, cell: Cell) -> (usize, usize) {
        (
            self.last_row - cell.row.abs_diff(self.start.row),
            self.last_bit - cell.col.abs_diff(self.start.col),
        )
    }

    pub(super) fn heap_bytes(&self) -> usize {
        heap_bytes(&self.unreached) + self.levels.iter().map(heap_bytes).sum::<usize>()
    }
}

/// One level. Its seeds are the cells one detour from the `last` level, whose rows are `live`.
/// Returns the rows in which it found cells.
#[inline(always)]
fn sweep_rows(
    width: usize,
    unreached: &mut [u64],
    this: &mut [u64],
    last: &[u64],
    live: Range<usize>,
) -> Range<usize> {
    let first_row = (live.start - 1).max(1);
    let (before, this) = this[(first_row - 1) * width..].split_at_mut(width);
    let mut before: &[u64] = before;
    let (last, unreached) = (&last[first_row * width..], &mut unreached[first_row * width..]);
    let rows = (unreached.chunks_exact_mut(width).zip(this.chunks_exact_mut(width)))
        .zip(last.chunks_exact(width).zip(last[width..].chunks_exact(width)));
    let (mut found_from, mut found_to) = (usize::MAX, 0);
    for (row, ((unreached, this), (last, last_after))) in (first_row..).zip(rows) {
        let (mut carry, mut any) = (false, 0);
        for word in 0..width {
            let detour = last[word] >> 1
                | last.get(word + 1).map_or(0, |next| next << 63)
                | last_after[word];
            let seeds = (detour | this[word] | before[word]) & unreached[word];
            let sum;
            (sum, carry) = unreached[word].carrying_add(seeds, carry);
            let fresh = unreached[word] & !sum | seeds;
            unreached[word] ^= fresh;
            this[word] |= fresh;
            any |= fresh;
        }
        if any != 0 {
            (found_from, found_to) = (found_from.min(row), row + 1);
        } else if row >= live.end {
            break;
        }
        before = this;
    }
    found_from..found_to
}
