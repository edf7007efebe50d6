//! One corridor two cells wide, row by row. Its frontier is too narrow for vectors to pay, and too
//! wide to be followed without a queue.

use crate::{Grid, Size};

pub(super) fn draw(size: Size) -> Grid {
    Grid::from_fn(size, |cell| {
        // A last row of wall has its gap at the corner, where the goal is.
        let on_right = cell.row % 6 == 2 || cell.row + 1 == size.rows();
        cell.row % 3 != 2 || if on_right { cell.col + 2 >= size.cols() } else { cell.col < 2 }
    })
}
