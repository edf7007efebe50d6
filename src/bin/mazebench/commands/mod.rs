//! One file for each command.

mod check;
mod compare;
mod completions;
mod generate;
mod list;
mod merge;
mod new;
mod report;
mod run;
mod serve;
mod solve;
mod stress_queue;
mod stress_stack;
mod verify;

use std::env;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use crate::status::Status;

/// Race, verify and stress-test breadth-first search on grid mazes
#[derive(Parser)]
#[command(name = "mazebench", version, max_term_width = 100)]
#[command(after_help = "Examples:
  mazebench run
  mazebench gen --workload kruskal --size 21x61 | mazebench solve --print picture
  mazebench new cpp mine && mine/race
  mazebench check --sample 1.in 1.out -- ./a.out

Exit codes: 0 done, and whatever was under test passed; 1 something under test failed or
regressed; 2 bad usage or input; 3 undecided, as the evidence shows neither a pass nor a failure.")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Run(Box<run::Run>),
    New(new::New),
    Serve(serve::Serve),
    List(list::List),
    Gen(generate::Generate),
    Solve(solve::Solve),
    /// Find where the stack or a fixed queue overflows
    #[command(
        subcommand,
        after_help = "Examples:\n  mazebench stress stack\n  mazebench stress queue"
    )]
    Stress(Stress),
    Check(Box<check::Check>),
    Verify(verify::Verify),
    Report(report::Report),
    Compare(compare::Compare),
    Merge(merge::Merge),
    Completions(completions::Completions),
}

#[derive(Subcommand)]
enum Stress {
    Stack(stress_stack::StressStack),
    Queue(Box<stress_queue::StressQueue>),
}

/// Does what the command line says.
pub fn run() -> Result<Status> {
    // A check launches its program a thousand times, which should not wait for all the flags to be built.
    #[cfg(unix)]
    if env::args_os().nth(1).is_some_and(|word| word == crate::process::LAUNCH) {
        return check::Launch::parse_from(env::args_os().skip(1)).run();
    }
    Cli::parse().run()
}

impl Cli {
    fn run(self) -> Result<Status> {
        match self.command {
            Command::Run(command) => command.run(),
            Command::New(command) => command.run(),
            Command::Serve(command) => command.run(),
            Command::List(command) => command.run(),
            Command::Gen(command) => command.run(),
            Command::Solve(command) => command.run(),
            Command::Stress(Stress::Stack(command)) => command.run(),
            Command::Stress(Stress::Queue(command)) => command.run(),
            Command::Check(command) => command.run(),
            Command::Verify(command) => command.run(),
            Command::Report(command) => command.run(),
            Command::Compare(command) => command.run(),
            Command::Merge(command) => command.run(),
            Command::Completions(command) => command.run(&Self::command()),
        }
    }
}
