//! The `mazebench` command. This is the only code that prints or exits.

// Much of `judge` serves only `check`, which needs Unix.
#![cfg_attr(not(unix), allow(dead_code, unused_imports))]

mod allocator;
#[cfg(unix)]
mod check;
mod commands;
mod console;
mod flags;
mod gate;
mod input_file;
mod judge;
mod mazes;
mod output_file;
mod outside;
mod pictures;
mod print;
#[cfg(unix)]
mod process;
mod report;
mod signals;
mod status;

use std::{io, process::ExitCode};

fn main() -> ExitCode {
    let code = match commands::run() {
        Ok(status) => status.into(),
        Err(error) if error.downcast_ref::<io::Error>().is_some_and(console::is_closed_pipe) => {
            ExitCode::SUCCESS
        }
        Err(error) => {
            console::say("error", format_args!("{error:#}"));
            ExitCode::from(2)
        }
    };
    signals::Signal::caught().map_or(code, |signal| signal.exit_code().into())
}
