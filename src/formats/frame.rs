//! The wall round a maze.

use crate::{Cell, Grid};

/// The first cell of each gap in the outer wall, in reading order, if there are just two.
pub(super) fn two_gaps(grid: &Grid) -> Option<[Cell; 2]> {
    let Cell { row: bottom @ 2.., col: right @ 2.. } = grid.size().last_cell() else { return None };
    let top = (0..right).map(|col| (0, col)).chain((0..bottom).map(|row| (row, right)));
    let back =
        (1..=right).rev().map(|col| (bottom, col)).chain((1..=bottom).rev().map(|row| (row, 0)));
    let mut round: Vec<Cell> = top.chain(back).map(|(row, col)| Cell::new(row, col)).collect();
    // A gap may go round the corner at which the walk began.
    let wall = round.iter().position(|&cell| !grid.is_open(cell))?;
    round.rotate_left(wall);
    let gaps = round.split(|&cell| !grid.is_open(cell)).filter_map(|gap| gap.iter().copied().min());
    let [one, other] = gaps.take(3).collect::<Vec<_>>().try_into().ok()?;
    Some([one.min(other), one.max(other)])
}
