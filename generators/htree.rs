//! An H-fractal, entered at its centre. All its leaves are equally far away, so a search holds them
//! in its queue at once, and the queue grows with the area rather than the side.
//!
//! On a side of 2^k - 1, an H of half-width 2^(k-2) stands at the centre, and each tip carries an H
//! of half the width, down to 2. Each last tip then sprouts wherever that touches nothing else.
//! Other sizes are cropped from the next larger one, about its centre.

use crate::{Cell, Grid, Maze, Move, Size, maze::Distances};

pub(super) fn draw(size: Size, index: u64) -> Maze {
    let turned = index % 2 == 1;
    let span = (size.rows().max(size.cols()) + 1).next_power_of_two().max(4);
    // The fractal is symmetric, so a half turn only changes which side loses the odd cell.
    let margin = |side: usize| 1 + (span - 1 - side + usize::from(turned)) / 2;
    let (top, left) = (margin(size.rows()), margin(size.cols()));
    let grid =
        Grid::from_fn(size, |cell| is_open(Cell::new(cell.row + top, cell.col + left), span));
    let centre = Cell::new(span / 2 - top, span / 2 - left);
    let (_, goal) = Distances::by_plain_search(&grid, centre);
    Maze::new(grid, centre, goal).expect("the crop holds the centre")
}

/// Here cells count from 1, so that a coordinate's lowest set bit is the size of its H.
fn is_open(cell: Cell, span: usize) -> bool {
    let is_tip = |cell: Cell| cell.row % 4 == 2 && cell.col % 4 == 2;
    let is_drawn = |cell| is_tip(cell) || is_on_an_h(cell, span);
    let around = Move::ALL.map(|direction| cell.step(direction));
    is_drawn(cell)
        || around.into_iter().any(is_tip)
            && around.into_iter().filter(|&next| is_drawn(next)).count() == 1
}

fn is_on_an_h(Cell { row, col }: Cell, span: usize) -> bool {
    let lowest_bit = |coordinate: usize| coordinate & coordinate.wrapping_neg();
    // The Hs of half-width w repeat every 4w cells, and each covers w to 3w of that.
    let is_on_stroke = |half_width: usize, along: usize| {
        (2..=span / 4).contains(&half_width)
            && (half_width..=3 * half_width).contains(&(along & (4 * half_width - 1)))
    };
    is_on_stroke(lowest_bit(row) / 2, col) || is_on_stroke(lowest_bit(col), row)
}
