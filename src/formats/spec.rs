//! What each format provides, and what they share in writing.

use super::scanner::{ReadError, Scanner};
use crate::{Cell, Grid, Maze};

/// A maze as a file gives it, before flags override its ends.
pub(super) struct Case {
    pub(super) grid: Grid,
    pub(super) start: Option<Cell>,
    pub(super) goal: Option<Cell>,
}

impl From<Grid> for Case {
    fn from(grid: Grid) -> Self {
        Self { grid, start: None, goal: None }
    }
}

/// Which ends a format can write down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum EndsHeld {
    Corners,
    /// Any two different cells.
    Distinct,
    Any,
}

pub(super) type Read = fn(&mut Scanner, open_digit: u8) -> Result<Option<Case>, ReadError>;

/// All that there is to a format.
#[derive(Debug)]
pub(super) struct Spec {
    pub(super) name: &'static str,
    pub(super) about: &'static str,
    pub(super) order: &'static str,
    /// The digit for an open cell, if cells are digits.
    pub(super) open_digit: Option<u8>,
    pub(super) ends: EndsHeld,
    /// What follows the last maze, if a file can hold several.
    pub(super) after_many: Option<&'static str>,
    /// Reads one maze from input that is not at its end. `None` is a mark that says there are no more.
    pub(super) read: Read,
    pub(super) write: fn(&Maze, &mut Vec<u8>),
}

/// Appends a line for each row, with the symbols for a wall and for an open cell.
pub(super) fn write_rows(grid: &Grid, symbols: [u8; 2], spaced: bool, text: &mut Vec<u8>) {
    let (cols, pitch) = (grid.size().cols(), 1 + usize::from(spaced));
    for row in 0..grid.size().rows() {
        let begin = text.len();
        text.resize(begin + cols * pitch, b' ');
        for (cells, &word) in text[begin..].chunks_mut(64 * pitch).zip(grid.row_bits(row)) {
            for (bit, cell) in cells.iter_mut().step_by(pitch).enumerate() {
                *cell = symbols[(word >> bit & 1) as usize];
            }
        }
        text.truncate(text.len() + 1 - pitch);
        text.push(b'\n');
    }
}
