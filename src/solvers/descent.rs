//! From each cell's distance to the canonical path.

use super::Outcome;
use crate::{Cell, Distances, Move, MoveOrder, Path};

/// Adds the moves from `start` to the goal, each of which is the first in `order` that leads nearer.
/// `distance` must be true on every shortest path, and may be too high elsewhere.
#[inline(always)]
pub(super) fn descend(
    start: Cell,
    order: MoveOrder,
    path: &mut Path,
    distance: impl Fn(Cell) -> u32,
) -> Outcome {
    let (mut cell, moves) = (start, distance(start));
    if moves == Distances::NONE {
        return Outcome::NoPath;
    }
    for left in (0..moves).rev() {
        let direction = first_nearer(cell, left, order, &distance);
        path.push(direction);
        cell = cell.step(direction);
    }
    Outcome::Found
}

/// The first move in `order` from `cell` to a neighbour whose distance is `left`. There must be one.
#[inline(always)]
pub(super) fn first_nearer(
    cell: Cell,
    left: u32,
    order: MoveOrder,
    distance: &impl Fn(Cell) -> u32,
) -> Move {
    let [first, second, third, fourth] = order.moves();
    for direction in [first, second, third] {
        if distance(cell.step(direction)) == left {
            return direction;
        }
    }
    fourth
}
