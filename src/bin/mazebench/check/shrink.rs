//! Making a failing input as small as it can be: take away cases, rows, columns and walls, in
//! halves, then quarters and so on, for as long as the verdict stays the same.

use std::{
    io,
    ops::Range,
    time::{Duration, Instant},
};

use indicatif::ProgressBar;
use mazebench::{Cell, Grid, Maze, Size};
use rayon::prelude::*;

use super::{Examiner, Failure, Shrinking};
use crate::judge::{Judge, with_cells};

/// Something of which an input has several, of the whole input or of the case at a position.
#[derive(Clone, Copy)]
enum Part {
    Cases,
    Rows(usize),
    Cols(usize),
    Walls(usize),
}

pub(super) fn shrink(
    examiner: &Examiner,
    failure: Failure,
    time: Duration,
    progress: &ProgressBar,
) -> io::Result<(Failure, Shrinking)> {
    let deadline = Instant::now() + time;
    let mut shrinker = Shrinker { examiner, failure, deadline, progress };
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
        if Instant::now() > deadline {
            return Ok((shrinker.failure, Shrinking::OutOfTime));
        } else if shrinker.failure.mazes == before {
            return Ok((shrinker.failure, Shrinking::Finished));
        }
    }
}

struct Shrinker<'a> {
    examiner: &'a Examiner<'a>,
    progress: &'a ProgressBar,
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
                let sizes: Vec<_> =
                    self.failure.mazes.iter().map(|maze| maze.size().to_string()).collect();
                self.progress.set_message(format!("shrinking {}", sizes.join(", ")));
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
        let mazes = without(&self.failure.mazes, part, range, self.examiner.judge);
        let Some(mazes) = mazes.filter(|mazes| *mazes != self.failure.mazes) else {
            return Ok(None);
        };
        Ok(self.examiner.examine(&mazes)?.filter(|failure| failure.verdict == self.failure.verdict))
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

/// `None` if that would leave nothing, or break a promise.
fn without(mazes: &[Maze], part: Part, range: Range<usize>, judge: &Judge) -> Option<Vec<Maze>> {
    let total = count(mazes, part);
    let range = range.start.min(total)..range.end.min(total);
    let across = if judge.is_square() { range.clone() } else { 0..0 };
    let smaller = |maze, rows, cols| {
        let cut = cut(maze, rows, cols).filter(|cut| judge.check_size(cut.size()).is_ok())?;
        Some(judge.repaired(&cut))
    };
    let (case, maze) = match part {
        Part::Cases => {
            let rest = [&mazes[..range.start], &mazes[range.end..]].concat();
            return (!rest.is_empty()).then_some(rest);
        }
        Part::Rows(case) => (case, smaller(&mazes[case], &range, &across)?),
        Part::Cols(case) => (case, smaller(&mazes[case], &across, &range)?),
        // A repair could put back as many walls as went, and so go on for ever.
        Part::Walls(case) => {
            let gone = walls(&mazes[case]).skip(range.start).take(range.len());
            (case, Some(with_cells(&mazes[case], gone, true)).filter(|maze| judge.allows(maze))?)
        }
    };
    Some([&mazes[..case], &[maze], &mazes[case + 1..]].concat())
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
