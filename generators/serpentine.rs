//! One corridor: every other row is open, and the walls between have a gap at alternating ends.

use crate::{Cell, Grid, Size};

pub(super) fn draw(size: Size) -> Grid {
    let mut grid = Grid::from_words(size, |row, _| if row % 2 == 0 { u64::MAX } else { 0 });
    for row in (1..size.rows()).step_by(2) {
        // A last row of wall has its gap at the corner, where the goal is.
        let on_right = row % 4 == 1 || row + 1 == size.rows();
        grid.set_open(Cell::new(row, if on_right { size.cols() - 1 } else { 0 }), true);
    }
    grid
}
