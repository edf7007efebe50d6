//! Seeing an overflow on a thread that chose the size of its own stack.
//!
//! No limit of ours reaches such a stack, so a run with more of it shows nothing. Instead a copy of
//! this command traces the program, as a debugger would, and looks at the stack pointer of the
//! thread that faults. It is a process of its own because a tracer must wait for any child.

use std::{
    env,
    ffi::OsString,
    fs,
    io::{self, Write},
    process::Command,
};

use nix::{
    sys::{
        ptrace::{self, Options},
        signal::Signal,
        wait::{WaitPidFlag, WaitStatus, waitpid},
    },
    unistd::Pid,
};
use procfs_core::{
    FromRead,
    process::{MMPermissions, MMapPath, MemoryMaps},
};

use super::{LAUNCH, Program};

/// What the tracer writes to stderr.
const OVERFLOWED: &str = "mazebench saw a thread overflow its stack";
/// A function may write this far below the stack pointer without moving it.
const RED_ZONE: u64 = 256;
/// A stack pointer that is further than this below a stack is wild, and not just past its end.
const LARGEST_FRAME: u64 = 1 << 20;

impl Program {
    /// Whether it overflows the stack of a thread other than its first. Where tracing is not
    /// allowed, the answer is no.
    pub fn overflows_a_thread(&self, input: &str, most_output: usize) -> io::Result<bool> {
        let command = launch("--tracer", self.limits.stack, &self.command)?;
        let (run, _) = Self { command, ..self.clone() }.run(input, most_output)?;
        Ok(run.stderr.contains(OVERFLOWED))
    }
}

fn launch(role: &str, stack: u64, command: &[OsString]) -> io::Result<Vec<OsString>> {
    let words = [LAUNCH, role, &stack.to_string(), "--"].map(OsString::from);
    Ok([&[env::current_exe()?.into()], &words[..], command].concat())
}

/// Lets the parent of this process trace it.
pub fn be_traced() -> io::Result<()> {
    Ok(ptrace::traceme()?)
}

/// Runs `command` until it ends, or until a thread of it overflows, which is then said on stderr.
pub fn trace(stack: u64, command: &[OsString]) -> io::Result<()> {
    let words = launch("--traced", stack, command)?;
    let leader =
        Pid::from_raw(Command::new(&words[0]).args(&words[1..]).spawn()?.id().cast_signed());
    let options = Options::PTRACE_O_TRACECLONE
        | Options::PTRACE_O_TRACEFORK
        | Options::PTRACE_O_TRACEVFORK
        | Options::PTRACE_O_TRACEEXEC
        | Options::PTRACE_O_EXITKILL;
    loop {
        // A stopped thread may be killed by another at any time, so a request to it may fail.
        let _ = match waitpid(None, Some(WaitPidFlag::__WALL))? {
            WaitStatus::Exited(pid, _) | WaitStatus::Signaled(pid, ..) if pid == leader => {
                return Ok(());
            }
            WaitStatus::Stopped(thread, Signal::SIGSEGV)
                if has_overflowed(thread) == Some(true) =>
            {
                return writeln!(io::stderr(), "{OVERFLOWED}");
            }
            // These two announce the program, and each new thread.
            WaitStatus::Stopped(thread, Signal::SIGTRAP | Signal::SIGSTOP) => {
                ptrace::setoptions(thread, options).and_then(|()| ptrace::cont(thread, None))
            }
            WaitStatus::Stopped(thread, signal) => ptrace::cont(thread, signal),
            WaitStatus::PtraceEvent(thread, ..) => ptrace::cont(thread, None),
            _ => Ok(()),
        };
    }
}

/// Whether a stopped thread's stack pointer has reached the low end of its stack.
fn has_overflowed(thread: Pid) -> Option<bool> {
    // This file ends with the stack pointer and the program counter.
    let syscall = fs::read_to_string(format!("/proc/{thread}/syscall")).ok()?;
    let pointer =
        u64::from_str_radix(syscall.split_whitespace().nth_back(1)?.strip_prefix("0x")?, 16)
            .ok()?;
    // The stack is the first writable mapping that ends above it. Its guard page is not writable.
    let mut maps = MemoryMaps::from_file(format!("/proc/{thread}/maps")).ok()?.into_iter();
    let stack =
        maps.find(|map| map.perms.contains(MMPermissions::WRITE) && map.address.1 > pointer)?;
    let low_end =
        stack.address.0.saturating_sub(LARGEST_FRAME)..stack.address.0.saturating_add(RED_ZONE);
    Some(low_end.contains(&pointer) && stack.pathname != MMapPath::Stack)
}
