//! Why a program died.

use std::{io, os::unix::process::ExitStatusExt};

use mazebench::{
    support::{printable, units::bytes},
    verify::Fault,
};
use rustix::process::Signal;

use super::{End, Program, Run, hard_stack_limit};

/// What Rust says, before it turns an overflow into an abort.
const RUST_OVERFLOW: &str = "has overflowed its stack";
/// From 3.14, Python watches the stack itself while it calls through C, and says this just before it
/// would overflow. The word "stack" comes before it, in either case.
const PYTHON_OVERFLOW: &str = "overflow (used ";

const PYTHON_LIMITS: &str = "; --stack does not govern that. sys.setrecursionlimit does, except that \
    in Python 3.12 and 3.13 calls through C, such as functools.lru_cache, have a fixed limit";

/// What runtimes say as a thread of theirs dies, with any remedy. If stderr has several, the
/// earliest in this table decides.
const FATAL_MESSAGES: [(&str, Fault, &str); 15] = [
    (PYTHON_OVERFLOW, Fault::StackOverflow, "; a thread's limit is threading.stack_size"),
    ("RecursionError", Fault::StackOverflow, PYTHON_LIMITS),
    ("StackOverflowError", Fault::StackOverflow, "; its limit is -Xss, or a thread's own size"),
    ("Maximum call stack size", Fault::StackOverflow, "; its limit is --stack-size"),
    ("goroutine stack exceeds", Fault::StackOverflow, ""),
    ("SystemStackError", Fault::StackOverflow, ""),
    ("AddressSanitizer: stack-overflow", Fault::StackOverflow, ""),
    (RUST_OVERFLOW, Fault::StackOverflow, "; a spawned thread's limit is its own stack_size"),
    ("bad_alloc", Fault::Memory, ""),
    ("OutOfMemoryError", Fault::Memory, ""),
    ("MemoryError", Fault::Memory, ""),
    ("memory allocation of", Fault::Memory, ""),
    ("out of memory", Fault::Memory, ""),
    ("Exception in thread", Fault::Crash, ""),
    ("panicked at", Fault::Crash, ""),
];

/// What runtimes say if they fail before any of the program has run.
const NEVER_BEGAN: [&str; 5] = [
    "Could not create the Java Virtual Machine",
    "Could not find or load main class",
    "Unable to access jarfile",
    ": can't open file '",
    "Cannot find module",
];

/// Whether this stderr says that Python stopped at its limit on the number of calls.
pub(super) fn has_met_recursion_limit(stderr: &str) -> bool {
    stderr.contains("RecursionError") && !stderr.contains(PYTHON_OVERFLOW)
}

/// Why a program stopped without an answer.
#[derive(Clone, Debug)]
pub struct Death {
    pub fault: Fault,
    /// For a stack overflow, which limit it met.
    pub overflow: Option<Overflow>,
    /// A sentence about it.
    pub detail: String,
}

/// The limit that stopped a recursion. Each has its own cure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overflow {
    /// The stack that the system gave the program. A larger one cures it.
    System,
    /// The limit of the language's own runtime.
    Runtime,
    /// The stack of a thread whose size the program chose.
    Thread,
    /// Any limit at all, since the recursion does not end.
    Endless,
}

impl Death {
    pub fn new(fault: Fault, detail: impl Into<String>) -> Self {
        Self { fault, overflow: None, detail: detail.into() }
    }

    pub fn by_overflow(overflow: Overflow, detail: impl Into<String>) -> Self {
        Self { overflow: Some(overflow), ..Self::new(Fault::StackOverflow, detail) }
    }
}

impl Program {
    /// More than any recursion that ends could need, on this many cells.
    pub fn ample_stack(&self, cells: usize) -> u64 {
        (cells as u64 * 1024).clamp(256 << 20, 2 << 30).max(self.limits.stack.saturating_mul(2))
    }
}

