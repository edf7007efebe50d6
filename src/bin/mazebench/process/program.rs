//! Running an outside program once, within limits, whatever it does.

use std::{
    env,
    ffi::OsString,
    fs,
    io::{self, Seek, Write},
    os::unix::process::CommandExt,
    path::PathBuf,
    process::{Command, ExitStatus, Stdio},
    time::{Duration, Instant},
};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::{child::Child, tree};
use crate::signals::Signal;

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
    /// Where to run it, if not here.
    pub folder: Option<PathBuf>,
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
    /// Its peak resident memory, as the system reports it. A child inherits our own peak as a floor.
    pub peak_bytes: u64,
}

/// What a run took.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    pub time: Duration,
    /// The most that it was seen to hold.
    pub bytes: u64,
    /// How much of that was its main thread's stack, if it was stopped for holding too much.
    pub stack_bytes: u64,
}

/// The hard limit, past which no program of ours can be given stack.
pub fn hard_stack_limit() -> u64 {
    getrlimit(Resource::Stack).maximum.unwrap_or(u64::MAX)
}

/// For AddressSanitizer. A leak fails no judge, and by default it holds 256 MiB of what was freed.
/// The user's own options come last, and so win.
pub fn sanitizer_options() -> String {
    let own = env::var("ASAN_OPTIONS").map(|own| format!(":{own}")).unwrap_or_default();
    format!("detect_leaks=0:quarantine_size_mb=8{own}")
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
    /// Whether its command is the path of a binary. An interpreter is seldom named by its path.
    pub fn is_compiled(&self) -> bool {
        fs::read(&self.command[0]).is_ok_and(|code| !code.starts_with(b"#!"))
    }

    /// Whether its command is the path of a build with AddressSanitizer.
    pub fn is_sanitized(&self) -> bool {
        const SYMBOL: &[u8] = b"__asan_init";
        let code = fs::read(&self.command[0]).unwrap_or_default();
        code.windows(SYMBOL.len()).any(|bytes| bytes == SYMBOL)
    }

    pub fn with_stack(&self, stack: u64) -> Self {
        // A stack that is filled is resident, and must not be mistaken for a heap that grew.
        let memory = self.limits.memory.saturating_add(stack.saturating_sub(self.limits.stack));
        Self { limits: Limits { stack, memory, ..self.limits }, ..self.clone() }
    }

    /// Its input is a file, so a program that never reads cannot block us.
    pub fn run(&self, input: &str, most_output: usize) -> io::Result<(Run, Cost)> {
        let mut stdin = tempfile::tempfile()?;
        stdin.write_all(input.as_bytes())?;
        stdin.rewind()?;
        self.run_to_end(Child::start(self, stdin.into())?, most_output)
    }

    /// Runs it with no input, and passes its stderr on to ours.
    pub fn run_showing_stderr(&self, most_output: usize) -> io::Result<Run> {
        let mut child = Child::start(self, Stdio::null())?;
        child.is_heard = true;
        Ok(self.run_to_end(child, most_output)?.0)
    }

    fn run_to_end(&self, mut child: Child, most_output: usize) -> io::Result<(Run, Cost)> {
        let mut cost = Cost::default();
        let stopped = self.watch(&mut child, most_output, &mut cost)?;
        let run = child.finish()?;
        if run.peak_bytes > tree::inherited_peak_bytes() + (1 << 20) {
            cost.bytes = cost.bytes.max(run.peak_bytes);
        }
        let end = if cost.bytes > self.limits.memory { End::OutOfMemory } else { run.end };
        Ok((Run { end: stopped.unwrap_or(end), ..run }, cost))
    }

    /// Collects output until the program exits, or until it breaks a limit, which is returned.
    fn watch(
        &self,
        child: &mut Child,
        most_output: usize,
        cost: &mut Cost,
    ) -> io::Result<Option<End>> {
        let (began, mut next_weighing, mut nap) =
            (Instant::now(), TICK / 5, Duration::from_micros(50));
        loop {
            let has_exited = child.has_exited()?;
            let bytes = child.read_ready(if has_exited { Duration::ZERO } else { nap }, false)?;
            cost.time = began.elapsed();
            // Once the pipes have closed, nothing signals the exit. Short naps keep its time accurate.
            nap = (nap * 2).min(TICK).min(cost.time / 8);

            if Signal::caught().is_some() {
                return Err(io::ErrorKind::Interrupted.into());
            } else if child.stdout.len() > most_output {
                return Ok(Some(End::Flooded));
            } else if has_exited && bytes == 0 {
                return Ok(None);
            } else if cost.time > self.limits.timeout {
                return Ok((!has_exited).then_some(End::OutOfTime));
            } else if cost.time > next_weighing {
                next_weighing = cost.time + cost.time.min(TICK);
                cost.bytes = cost.bytes.max(tree::resident_bytes(child.leader));
                if cost.bytes > self.limits.memory {
                    cost.stack_bytes = tree::stack_bytes(child.leader);
                    return Ok(Some(End::OutOfMemory));
                }
            }
        }
    }
}
