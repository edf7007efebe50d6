//! Writing a file whole or not at all.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

use crate::console;

/// A place that could be written to when the command began.
pub struct OutputFile(PathBuf);

impl OutputFile {
    /// Fails now, rather than after the work. It leaves nothing behind for Ctrl-C to strand.
    pub fn check(path: &Path) -> Result<Self> {
        let file = Self(path.to_owned());
        let probe = || {
            if path.exists() {
                File::options().append(true).open(path)?;
            } else if path.to_string_lossy().ends_with(std::path::is_separator)
                || path.file_name().is_none()
            {
                return Err(io::Error::other("that is not the name of a file"));
            }
            if file.is_device() { Ok(()) } else { file.draft().map(drop) }
        };
        probe().with_context(|| file.failure())?;
        Ok(file)
    }

    /// Writes a draft beside the file, then renames it into place.
    pub fn write(
        &self,
        content: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
    ) -> Result<()> {
        let fill = |file: &File| {
            let mut out = BufWriter::new(file);
            content(&mut out).and_then(|()| out.flush())
        };
        let write = || {
            if self.is_device() {
                return fill(&File::options().append(true).open(&self.0)?);
            }
            let draft = self.draft()?;
            fill(draft.as_file())?;
            if let Ok(old) = self.0.metadata() {
                draft.as_file().set_permissions(old.permissions())?;
            }
            draft.as_file().sync_all()?;
            Ok(draft.persist(self.target()).map(drop)?)
        };
        write().with_context(|| self.failure())
    }

    /// Such as `/dev/stdout`, which must be written to and never replaced.
    fn is_device(&self) -> bool {
        self.0.metadata().is_ok_and(|metadata| !metadata.is_file())
    }

    /// What a link points to, so that the link stays.
    fn target(&self) -> PathBuf {
        fs::canonicalize(&self.0).unwrap_or_else(|_| self.0.clone())
    }

    fn draft(&self) -> io::Result<NamedTempFile> {
        let target = self.target();
        tempfile::Builder::new()
            .prefix(".mazebench-")
            .make_in(target.parent().unwrap_or(&target), |path| File::create_new(path))
    }

    fn failure(&self) -> String {
        format!("cannot write {}", self.0.display())
    }
}

/// Saves `text` if there is a file for it, and prints it if not.
pub fn save_or_print(file: Option<&OutputFile>, text: &[u8]) -> Result<()> {
    file.map_or_else(|| console::print(text), |file| file.write(|out| out.write_all(text)))
}
