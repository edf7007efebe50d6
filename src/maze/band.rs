//! Any 64 neighbouring columns of a grid, as a word for each row.

use std::ops::Range;

use super::Grid;

/// Bit 0 of a word is the band's first column. Columns off the grid are walls.
#[derive(Clone, Copy)]
pub(crate) struct Band<'a> {
    grid: &'a Grid,
    /// The band lies across this word of a row and the next, in these bits of each.
    word: usize,
    masks: [u64; 2],
    shift: u32,
}

impl<'a> Band<'a> {
    #[inline(always)]
    pub(crate) fn new(grid: &'a Grid, first_col: isize) -> Self {
        let (width, shift, first_word) =
            (grid.words_per_row(), first_col as u32 % 64, first_col >> 6);
        let word = (first_word.max(0) as usize).min(width.saturating_sub(2));
        let mask = |word: usize| match word as isize - first_word {
            0 if word < width => u64::MAX << shift,
            1 if word < width => !(u64::MAX << shift),
            _ => 0,
        };
        Self { grid, word, masks: [mask(word), mask(word + 1)], shift }
    }

    /// The band's part of one row's words.
    #[inline(always)]
    pub(crate) fn of(self, row: &[u64]) -> u64 {
        let second = row.get(self.word + 1).copied().unwrap_or(0);
        (row[self.word] & self.masks[0] | second & self.masks[1]).rotate_right(self.shift)
    }

    /// Writes a word for each of `rows`, from the last if `is_upside_down`.
    #[inline(always)]
    pub(crate) fn read(self, rows: Range<usize>, is_upside_down: bool, words: &mut [u64]) {
        // With the width a constant, the loops vectorise.
        match self.grid.words_per_row() {
            1 => Self { word: 0, ..self }.read_with(1, rows, is_upside_down, words),
            2 => Self { word: 0, ..self }.read_with(2, rows, is_upside_down, words),
            width => self.read_with(width, rows, is_upside_down, words),
        }
    }

    #[inline(always)]
    fn read_with(self, width: usize, rows: Range<usize>, is_upside_down: bool, words: &mut [u64]) {
        let rows = self.grid.words()[rows.start * width..rows.end * width].chunks_exact(width);
        if is_upside_down {
            words.iter_mut().rev().zip(rows).for_each(|(word, row)| *word = self.of(row));
        } else {
            words.iter_mut().zip(rows).for_each(|(word, row)| *word = self.of(row));
        }
    }
}
