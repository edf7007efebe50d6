//! What kind of maze this is, judged from a few words spread along the grid's diagonal.

use crate::Grid;

/// Enough to tell the kinds of maze apart, for about what one level of a search costs.
const PLACES: usize = 6;
/// With up to about a third of the cells walls, paths need few detours.
const OPEN_GROUND_PERCENT: u32 = 65;
/// Wide corridors are as open, but have fewer junctions.
const CELLS_PER_JUNCTION_ON_OPEN_GROUND: u32 = 4;

#[derive(Default)]
pub(super) struct Sample {
    cells: u32,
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
            sample.cells += (size.rows().min(2) * (size.cols() - word * 64).min(64)) as u32;
        }
        sample
    }

    pub(super) fn has_no_walls(&self) -> bool {
        self.open == self.cells
    }

    pub(super) fn is_open_ground(&self) -> bool {
        100 * self.open >= OPEN_GROUND_PERCENT * self.cells
            && self.has_a_junction_in(CELLS_PER_JUNCTION_ON_OPEN_GROUND)
    }

    pub(super) fn has_a_junction_in(&self, open_cells: u32) -> bool {
        open_cells * self.junctions > self.open
    }
}
