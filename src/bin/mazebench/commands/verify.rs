//! `mazebench verify`

use std::{
    collections::BTreeMap,
    io::{BufReader, Read},
    path::PathBuf,
};

use anyhow::{Context, Result, ensure};
use clap::Args;
use mazebench::{
    Maze,
    solvers::Isa,
    support::{
        decoded,
        units::{counted, grouped},
    },
    verify::Oracle,
};
use serde::Serialize;

use crate::{
    console,
    flags::{Answering, Input},
    input_file::InputFile,
    judge::{Answers, Solved, Wrong},
    print::Print,
    status::Status,
};

const MOST_SHOWN: usize = 10;
/// Mazes are solved in parallel, about this many cells at a time.
const CELLS_AT_ONCE: usize = 1 << 20;
const MOST_AT_ONCE: usize = 1024;

/// Judge a file of saved answers, one for each maze
#[derive(Args)]
#[command(mut_arg("print", |print| print.value_parser(Print::judged_parser())))]
#[command(after_help = "Examples:
  mazebench verify mazes.txt answers.txt
  ./a.out < 1.in | mazebench verify --judge cses1193 1.in -")]
pub struct Verify {
    /// The mazes, or - for stdin
    mazes: PathBuf,
    /// The answers, or - for stdin
    answers: PathBuf,
    #[command(flatten)]
    answering: Answering,
    /// Demand the canonical path, byte for byte, rather than any shortest one
    #[arg(long)]
    exact: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: Input,
}

#[derive(Default, Serialize)]
struct Report {
    mazes: u64,
    /// By verdict.
    counts: BTreeMap<String, u64>,
    /// The first few.
    failures: Vec<WrongAnswer>,
}

#[derive(Serialize)]
struct WrongAnswer {
    /// The maze, counted from 0.
    index: u64,
    /// Where its answer begins, counted from 1.
    line: usize,
    verdict: String,
    detail: String,
}

impl Verify {
    pub fn run(self) -> Result<Status> {
        ensure!(self.mazes != *"-" || self.answers != *"-", "only one of the files can be stdin");
        let mut mazes = self.input.mazes(InputFile::open(Some(&self.mazes))?)?;
        let cells_per_move = mazes.reader.format().cells_per_move();
        let form = self.answering.form(mazes.form.clone());
        let bytes = InputFile::open(Some(&self.answers))?;
        let name = bytes.name.clone();
        let text: Box<dyn Read> =
            if self.exact { Box::new(bytes) } else { Box::new(decoded(bytes)) };
        let mut answers = Answers::new(&form, BufReader::new(text), self.exact);

        let mut report = Report { counts: [("ok".to_owned(), 0)].into(), ..Report::default() };
        'reading: loop {
            let (mut batch, mut cells) = (Vec::<Maze>::new(), 0);
            while cells < CELLS_AT_ONCE
                && batch.len() < MOST_AT_ONCE
                && let Some(maze) = mazes.next()
            {
                batch.push(maze?);
                cells += batch[batch.len() - 1].size().cells();
            }
            if batch.is_empty() {
                break;
            }
            let paths = Oracle::Certificate.answers(&batch, form.order.0, Isa::default())?;
            for (maze, answer) in batch.into_iter().zip(paths) {
                let solved = Solved::new(maze, answer.found().cloned(), cells_per_move);
                form.check_answerable(report.mazes + 1, &solved)?;
                let judged = answers.judge(&solved);
                report.add(answers.first_line + 1, judged);
                report.mazes += 1;
                if answers.has_given_up {
                    break 'reading;
                }
            }
        }
        if !answers.has_given_up
            && let Err(wrong) = answers.judge_the_rest()
        {
            report.add(answers.lines_taken() + 1, Err(wrong));
        }
        answers.check_source().with_context(|| format!("cannot read {name}"))?;
        console::print(if self.json { console::json(&report)? } else { report.text() })?;
        Ok(Status::passed_if(report.failures.is_empty()))
    }
}

impl Report {
    fn add(&mut self, line: usize, judged: Result<(), Wrong>) {
        let verdict =
            judged.as_ref().map_or_else(|wrong| wrong.verdict.to_string(), |()| "ok".into());
        *self.counts.entry(verdict.clone()).or_default() += 1;
        if let (Err(Wrong { detail, .. }), ..MOST_SHOWN) = (judged, self.failures.len()) {
            self.failures.push(WrongAnswer { index: self.mazes, line, verdict, detail });
        }
    }

    fn text(&self) -> String {
        let mut text = String::new();
        for WrongAnswer { index, line, verdict, detail } in &self.failures {
            text += &format!("line {line}, maze {index}: {verdict}: {detail}\n");
        }
        let count = |(verdict, &count): (&String, &u64)| format!("{} {verdict}", grouped(count));
        let counts: Vec<String> = self.counts.iter().map(count).collect();
        text + &format!("{}: {}\n", counted(self.mazes, "maze"), counts.join(", "))
    }
}
