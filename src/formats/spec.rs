//! What each format provides.

use super::{
    Layout,
    scanner::{ReadError, Scanner},
};
use crate::{Cell, Grid};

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

pub(super) type Read = fn(&mut Scanner, open_digit: u8) -> Result<Option<Case>, ReadError>;

/// All that there is to a format.
#[derive(Debug)]
pub(super) struct Spec {
    pub(super) name: &'static str,
    pub(super) about: &'static str,
    pub(super) order: &'static str,
    /// How it is written.
    pub(super) layout: fn() -> Layout,
    /// Reads the one maze of a format that is looser than its layout.
    pub(super) read: Option<Read>,
}
