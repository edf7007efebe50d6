//! Solvers that take one cell at a time from a queue.

mod bands;
mod board;
mod branchless;
mod pairs;
mod queues;
mod search;
mod visited;

pub(super) use branchless::Branchless;
pub(super) use pairs::{QueueKind, VisitedKind};
pub use queues::{Queue, QueueFull};
