//! A quick proof that there is no path: one end is walled into an area that fits in one word.
//!
//! Among random walls that is the usual reason. A search from the other end would flood the whole
//! maze to find it out.

use crate::{Cell, Grid, Maze};

#[inline(always)]
pub(super) fn has_enclosed_end(maze: &Maze) -> bool {
    let (grid, start, goal) = (maze.grid(), maze.start(), maze.goal());
    is_walled_in(grid, start, goal) || is_walled_in(grid, goal, start)
}

/// A cheaper [`has_enclosed_end`], which skips an end that has two or more open neighbours.
#[inline(always)]
pub(super) fn has_enclosed_dead_end(maze: &Maze) -> bool {
    let (grid, start, goal) = (maze.grid(), maze.start(), maze.goal());
    grid.ways_out(start).count_ones() < 2 && is_walled_in(grid, start, goal)
        || grid.ways_out(goal).count_ones() < 2 && is_walled_in(grid, goal, start)
}

/// Whether all that `end` can reach lies in a window of up to 64 cells that does not hold `other`.
#[inline(always)]
fn is_walled_in(grid: &Grid, end: Cell, other: Cell) -> bool {
    let (rows, cols) = (grid.size().rows(), grid.size().cols());
    if rows.min(cols) >= 8 {
        return is_walled_in_window(grid, end, other, 8, 8);
    }
    let width = if rows < 8 { 64 / rows } else { 8 }.min(cols);
    is_walled_in_window(grid, end, other, (64 / width).min(rows), width)
}

#[inline(always)]
fn is_walled_in_window(grid: &Grid, end: Cell, other: Cell, height: usize, width: usize) -> bool {
    let (rows, cols) = (grid.size().rows(), grid.size().cols());
    let top = end.row.saturating_sub(height / 2).min(rows - height);
    let left = end.col.saturating_sub(width / 2).min(cols - width);
    if (top..top + height).contains(&other.row) && (left..left + width).contains(&other.col) {
        return false;
    }

    let first_row = u64::MAX >> (64 - width);
    let (mut open, mut first_col) = (0, 0);
    // The window's columns lie in one word of each row, or in two.
    let (first, last) =
        (grid.word_of(Cell::new(top, left)), grid.word_of(Cell::new(top, left + width - 1)));
    for row in 0..height {
        let word = |index: usize| u128::from(grid.words()[index + row * grid.words_per_row()]);
        open |=
            (((word(first) | word(last) << 64) >> (left % 64)) as u64 & first_row) << (row * width);
        first_col |= 1 << (row * width);
    }
    let (last_row, last_col) = (first_row << ((height - 1) * width), first_col << (width - 1));
    let if_grid_goes_on = |goes_on: bool, side: u64| if goes_on { side } else { 0 };
    let border = if_grid_goes_on(top > 0, first_row)
        | if_grid_goes_on(top + height < rows, last_row)
        | if_grid_goes_on(left > 0, first_col)
        | if_grid_goes_on(left + width < cols, last_col);

    let mut reached = 1u64 << ((end.row - top) * width + end.col - left);
    while reached & border == 0 {
        let sideways = (reached & !last_col) << 1 | (reached & !first_col) >> 1;
        let vertical = reached.unbounded_shl(width as u32) | reached.unbounded_shr(width as u32);
        let fresh = (sideways | vertical) & open & !reached;
        if fresh == 0 {
            return true;
        }
        reached |= fresh;
    }
    false
}
