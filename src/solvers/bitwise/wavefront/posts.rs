//! A lattice with a few posts knocked out.
//!
//! ```text
//! A . B      A . B      Through an open post, it is four moves from any of its rooms to any other.
//! # . #      . # .      No door can say that: A and C have different colours, so a search of rooms
//! C . D      C . D      can put them two moves apart, or six.
//! the maze   relaxed
//! ```
//!
//! So the search runs on a *relaxed* maze, which has all four doors open in place of the post. No way is longer
//! there than in the real maze. If the path that it finds keeps out of each *block* of 3x3 cells around a post,
//! it is therefore the answer, and mostly it does. Otherwise each crossing of a block is replaced with the real
//! one. That is the answer if no other route could be as short, and in the rare case of doubt the maze is
//! searched by its cells.
//!
//! Another route has to leave the path, and come to a *tie*: a room with two ways that are equally short. Each
//! step that it takes away from the goal adds four moves. An end in a door can save it two of those, as it may
//! use the door's other room. So if there is no tie on the path or next to it, the path may grow by two moves and
//! still be the only shortest. A goal in a door leaves nothing to spare.

use super::lattice::Lattice;
use crate::{
    Cell, Grid, Maze, Move, MoveOrder, Path, Size,
    solvers::{Solver, queue::PlainSearch},
};

/// With more open posts than this, a path mostly crosses too many blocks to be sure of.
pub(super) const MOST_POSTS: usize = 4;
/// A leg's moves fill a vector of the smallest kind.
const MOVES_PER_LEG: usize = 16;

/// Whether the relaxed maze can stand in for this open post. Its four rooms must be open, and `others`,
/// which are the ends and the other open posts, must not touch its block.
#[inline(always)]
pub(super) fn can_relax(grid: &Grid, post: Cell, mut others: impl Iterator<Item = Cell>) -> bool {
    let has_both_rooms =
        |door: Cell| grid.is_open(door.step(Move::Left)) && grid.is_open(door.step(Move::Right));
    has_both_rooms(post.step(Move::Up))
        && has_both_rooms(post.step(Move::Down))
        && others.all(|other| post.row.abs_diff(other.row).max(post.col.abs_diff(other.col)) > 2)
}

/// The posts stay open in it, as a search of rooms does not look at them.
pub(super) fn relaxed(maze: &Maze, posts: &[Cell]) -> Maze {
    let mut grid = maze.grid().clone();
    for &post in posts {
        let [up, down, left, right] = Move::ALL.map(|direction| grid.is_open(post.step(direction)));
        // A post with just two doors, at a right angle, is no shorter than the room between those.
        if up && down || left && right {
            Move::ALL.into_iter().for_each(|direction| grid.set_open(post.step(direction), true));
        }
    }
    Maze::new(grid, maze.start(), maze.goal()).expect("the size is the same")
}

/// Turns the path of the relaxed maze into that of `maze`. `None` if another route might be better.
/// `find_ties` gives the ties of the relaxed maze, unless they are too many.
#[inline(always)]
pub(super) fn repair(
    (maze, relaxed): (&Maze, &Grid),
    lattice: &Lattice,
    order: MoveOrder,
    path: &mut Path,
    find_ties: impl FnOnce() -> Option<Vec<Cell>>,
) -> Option<()> {
    let (grid, posts) = (maze.grid(), lattice.open_posts());
    let legs = Legs::of(maze.start(), path);
    let crossing = |&post: &Cell| Some((legs.visits_around(grid, post)?, post));
    let mut crossings = Vec::from_iter(posts.iter().filter_map(crossing));
    if crossings.is_empty() {
        return Some(());
    }
    if find_ties()?.into_iter().any(|tie| legs.visits_around(relaxed, tie).is_some()) {
        return None;
    }

    let is_goal_in_door = lattice.port(grid, maze.goal()).rooms[1].is_some();
    let most_moves = path.len() + if is_goal_in_door { 0 } else { 2 };
    // The last comes first, so that a longer crossing does not move the others.
    crossings.sort_unstable();
    for ([(first, from), (last, to)], post) in crossings.into_iter().rev() {
        path.0.splice(first..last, way_across(grid, post, [from, to], order).0);
    }
    (path.len() <= most_moves).then_some(())
}

