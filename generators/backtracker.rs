//! A perfect maze by depth-first search: walk to a random new room, and back up when there is none.
//! The way back is a stack on the heap.

use super::{lattice::Lattice, marks::Marks};
use crate::{Cell, Grid, Move, Size, support::Rng};

pub(super) fn draw(size: Size, rng: &mut Rng) -> Grid {
    let mut lattice = Lattice::new(size);
    explore(lattice.rooms, rng, |room, direction| lattice.join(room, direction));
    lattice.grid
}

/// Calls `join` for each edge of a random depth-first tree over `rooms`.
pub(super) fn explore(rooms: Size, rng: &mut Rng, mut join: impl FnMut(Cell, Move)) {
    let mut unseen = Marks::new(rooms, 1);
    let mut way_back: Vec<Move> = Vec::new();
    let mut room = rng.cell(rooms);
    loop {
        let index = unseen.index(room);
        unseen.bytes[index] = 0;
        if let Some(direction) =
            rng.direction(|direction| unseen.bytes[unseen.beside(index, direction)] == 1)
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
