//! What a solver is, and what it answers.

use std::fmt;

use crate::{Maze, MoveOrder, Path};

/// A way to find a shortest path. One value serves one thread, and keeps its buffers from maze to
/// maze, but nothing else. `examples/own_solver.rs` implements one and races it.
pub trait Solver: Send {
    /// Searches `maze`. If that returns [`Outcome::Found`], `path` holds the moves from the start
    /// to the goal, and otherwise what it holds means nothing. A race passes an empty path, though
    /// the built-in solvers accept any.
    ///
    /// An end on a wall means no path, and a start that is the goal means the empty path.
    fn solve(&mut self, maze: &Maze, order: MoveOrder, path: &mut Path) -> Outcome;

    /// Solves each maze into the answer at the same position. A solver that gains from working
    /// on several mazes at once overrides this. What it learns or prepares lasts for this call only,
    /// and no answer may depend on the other mazes.
    fn solve_batch(&mut self, mazes: &[Maze], order: MoveOrder, answers: &mut [Answer]) {
        for (maze, answer) in mazes.iter().zip(answers) {
            answer.path.clear();
            answer.outcome = self.solve(maze, order, &mut answer.path);
        }
    }

    /// Whether it claims the canonical path of [`MoveOrder`], and so is held to that one. By default
    /// it does not, and any shortest path passes.
    fn is_canonical(&self) -> bool {
        false
    }

    /// The heap memory that the solver holds now, for the table's scratch column.
    fn scratch_bytes(&self) -> Option<usize> {
        None
    }

    /// Searches `maze` again and counts, if the solver has a queue. This is never timed.
    fn count(&mut self, _maze: &Maze, _order: MoveOrder) -> Option<Counters> {
        None
    }

    /// How many copies of its search it has, each at its own place in memory. Where code lies can change
    /// its speed by several percent, so a race uses the copies in turn, and its interval covers their spread.
    fn placements(&self) -> usize {
        1
    }

    /// Uses this one of its [`placements`](Self::placements) from now on.
    fn place(&mut self, _placement: usize) {}
}

/// How a search ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
#[non_exhaustive]
pub enum Outcome {
    /// There is a path.
    Found,
    /// There is no path.
    #[default]
    NoPath,
    /// A fixed queue had no room, so the search could not finish.
    QueueFull,
    /// There is a path of so many moves. The solver does not say which moves.
    Length(usize),
    /// The solver gave a list of cells that is no path. The cell at this position is not beside
    /// the one before it or, if the position is 0, is not the start.
    Disconnected(usize),
}

/// The result for one maze of a batch.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Answer {
    /// How the search ended.
    pub outcome: Outcome,
    /// The path, which means nothing unless the outcome is [`Outcome::Found`].
    pub path: Path,
}

impl Answer {
    /// The path, if one was found.
    pub fn found(&self) -> Option<&Path> {
        (self.outcome == Outcome::Found).then_some(&self.path)
    }

    /// The number of moves, if the solver says that there is a path.
    pub(crate) fn length(&self) -> Option<usize> {
        match self.outcome {
            Outcome::Length(moves) => Some(moves),
            _ => self.found().map(Path::len),
        }
    }

    /// Forgets the answer and keeps the memory.
    pub(crate) fn reset(&mut self) {
        self.outcome = Outcome::default();
        self.path.clear();
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.outcome {
            Outcome::Found => self.path.fmt(f),
            Outcome::NoPath => f.pad("no path"),
            Outcome::QueueFull => f.pad("queue full"),
            Outcome::Length(moves) => write!(f, "a length of {moves}"),
            Outcome::Disconnected(0) => f.pad("cells that do not begin with the start"),
            Outcome::Disconnected(position) => {
                write!(f, "cells of which number {position} is not beside the one before it")
            }
        }
    }
}

/// How one search used its queue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counters {
    /// Cells taken from the queue.
    pub expanded: usize,
    /// The most cells in the queue at once.
    pub peak_queue: usize,
}
