//! Reading mazes and records from files.

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use clap::{Args, value_parser};
use mazebench::{
    Cell, Maze,
    formats::{Format, ReadOptions, Reader, Scenario},
    race::Record,
};

use super::{NamedJudge, format_parser, judge_parser};
use crate::{console, judge::Form, report::Saved};

const MOST_WARNINGS: usize = 5;

#[derive(Args)]
#[command(next_help_heading = "Reading a file")]
pub struct Input {
    /// The file's format, if it should not be detected
    #[arg(long, value_parser = format_parser())]
    format: Option<Format>,
    /// The problem whose input this is: a name from `mazebench list`, or a TOML file
    #[arg(long, value_name = "NAME|FILE", value_parser = judge_parser(), conflicts_with = "format")]
    judge: Option<NamedJudge>,
    /// A Moving AI scenario: many queries on the file's map
    #[arg(long, value_name = "FILE")]
    pub scen: Option<PathBuf>,
    /// Start here, counting from 0
    #[arg(long, value_name = "ROW,COL", conflicts_with = "scen")]
    start: Option<Cell>,
    /// End here, counting from 0
    #[arg(long, value_name = "ROW,COL", conflicts_with = "scen")]
    goal: Option<Cell>,
    /// The digit that stands for an open cell
    #[arg(long, value_name = "0|1", value_parser = value_parser!(u8).range(0..=1))]
    open: Option<u8>,
}

impl Input {
    /// A file's name for messages, and its bytes. No path, or `-`, is stdin.
    pub fn open_file(path: Option<&Path>) -> Result<(String, Box<dyn Read>)> {
        let Some(path) = path.filter(|&path| path != "-") else {
            return Ok(("stdin".to_owned(), Box::new(io::stdin())));
        };
        let name = path.display().to_string();
        ensure!(!path.is_dir(), "cannot read {name}: it is a folder");
        let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
        Ok((name, Box::new(file)))
    }

    pub fn mazes<'a>(&self, name: &str, bytes: impl Read + 'a) -> Result<Mazes<'a>> {
        let mut options = ReadOptions::default();
        (options.format, options.open_digit) = (self.format, self.open);
        (options.start, options.goal) = (self.start, self.goal);
        options.layout = self.judge.as_ref().map(|named| named.judge.input.clone());
        let mut reader = Reader::new(bytes, options).with_context(|| name.to_owned())?;
        let form = self.judge.as_ref().map(|named| named.judge.answer.clone());
        let form = form.unwrap_or(Form::usual_for(reader.format()));
        let mut mazes =
            Mazes { form, name: name.to_owned(), warnings_left: MOST_WARNINGS, source: None };
        if self.scen.is_some() {
            let mut read = || reader.read().with_context(|| name.to_owned());
            let (_, map) = read()?
                .with_context(|| format!("{name}: --scen needs a map, but this is empty"))?;
            ensure!(read()?.is_none(), "{name}: --scen needs one map, but this has several");
            let (scen_name, queries) = Self::open_file(self.scen.as_deref())?;
            (mazes.name, mazes.source) =
                (scen_name, Some(Source::Queries(Scenario::new(queries, map.grid().clone()))));
        } else {
            mazes.source = Some(Source::Cases(Box::new(reader)));
        }
        Ok(mazes)
    }

    /// Every file that is read when the mazes are in `path`.
    pub fn files<'a>(&'a self, path: &'a Path) -> impl Iterator<Item = &'a Path> {
        [Some(path), self.scen.as_deref()].into_iter().flatten()
    }

    /// The flags that were given, to repeat them in another command.
    pub fn words(&self) -> Vec<String> {
        let flags = [
            ("--format", self.format.map(|format| format.to_string())),
            ("--judge", self.judge.as_ref().map(|named| named.name.display().to_string())),
            ("--scen", self.scen.as_ref().map(|path| path.display().to_string())),
            ("--start", self.start.map(|cell| cell.to_string())),
            ("--goal", self.goal.map(|cell| cell.to_string())),
            ("--open", self.open.map(|digit| digit.to_string())),
        ];
        flags
            .into_iter()
            .filter_map(|(flag, value)| Some([flag.to_owned(), value?]))
            .flatten()
            .collect()
    }
}

pub fn read_record(path: impl AsRef<Path>) -> Result<Saved> {
    let (name, bytes) = Input::open_file(Some(path.as_ref()))?;
    Ok(Saved { record: Record::read(bytes).with_context(|| name.clone())?, name })
}

enum Source<'a> {
    Cases(Box<Reader<'a>>),
    Queries(Scenario<'a>),
}

/// A file's mazes, up to its end or its first error.
pub struct Mazes<'a> {
    /// How the problem that they come from writes its answers.
    pub form: Form,
    name: String,
    warnings_left: usize,
    source: Option<Source<'a>>,
}

impl Mazes<'_> {
    /// For a second pass over a file.
    pub fn without_warnings(self) -> Self {
        Self { warnings_left: 0, ..self }
    }

    fn warn_of_walls(&mut self, line: usize, maze: &Maze) {
        for (name, end) in [("start", maze.start()), ("goal", maze.goal())] {
            if self.warnings_left > 0 && !maze.grid().is_open(end) {
                self.warnings_left -= 1;
                let last =
                    if self.warnings_left == 0 { " (no more of these are shown)" } else { "" };
                console::warn(format_args!(
                    "{}: line {line}: the {name} {end} is a wall, so there is no path{last}",
                    self.name
                ));
            }
        }
    }
}

impl Iterator for Mazes<'_> {
    type Item = Result<Maze>;

    fn next(&mut self) -> Option<Result<Maze>> {
        let read = match self.source.as_mut()? {
            Source::Cases(reader) => reader.read(),
            Source::Queries(scenario) => scenario.read(),
        };
        match &read {
            Ok(Some((line, maze))) => self.warn_of_walls(*line, maze),
            _ => self.source = None,
        }
        Some(read.transpose()?.map(|(_, maze)| maze).with_context(|| self.name.clone()))
    }
}
