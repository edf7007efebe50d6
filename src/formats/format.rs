//! The registry of file formats.

use std::{fmt, io, str::FromStr};

use super::{
    ascii, corners, endpoints, matrix, movingai,
    scanner::{ReadError, Scanner},
};
use crate::{Cell, Error, Grid, Maze, MoveOrder};

static FORMATS: &[&Spec] =
    &[&corners::SPEC, &endpoints::SPEC, &matrix::SPEC, &ascii::SPEC, &movingai::SPEC];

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
pub(crate) enum EndsHeld {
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

/// A file format.
#[derive(Clone, Copy, Debug)]
pub struct Format(pub(super) &'static Spec);

impl Format {
    /// The format that `gen` and `check` use unless told otherwise.
    pub const DEFAULT: Self = Self(&endpoints::SPEC);

    /// The format of the judge problem that prints coordinates.
    pub const CORNERS: Self = Self(&corners::SPEC);

    /// Every format.
    pub fn all() -> impl Iterator<Item = Self> {
        FORMATS.iter().map(|&spec| Self(spec))
    }

    /// Its name.
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// A line that describes it.
    pub fn about(self) -> &'static str {
        self.0.about
    }

    /// The move order of the problem that it comes from.
    pub fn order(self) -> MoveOrder {
        self.0.order.parse().expect("a format's order is valid")
    }

    /// Whether one file can hold several mazes.
    pub fn holds_many(self) -> bool {
        self.0.after_many.is_some()
    }

    /// Whether it can write these ends down.
    pub fn holds(self, maze: &Maze) -> bool {
        let has_corners = (maze.start(), maze.goal()) == (Cell::new(0, 0), maze.size().last_cell());
        match self.0.ends {
            EndsHeld::Corners => has_corners,
            EndsHeld::Distinct => has_corners || maze.start() != maze.goal(),
            EndsHeld::Any => true,
        }
    }

    /// Whether it can write down ends other than the corners.
    pub fn names_ends(self) -> bool {
        self.0.ends != EndsHeld::Corners
    }

    /// Whether its ends are marks on cells, so that a reader may count on two different ones.
    pub fn marks_ends(self) -> bool {
        self.0.ends == EndsHeld::Distinct
    }

    /// Appends a maze that it [`holds`](Self::holds).
    pub fn write(self, maze: &Maze, text: &mut Vec<u8>) {
        (self.0.write)(maze, text);
    }

    /// Ends a file.
    pub fn finish(self, out: &mut impl io::Write) -> io::Result<()> {
        out.write_all(self.0.after_many.unwrap_or_default().as_bytes())
    }
}

impl PartialEq for Format {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::all()
            .find(|format| format.name() == name)
            .ok_or_else(|| Error::unknown("format", name, Self::all()))
    }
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
