//! A position on a grid.

use std::{fmt, str::FromStr};

use super::Move;
use crate::Error;

/// A position, counted from 0 at the top left. As text it is `row,col`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The row, growing downwards.
    pub row: usize,
    /// The column, growing to the right.
    pub col: usize,
}

impl Cell {
    /// The cell at `row`, `col`.
    #[inline]
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// The cell one move away. Stepping off the top or the left wraps to a cell that no grid
    /// contains, so [`Grid::is_open`](super::Grid::is_open) is the only test that a search needs.
    #[inline]
    #[must_use]
    pub const fn step(self, direction: Move) -> Self {
        let (down, right) = direction.offset();
        Self::new(self.row.wrapping_add_signed(down), self.col.wrapping_add_signed(right))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.col)
    }
}

impl FromStr for Cell {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.split_once(',')
            .and_then(|(row, col)| {
                Some(Self::new(row.trim().parse().ok()?, col.trim().parse().ok()?))
            })
            .ok_or_else(|| {
                Error::Invalid(format!("{text:?} is not a cell; write ROW,COL, as in 0,0"))
            })
    }
}
