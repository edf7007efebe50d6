//! Walls, as rows of bits.
//!
//! A row takes a whole number of 64-bit words. Column `c` is bit `c % 64` of word `c / 64`, a set
//! bit is an open cell, and the bits past the last column are clear:
//!
//! ```text
//! row of 100 cells:  word 0 = columns 63..0    word 1 = 28 zeros, columns 99..64
//! ```

use std::{fmt, str::FromStr};

use super::{Cell, Move, Size};
use crate::Error;

/// A rectangle of open cells and walls. As text it is one line a row, `.` open and `#` wall.
///
/// ```
/// use mazebench::{Cell, Grid};
///
/// let grid: Grid = "..#\n#..".parse()?;
/// assert!(grid.is_open(Cell::new(1, 2)));
/// assert_eq!(grid, Grid::from_fn(grid.size(), |cell| cell.col.wrapping_sub(cell.row) < 2));
/// # Ok::<(), mazebench::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    size: Size,
    words: Vec<u64>,
}

impl Grid {
    pub(crate) const WORDS_PER_CACHE_LINE: usize = 8;

    /// A grid whose open cells are those for which `is_open` holds, asked row after row.
    pub fn from_fn(size: Size, mut is_open: impl FnMut(Cell) -> bool) -> Self {
        Self::from_words(size, |row, word| {
            let cols = word * 64..size.cols().min(word * 64 + 64);
            cols.fold(0, |bits, col| bits | u64::from(is_open(Cell::new(row, col))) << (col % 64))
        })
    }

    /// A grid from `bits(row, word)`, asked in order. Bits past the last column are dropped.
    #[inline]
    pub(crate) fn from_words(size: Size, mut bits: impl FnMut(usize, usize) -> u64) -> Self {
        let mut grid = Self::walls(size);
        let width = grid.words_per_row();
        for (row, words) in grid.words.chunks_exact_mut(width).enumerate() {
            for (index, word) in words.iter_mut().enumerate() {
                *word = bits(row, index);
            }
            words[width - 1] &= u64::MAX >> (width * 64 - size.cols());
        }
        grid
    }

    /// A grid from the [`row_bits`](Self::row_bits) of each row in turn. Bits past the last column are ignored.
    ///
    /// # Panics
    ///
    /// Unless there is a word for every 64 columns of each row, rounded up.
    #[inline]
    pub fn from_rows(size: Size, mut words: Vec<u64>) -> Self {
        let width = size.cols().div_ceil(64);
        assert_eq!(words.len(), size.rows() * width, "the words do not fill the rows");
        let last_word = u64::MAX >> (64 * width - size.cols());
        words.iter_mut().skip(width - 1).step_by(width).for_each(|word| *word &= last_word);
        Self { size, words }
    }

    /// A grid with no open cell.
    pub(crate) fn walls(size: Size) -> Self {
        let words = vec![0; size.rows() * size.cols().div_ceil(64)];
        Self { size, words }
    }

    /// The rows and columns.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether `cell` is on the grid and not a wall.
    #[inline]
    pub fn is_open(&self, cell: Cell) -> bool {
        self.size.contains(cell) && self.words[self.word_of(cell)] >> (cell.col % 64) & 1 == 1
    }

    /// Opens `cell`, or makes it a wall.
    ///
    /// # Panics
    ///
    /// If `cell` is outside the grid.
    #[inline]
    pub fn set_open(&mut self, cell: Cell, open: bool) {
        assert!(self.size.contains(cell), "{cell} is outside the grid");
        let (index, bit) = (self.word_of(cell), cell.col % 64);
        self.words[index] = self.words[index] & !(1 << bit) | u64::from(open) << bit;
    }

    /// One row as bits, for solvers that work on many cells at once: column `c` is open if bit
    /// `c % 64` of word `c / 64` is set. The bits past the last column are clear.
    ///
    /// # Panics
    ///
    /// If `row` is outside the grid.
    #[inline]
    pub fn row_bits(&self, row: usize) -> &[u64] {
        &self.words[row * self.words_per_row()..][..self.words_per_row()]
    }

    /// Writes a byte for each cell, row after row: 1 if it is open, or else 0. That is numpy's bool.
    pub fn write_bytes(&self, bytes: &mut [u8]) {
        const ONES: u64 = u64::from_le_bytes([1; 8]);
        // Each byte keeps its own bit of the eight, which the addition carries to the byte's top.
        let spread = |words: &[u64], group: usize| {
            let bits = words[group / 8] >> (group % 8 * 8) & 0xff;
            ((((bits * ONES) & 0x8040_2010_0804_0201) + 0x7f * ONES) >> 7 & ONES).to_le_bytes()
        };
        let rows = self.words.chunks_exact(self.words_per_row());
        for (words, row) in rows.zip(bytes.chunks_exact_mut(self.size.cols())) {
            let (groups, rest) = row.as_chunks_mut();
            for (group, bytes) in groups.iter_mut().enumerate() {
                *bytes = spread(words, group);
            }
            if !rest.is_empty() {
                rest.copy_from_slice(&spread(words, groups.len())[..rest.len()]);
            }
        }
    }

    /// Every row's words, one row after another.
    #[inline]
    pub(crate) fn words(&self) -> &[u64] {
        &self.words
    }

    /// The bits past the last column must stay clear.
    #[inline]
    pub(crate) fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    #[inline]
    pub(crate) fn words_per_row(&self) -> usize {
        self.size.cols().div_ceil(64)
    }

    /// The index in [`words`](Self::words) of the word that holds `cell`.
    #[inline]
    pub(crate) fn word_of(&self, cell: Cell) -> usize {
        cell.row * self.words_per_row() + cell.col / 64
    }

    /// A bit for each move that can be made from `cell`.
    #[inline(always)]
    pub(crate) fn ways_out(&self, cell: Cell) -> u32 {
        let mut ways = 0;
        for direction in Move::ALL {
            ways |= u32::from(self.is_open(cell.step(direction))) << direction as u32;
        }
        ways
    }

    /// The grid turned upside down, so that its corners change places.
    pub(crate) fn half_turn(&self) -> Self {
        let last = self.size.last_cell();
        Self::from_fn(self.size, |cell| {
            self.is_open(Cell::new(last.row - cell.row, last.col - cell.col))
        })
    }

    pub(crate) fn count_open(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.size.all_cells().try_for_each(|cell| {
            if cell.col == 0 && cell.row > 0 {
                f.write_str("\n")?;
            }
            f.write_str(if self.is_open(cell) { "." } else { "#" })
        })
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid {}\n{self}\n", self.size)
    }
}

impl FromStr for Grid {
    type Err = Error;

    /// Reads rows of `.` and `#`, split by any white space, so that a literal may be indented.
    fn from_str(text: &str) -> Result<Self, Error> {
        let rows: Vec<&str> = text.split_whitespace().collect();
        let cols = rows.first().map_or(0, |row| row.len());
        for (index, row) in rows.iter().enumerate() {
            if let Some(stray) = row.chars().find(|symbol| !".#".contains(*symbol)) {
                return Err(Error::Invalid(format!(
                    "row {index} has {stray:?}; use . for an open cell and # for a wall"
                )));
            }
            if row.len() != cols {
                return Err(Error::Invalid(format!(
                    "row {index} has {} cells, but row 0 has {cols}",
                    row.len()
                )));
            }
        }
        let size = Size::new(rows.len(), cols)?;
        Ok(Self::from_fn(size, |cell| rows[cell.row].as_bytes()[cell.col] == b'.'))
    }
}
