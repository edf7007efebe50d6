//! A wrong answer, as it is reported.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Fault;
use crate::{
    Maze,
    maze::Literal,
    solvers::{Answer, Panic},
};

/// A wrong answer, beside the right one. `Debug` prints what `Display` does, so that it reads well
/// after `unwrap`.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mismatch {
    /// The maze's index in its series or slice.
    pub index: u64,
    /// What is wrong.
    pub fault: Fault,
    /// The right moves, or `no path`.
    pub expected: String,
    /// The solver's answer, such as its moves, `no path` or `queue full`, or the message of its panic.
    pub actual: String,
    /// Where in its source the solver panicked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub location: Option<Box<str>>,
    /// A record leaves the maze out, as its row names the series that the index belongs to.
    #[serde(skip)]
    pub(super) maze: Option<Box<Maze>>,
}

impl Mismatch {
    pub(super) fn new(
        index: u64,
        fault: Fault,
        expected: &Answer,
        actual: Result<&Answer, &Panic>,
    ) -> Self {
        Self {
            index,
            fault,
            expected: expected.to_string(),
            actual: actual.map_or_else(|panic| panic.message.clone(), ToString::to_string),
            location: actual.err().and_then(|panic| panic.location.as_deref()).map(Box::from),
            maze: None,
        }
    }

    /// The solver's answer, or its panic and the place of that.
    pub(crate) fn what_it_did(&self) -> String {
        let place = self.location.as_ref().map(|location| format!(", at {location}"));
        format!("{}{}", self.actual, place.unwrap_or_default())
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { fault, index, expected, .. } = self;
        write!(f, "{fault} on maze {index}\n  expected: {expected}")?;
        write!(f, "\n  actual:   {}", self.what_it_did())?;
        self.maze.iter().try_for_each(|maze| write!(f, "\n\n{}", Literal(maze)))
    }
}

impl fmt::Debug for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Mismatch {}
