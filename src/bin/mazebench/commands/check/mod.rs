//! `mazebench check`

#[cfg(unix)]
mod transcript;
#[cfg(unix)]
mod unix;

use std::{ffi::OsString, path::PathBuf, time::Duration};

use clap::{Args, value_parser};
use mazebench::{MoveOrder, formats::Format};
#[cfg(unix)]
pub use unix::Launch;

use crate::{
    flags::{Selection, byte_size, format_parser, seconds},
    print::Print,
};

/// Stress-test your own solver, in any language, against the reference
///
/// The program reads mazes on stdin and answers on stdout. It gets small mazes first, then edge
/// shapes, every workload and the adversarial ones. The first input that it fails on is shrunk.
/// Here --size is the largest maze, --count the number of runs (1,000), and ends are anywhere if
/// the format can say so.
#[derive(Args)]
#[command(after_help = "Examples:
  mazebench check -- ./a.out
  mazebench check --format corners --exact --size 50 --save failure -- python3 solve.py
  mazebench check --format ascii --print yesno --stack 1M -- ./labyrinth")]
pub struct Check {
    /// What the program reads
    #[arg(long, value_parser = format_parser(), default_value_t = Format::DEFAULT)]
    format: Format,
    /// How it answers [default: coords for corners, or else moves]
    #[arg(long)]
    print: Option<Print>,
    /// The order that breaks ties [default: RLDU for corners, or else UDLR]
    #[arg(long)]
    order: Option<MoveOrder>,
    /// The most mazes in one input [default: 4 for corners, or else 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1000))]
    cases: Option<u64>,
    /// Demand the canonical path, byte for byte, rather than any shortest one
    #[arg(long)]
    exact: bool,
    /// Send only mazes that have a path
    #[arg(long)]
    solvable: bool,
    /// The program's stack
    #[arg(long, value_name = "SIZE", default_value = "8M", value_parser = byte_size)]
    stack: u64,
    /// The memory that it may hold
    #[arg(long, value_name = "SIZE", default_value = "512M", value_parser = byte_size)]
    memory: u64,
    /// The time for one run
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    timeout: Duration,
    /// Keep a failure's input, outputs and stderr in this folder
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// The program and its arguments. No shell is involved
    #[arg(last = true, required = true, value_name = "PROGRAM")]
    command: Vec<OsString>,
    #[command(flatten)]
    selection: Selection,
}

#[cfg(not(unix))]
impl Check {
    pub fn run(self) -> anyhow::Result<crate::finding::Finding> {
        anyhow::bail!("check needs Unix to limit a program's stack and memory; on Windows, use WSL")
    }
}
