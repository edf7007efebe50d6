//! Replacing a file whole or not at all.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// Starts a file that replaces `target` when it is committed. `target` need not exist, and must not be
/// a link. On Linux the draft has no name until then, so not even a kill can leave it behind.
pub fn draft_of(target: &Path) -> io::Result<AtomicWriteFile> {
    // A rename would replace even a file that is read-only.
    if target.exists() {
        File::options().append(true).open(target)?;
    }
    AtomicWriteFile::open(target)
}

/// `path`, then what it points to, and so on.
pub fn chain_of_links(path: &Path) -> io::Result<Vec<PathBuf>> {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    let links: Vec<PathBuf> =
        std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS).collect();
    if links.len() == MOST_LINKS {
        Err(io::Error::other("its links go round in a circle"))
    } else {
        Ok(links)
    }
}

/// Whether a chain of links leads to something that can be written to but not replaced: a pipe, a
/// device, or a file that is named by its descriptor.
pub fn is_stream(links: &[PathBuf]) -> bool {
    let is_descriptor = |link: &PathBuf| link.starts_with("/dev/fd") || link.starts_with("/proc");
    links[0].metadata().is_ok_and(|target| !target.is_file() || links.iter().any(is_descriptor))
}
