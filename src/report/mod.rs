//! Records as people read them. The library needs only the table; the rest serves the command.

#[cfg(feature = "cli")]
mod compare;
#[cfg(feature = "cli")]
mod conclusion;
#[cfg(feature = "cli")]
mod csv;
#[cfg(feature = "cli")]
mod markdown;
#[cfg(feature = "cli")]
mod merge;
#[cfg(feature = "cli")]
mod page;
#[cfg(feature = "cli")]
mod saved;
mod table;

use crate::support::{Columns, printable};
#[cfg(feature = "cli")]
pub use {
    self::csv::csv,
    compare::{Comparison, compare},
    markdown::markdown,
    merge::merge,
    page::page,
    saved::Saved,
};
