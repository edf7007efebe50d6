//! Whether one search is enough for a goal in a door.
//!
//! Such a goal has a room on either side, and a search can start from only one colour of the chessboard.
//! So the search from one room reaches the other a step late, and so does every way through that room.
//! That can hide a better path only at a *tie*: a room with two ways that look equally short. It does no
//! harm even there if the two ways join again before they come to the goal's door, as they mostly do
//! where a few doors have been knocked out of a perfect maze.

use super::{
    graph::Graph,
    move_planes::{MovePlanes, address_of, node_at, strides},
    shape::{SIDE, Shape},
    tile::Tile,
};
use crate::{Cell, Move};

/// Each tie costs a short walk. With more ties than this, a second search costs less.
const MOST_TIES: u32 = 8;

/// Whether a path through `other_room` might have been missed. The tile must hold the whole maze, and
/// its moves must have been chosen.
#[inline(always)]
pub(super) fn may_hide_a_path<S: Shape>(tile: &Tile, graph: &Graph, other_room: Cell) -> bool {
    let ties = tile.ties.iter().flat_map(|plane| &plane[..S::WORDS]);
    match ties.map(|word| word.count_ones()).sum() {
        0 => false,
        1..=MOST_TIES => has_loop_through::<S>(tile, graph, other_room),
        _ => true,
    }
}

/// Whether, at any tie, just one of two ways goes through `room`.
#[inline(never)]
fn has_loop_through<S: Shape>(tile: &Tile, graph: &Graph, room: Cell) -> bool {
    let [low, high] = tile.chosen_moves();
    let planes = MovePlanes::new([low, high], const { &strides::<S>() });
    let address = |node: Cell| u32::from(address_of::<S>(node.row, node.col));
    let is_same = |one: u32, other: u32| one as u16 == other as u16;
    for (index, &word) in tile.ties.as_flattened().iter().enumerate() {
        let mut ties = if index % SIDE < S::WORDS { word } else { 0 };
        while ties != 0 {
            let tie = node_at::<S>(64 * index as u32 + ties.trailing_zeros());
            ties &= ties - 1;
            let mut chosen = address(tie);
            planes.step(&mut chosen);
            for direction in Move::ALL {
                let next = tie.step(direction);
                if !graph.leads(tie, direction) || !tile.is_nearer::<S>(next, tie) {
                    continue;
                }
                // The two are equally far from the goal, so they meet there at the latest.
                let (mut one, mut other) = (chosen, address(next));
                while !is_same(one, other) {
                    if is_same(one, address(room)) || is_same(other, address(room)) {
                        return true;
                    }
                    planes.step(&mut one);
                    planes.step(&mut other);
                }
            }
        }
    }
    false
}
