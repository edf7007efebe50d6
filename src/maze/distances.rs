//! A distance field.

use std::{collections::VecDeque, iter};

use super::{Cell, Grid, Move, MoveOrder, Path, Size, directions::direction_of};

/// A field: the number of moves from each cell of a grid to the nearest goal.
/// [`distances`](crate::distances) and [`distances_to`](crate::distances_to) make one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Distances {
    size: Size,
    moves: Vec<u32>,
}

impl Distances {
    /// Stands in [`as_slice`](Self::as_slice) for a wall, or for a cell with no path to a goal.
    pub const NONE: u32 = u32::MAX;

    /// Room for a search to write in.
    pub(crate) fn blank(size: Size) -> Self {
        Self { size, moves: vec![Self::NONE; size.cells()] }
    }

    /// A field with no cells yet. Appending them saves filling its memory twice.
    pub(crate) fn unwritten(size: Size) -> Self {
        Self { size, moves: Vec::with_capacity(size.cells()) }
    }

    pub(crate) fn append(&mut self, distances: &[u32]) {
        self.moves.extend_from_slice(distances);
    }

    pub(crate) fn as_mut_slice(&mut self) -> &mut [u32] {
        &mut self.moves
    }

    /// The size of the maze.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The distance of `cell`, unless it is a wall, off the grid, or cut off from every goal.
    pub fn get(&self, cell: Cell) -> Option<u32> {
        let moves = self.size.contains(cell).then(|| self.moves[self.size.index(cell)]);
        moves.filter(|&moves| moves != Self::NONE)
    }

    /// The first move of `order` that leads from `cell` to one nearer, unless it is a goal or has no
    /// distance.
    pub fn direction(&self, cell: Cell, order: MoveOrder) -> Option<Move> {
        let rank = usize::try_from(direction_of(cell, &self.moves, self.size, order)).ok()?;
        Some(order.moves()[rank])
    }

    /// The path that follows the directions from `start`, if it has a distance. With a single goal,
    /// that is the canonical path.
    pub fn path(&self, start: Cell, order: MoveOrder) -> Option<Path> {
        let mut cell = start;
        let step = || self.direction(cell, order).inspect(|&direction| cell = cell.step(direction));
        self.get(start).map(|_| iter::from_fn(step).collect())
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
