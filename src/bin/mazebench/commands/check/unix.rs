//! Running a check, and the hidden command that launches the program under its limits.

use std::{
    ffi::OsString,
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use clap::Args;
use mazebench::formats::Format;
use serde_json::json;

use super::{Check, transcript};
use crate::{
    check::{Failure, Plan, Problem, check},
    console,
    finding::Finding,
    output_file::OutputFile,
    print::Print,
    process::{LAUNCH_FAILED, Limits, Program, become_program},
    signals::{self, OnSignal},
};

/// A longer input is kept in a file, rather than spelled out in the command that replays it.
const LONGEST_INLINE_INPUT: usize = 400;

impl Check {
    pub fn run(self) -> Result<Finding> {
        let (problem, plan) = (self.problem()?, self.plan()?);
        if let Some(folder) = &self.save {
            fs::create_dir_all(folder)
                .with_context(|| format!("cannot make the folder {}", folder.display()))?;
            OutputFile::check(&folder.join("input.txt"), [])?;
        }
        let program = Program {
            command: self.command.clone(),
            limits: Limits { stack: self.stack, memory: self.memory, timeout: self.timeout },
        };
        signals::catch(OnSignal::Exit)?;

        let progress = console::progress_bar(plan.runs).with_message("checking");
        let checked = check(&program, problem, &plan, || progress.inc(1))?;
        drop(progress);
        for workload in plan.skipped.into_inner().unwrap_or_default() {
            console::say(
                "note",
                format_args!("skipped {workload} on grids where it gave no solvable maze"),
            );
        }

        let Some(failure) = &checked.failure else {
            let text = format!(
                "ok: every answer was right in {}\n",
                mazebench::support::units::counted(checked.runs, "run")
            );
            console::print(if self.json {
                console::json(&json!({ "verdict": "ok", "runs": checked.runs }))?
            } else {
                text
            })?;
            return Ok(Finding::Clean);
        };
        // A full disk must not cost the user the finding.
        let folder = self.keep(failure).unwrap_or_else(|error| {
            console::warn(format_args!("{error:#}"));
            None
        });
        let replay = self.replay(failure, folder.as_deref());
        console::print(if self.json {
            console::json(&json!({
                "verdict": failure.verdict.to_string(),
                "runs": checked.runs,
                "detail": failure.detail,
                "input": failure.input,
                "expected": failure.expected,
                "actual": failure.actual,
                "stderr": failure.stderr,
                "stack_needed_bytes": failure.stack_needed,
                "minimal": checked.is_minimal,
                "replay": replay,
            }))?
        } else {
            transcript::of(&checked, failure, folder.as_deref(), &replay)
        })?;
        Ok(Finding::Failed)
    }

    fn problem(&self) -> Result<Problem> {
        let print = self.print.unwrap_or(Print::usual_for(self.format));
        ensure!(
            !matches!(print, Print::Picture | Print::Distances),
            "a picture or a field cannot be judged; choose another --print"
        );
        let order = self.order.unwrap_or(self.format.order());
        Ok(Problem {
            format: self.format,
            print,
            order,
            exact: self.exact,
            solvable: self.solvable,
        })
    }

    fn plan(&self) -> Result<Plan> {
        let Self { format, selection, .. } = self;
        let cases = self.cases.unwrap_or(if *format == Format::CORNERS { 4 } else { 1 });
        ensure!(
            cases == 1 || format.holds_many(),
            "{format} holds only one maze, so --cases must be 1"
        );
        let wants_random_ends = selection.ends == Some(mazebench::generators::Ends::Random);
        ensure!(format.names_ends() || !wants_random_ends, "{format} cannot hold random ends");
        Ok(Plan {
            workloads: selection
                .workloads("all")?
                .into_iter()
                .map(|(workload, _)| workload)
                .collect(),
            sizes: selection.size.clone(),
            ends: selection.ends,
            seed: selection.seed,
            first: selection.first,
            runs: selection.count.unwrap_or(1000),
            cases,
            skipped: Default::default(),
        })
    }

    /// Saves the failure if that was asked for, or if the transcript cannot show it all.
    fn keep(&self, failure: &Failure) -> Result<Option<PathBuf>> {
        let folder = match &self.save {
            Some(folder) => folder.clone(),
            None if self.json || failure.input.len() <= LONGEST_INLINE_INPUT => return Ok(None),
            None => tempfile::Builder::new().prefix("mazebench-").tempdir()?.keep(),
        };
        let Failure { input, expected, actual, stderr, .. } = failure;
        for (name, text) in [
            ("input.txt", input),
            ("expected.txt", expected),
            ("actual.txt", actual),
            ("stderr.txt", stderr),
        ] {
            OutputFile::check(&folder.join(name), [])?
                .write(|out| out.write_all(text.as_bytes()))?;
        }
        Ok(Some(folder))
    }

    fn replay(&self, failure: &Failure, folder: Option<&Path>) -> String {
        let limited =
            format!("(ulimit -s {}; {})", self.stack >> 10, console::shell_line(&self.command));
        match folder {
            Some(folder) => {
                format!("{limited} < {}", console::shell_line([folder.join("input.txt")]))
            }
            // Our formats hold no character that printf or single quotes would treat specially.
            None => format!("printf '{}' | {limited}", failure.input.replace('\n', "\\n")),
        }
    }
}

#[derive(Args)]
pub struct Launch {
    stack: u64,
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

impl Launch {
    pub fn run(self) -> Result<Finding> {
        let (program, arguments) = self.command.split_first().context("no program")?;
        let error = become_program(self.stack, program, arguments);
        let is_here = error.kind() == io::ErrorKind::NotFound
            && Path::new(program).is_file()
            && !program.as_encoded_bytes().contains(&b'/');
        let hint = if is_here { "; put ./ before a program in this folder" } else { "" };
        write!(io::stderr(), "{LAUNCH_FAILED}{}: {error}{hint}", program.display())?;
        Ok(Finding::Failed)
    }
}
