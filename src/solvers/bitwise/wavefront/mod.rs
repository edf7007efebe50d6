//! Breadth-first search a whole level at a time: `reached = neighbours(reached) & open`.
//!
//! The search runs from the goal, and the path is then read off from the start. `tile.rs` has the
//! kernel, so read that next. This file deals with the ends of a maze, and chooses the shape of tile.
//!
//! A level costs the same however few cells it finds. So this wins where the frontier is wide, as
//! among random walls and in branching mazes, and loses in a single corridor.
//!
//! A small maze is one tile. A larger one is split into tiles that overlap by 16 cells. The search
//! advances one cell a level, so each tile can run 8 levels alone and still be exact in the part
//! that it owns. It then passes what it found in the overlaps to its neighbours, and wakes them.
//! Only tiles that are awake cost anything, and a tile is not even loaded until it is woken.
//!
//! A maze on a [`Lattice`] is searched by its rooms, with the same tiles.
//!
//! | File | Job |
//! |---|---|
//! | `graph.rs`, `lattice.rs` | The nodes to search: cells, or rooms |
//! | `shape.rs`, `tile.rs` | How a tile lies in vectors, and one level within it |
//! | `tiled_grid.rs`, `packed_tile.rs` | One maze on many tiles, and many mazes on one |
//! | `move_planes.rs`, `walk.rs`, `walks.rs` | From levels to moves, and on to one path or several at once |
//! | `posts.rs` | A lattice with a few posts knocked out |
//! | `ties.rs` | The rooms with two shortest ways, where a search of rooms may have missed a path |
//! | `field.rs` | From levels to every cell's distance |

mod field;
mod graph;
mod lattice;
mod move_planes;
mod packed_tile;
mod posts;
mod shape;
mod ties;
mod tile;
mod tiled_grid;
mod walk;
mod walks;

use std::{mem, slice};

use graph::Graph;
pub(crate) use lattice::Lattice;
use lattice::Port;
use packed_tile::PackedTile;
use shape::{
    LEVELS_PER_LOAD, SIDE, Shape, TileKernel, WORK_PER_VECTOR, on_cells, on_rooms, tile_rows,
};
use ties::FindTies;
use tiled_grid::TiledGrid;
use walks::Walks;

use super::without_search;
use crate::{
    Cell, Maze, Move, MoveOrder, Path,
    solvers::{
        Answer, Isa, Outcome, Solver,
        budget::{Budget, Price},
    },
};

pub(crate) struct Wavefront {
    isa: Isa,
    tiled: TiledGrid,
    /// A goal in a door lies between two rooms. This holds the path by way of the second, to compare.
    other: Answer,
    walks: Option<Box<Walks>>,
    packed: Option<Box<PackedTile>>,
    field: Option<Box<field::FieldPlanes>>,
}

/// The answers of a batch, and the position of the one being solved. In a batch of several, its path may
/// not be complete until [`Wavefront::finish`].
pub(crate) struct AnswerCursor<'a> {
    pub(crate) answers: &'a mut [Answer],
    pub(crate) position: usize,
}

impl AnswerCursor<'_> {
    #[inline(always)]
    pub(crate) fn path(&mut self) -> &mut Path {
        &mut self.answers[self.position].path
    }

    #[inline(always)]
    pub(crate) fn is_at_last(&self) -> bool {
        self.position + 1 == self.answers.len()
    }

    /// Whether the walk may be put off, to be made together with those of other mazes.
    #[inline(always)]
    fn can_wait(&self) -> bool {
        self.answers.len() > 1
    }
}

impl Wavefront {
    pub(crate) fn new(isa: Isa) -> Self {
        Self {
            isa,
            tiled: TiledGrid::default(),
            other: Answer::default(),
            walks: None,
            packed: None,
            field: None,
        }
    }

    /// An estimate of what the wavefront would cost on `maze`: a setup, and a price for each move of the
    /// path. The sweep's budget uses it to decide when to give way.
    #[inline(always)]
    pub(crate) fn price(&self, maze: &Maze) -> Price {
        let size = maze.size();
        let tiles = (size.rows().div_ceil(SIDE) * size.cols().div_ceil(SIDE))
            .min(1 + maze.manhattan_distance() / 64);
        let tiles = if size.rows().max(size.cols()) <= SIDE { 1 } else { 2 * tiles };
        let each = tiles * tile_rows(size.rows()).max(32) * WORK_PER_VECTOR / self.isa.lanes();
        Price { setup: LEVELS_PER_LOAD * each, each }
    }

    /// Solves a maze whose ends are open and distinct into an empty path, or gives up.
    #[inline(always)]
    pub(crate) fn solve_within(
        &mut self,
        budget: &mut Budget,
        lattice: Option<Lattice>,
        maze: &Maze,
        order: MoveOrder,
        cursor: &mut AnswerCursor,
    ) -> Option<Outcome> {
        match lattice {
            Some(lattice) if lattice.open_posts().is_empty() => {
                self.search_rooms(budget, &lattice, maze, order, cursor)
            }
            Some(lattice) => self.search_relaxed(budget, &lattice, maze, order, cursor),
            None => self.search_cells(budget, maze, order, cursor),
        }
    }

