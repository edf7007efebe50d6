//! A record with a name.

use mazebench::race::Record;

/// A record, and the name of the file that it came from.
#[derive(Clone, Debug)]
pub struct Saved {
    /// For messages and titles.
    pub name: String,
    /// What the file holds.
    pub record: Record,
}
