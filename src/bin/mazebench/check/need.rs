//! How much stack a program must be given, or how high a recursion limit.
//!
//! A shrunk input only just overflows, so it says nothing of that. The answer comes from the deepest
//! inputs of the plan: the setting is raised, by bisection, for each one that still overflows.

use std::{
    io,
    time::{Duration, Instant},
};

use indicatif::ProgressBar;
use mazebench::{
    Size,
    stress::Plan,
    support::units::{bytes, grouped},
};
use rayon::prelude::*;

use super::{
    Examiner, FailedInput,
    examine::{SELF_SIZED_THREAD, cells, most_output},
};
use crate::{
    judge::{Amount, Case},
    process::{Overflow, RecursionLimit, Run},
};

/// The time for the other inputs, once those that are likely to be deepest have been tried.
const TIME_FOR_THE_REST: Duration = Duration::from_secs(10);
/// A setting is found to within one part in so many, and one such part is then added as a margin.
const PRECISION: u64 = 16;
/// Filling a large stack takes time, which is not what is being measured.
const PATIENCE: u32 = 4;

/// What cures an overflow.
#[derive(Clone, Copy, Debug, Default)]
pub struct Need {
    pub stack_bytes: Option<u64>,
    pub recursion_limit: Option<u64>,
}

struct LimitSearch<'a> {
    examiner: &'a Examiner<'a>,
    limit: RecursionLimit,
    /// The lowest setting that serves every input so far, and the largest maze among those.
    enough: Option<u64>,
    largest: Option<Size>,
    /// A setting that was ample, and yet did not cure an input.
    in_vain: Option<u64>,
    /// Whether an input overflowed, and with more room failed in another way, so its need is unknown.
    is_unsure: bool,
}

impl FailedInput {
    /// If it is an overflow, says what to set so that it and all the plan's inputs get through.
    pub fn find_need(
        &mut self,
        examiner: &Examiner,
        plan: &Plan,
        progress: &ProgressBar,
    ) -> io::Result<()> {
        let is_overflow = matches!(self.overflow, Some(Overflow::System | Overflow::Runtime));
        let Some(limit) =
            RecursionLimit::of(&examiner.program, &self.stderr).filter(|_| is_overflow)
        else {
            return Ok(());
        };
        progress.set_message("measuring its recursion");
        let mut search = LimitSearch {
            examiner,
            limit,
            enough: None,
            largest: None,
            in_vain: None,
            is_unsure: false,
        };
        search.take_in(std::slice::from_ref(&self.cases))?;
        let first_worst = plan.runs.saturating_sub(plan.worst_runs());
        let (mut left, mut deadline) = (plan.runs, None);
        while left > 0 && search.is_worth_going_on() {
            let now = Instant::now();
            if left <= first_worst && now > *deadline.get_or_insert(now + TIME_FOR_THE_REST) {
                break;
            }
            let runs = left.saturating_sub(rayon::current_num_threads() as u64)..left;
            left = runs.start;
            let inputs = runs.map(|run| plan.input(run));
            search.take_in(&inputs.collect::<Result<Vec<_>, _>>().map_err(io::Error::other)?)?;
        }
        search.explain(self);
        Ok(())
    }
}

