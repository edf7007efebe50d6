//! Running an outside program once, within limits, whatever it does.

use std::{
    ffi::OsString,
    io::{self, Seek, Write},
    os::unix::process::CommandExt,
    process::{Command, ExitStatus},
    time::{Duration, Instant},
};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::{child::Child, tree};

/// Our hidden command that, given a stack size, `--` and a command, calls [`become_program`].
pub const LAUNCH: &str = "internal-launch";
/// What the launcher writes to stderr, before the reason, if the program cannot be started.
pub const LAUNCH_FAILED: &str = "mazebench cannot run ";
/// How often memory is weighed.
const TICK: Duration = Duration::from_millis(10);

/// What one run may use.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The main thread's stack, in bytes.
    pub stack: u64,
    /// Resident memory, in bytes. Address space is not limited, as many runtimes reserve gigabytes.
    pub memory: u64,
    /// Time on the wall.
    pub timeout: Duration,
}

impl Limits {
    /// Those that a program would have had anyway, and a timeout.
    pub fn inherited(timeout: Duration) -> Self {
        Self {
            stack: getrlimit(Resource::Stack).current.unwrap_or(u64::MAX),
            memory: u64::MAX,
            timeout,
        }
    }
}

/// A program under test.
#[derive(Clone, Debug)]
pub struct Program {
    /// The program and its arguments.
    pub command: Vec<OsString>,
    /// Its limits.
    pub limits: Limits,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Exited(ExitStatus),
    OutOfTime,
    OutOfMemory,
    Flooded,
}

#[derive(Clone)]
pub struct Run {
    pub end: End,
    pub stdout: String,
    /// The first and the last of it.
    pub stderr: String,
    pub peak_bytes: u64,
}

/// Sets the limits that a process must set for itself, and replaces this process with the program.
/// It returns only if that fails.
pub fn become_program(stack: u64, program: &OsString, arguments: &[OsString]) -> io::Error {
    let lower = |resource, wanted: u64| {
        let maximum = getrlimit(resource).maximum;
        setrlimit(
            resource,
            Rlimit { current: Some(maximum.map_or(wanted, |most| most.min(wanted))), maximum },
        )
    };
    // Even a mazebench that is killed outright then takes the program with it.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_parent_process_death_signal(Some(rustix::process::Signal::KILL));
    let mut command = Command::new(program);
    command.args(arguments);
    match lower(Resource::Core, 0).and_then(|()| lower(Resource::Stack, stack)) {
        Ok(()) => command.exec(),
        Err(error) => error.into(),
    }
}

impl Program {
    pub fn with_stack(&self, stack: u64) -> Self {
        // A stack that is filled is resident, and must not be mistaken for a heap that grew.
        let memory = self.limits.memory.saturating_add(stack.saturating_sub(self.limits.stack));
        Self { limits: Limits { stack, memory, ..self.limits }, ..self.clone() }
    }

    /// Its input is a file, so a program that never reads cannot block us.
    pub fn run(&self, input: &str, most_output: usize) -> io::Result<Run> {
        let mut stdin = tempfile::tempfile()?;
        stdin.write_all(input.as_bytes())?;
        stdin.rewind()?;
        let mut child = Child::start(self, stdin.into())?;
        let stopped = self.watch(&mut child, most_output)?;
        let run = child.finish()?;
        let was_too_large = run.peak_bytes > self.limits.memory
            && run.peak_bytes > tree::inherited_peak_bytes() + (1 << 20);
        Ok(Run {
            end: stopped.unwrap_or(if was_too_large { End::OutOfMemory } else { run.end }),
            ..run
        })
    }

    /// Collects output until the program exits, or until it breaks a limit, which is returned.
    fn watch(&self, child: &mut Child, most_output: usize) -> io::Result<Option<End>> {
        let (began, mut next_weighing, mut nap) = (Instant::now(), TICK, Duration::from_micros(50));
        loop {
            let has_exited = child.has_exited()?;
            let bytes = child.read_ready(if has_exited { Duration::ZERO } else { nap }, false)?;
            // Closed pipes wake no one, and usually mean that the exit is a moment away.
            nap = (nap * 2).min(TICK).min(began.elapsed() / 8);

            if child.stdout.len() > most_output {
                return Ok(Some(End::Flooded));
            } else if has_exited && bytes == 0 {
                return Ok(None);
            } else if began.elapsed() > self.limits.timeout {
                return Ok((!has_exited).then_some(End::OutOfTime));
            } else if began.elapsed() > next_weighing {
                next_weighing = began.elapsed() + TICK;
                if tree::resident_bytes(child.leader) > self.limits.memory {
                    return Ok(Some(End::OutOfMemory));
                }
            }
        }
    }
}
