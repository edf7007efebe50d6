//! The registry of file formats.

use std::{fmt, str::FromStr};

use super::{Cases, Layout};
use crate::{Error, MoveOrder};

/// A file format. As text it is its name, such as `ascii`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Cases of a size and cells, 0 open, from corner to corner.
    Corners,
    /// Cases of a size, two ends and cells, 1 open. It can hold any mazes.
    #[default]
    Endpoints,
    /// A table of values, or nested lists of them.
    Matrix,
    /// A drawing, with a character for each cell.
    Ascii,
    /// A drawing of rooms, with walls between them.
    Fence,
    /// A map of the Moving AI benchmarks.
    MovingAi,
    /// A picture, light where it is open.
    Image,
    /// A numpy array.
    Npy,
    /// An archive of numpy arrays.
    Npz,
}

/// In the order of the variants.
#[rustfmt::skip]
const FORMATS: [(Format, &str, &str); 9] = [
    (Format::Corners, "corners", "cases of `rows cols`, then cells, 0 open, until -1 -1"),
    (Format::Endpoints, "endpoints", "cases of `rows cols start_row start_col goal_row goal_col`, then cells, 1 open"),
    (Format::Matrix, "matrix", "one row a line, 0 open: packed, spaced, CSV, or nested lists"),
    (Format::Ascii, "ascii", "optional `rows cols`; # wall, . or space open; start S or A; goal G, E, B or T"),
    (Format::Fence, "fence", "rooms between posts (o or +), with - and | for walls; moves count rooms"),
    (Format::MovingAi, "movingai", "a Moving AI .map, with . G and S open; --scen FILE gives the queries"),
    (Format::Image, "image", "PNG, PGM, BMP, GIF or JPEG; a light pixel is an open cell"),
    (Format::Npy, "npy", "a numpy array of one maze or several, 0 open"),
    (Format::Npz, "npz", "numpy arrays named open, start and goal"),
];

impl Format {
    /// Every format.
    pub fn all() -> impl Iterator<Item = Self> {
        FORMATS.into_iter().map(|(format, ..)| format)
    }

    /// Its name.
    pub fn name(self) -> &'static str {
        FORMATS[self as usize].1
    }

    /// A line that describes it.
    pub fn about(self) -> &'static str {
        FORMATS[self as usize].2
    }

    /// The move order of the problem that it comes from.
    pub fn order(self) -> MoveOrder {
        if self == Self::Corners { "RLDU" } else { "UDLR" }.parse().expect("it is an order")
    }

    /// How many of a maze's cells make one move of the file's. It is 2 for a fence, whose room at
    /// `row,col` is read as the cell at twice those, with a cell for each wall or door between.
    pub fn cells_per_move(self) -> usize {
        if self == Self::Fence { 2 } else { 1 }
    }

    /// How it is written, if it is text that we write.
    pub fn layout(self) -> Option<Layout> {
        const SIZE: &str = "{rows} {cols}";
        const SIZE_AND_ENDS: &str = "{rows} {cols} {start_row} {start_col} {goal_row} {goal_col}";
        const MAP: &str = "type octile\nheight {rows}\nwidth {cols}\nmap";
        Some(match self {
            Self::Corners => Layout {
                cases: Cases::Many,
                terminator: "-1 -1".to_owned(),
                ..Layout::new(SIZE, "1", "0", " ")
            },
            Self::Endpoints => {
                Layout { cases: Cases::Many, ..Layout::new(SIZE_AND_ENDS, "0", "1", " ") }
            }
            Self::Matrix => Layout::new("", "1", "0", " "),
            Self::Ascii => {
                Layout { start: Some('A'), goal: Some('B'), ..Layout::new(SIZE, "#", ".", "") }
            }
            Self::MovingAi => Layout::new(MAP, "@", ".", ""),
            Self::Fence | Self::Image | Self::Npy | Self::Npz => return None,
        })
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
