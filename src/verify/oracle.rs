//! Where the right answers come from.

use std::{fmt, str::FromStr};

use rayon::prelude::*;

use super::{certificate::Field, is_legal};
use crate::{
    Error, Goals, Maze, MoveOrder,
    solvers::{Answer, Auto, Isa, Outcome, Reference, Savings, Solver},
};

/// A way to learn each maze's canonical path without trusting any solver in the race. As text it
/// is `reference` or `certificate`. Both give the same answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Oracle {
    /// Solves each maze with a plain search, which then also races.
    #[default]
    Reference,
    /// Makes each maze's distance field with a fast search, proves it cell by cell, and walks down
    /// it. On small open mazes that is over ten times quicker.
    Certificate,
}

impl Oracle {
    /// The right answer to each maze, worked out on the current rayon pool.
    pub fn answers(self, mazes: &[Maze], order: MoveOrder, isa: Isa) -> Result<Vec<Answer>, Error> {
        let mazes = mazes.par_iter();
        match self {
            Self::Reference => mazes
                .map_init(Reference::default, |reference, maze| {
                    by_reference(reference, maze, order)
                })
                .collect(),
            Self::Certificate => {
                // Each thread's share is one batch. A field is proved while it is still in the cache.
                let workspace = || (Auto::new(isa), Savings::default(), Field::default());
                let answer = |(auto, savings, field): &mut (Auto, _, _), maze: &Maze| {
                    let (grid, goal) = (maze.grid(), Goals::One(maze.goal()));
                    by_certificate(
                        |room| _ = auto.write_field(savings, grid, goal, room),
                        field,
                        maze,
                        order,
                    )
                };
                mazes.map_init(workspace, answer).collect()
            }
        }
    }
}

fn by_reference(
    reference: &mut impl Solver,
    maze: &Maze,
    order: MoveOrder,
) -> Result<Answer, Error> {
    let mut answer = Answer::default();
    answer.outcome = reference.solve(maze, order, &mut answer.path);
    match answer.found() {
        Some(path) if !is_legal(maze, path) => {
            Err(unproved("the reference gave an illegal path", maze))
        }
        _ => Ok(answer),
    }
}

fn by_certificate(
    measure: impl FnOnce((&mut [u32], usize)),
    field: &mut Field,
    maze: &Maze,
    order: MoveOrder,
) -> Result<Answer, Error> {
    let mut answer = Answer::default();
    if maze.has_open_ends() {
        measure(field.room_for(maze.grid()));
        if !field.is_true(maze.grid(), Goals::One(maze.goal())) {
            return Err(unproved("a distance field failed its proof", maze));
        } else if field.canonical_path(maze.start(), order, &mut answer.path) {
            answer.outcome = Outcome::Found;
        }
    }
    Ok(answer)
}

fn unproved(what: &str, maze: &Maze) -> Error {
    Error::Unproved(format!("{what}, from {} to {} in\n{}", maze.start(), maze.goal(), maze.grid()))
}

impl fmt::Display for Oracle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Reference => "reference",
            Self::Certificate => "certificate",
        })
    }
}

impl FromStr for Oracle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let known = [Self::Reference, Self::Certificate];
        let found = known.into_iter().find(|oracle| oracle.to_string() == text);
        found.ok_or_else(|| Error::unknown("way to verify", text, known))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Grid, Move, Path};

    #[test]
    fn each_oracle_goes_by_its_name() {
        let both = [Ok(Oracle::Reference), Ok(Oracle::Certificate)];
        assert_eq!(["reference", "certificate"].map(str::parse), both);
    }

    #[test]
    fn an_oracle_that_fails_its_own_check_is_an_error() {
        struct ThroughWalls;
        impl Solver for ThroughWalls {
            fn solve(&mut self, _: &Maze, _: MoveOrder, path: &mut Path) -> Outcome {
                path.extend([Move::Right; 2]);
                Outcome::Found
            }
        }
        let maze = Maze::corner_to_corner(".#.".parse::<Grid>().unwrap());
        let through_walls = |(room, _): (&mut [u32], _)| room[..3].copy_from_slice(&[2, 1, 0]);
        for answer in [
            by_reference(&mut ThroughWalls, &maze, MoveOrder::UDLR),
            by_certificate(through_walls, &mut Field::default(), &maze, MoveOrder::UDLR),
        ] {
            assert!(matches!(answer, Err(Error::Unproved(_))));
        }
    }
}