impl LimitSearch<'_> {
    fn run(&self, cases: &[Case], setting: u64) -> io::Result<Run> {
        let mut program = self.limit.set(&self.examiner.program, setting, cells(cases));
        program.limits.timeout = program.limits.timeout.saturating_mul(PATIENCE);
        Ok(program.run(&self.examiner.problem.text(cases), most_output(cases))?.0)
    }

    fn setting(&self) -> u64 {
        self.enough.unwrap_or(self.limit.least(&self.examiner.program))
    }

    /// A segfault that ample stack does not cure is another fault, which spoils nothing here.
    fn is_worth_going_on(&self) -> bool {
        self.enough.is_some()
            && (self.in_vain.is_none() || matches!(self.limit, RecursionLimit::System))
    }

    fn take_in(&mut self, inputs: &[Vec<Case>]) -> io::Result<()> {
        let tried = self.setting();
        let overflows = |cases: &Vec<Case>| Ok(self.limit.has_stopped(&self.run(cases, tried)?));
        let overflowed: Vec<bool> = inputs.par_iter().map(overflows).collect::<io::Result<_>>()?;
        for (cases, has_overflowed) in inputs.iter().zip(overflowed) {
            let sizes = cases.iter().map(|case| case.maze.size()).chain(self.largest);
            self.largest = sizes.max_by_key(|size| size.cells());
            if !has_overflowed {
                // The program's own setting may be lower than any that we try.
                self.enough = self.enough.or(Some(tried));
            } else if self.setting() == tried
                || self.limit.has_stopped(&self.run(cases, self.setting())?)
            {
                self.raise_for(cases)?;
            }
        }
        Ok(())
    }

    fn raise_for(&mut self, cases: &[Case]) -> io::Result<()> {
        let (mut low, mut high) =
            (self.setting(), self.limit.ample(&self.examiner.program, cells(cases)));
        let run = self.run(cases, high)?;
        if self.limit.has_stopped(&run) {
            self.in_vain = Some(high);
        } else if !run.got_through() {
            self.is_unsure = true;
        } else {
            // The range spans powers of ten, so it is split at its geometric mean.
            while high > low + low / PRECISION {
                let middle = (low as f64 * high as f64).sqrt() as u64;
                let has_stopped = self.limit.has_stopped(&self.run(cases, middle)?);
                *(if has_stopped { &mut low } else { &mut high }) = middle;
            }
            self.enough = Some(high);
        }
        Ok(())
    }

    fn explain(&self, failure: &mut FailedInput) {
        let largest = self.largest.map(|size| size.to_string()).unwrap_or_default();
        let inputs =
            format!("inputs up to {largest} need{}", if self.is_unsure { " at least" } else { "" });
        failure.detail = match (self.limit, self.enough, self.in_vain) {
            (RecursionLimit::Python(_), _, Some(depth)) => format!(
                "Python stops the recursion (RecursionError) even if {} calls are allowed. Either \
                 it never ends, or it passes through C, as with functools.lru_cache: in 3.12 and 3.13 \
                 that has a fixed limit, so keep results in a dict, or use a loop",
                grouped(depth)
            ),
            (RecursionLimit::Flag(_), _, Some(stack))
            | (RecursionLimit::System, None, Some(stack)) => format!(
                "it runs out of stack even with {}. Either the recursion never ends, or it is on \
                 {SELF_SIZED_THREAD}",
                bytes(stack)
            ),
            (_, None, _) => return,
            (RecursionLimit::Python(_), Some(depth), _) => {
                let calls = rounded_up(depth + depth / PRECISION);
                failure.need.recursion_limit = Some(calls);
                format!(
                    "Python stops the recursion (RecursionError); {inputs} sys.setrecursionlimit({calls}). \
                     They may then need a larger stack too, before Python 3.11 or if the calls pass through C, \
                     as with functools.lru_cache. Another check will name it"
                )
            }
            (RecursionLimit::Flag(runtime), Some(stack), _) => {
                // The size of a frame depends on when the runtime gets round to compiling.
                let stack = round_size(stack + stack / 2).min(runtime.most_stack);
                failure.need.stack_bytes = Some(stack);
                let (name, flag) = (runtime.name, runtime.flag_for(stack));
                format!(
                    "{name} runs out of stack; {inputs} --stack {}, which is {flag}",
                    Amount(stack)
                )
            }
            (RecursionLimit::System, Some(stack), _) => {
                // The system starts a stack at a random depth of up to 8 KiB.
                let stack = round_size(stack + stack / PRECISION + (8 << 10));
                failure.need.stack_bytes = Some(stack);
                let has = bytes(self.examiner.program.limits.stack);
                format!("the program has a stack of {has}; {inputs} --stack {}", Amount(stack))
            }
        };
    }
}

/// To two significant digits.
fn rounded_up(number: u64) -> u64 {
    number.next_multiple_of(10u64.pow(number.max(10).ilog10() - 1))
}

/// Rounded up to a size that is easy to type.
fn round_size(stack: u64) -> u64 {
    let unit = if stack < 8 << 20 { 1 << 10 } else { 1 << 20 };
    rounded_up(stack.div_ceil(unit)) * unit
}
