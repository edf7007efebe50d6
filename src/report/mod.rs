//! Records as people read them.

mod compare;
mod conclusion;
mod csv;
mod markdown;
mod merge;
mod page;
mod saved;

use crate::{
    race::table,
    support::{Columns, printable},
};
pub use {
    self::csv::csv,
    compare::{Comparison, compare},
    markdown::markdown,
    merge::merge,
    page::page,
    saved::Saved,
};
