//! Stress-testing an outside program: feed it mazes, judge its answers, and shrink what it fails on.

mod domain;
mod examine;
mod need;
mod standard;

use std::time::Duration;

use anyhow::Result;
pub use examine::{Coverage, Examiner, FailedInput};
use indicatif::ProgressBar;
use mazebench::{
    stress::{Case, Counterexample, Plan},
    verify::Fault,
};
pub use need::Need;
pub use standard::{Standard, Trusted, compare_words};

use crate::process::Overflow;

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
    pub failure: FailedInput,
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
) -> Result<Option<Found>> {
    let Some(found) = first_failure(examiner, plan, 0, progress)? else { return Ok(None) };
    let program = &examiner.program;
    let roomier = examiner.with(program.with_stack(program.limits.stack + STACK_MARGIN));
    let clear_overflow = match found.failure.overflow {
        Some(Overflow::System) => first_failure(&roomier, plan, found.run, progress)?,
        _ => None,
    };
    let (to_shrink, found) = match clear_overflow {
        Some(clear) if clear.failure.overflow == found.failure.overflow => (&roomier, clear),
        _ => (examiner, found),
    };
    let mut found = match found.failure.verdict {
        Fault::Timeout => shrink_timeout(examiner, plan, found, shrink_time, progress)?,
        _ => shrink(to_shrink, plan, found, shrink_time, progress)?,
    };
    found.failure.find_need(examiner, plan, progress)?;
    Ok(Some(found))
}

fn first_failure(
    examiner: &Examiner,
    plan: &Plan,
    mut from: u64,
    progress: &ProgressBar,
) -> Result<Option<Counterexample<FailedInput>>> {
    let test = |cases: &[Case]| anyhow::Ok(examiner.examine(cases).inspect(|_| progress.inc(1))?);
    while let Some(mut found) = plan.first_failure(from, test)? {
        if found.failure.verdict == Fault::Timeout {
            // It shared the machine with other runs, so it gets a second chance alone.
            from = found.run + 1;
            let Some(again) = examiner.examine(&found.cases)? else { continue };
            found.failure = again;
        }
        return Ok(Some(found));
    }
    Ok(None)
}

fn shrink(
    examiner: &Examiner,
    plan: &Plan,
    found: Counterexample<FailedInput>,
    time: Duration,
    progress: &ProgressBar,
) -> Result<Found> {
    let kind = (found.failure.verdict, found.failure.overflow);
    let shrunk = plan.shrink(found, time, |cases| {
        let sizes: Vec<_> = cases.iter().map(|case| case.maze.size().to_string()).collect();
        progress.set_message(format!("shrinking {}", sizes.join(", ")));
        let failure = examiner.examine(cases)?;
        anyhow::Ok(failure.filter(|failure| (failure.verdict, failure.overflow) == kind))
    })?;
    let shrinking = if shrunk.is_minimal { Shrinking::Finished } else { Shrinking::OutOfTime };
    Ok(Found { runs: shrunk.run + 1, failure: shrunk.failure, shrinking })
}

/// Waiting out the whole timeout at every step would leave time for few steps. So the input is shrunk
/// with less patience, and what is left is then given the whole.
fn shrink_timeout(
    examiner: &Examiner,
    plan: &Plan,
    found: Counterexample<FailedInput>,
    time: Duration,
    progress: &ProgressBar,
) -> Result<Found> {
    let mut hasty = examiner.program.clone();
    let quickest = examiner.coverage().quickest.unwrap_or(hasty.limits.timeout / 40);
    hasty.limits.timeout = hasty.limits.timeout.min(LEAST_PATIENCE.max(quickest * STUCK_AFTER));
    let shrunk = shrink(&examiner.with(hasty), plan, found.clone(), time, progress)?;
    Ok(match examiner.examine(&shrunk.failure.cases)? {
        Some(failure) if failure.verdict == Fault::Timeout => Found { failure, ..shrunk },
        _ => Found { failure: found.failure, shrinking: Shrinking::MerelySlow, ..shrunk },
    })
}
