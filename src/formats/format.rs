//! The registry of file formats.

use std::{fmt, str::FromStr};

use super::{Cases, Layout, ascii, matrix, movingai, spec::Spec};
use crate::{Error, MoveOrder};

static FORMATS: &[&Spec] = &[&CORNERS, &ENDPOINTS, &matrix::SPEC, &ascii::SPEC, &movingai::SPEC];

pub(super) static CORNERS: Spec = Spec {
    name: "corners",
    about: "cases of `rows cols`, then cells, 0 open, until -1 -1",
    order: "RLDU",
    layout: || Layout {
        cases: Cases::Many,
        terminator: "-1 -1".to_owned(),
        ..Layout::new("{rows} {cols}", "1", "0", " ")
    },
    read: None,
};

pub(super) static ENDPOINTS: Spec = Spec {
    name: "endpoints",
    about: "cases of `rows cols start_row start_col goal_row goal_col`, then cells, 1 open",
    order: "UDLR",
    layout: || Layout {
        cases: Cases::Many,
        ..Layout::new("{rows} {cols} {start_row} {start_col} {goal_row} {goal_col}", "0", "1", " ")
    },
    read: None,
};

/// A file format.
#[derive(Clone, Copy, Debug)]
pub struct Format(pub(super) &'static Spec);

impl Format {
    /// The format that `gen` and `check` use unless told otherwise.
    pub const DEFAULT: Self = Self(&ENDPOINTS);

    /// The format of the judge problem that prints coordinates.
    pub const CORNERS: Self = Self(&CORNERS);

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

    /// How it is written, if it is text that we write.
    #[doc(hidden)]
    pub fn layout(self) -> Option<Layout> {
        Some((self.0.layout)())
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
