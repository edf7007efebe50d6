//! Making a failing input as small as it can be: take away cases, rows, columns and walls, in
//! halves, then quarters and so on, for as long as the verdict stays the same.

use std::{io, ops::Range, time::Instant};

use mazebench::{Cell, Grid, Maze, Size};
use rayon::prelude::*;

use super::{
    Failure, Problem, Program,
    examine::examine,
    plan::{with_open, with_open_ends},
};

/// Something of which an input has several, of the whole input or of the case at a position.
#[derive(Clone, Copy)]
enum Part {
    Cases,
    Rows(usize),
    Cols(usize),
    Walls(usize),
}

/// Returns the smaller failure, and whether nothing more can go.
pub(super) fn shrink(
    program: &Program,
    problem: Problem,
    failure: Failure,
    deadline: Instant,
) -> io::Result<(Failure, bool)> {
    let mut shrinker = Shrinker { program, problem, failure, deadline };
    loop {
        let before = shrinker.failure.mazes.clone();
        shrinker.remove(Part::Cases)?;
        let cases = 0..shrinker.failure.mazes.len();
        for part in cases.clone().flat_map(|case| [Part::Rows(case), Part::Cols(case)]) {
            shrinker.remove(part)?;
        }
        // Walls are many, and an open maze hides a fault, so they go only when nothing else will.
        if shrinker.failure.mazes == before {
            cases.into_iter().try_for_each(|case| shrinker.remove(Part::Walls(case)))?;
        }
        let has_time = Instant::now() < deadline;
        if shrinker.failure.mazes == before || !has_time {
            return Ok((shrinker.failure, has_time));
        }
    }
}

struct Shrinker<'a> {
    program: &'a Program,
    problem: Problem,
    failure: Failure,
    deadline: Instant,
}

impl Shrinker<'_> {
    fn remove(&mut self, part: Part) -> io::Result<()> {
        let threads = rayon::current_num_threads();
        let mut length = count(&self.failure.mazes, part).next_power_of_two();
        while length > 0 {
            let mut first = 0;
            while first < count(&self.failure.mazes, part) && Instant::now() < self.deadline {
                let firsts = (0..threads).into_par_iter().map(|thread| first + thread * length);
                let found = firsts.find_map_first(|first| {
                    self.try_without(part, first..first + length)
                        .map(|failure| Some((first, failure?)))
                        .transpose()
                });
                match found.transpose()? {
                    Some(smaller) => (first, self.failure) = smaller,
                    None => first += threads * length,
                }
            }
            length /= 2;
        }
        Ok(())
    }

    fn try_without(&self, part: Part, range: Range<usize>) -> io::Result<Option<Failure>> {
        let Problem { format, solvable, .. } = self.problem;
        let is_fair = |maze: &Maze| {
            (!solvable || mazebench::solve(maze).is_some())
                && (!format.marks_ends() || maze.start() != maze.goal())
        };
        let is_allowed =
            |mazes: &Vec<Maze>| *mazes != self.failure.mazes && mazes.iter().all(is_fair);
        let Some(mazes) =
            without(&self.failure.mazes, part, range, self.problem).filter(is_allowed)
        else {
            return Ok(None);
        };
        Ok(examine(self.program, self.problem, &mazes)?
            .filter(|failure| failure.verdict == self.failure.verdict))
    }
}

fn count(mazes: &[Maze], part: Part) -> usize {
    match part {
        Part::Cases => mazes.len(),
        Part::Rows(case) => mazes[case].size().rows(),
        Part::Cols(case) => mazes[case].size().cols(),
        Part::Walls(case) => walls(&mazes[case]).count(),
    }
}

/// `None` if that would leave nothing.
fn without(mazes: &[Maze], part: Part, range: Range<usize>, problem: Problem) -> Option<Vec<Maze>> {
    let total = count(mazes, part);
    let range = range.start.min(total)..range.end.min(total);
    let mut mazes = mazes.to_vec();
    match part {
        Part::Cases => drop(mazes.drain(range)),
        Part::Rows(case) => {
            mazes[case] = with_open_ends(cut(&mazes[case], &range, &(0..0))?, problem)
        }
        Part::Cols(case) => {
            mazes[case] = with_open_ends(cut(&mazes[case], &(0..0), &range)?, problem)
        }
        Part::Walls(case) => {
            let maze = &mazes[case];
            mazes[case] = with_open(maze, walls(maze).skip(range.start).take(range.len()));
        }
    }
    (!mazes.is_empty()).then_some(mazes)
}

/// The maze without these rows and columns. An end among them moves to the nearest cell left.
fn cut(maze: &Maze, rows: &Range<usize>, cols: &Range<usize>) -> Option<Maze> {
    let size = Size::new(maze.size().rows() - rows.len(), maze.size().cols() - cols.len()).ok()?;
    let old = |at: usize, gone: &Range<usize>| if at < gone.start { at } else { at + gone.len() };
    let new = |at: usize, gone: &Range<usize>, side: usize| {
        (at - (at.clamp(gone.start, gone.end) - gone.start)).min(side - 1)
    };
    let grid = Grid::from_fn(size, |cell| {
        maze.grid().is_open(Cell::new(old(cell.row, rows), old(cell.col, cols)))
    });
    let moved =
        |end: Cell| Cell::new(new(end.row, rows, size.rows()), new(end.col, cols, size.cols()));
    Maze::new(grid, moved(maze.start()), moved(maze.goal())).ok()
}

fn walls(maze: &Maze) -> impl Iterator<Item = Cell> {
    maze.size().all_cells().filter(|&cell| !maze.grid().is_open(cell))
}
