//! Solving without choosing a solver.

use std::cell::RefCell;

use rayon::prelude::*;

use super::{Isa, Outcome, Solver, auto::Auto};
use crate::{Distances, Maze, MoveOrder, Path};

thread_local! {
    static AUTO: RefCell<Auto> = RefCell::new(Auto::new(Isa::default()));
}

/// The shortest path, or `None` if there is none. Ties go to the order `UDLR`.
///
/// Each thread keeps the buffers of its largest maze so far. For another order, or to own the
/// buffers yourself, see [`solvers`](crate::solvers).
pub fn solve(maze: &Maze) -> Option<Path> {
    solve_in_order(maze, MoveOrder::UDLR)
}

/// The canonical path of each maze under `order`, found in parallel on the current rayon pool.
pub fn solve_all(mazes: &[Maze], order: MoveOrder) -> Vec<Option<Path>> {
    mazes.par_iter().map(|maze| solve_in_order(maze, order)).collect()
}

/// Each cell's distance from the goal of `maze`. Its start plays no part.
///
/// ```
/// use mazebench::{Cell, Grid, Maze};
///
/// let field = mazebench::distances(&Maze::corner_to_corner(".#  ..".parse::<Grid>()?));
/// assert_eq!([field.get(Cell::new(0, 0)), field.get(Cell::new(0, 1))], [Some(2), None]);
/// # Ok::<(), mazebench::Error>(())
/// ```
pub fn distances(maze: &Maze) -> Distances {
    let mut moves = vec![Distances::NONE; maze.size().cells()];
    AUTO.with_borrow_mut(|auto| {
        auto.measure(maze.grid(), maze.goal(), &mut moves, maze.size().cols())
    });
    Distances::new(maze.size(), moves)
}

/// The [`distances`] of each maze, found in parallel on the current rayon pool.
pub fn distances_all(mazes: &[Maze]) -> Vec<Distances> {
    mazes.par_iter().map(distances).collect()
}

fn solve_in_order(maze: &Maze, order: MoveOrder) -> Option<Path> {
    let mut path = Path::new();
    let outcome = AUTO.with_borrow_mut(|auto| auto.solve(maze, order, &mut path));
    (outcome == Outcome::Found).then_some(path)
}
