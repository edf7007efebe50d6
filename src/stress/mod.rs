//! Finding where a stack or a queue overflows, and where an outside program goes wrong.
//! `docs/stress.md` is the manual.

#[cfg(unix)]
pub mod check;
pub mod queue;
pub mod stack;
pub mod unwind;
