//! An answer judged against the right one, and the oracles that know it.

mod certificate;
mod mismatch;
mod oracle;

use std::fmt;

pub use mismatch::Mismatch;
pub use oracle::Oracle;
use serde::{Deserialize, Serialize};

use crate::{
    Maze, MoveOrder, Path,
    solvers::{
        Answer, Outcome, Panic, Reference, Solver,
        guard::{ample_stack, catch_panic, on_stack, trace_panic},
    },
};

/// A way in which a solver or a program fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Fault {
    /// The path crosses a wall, leaves the grid, or does not end at the goal. A length that is
    /// shorter than any path counts as this too.
    IllegalPath,
    /// The path is legal, but a shorter one exists.
    NotShortest,
    /// There is a path, and none was given.
    MissedPath,
    /// There is no path, and one was given.
    FalsePath,
    /// The path is a shortest one, but not the canonical one.
    TieBreak,
    /// A fixed queue had no room.
    QueueFull,
    /// The solver panicked.
    Panic,
    /// It needs more stack than it has.
    StackOverflow,
    /// It gave no answer within the time limit.
    Timeout,
    /// A program needs more memory than the limit.
    Memory,
    /// A program died of another cause, or ended with an exit code other than 0.
    Crash,
    /// A program's output is not in the form that was asked for.
    BadOutput,
    /// A program's output is not that of a trusted program, or of the problem's sample.
    Differs,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// Runs `solver` over `mazes` and holds each answer against the reference's. Call it before you
/// time a solver yourself; a [`Race`](crate::race::Race) verifies on its own. The solver runs on a
/// thread of its own, with stack enough to recurse once a cell.
///
/// # Errors
///
/// The first wrong answer or panic. It prints with its maze.
pub fn check_solver(
    solver: &mut dyn Solver,
    mazes: &[Maze],
    order: MoveOrder,
) -> Result<(), Mismatch> {
    let mut expected = vec![Answer::default(); mazes.len()];
    let mut actual = expected.clone();
    Reference::default().solve_batch(mazes, order, &mut expected);
    let cells = mazes.iter().map(|maze| maze.size().cells()).max().unwrap_or(0);
    let panics = on_stack(ample_stack(cells, 0), || {
        let mut solve = |mazes: &[Maze], answers: &mut [Answer]| {
            catch_panic(|| solver.solve_batch(mazes, order, answers))
        };
        let panic = solve(mazes, &mut actual).err();
        panic.map_or_else(Vec::new, |panic| trace_panic(panic, mazes, &mut actual, solve))
    });
    let first = mismatches(0, mazes, &expected, &actual, &panics, solver.is_canonical()).next();
    first.map_or(Ok(()), |first| {
        Err(Mismatch { maze: mazes.get(first.index as usize).cloned().map(Box::new), ..first })
    })
}

/// The wrong answers among `actual`. The first of `mazes` has the index `first`, and `panics` are by
/// position. Unless `exact`, any shortest path passes.
pub(crate) fn mismatches(
    first: u64,
    mazes: &[Maze],
    expected: &[Answer],
    actual: &[Answer],
    panics: &[(usize, Panic)],
    exact: bool,
) -> impl Iterator<Item = Mismatch> {
    actual.iter().enumerate().filter_map(move |(at, answer)| {
        let (fault, actual) = match panics.iter().find(|(position, _)| *position == at) {
            Some((_, panic)) => (Fault::Panic, Err(panic)),
            None => (judge_answer(&mazes[at], &expected[at], answer, exact).err()?, Ok(answer)),
        };
        Some(Mismatch::new(first + at as u64, fault, &expected[at], actual))
    })
}

/// Holds one answer against the canonical one. Unless `exact`, any shortest path passes.
pub(crate) fn judge_answer(
    maze: &Maze,
    expected: &Answer,
    actual: &Answer,
    exact: bool,
) -> Result<(), Fault> {
    match (actual.outcome, expected.length()) {
        (Outcome::Found | Outcome::NoPath, _) => {
            check_path(maze, expected.found(), actual.found(), exact)
        }
        (Outcome::QueueFull, _) => Err(Fault::QueueFull),
        (Outcome::Length(_) | Outcome::Disconnected(_), None) => Err(Fault::FalsePath),
        (Outcome::Disconnected(_), _) => Err(Fault::IllegalPath),
        // No legal path is shorter than the shortest.
        (Outcome::Length(moves), Some(fewest)) if moves < fewest => Err(Fault::IllegalPath),
        (Outcome::Length(moves), Some(fewest)) if moves > fewest => Err(Fault::NotShortest),
        (Outcome::Length(_), _) if exact => Err(Fault::TieBreak),
        (Outcome::Length(_), _) => Ok(()),
    }
}

/// `None` says that there is no path.
fn check_path(
    maze: &Maze,
    expected: Option<&Path>,
    actual: Option<&Path>,
    exact: bool,
) -> Result<(), Fault> {
    match (expected, actual) {
        _ if expected == actual => Ok(()),
        (None, _) => Err(Fault::FalsePath),
        (_, None) => Err(Fault::MissedPath),
        (_, Some(actual)) if !is_legal(maze, actual) => Err(Fault::IllegalPath),
        (Some(expected), Some(actual)) if actual.len() != expected.len() => Err(Fault::NotShortest),
        _ if exact => Err(Fault::TieBreak),
        _ => Ok(()),
    }
}

/// Replays a path.
fn is_legal(maze: &Maze, path: &Path) -> bool {
    let mut last = maze.start();
    let mut cells = path.cells(maze.start()).inspect(|&cell| last = cell);
    cells.all(|cell| maze.grid().is_open(cell)) && last == maze.goal()
}
