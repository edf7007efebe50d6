//! From each cell's distance to the canonical path.

use super::Outcome;
use crate::{Cell, Distances, MoveOrder, Path};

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
    let [first, second, third, fourth] = order.moves();
    for left in (0..moves).rev() {
        let direction = if distance(cell.step(first)) == left {
            first
        } else if distance(cell.step(second)) == left {
            second
        } else if distance(cell.step(third)) == left {
            third
        } else {
            fourth
        };
        path.push(direction);
        cell = cell.step(direction);
    }
    Outcome::Found
}
