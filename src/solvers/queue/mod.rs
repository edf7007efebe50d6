//! Solvers that take one cell at a time from a queue.

mod board;
mod branchless;
mod corridors;
mod queues;
mod search;
mod visited;

pub(super) use branchless::Branchless;
pub(super) use queues::{Array, Levels, Ring};
pub use queues::{Queue, QueueFull};
pub(super) use search::Search;
pub(super) use visited::{Bitset, Bytes, Stamps, Visited};
