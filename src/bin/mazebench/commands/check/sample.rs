//! `check --sample`: a check of a problem that is worked out, and so partly guessed.

use std::{
    io::Read,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use indicatif::ProgressBar;
use mazebench::{
    Maze, Size,
    support::{Spelled, decoded},
};

use super::Check;
use crate::{
    check::{Examiner, Found, Shrinking, Standard, compare_words},
    console,
    input_file::InputFile,
    judge::{ANY_PROBLEM, Case, Form, Inferred, Judge, Problem, Sample, Solved, infer, outline},
    status::Status,
};

const MOST_SAMPLE_BYTES: u64 = 4 << 20;
const MOVES_ARE_OPEN: &str =
    "how moves go, so each is one step up, down, left or right, and rows count from the top";

impl Check {
    pub(super) fn check_by_sample(&self) -> Result<Status> {
        let pairs = self.sample.as_chunks().0.iter();
        let read = |[input, output]: &[PathBuf; 2]| {
            Ok(Sample { input: read(input)?, output: read(output)? })
        };
        let samples: Vec<Sample> = pairs.map(read).collect::<Result<_>>()?;
        let (seen, cases) = match self.survive || self.against.is_some() {
            true => self.outline_from(&samples)?,
            false => self.judge_from(&samples)?,
        };
        let (problem, open) = self.settle(&seen)?;
        let program = self.program(&problem.judge.constraints)?;
        let standard = self.standard(&program);
        let examiner = Examiner::new(program, &problem, &standard);
        for (sample, cases) in samples.iter().zip(&cases) {
            refuse_untrustworthy(&standard, sample, cases)?;
            if let Some(mut failure) = examiner.examine_sample(sample, cases)? {
                let plan = self.plan(&problem, self.runs())?;
                failure.find_need(&examiner, &plan, &ProgressBar::hidden())?;
                failure.detail = format!("on the sample itself, {}", failure.detail);
                let found = Found { runs: 1, failure, shrinking: Shrinking::NotWanted };
                return self.report_failure(&found, &examiner);
            }
        }
        *examiner.coverage() = Default::default();
        match self.search(&examiner, &self.plan(&problem, self.runs())?)? {
            Some(found) => self.report_failure(&found, &examiner),
            None => self.try_exceptions(&examiner, &open, &cases[0]),
        }
    }

    /// Says what the samples' inputs show. Also returns the cases of each.
    fn outline_from(&self, samples: &[Sample]) -> Result<(Problem, Vec<Vec<Case>>)> {
        let inputs: Vec<&str> = samples.iter().map(|sample| sample.input.as_str()).collect();
        let (Problem { mut judge, alphabet }, cases) = outline(&inputs)?;
        // A trusted program shows what to print if there is no path.
        judge.constraints.solvable &= self.against.is_none();
        let judge = self.sized(judge)?;
        let mut points: Vec<String> =
            alphabet.iter().flat_map(|alphabet| alphabet.assumptions(&judge)).collect();
        if self.selection.size.is_empty() {
            let largest = judge.largest_size()?;
            points.push(format!(
                "no grid is past {largest}; --size ROWSxCOLS gives the problem's largest"
            ));
        }
        console::say(
            "note",
            format_args!("from the sample, it assumes:\n  {}", points.join("\n  ")),
        );
        Ok((Problem { judge, alphabet }, cases))
    }

    /// Says what the samples show and what they leave open. Also returns the cases of each.
    fn judge_from(&self, samples: &[Sample]) -> Result<(Problem, Vec<Vec<Case>>)> {
        let Inferred { judge, mazes, open, doubt } =
            infer(samples, self.answering.no_path.as_deref())?;
        let judge = self.sized(judge)?;
        self.keep_judge(&judge)?;
        let built_in = fitting_built_in(samples);
        if let Some(doubt) = doubt {
            let built_in = built_in.map(|advice| format!(". {advice}")).unwrap_or_default();
            bail!(
                "the sample does not show {doubt}. Add another --sample IN OUT; or use --save-judge \
                 FILE, settle that there, and pass the file to --judge{built_in}. {ANY_PROBLEM}"
            );
        }
        console::say("note", format_args!("the sample gives this judge:\n{}", judge.summary()));
        let limits = (self.selection.size.is_empty())
            .then_some("the problem's limits; --size ROWSxCOLS gives the largest");
        let open = open.into_iter().chain(limits).chain([MOVES_ARE_OPEN]);
        console::say(
            "note",
            format_args!("it leaves open:\n  {}", open.collect::<Vec<_>>().join("\n  ")),
        );
        built_in.inspect(|advice| console::say("note", advice));
        if self.exact {
            for (sample, mazes) in samples.iter().zip(&mazes) {
                self.refuse_unknown_exactness(&judge.answer, sample, mazes)?;
            }
        }
        let cases = mazes.into_iter().map(|mazes| mazes.into_iter().map(Case::from).collect());
        Ok((judge.into(), cases.collect()))
    }

    /// The judge under `--size` and the other flags.
    fn sized(&self, mut judge: Judge) -> Result<Judge> {
        if let Some(largest) = self.largest_asked()? {
            // With no header, a grid's size is that of its lines, unless the user says that it is fixed.
            if judge.input.size.take_if(|size| size.0 != largest).is_some() {
                judge.constraints.smallest = Some(Spelled(Size::new(2, 2)?));
            }
            judge.constraints.largest = Some(Spelled(largest));
            // The smallest size was only a guess, so it gives way.
            if let Some(Spelled(least)) = &mut judge.constraints.smallest {
                *least =
                    Size::new(least.rows().min(largest.rows()), least.cols().min(largest.cols()))?;
            }
        }
        Ok(self.as_flags_say(judge))
    }

    /// The most rows and the most columns of any `--size`.
    fn largest_asked(&self) -> Result<Option<Size>> {
        let most = |side: fn(Size) -> usize| self.selection.size.iter().copied().map(side).max();
        let sides = most(Size::rows).zip(most(Size::cols));
        Ok(sides.map(|(rows, cols)| Size::new(rows, cols)).transpose()?)
    }

    fn refuse_unknown_exactness(&self, form: &Form, sample: &Sample, mazes: &[Maze]) -> Result<()> {
        ensure!(
            self.answering.order.is_some() || !form.shows_route(),
            "a sample does not show which shortest path comes first, so --exact needs --order"
        );
        ensure!(
            form.text(&Solved::all(mazes, form.order.0)).trim_end() == sample.output.trim_end(),
            "the sample's own output would not pass --exact; drop that, or change --order"
        );
        Ok(())
    }
}

fn refuse_untrustworthy(standard: &Standard, sample: &Sample, cases: &[Case]) -> Result<()> {
    let Standard::Trusted(trusted) = standard else { return Ok(()) };
    let name = console::shell_line(&trusted.program.command);
    let answer = trusted.answer(&sample.input, cases)?;
    let answer =
        answer.with_context(|| format!("the trusted program, {name}, fails on the sample"))?;
    compare_words(&sample.output, "the sample's output", &answer).map_err(|wrong| {
        anyhow!(
            "the trusted program, {name}, does not give the sample's answer: its {}",
            wrong.detail
        )
    })
}

fn fitting_built_in(samples: &[Sample]) -> Option<String> {
    let (name, judge) = Judge::built_in().find(|(_, judge)| judge.gives(samples))?;
    Some(format!(
        "The sample fits a built-in judge; if the problem is \"{}\", use --judge {name}",
        judge.about
    ))
}

/// A sample as it would have reached a program, however it was copied and saved.
fn read(path: &Path) -> Result<String> {
    let bytes = InputFile::open(Some(path))?;
    let name = bytes.name.clone();
    let text = std::io::read_to_string(decoded(bytes).take(MOST_SAMPLE_BYTES + 1))
        .with_context(|| format!("cannot read {name}"))?;
    ensure!(
        text.len() as u64 <= MOST_SAMPLE_BYTES,
        "{name} is past the limit of {MOST_SAMPLE_BYTES} bytes"
    );
    ensure!(!text.trim().is_empty(), "{name} is empty");
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace(['\u{a0}', '\u{3000}'], " ");
    let first = text.split_inclusive('\n').take_while(|line| line.trim().is_empty());
    let text = &text[first.map(str::len).sum()..];
    Ok(if text.ends_with('\n') { text.to_owned() } else { format!("{text}\n") })
}
