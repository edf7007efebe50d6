//! Stress-testing an outside program: feed it mazes, judge its answers, and shrink what it fails on.

mod choices;
mod cornered_tree;
mod examine;
mod need;
mod paint;
mod plan;
mod shrink;
mod standard;

use std::{io, time::Duration};

pub use examine::{Coverage, Examiner, Failure};
use indicatif::ProgressBar;
pub use need::Need;
pub use plan::Plan;
use rayon::prelude::*;
pub use standard::{Standard, Trusted, compare_words};

use crate::process::Overflow;
use mazebench::verify::Fault;

/// Where a stack overflows varies a little from run to run. An input that overflows one this much
/// larger will do so every time that it is replayed.
const STACK_MARGIN: u64 = 16 << 10;
/// While a timeout is shrunk, a run is taken to be stuck after so many times the quickest.
const STUCK_AFTER: u32 = 8;
const LEAST_PATIENCE: Duration = Duration::from_millis(200);

/// A failure, and how it was come by.
#[derive(Debug)]
pub struct Found {
    /// The runs up to and including the first that failed.
    pub runs: u64,
    pub failure: Failure,
    pub shrinking: Shrinking,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shrinking {
    /// Nothing more could go.
    Finished,
    OutOfTime,
    /// Smaller inputs finish in time, so the program is slow, and not stuck.
    MerelySlow,
    /// It is the problem's own sample.
    NotWanted,
}

/// Runs the plan in parallel, up to its first failure, and shrinks that for at most `shrink_time`.
pub fn check(
    examiner: &Examiner,
    plan: &Plan,
    shrink_time: Duration,
    progress: &ProgressBar,
) -> io::Result<Option<Found>> {
    let Some((run, failure)) = first_failure(examiner, plan, 0, progress)? else { return Ok(None) };
    let program = &examiner.program;
    let roomier = examiner.with(program.with_stack(program.limits.stack + STACK_MARGIN));
    let clear_overflow = match failure.overflow {
        Some(Overflow::System) => first_failure(&roomier, plan, run, progress)?,
        _ => None,
    };
    let (to_shrink, (run, failure)) = match clear_overflow {
        Some(found) if found.1.overflow == failure.overflow => (&roomier, found),
        _ => (examiner, (run, failure)),
    };
    let (mut failure, shrinking) = match failure.verdict {
        Fault::Timeout => shrink_timeout(examiner, failure, shrink_time, progress)?,
        _ => shrink::shrink(to_shrink, failure, shrink_time, progress)?,
    };
    failure.find_need(examiner, plan, progress)?;
    Ok(Some(Found { runs: run + 1, failure, shrinking }))
}

/// Waiting out the whole timeout at every step would leave time for few steps. So the input is shrunk
/// with less patience, and what is left is then given the whole.
fn shrink_timeout(
    examiner: &Examiner,
    failure: Failure,
    time: Duration,
    progress: &ProgressBar,
) -> io::Result<(Failure, Shrinking)> {
    let mut hasty = examiner.program.clone();
    let quickest = examiner.coverage().quickest.unwrap_or(hasty.limits.timeout / 40);
    hasty.limits.timeout = hasty.limits.timeout.min(LEAST_PATIENCE.max(quickest * STUCK_AFTER));
    let (smaller, shrinking) =
        shrink::shrink(&examiner.with(hasty), failure.clone(), time, progress)?;
    let again = examiner.examine(&smaller.cases)?.filter(|again| again.verdict == Fault::Timeout);
    Ok(again.map_or((failure, Shrinking::MerelySlow), |again| (again, shrinking)))
}

fn first_failure(
    examiner: &Examiner,
    plan: &Plan,
    from: u64,
    progress: &ProgressBar,
) -> io::Result<Option<(u64, Failure)>> {
    let attempt = |run: u64| {
        let cases = plan.input(run, examiner.problem).map_err(io::Error::other)?;
        let failure = examiner.examine(&cases)?;
        progress.inc(1);
        io::Result::Ok(failure.map(|failure| (run, failure)))
    };
    // A few runs for each thread at a time, so that the small inputs really are tried first.
    let (block, mut first) = (2 * rayon::current_num_threads() as u64, from);
    while first < plan.runs {
        let runs = first..plan.runs.min(first.saturating_add(block));
        first = runs.end;
        match runs.into_par_iter().find_map_first(|run| attempt(run).transpose()).transpose()? {
            // It shared the machine with other runs, so it gets a second chance alone.
            Some((run, failure)) if failure.verdict == Fault::Timeout => {
                match examiner.examine(&failure.cases)? {
                    Some(again) => return Ok(Some((run, again))),
                    None => first = run + 1,
                }
            }
            None => {}
            found => return Ok(found),
        }
    }
    Ok(None)
}
