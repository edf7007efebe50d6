//! `mazebench check`

#[cfg(unix)]
mod exceptions;
#[cfg(unix)]
mod limits;
#[cfg(unix)]
mod passed;
#[cfg(unix)]
mod report;
#[cfg(unix)]
mod sample;
#[cfg(unix)]
mod transcript;
#[cfg(unix)]
mod unix;

use std::{ffi::OsString, path::PathBuf, time::Duration};

use clap::{Args, value_parser};
use mazebench::formats::Format;
#[cfg(unix)]
pub use unix::Launch;

use crate::{
    flags::{
        Answering, NamedJudge, Selection, byte_size, judge_parser, seconds, text_format_parser,
    },
    print::Print,
};

/// Stress-test your own solver, in any language, against the reference
///
/// The program reads mazes on stdin and answers on stdout. It gets small mazes first, then edge
/// shapes, every workload and the adversarial ones. The first input that it fails on is shrunk.
/// If the answer is not a shortest path in four directions, use --survive or --against.
/// Here --size is the largest maze (by default the judge's), --count the number of runs (1,000),
/// and ends are anywhere if the input can say so.
#[derive(Args)]
#[command(mut_arg("print", |print| print.value_parser(Print::judged_parser())))]
#[command(after_help = "Examples:
  mazebench check --sample 1.in 1.out --size 50 -- ./a.out
  mazebench check --sample 1.in 1.out --size 1000 --survive -- ./rooms
  mazebench check --sample 1.in 1.out --size 30 --against 'python3 slow.py' -- ./a.out
  mazebench check --judge cses1193 --stack 1M -- ./labyrinth
  mazebench check --judge corners --exact --save failure -- python3 solve.py")]
pub struct Check {
    /// Work the problem out from its sample input and output; repeat it for several
    #[arg(long, num_args = 2, value_names = ["IN", "OUT"], conflicts_with_all = ["judge", "format", "print"])]
    sample: Vec<PathBuf>,
    /// Check only that it ends well, in time, memory and stack. It serves any problem on a grid
    #[arg(long, conflicts_with_all = ["against", "exact", "print", "order", "no_path", "save_judge"])]
    survive: bool,
    /// Demand the answers of a program that you trust, word for word. It serves any problem on a grid
    #[arg(long, value_name = "COMMAND", value_parser = command_words, conflicts_with_all = ["exact", "print", "order", "no_path", "save_judge"])]
    against: Option<Words>,
    /// Hold the program to a kind of input that the sample does not show, such as no-frame or several:F
    #[arg(long, value_name = "KIND", requires = "sample")]
    allow: Vec<String>,
    /// Never send that kind of input, as the problem rules it out. An `unsure` verdict names the kind
    #[arg(long, value_name = "KIND", requires = "sample")]
    forbid: Vec<String>,
    /// The problem: a name from `mazebench list`, or a TOML file
    #[arg(long, value_name = "NAME|FILE", value_parser = judge_parser(), conflicts_with = "format")]
    judge: Option<NamedJudge>,
    /// What the program reads, if there is no judge
    #[arg(long, value_parser = text_format_parser(), default_value_t = Format::Endpoints)]
    format: Format,
    #[command(flatten)]
    answering: Answering,
    /// Keep the judge as a TOML file, to edit and to pass to --judge
    #[arg(long, value_name = "FILE")]
    save_judge: Option<PathBuf>,
    /// The most mazes in one input [default: 4 if the judge takes several; 1 for endpoints]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1000))]
    cases: Option<u64>,
    /// Demand the canonical path, byte for byte, rather than any shortest one
    #[arg(long)]
    exact: bool,
    /// Send only mazes that have a path
    #[arg(long)]
    solvable: bool,
    /// The program's stack, which is passed on to java and node [default: the judge's; or 8M, or their own]
    #[arg(long, value_name = "SIZE", value_parser = byte_size)]
    stack: Option<u64>,
    /// The memory that it may hold [default: the judge's, or 512M]
    #[arg(long, value_name = "SIZE", value_parser = byte_size)]
    memory: Option<u64>,
    /// The time for one run [default: the judge's, or 5]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// The most time to spend on shrinking a failure
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "25")]
    shrink_time: Duration,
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

#[derive(Clone)]
struct Words(Vec<OsString>);

fn command_words(line: &str) -> Result<Words, &'static str> {
    let words = shlex::split(line).ok_or("the command has an open quote")?;
    if words.is_empty() {
        return Err("write a command, as in './slow' or 'python3 slow.py'");
    }
    Ok(Words(words.into_iter().map(OsString::from).collect()))
}

#[cfg(not(unix))]
impl Check {
    pub fn run(self) -> anyhow::Result<crate::status::Status> {
        anyhow::bail!("check needs Unix to limit a program's stack and memory; on Windows, use WSL")
    }
}
