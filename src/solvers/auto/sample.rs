//! What kind of maze this is, judged from a few words spread along the grid's diagonal.

use crate::Grid;

/// Enough to tell the kinds of maze apart, for about what one level of a search costs.
const PLACES: usize = 6;
const FEWEST_OPEN: u32 = 32;

#[derive(Default)]
pub(super) struct Sample {
    open: u32,
    /// Open cells with three or four open neighbours.
    junctions: u32,
}

impl Sample {
    #[inline(always)]
    pub(super) fn of(grid: &Grid) -> Self {
        let (words, width, size) = (grid.words(), grid.words_per_row(), grid.size());
        let at = |index: usize| words.get(index).copied().unwrap_or(0);
        let mut sample = Self::default();
        for place in 0..PLACES {
            // The last word of a row may hold very few cells, so it is seldom the one taken.
            let word = size.cols() * place / PLACES / 64;
            let index = (size.rows() - 1) * (2 * place + 1) / (2 * PLACES) * width + word;
            // Two rows together, as in a perfect maze only every other one has junctions.
            let rows = [
                at(index.wrapping_sub(width)),
                at(index),
                at(index + width),
                at(index + 2 * width),
            ];
            for [up, here, down] in [[rows[0], rows[1], rows[2]], [rows[1], rows[2], rows[3]]] {
                let (left, right) = (here << 1, here >> 1);
                let three_ways = up & down & (left | right) | left & right & (up | down);
                sample.open += here.count_ones();
                sample.junctions += (here & three_ways).count_ones();
            }
        }
        sample
    }

    /// Whether there is less than one junction in this many open cells. A sample that found little
    /// but wall proves nothing.
    pub(super) fn is_corridors(&self, open_cells: u32) -> bool {
        open_cells * self.junctions < self.open && self.open >= FEWEST_OPEN
    }
}
