//! `mazebench completions`

use anyhow::Result;
use clap::{Args, Command};
use clap_complete::Shell;

use crate::{console, status::Status};

/// Print a script that completes commands and flags in your shell
#[derive(Args)]
#[command(
    after_help = "Example:\n  mazebench completions bash > ~/.local/share/bash-completion/completions/mazebench"
)]
pub struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub fn run(self, cli: &Command) -> Result<Status> {
        // clap_complete would offer the hidden commands too.
        let visible = cli.get_subcommands().filter(|command| !command.is_hide_set()).cloned();
        let mut cli =
            Command::new("mazebench").version(env!("CARGO_PKG_VERSION")).subcommands(visible);
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut cli, "mazebench", &mut script);
        console::print(script)?;
        Ok(Status::Passed)
    }
}
