//! Square rooms joined by doors. A random tree of doors connects them all, and each other wall has
//! a door by the toss of a coin.

use super::backtracker;
use crate::{Cell, Grid, Move, Size, support::Rng};

/// The side of a room, with its wall.
const PITCH: usize = 10;

pub(super) fn draw(size: Size, rng: &mut Rng) -> Grid {
    let rooms = size.in_blocks_of(PITCH);
    // The last room of a row or column has no far wall, and takes whatever space is left.
    let is_wall = |at: usize, side: usize| at % PITCH == PITCH - 1 && at + 1 < side;
    let mut grid = Grid::from_fn(size, |cell| {
        !is_wall(cell.row, size.rows()) && !is_wall(cell.col, size.cols())
    });

    // For each room, whether it must have a door below, and one to the right.
    let mut needed = vec![[false; 2]; rooms.cells()];
    backtracker::explore(rooms, rng, |room, direction| {
        let first = room.min(room.step(direction));
        let is_sideways = matches!(direction, Move::Left | Move::Right);
        needed[rooms.index(first)][usize::from(is_sideways)] = true;
    });

    for (room, [below, beside]) in rooms.all_cells().zip(needed) {
        let (top, left) = (room.row * PITCH, room.col * PITCH);
        if room.row + 1 < rooms.rows() && (below || rng.below(2) == 0) {
            let col = left + rng.below((size.cols() - left).min(PITCH - 1));
            grid.set_open(Cell::new(top + PITCH - 1, col), true);
        }
        if room.col + 1 < rooms.cols() && (beside || rng.below(2) == 0) {
            let row = top + rng.below((size.rows() - top).min(PITCH - 1));
            grid.set_open(Cell::new(row, left + PITCH - 1), true);
        }
    }
    grid
}
