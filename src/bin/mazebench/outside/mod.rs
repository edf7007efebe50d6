//! Programs in any language as entrants in a race. `docs/programs.md` has the protocol.

#[cfg(unix)]
mod blame;
#[cfg(unix)]
mod client;
pub mod protocol;
#[cfg(unix)]
mod runner;

use std::str::FromStr;

#[cfg(unix)]
pub use runner::enter;

/// `NAME=COMMAND`
#[derive(Clone)]
pub struct Outsider {
    pub name: String,
    pub command: Vec<String>,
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
            Ok(Self { name: name.trim().to_owned(), command })
        }
    }
}

#[cfg(not(unix))]
pub fn enter(
    _: mazebench::race::Race,
    _: &Outsider,
    _: std::time::Duration,
) -> anyhow::Result<mazebench::race::Race> {
    anyhow::bail!("--program needs Unix; on Windows, use WSL")
}
