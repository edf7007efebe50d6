//! Mazes of rooms and doors, as perfect mazes and most drawn ones are.
//!
//! ```text
//! o - o - o      o room      If every post is a wall, a path can only go from room to room through
//! | + | + |      - | door    a door. A search of the rooms has a quarter of the nodes and half the
//! o - o - o      + post      levels. The rooms may be on odd or even rows, and odd or even columns.
//! ```
//!
//! A post may be open if it is a dead end, as no shortest path goes through one. A perfect maze of an
//! even size has such a post in its last corner. A few other posts may be open too, as `posts.rs` describes.
//!
//! An end need not be a room. It may be a door, or a post with one door beside it.

use super::{
    graph::Graph,
    posts::{MOST_POSTS, can_relax},
};
use crate::{Cell, Grid, Maze, Move};

/// Ends this near or nearer could share a room or a door, so such a maze is searched by its cells.
const NEAREST_ENDS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lattice {
    first_room: Cell,
    /// The open posts that are no dead ends are the first `post_count` of these.
    posts: [Cell; MOST_POSTS],
    post_count: usize,
}

/// How an end is joined to the rooms.
#[derive(Clone, Copy, Default)]
pub(super) struct Port {
    /// For a post, the move to its door.
    pub(super) to_door: Option<Move>,
    /// Each room, with the move to it from the door, if the end is not that room itself. Of two, the one
    /// of the odd colour is first. A search stops after an even level, so once it has reached that room, it
    /// has reached both.
    pub(super) rooms: [Option<(Cell, Option<Move>)>; 2],
}

impl Lattice {
    /// The lattice of a maze whose ends are open, if it has one.
    #[inline(always)]
    pub(crate) fn of(maze: &Maze) -> Option<Self> {
        let (grid, start) = (maze.grid(), maze.start());
        if maze.manhattan_distance() <= NEAREST_ENDS {
            return None;
        }
        // Most maps that are no lattice show it beside the start, though their edges are all wall.
        let nearby =
            [fold_rows(grid, start.row & !1, start.col), fold_rows(grid, start.row | 1, start.col)];
        for (row, col) in [(0, 0), (1, 1), (0, 1), (1, 0)] {
            let mut lattice =
                Self { first_room: Cell::new(row, col), posts: [start; MOST_POSTS], post_count: 0 };
            if (nearby[1 - row] & lattice.post_columns()).count_ones() <= 2 && lattice.fits(maze) {
                return Some(lattice);
            }
        }
        None
    }

    /// Whether the maze lies on this lattice. It takes note of the open posts on the way.
    #[inline(always)]
    fn fits(&mut self, maze: &Maze) -> bool {
        let (grid, width) = (maze.grid(), maze.grid().words_per_row());
        let exits = |post: Cell| grid.ways_out(post).count_ones();
        let ends = [maze.start(), maze.goal()];
        if ends.into_iter().any(|end| self.is_post(end) && exits(end) != 1) {
            return false;
        }
        // Column after column of words, so that the inner loop is the long one.
        for column in 0..width {
            let mut at = (1 - self.first_room.row) * width + column;
            while let Some(word) = grid.words().get(at) {
                let mut open_posts = word & self.post_columns();
                while open_posts != 0 {
                    let col = 64 * column + open_posts.trailing_zeros() as usize;
                    let post = Cell::new(at / width, col);
                    if exits(post) > 1 {
                        let others = self.open_posts().iter().copied().chain(ends);
                        if self.post_count == MOST_POSTS || !can_relax(grid, post, others) {
                            return false;
                        }
                        self.posts[self.post_count] = post;
                        self.post_count += 1;
                    }
                    open_posts &= open_posts - 1;
                }
                at += 2 * width;
            }
        }
        grid.size().contains(self.first_room)
    }

    /// The open posts that a path could go through.
    #[inline(always)]
    pub(super) fn open_posts(&self) -> &[Cell] {
        &self.posts[..self.post_count]
    }

    /// The columns of posts, in any word.
    #[inline(always)]
    fn post_columns(&self) -> u64 {
        0xaaaa_aaaa_aaaa_aaaa >> self.first_room.col
    }

    #[inline]
    fn is_post(&self, cell: Cell) -> bool {
        (cell.row ^ self.first_room.row) & (cell.col ^ self.first_room.col) & 1 == 1
    }

    pub(super) fn rooms<'a>(&self, grid: &'a Grid) -> Graph<'a> {
        Graph::of_rooms(grid, self.first_room)
    }

    #[inline(always)]
    pub(super) fn port(&self, grid: &Grid, end: Cell) -> Port {
        let first = self.first_room;
        let to_door = self
            .is_post(end)
            .then(|| Move::from_bits(grid.ways_out(end).trailing_zeros() as usize));
        let cell = to_door.map_or(end, |direction| end.step(direction));
        let room = |cell: Cell| Cell::new((cell.row - first.row) / 2, (cell.col - first.col) / 2);
        let (back, forth) = match ((cell.row ^ first.row) & 1, (cell.col ^ first.col) & 1) {
            (0, 0) => return Port::at(room(cell)),
            (0, _) => (Move::Left, Move::Right),
            _ => (Move::Up, Move::Down),
        };
        let towards = |direction: Move| {
            grid.is_open(cell.step(direction))
                .then(|| (room(cell.step(direction)), Some(direction)))
        };
        let (mut one, mut other) = (towards(back), towards(forth));
        if one.is_some_and(|(room, _)| (room.row + room.col) % 2 == 0) {
            (one, other) = (other, one);
        }
        Port { to_door, rooms: [one.or(other), one.and(other)] }
    }
}

/// The words at `col` of four rows, two apart, turned so that narrow ones do not overlap and then ORed.
#[inline(always)]
fn fold_rows(grid: &Grid, first_row: usize, col: usize) -> u64 {
    let words = grid.words().iter().skip(grid.word_of(Cell::new(first_row, col)));
    let mut folded = 0u64;
    for word in words.step_by(2 * grid.words_per_row()).take(4) {
        folded = folded.rotate_left(16) | word;
    }
    folded
}

impl Port {
    /// The port of an end that is itself a node, and so needs no moves to reach one.
    #[inline(always)]
    pub(super) fn at(node: Cell) -> Self {
        Self { to_door: None, rooms: [Some((node, None)), None] }
    }
}
