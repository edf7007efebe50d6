//! Solving without choosing a solver.

use std::{cell::RefCell, ptr};

use rayon::prelude::*;

use super::{Answer, Auto, FieldTask, Isa, Outcome, Solver};
use crate::{Cell, Distance, Distances, Error, Goals, Grid, Maze, MoveOrder, Path};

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
    let table = |batch: &[Maze]| {
        let grid = batch[0].grid();
        let goals: Vec<Cell> = batch.iter().map(Maze::goal).collect();
        let mut fields = Vec::from_iter(goals.iter().map(|_| Distances::unwritten(grid.size())));
        with_solver(|auto| {
            auto.write_table(grid, &goals, &mut |goal, _, part| fields[goal].append(part))
        });
        fields
    };
    batches(mazes)
        .flat_map_iter(|batch| if is_one_map(batch) { table(batch) } else { fields(batch) })
        .collect()
}

/// Fills `table` with the distance field of each of `goals` in turn, on this thread. Each field has a
/// number for each cell, row after row, with [`Distance::NONE`] for a wall or a cell with no path.
///
/// This is the table that a multi-agent planner builds first. On an open map it searches from 32 goals
/// at once, so to share the work among threads, give each a multiple of 32.
///
/// ```
/// use mazebench::{Cell, Grid};
///
/// let grid: Grid = "..#  #..".parse()?;
/// let mut table = [0i16; 12];
/// mazebench::distance_table(&grid, &[Cell::new(0, 0), Cell::new(1, 2)], &mut table)?;
/// assert_eq!(table, [0, 1, -1, -1, 2, 3,  3, 2, -1, -1, 1, 0]);
/// # Ok::<(), mazebench::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Limit`] if a distance is too long for `T`; what the table then holds means nothing. It is
/// also an error if a goal is outside the grid, or if `table` is not of the right length.
pub fn distance_table<T: Distance>(
    grid: &Grid,
    goals: &[Cell],
    table: &mut [T],
) -> Result<(), Error> {
    let cells = grid.size().cells();
    goals.iter().try_for_each(|&goal| grid.size().check_end("goal", goal))?;
    if goals.len().checked_mul(cells) != Some(table.len()) {
        let (goals, len) = (goals.len(), table.len());
        return Err(Error::Invalid(format!(
            "{goals} fields of {cells} cells do not make a table of {len}"
        )));
    }
    let mut written = Ok(());
    let mut sink = |goal: usize, cell: usize, part: &[u32]| {
        if written.is_ok() {
            written = T::convert(part, &mut table[goal * cells + cell..][..part.len()]);
        }
    };
    with_solver(|auto| auto.write_table(grid, goals, &mut sink));
    written
}

fn is_one_map(mazes: &[Maze]) -> bool {
    mazes.len() > 1 && mazes.iter().all(|maze| ptr::eq(maze.grid(), mazes[0].grid()))
}

fn batches(mazes: &[Maze]) -> rayon::slice::Chunks<'_, Maze> {
    let threads = rayon::current_num_threads();
    let share = mazes.len() / (BATCHES_PER_THREAD * threads);
    mazes.par_chunks(match is_one_map(mazes) {
        // The more queries a batch has on one map, the more of them share a search.
        true => share.max(mazes.len().div_ceil(threads).min(LARGEST_BATCH)),
        false => share.clamp(1, LARGEST_BATCH),
    })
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
