//! A plain distance field, for generators and pictures. Solvers do not use it.

use std::collections::VecDeque;

use super::{Cell, Grid, Move, Size};

const UNREACHED: u32 = u32::MAX;

/// The number of moves from one cell to every other.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) struct Distances {
    size: Size,
    moves: Vec<u32>,
    /// The last cell that a UDLR search reaches, which is one of the farthest.
    pub(crate) last: Cell,
}

impl Distances {
    /// Nothing is reached from a wall.
    pub(crate) fn new(grid: &Grid, origin: Cell) -> Self {
        let size = grid.size();
        let mut moves = vec![UNREACHED; size.cells()];
        let mut queue = VecDeque::new();
        if grid.is_open(origin) {
            moves[size.index(origin)] = 0;
            queue.push_back(origin);
        }
        let mut last = origin;
        while let Some(cell) = queue.pop_front() {
            last = cell;
            for next in Move::ALL.map(|direction| cell.step(direction)) {
                if grid.is_open(next) && moves[size.index(next)] == UNREACHED {
                    moves[size.index(next)] = moves[size.index(cell)] + 1;
                    queue.push_back(next);
                }
            }
        }
        Self { size, moves, last }
    }

    #[cfg(any(test, feature = "cli"))]
    pub(crate) fn to(&self, cell: Cell) -> Option<u32> {
        Some(self.moves[self.size.index(cell)]).filter(|&moves| moves != UNREACHED)
    }
}
