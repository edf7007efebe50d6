//! An answer judged against the right one, and the oracles that know it.

mod certificate;
mod oracle;

use std::fmt;

pub use oracle::Oracle;
use serde::{Deserialize, Serialize};

use crate::{
    Maze, MoveOrder, Path,
    solvers::{Answer, Outcome, Reference, Solver},
};

/// A way in which a solver or a program fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Fault {
    /// The path crosses a wall, leaves the grid, or does not end at the goal.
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

/// A wrong answer, beside the right one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{fault} on maze {index}\n  expected: {expected}\n  actual:   {actual}")]
#[non_exhaustive]
pub struct Mismatch {
    /// The maze's index in its series or slice.
    pub index: u64,
    /// What is wrong.
    pub fault: Fault,
    /// The right moves, or `no path`.
    pub expected: String,
    /// The solver's moves, `no path`, `queue full`, or the message of its panic.
    pub actual: String,
}

/// Runs `solver` over `mazes` and holds each answer against the reference's. Call it before you
/// time a solver yourself; a [`Race`](crate::race::Race) verifies on its own.
///
/// # Errors
///
/// The first wrong answer.
pub fn check_solver(
    solver: &mut dyn Solver,
    mazes: &[Maze],
    order: MoveOrder,
) -> Result<(), Mismatch> {
    let mut expected = vec![Answer::default(); mazes.len()];
    let mut actual = expected.clone();
    Reference::default().solve_batch(mazes, order, &mut expected);
    solver.solve_batch(mazes, order, &mut actual);
    for (index, (maze, (expected, actual))) in
        (0..).zip(mazes.iter().zip(expected.iter().zip(&actual)))
    {
        judge_answer(maze, expected, actual, solver.is_canonical()).map_err(|fault| Mismatch {
            index,
            fault,
            expected: expected.to_string(),
            actual: actual.to_string(),
        })?;
    }
    Ok(())
}

pub(crate) fn judge_answer(
    maze: &Maze,
    expected: &Answer,
    actual: &Answer,
    exact: bool,
) -> Result<(), Fault> {
    if actual.outcome == Outcome::QueueFull {
        return Err(Fault::QueueFull);
    }
    check_path(maze, expected.found(), actual.found(), exact)
}

/// Holds one answer against the canonical one. `None` says that there is no path. Unless `exact`,
/// any shortest path passes.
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
