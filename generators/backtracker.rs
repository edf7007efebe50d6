//! A perfect maze by depth-first search: walk to a random new room, and back up when there is none.
//! The way back is a stack on the heap.

use super::{dice::Dice, lattice::Lattice};
use crate::{Cell, Grid, Move, Size};

pub(super) fn draw(size: Size, dice: &mut Dice) -> Grid {
    let mut lattice = Lattice::new(size);
    explore(lattice.rooms, dice, |room, direction| lattice.join(room, direction));
    lattice.grid
}

/// Calls `join` for each edge of a random depth-first tree over `rooms`.
pub(super) fn explore(rooms: Size, dice: &mut Dice, mut join: impl FnMut(Cell, Move)) {
    let mut seen = vec![false; rooms.cells()];
    let mut way_back: Vec<Move> = Vec::new();
    let mut room = dice.cell(rooms);
    loop {
        seen[rooms.index(room)] = true;
        let is_new = |next| rooms.contains(next) && !seen[rooms.index(next)];
        if let Some(direction) = dice.direction(|direction| is_new(room.step(direction))) {
            join(room, direction);
            way_back.push(direction.opposite());
            room = room.step(direction);
        } else if let Some(back) = way_back.pop() {
            room = room.step(back);
        } else {
            return;
        }
    }
}
