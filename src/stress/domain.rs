//! The inputs that may be sent to whatever is under test.

use crate::{Error, Maze, Size, generators::Ends};

/// One grid of an input. An input is a list of these.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Case {
    /// Its walls and its ends.
    pub maze: Maze,
    /// For a problem with more kinds of cell than floor and wall, the symbol of each cell, row after
    /// row. Symbol 0 is plain floor. For an ordinary maze this is empty.
    pub symbols: Vec<u16>,
}

impl Case {
    /// The mazes of an input.
    pub fn mazes(cases: &[Self]) -> Vec<Maze> {
        cases.iter().map(|case| case.maze.clone()).collect()
    }
}

impl From<Maze> for Case {
    fn from(maze: Maze) -> Self {
        Self { maze, symbols: Vec::new() }
    }
}

/// The cases that a problem allows. The provided methods allow every maze whose ends are open.
pub trait Domain: Sync {
    /// The case, changed where the problem does not allow it, or `None` if that cannot be done.
    fn repaired(&self, case: &Case) -> Option<Case> {
        let (mut grid, start, goal) =
            (case.maze.grid().clone(), case.maze.start(), case.maze.goal());
        grid.set_open(start, true);
        grid.set_open(goal, true);
        Some(Maze::new(grid, start, goal).ok()?.into())
    }

    /// The ways in which each workload is sent at full size, given as the ends that each asks for.
    fn variants(&self) -> Vec<Ends> {
        vec![Ends::Corners]
    }

    /// An allowed case of about `size`, or `None` if there is no room for one.
    ///
    /// `generate` makes the planned maze at any size. `variant` is a position in
    /// [`variants`](Self::variants) if the case is one of those, and `seed` is for any random choices.
    ///
    /// # Errors
    ///
    /// Those of `generate`, or that the problem allows no size at all.
    #[expect(unused_variables, reason = "an ordinary maze has one variant, and needs no choices")]
    fn draw(
        &self,
        size: Size,
        variant: Option<usize>,
        seed: u64,
        generate: &dyn Fn(Size) -> Result<Maze, Error>,
    ) -> Result<Option<Case>, Error> {
        Ok(self.repaired(&generate(size)?.into()))
    }
}

/// Every maze whose ends are open.
pub(super) struct AnyMaze;

impl Domain for AnyMaze {}
