//! A perfect maze by Wilson's algorithm, which makes every tree equally likely: from each room,
//! walk at random until the tree is hit, and add the walk with its loops erased.
//!
//! On a long, thin grid a walk strays far ahead of the tree, which takes quadratic time, only for
//! that loop to be erased. So a walk turns back [`REACH`] widths ahead of where it began. The
//! effect of a boundary fades like e^(-pi x widths) along a strip, which puts the bias below that
//! of the dice. A grid less than `REACH` times as long as it is wide is not affected at all.

use super::{dice::Dice, lattice::Lattice};
use crate::{Cell, Grid, Move, Size};

const REACH: usize = 16;

pub(super) fn draw(size: Size, dice: &mut Dice) -> Grid {
    let mut lattice = Lattice::new(size);
    let rooms = lattice.rooms;
    let is_tall = rooms.rows() >= rooms.cols();
    let width = rooms.rows().min(rooms.cols());
    let along = |room: Cell| if is_tall { room.row } else { room.col };
    let mut in_tree = vec![false; rooms.cells()];
    // Keeping only the last exit from each room is what erases the loops.
    let mut exit = vec![Move::Up; rooms.cells()];
    in_tree[0] = true;

    for number in 0..rooms.cells() {
        let (length, across) = (number / width, number % width);
        let first = if is_tall { Cell::new(length, across) } else { Cell::new(across, length) };
        let mut room = first;
        while !in_tree[rooms.index(room)] {
            let direction = Move::from_bits(dice.below(4));
            let next = room.step(direction);
            if rooms.contains(next) && along(next) <= length + REACH * width {
                exit[rooms.index(room)] = direction;
                room = next;
            }
        }
        room = first;
        while !std::mem::replace(&mut in_tree[rooms.index(room)], true) {
            lattice.join(room, exit[rooms.index(room)]);
            room = room.step(exit[rooms.index(room)]);
        }
    }
    lattice.grid
}
