//! Who solves which mazes, and when. All of it is a pure function of its arguments.
//!
//! ```text
//! race  = rounds   as many mazes as are held in memory at once
//! round = blocks   one thread's work at a time, and one sample of the statistics
//! block = slices   one reading of the clock; each contestant has a length of its own
//! ```

mod cuts;
mod turns;

pub(super) use cuts::Cuts;
pub(super) use turns::{Pace, Turn, Visit, shuffled, visits};

/// A solver that works on several mazes at once needs at least this many to show its speed.
const SHORTEST_SLICE: usize = 8;

/// How many times each slice is timed in a race of `mazes`. A long race has slices enough to
/// average out the noise that two tries let through.
pub(super) fn repeats(mazes: u64) -> usize {
    if mazes < 5000 { 3 } else { 2 }
}