    /// For a lattice with open posts, as `posts.rs` describes.
    #[inline(never)]
    fn search_relaxed(
        &mut self,
        budget: &mut Budget,
        lattice: &Lattice,
        maze: &Maze,
        order: MoveOrder,
        cursor: &mut AnswerCursor,
    ) -> Option<Outcome> {
        let posts = lattice.open_posts();
        let relaxed = &posts::relaxed(maze, posts);
        let outcome = self.search_rooms(budget, lattice, relaxed, order, cursor)?;
        let graph = &lattice.rooms(relaxed.grid());
        let find_ties = || {
            on_rooms(self.isa, graph.size, FindTies { tiled: &mut self.tiled, graph, order, posts })
        };
        if outcome == Outcome::NoPath
            || posts::repair((maze, relaxed.grid()), lattice, order, cursor.path(), find_ties)
                .is_some()
        {
            return Some(outcome);
        }
        cursor.path().clear();
        self.search_cells(budget, maze, order, cursor)
    }

    #[inline(always)]
    fn search_cells(
        &mut self,
        budget: &mut Budget,
        maze: &Maze,
        order: MoveOrder,
        cursor: &mut AnswerCursor,
    ) -> Option<Outcome> {
        let search = &mut PathSearch {
            isa: self.isa,
            tiled: &mut self.tiled,
            walks: cursor.can_wait().then(|| &mut **self.walks.get_or_insert_with(Walks::blank)),
            graph: &Graph::of_cells(maze.grid()),
            start: &Port::at(maze.start()),
            goal: maze.goal(),
            tail: [None; 2],
            other_room: None,
            budget,
            order,
            cursor,
        };
        on_cells(self.isa, maze.size(), search)
    }

    #[inline(always)]
    fn search_rooms(
        &mut self,
        budget: &mut Budget,
        lattice: &Lattice,
        maze: &Maze,
        order: MoveOrder,
        cursor: &mut AnswerCursor,
    ) -> Option<Outcome> {
        let (isa, grid, tiled) = (self.isa, maze.grid(), &mut self.tiled);
        // A path that may have to be repaired is needed at once.
        let can_wait = cursor.can_wait() && lattice.open_posts().is_empty();
        let walks = can_wait.then(|| &mut **self.walks.get_or_insert_with(Walks::blank));
        let (graph, start) = (&lattice.rooms(grid), &lattice.port(grid, maze.start()));
        let port = lattice.port(grid, maze.goal());
        let [Some((goal, from_door)), other] = port.rooms else { return Some(Outcome::NoPath) };
        let tail_from =
            |from_door| [from_door, port.to_door].map(|way: Option<Move>| way.map(Move::opposite));
        let (tail, other_room) = (tail_from(from_door), other.map(|(room, _)| room));
        let mut search = PathSearch {
            isa,
            tiled,
            walks,
            graph,
            start,
            goal,
            tail,
            other_room,
            budget,
            order,
            cursor,
        };
        let outcome = on_rooms(isa, graph.size, &mut search)?;

        // A goal in a door has a room on either side. `ties.rs` says when one search is not enough for that.
        if let (Some((goal, from_door)), Outcome::Found, true) =
            (other, outcome, search.other_room.is_some())
        {
            self.other.path.clear();
            let second =
                &mut AnswerCursor { answers: slice::from_mut(&mut self.other), position: 0 };
            let (tail, walks, PathSearch { tiled, budget, cursor, .. }) =
                (tail_from(from_door), None, search);
            let search = &mut PathSearch {
                isa,
                tiled,
                walks,
                graph,
                start,
                goal,
                tail,
                other_room: None,
                budget,
                order,
                cursor: second,
            };
            let _ = on_rooms(isa, graph.size, search)?;
            if comes_first(&self.other.path, cursor.path(), order) {
                cursor.path().0.clone_from(&self.other.path.0);
            }
        }
        Some(outcome)
    }

    /// Takes a maze whose ends are open and distinct, if it is small enough to share a tile. Its whole
    /// answer may wait for [`finish`](Self::finish).
    #[inline(always)]
    pub(crate) fn pack(
        &mut self,
        maze: &Maze,
        order: MoveOrder,
        cursor: &mut AnswerCursor,
    ) -> bool {
        if !PackedTile::suits(maze.size(), self.isa) {
            return false;
        }
        let packed = self.packed.get_or_insert_with(PackedTile::blank);
        while !packed.place(cursor.position, maze) {
            packed.search(
                self.isa,
                order,
                self.walks.get_or_insert_with(Walks::blank),
                cursor.answers,
            );
        }
        true
    }

