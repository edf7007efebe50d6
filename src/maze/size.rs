//! The dimensions of a grid, checked against the limits before anything is allocated.

use std::{fmt, num::IntErrorKind, str::FromStr};

use super::Cell;
use crate::Error;

/// Rows and columns, each at least 1 and within the limits. As text it is `ROWSxCOLS`, or `N`
/// for a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    rows: usize,
    cols: usize,
}

impl Size {
    /// The most rows, and the most columns.
    pub const MAX_SIDE: usize = 1 << 20;
    /// The most cells in a grid. A cell's index therefore fits a `u32`, padding included.
    pub const MAX_CELLS: usize = 1 << 28;

    /// A size of `rows` by `cols`.
    ///
    /// # Errors
    ///
    /// If a side is 0, or the size is past [`MAX_SIDE`](Self::MAX_SIDE) or
    /// [`MAX_CELLS`](Self::MAX_CELLS).
    pub fn new(rows: usize, cols: usize) -> Result<Self, Error> {
        if rows == 0 || cols == 0 {
            Err(Error::Invalid(format!(
                "a {rows}x{cols} grid has no cells; the smallest size is 1x1"
            )))
        } else if rows.max(cols) > Self::MAX_SIDE {
            Err(side_too_long(&format!("{rows}x{cols}")))
        } else if rows.saturating_mul(cols) > Self::MAX_CELLS {
            Err(Error::Limit(format!(
                "{rows}x{cols} is past the limit of {} cells a maze",
                Self::MAX_CELLS
            )))
        } else {
            Ok(Self { rows, cols })
        }
    }

    /// The number of rows.
    #[inline]
    pub const fn rows(self) -> usize {
        self.rows
    }

    /// The number of columns.
    #[inline]
    pub const fn cols(self) -> usize {
        self.cols
    }

    /// The number of cells.
    #[inline]
    pub const fn cells(self) -> usize {
        self.rows * self.cols
    }

    /// Whether `cell` is on a grid of this size.
    #[inline]
    pub const fn contains(self, cell: Cell) -> bool {
        cell.row < self.rows && cell.col < self.cols
    }

    /// Refuses a start or a goal that is outside the grid.
    #[inline]
    pub(crate) fn check_end(self, name: &str, end: Cell) -> Result<(), Error> {
        self.contains(end).then_some(()).ok_or_else(|| {
            Error::Invalid(format!(
                "the {name} {end} is outside the {self} grid; cells count from 0, so the last is {}",
                self.last_cell()
            ))
        })
    }

    /// The position of `cell` in an array that holds the grid row after row.
    #[inline]
    pub const fn index(self, cell: Cell) -> usize {
        cell.row * self.cols + cell.col
    }

    /// The most cells that the queue of a breadth-first search from one cell can hold at once.
    ///
    /// The cells reached so far form a tree, and those in the queue are leaves of it. No cell has more
    /// than four neighbours, so a tree of `n` cells with `l` leaves has at most `l + 4(n - l)` ends of
    /// edges. It has exactly `2(n - 1)`, which gives `l <= (2n + 2) / 3`.
    pub(crate) const fn most_queued_cells(self) -> usize {
        (2 * self.cells()).div_ceil(3)
    }

    pub(crate) const fn last_cell(self) -> Cell {
        Cell::new(self.rows - 1, self.cols - 1)
    }

    /// Every cell, row after row.
    pub fn all_cells(self) -> impl Iterator<Item = Cell> {
        (0..self.rows).flat_map(move |row| (0..self.cols).map(move |col| Cell::new(row, col)))
    }

    /// The size of what lies from `first` on, which must be a cell of the grid.
    pub(crate) const fn beyond(self, first: Cell) -> Self {
        Self { rows: self.rows - first.row, cols: self.cols - first.col }
    }

    /// The size that has one cell for each `block` by `block` square of this one, rounding up.
    pub(crate) const fn in_blocks_of(self, block: usize) -> Self {
        Self { rows: self.rows.div_ceil(block), cols: self.cols.div_ceil(block) }
    }
}

fn side_too_long(size: &str) -> Error {
    Error::Limit(format!("{size} is past the limit of {} cells a side", Size::MAX_SIDE))
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let side = |digits: &str| match digits.trim().parse::<usize>() {
            Ok(side) => Ok(side),
            Err(error) if *error.kind() == IntErrorKind::PosOverflow => Err(side_too_long(text)),
            Err(_) => Err(Error::Invalid(format!(
                "{text:?} is not a size; write ROWSxCOLS, or N for a square"
            ))),
        };
        let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        Self::new(side(rows)?, side(cols)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_read_up_to_the_limits_and_no_further() {
        assert_eq!("7".parse(), Size::new(7, 7));
        for text in ["1x1", "3x9", "16384x16384", "1x1048576", "1048576x256"] {
            assert_eq!(text.parse::<Size>().unwrap().to_string(), text);
        }
        for text in ["16385x16384", "1x1048577", "99999999999999999999999"] {
            assert!(matches!(text.parse::<Size>(), Err(Error::Limit(_))));
        }
        for text in ["0", "3x0", "", "x", "-1", "2x2x2"] {
            assert!(matches!(text.parse::<Size>(), Err(Error::Invalid(_))));
        }
    }
}
