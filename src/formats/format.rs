//! The registry of file formats.

use std::{fmt, io, str::FromStr};

use super::{
    ascii, corners, endpoints, matrix, movingai,
    spec::{EndsHeld, Spec},
};
use crate::{Cell, Error, Maze, MoveOrder};

static FORMATS: &[&Spec] =
    &[&corners::SPEC, &endpoints::SPEC, &matrix::SPEC, &ascii::SPEC, &movingai::SPEC];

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
