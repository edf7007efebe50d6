//! What kind of maze this is, judged from a few of its words.

use crate::{Cell, Maze};

/// The places sampled along the diagonal: enough to tell the kinds of maze apart, for about the cost of
/// one level of a search.
const PLACES: usize = 6;
/// Few junctions means fewer than one for so many open cells.
const CELLS_PER_JUNCTION: u32 = 5;
/// A sample that found little but wall proves nothing.
const FEWEST_OPEN: u32 = 32;
/// The rows that are looked at on each side of the start.
const ROWS_BESIDE_START: usize = 8;
/// Corridors have fewer than one inner cell for so many open cells. The densest random walls that leave a
/// way through have about one for fourteen.
const CELLS_PER_INNER_CELL: u32 = 32;

/// Whether the passages around the start are so narrow that they have few inner cells. Such a cell has all
/// four neighbours open, and a diagonal one too, which tells it from a crossing of corridors.
#[inline(always)]
pub(super) fn starts_among_corridors(maze: &Maze) -> bool {
    let (grid, start) = (maze.grid(), maze.start());
    let first = grid.word_of(Cell::new(start.row.saturating_sub(ROWS_BESIDE_START), start.col));
    let rows = grid.words()[first..].iter().step_by(grid.words_per_row());
    let (mut open, mut inner, mut up, mut here) = (0, 0, 0, 0u64);
    for &down in rows.take(2 * ROWS_BESIDE_START) {
        open += here.count_ones();
        inner += (here & up & down & here << 1 & here >> 1 & up << 1).count_ones();
        (up, here) = (here, down);
    }
    CELLS_PER_INNER_CELL * inner < open
}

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
