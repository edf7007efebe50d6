//! Cells and moves, chosen at random.

use crate::{Cell, Move, Size, support::Rng};

impl Rng {
    pub(super) fn cell(&mut self, size: Size) -> Cell {
        Cell::new(self.below(size.rows()), self.below(size.cols()))
    }

    /// One of the moves for which `allowed` holds, if there is any.
    #[inline]
    pub(super) fn direction(&mut self, allowed: impl Fn(Move) -> bool) -> Option<Move> {
        let (mut choices, mut count) = (Move::ALL, 0);
        for direction in Move::ALL {
            choices[count] = direction;
            count += usize::from(allowed(direction));
        }
        (count > 0).then(|| choices[self.below(count)])
    }
}
