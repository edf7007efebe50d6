//! What a user may say about a file.

use std::{fmt, num::NonZeroUsize, str::FromStr};

use super::{Format, Layout};
use crate::{Cell, Error};

/// How to read a file, where it should not be taken at its word. Each is a flag of `mazebench solve`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// Detected, if not given.
    pub format: Option<Format>,
    /// Replaces the start.
    pub start: Option<Cell>,
    /// Replace the goal. The nearest counts; of equals, the first in reading order.
    pub goals: Vec<Cell>,
    /// The digit for an open cell. In an image, black is 0.
    pub open_digit: Option<u8>,
    /// The characters for a wall, or in a table or an array its values, with commas between.
    /// Anything else is then floor, unless that is named too.
    pub wall: Option<String>,
    /// The converse of `wall`.
    pub floor: Option<String>,
    /// The character or value that marks the start.
    pub start_mark: Option<String>,
    /// The character or value that marks a goal.
    pub goal_mark: Option<String>,
    /// What an empty line inside a maze is.
    pub blank_lines: Option<BlankLines>,
    /// The lines above the maze. If this is given, no title or header of columns is looked for.
    pub skip_lines: Option<usize>,
    /// Whether a header gives the columns before the rows.
    pub width_first: bool,
    /// The least grey that is open in an image, in place of 128.
    pub threshold: Option<u8>,
    /// The pixels along the side of a cell in an image, in place of 1.
    pub cell_size: Option<NonZeroUsize>,
    /// Whether a map is stretched to the size that a scenario's query gives.
    pub scale_map: bool,
    /// Whether someone is typing the input. An end mark, such as `-1 -1`, then ends it at once.
    /// Otherwise any cases that follow the mark are read too.
    pub is_typed: bool,
    /// A judge's input, in place of any format.
    pub layout: Option<Layout>,
}

impl ReadOptions {
    /// Whether the flags name the walls or the floor, so that anything may be a cell.
    pub(super) fn names_cells(&self) -> bool {
        self.wall.is_some() || self.floor.is_some()
    }
}

/// What an empty line inside a maze is. As text it is `skip`, `floor` or `split`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BlankLines {
    /// Nothing.
    Skip,
    /// A row of open cells.
    Floor,
    /// The end of one maze, and the beginning of another.
    Split,
}

impl fmt::Display for BlankLines {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["skip", "floor", "split"][*self as usize])
    }
}

impl FromStr for BlankLines {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let known = [Self::Skip, Self::Floor, Self::Split];
        let found = known.into_iter().find(|meaning| meaning.to_string() == text);
        found.ok_or_else(|| Error::unknown("meaning", text, known))
    }
}
