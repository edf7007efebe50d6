//! Solvers that treat the maze as planes of bits, and move through many cells at once.
//!
//! They have no queue to keep paths in order. Instead they measure distances from the goal, then
//! walk from the start, each time taking the first move in the order that lowers the distance.
//! That is the canonical path too.

mod sweep;
mod wavefront;

pub(super) use sweep::Sweep;
pub(super) use wavefront::{AnswerCursor, Lattice, Wavefront};

use super::Outcome;
use crate::{Maze, Path};

/// The answer for a maze that needs no search.
#[inline]
pub(super) fn without_search(maze: &Maze, path: &mut Path) -> Option<Outcome> {
    path.clear();
    if maze.has_open_ends() {
        (maze.start() == maze.goal()).then_some(Outcome::Found)
    } else {
        Some(Outcome::NoPath)
    }
}
