//! The *ties* of a search of rooms, which are the rooms with two ways that look equally short.
//!
//! A perfect maze has none, and each loop adds one. They are the only places where a better path can hide, so
//! they show when one search is enough. `posts.rs` has one use for them, and the other is a goal in a door.
//!
//! Such a goal has a room on either side, and a search can start from only one colour of the chessboard.
//! So the search from one room reaches the other a step late, and so does every way through that room.
//! That does no harm if the two ways of each tie join again before they come to the goal's door, as they
//! mostly do where a few doors have been knocked out of a perfect maze.

use super::{
    graph::Graph,
    move_planes::{MovePlanes, address_of, node_at, strides},
    shape::{SIDE, Shape, TileKernel},
    tile::Tile,
    tiled_grid::TiledGrid,
};
use crate::{Cell, Move, MoveOrder};

/// Each tie costs a short walk. With more ties than this, a second search costs less.
const MOST_TIES: usize = 8;

/// Lists the cells of the last search's ties, unless there are too many. It leaves out a tie whose two
/// ways only go round one of `posts`.
pub(super) struct FindTies<'a> {
    pub(super) tiled: &'a mut TiledGrid,
    pub(super) graph: &'a Graph<'a>,
    pub(super) order: MoveOrder,
    pub(super) posts: &'a [Cell],
}

impl TileKernel for FindTies<'_> {
    type Output = Option<Vec<Cell>>;

    #[inline(always)]
    fn run<S: Shape>(self, lanes: S::Lanes) -> Option<Vec<Cell>> {
        let Self { tiled, graph, order, posts } = self;
        let ([down, across], mut found) = (tiled.spans::<S>(), Vec::new());
        for tile in tiled.loaded() {
            tile.moves::<S>(lanes, order);
            let Cell { row: top, col: left } = tile.origin;
            for tie in ties_of::<S>(tile) {
                if down.owns(top, tie.row)
                    && across.owns(left, tie.col)
                    && !post_between_ways::<S>(tile, graph, tie)
                        .is_some_and(|post| posts.contains(&post))
                {
                    (found.len() < MOST_TIES).then_some(())?;
                    found.push(graph.cell_of(tie));
                }
            }
        }
        Some(found)
    }
}

/// If a tie has just two ways, which join again in the room beyond a post, the cell of that post.
#[inline(never)]
fn post_between_ways<S: Shape>(tile: &Tile, graph: &Graph, tie: Cell) -> Option<Cell> {
    let mut ways = Move::ALL.into_iter().filter(|&way| leads_nearer::<S>(tile, graph, tie, way));
    let (one, other) = (ways.next()?, ways.next()?);
    let do_join = leads_nearer::<S>(tile, graph, tie.step(one), other)
        && leads_nearer::<S>(tile, graph, tie.step(other), one);
    (do_join && ways.next().is_none()).then(|| graph.cell_of(tie).step(one).step(other))
}

/// Whether a path through `other_room` might have been missed. The tile must hold the whole maze, and
/// its moves must have been chosen.
#[inline(always)]
pub(super) fn may_hide_a_path<S: Shape>(tile: &Tile, graph: &Graph, other_room: Cell) -> bool {
    let ties = tile.ties.iter().flat_map(|plane| &plane[..S::WORDS]);
    match ties.map(|word| word.count_ones() as usize).sum() {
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
    for tie in ties_of::<S>(tile) {
        let mut chosen = address(tie);
        planes.step(&mut chosen);
        for way in Move::ALL.into_iter().filter(|&way| leads_nearer::<S>(tile, graph, tie, way)) {
            // The two are equally far from the goal, so they meet there at the latest.
            let (mut one, mut other) = (chosen, address(tie.step(way)));
            while !is_same(one, other) {
                if is_same(one, address(room)) || is_same(other, address(room)) {
                    return true;
                }
                planes.step(&mut one);
                planes.step(&mut other);
            }
        }
    }
    false
}

/// The ties of a tile whose moves have been chosen.
#[inline(always)]
fn ties_of<S: Shape>(tile: &Tile) -> impl Iterator<Item = Cell> {
    let words = (0..2).flat_map(|colour| (colour * SIDE..).zip(&tile.ties[colour][..S::WORDS]));
    words.filter(|&(_, &word)| word != 0).flat_map(move |(index, &word)| {
        let rest = |word: &u64| Some(word & (word - 1)).filter(|&rest| rest != 0);
        std::iter::successors(Some(word), rest).map(move |word| {
            let Cell { row, col } = node_at::<S>(64 * index as u32 + word.trailing_zeros());
            Cell::new(tile.origin.row + row, tile.origin.col + col)
        })
    })
}

#[inline(always)]
fn leads_nearer<S: Shape>(tile: &Tile, graph: &Graph, room: Cell, way: Move) -> bool {
    graph.leads(room, way) && tile.is_nearer::<S>(room.step(way), room)
}
