//! Solving without choosing a solver.

use std::cell::RefCell;

use rayon::prelude::*;

use super::{Answer, Auto, FieldTask, Isa, Outcome, Solver};
use crate::{Cell, Distances, Error, Goals, Grid, Maze, MoveOrder, Path};

/// Mazes differ in cost, so each thread gets several batches, unless there are too few mazes.
const BATCHES_PER_THREAD: usize = 8;
const LARGEST_BATCH: usize = 256;

thread_local! {
    static AUTO: RefCell<Auto> = RefCell::new(Auto::new(Isa::default()));
}

/// The shortest path, or `None` if there is none. Ties go to the order `UDLR`.
///
/// Each thread keeps the buffers of its largest maze so far. For another order, or to own the
/// buffers yourself, see [`solvers`](crate::solvers).
pub fn solve(maze: &Maze) -> Option<Path> {
    let mut path = Path::new();
    let outcome = AUTO.with_borrow_mut(|auto| auto.solve(maze, MoveOrder::UDLR, &mut path));
    (outcome == Outcome::Found).then_some(path)
}

/// The canonical path of each maze under `order`, found in parallel on the current rayon pool.
pub fn solve_all(mazes: &[Maze], order: MoveOrder) -> Vec<Option<Path>> {
    let paths = |batch: &[Maze]| {
        let mut answers = vec![Answer::default(); batch.len()];
        AUTO.with_borrow_mut(|auto| auto.solve_batch(batch, order, &mut answers));
        answers.into_iter().map(|answer| (answer.outcome == Outcome::Found).then_some(answer.path))
    };
    batches(mazes).flat_map_iter(paths).collect()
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
    measure([(maze.grid(), Goals::One(maze.goal()))].into_iter()).swap_remove(0)
}

/// Each cell's distance from the nearest of any number of `goals`. Those on walls do not count.
///
/// ```
/// use mazebench::{Cell, Grid, Move, MoveOrder};
///
/// let grid: Grid = "....  .##.".parse()?;
/// let field = mazebench::distances_to(&grid, [Cell::new(1, 0), Cell::new(0, 3)])?;
/// assert_eq!(field.as_slice()[..4], [1, 2, 1, 0]);
/// assert_eq!(field.direction(Cell::new(0, 2), MoveOrder::UDLR), Some(Move::Right));
/// assert_eq!(field.path(Cell::new(0, 1), MoveOrder::UDLR).unwrap().to_string(), "LD");
/// # Ok::<(), mazebench::Error>(())
/// ```
///
/// # Errors
///
/// If a goal is outside the grid.
pub fn distances_to(
    grid: &Grid,
    goals: impl IntoIterator<Item = Cell>,
) -> Result<Distances, Error> {
    let mut marks = Grid::walls(grid.size());
    for goal in goals {
        grid.size().check_end("goal", goal)?;
        marks.set_open(goal, true);
    }
    Ok(measure([(grid, Goals::Marked(&marks))].into_iter()).swap_remove(0))
}

/// The [`distances`] of each maze, found in parallel on the current rayon pool.
pub fn distances_all(mazes: &[Maze]) -> Vec<Distances> {
    let fields =
        |batch: &[Maze]| measure(batch.iter().map(|maze| (maze.grid(), Goals::One(maze.goal()))));
    batches(mazes).flat_map_iter(fields).collect()
}

fn batches(mazes: &[Maze]) -> rayon::slice::Chunks<'_, Maze> {
    let share = mazes.len() / (BATCHES_PER_THREAD * rayon::current_num_threads());
    mazes.par_chunks(share.clamp(1, LARGEST_BATCH))
}

fn measure<'a>(batch: impl Iterator<Item = (&'a Grid, Goals<'a>)> + Clone) -> Vec<Distances> {
    let mut fields: Vec<_> = batch.clone().map(|(grid, _)| Distances::blank(grid.size())).collect();
    let tasks = batch.zip(&mut fields);
    let mut tasks: Vec<_> = tasks
        .map(|((grid, goals), field)| FieldTask { grid, goals, field: field.as_mut_slice() })
        .collect();
    AUTO.with_borrow_mut(|auto| auto.measure_batch(&mut tasks));
    fields
}
