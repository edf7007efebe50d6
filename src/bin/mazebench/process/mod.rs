//! Starting, limiting and reaping child processes.

mod child;
mod death;
mod dialogue;
mod program;
mod recursion_limit;
mod runtime;
#[cfg(target_os = "linux")]
mod trace;
mod tree;

pub use death::{Death, Overflow};
pub use dialogue::{Breakdown, Dialogue};
pub use program::{
    Cost, End, LAUNCH, LAUNCH_FAILED, Limits, Program, Run, become_program, hard_stack_limit,
    sanitizer_options,
};
pub use recursion_limit::RecursionLimit;
pub use runtime::Runtime;
#[cfg(target_os = "linux")]
pub use trace::{be_traced, trace};
pub use tree::stop_all;
