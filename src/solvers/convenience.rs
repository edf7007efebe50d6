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
pub fn distances(maze: &Maze) -> Distances {
    Distances::by_plain_search(maze.grid(), maze.goal()).0
}

fn solve_in_order(maze: &Maze, order: MoveOrder) -> Option<Path> {
    let mut path = Path::new();
    let outcome = AUTO.with_borrow_mut(|auto| auto.solve(maze, order, &mut path));
    (outcome == Outcome::Found).then_some(path)
}
