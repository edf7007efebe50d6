//! Small rooms joined by long corridors, in a depth-first tree. A sample of it finds open ground,
//! yet a search spends most of its levels in single file.

use super::backtracker;
use crate::{Cell, Grid, Size, support::Rng};

/// From one room to the next, and the side of a room.
const PITCH: usize = 15;
const ROOM: usize = 4;

pub(super) fn draw(size: Size, rng: &mut Rng) -> Grid {
    let last = size.last_cell();
    let last_room = Cell::new(last.row / PITCH * PITCH, last.col / PITCH * PITCH);
    let mut grid = Grid::from_fn(size, |cell| {
        let leads_to_corner = cell.col == last_room.col && cell.row >= last_room.row
            || cell.row == last.row && cell.col >= last_room.col;
        cell.row % PITCH < ROOM && cell.col % PITCH < ROOM || leads_to_corner
    });
    backtracker::explore(size.in_blocks_of(PITCH), rng, |room, direction| {
        let mut cell = Cell::new(room.row * PITCH, room.col * PITCH);
        for _ in 0..PITCH {
            cell = cell.step(direction);
            grid.set_open(cell, true);
        }
    });
    grid
}