    /// Completes the answers that are waiting. This must end every batch.
    #[inline(always)]
    pub(crate) fn finish(&mut self, order: MoveOrder, answers: &mut [Answer]) {
        if let Some(packed) = &mut self.packed {
            packed.search(self.isa, order, self.walks.get_or_insert_with(Walks::blank), answers);
        }
        self.walks.iter_mut().for_each(|walks| walks.finish(self.isa, answers));
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        self.tiled.heap_bytes()
            + self.other.path.0.capacity()
            + self.walks.as_ref().map_or(0, |walks| walks.heap_bytes())
            + self.packed.as_ref().map_or(0, |packed| packed.heap_bytes())
            + self.field.as_deref().map_or(0, size_of_val)
    }
}

/// Whether `one` is the shorter, or else the first in `order`.
fn comes_first(one: &Path, other: &Path, order: MoveOrder) -> bool {
    let rank = |direction: &Move| order.moves().iter().position(|ranked| ranked == direction);
    let by_order = || one.moves().iter().map(rank).cmp(other.moves().iter().map(rank));
    one.len().cmp(&other.len()).then_with(by_order).is_lt()
}

impl Solver for Wavefront {
    fn solve(&mut self, maze: &Maze, order: MoveOrder, path: &mut Path) -> Outcome {
        without_search(maze, path).unwrap_or_else(|| {
            let answers = &mut [Answer { outcome: Outcome::NoPath, path: mem::take(path) }];
            let (budget, cursor) =
                (&mut { Budget::ENDLESS }, &mut AnswerCursor { answers, position: 0 });
            let outcome = self.solve_within(budget, Lattice::of(maze), maze, order, cursor);
            mem::swap(path, cursor.path());
            outcome.expect("its budget has no end")
        })
    }

    fn is_canonical(&self) -> bool {
        true
    }

    fn scratch_bytes(&self) -> Option<usize> {
        Some(self.heap_bytes())
    }
}

/// One search and its walk. It is passed by reference, as copying it would be a good part of the
/// time of a small maze.
struct PathSearch<'a, 'b> {
    isa: Isa,
    tiled: &'a mut TiledGrid,
    /// Where to leave the walk for later, or `None` if it must be made at once.
    walks: Option<&'a mut Walks>,
    graph: &'a Graph<'a>,
    start: &'a Port,
    goal: Cell,
    /// The moves from the node `goal` to the maze's own goal, if that is a door or a post.
    tail: [Option<Move>; 2],
    /// For a goal in a door, its other room, which must be searched from too. The search clears this if it
    /// finds that to be needless, as in any perfect maze.
    other_room: Option<Cell>,
    budget: &'a mut Budget,
    order: MoveOrder,
    cursor: &'a mut AnswerCursor<'b>,
}

impl TileKernel for &mut PathSearch<'_, '_> {
    type Output = Option<Outcome>;

    #[inline(always)]
    fn run<S: Shape>(self, lanes: S::Lanes) -> Option<Outcome> {
        let PathSearch {
            isa,
            ref mut tiled,
            ref mut walks,
            graph,
            start,
            goal,
            tail,
            ref mut other_room,
            ref mut budget,
            order,
            ref mut cursor,
        } = *self;
        let [Some(mut nearer), other] = start.rooms else { return Some(Outcome::NoPath) };
        let outcome = tiled.search::<S>(lanes, graph, [nearer.0, goal], budget)?;
        // The count of cells only guides the choice for later mazes, so the last of a batch skips it.
        if !cursor.is_at_last() {
            budget.close(
                #[inline(always)]
                || tiled.count_cells::<S>(),
            );
        }
        if outcome == Outcome::Found {
            // A start in a door leaves by whichever of its two rooms is nearer the goal. Each room comes with
            // the move that leads to it.
            if let (true, Some(other), Some(tile)) =
                (S::HAS_DOORS, other, tiled.owner_of::<S>(nearer.0))
                && tile.is_nearer::<S>(other.0, nearer.0)
            {
                nearer = other;
            }
            cursor.path().extend(start.to_door);
            cursor.path().extend(nearer.1);
            if let (true, Some(room), Some(tile)) = (S::HAS_DOORS, *other_room, tiled.lone_tile()) {
                tile.moves::<S>(lanes, order);
                *other_room = ties::may_hide_a_path::<S>(tile, graph, room).then_some(room);
            }
            match (walks, tiled.lone_tile()) {
                // Two paths that are to be compared are needed at once.
                (Some(walks), Some(tile)) if nearer.0 != goal && other_room.is_none() => {
                    walks.add_tile::<S>((isa, lanes), tile, order, cursor.answers);
                    walks.add::<S>(cursor.position, [nearer.0, goal], tail);
                }
                _ => {
                    walk::walk::<S>(lanes, tiled, [nearer.0, goal], order, cursor.path());
                    walk::add_tail(cursor.path(), tail);
                }
            }
        }
        Some(outcome)
    }
}
