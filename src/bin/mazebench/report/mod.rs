//! Records as people read them.

mod compare;
mod conclusion;
mod csv;
mod markdown;
mod merge;
mod page;
mod saved;

use mazebench::{
    race::table,
    support::{Columns, printable},
};
pub use {
    self::csv::csv,
    compare::{Gate, compare},
    markdown::markdown,
    merge::merge,
    page::page,
    saved::Saved,
};
