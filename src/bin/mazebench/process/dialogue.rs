//! Talking with a program that stays running, a line at a time, whatever it does.

use std::{
    io::{self, Write},
    process::Stdio,
    time::{Duration, Instant},
};

use rustix::fs::{OFlags, fcntl_setfl};

use super::{Program, Run, child::Child};

/// How often it is seen whether a silent program has died.
const TICK: Duration = Duration::from_millis(20);
/// How long a program has to exit by itself, and write the tail of its stderr, once its input has ended.
const TIME_TO_EXIT: Duration = Duration::from_millis(200);

pub struct Dialogue {
    child: Child,
    /// How much of the child's stdout has been taken as lines.
    taken: usize,
    timeout: Duration,
}

/// Why a dialogue cannot go on.
pub enum Breakdown {
    Exited(Run),
    /// It was silent for too long.
    Silent,
    /// What is wrong with its output.
    Garbled(String),
    System(io::Error),
}

impl From<io::Error> for Breakdown {
    fn from(error: io::Error) -> Self {
        Self::System(error)
    }
}

impl Dialogue {
    /// Its stderr goes to ours if it `is_heard`.
    pub fn start(program: &Program, is_heard: bool) -> io::Result<Self> {
        let mut child = Child::start(program, Stdio::piped())?;
        child.is_heard = is_heard;
        // Or a program that does not read would block us.
        child.stdin.iter().try_for_each(|stdin| fcntl_setfl(stdin, OFlags::NONBLOCK))?;
        Ok(Self { child, taken: 0, timeout: program.limits.timeout })
    }

    pub fn process_id(&self) -> i32 {
        self.child.leader.as_raw_pid()
    }

    /// Sends a request. The program must have nothing to say until it has read it.
    pub fn send(&mut self, mut text: &[u8]) -> Result<(), Breakdown> {
        self.child.stdout.drain(..std::mem::take(&mut self.taken));
        let mut since = Instant::now();
        while !text.is_empty() {
            if !self.child.stdout.is_empty() {
                let unasked =
                    mazebench::support::quoted(&String::from_utf8_lossy(&self.child.stdout));
                return Err(Breakdown::Garbled(format!("it printed {unasked} unasked")));
            }
            match self.child.stdin.as_mut().map(|stdin| stdin.write(text)) {
                Some(Ok(bytes)) => (text, since) = (&text[bytes..], Instant::now()),
                Some(Err(error)) if error.kind() == io::ErrorKind::WouldBlock => {
                    self.wait(since, true)?
                }
                // It has closed its input, and is most likely on its way out.
                _ => self.wait(since, false)?,
            }
        }
        Ok(())
    }

    /// The next line, without its ending or trailing spaces, if it has at most `longest` bytes.
    pub fn line(&mut self, longest: usize) -> Result<&[u8], Breakdown> {
        let (since, first, mut seen) = (Instant::now(), self.taken, self.taken);
        loop {
            let end = self.child.stdout[seen..]
                .iter()
                .position(|&byte| byte == b'\n')
                .map(|at| seen + at);
            seen = end.unwrap_or(self.child.stdout.len());
            if seen - first > longest {
                return Err(Breakdown::Garbled(
                    "it printed a line far longer than any answer".to_owned(),
                ));
            } else if let Some(end) = end {
                self.taken = end + 1;
                return Ok(self.child.stdout[first..end].trim_ascii_end());
            }
            self.wait(since, false)?;
        }
    }

    fn wait(&mut self, since: Instant, is_writing: bool) -> Result<(), Breakdown> {
        let has_exited = self.child.has_exited()?;
        let bytes =
            self.child.read_ready(if has_exited { Duration::ZERO } else { TICK }, is_writing)?;
        if has_exited && bytes == 0 {
            Err(Breakdown::Exited(self.child.finish()?))
        } else if since.elapsed() > self.timeout {
            Err(Breakdown::Silent)
        } else {
            Ok(())
        }
    }
}

impl Drop for Dialogue {
    fn drop(&mut self) {
        let began = Instant::now();
        self.child.stdin = None;
        while began.elapsed() < TIME_TO_EXIT
            && self.child.has_exited().is_ok_and(|has_exited| !has_exited)
        {
            self.child.stdout.clear();
            let _ = self.child.read_ready(Duration::from_millis(1), false);
        }
    }
}
