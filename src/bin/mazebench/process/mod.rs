//! Starting, limiting and reaping child processes.

mod child;
mod death;
mod dialogue;
mod program;
mod tree;

pub use death::Death;
pub use dialogue::{Breakdown, Dialogue};
pub use program::{End, LAUNCH, LAUNCH_FAILED, Limits, Program, Run, become_program};
pub use tree::stop_all;
