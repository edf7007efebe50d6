//! A search that the user gives as two closures: one that prepares a maze, and one that searches it.

use std::{hint::black_box, slice, sync::Arc};

use super::{Answer, Outcome, Solver};
use crate::{Cell, Maze, Move, MoveOrder, Path};

/// What the search of [`Entrant::from_fn`](super::Entrant::from_fn) may return for a maze that has
/// a path.
///
/// | Type | Meaning |
/// |---|---|
/// | `usize` | The number of moves |
/// | `Vec<(usize, usize)>` or `Vec<Cell>` | The cells from the start to the goal, with both ends, row first |
/// | [`Path`] | The moves |
pub trait Route: private::Sealed + Send + 'static {}

mod private {
    use super::{Outcome, Path};
    use crate::Cell;

    pub trait Sealed {
        /// Writes any moves into `path`, which is empty.
        fn into_outcome(self, start: Cell, path: &mut Path) -> Outcome;
    }
}

impl Route for usize {}
impl Route for Path {}
impl Route for Vec<Cell> {}
impl Route for Vec<(usize, usize)> {}

impl private::Sealed for usize {
    fn into_outcome(self, _: Cell, _: &mut Path) -> Outcome {
        Outcome::Length(self)
    }
}

impl private::Sealed for Path {
    fn into_outcome(self, _: Cell, path: &mut Path) -> Outcome {
        *path = self;
        Outcome::Found
    }
}

impl private::Sealed for Vec<Cell> {
    fn into_outcome(self, start: Cell, path: &mut Path) -> Outcome {
        if self.first() != Some(&start) {
            return Outcome::Disconnected(0);
        }
        for pair in self.windows(2) {
            match Move::ALL.into_iter().find(|&direction| pair[0].step(direction) == pair[1]) {
                Some(direction) => path.push(direction),
                None => return Outcome::Disconnected(path.len() + 1),
            }
        }
        Outcome::Found
    }
}

impl private::Sealed for Vec<(usize, usize)> {
    fn into_outcome(self, start: Cell, path: &mut Path) -> Outcome {
        let cells: Vec<Cell> = self.into_iter().map(|(row, col)| Cell::new(row, col)).collect();
        cells.into_outcome(start, path)
    }
}

/// Runs a search once, and measures something of it, such as its time or its stack.
pub(crate) type Measure<'a> = &'a mut dyn FnMut(&mut (dyn FnMut() + Send));

/// The two closures, with their types erased.
pub(super) trait Closures: Send + Sync {
    /// Solves `mazes`. Only the searches are given to `measure`. Preparing the mazes, reading the
    /// results and dropping both happen outside it.
    fn solve_measured(&self, mazes: &[Maze], answers: &mut [Answer], measure: Measure);
}

impl<T, R, Prepare, Search> Closures for (Prepare, Search)
where
    T: Sync,
    R: Route,
    Prepare: Fn(&Maze) -> T + Send + Sync,
    Search: Fn(&T) -> Option<R> + Send + Sync,
{
    fn solve_measured(&self, mazes: &[Maze], answers: &mut [Answer], measure: Measure) {
        let (prepare, search) = self;
        let prepared: Vec<T> = mazes.iter().map(prepare).collect();
        let mut routes: Vec<Option<R>> = Vec::with_capacity(mazes.len());
        measure(&mut || routes.extend(black_box(&prepared).iter().map(search)));
        for ((maze, route), answer) in mazes.iter().zip(routes).zip(answers) {
            answer.reset();
            if let Some(route) = route {
                answer.outcome = route.into_outcome(maze.start(), &mut answer.path);
            }
        }
    }
}

impl Solver for Arc<dyn Closures> {
    fn solve(&mut self, maze: &Maze, _: MoveOrder, path: &mut Path) -> Outcome {
        let mut answer = Answer::default();
        let (mazes, answers) = (slice::from_ref(maze), slice::from_mut(&mut answer));
        self.solve_measured(mazes, answers, &mut |search| search());
        *path = answer.path;
        answer.outcome
    }
}
