//! What a path really names, on systems other than Unix.

use std::{
    fs::File,
    io,
    path::{Path, PathBuf},
};

use mazebench::support::is_stream;

pub(super) fn is_same_file(input: &Path, output: &Path) -> bool {
    input
        .canonicalize()
        .is_ok_and(|input| output.canonicalize().is_ok_and(|output| input == output))
}

/// What a chain of links leads to, opened, unless it is a file to be replaced.
pub(super) fn stream(links: &[PathBuf]) -> io::Result<Option<File>> {
    is_stream(links).then(|| File::options().append(true).open(&links[0])).transpose()
}
