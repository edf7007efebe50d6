//! What a race must know of mazes that it did not generate, before it starts.

use crate::{Maze, support::Hash};

/// The number, largest sizes and hash of a set of mazes, taken one maze at a time.
#[derive(Clone, Debug, Default)]
pub struct MazeSummary {
    /// The number of mazes.
    pub count: u64,
    pub(super) rows: usize,
    pub(super) cols: usize,
    pub(super) cells: usize,
    pub(super) hash: Hash,
}

impl MazeSummary {
    /// Counts one more maze.
    pub fn add(&mut self, maze: &Maze) {
        let size = maze.size();
        self.count += 1;
        (self.rows, self.cols) = (self.rows.max(size.rows()), self.cols.max(size.cols()));
        self.cells = self.cells.max(size.cells());
        let shape = [size.rows(), size.cols(), size.index(maze.start()), size.index(maze.goal())];
        self.hash = self
            .hash
            .words(shape.map(|number| number as u64))
            .words(maze.grid().words().iter().copied());
    }
}
