//! A maze and its right answer, in the cells that its file counts.

use mazebench::{
    Cell, Maze, Move, MoveOrder, Path,
    solvers::{Answer, Entrant},
};

#[derive(Clone, Debug)]
pub struct Solved {
    pub maze: Maze,
    /// The canonical path, in the file's moves.
    pub path: Option<Path>,
    /// The cells of the maze that make one such move.
    pub cells_per_move: usize,
}

impl Solved {
    /// `path` is in the cells of `maze`.
    pub fn new(maze: Maze, path: Option<Path>, cells_per_move: usize) -> Self {
        let in_rooms = |path: Path| path.moves().iter().step_by(cells_per_move).copied().collect();
        Self {
            maze,
            path: if cells_per_move == 1 { path } else { path.map(in_rooms) },
            cells_per_move,
        }
    }

    /// The path in the cells of the maze.
    pub fn drawn_path(&self) -> Option<Path> {
        let moves = self.path.as_ref()?.moves().iter();
        Some(
            moves
                .flat_map(|&direction| std::iter::repeat_n(direction, self.cells_per_move))
                .collect(),
        )
    }

    /// By the reference solver.
    pub fn all(mazes: &[Maze], order: MoveOrder) -> Vec<Self> {
        let mut answers = vec![Answer::default(); mazes.len()];
        let reference: Entrant = "reference".parse().expect("it is built in");
        reference.solver().solve_batch(mazes, order, &mut answers);
        let solved =
            |(maze, answer): (&Maze, Answer)| Self::new(maze.clone(), answer.found().cloned(), 1);
        mazes.iter().zip(answers).map(solved).collect()
    }

    pub fn start(&self) -> Cell {
        self.counted(self.maze.start())
    }

    pub fn goal(&self) -> Cell {
        self.counted(self.maze.goal())
    }

    fn counted(&self, cell: Cell) -> Cell {
        Cell::new(cell.row / self.cells_per_move, cell.col / self.cells_per_move)
    }

    /// What is wrong with a move, if anything.
    pub(super) fn obstacle(&self, from: Cell, direction: Move) -> Option<&'static str> {
        let next = Cell::new(from.row * self.cells_per_move, from.col * self.cells_per_move)
            .step(direction);
        if !self.maze.size().contains(next) {
            Some("leaves the grid")
        } else {
            (!self.maze.grid().is_open(next)).then_some("walks into a wall")
        }
    }
}
