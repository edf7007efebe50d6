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
use crate::judge::{Case, FLOOR, Problem, with_cells};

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
    let mut shrinker = Shrinker { examiner, failure, began: Instant::now(), time, progress };
    loop {
        let before = shrinker.failure.cases.clone();
        shrinker.remove(Part::Cases)?;
        let cases = 0..shrinker.failure.cases.len();
        for part in cases.clone().flat_map(|case| [Part::Rows(case), Part::Cols(case)]) {
            shrinker.remove(part)?;
        }
        // Walls are many, and an open maze hides a fault, so they go only when nothing else will.
        if shrinker.failure.cases == before {
            cases.into_iter().try_for_each(|case| shrinker.remove(Part::Walls(case)))?;
        }
        if shrinker.began.elapsed() > time {
            return Ok((shrinker.failure, Shrinking::OutOfTime));
        } else if shrinker.failure.cases == before {
            return Ok((shrinker.failure, Shrinking::Finished));
        }
    }
}

struct Shrinker<'a> {
    examiner: &'a Examiner<'a>,
    progress: &'a ProgressBar,
    failure: Failure,
    began: Instant,
    time: Duration,
}

impl Shrinker<'_> {
    fn remove(&mut self, part: Part) -> io::Result<()> {
        let threads = rayon::current_num_threads();
        let mut length = count(&self.failure.cases, part).next_power_of_two();
        while length > 0 {
            let mut first = 0;
            while first < count(&self.failure.cases, part) && self.began.elapsed() < self.time {
                let sizes: Vec<_> =
                    self.failure.cases.iter().map(|case| case.maze.size().to_string()).collect();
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
        let cases = without(&self.failure.cases, part, range, self.examiner.problem);
        let Some(cases) = cases.filter(|cases| *cases != self.failure.cases) else {
            return Ok(None);
        };
        Ok(self.examiner.examine(&cases)?.filter(|failure| {
            (failure.verdict, failure.overflow) == (self.failure.verdict, self.failure.overflow)
        }))
    }
}

fn count(cases: &[Case], part: Part) -> usize {
    match part {
        Part::Cases => cases.len(),
        Part::Rows(at) => cases[at].maze.size().rows(),
        Part::Cols(at) => cases[at].maze.size().cols(),
        Part::Walls(at) => walls(&cases[at]).count(),
    }
}

/// `None` if that would leave nothing, or break a promise.
fn without(
    cases: &[Case],
    part: Part,
    range: Range<usize>,
    problem: &Problem,
) -> Option<Vec<Case>> {
    let total = count(cases, part);
    let range = range.start.min(total)..range.end.min(total);
    let across = if problem.judge.is_square() { range.clone() } else { 0..0 };
    let (at, case) = match part {
        Part::Cases => {
            let rest = [&cases[..range.start], &cases[range.end..]].concat();
            return (!rest.is_empty()).then_some(rest);
        }
        Part::Rows(at) => (at, problem.repaired(&cut(&cases[at], &range, &across)?)?),
        Part::Cols(at) => (at, problem.repaired(&cut(&cases[at], &across, &range)?)?),
        // A repair could put back as many walls as went, and so go on for ever.
        Part::Walls(at) => {
            let gone: Vec<Cell> = walls(&cases[at]).skip(range.start).take(range.len()).collect();
            let case = cleared(&cases[at], &gone);
            (at, problem.repaired(&case).filter(|repaired| *repaired == case)?)
        }
    };
    Some([&cases[..at], &[case], &cases[at + 1..]].concat())
}

/// The case without these rows and columns. An end among them moves to the nearest cell left.
fn cut(case: &Case, rows: &Range<usize>, cols: &Range<usize>) -> Option<Case> {
    let (maze, before) = (&case.maze, case.maze.size());
    let size = Size::new(before.rows() - rows.len(), before.cols() - cols.len()).ok()?;
    let old = |at: usize, gone: &Range<usize>| if at < gone.start { at } else { at + gone.len() };
    let new = |at: usize, gone: &Range<usize>, side: usize| {
        (at - (at.clamp(gone.start, gone.end) - gone.start)).min(side - 1)
    };
    let source = |cell: Cell| Cell::new(old(cell.row, rows), old(cell.col, cols));
    let grid = Grid::from_fn(size, |cell| maze.grid().is_open(source(cell)));
    let symbols = size.all_cells().map_while(|cell| case.symbols.get(before.index(source(cell))));
    let moved =
        |end: Cell| Cell::new(new(end.row, rows, size.rows()), new(end.col, cols, size.cols()));
    let maze = Maze::new(grid, moved(maze.start()), moved(maze.goal())).ok()?;
    Some(Case { maze, symbols: symbols.copied().collect() })
}

/// The case with floor on these cells.
fn cleared(case: &Case, cells: &[Cell]) -> Case {
    let mut symbols = case.symbols.clone();
    for &cell in cells {
        if let Some(symbol) = symbols.get_mut(case.maze.size().index(cell)) {
            *symbol = FLOOR;
        }
    }
    Case { maze: with_cells(&case.maze, cells.iter().copied(), true), symbols }
}

/// The cells that are not plain floor.
fn walls(Case { maze, symbols }: &Case) -> impl Iterator<Item = Cell> {
    let is_marked =
        |cell| symbols.get(maze.size().index(cell)).is_some_and(|&symbol| symbol != FLOOR);
    maze.size().all_cells().filter(move |&cell| !maze.grid().is_open(cell) || is_marked(cell))
}
