//! The ways in which a pool goes over a round. Every answer that is timed is also judged.

mod count;
mod slices;
mod wall;

pub(super) use count::count_cells;
pub(super) use slices::{Sliced, time_slices};
pub(super) use wall::time_wall;
