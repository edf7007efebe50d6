//! Running an outside program once, within limits, whatever it does.

use std::{
    ffi::OsString,
    fs::File,
    io::{self, Read, Seek, Write},
    os::{fd::OwnedFd, unix::process::CommandExt},
    process::{Child, Command, ExitStatus, Stdio},
    time::{Duration, Instant},
};

use rustix::{
    event::{PollFd, PollFlags, Timespec, poll},
    process::{Pid, Resource, Rlimit, WaitId, WaitIdOptions, getrlimit, setrlimit, waitid},
};

use super::tree;

/// What the launcher writes to stderr, before the reason, if the program cannot be started.
pub const LAUNCH_FAILED: &str = "mazebench cannot run ";
const STDERR_KEPT: usize = 16 << 10;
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

/// A program under test.
#[derive(Clone, Debug)]
pub struct Program {
    /// A command that, given a stack size, `--` and `command`, calls [`become_program`].
    pub launcher: Vec<OsString>,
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

pub struct Run {
    pub end: End,
    pub stdout: String,
    /// The last of it.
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
        let mut command = Command::new(&self.launcher[0]);
        command
            .args(&self.launcher[1..])
            .arg(self.limits.stack.to_string())
            .arg("--")
            .args(&self.command);
        let mut child =
            tree::start(command.stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped()))?;

        let mut texts = [Vec::new(), Vec::new()];
        let stopped = self.watch(&mut child, most_output, &mut texts);
        let ended = tree::finish(child)?;
        let [stdout, stderr] = texts.map(|text| String::from_utf8_lossy(&text).into_owned());
        if !ended.status.success()
            && let Some(reason) = stderr.strip_prefix(LAUNCH_FAILED)
        {
            return Err(io::Error::other(format!("cannot run {}", reason.trim())));
        }
        let peak_bytes = ended.rusage.maxrss;
        let was_too_large = peak_bytes > self.limits.memory
            && peak_bytes > tree::inherited_peak_bytes() + (1 << 20);
        let end = stopped?.unwrap_or(if was_too_large {
            End::OutOfMemory
        } else {
            End::Exited(ended.status)
        });
        Ok(Run { end, stdout, stderr, peak_bytes })
    }

    /// Collects output until the program exits, or until it breaks a limit, which is returned.
    /// The pipes are not read to their end, as a child left behind could hold them open for ever.
    fn watch(
        &self,
        child: &mut Child,
        most_output: usize,
        texts: &mut [Vec<u8>; 2],
    ) -> io::Result<Option<End>> {
        let (leader, began) = (Pid::from_child(child), Instant::now());
        let pipes =
            [child.stdout.take().map(OwnedFd::from), child.stderr.take().map(OwnedFd::from)];
        let mut pipes = pipes.map(|pipe| pipe.map(File::from));
        let (mut next_weighing, mut nap) = (TICK, Duration::from_micros(50));
        loop {
            let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
            let has_exited = waitid(WaitId::Pid(leader), options)?.is_some();
            let stdout_before = texts[0].len();
            read_ready(&mut pipes, texts, if has_exited { Duration::ZERO } else { nap })?;
            texts[1].drain(..texts[1].len().saturating_sub(STDERR_KEPT));
            // Closed pipes wake no one, and usually mean that the exit is a moment away.
            nap = (nap * 2).min(TICK).min(began.elapsed() / 8);

            if texts[0].len() > most_output {
                return Ok(Some(End::Flooded));
            } else if has_exited && texts[0].len() == stdout_before {
                return Ok(None);
            } else if began.elapsed() > self.limits.timeout {
                return Ok((!has_exited).then_some(End::OutOfTime));
            } else if began.elapsed() > next_weighing {
                next_weighing = began.elapsed() + TICK;
                if tree::resident_bytes(leader) > self.limits.memory {
                    return Ok(Some(End::OutOfMemory));
                }
            }
        }
    }
}

/// Waits up to `patience` for the pipes that are still open, and reads once from each that is ready.
fn read_ready(
    pipes: &mut [Option<File>; 2],
    texts: &mut [Vec<u8>; 2],
    patience: Duration,
) -> io::Result<()> {
    let mut waiting: Vec<PollFd> =
        pipes.iter().flatten().map(|pipe| PollFd::new(pipe, PollFlags::IN)).collect();
    let patience = Timespec::try_from(patience).map_err(io::Error::other)?;
    rustix::io::retry_on_intr(|| poll(&mut waiting, Some(&patience)))?;
    let ready: Vec<bool> = waiting.iter().map(|pipe| !pipe.revents().is_empty()).collect();
    let open = pipes.iter_mut().zip(texts).filter(|(pipe, _)| pipe.is_some());
    for ((pipe, text), _) in open.zip(ready).filter(|&(_, is_ready)| is_ready) {
        let mut chunk = [0; 64 << 10];
        match pipe.as_mut().map_or(Ok(0), |pipe| pipe.read(&mut chunk))? {
            0 => *pipe = None,
            bytes => text.extend_from_slice(&chunk[..bytes]),
        }
    }
    Ok(())
}
