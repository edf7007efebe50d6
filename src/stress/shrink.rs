//! Making a failing input as small as it can be.
//!
//! Cases, rows, columns and walls are taken away in halves, then in quarters and so on, for as long
//! as the test still fails. That cannot shorten a long path or narrow a wide frontier without
//! breaking it, so the worst workloads are also drawn again at smaller sizes.

use std::{
    ops::Range,
    time::{Duration, Instant},
};

use rayon::prelude::*;

use super::{
    Case, Counterexample, Domain, Plan,
    plan::{Shape, within},
};
use crate::{
    Cell, Error, Grid, Maze, Size,
    support::{Hash, Rng},
};

/// Something of which an input has several. All but `Cases` belong to the case at a position.
#[derive(Clone, Copy)]
enum Part {
    Cases,
    Rows(usize),
    Cols(usize),
    /// A row with the column of the same number, which keeps a square maze square.
    RowsAndCols(usize),
    Walls(usize),
}

impl Plan<'_> {
    /// Shrinks a counterexample for at most `time`, within the plan's domain. `test` should return
    /// only a failure of the same kind as the one that was found.
    ///
    /// # Errors
    ///
    /// Those of `test`.
    pub fn shrink<F: Send + Sync, E: Send>(
        &self,
        found: Counterexample<F>,
        time: Duration,
        test: impl Fn(&[Case]) -> Result<Option<F>, E> + Sync,
    ) -> Result<Counterexample<F>, E> {
        let mut shrinker = Shrinker { plan: self, test: &test, found, began: Instant::now(), time };
        shrinker.remove(Part::Cases)?;
        self.worst_shapes().try_for_each(|shape| shrinker.redraw_smaller(shape))?;
        loop {
            let before = shrinker.found.cases.clone();
            shrinker.remove(Part::Cases)?;
            let mut cases = 0..shrinker.found.cases.len();
            let lines = |at| [Part::RowsAndCols(at), Part::Rows(at), Part::Cols(at)];
            cases.clone().flat_map(lines).try_for_each(|part| shrinker.remove(part))?;
            // Walls are many, and an open maze hides a fault, so they go only when nothing else will.
            if shrinker.found.cases == before {
                cases.try_for_each(|at| shrinker.remove(Part::Walls(at)))?;
            }
            if !shrinker.has_time() || shrinker.found.cases == before {
                return Ok(Counterexample { is_minimal: shrinker.has_time(), ..shrinker.found });
            }
        }
    }
}

type Test<'a, F, E> = &'a (dyn Fn(&[Case]) -> Result<Option<F>, E> + Sync);

struct Shrinker<'a, F, E> {
    plan: &'a Plan<'a>,
    test: Test<'a, F, E>,
    found: Counterexample<F>,
    began: Instant,
    time: Duration,
}

impl<F: Send + Sync, E: Send> Shrinker<'_, F, E> {
    fn has_time(&self) -> bool {
        self.began.elapsed() < self.time
    }

    /// If a planned shape with fewer cells fails too, bisects for the smallest side at which it does.
    fn redraw_smaller(&mut self, shape: Shape) -> Result<(), E> {
        let [case] = &self.found.cases[..] else { return Ok(()) };
        let largest = case.maze.size();
        let (mut passes, mut fails) = (0, largest.rows().max(largest.cols()));
        let mut side = fails - 1;
        while side > passes && self.has_time() {
            let rng = &mut Rng::new(Hash::default());
            let drawn: Result<Case, Error> =
                self.plan.case(within(largest, side, side), shape, rng);
            let cells = self.found.cases[0].maze.size().cells();
            let smaller = drawn.ok().filter(|case| case.maze.size().cells() < cells);
            match self.tested(smaller.map(|case| vec![case]))? {
                Some(smaller) => ((self.found.cases, self.found.failure), fails) = (smaller, side),
                None => passes = side,
            }
            side = passes.midpoint(fails);
        }
        Ok(())
    }

    fn remove(&mut self, part: Part) -> Result<(), E> {
        let threads = rayon::current_num_threads();
        let mut length = count(&self.found.cases, part).next_power_of_two();
        while length > 0 {
            let mut first = 0;
            while first < count(&self.found.cases, part) && self.has_time() {
                let firsts = (0..threads).into_par_iter().map(|thread| first + thread * length);
                let found = firsts.find_map_first(|first| {
                    let cases =
                        without(&self.found.cases, part, first..first + length, self.plan.domain);
                    self.tested(cases).map(|smaller| Some((first, smaller?))).transpose()
                });
                match found.transpose()? {
                    Some(smaller) => (first, (self.found.cases, self.found.failure)) = smaller,
                    None => first += threads * length,
                }
            }
            length /= 2;
        }
        Ok(())
    }

    /// The candidate with its failure, if it is another input than the present one and fails too.
    fn tested(&self, candidate: Option<Vec<Case>>) -> Result<Option<(Vec<Case>, F)>, E> {
        let Some(cases) = candidate.filter(|cases| *cases != self.found.cases) else {
            return Ok(None);
        };
        Ok((self.test)(&cases)?.map(|failure| (cases, failure)))
    }
}

fn count(cases: &[Case], part: Part) -> usize {
    match part {
        Part::Cases => cases.len(),
        Part::Rows(at) => cases[at].maze.size().rows(),
        Part::Cols(at) => cases[at].maze.size().cols(),
        Part::RowsAndCols(at) => count(cases, Part::Rows(at)).min(count(cases, Part::Cols(at))),
        Part::Walls(at) => walls(&cases[at]).count(),
    }
}

/// `None` if that would leave nothing, or nothing that the domain allows.
fn without(
    cases: &[Case],
    part: Part,
    range: Range<usize>,
    domain: &dyn Domain,
) -> Option<Vec<Case>> {
    let total = count(cases, part);
    let (range, none) = (range.start.min(total)..range.end.min(total), 0..0);
    let (at, case) = match part {
        Part::Cases => {
            let rest = [&cases[..range.start], &cases[range.end..]].concat();
            return (!rest.is_empty()).then_some(rest);
        }
        Part::Rows(at) => (at, domain.repaired(&cut(&cases[at], &range, &none)?)?),
        Part::Cols(at) => (at, domain.repaired(&cut(&cases[at], &none, &range)?)?),
        Part::RowsAndCols(at) => (at, domain.repaired(&cut(&cases[at], &range, &range)?)?),
        // A repair could put back as many walls as went, and so go on for ever.
        Part::Walls(at) => {
            let case = cleared(&cases[at], walls(&cases[at]).skip(range.start).take(range.len()))?;
            (at, domain.repaired(&case).filter(|repaired| *repaired == case)?)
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

/// The case with plain floor on these cells.
fn cleared(Case { maze, symbols }: &Case, cells: impl Iterator<Item = Cell>) -> Option<Case> {
    let (mut grid, mut symbols) = (maze.grid().clone(), symbols.clone());
    for cell in cells {
        grid.set_open(cell, true);
        if let Some(symbol) = symbols.get_mut(maze.size().index(cell)) {
            *symbol = 0;
        }
    }
    Some(Case { maze: Maze::new(grid, maze.start(), maze.goal()).ok()?, symbols })
}

/// The cells that are not plain floor.
fn walls(Case { maze, symbols }: &Case) -> impl Iterator<Item = Cell> {
    let is_marked = |cell| symbols.get(maze.size().index(cell)).is_some_and(|&symbol| symbol != 0);
    maze.size().all_cells().filter(move |&cell| !maze.grid().is_open(cell) || is_marked(cell))
}
