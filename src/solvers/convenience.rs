//! Solving without choosing a solver.

use std::cell::RefCell;

use rayon::prelude::*;

use super::{Answer, Auto, FieldTask, Isa, Outcome, Solver};
use crate::{Cell, Distances, Error, Goals, Grid, Maze, MoveOrder, Path};

/// Mazes differ in cost, so each thread gets several batches, unless there are too few mazes.
const BATCHES_PER_THREAD: usize = 8;
const LARGEST_BATCH: usize = 256;
/// A thread keeps buffers of up to this size, so that a loop over small mazes does not allocate them
/// again. Larger ones are freed, because a thread may live as long as the program.
const MOST_BYTES_KEPT: usize = 16 << 20;

thread_local! {
    static AUTO: RefCell<Auto> = RefCell::new(Auto::new(Isa::default()));
}

/// Runs `work` on this thread's solver.
fn with_solver<T>(work: impl FnOnce(&mut Auto) -> T) -> T {
    AUTO.with_borrow_mut(|auto| {
        let result = work(auto);
        if auto.scratch_bytes() > Some(MOST_BYTES_KEPT) {
            *auto = Auto::new(Isa::default());
        }
        result
    })
}

/// The shortest path, or `None` if there is none. Ties go to the order `UDLR`.
///
/// Each thread keeps up to 16 MiB of buffers from one call to the next. For another order, or to own
/// the buffers yourself, see [`solvers`](crate::solvers).
pub fn solve(maze: &Maze) -> Option<Path> {
    let mut path = Path::new();
    let outcome = with_solver(|auto| auto.solve(maze, MoveOrder::UDLR, &mut path));
    (outcome == Outcome::Found).then_some(path)
}

/// The canonical path of each maze under `order`, found in parallel on the current rayon pool.
pub fn solve_all(mazes: &[Maze], order: MoveOrder) -> Vec<Option<Path>> {
    let paths = |batch: &[Maze]| {
        let mut answers = vec![Answer::default(); batch.len()];
        with_solver(|auto| auto.solve_batch(batch, order, &mut answers));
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
    with_solver(|auto| auto.measure_batch(&mut tasks));
    fields
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Size, generators::Series};

    #[test]
    fn a_thread_keeps_the_buffers_of_a_small_maze_but_not_of_a_huge_one() {
        let kept = || AUTO.with_borrow(|auto| auto.scratch_bytes().unwrap());
        let maze = |side: usize| {
            let size = Size::new(side, side).unwrap();
            Series::new("serpentine".parse().unwrap(), size).maze(0).unwrap()
        };
        assert!(solve(&maze(100)).is_some() && kept() > 0);

        let (huge, mut own) = (maze(4100), Auto::new(Isa::default()));
        assert_eq!(own.solve(&huge, MoveOrder::UDLR, &mut Path::new()), Outcome::Found);
        assert!(own.scratch_bytes() > Some(MOST_BYTES_KEPT));
        assert!(solve(&huge).is_some() && kept() <= MOST_BYTES_KEPT);
    }
}
