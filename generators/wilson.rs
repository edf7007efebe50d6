//! A perfect maze by Wilson's algorithm, which makes every tree equally likely: from each room,
//! walk at random until the tree is hit, and add the walk with its loops erased.
//!
//! On a long, thin grid a walk strays far ahead of the tree, which takes quadratic time, only for
//! that loop to be erased. So a walk turns back [`REACH`] widths ahead of where it began. The
//! effect of a boundary fades like e^(-pi x widths) along a strip, which puts the bias below that
//! of the rng. A grid less than `REACH` times as long as it is wide is not affected at all.

use super::{lattice::Lattice, marks::Marks};
use crate::{Cell, Grid, Move, Size, support::Rng};

const REACH: usize = 16;
const IN_TREE: u8 = 1;
/// With a move added, a room outside the tree that was last left by that move. Keeping only the
/// last is what erases the loops.
const LEFT_BY: u8 = 4;

pub(super) fn draw(size: Size, rng: &mut Rng) -> Grid {
    let mut lattice = Lattice::new(size);
    let rooms = lattice.rooms;
    // The marks run along the longer side, so that one comparison of indices turns a walk back.
    let is_tall = rooms.rows() >= rooms.cols();
    let lengthwise = |room: Cell| if is_tall { room } else { Cell::new(room.col, room.row) };
    let (length, width) = (rooms.rows().max(rooms.cols()), rooms.rows().min(rooms.cols()));
    let strip = Size::new(length, width).expect("it is as large as the rooms");
    let mut marks = Marks::new(strip, LEFT_BY);
    let origin = marks.index(Cell::new(0, 0));
    let deltas = Move::ALL.map(|direction| {
        let turned = Move::from_bits(direction as usize ^ if is_tall { 0 } else { 2 });
        marks.beside(origin, turned).wrapping_sub(origin)
    });
    marks.bytes[origin] = IN_TREE;

    for first in strip.all_cells() {
        let too_far = marks.index(Cell::new(first.row + REACH * width + 1, 0));
        let mut index = marks.index(first);
        while marks.bytes[index] != IN_TREE {
            let direction = rng.below(4);
            let next = index.wrapping_add(deltas[direction % 4]);
            if next < too_far && marks.bytes[next] != 0 {
                marks.bytes[index] = LEFT_BY + direction as u8;
                index = next;
            }
        }
        let (mut room, mut index) = (lengthwise(first), marks.index(first));
        while let exit @ LEFT_BY.. = std::mem::replace(&mut marks.bytes[index], IN_TREE) {
            let direction = Move::from_bits(exit.into());
            lattice.join(room, direction);
            (room, index) = (room.step(direction), index.wrapping_add(deltas[direction as usize]));
        }
    }
    lattice.grid
}
