//! A folder whose `build` script makes a program.

use std::{
    path::{self, Path},
    time::Duration,
};

use anyhow::{Context, Result, bail, ensure};
use mazebench::support::quoted;

use super::{MOST_PLACEMENTS, Outsider};
use crate::{
    process::{End, Limits, Program},
    signals::{self, OnSignal},
};

/// Far more than that many command lines need.
const MOST_BYTES: usize = 1 << 20;

impl Outsider {
    /// Runs the folder's `build`, and takes each line that it prints as a placement.
    pub fn build(given: &Path, timeout: Duration) -> Result<Self> {
        let script = given.join("build");
        ensure!(given.is_dir(), "{} is not a folder; `mazebench new` writes one", given.display());
        ensure!(
            script.is_file(),
            "there is no script {}; `mazebench new` writes one, or use --program",
            script.display()
        );
        // A path such as `.` has no name of its own.
        let folder = path::absolute(given)?;
        let named =
            if given.file_name().is_some() { folder.clone() } else { folder.canonicalize()? };
        let name =
            named.file_name().unwrap_or(named.as_os_str()).to_string_lossy().trim().to_owned();
        let commands = commands(&folder, timeout).with_context(|| script.display().to_string())?;
        Ok(Self { name, commands, folder: Some(given.to_owned()) })
    }
}

fn commands(folder: &Path, timeout: Duration) -> Result<Vec<Vec<String>>> {
    let (command, folder) = (vec![folder.join("build").into()], Some(folder.to_owned()));
    let build = Program { command, folder, limits: Limits::inherited(timeout) };
    // It runs in a process group of its own, which Ctrl-C does not reach.
    signals::catch(OnSignal::WindUp)?;
    let run = build.run_showing_stderr(MOST_BYTES)?;
    match run.end {
        End::OutOfTime => {
            bail!("it was stopped after {timeout:?}; --build-timeout gives it longer")
        }
        End::Exited(status) if !status.success() => bail!("it failed ({status})"),
        End::Exited(_) if run.stdout.lines().count() <= MOST_PLACEMENTS => {}
        _ => bail!("it printed more than the limit of {MOST_PLACEMENTS} lines"),
    }

    let mut commands: Vec<Vec<String>> = Vec::new();
    for line in run.stdout.lines() {
        let words =
            shlex::split(line).with_context(|| format!("{} has an open quote", quoted(line)))?;
        // The same command twice is still one placement.
        commands.extend((!words.is_empty() && !commands.contains(&words)).then_some(words));
    }
    ensure!(
        !commands.is_empty(),
        "it printed nothing; it must print the command that runs the program"
    );
    Ok(commands)
}
