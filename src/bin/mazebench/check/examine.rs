//! From one input to a verdict.

use std::{
    io,
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use mazebench::{Path, Size, support::units::bytes, verify::Fault};

use super::{Need, Standard, compare_words};
use crate::{
    judge::{Case, Form, Problem, Sample, Solved, Wrong},
    process::{Cost, Death, End, Overflow, Program, Run},
};

pub(super) const SELF_SIZED_THREAD: &str = "a thread whose stack the program sized, which --stack does not \
    govern. Raise that size (pthread_attr_setstacksize, threading.stack_size, or the last argument \
    of Java's new Thread), or use a loop";

/// An input on which a program fails.
#[derive(Clone, Debug)]
pub struct FailedInput {
    /// How it fails.
    pub verdict: Fault,
    /// For a stack overflow, which limit it met.
    pub overflow: Option<Overflow>,
    /// A sentence about that.
    pub detail: String,
    /// The text sent.
    pub input: String,
    /// The right answer, if it is known.
    pub expected: Option<String>,
    /// What the program printed.
    pub actual: String,
    /// The first and the last of its stderr.
    pub stderr: String,
    pub need: Need,
    pub cases: Vec<Case>,
    /// The position of the case at fault, and the program's path there as far as it is legal.
    pub walked: Option<(usize, Path)>,
}

/// What the runs that passed have covered.
#[derive(Clone, Copy, Debug, Default)]
pub struct Coverage {
    pub runs: u64,
    /// Those of them whose answer was checked.
    pub checked: u64,
    /// The maze with the most cells.
    pub largest: Option<Size>,
    /// The same, among the runs whose answer was checked.
    pub largest_checked: Option<Size>,
    pub quickest: Option<Duration>,
    /// The most time, and the most memory, of any run.
    pub most: Cost,
}

/// A program, and what it is held to.
pub struct Examiner<'a> {
    pub program: Program,
    pub problem: &'a Problem,
    pub standard: &'a Standard,
    coverage: Mutex<Coverage>,
}

/// What one output is held against.
enum Key {
    /// And whether it must be exact.
    Paths(Vec<Solved>, bool),
    /// And whose they are.
    Words(String, &'static str),
}

impl<'a> Examiner<'a> {
    pub fn new(program: Program, problem: &'a Problem, standard: &'a Standard) -> Self {
        Self { program, problem, standard, coverage: Mutex::default() }
    }

    pub(super) fn with(&self, program: Program) -> Self {
        Self::new(program, self.problem, self.standard)
    }

    pub fn coverage(&self) -> MutexGuard<'_, Coverage> {
        self.coverage.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn examine(&self, cases: &[Case]) -> io::Result<Option<FailedInput>> {
        self.examine_text(self.problem.text(cases), cases, None)
    }

    /// Where no judge knows the answer, a sample's own output is the key.
    pub fn examine_sample(
        &self,
        sample: &Sample,
        cases: &[Case],
    ) -> io::Result<Option<FailedInput>> {
        match self.standard {
            Standard::Judge { .. } => self.examine(cases),
            _ => self.examine_text(sample.input.clone(), cases, Some(&sample.output)),
        }
    }

    /// Whether the program prints more when it is sent a sample twice. A sample of one case cannot
    /// show that a problem's cases go on to the end of the input.
    pub fn reads_on(&self, cases: &[Case]) -> io::Result<bool> {
        let words = |times: usize| {
            let input = self.problem.text(cases).repeat(times);
            let (run, _) = self.program.run(&input, times * most_output(cases))?;
            io::Result::Ok(run.stdout.split_whitespace().count())
        };
        Ok(words(2)? > words(1)?)
    }

    fn examine_text(
        &self,
        input: String,
        cases: &[Case],
        known: Option<&str>,
    ) -> io::Result<Option<FailedInput>> {
        let form = &self.problem.judge.answer;
        let (run, cost) = self.program.run(&input, most_output(cases))?;
        run.check_began()?;
        let key = match (known, self.standard) {
            (Some(output), _) => Some(Key::Words(output.to_owned(), "the sample's output")),
            (_, &Standard::Judge { exact }) => {
                Some(Key::Paths(Solved::all(&Case::mazes(cases), form.order.0), exact))
            }
            (_, Standard::Trusted(trusted)) if run.has_succeeded() => {
                let answer = trusted.answer(&input, cases)?;
                answer.map(|words| Key::Words(words, "the trusted program's output"))
            }
            _ => None,
        };
        let (mut overflow, mut walked) = (None, None);
        let mut of_death = |death: Death| {
            overflow = death.overflow;
            (death.fault, death.detail)
        };
        let (fault, detail) = if run.has_succeeded() {
            let judged = key.as_ref().map(|key| key.judge(form, &run.stdout));
            // A thread may have died, though the process lived on. Only a right answer excuses that.
            match (judged, run.fatal_message()) {
                (Some(Ok(())), _) | (None, None) => {
                    self.coverage().join(&Coverage::of_run(cases, cost, key.is_some()));
                    return Ok(None);
                }
                (_, Some(death)) => of_death(death),
                (Some(Err((case, wrong))), None) => {
                    walked = wrong.walked.map(|path| (case, path));
                    (wrong.verdict, wrong.detail)
                }
            }
        } else {
            of_death(self.why_it_stopped(&run, cost, &input, cases)?)
        };
        Ok(Some(FailedInput {
            verdict: fault,
            overflow,
            detail,
            input,
            expected: key.map(|key| key.text(form)),
            actual: run.stdout,
            stderr: run.stderr,
            need: Need::default(),
            cases: cases.to_vec(),
            walked,
        }))
    }

