//! When a wavefront should give way to a queue: once it has plainly cost more for the cells found.
//!
//! Costs are in *steps*, each of which is one level of one vector of cells.

use super::{shape::Shape, tile::Tile};
use crate::Size;

/// A queue spends about this many steps on a cell.
const STEPS_PER_CELL: usize = 3;
/// And this many on a room with its door, as a lattice turns too often for its branches to be predicted.
const STEPS_PER_ROOM: usize = 14;
/// Past this many tiles, passing news between them about doubles the cost of a step.
const FEW_TILES: usize = 4;
/// A queue must first unpack the whole maze. A step for this many cells is a quarter of that cost.
const CELLS_PER_FREE_STEP: usize = 25;
/// Below this many steps, a review would cost more than it could save.
const FIRST_REVIEW: usize = 256;
/// With the queue's 5 or 6 bytes, this keeps `auto` under 8 bytes a cell on any large maze.
const MOST_TILE_BYTES_PER_CELL: usize = 1;
const TILES_ALWAYS_ALLOWED: usize = 9;

#[derive(Clone, Copy)]
pub(crate) struct Patience {
    spent: usize,
    allowance: usize,
    next_review: usize,
    most_tiles: usize,
}

impl Patience {
    pub(crate) const ENDLESS: Self =
        Self { spent: 0, allowance: 0, next_review: usize::MAX, most_tiles: 0 };

    pub(crate) fn for_grid(size: Size) -> Self {
        let allowance = size.cells() / CELLS_PER_FREE_STEP;
        let most_tiles =
            (MOST_TILE_BYTES_PER_CELL * size.cells() / size_of::<Tile>()).max(TILES_ALWAYS_ALLOWED);
        Self { spent: 0, allowance, next_review: FIRST_REVIEW, most_tiles }
    }

    /// Takes note that tiles are about to run this many levels in all.
    #[inline(always)]
    pub(super) fn is_review_due<S: Shape>(&mut self, levels: usize) -> bool {
        // Doors take half as many operations again.
        self.spent += levels * S::VECTORS * (2 + usize::from(S::HAS_DOORS)) / 2;
        self.spent > self.next_review
    }

    /// `None` if the search should give up, having reached this many nodes in this many tiles.
    #[inline(always)]
    pub(super) fn review<S: Shape>(&mut self, nodes: usize, tiles: usize) -> Option<()> {
        let per_room = STEPS_PER_ROOM / if tiles > FEW_TILES { 2 } else { 1 };
        let earned = self.allowance + nodes * if S::HAS_DOORS { per_room } else { STEPS_PER_CELL };
        self.next_review = earned.min(2 * self.spent).max(self.spent + self.spent / 4);
        (self.spent <= earned.max(2 * FIRST_REVIEW) && tiles <= self.most_tiles).then_some(())
    }
}
