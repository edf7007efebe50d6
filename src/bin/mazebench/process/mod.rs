//! Starting, limiting and reaping child processes.

mod program;
mod tree;

pub use program::{End, LAUNCH_FAILED, Limits, Program, Run, become_program};
pub use tree::stop_all;
