//! The last part of `check --sample`: inputs that break, one at a time, what the sample only suggests.

use anyhow::{Result, bail, ensure};
use mazebench::{Size, formats::Cases, support::Spelled};

use super::Check;
use crate::{
    check::{Examiner, Found},
    console,
    judge::{Case, Exception, Problem},
    status::Status,
};

/// Larger grids get one run for every so many that kept the constraints.
const ONE_LARGER_IN: u64 = 4;
/// The same, for each other exception.
const ONE_EXCEPTION_IN: u64 = 10;
/// Those other exceptions are tried on grids up to this side, which is quick and enough to show them.
const QUICK_SIDE: usize = 20;
/// A grid of numbers may have hundreds that come once. The rest are reported as not tried.
const MOST_TRIED: usize = 16;
/// So many inputs show whether a program reads grids of another size than its sample's.
const SIZE_PROBES: u64 = 8;

/// A failure on an input that the problem may not allow.
pub(super) struct Doubt {
    pub found: Found,
    /// What was unusual about the input, and the flags that settle whether it counts.
    pub advice: String,
}

impl Check {
    /// The problem with all that `--allow` names, and the exceptions that no flag has settled.
    pub(super) fn settle(&self, seen: &Problem) -> Result<(Problem, Vec<Exception>)> {
        let mut open = seen.exceptions();
        let name = |exception| seen.name_and_words(exception).0;
        let names: Vec<String> = open.iter().copied().map(name).collect();
        if let Some(unknown) =
            self.allow.iter().chain(&self.forbid).find(|kind| !names.contains(kind))
        {
            bail!("this sample leaves no {unknown:?} open; the kinds are {}", names.join(", "));
        }
        let both = self.allow.iter().find(|kind| self.forbid.contains(kind));
        ensure!(both.is_none(), "{:?} is both allowed and forbidden", both.map_or("", |kind| kind));

        let mut problem = seen.clone();
        for exception in open.extract_if(.., |&mut exception| self.allow.contains(&name(exception)))
        {
            problem = problem.allowing(exception);
        }
        problem.judge = self.as_flags_say(problem.judge);
        open.retain(|&exception| {
            let is_stated = match exception {
                Exception::Larger => !self.selection.size.is_empty(),
                Exception::SeveralCases => self.cases.is_some(),
                Exception::NoPath => self.solvable,
                _ => false,
            };
            !is_stated
                && !self.forbid.contains(&name(exception))
                && problem.allowing(exception) != problem
        });
        Ok((problem, open))
    }

    /// Tries each of the `open` exceptions on a program that has passed so far, and reports the end
    /// of the check. `sample` has the cases of the first sample.
    pub(super) fn try_exceptions(
        &self,
        examiner: &Examiner,
        open: &[Exception],
        sample: &[Case],
    ) -> Result<Status> {
        let (problem, mut doubts) = (examiner.problem, Vec::new());
        let mut not_tried = problem.never_sent();
        for (position, &exception) in open.iter().enumerate() {
            let (name, words) = problem.name_and_words(exception);
            let mut wider = problem.allowing(exception);
            wider.judge = self.as_flags_say(wider.judge);
            let beyond = Examiner::new(examiner.program.clone(), &wider, examiner.standard);
            if position >= MOST_TRIED || !self.can_read(examiner, &beyond, exception, sample)? {
                // Every report says how large the largest grid was.
                not_tried.extend((exception != Exception::Larger).then_some(words));
                continue;
            }
            let mut plan = self.plan(&wider, self.runs().div_ceil(ONE_LARGER_IN))?;
            if exception != Exception::Larger {
                let quick = |size: &Size| {
                    wider
                        .judge
                        .nearest_size(size.rows().min(QUICK_SIDE), size.cols().min(QUICK_SIDE))
                };
                plan.sizes = plan.sizes.iter().map(quick).collect::<Result<_, _>>()?;
                plan.runs = self.runs().div_ceil(ONE_EXCEPTION_IN);
            }
            match self.search(&beyond, &plan)? {
                None => examiner.coverage().join(&beyond.coverage()),
                Some(found) if problem.allows_input_of(&wider, &found.failure.cases) => {
                    return self.report_failure(&found, examiner);
                }
                Some(found) => {
                    doubts.push(Doubt { found, advice: advice(exception, &name, &words) })
                }
            }
        }
        match doubts.is_empty() {
            true => self.report_success(examiner, not_tried),
            false => self.report_doubts(&doubts, examiner, not_tried),
        }
    }

    /// A sample with no count of cases, or no header, cannot show whether its problem has one case, or
    /// one size. A program that is written for just one shows that it does.
    fn can_read(
        &self,
        examiner: &Examiner,
        beyond: &Examiner,
        exception: Exception,
        sample: &[Case],
    ) -> Result<bool> {
        let input = &examiner.problem.judge.input;
        match (exception, input.size) {
            (Exception::SeveralCases, _) if input.cases == Cases::One => {
                Ok(examiner.reads_on(sample)?)
            }
            (Exception::Larger, Some(size)) => {
                let mut probed = beyond.problem.clone();
                let larger = Size::new(size.0.rows() + 1, size.0.cols() + 1)?;
                probed.judge.input.size = Some(Spelled(larger));
                let plan = self.plan(&probed, SIZE_PROBES)?;
                let failure = plan.first_failure(0, |cases| anyhow::Ok(beyond.examine(cases)?))?;
                Ok(failure.is_none())
            }
            _ => Ok(true),
        }
    }
}

fn advice(exception: Exception, name: &str, words: &str) -> String {
    let name = console::shell_line([name]);
    let allow = match exception {
        Exception::Larger => "give its largest grid with --size".to_owned(),
        _ => format!("add --allow {name}"),
    };
    format!(
        "It fails on {words}. If your problem allows that, {allow}; if not, add --forbid {name}"
    )
}
