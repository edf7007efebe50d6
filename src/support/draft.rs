//! Replacing a file whole or not at all.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    process,
};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// A new file beside the one that it is to replace. It is deleted if it is dropped uncommitted.
pub struct Draft {
    file: File,
    /// `None` once it has been renamed.
    path: Option<PathBuf>,
    target: PathBuf,
}

impl Draft {
    /// Starts a draft of `target`, which need not exist, and must not be a link.
    pub fn of(target: &Path) -> io::Result<Self> {
        // A rename would replace even a file that is read-only.
        if target.exists() {
            File::options().append(true).open(target)?;
        }
        let mut number = 0u64;
        loop {
            let path = target.with_file_name(format!(".mazebench-{}-{number}", process::id()));
            match File::create_new(&path) {
                Ok(file) => return Ok(Self { file, path: Some(path), target: target.to_owned() }),
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
                Err(error) => return Err(error),
            }
        }
    }

    /// The file to write to.
    pub fn file(&self) -> &File {
        &self.file
    }

    /// Puts the draft in its target's place, with the target's permissions.
    pub fn commit(mut self) -> io::Result<()> {
        if let Ok(old) = self.target.metadata() {
            self.file.set_permissions(old.permissions())?;
        }
        self.file.sync_all()?;
        self.path.iter().try_for_each(|path| fs::rename(path, &self.target))?;
        self.path = None;
        Ok(())
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        if let Some(path) = &self.path {
            let _ = fs::remove_file(path);
        }
    }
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
