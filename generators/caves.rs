//! Caves from a cellular automaton: scatter walls, then let each cell follow the majority of the
//! 3x3 block around it, a few times. The outside counts as open, which keeps corners from filling.

use super::random;
use crate::{Grid, Size, support::Rng};

const DENSITY: f64 = 0.47;
const GENERATIONS: usize = 4;

pub(super) fn draw(size: Size, rng: &mut Rng) -> Grid {
    (0..GENERATIONS).fold(random::draw(size, DENSITY, rng), |grid, _| smooth(&grid))
}

/// One generation, counting for 64 cells at once.
pub(super) fn smooth(grid: &Grid) -> Grid {
    let size = grid.size();
    let walls = |row: usize, word: usize| {
        if row >= size.rows() || word >= grid.words_per_row() {
            return 0;
        }
        let in_row = (size.cols() - word * 64).min(64);
        !grid.row_bits(row)[word] & u64::MAX >> (64 - in_row)
    };
    Grid::from_words(size, |row, word| {
        // `more_than[n]` marks the cells whose block has shown more than n walls so far.
        let mut more_than = [0; 5];
        for row in [row.wrapping_sub(1), row, row + 1] {
            let here = walls(row, word);
            let left = here << 1 | walls(row, word.wrapping_sub(1)) >> 63;
            let right = here >> 1 | walls(row, word + 1) << 63;
            for wall in [left, here, right] {
                for count in (1..5).rev() {
                    more_than[count] |= more_than[count - 1] & wall;
                }
                more_than[0] |= wall;
            }
        }
        !more_than[4]
    })
}