/// A path, cut into legs so that a search for its cells can pass over those that are far away.
struct Legs<'a> {
    moves: &'a [Move],
    /// The cell at which each leg begins. The last leg is shorter than the others, and may be empty.
    firsts: Vec<Cell>,
}

/// A cell of a path, and the moves that come before it.
type Visit = (usize, Cell);

impl<'a> Legs<'a> {
    fn of(start: Cell, path: &'a Path) -> Self {
        let (mut cell, mut firsts) = (start, Vec::with_capacity(path.len() / MOVES_PER_LEG + 1));
        firsts.push(start);
        for leg in path.moves().as_chunks::<MOVES_PER_LEG>().0 {
            // Counting is vectorised, and stepping is not.
            let count = |wanted: Move| {
                usize::from(leg.iter().map(|&direction| u8::from(direction == wanted)).sum::<u8>())
            };
            cell.row = cell.row + count(Move::Down) - count(Move::Up);
            cell.col = cell.col + count(Move::Right) - count(Move::Left);
            firsts.push(cell);
        }
        Self { moves: path.moves(), firsts }
    }

    /// The first and the last visit to a cell that two moves through `grid` lead to from `centre`.
    fn visits_around(&self, grid: &Grid, centre: Cell) -> Option<[Visit; 2]> {
        let distance = |cell: Cell| cell.row.abs_diff(centre.row) + cell.col.abs_diff(centre.col);
        let leads_to = |cell: Cell| {
            let is_between = |door: Cell| {
                grid.is_open(door)
                    && Move::ALL.map(|direction| door.step(direction)).contains(&cell)
            };
            Move::ALL.into_iter().any(|direction| is_between(centre.step(direction)))
        };
        let mut visits: Option<[Visit; 2]> = None;
        for (leg, &(mut cell)) in self.firsts.iter().enumerate() {
            if distance(cell) < MOVES_PER_LEG + 2 {
                for made in (leg * MOVES_PER_LEG..).take(MOVES_PER_LEG) {
                    if distance(cell) == 2 && leads_to(cell) {
                        visits.get_or_insert([(made, cell); 2])[1] = (made, cell);
                    }
                    let Some(&direction) = self.moves.get(made) else { break };
                    cell = cell.step(direction);
                }
            }
        }
        visits
    }
}

/// The canonical path between two rooms of a block.
fn way_across(grid: &Grid, post: Cell, ends: [Cell; 2], order: MoveOrder) -> Path {
    let (top, left) = (post.row - 1, post.col - 1);
    let size = Size::new(3, 3).expect("it is small");
    let block =
        Grid::from_fn(size, |cell| grid.is_open(Cell::new(top + cell.row, left + cell.col)));
    let [from, to] = ends.map(|end| Cell::new(end.row - top, end.col - left));
    let (maze, mut way) = (Maze::new(block, from, to).expect("they are in it"), Path::new());
    let _ = PlainSearch::new(Default::default()).solve(&maze, order, &mut way);
    way
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generators::Series;

    /// The open posts of a perfect maze's lattice, after these cells have been knocked out.
    fn posts_after_opening(cells: &[Cell]) -> Option<usize> {
        let series = Series::new("kruskal".parse().unwrap(), "41".parse().unwrap());
        let mut grid = series.maze(0).unwrap().grid().clone();
        for &cell in cells {
            // With a door on either side, the post is no dead end.
            let row = [cell.step(Move::Left), cell, cell.step(Move::Right)];
            row.into_iter().for_each(|cell| grid.set_open(cell, true));
        }
        Lattice::of(&Maze::corner_to_corner(grid)).map(|lattice| lattice.open_posts().len())
    }

    #[test]
    fn a_lattice_bears_a_few_open_posts_that_are_apart() {
        let posts = [9, 15, 21, 27, 33].map(|at| Cell::new(at, at));
        assert_eq!(posts_after_opening(&[]), Some(0));
        assert_eq!(posts_after_opening(&posts[..MOST_POSTS]), Some(MOST_POSTS));
        assert_eq!(posts_after_opening(&posts), None);
        assert_eq!(posts_after_opening(&[Cell::new(9, 9), Cell::new(11, 9)]), None);
    }
}
