//! A perfect maze by Prim's algorithm: grow a tree from one room, each time joining a random room
//! on its border.

use super::{lattice::Lattice, marks::Marks};
use crate::{Grid, Move, Size, support::Rng};

const OUTSIDE: u8 = 1;
const BORDER: u8 = 2;
const IN_TREE: u8 = 3;

pub(super) fn draw(size: Size, rng: &mut Rng) -> Grid {
    let mut lattice = Lattice::new(size);
    let rooms = lattice.rooms;
    let mut state = Marks::new(rooms, OUTSIDE);
    let mut border = vec![rng.cell(rooms)];
    while !border.is_empty() {
        let room = border.swap_remove(rng.below(border.len()));
        let index = state.index(room);
        if let Some(direction) =
            rng.direction(|direction| state.bytes[state.beside(index, direction)] == IN_TREE)
        {
            lattice.join(room, direction);
        }
        state.bytes[index] = IN_TREE;
        // Whether a neighbour is new is a coin toss, so each is pushed, and then kept or not.
        for direction in Move::ALL {
            let next = state.beside(index, direction);
            let is_new = state.bytes[next] == OUTSIDE;
            state.bytes[next] += (BORDER - OUTSIDE) * u8::from(is_new);
            border.push(room.step(direction));
            border.truncate(border.len() - usize::from(!is_new));
        }
    }
    lattice.grid
}
