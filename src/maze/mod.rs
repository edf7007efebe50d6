//! Grids, mazes and paths: the vocabulary of every other layer.

mod band;
mod cell;
mod directions;
mod distance;
mod distances;
mod goals;
mod grid;
mod literal;
mod moves;
mod path;
mod size;

use std::sync::Arc;

pub(crate) use band::Band;
pub use cell::Cell;
pub use directions::write_directions;
pub use distance::Distance;
pub use distances::Distances;
pub use goals::Goals;
pub use grid::Grid;
pub(crate) use literal::Literal;
pub use moves::{Move, MoveOrder};
pub use path::Path;
pub use size::Size;

use crate::Error;

/// A grid with a start and a goal. Clones share the grid, so many queries on one map are cheap.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Maze {
    grid: Arc<Grid>,
    start: Cell,
    goal: Cell,
}

impl Maze {
    /// A maze on `grid`, which may be an `Arc<Grid>` shared with other mazes.
    ///
    /// # Errors
    ///
    /// If an end is outside the grid. An end on a wall is allowed: that maze has no path.
    pub fn new(grid: impl Into<Arc<Grid>>, start: Cell, goal: Cell) -> Result<Self, Error> {
        let grid = grid.into();
        grid.size().check_end("start", start)?;
        grid.size().check_end("goal", goal)?;
        Ok(Self { grid, start, goal })
    }

    /// A maze from the top left of `grid` to its bottom right.
    pub fn corner_to_corner(grid: impl Into<Arc<Grid>>) -> Self {
        let grid = grid.into();
        let (start, goal) = (Cell::new(0, 0), grid.size().last_cell());
        Self { grid, start, goal }
    }

    /// The same grid and start, with another goal, which must be on the grid.
    pub(crate) fn with_goal(&self, goal: Cell) -> Self {
        Self { goal, ..self.clone() }
    }

    /// The walls.
    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The size of the grid.
    #[inline]
    pub fn size(&self) -> Size {
        self.grid.size()
    }

    /// Where a path begins.
    #[inline]
    pub fn start(&self) -> Cell {
        self.start
    }

    /// Where a path ends.
    #[inline]
    pub fn goal(&self) -> Cell {
        self.goal
    }

    /// Whether both ends are open cells. If not, there is no path.
    #[inline]
    pub fn has_open_ends(&self) -> bool {
        self.grid.is_open(self.start) && self.grid.is_open(self.goal)
    }

    /// The moves between the ends if there were no walls.
    #[inline]
    pub(crate) fn manhattan_distance(&self) -> usize {
        self.start.row.abs_diff(self.goal.row) + self.start.col.abs_diff(self.goal.col)
    }
}
