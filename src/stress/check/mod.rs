//! Stress-testing an outside program: feed it mazes, judge its answers, and shrink what it fails on.

mod examine;
mod family;
mod judge;
mod plan;
mod program;
mod shrink;
mod verdict;

use std::{
    io,
    time::{Duration, Instant},
};

pub use examine::Failure;
pub use family::stop_all;
pub use judge::judge_output;
pub use plan::Plan;
pub use program::{LAUNCH_FAILED, Limits, Program, become_program};
use rayon::prelude::*;
pub use verdict::Verdict;

use crate::{
    MoveOrder,
    formats::{Format, Print},
};

const SHRINKING_TIME: Duration = Duration::from_secs(25);

/// What a program is to read, and how it is to answer.
#[derive(Clone, Copy, Debug)]
pub struct Problem {
    /// The form of its input.
    pub format: Format,
    /// The form of its answers.
    pub print: Print,
    /// The order that defines the canonical path.
    pub order: MoveOrder,
    /// Whether it must print exactly the canonical answer, white space and all.
    pub exact: bool,
    /// Whether it may assume that there is a path.
    pub solvable: bool,
}

/// How a check ended.
#[derive(Debug)]
pub struct Checked {
    /// The runs up to and including the first that failed.
    pub runs: u64,
    /// That failure, shrunk.
    pub failure: Option<Failure>,
    /// Whether shrinking went on until nothing more could go, rather than until time ran out.
    pub is_minimal: bool,
}

/// Runs the plan in parallel, up to its first failure. `progress` is called after each run.
pub fn check(
    program: &Program,
    problem: Problem,
    plan: &Plan,
    progress: impl Fn() + Sync,
) -> io::Result<Checked> {
    let attempt = |run: u64| {
        let mazes = plan.input(run, problem).map_err(io::Error::other)?;
        let failure = examine::examine(program, problem, &mazes)?;
        progress();
        Ok(failure.map(|failure| (run + 1, failure)))
    };
    // One run for each thread at a time, so that the small inputs really are tried first.
    let block = rayon::current_num_threads();
    let first: Option<io::Result<(u64, Failure)>> =
        (0..plan.runs).step_by(block).find_map(|first| {
            let runs = first..plan.runs.min(first.saturating_add(block as u64));
            runs.into_par_iter().find_map_first(|run| attempt(run).transpose())
        });
    let Some((runs, failure)) = first.transpose()? else {
        return Ok(Checked { runs: plan.runs, failure: None, is_minimal: true });
    };
    let (mut failure, is_minimal) =
        shrink::shrink(program, problem, failure, Instant::now() + SHRINKING_TIME)?;
    failure.find_stack_needed(program)?;
    Ok(Checked { runs, failure: Some(failure), is_minimal })
}
