//! Writing a file whole or not at all, and never over what is being read.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "elsewhere.rs")]
mod system;

use std::{
    collections::HashMap,
    fs::File,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use mazebench::support::{chain_of_links, draft_of};

use crate::console;

/// A place that could be written to when the command began.
pub struct OutputFile {
    path: PathBuf,
    target: Target,
}

enum Target {
    /// A file, which need not exist yet, at the end of any links.
    Replaced(PathBuf),
    /// A pipe, a device, or a file that the shell opened for us: written to, and never replaced.
    Stream(File),
}

impl OutputFile {
    /// Fails now, rather than after the work. It leaves nothing behind for Ctrl-C to strand.
    /// `inputs` are the files that the command reads, with `-` for stdin.
    pub fn check<'a>(path: &Path, inputs: impl IntoIterator<Item = &'a Path>) -> Result<Self> {
        let target = || {
            if path.is_file() && inputs.into_iter().any(|input| system::is_same_file(input, path)) {
                return Err(io::Error::other("that would replace a file that is being read"));
            }
            let links = chain_of_links(path)?;
            if let Some(stream) = system::stream(&links)? {
                return Ok(Target::Stream(stream));
            }
            let file = links[links.len() - 1].clone();
            if file.to_string_lossy().ends_with(std::path::is_separator)
                || file.file_name().is_none()
            {
                return Err(io::Error::other("that is not the name of a file"));
            }
            draft_of(&file)?;
            Ok(Target::Replaced(file))
        };
        Ok(Self { target: target().with_context(|| failure(path))?, path: path.to_owned() })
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
        let write = || match &self.target {
            Target::Stream(stream) => fill(stream),
            Target::Replaced(file) => {
                let draft = draft_of(file)?;
                fill(draft.as_file())?;
                draft.commit()
            }
        };
        write().with_context(|| failure(&self.path))
    }
}

fn failure(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Saves `text` if there is a file for it, and prints it if not.
pub fn save_or_print(file: Option<&OutputFile>, text: &[u8]) -> Result<()> {
    file.map_or_else(|| console::print(text), |file| file.write(|out| out.write_all(text)))
}

/// The name under which stdout counts among a command's outputs.
pub const STDOUT: &str = "/dev/stdout";

/// Refuses outputs of which two are one file, as the second would replace or corrupt the first.
pub fn refuse_same_file<'a>(outputs: impl IntoIterator<Item = &'a Path>) -> Result<()> {
    // The file need not exist yet, so only its folder can be made canonical.
    let resolved = |path: &Path| {
        let file = std::path::absolute(chain_of_links(path).ok()?.pop()?).ok()?;
        Some(file.parent()?.canonicalize().ok()?.join(file.file_name()?))
    };
    let mut earlier = HashMap::new();
    for path in outputs.into_iter().filter(|path| path.is_file() || !path.exists()) {
        let same = resolved(path).and_then(|file| earlier.insert(file, path));
        ensure!(
            same.is_none(),
            "{} and {} are one file, so one output would be lost; give each a name of its own",
            same.unwrap_or(path).display(),
            path.display()
        );
    }
    Ok(())
}
