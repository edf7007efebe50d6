//! How a judge's problem writes its input. One description serves for reading and for writing.

mod write;

use serde::{Deserialize, Serialize};

use crate::{
    Cell, Error, Maze, Size,
    support::{Slot, Spelled, Template},
};

/// How an input says where its cases end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Cases {
    /// There is only one.
    #[default]
    One,
    /// Their number comes first.
    Counted,
    /// They go on to the terminator, or to the end of the input.
    Many,
}

/// A number above or below the cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Field {
    Rows,
    Cols,
    /// Both, of a square.
    Side,
    StartRow,
    StartCol,
    GoalRow,
    GoalCol,
}

impl Slot for Field {
    const NAMES: &[(&str, Self)] = &[
        ("rows", Self::Rows),
        ("cols", Self::Cols),
        ("side", Self::Side),
        ("start_row", Self::StartRow),
        ("start_col", Self::StartCol),
        ("goal_row", Self::GoalRow),
        ("goal_col", Self::GoalCol),
    ];
}

impl Field {
    /// The row and column of the start, and of the goal.
    pub(super) const ENDS: [[Self; 2]; 2] =
        [[Self::StartRow, Self::StartCol], [Self::GoalRow, Self::GoalCol]];

    pub(super) fn is_size(self) -> bool {
        matches!(self, Self::Rows | Self::Cols | Self::Side)
    }
}

/// The `[input]` table of a judge. An end that is neither given by numbers nor marked is in a corner.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Layout {
    /// How the cases are counted.
    pub cases: Cases,
    /// The line after the last of many.
    pub terminator: String,
    /// The lines above the cells.
    pub header: Template<Field>,
    /// The lines below them.
    pub footer: Template<Field>,
    /// The size, where no header gives it.
    pub size: Option<Spelled<Size>>,
    /// The number of the first row, and of the first column.
    pub count_from: u8,
    /// The characters for a wall. The first is written.
    pub wall: String,
    /// The characters for an open cell. The first is written.
    pub floor: String,
    /// What marks the start.
    pub start: Option<char>,
    /// What marks the goal.
    pub goal: Option<char>,
    /// What is written between two cells.
    pub separator: String,
    /// Whether an end in a corner is one cell in from each side.
    pub inner_corners: bool,
}

impl Default for Layout {
    fn default() -> Self {
        Self::new("", "#", ".", "")
    }
}

impl Layout {
    /// One maze under `header`, in `wall` and `floor`, with `separator` between the cells.
    pub fn new(header: &str, wall: &str, floor: &str, separator: &str) -> Self {
        Self {
            cases: Cases::One,
            terminator: String::new(),
            header: Template::known(header),
            footer: Template::default(),
            size: None,
            count_from: 0,
            wall: wall.to_owned(),
            floor: floor.to_owned(),
            start: None,
            goal: None,
            separator: separator.to_owned(),
            inner_corners: false,
        }
    }

    /// Whether the header or the footer has `field`.
    pub fn has(&self, field: Field) -> bool {
        self.header.has(field) || self.footer.has(field)
    }

    /// Whether it can put the start, and the goal, anywhere but in a corner.
    pub fn names_ends(&self) -> [bool; 2] {
        let is_numbered = Field::ENDS.map(|[row, _]| self.has(row));
        [is_numbered[0] || self.start.is_some(), is_numbered[1] || self.goal.is_some()]
    }

    /// Whether both ends are marks on cells, so that a reader may count on two different ones.
    pub fn marks_ends(&self) -> bool {
        self.start.is_some() && self.goal.is_some()
    }

    /// Where the start and the goal are if it does not name them.
    pub fn corners(&self, size: Size) -> [Cell; 2] {
        let (inset, last) = (usize::from(self.inner_corners), size.last_cell());
        let goal = Cell::new(last.row.saturating_sub(inset), last.col.saturating_sub(inset));
        [Cell::new(inset.min(last.row), inset.min(last.col)), goal]
    }

    /// Whether it can write these ends down.
    pub fn holds(&self, maze: &Maze) -> bool {
        let (ends, corners) = ([maze.start(), maze.goal()], self.corners(maze.size()));
        let is_held = |end: usize| self.names_ends()[end] || ends[end] == corners[end];
        ends == corners || is_held(0) && is_held(1) && !(self.marks_ends() && ends[0] == ends[1])
    }

    /// Refuses a description that is incomplete, or whose symbols could be mistaken for each other.
    pub fn validate(&self) -> Result<(), Error> {
        let given = [Field::Rows, Field::Cols, Field::Side].map(|field| self.header.has(field));
        let is_sized = matches!(
            (given, self.size.is_some()),
            ([true, true, false] | [false, false, true], false) | ([false, false, false], true)
        );
        let ground = self.wall.chars().chain(self.floor.chars());
        let symbols: Vec<char> = ground.chain(self.start).chain(self.goal).collect();
        let is_clear = |(at, symbol): (usize, &char)| {
            !symbols[..at].contains(symbol) && !self.separator.contains(*symbol)
        };
        let rules = [
            (
                is_sized && !self.footer.slots().any(Field::is_size),
                "give the size once: as {rows} and {cols} in the header, as {side} there, or as size",
            ),
            (
                Field::ENDS.iter().all(|&[row, col]| self.has(row) == self.has(col)),
                "an end needs both its row and its column",
            ),
            (
                !self.wall.is_empty() && !self.floor.is_empty(),
                "wall and floor each need a character",
            ),
            (
                symbols.iter().enumerate().all(is_clear) && !symbols.iter().any(|c| c.is_control()),
                "wall, floor, start, goal and separator must be different, printable characters",
            ),
            (
                self.separator.chars().all(|symbol| " \t,;".contains(symbol)),
                "the separator may hold only spaces, tabs, commas and semicolons",
            ),
            (
                self.terminator.is_empty() || self.cases == Cases::Many,
                "a terminator needs cases = \"many\"",
            ),
        ];
        let broken = rules.into_iter().find(|(holds, _)| !holds);
        broken.map_or(Ok(()), |(_, rule)| Err(Error::Invalid(rule.to_owned())))
    }
}
