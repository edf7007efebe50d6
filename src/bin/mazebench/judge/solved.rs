//! A maze and its right answer, in the cells that its file counts.

use mazebench::{
    Cell, Maze, Move, MoveOrder, Path,
    solvers::{Answer, Entrant},
};

#[derive(Clone, Debug)]
pub struct Solved {
    pub maze: Maze,
    /// The canonical path.
    pub path: Option<Path>,
}

impl Solved {
    pub fn new(maze: Maze, path: Option<Path>) -> Self {
        Self { maze, path }
    }

    /// By the reference solver.
    pub fn all(mazes: &[Maze], order: MoveOrder) -> Vec<Self> {
        let mut answers = vec![Answer::default(); mazes.len()];
        let reference: Entrant = "reference".parse().expect("it is built in");
        reference.solver().solve_batch(mazes, order, &mut answers);
        let solved =
            |(maze, answer): (&Maze, Answer)| Self::new(maze.clone(), answer.found().cloned());
        mazes.iter().zip(answers).map(solved).collect()
    }

    pub fn start(&self) -> Cell {
        self.maze.start()
    }

    pub fn goal(&self) -> Cell {
        self.maze.goal()
    }

    /// What is wrong with a move, if anything.
    pub(super) fn obstacle(&self, from: Cell, direction: Move) -> Option<&'static str> {
        let next = from.step(direction);
        if !self.maze.size().contains(next) {
            Some("leaves the grid")
        } else {
            (!self.maze.grid().is_open(next)).then_some("walks into a wall")
        }
    }
}
