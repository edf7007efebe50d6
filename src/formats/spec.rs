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
pub fn write_rows(grid: &Grid, symbols: [u8; 2], spaced: bool, text: &mut Vec<u8>) {
    let (cols, pitch) = (grid.size().cols(), 1 + usize::from(spaced));
    // The text of every four cells, of which the first `4 * pitch` bytes count.
    let fours: [[u8; 8]; 16] = std::array::from_fn(|bits| {
        std::array::from_fn(
            |at| if at % pitch == 0 { symbols[bits >> (at / pitch) & 1] } else { b' ' },
        )
    });
    let (mut begin, line) = (text.len(), cols * pitch + 1 - usize::from(spaced));
    text.resize(begin + grid.size().rows() * line + 8, 0);
    for row in 0..grid.size().rows() {
        let (words, out) = (grid.row_bits(row), &mut text[begin..begin + line + 8]);
        for col in (0..cols).step_by(4) {
            out[col * pitch..][..8]
                .copy_from_slice(&fours[(words[col / 64] >> (col % 64)) as usize % 16]);
        }
        out[line - 1] = b'\n';
        begin += line;
    }
    text.truncate(begin);
}
