//! A perfect maze by depth-first search: walk to a random new room, and back up when there is none.
//! The way back is a stack on the heap.

use super::{dice::Dice, lattice::Lattice, marks::Marks};
use crate::{Cell, Grid, Move, Size};

pub(super) fn draw(size: Size, dice: &mut Dice) -> Grid {
    let mut lattice = Lattice::new(size);
    explore(lattice.rooms, dice, |room, direction| lattice.join(room, direction));
    lattice.grid
}

/// Calls `join` for each edge of a random depth-first tree over `rooms`.
pub(super) fn explore(rooms: Size, dice: &mut Dice, mut join: impl FnMut(Cell, Move)) {
    let mut unseen = Marks::new(rooms, 1);
    let mut way_back: Vec<Move> = Vec::new();
    let mut room = dice.cell(rooms);
    loop {
        let index = unseen.index(room);
        unseen.bytes[index] = 0;
        if let Some(direction) =
            dice.direction(|direction| unseen.bytes[unseen.beside(index, direction)] == 1)
        {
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
