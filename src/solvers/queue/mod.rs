//! Solvers that take one cell at a time from a queue.

mod board;
mod branchless;
mod corridor;
mod frame;
mod pairs;
mod placement;
mod queues;
mod search;
mod tree;
mod visited;

pub(super) use branchless::Branchless;
pub(super) use pairs::{QueueKind, VisitedKind};
pub use queues::{Queue, QueueFull};
pub(super) use tree::Tree;

/// The search with the least to set up.
pub(super) type PlainSearch = search::Search<queues::Array, visited::Bytes>;
