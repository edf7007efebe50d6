//! Stress-testing an outside program: feed it mazes, judge its answers, and shrink what it fails on.

mod examine;
mod judge;
mod plan;
mod shrink;
mod verdict;

use std::{
    io,
    time::{Duration, Instant},
};

pub use examine::Failure;
pub use judge::Problem;
pub use plan::Plan;
use rayon::prelude::*;
pub use verdict::Verdict;

use crate::process::Program;

const SHRINKING_TIME: Duration = Duration::from_secs(25);
/// Where a stack overflows varies a little from run to run. An input that overflows one this much
/// larger will do so every time that it is replayed.
const STACK_MARGIN: u64 = 16 << 10;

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
    let Some((run, failure)) = first_failure(program, problem, plan, 0, &progress)? else {
        return Ok(Checked { runs: plan.runs, failure: None, is_minimal: true });
    };
    let roomier = program.with_stack(program.limits.stack + STACK_MARGIN);
    let clear_overflow = match failure.verdict {
        Verdict::StackOverflow => first_failure(&roomier, problem, plan, run, &progress)?,
        _ => None,
    };
    let (to_shrink, (run, failure)) = match clear_overflow {
        Some(found) if found.1.verdict == failure.verdict => (&roomier, found),
        _ => (program, (run, failure)),
    };
    let (mut failure, is_minimal) =
        shrink::shrink(to_shrink, problem, failure, Instant::now() + SHRINKING_TIME)?;
    failure.find_stack_needed(program)?;
    Ok(Checked { runs: run + 1, failure: Some(failure), is_minimal })
}

fn first_failure(
    program: &Program,
    problem: Problem,
    plan: &Plan,
    from: u64,
    progress: &(impl Fn() + Sync),
) -> io::Result<Option<(u64, Failure)>> {
    let attempt = |run: u64| {
        let mazes = plan.input(run, problem).map_err(io::Error::other)?;
        let failure = examine::examine(program, problem, &mazes)?;
        progress();
        Ok(failure.map(|failure| (run, failure)))
    };
    // A few runs for each thread at a time, so that the small inputs really are tried first.
    let block = 2 * rayon::current_num_threads();
    let mut blocks = (from..plan.runs)
        .step_by(block)
        .map(|first| first..plan.runs.min(first.saturating_add(block as u64)));
    blocks
        .find_map(|runs| runs.into_par_iter().find_map_first(|run| attempt(run).transpose()))
        .transpose()
}
