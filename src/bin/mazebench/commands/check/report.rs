//! How a check ended: printed, saved, and as a command that does it again.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::Result;
use mazebench::{stress::QueueUse, verify::Fault};
use serde_json::{Value, json};

use super::{Check, exceptions::Doubt, transcript};
use crate::{
    check::{Examiner, FailedInput, Found, Shrinking},
    console,
    judge::{Judge, Problem},
    output_file::OutputFile,
    process::{Program, sanitizer_options},
    status::Status,
};

/// What `--save` writes into its folder.
pub(super) const SAVED_FILES: [&str; 4] = ["input.txt", "expected.txt", "actual.txt", "stderr.txt"];
/// A longer input is kept in a file, rather than spelled out in the command that replays it.
const LONGEST_INLINE_INPUT: usize = 400;
/// In JSON a long command troubles no one, as long as a shell will take it.
const LONGEST_INLINE_INPUT_IN_JSON: usize = 64 << 10;

impl Check {
    /// `not_tried` has the kinds of input that were never sent, besides larger ones.
    pub(super) fn report_success(
        &self,
        examiner: &Examiner,
        not_tried: Vec<String>,
    ) -> Result<Status> {
        let (json, text) = self.passed(examiner, not_tried)?;
        console::print(if self.json { console::json(&json)? } else { format!("ok: {text}\n") })?;
        Ok(Status::Passed)
    }

    /// For failures on inputs that the problem may not allow. The first is shown in full.
    pub(super) fn report_doubts(
        &self,
        doubts: &[Doubt],
        examiner: &Examiner,
        not_tried: Vec<String>,
    ) -> Result<Status> {
        let (found, advice) = (&doubts[0].found, doubts.iter().map(|doubt| doubt.advice.as_str()));
        let advice: Vec<&str> = advice.collect();
        let (mut json, text) = self.passed(examiner, not_tried)?;
        let (beyond, transcript) = self.describe(found, examiner);
        json["verdict"] = "unsure".into();
        json["beyond_sample"] = beyond;
        json["to_settle"] = advice.clone().into();
        let (verdict, advice) = (found.failure.verdict, advice.join("\n"));
        console::print(match self.json {
            true => console::json(&json)?,
            false => format!(
                "unsure: {verdict} on an input unlike the sample\n{}\n\nOn other inputs, {text}\n",
                console::printable_lines(&advice)
            ),
        })?;
        console::warn(format_args!(
            "this failure counts only if your problem allows such an input.\n{advice}\n\n{transcript}"
        ));
        Ok(Status::Undecided)
    }

    pub(super) fn report_failure(&self, found: &Found, examiner: &Examiner) -> Result<Status> {
        let (json, text) = self.describe(found, examiner);
        console::print(if self.json { console::json(&json)? } else { text })?;
        Ok(Status::Failed)
    }

    /// Saves a failure, and returns it as JSON and as text.
    fn describe(&self, found: &Found, examiner: &Examiner) -> (Value, String) {
        let failure = &found.failure;
        // A full disk must not cost the user the finding.
        let folder = self.keep(failure).unwrap_or_else(|error| {
            console::warn(format_args!("{error:#}"));
            None
        });
        let replay = replay(&examiner.program, &failure.input, folder.as_deref());
        let limit = self.note_on_limit(failure, examiner);
        let notes: Vec<String> = limit
            .into_iter()
            .chain(queue_hint(failure))
            .chain(self.assumption_behind(found, examiner.problem).map(String::from))
            .collect();
        let json = json!({
            "verdict": failure.verdict.to_string(),
            "runs": found.runs,
            "detail": failure.detail,
            "notes": notes,
            "input": failure.input,
            "expected": failure.expected,
            "actual": failure.actual,
            "stderr": failure.stderr,
            "stack_needed_bytes": failure.need.stack_bytes,
            "recursion_limit_needed": failure.need.recursion_limit,
            "minimal": found.shrinking == Shrinking::Finished,
            "replay": replay,
        });
        (json, transcript::of(found, &notes, folder.as_deref(), &replay))
    }

    /// What we assumed that could make this a verdict on a right program.
    fn assumption_behind(&self, found: &Found, problem: &Problem) -> Option<&'static str> {
        let is_built_in = |name: &Path| Judge::built_in().any(|(known, _)| name == known);
        let is_sample = found.shrinking == Shrinking::NotWanted;
        match found.failure.verdict {
            Fault::IllegalPath
            | Fault::NotShortest
            | Fault::MissedPath
            | Fault::FalsePath
            | Fault::TieBreak
            | Fault::BadOutput
                if !self.survive
                    && self.against.is_none()
                    && !self.judge.as_ref().is_some_and(|judge| is_built_in(&judge.name)) =>
            {
                Some(
                    "This assumes a shortest path in four directions, with every move alike and rows \
                     counted from the top. If your problem has diagonal moves or other rules, use \
                     --against or --survive.",
                )
            }
            Fault::Differs if is_sample => Some(
                "If the problem takes several answers, put your program's own in the sample's file.",
            ),
            _ if problem.alphabet.is_some() && !is_sample => Some(
                "A sample cannot show every rule of a problem, so see that yours allows this input.",
            ),
            _ => None,
        }
    }

    /// Saves the failure if that was asked for, or if the transcript cannot show it all.
    fn keep(&self, failure: &FailedInput) -> Result<Option<PathBuf>> {
        let longest = if self.json { LONGEST_INLINE_INPUT_IN_JSON } else { LONGEST_INLINE_INPUT };
        let folder = match &self.save {
            Some(folder) => folder.clone(),
            None if failure.input.len() <= longest => return Ok(None),
            None => tempfile::Builder::new().prefix("mazebench-").tempdir()?.keep(),
        };
        let FailedInput { input, expected, actual, stderr, .. } = failure;
        let texts = [input, &expected.clone().unwrap_or_default(), actual, stderr];
        for (name, text) in SAVED_FILES.into_iter().zip(texts) {
            OutputFile::check(&folder.join(name), [])?
                .write(|out| out.write_all(text.as_bytes()))?;
        }
        Ok(Some(folder))
    }
}

/// A queue that overflows may give any wrong answer, crash, or never empty.
fn queue_hint(failure: &FailedInput) -> Option<String> {
    let mut cases = failure.cases.iter().filter(|_| failure.verdict != Fault::StackOverflow);
    cases.find_map(|case| QueueUse::overflow_hint(&case.maze))
}

/// As in the check, only the soft limit is set, and the input is a file and not a pipe.
fn replay(program: &Program, input: &str, folder: Option<&Path>) -> String {
    let command = console::shell_line(&program.command);
    let options = format!("ASAN_OPTIONS={} ", console::shell_line([sanitizer_options()]));
    let options = if program.is_sanitized() { &options } else { "" };
    let limited = format!("(ulimit -S -s {}; {options}{command})", program.limits.stack >> 10);
    match folder {
        Some(folder) => format!("{limited} < {}", console::shell_line([folder.join("input.txt")])),
        None => {
            let escaped = console::shell_line([input.replace('\\', r"\\").replace('\n', r"\n")]);
            format!(r#"input=$(mktemp); printf %b {escaped} > "$input"; {limited} < "$input""#)
        }
    }
}
