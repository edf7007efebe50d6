//! A perfect maze by Prim's algorithm: grow a tree from one room, each time joining a random room
//! on its border.

use super::{dice::Dice, lattice::Lattice};
use crate::{Grid, Move, Size};

#[derive(Clone, Copy, PartialEq)]
enum Room {
    Outside,
    Border,
    InTree,
}

pub(super) fn draw(size: Size, dice: &mut Dice) -> Grid {
    let mut lattice = Lattice::new(size);
    let rooms = lattice.rooms;
    let mut state = vec![Room::Outside; rooms.cells()];
    let mut border = vec![dice.cell(rooms)];
    while !border.is_empty() {
        let room = border.swap_remove(dice.below(border.len()));
        let in_tree = |next| rooms.contains(next) && state[rooms.index(next)] == Room::InTree;
        if let Some(direction) = dice.direction(|direction| in_tree(room.step(direction))) {
            lattice.join(room, direction);
        }
        state[rooms.index(room)] = Room::InTree;
        for next in Move::ALL.map(|direction| room.step(direction)) {
            if rooms.contains(next) && state[rooms.index(next)] == Room::Outside {
                state[rooms.index(next)] = Room::Border;
                border.push(next);
            }
        }
    }
    lattice.grid
}
