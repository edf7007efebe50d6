//! What kind of maze this is, judged from a few words spread along the grid's diagonal.

use crate::Maze;

/// The places sampled: enough to tell the kinds of maze apart, for about the cost of one level of a search.
const PLACES: usize = 6;
/// Few junctions means fewer than one for so many open cells.
const CELLS_PER_JUNCTION: u32 = 5;
/// A sample that found little but wall proves nothing.
const FEWEST_OPEN: u32 = 32;

/// Whether the sample has so few junctions that paths will wind too much for the sweep. A junction
/// is a cell with three or four open neighbours.
#[inline(always)]
pub(super) fn has_few_junctions(maze: &Maze) -> bool {
    let (words, width, size) = (maze.grid().words(), maze.grid().words_per_row(), maze.size());
    let at = |index: usize| words.get(index).copied().unwrap_or(0);
    let (mut open, mut junctions) = (0, 0);
    for place in 0..PLACES {
        // The last word of a row may hold very few cells, so it is seldom the one taken.
        let word = size.cols() * place / PLACES / 64;
        let index = (size.rows() - 1) * (2 * place + 1) / (2 * PLACES) * width + word;
        // Two rows together, as in a perfect maze only every other one has junctions.
        let rows =
            [at(index.wrapping_sub(width)), at(index), at(index + width), at(index + 2 * width)];
        for [up, here, down] in [[rows[0], rows[1], rows[2]], [rows[1], rows[2], rows[3]]] {
            let (left, right) = (here << 1, here >> 1);
            let three_ways = up & down & (left | right) | left & right & (up | down);
            open += here.count_ones();
            junctions += (here & three_ways).count_ones();
        }
    }
    CELLS_PER_JUNCTION * junctions < open && open >= FEWEST_OPEN
}
