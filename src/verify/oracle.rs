//! Where the right answers come from.

use rayon::prelude::*;

use super::is_legal;
use crate::{
    Error, Maze, MoveOrder,
    solvers::{Answer, Reference, Solver},
};

/// A way to learn each maze's canonical path that does not trust any solver in the race.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Oracle {
    /// Solves each maze with the reference solver.
    #[default]
    Reference,
}

impl Oracle {
    /// The right answer to each maze, worked out on the current rayon pool.
    pub(crate) fn answers(self, mazes: &[Maze], order: MoveOrder) -> Result<Vec<Answer>, Error> {
        let answer = |reference: &mut Reference, maze: &Maze| {
            let mut answer = Answer::default();
            answer.outcome = reference.solve(maze, order, &mut answer.path);
            match answer.found() {
                Some(path) if !is_legal(maze, path) => Err(Error::Unproved(format!(
                    "the reference gave an illegal path for this maze:\n{maze:?}"
                ))),
                _ => Ok(answer),
            }
        };
        mazes.par_iter().map_init(Reference::default, answer).collect()
    }
}
