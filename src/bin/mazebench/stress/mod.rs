//! Finding where a stack or a queue overflows. `docs/stress.md` is the manual.

pub mod queue;
pub mod stack;
pub mod unwind;
