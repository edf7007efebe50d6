//! Programs in any language as entrants in a race. `docs/programs.md` has the protocol.

#[cfg(unix)]
mod blame;
#[cfg(unix)]
mod client;
#[cfg(unix)]
mod clock;
#[cfg(unix)]
mod folder;
#[cfg(unix)]
mod runner;

use std::{path::PathBuf, str::FromStr};

#[cfg(unix)]
pub use runner::entry;

/// Each placement of a program takes time to start and warm, and more would hardly narrow an interval.
const MOST_PLACEMENTS: usize = 64;

/// A program to race. It parses from `NAME=COMMAND`.
#[derive(Clone)]
pub struct Outsider {
    pub name: String,
    /// The words of a command for each placement.
    pub commands: Vec<Vec<String>>,
    /// Where it was built, and is run.
    pub folder: Option<PathBuf>,
}

impl FromStr for Outsider {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORM: &str = "write NAME=COMMAND, as in mine=./a.out";
        let (name, command) =
            text.split_once('=').filter(|(name, _)| !name.trim().is_empty()).ok_or(FORM)?;
        let command = shlex::split(command).ok_or("the command has an open quote")?;
        if command.is_empty() {
            Err(FORM)
        } else {
            Ok(Self { name: name.trim().to_owned(), commands: vec![command], folder: None })
        }
    }
}

#[cfg(not(unix))]
const NEEDS_UNIX: &str = "racing a program needs Unix; on Windows, use WSL";

#[cfg(not(unix))]
impl Outsider {
    pub fn build(_: &std::path::Path, _: std::time::Duration) -> anyhow::Result<Self> {
        anyhow::bail!(NEEDS_UNIX)
    }
}

#[cfg(not(unix))]
pub fn entry(_: &Outsider, _: std::time::Duration) -> anyhow::Result<mazebench::race::Contestant> {
    anyhow::bail!(NEEDS_UNIX)
}
