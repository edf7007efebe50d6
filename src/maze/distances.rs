//! A distance field.

use std::collections::VecDeque;

use super::{Cell, Grid, Move, Size};

/// The number of moves from each cell of a maze to its goal. [`distances`](crate::distances)
/// makes one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Distances {
    size: Size,
    moves: Vec<u32>,
}

impl Distances {
    /// Stands in [`as_slice`](Self::as_slice) for a wall, or for a cell with no path to the goal.
    pub const NONE: u32 = u32::MAX;

    pub(crate) fn new(size: Size, moves: Vec<u32>) -> Self {
        Self { size, moves }
    }

    /// The size of the maze.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The distance of `cell`, unless it is a wall, off the grid, or cut off from the goal.
    pub fn get(&self, cell: Cell) -> Option<u32> {
        let moves = self.size.contains(cell).then(|| self.moves[self.size.index(cell)]);
        moves.filter(|&moves| moves != Self::NONE)
    }

    /// Every distance, row after row.
    pub fn as_slice(&self) -> &[u32] {
        &self.moves
    }

    /// The field by a plain `UDLR` search, and the last cell reached, which is one of the farthest.
    pub(crate) fn by_plain_search(grid: &Grid, origin: Cell) -> (Self, Cell) {
        let size = grid.size();
        let mut moves = vec![Self::NONE; size.cells()];
        let mut queue = VecDeque::new();
        if grid.is_open(origin) {
            moves[size.index(origin)] = 0;
            queue.push_back(origin);
        }
        let mut last = origin;
        while let Some(cell) = queue.pop_front() {
            last = cell;
            for next in Move::ALL.map(|direction| cell.step(direction)) {
                if grid.is_open(next) && moves[size.index(next)] == Self::NONE {
                    moves[size.index(next)] = moves[size.index(cell)] + 1;
                    queue.push_back(next);
                }
            }
        }
        (Self { size, moves }, last)
    }
}
