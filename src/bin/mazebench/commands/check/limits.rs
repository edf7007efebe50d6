//! The limits of a run. A flag comes first, then the judge, and then a choice of our own.

use std::time::Duration;

use anyhow::{Result, ensure};
use mazebench::{support::units::bytes, verify::Fault};

use super::Check;
use crate::{
    check::{Examiner, FailedInput},
    console,
    judge::Constraints,
    process::{Limits, Program, Runtime, hard_stack_limit},
};

const USUAL: Limits = Limits { stack: 8 << 20, memory: 512 << 20, timeout: Duration::from_secs(5) };

/// The judge's own limit. Zero, or a number that is no length of time, leaves the usual one.
fn time_limit(constraints: &Constraints) -> Option<Duration> {
    Duration::try_from_secs_f64(constraints.seconds?).ok().filter(|time| !time.is_zero())
}

impl Check {
    /// The program under test, within its limits.
    pub(super) fn program(&self, constraints: &Constraints) -> Result<Program> {
        let hard_bytes = hard_stack_limit();
        let hard_limit =
            format!("the hard limit of {} on the stack (ulimit -H -s)", bytes(hard_bytes));
        ensure!(
            self.stack.is_none_or(|stack| stack <= hard_bytes),
            "--stack is past {hard_limit}; use a shell that has none"
        );
        let asked = self.stack.or(constraints.stack.map(|stack| stack.0.0));
        let limits = Limits {
            stack: asked.unwrap_or(USUAL.stack).min(hard_bytes),
            memory: self
                .memory
                .or(constraints.memory.map(|memory| memory.0.0))
                .unwrap_or(USUAL.memory),
            timeout: self.timeout.or(time_limit(constraints)).unwrap_or(USUAL.timeout),
        };
        let program = Program { command: self.command.clone(), folder: None, limits };
        if hard_bytes < program.ample_stack(0) {
            console::warn(format_args!(
                "under {hard_limit}, an overflow may be called a crash; use a shell that has none"
            ));
        }
        match Runtime::of(&self.command).filter(|_| asked.is_some()) {
            Some((runtime @ Runtime { name, least_stack, most_stack, .. }, true)) => {
                let stack = limits.stack.clamp(least_stack, most_stack);
                ensure!(
                    self.stack.is_none_or(|asked| asked == stack),
                    "{name} starts only with a --stack from {} to its limit of {}",
                    bytes(least_stack),
                    bytes(most_stack)
                );
                let passed = runtime.with_stack(&program, stack);
                let limits = Limits { memory: limits.memory, ..passed.limits };
                return Ok(Program { limits, ..passed });
            }
            Some((Runtime { name, flag: [flag, _], .. }, false)) => {
                let untested = format!(
                    "the stack of {} does not reach {name} in this command, where its own {flag} decides",
                    bytes(limits.stack)
                );
                ensure!(self.stack.is_none(), "{untested}; use that in place of --stack");
                console::warn(untested);
            }
            None => {}
        }
        Ok(program)
    }

    /// Why a limit that gave this verdict may not be the one that counts.
    pub(super) fn note_on_limit(
        &self,
        failure: &FailedInput,
        examiner: &Examiner,
    ) -> Option<String> {
        let is_limit = matches!(failure.verdict, Fault::Timeout | Fault::Memory);
        if (is_limit || failure.need.stack_bytes.is_some()) && examiner.program.is_sanitized() {
            let cost = "AddressSanitizer takes several times the time, memory and stack. Judge those \
                with a plain build, and raise the limit for this one.";
            return Some(cost.to_owned());
        }
        let constraints = &examiner.problem.judge.constraints;
        let (what, flag, is_flagged, is_judged) = match failure.verdict {
            Fault::Timeout => {
                ("time", "--timeout", self.timeout.is_some(), time_limit(constraints).is_some())
            }
            Fault::Memory => {
                ("memory", "--memory", self.memory.is_some(), constraints.memory.is_some())
            }
            _ if failure.need.stack_bytes.is_some()
                && self.stack.is_none()
                && constraints.stack.is_none() =>
            {
                let choice = "The stack that it had was our choice, and not the problem's. Many sites give more.";
                return Some(choice.to_owned());
            }
            _ => return None,
        };
        (!is_flagged).then(|| match is_judged {
            true => format!(
                "That is the judge's limit. Sites often allow more {what} to slower languages, such \
                 as Java and Python; {flag} sets another."
            ),
            false => format!("That limit was our choice; give the problem's own with {flag}."),
        })
    }
}
