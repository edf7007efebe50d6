//! Why a program died.

use std::{io, os::unix::process::ExitStatusExt};

use mazebench::support::units::bytes;
use rustix::process::Signal;

use super::{End, Program, Run};

/// What Python, Java, JavaScript, Go, Ruby and AddressSanitizer say when they stop a recursion.
const RECURSION_MESSAGES: [&str; 6] = [
    "RecursionError",
    "StackOverflowError",
    "Maximum call stack size",
    "goroutine stack exceeds",
    "SystemStackError",
    "AddressSanitizer: stack-overflow",
];
/// What C++, Python, Java and Rust say when an allocation is refused.
const MEMORY_MESSAGES: [&str; 3] = ["bad_alloc", "MemoryError", "memory allocation of"];

/// What Rust says, before it turns an overflow into an abort.
const RUST_OVERFLOW: &str = "has overflowed its stack";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Death {
    /// A larger stack cures it.
    StackOverflow,
    /// It fills any stack.
    RunawayRecursion,
    /// Its own runtime stopped a recursion.
    RecursionLimit,
    Memory,
    Crash,
}

impl Program {
    /// More than any recursion that ends could need, on this many cells.
    pub fn ample_stack(&self, cells: usize) -> u64 {
        (cells as u64 * 1024).clamp(256 << 20, 2 << 30).max(self.limits.stack.saturating_mul(2))
    }
}

impl Run {
    /// For a run that exited when it should not have, the cause and a sentence about it. Only a
    /// second run, with a `stack` that is ample, can tell an overflow from another segfault.
    pub fn cause_of_death(
        &self,
        stack: u64,
        run_again: impl FnOnce() -> io::Result<Self>,
    ) -> io::Result<(Death, String)> {
        let said = |messages: &[&'static str]| {
            messages.iter().copied().find(|message| self.stderr.contains(message))
        };
        if self.is_segfault() {
            let again = run_again()?;
            if matches!(again.end, End::Exited(_)) && !again.is_segfault() {
                return Ok((Death::StackOverflow, "a larger stack cures it".to_owned()));
            } else if again.peak_bytes > self.peak_bytes + stack / 32 {
                let detail = format!(
                    "runaway recursion: it fills a stack of {} too; look for a cycle of parents",
                    bytes(stack)
                );
                return Ok((Death::RunawayRecursion, detail));
            }
        }
        Ok(if let Some(message) = said(&RECURSION_MESSAGES).or(said(&[RUST_OVERFLOW])) {
            (
                Death::RecursionLimit,
                format!("the program's own runtime ran out of stack ({message})"),
            )
        } else if let Some(message) = said(&MEMORY_MESSAGES) {
            (Death::Memory, format!("the program could not allocate ({message})"))
        } else {
            let End::Exited(status) = self.end else { unreachable!("only an exit has a cause") };
            (Death::Crash, format!("the program ended with {status}"))
        })
    }

    /// A shell reports its child's signal as 128 more.
    pub fn is_segfault(&self) -> bool {
        let End::Exited(status) = self.end else { return false };
        let signal = status.signal().or(status.code().map(|code| code - 128));
        [Signal::SEGV, Signal::BUS].iter().any(|fault| signal == Some(fault.as_raw()))
            || !status.success() && self.stderr.contains(RUST_OVERFLOW)
    }
}
