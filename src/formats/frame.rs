//! The wall round a maze.

use crate::{Cell, Grid, Size};

/// The first cell of each gap in the outer wall, in reading order, if there are just two.
pub(super) fn two_gaps(grid: &Grid) -> Option<[Cell; 2]> {
    let mut round = outline(grid.size())?;
    // A gap may go round the corner at which the walk began.
    let wall = round.iter().position(|&cell| !grid.is_open(cell))?;
    round.rotate_left(wall);
    let gaps = round.split(|&cell| !grid.is_open(cell)).filter_map(|gap| gap.iter().copied().min());
    let [one, other] = gaps.take(3).collect::<Vec<_>>().try_into().ok()?;
    Some([one.min(other), one.max(other)])
}

/// The top left cell of a frame with two gaps that has an open margin all round, and the frame with
/// all that is in it.
pub(super) fn within_margin(grid: &Grid) -> Option<(Cell, Grid)> {
    let (rows, cols) = (grid.size().rows(), grid.size().cols());
    let is_wall = |row, col| !grid.is_open(Cell::new(row, col));
    let row_has_wall = |&row: &usize| (0..cols).any(|col| is_wall(row, col));
    let col_has_wall = |&col: &usize| (0..rows).any(|row| is_wall(row, col));
    let top = (0..rows).find(row_has_wall).filter(|&row| row > 0)?;
    let bottom = (0..rows).rfind(row_has_wall).filter(|&row| row + 1 < rows)?;
    let left = (0..cols).find(col_has_wall).filter(|&col| col > 0)?;
    let right = (0..cols).rfind(col_has_wall).filter(|&col| col + 1 < cols)?;
    let size = Size::new(bottom + 1 - top, right + 1 - left).ok()?;
    let framed = Grid::from_fn(size, |cell| !is_wall(top + cell.row, left + cell.col));
    // Two obstacles on open ground leave two gaps as well, but wide ones.
    let round = outline(size)?;
    let is_mostly_wall =
        4 * round.iter().filter(|&&cell| framed.is_open(cell)).count() < round.len();
    two_gaps(&framed).filter(|_| is_mostly_wall).map(|_| (Cell::new(top, left), framed))
}

/// The outermost cells, clockwise, if there are any inside them.
fn outline(size: Size) -> Option<Vec<Cell>> {
    let Cell { row: bottom @ 2.., col: right @ 2.. } = size.last_cell() else { return None };
    let top = (0..right).map(|col| (0, col)).chain((0..bottom).map(|row| (row, right)));
    let back =
        (1..=right).rev().map(|col| (bottom, col)).chain((1..=bottom).rev().map(|row| (row, 0)));
    Some(top.chain(back).map(|(row, col)| Cell::new(row, col)).collect())
}