    fn why_it_stopped(
        &self,
        run: &Run,
        cost: Cost,
        input: &str,
        cases: &[Case],
    ) -> io::Result<Death> {
        let (limits, stack) = (self.program.limits, self.program.ample_stack(cells(cases)));
        Ok(match run.end {
            End::Exited(_) => {
                let roomy = self.program.with_stack(stack);
                let death = run.cause_of_death(stack, || {
                    let (again, _) = roomy.run(input, most_output(cases))?;
                    Ok(Some(again).filter(|again| !again.got_through()))
                })?;
                #[cfg(target_os = "linux")]
                if death.fault == Fault::Crash
                    && run.is_segfault()
                    && roomy.overflows_a_thread(input, most_output(cases))?
                {
                    let detail = format!("the overflow is on {SELF_SIZED_THREAD}");
                    return Ok(Death::by_overflow(Overflow::Thread, detail));
                }
                death
            }
            // It may be waiting for a thread that has died.
            End::OutOfTime => run.fatal_message().unwrap_or_else(|| {
                let detail = format!("the program was still running after {:?}", limits.timeout);
                Death::new(Fault::Timeout, detail)
            }),
            End::OutOfMemory => {
                let mut detail = format!("the program held more than {}", bytes(limits.memory));
                if cost.stack_bytes > limits.memory / 2 {
                    detail += ", most of it stack: its recursion is too deep, or never ends";
                }
                Death::new(Fault::Memory, detail)
            }
            End::Flooded => Death::new(
                Fault::BadOutput,
                "the program printed far more than any answer, and was stopped",
            ),
        })
    }
}

impl Key {
    /// What is wrong with an output, and the position of the case at fault if that is known.
    fn judge(&self, form: &Form, output: &str) -> Result<(), (usize, Wrong)> {
        match self {
            Self::Words(words, whose) => {
                compare_words(words, whose, output).map_err(|wrong| (0, wrong))
            }
            Self::Paths(cases, exact) => {
                form.judge(cases, output, *exact).map_err(|(case, mut wrong)| {
                    if cases.len() > 1 {
                        wrong.detail = format!("in case {}, {}", case + 1, wrong.detail);
                    }
                    (case, wrong)
                })
            }
        }
    }

    fn text(self, form: &Form) -> String {
        match self {
            Self::Words(words, _) => words,
            Self::Paths(cases, _) => form.text(&cases),
        }
    }
}

impl Coverage {
    fn of_run(cases: &[Case], cost: Cost, is_checked: bool) -> Self {
        let largest = cases.iter().map(|case| case.maze.size()).max_by_key(|size| size.cells());
        let largest_checked = largest.filter(|_| is_checked);
        Self {
            runs: 1,
            checked: is_checked.into(),
            largest,
            largest_checked,
            quickest: Some(cost.time),
            most: cost,
        }
    }

    pub fn join(&mut self, more: &Self) {
        self.runs += more.runs;
        self.checked += more.checked;
        let larger =
            |sizes: [Option<Size>; 2]| sizes.into_iter().flatten().max_by_key(|size| size.cells());
        self.largest = larger([self.largest, more.largest]);
        self.largest_checked = larger([self.largest_checked, more.largest_checked]);
        self.quickest = self.quickest.into_iter().chain(more.quickest).min();
        self.most.time = self.most.time.max(more.most.time);
        self.most.bytes = self.most.bytes.max(more.most.bytes);
    }
}

pub(super) fn cells(cases: &[Case]) -> usize {
    cases.iter().map(|case| case.maze.size().cells()).sum()
}

/// Room for a path through every cell, in coordinates, twice over.
pub(super) fn most_output(cases: &[Case]) -> usize {
    32 * cells(cases) + (64 << 10)
}