impl Run {
    /// For a run that exited when it should not have, the cause. Only a
    /// second run, with a `stack` that is ample, can tell an overflow from another segfault.
    /// `run_again` makes that run, and returns it unless it got through.
    pub fn cause_of_death(
        &self,
        stack: u64,
        run_again: impl FnOnce() -> io::Result<Option<Self>>,
    ) -> io::Result<Death> {
        let mut doubt = String::new();
        if self.is_segfault() {
            let granted = hard_stack_limit().min(stack);
            match run_again()? {
                Some(again)
                    if again.peak_bytes > self.peak_bytes + stack / 32 && granted == stack =>
                {
                    let detail = format!(
                        "runaway recursion: it fills a stack of {} too; look for a cycle of parents",
                        bytes(stack)
                    );
                    return Ok(Death::by_overflow(Overflow::Endless, detail));
                }
                Some(_) if granted < stack => {
                    doubt = format!(
                        "; that may be a stack overflow, but the hard limit of {} (ulimit -H -s) \
                         keeps us from trying it with ample stack",
                        bytes(granted)
                    );
                }
                Some(_) => {}
                None => return Ok(Death::by_overflow(Overflow::System, "a larger stack cures it")),
            }
        }
        let End::Exited(status) = self.end else { unreachable!("only an exit has a cause") };
        // A sanitizer's one telling line lies in the middle of a long report.
        let detail = match self.stderr.lines().find_map(|line| line.strip_prefix("SUMMARY: ")) {
            Some(line) if line.contains("-buffer-") => {
                format!("the program used an index outside an array ({})", printable(line))
            }
            Some(line) => format!("a sanitizer stopped the program ({})", printable(line)),
            None => format!("the program ended with {status}{doubt}"),
        };
        let known = self.fatal_message().filter(|death| death.fault != Fault::Crash);
        Ok(known.unwrap_or(Death::new(Fault::Crash, detail)))
    }

    /// What its stderr says has killed one of its threads. The process may have lived on.
    pub fn fatal_message(&self) -> Option<Death> {
        let (words, fault, remedy) =
            FATAL_MESSAGES.into_iter().find(|(words, ..)| self.stderr.contains(words))?;
        let what = match fault {
            Fault::Memory => "the program could not allocate",
            Fault::Crash => "a thread of the program died",
            _ => "the program's own runtime ran out of stack",
        };
        let overflow = (fault == Fault::StackOverflow).then_some(Overflow::Runtime);
        Some(Death { fault, overflow, detail: format!("{what} ({words}){remedy}") })
    }

    /// It is an error if its runtime never got as far as the program, which is then not to blame.
    pub fn check_began(&self) -> io::Result<()> {
        let is_refusal = |line: &&str| NEVER_BEGAN.iter().any(|words| line.contains(words));
        match self.stderr.lines().find(is_refusal).filter(|_| !self.has_succeeded()) {
            Some(line) => Err(io::Error::other(format!("cannot run the program: {}", line.trim()))),
            None => Ok(()),
        }
    }

    pub fn has_succeeded(&self) -> bool {
        matches!(self.end, End::Exited(status) if status.success())
    }

    /// Whether it came to an end of its own that was no segfault.
    pub fn got_through(&self) -> bool {
        matches!(self.end, End::Exited(_)) && !self.is_segfault()
    }

    /// Whether it died of a segfault, or of an overflow that its runtime caught in place of one. A
    /// shell reports its child's signal as 128 more.
    pub fn is_segfault(&self) -> bool {
        let End::Exited(status) = self.end else { return false };
        let signal = status.signal().or(status.code().map(|code| code - 128));
        [Signal::SEGV, Signal::BUS].iter().any(|fault| signal == Some(fault.as_raw()))
            || !status.success()
                && [RUST_OVERFLOW, PYTHON_OVERFLOW].iter().any(|words| self.stderr.contains(words))
    }
}
