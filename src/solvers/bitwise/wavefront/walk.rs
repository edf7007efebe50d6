//! One path from the start to the goal, through as many tiles as it takes.

use super::{
    move_planes::{MovePlanes, address_of, node_at, strides},
    shape::{LEVELS, Shape},
    tiled_grid::TiledGrid,
};
use crate::{Cell, Move, MoveOrder, Path};

/// Adds the moves to `path`. `start` may be a level nearer than the node that was searched for.
#[inline(always)]
pub(super) fn walk<S: Shape>(
    lanes: S::Lanes,
    tiled: &mut TiledGrid,
    [start, goal]: [Cell; 2],
    order: MoveOrder,
    path: &mut Path,
) {
    let [down, across] = tiled.spans::<S>();
    let (earlier, moves_per_step) = (path.len(), 1 + usize::from(S::HAS_DOORS));
    // The search stopped within `LEVELS` levels of reaching the start. So the path has at least
    // `fewest` steps, and at most `mosaic.levels`.
    let fewest = tiled.levels.saturating_sub(LEVELS);
    path.0.resize(earlier + moves_per_step * (tiled.levels + 1), Move::Up);
    let (mut node, mut made) = (start, 0);

    while node != goal {
        // As many steps as can neither pass the goal nor leave the tile.
        let to_goal = node.row.abs_diff(goal.row) + node.col.abs_diff(goal.col);
        let in_tile = down.steps_within_tile(node.row).min(across.steps_within_tile(node.col));
        let steps = to_goal.max(fewest.saturating_sub(made)).min(in_tile);

        let tile = tiled.owner_of::<S>(node).expect("the search came this way");
        let origin = tile.origin;
        let [low, high] = tile.moves::<S>(lanes, order);
        let move_planes = MovePlanes::new([low, high], const { &strides::<S>() });
        let mut address = u32::from(address_of::<S>(node.row - origin.row, node.col - origin.col));
        for step in
            path.0[earlier + moves_per_step * made..].chunks_exact_mut(moves_per_step).take(steps)
        {
            step.fill(move_planes.step(&mut address));
        }
        let Cell { row, col } = node_at::<S>(address);
        (node, made) = (Cell::new(origin.row + row, origin.col + col), made + steps);
    }
    path.0.truncate(earlier + moves_per_step * made);
}

/// Adds the moves that lead from the last room to a goal in a door or a post. A path that came into
/// that room by the goal's own door takes its last move back.
#[inline(always)]
pub(super) fn add_tail(path: &mut Path, tail: [Option<Move>; 2]) {
    for direction in tail.into_iter().flatten() {
        if path.0.pop_if(|last| *last == direction.opposite()).is_none() {
            path.push(direction);
        }
    }
}
