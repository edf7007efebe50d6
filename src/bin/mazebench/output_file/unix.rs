//! What a path really names, on Unix.

use std::{
    fs::{File, Metadata},
    io,
    os::{
        fd::{AsFd, BorrowedFd},
        unix::fs::{FileTypeExt, MetadataExt},
    },
    path::{Path, PathBuf},
    thread,
    time::{Duration, Instant},
};

use mazebench::support::is_stream;
use rustix::{
    fs::{Mode, OFlags, fcntl_setfl},
    io::Errno,
};

/// Time for a reader that was started beside us to open its end of a named pipe.
const PATIENCE: Duration = Duration::from_secs(3);

pub(super) fn is_same_file(input: &Path, output: &Path) -> bool {
    let input = if input == "-" {
        duplicate(io::stdin().as_fd()).and_then(|stdin| stdin.metadata())
    } else {
        input.metadata()
    };
    input.is_ok_and(|input| output.metadata().is_ok_and(|output| is_same(&input, &output)))
}

/// What a chain of links leads to, opened, unless it is a file to be replaced.
pub(super) fn stream(links: &[PathBuf]) -> io::Result<Option<File>> {
    let Ok(target) = links[0].metadata() else { return Ok(None) };
    // Opened afresh, it would have a position of its own, and write over what we print.
    for ours in [io::stdout().as_fd(), io::stderr().as_fd()].into_iter().flat_map(duplicate) {
        if is_same(&ours.metadata()?, &target) {
            return Ok(Some(ours));
        }
    }
    if target.file_type().is_fifo() {
        open_pipe(&links[0]).map(Some)
    } else if is_stream(links) {
        File::options().append(true).open(&links[0]).map(Some)
    } else {
        Ok(None)
    }
}

/// A plain open would wait for a reader for ever.
fn open_pipe(path: &Path) -> io::Result<File> {
    let began = Instant::now();
    loop {
        match rustix::fs::open(
            path,
            OFlags::WRONLY | OFlags::NONBLOCK | OFlags::CLOEXEC,
            Mode::empty(),
        ) {
            Err(Errno::NXIO) if began.elapsed() < PATIENCE => thread::sleep(PATIENCE / 100),
            Err(Errno::NXIO) => {
                return Err(io::Error::other(
                    "nothing is reading from that pipe; start its reader first",
                ));
            }
            opened => {
                let pipe = opened?;
                fcntl_setfl(&pipe, OFlags::empty())?;
                return Ok(pipe.into());
            }
        }
    }
}

fn duplicate(descriptor: BorrowedFd) -> io::Result<File> {
    descriptor.try_clone_to_owned().map(File::from)
}

fn is_same(one: &Metadata, other: &Metadata) -> bool {
    (one.dev(), one.ino()) == (other.dev(), other.ino())
}
