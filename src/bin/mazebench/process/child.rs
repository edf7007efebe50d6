//! A program that is running, and what it has written. It is killed when this is dropped.

use std::{
    env,
    fs::File,
    io::{self, Read, Write},
    os::fd::OwnedFd,
    process::{self, Command, Stdio},
    time::Duration,
};

use mazebench::support::protocol::OFFER_PLACEMENTS;
use rustix::{
    event::{PollFd, PollFlags, Timespec, poll},
    process::{Pid, WaitId, WaitIdOptions, waitid},
};

use super::{End, LAUNCH, LAUNCH_FAILED, Program, Run, sanitizer_options, tree};

/// So much is kept of the start of stderr, where Java names an error, and again of the end, where
/// Python does.
const STDERR_KEPT: usize = 8 << 10;

pub(super) struct Child {
    /// `None` once it has been reaped.
    process: Option<process::Child>,
    pub(super) leader: Pid,
    pub(super) stdin: Option<File>,
    /// Stdout and stderr, while they are open.
    pipes: [Option<File>; 2],
    pub(super) stdout: Vec<u8>,
    stderr: Vec<u8>,
    /// Whether its stderr is passed on to ours.
    pub(super) is_heard: bool,
}

impl Child {
    pub(super) fn start(program: &Program, stdin: Stdio) -> io::Result<Self> {
        let mut command = Command::new(env::current_exe()?);
        command.arg(LAUNCH).arg(program.limits.stack.to_string()).arg("--").args(&program.command);
        command
            .env(OFFER_PLACEMENTS, "1")
            .env("ASAN_OPTIONS", sanitizer_options())
            .current_dir(program.folder.as_deref().unwrap_or(".".as_ref()));
        let mut process =
            tree::start(command.stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped()))?;
        let pipes =
            [process.stdout.take().map(OwnedFd::from), process.stderr.take().map(OwnedFd::from)];
        Ok(Self {
            leader: Pid::from_child(&process),
            stdin: process.stdin.take().map(OwnedFd::from).map(File::from),
            pipes: pipes.map(|pipe| pipe.map(File::from)),
            process: Some(process),
            stdout: Vec::new(),
            stderr: Vec::new(),
            is_heard: false,
        })
    }

    pub(super) fn has_exited(&self) -> io::Result<bool> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(waitid(WaitId::Pid(self.leader), options)?.is_some())
    }

    /// Waits up to `patience` for output, or for room in stdin if `is_writing`, and reads once from
    /// each pipe that is ready. Returns the bytes read. The pipes are never read to their end, as
    /// a process left behind could hold them open for ever.
    pub(super) fn read_ready(&mut self, patience: Duration, is_writing: bool) -> io::Result<usize> {
        let readers = self.pipes.iter().flatten().map(|pipe| PollFd::new(pipe, PollFlags::IN));
        let writer =
            self.stdin.iter().filter(|_| is_writing).map(|pipe| PollFd::new(pipe, PollFlags::OUT));
        let mut waiting: Vec<PollFd> = readers.chain(writer).collect();
        let patience = Timespec::try_from(patience).map_err(io::Error::other)?;
        rustix::io::retry_on_intr(|| poll(&mut waiting, Some(&patience)))?;
        let ready: Vec<bool> = waiting.iter().map(|pipe| !pipe.revents().is_empty()).collect();

        let before = [self.stdout.len(), self.stderr.len()];
        let open = self
            .pipes
            .iter_mut()
            .zip([&mut self.stdout, &mut self.stderr])
            .filter(|(pipe, _)| pipe.is_some());
        for ((pipe, text), _) in open.zip(ready).filter(|&(_, is_ready)| is_ready) {
            let mut chunk = [0; 16 << 10];
            match pipe.as_mut().map_or(Ok(0), |pipe| pipe.read(&mut chunk))? {
                0 => *pipe = None,
                bytes => text.extend_from_slice(&chunk[..bytes]),
            }
        }
        let bytes = self.stdout.len() + self.stderr.len() - before[0] - before[1];
        if self.is_heard && !self.stderr.starts_with(LAUNCH_FAILED.as_bytes()) {
            let _ = io::stderr().write_all(&self.stderr[before[1]..]);
        }
        if self.stderr.len() > 2 * STDERR_KEPT {
            self.stderr.drain(STDERR_KEPT..self.stderr.len() - STDERR_KEPT);
        }
        Ok(bytes)
    }

    /// Kills what is left of it, and says how it went. It is an error if it never began.
    pub(super) fn finish(&mut self) -> io::Result<Run> {
        let ended = tree::finish(self.process.take().ok_or(io::ErrorKind::NotFound)?)?;
        let [stdout, stderr] =
            [&self.stdout, &self.stderr].map(|text| String::from_utf8_lossy(text).into_owned());
        match stderr.strip_prefix(LAUNCH_FAILED) {
            Some(reason) if !ended.status.success() => {
                Err(io::Error::other(format!("cannot run {}", reason.trim())))
            }
            _ => Ok(Run {
                end: End::Exited(ended.status),
                stdout,
                stderr,
                peak_bytes: ended.rusage.maxrss,
            }),
        }
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        let _ = self.finish();
    }
}
