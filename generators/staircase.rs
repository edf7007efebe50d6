//! One zigzag corridor through two thirds of the cells: every third anti-diagonal is a wall, with a
//! gap at alternating ends. Its long path is what overflows a recursive printer.

use crate::{Cell, Grid, Size};

pub(super) fn draw(size: Size) -> Grid {
    let last = size.last_cell();
    let mut grid = Grid::from_fn(size, |cell| (cell.row + cell.col) % 3 != 2);
    for diagonal in (2..=last.row + last.col).step_by(3) {
        let (top, bottom) = (diagonal.saturating_sub(last.col), diagonal.min(last.row));
        let row = if diagonal % 2 == 0 { top } else { bottom };
        grid.set_open(Cell::new(row, diagonal - row), true);
    }
    grid
}
