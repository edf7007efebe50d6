//! Running a check, and the hidden command that launches the program under its limits.

use std::{
    ffi::OsString,
    fs,
    io::{self, Write},
    path::Path,
};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use mazebench::{
    formats::{Cases, Format},
    generators::Ends,
    stress::Plan,
};

use super::{Check, Words, report::SAVED_FILES};
use crate::{
    check::{Examiner, Found, Standard, Trusted, check},
    console,
    flags::judge_or_format,
    judge::{Judge, Problem},
    output_file::{OutputFile, refuse_same_file},
    process::{LAUNCH_FAILED, Limits, Program, become_program},
    signals::{self, OnSignal},
    status::Status,
};

const TRUSTED_MEMORY: u64 = 2 << 30;
const USUAL_RUNS: u64 = 1000;

impl Check {
    pub fn run(self) -> Result<Status> {
        if let Some(folder) = &self.save {
            fs::create_dir_all(folder)
                .with_context(|| format!("cannot make the folder {}", folder.display()))?;
            let files = SAVED_FILES.map(|name| folder.join(name));
            refuse_same_file(files.iter().chain(&self.save_judge).map(AsRef::as_ref))?;
            for file in &files {
                OutputFile::check(file, self.sample.iter().map(AsRef::as_ref))?;
            }
        }
        signals::catch(OnSignal::Exit)?;
        if !self.sample.is_empty() {
            return self.check_by_sample();
        }
        let mut judge = judge_or_format(self.judge.as_ref(), self.format)?;
        // A file of this format holds many mazes, but a program for the classic problem reads one.
        if Judge::of_format(Format::Endpoints).as_ref() == Some(&judge) {
            judge.constraints.most_cases = Some(1);
        }
        let judge = self.as_flags_say(judge);
        self.keep_judge(&judge)?;
        let program = self.program(&judge.constraints)?;
        let (standard, problem) = (self.standard(&program), Problem::from(judge));
        let examiner = Examiner::new(program, &problem, &standard);
        match self.search(&examiner, &self.plan(&problem, self.runs())?)? {
            Some(found) => self.report_failure(&found, &examiner),
            None => self.report_success(&examiner, Vec::new()),
        }
    }

    pub(super) fn standard(&self, program: &Program) -> Standard {
        match &self.against {
            // It is not under test, so it gets all the room that it could want.
            Some(Words(command)) => {
                let limits =
                    Limits { memory: program.limits.memory.max(TRUSTED_MEMORY), ..program.limits };
                let trusted = Program { command: command.clone(), folder: None, limits };
                Standard::Trusted(Trusted::new(trusted.with_stack(trusted.ample_stack(0))))
            }
            None if self.survive => Standard::Survival,
            None => Standard::Judge { exact: self.exact },
        }
    }

    pub(super) fn runs(&self) -> u64 {
        self.selection.count.unwrap_or(USUAL_RUNS)
    }

    pub(super) fn as_flags_say(&self, mut judge: Judge) -> Judge {
        judge.answer = self.answering.form(judge.answer);
        judge.constraints.solvable |= self.solvable;
        judge.constraints.most_cases = self.cases.or(judge.constraints.most_cases);
        judge
    }

    pub(super) fn keep_judge(&self, judge: &Judge) -> Result<()> {
        let Some(path) = &self.save_judge else { return Ok(()) };
        judge.input.validate().context("a judge's file cannot describe this problem")?;
        let file = OutputFile::check(path, self.sample.iter().map(AsRef::as_ref))?;
        file.write(|out| out.write_all(judge.to_toml().as_bytes()))
    }

    /// Looks for a failure, and shrinks it.
    pub(super) fn search(&self, examiner: &Examiner, plan: &Plan) -> Result<Option<Found>> {
        let progress = console::progress_bar(plan.runs).with_message("checking");
        console::report_now_and_then(&progress);
        let found = check(examiner, plan, self.shrink_time, &progress)?;
        drop(progress);
        for workload in plan.skipped() {
            let note = format_args!("skipped {workload} on grids where it gave no solvable maze");
            console::say("note", note);
        }
        Ok(found)
    }

    pub(super) fn plan<'a>(&self, problem: &'a Problem, runs: u64) -> Result<Plan<'a>> {
        let (selection, judge) = (&self.selection, &problem.judge);
        let names_an_end = judge.input.names_ends() != [false; 2];
        ensure!(
            judge.input.cases != Cases::One || self.cases.is_none_or(|cases| cases == 1),
            "this input holds only one maze, so --cases must be 1"
        );
        ensure!(
            names_an_end || selection.ends != Some(Ends::Random),
            "this input cannot hold random ends"
        );
        // The largest may be asked for as 1x1, though a maze needs room for two ends.
        let allowed = |size: mazebench::Size| {
            let nearest = judge.nearest_size(size.rows(), size.cols())?;
            let is_within = nearest.rows() >= size.rows() && nearest.cols() >= size.cols();
            if is_within || judge.is_square() && size.rows() != size.cols() {
                return Ok(nearest);
            }
            judge.check_size(size).map(|()| size)
        };
        let workloads = selection.workloads("all")?.into_iter().map(|(workload, _)| workload);
        let mut plan = Plan::new(problem, judge.largest_size()?);
        plan.workloads = workloads.collect();
        plan.sizes =
            selection.sizes(plan.sizes[0]).into_iter().map(allowed).collect::<Result<_>>()?;
        plan.ends = if names_an_end { selection.ends } else { Some(Ends::Corners) };
        (plan.seed, plan.first, plan.runs) = (selection.seed, selection.first, runs);
        plan.cases = judge.most_cases().unwrap_or(plan.cases);
        Ok(plan)
    }
}

#[derive(Parser)]
pub struct Launch {
    /// Start the program as a child, and trace it
    #[cfg(target_os = "linux")]
    #[arg(long)]
    tracer: bool,
    /// Be that child
    #[cfg(target_os = "linux")]
    #[arg(long)]
    traced: bool,
    stack: u64,
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

impl Launch {
    pub fn run(self) -> Result<Status> {
        #[cfg(target_os = "linux")]
        if self.tracer {
            crate::process::trace(self.stack, &self.command)?;
            return Ok(Status::Passed);
        } else if self.traced {
            crate::process::be_traced()?;
        }
        let (program, arguments) = self.command.split_first().context("no program")?;
        let error = become_program(self.stack, program, arguments);
        let is_here = error.kind() == io::ErrorKind::NotFound
            && Path::new(program).is_file()
            && !program.as_encoded_bytes().contains(&b'/');
        let hint = if is_here { "; put ./ before a program in this folder" } else { "" };
        write!(io::stderr(), "{LAUNCH_FAILED}{}: {error}{hint}", program.display())?;
        Ok(Status::Failed)
    }
}
