//! `mazebench gen`

mod batches;
mod npz;

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Result, ensure};
use clap::Args;
use mazebench::{
    Error, Maze, Size,
    formats::{Cases, Format, Layout},
    generators::{Ends, Series},
};

use self::batches::Batches;
use crate::{
    console,
    flags::{
        Drawing, NamedJudge, Selection, judge_or_format, judge_parser, unless_skipped,
        written_format_parser,
    },
    judge::Judge,
    output_file::OutputFile,
    signals::{self, OnSignal},
    status::Status,
};

/// A file with such a name is expected to hold something that `--out` never writes.
const FOREIGN_EXTENSIONS: [&str; 8] = ["png", "svg", "jpg", "jpeg", "gif", "bmp", "pgm", "npy"];
/// A file with such a name is expected to hold other text than `endpoints`.
const TEXT_EXTENSIONS: [&str; 3] = ["csv", "json", "map"];

/// Write mazes, to stdout or a file
///
/// By default, one random maze.
#[derive(Args)]
#[command(after_help = "Examples:
  mazebench gen --workload kruskal --size 11x31 --format ascii
  mazebench gen --judge abc007c --ends random --size 20 > 1.in
  mazebench gen --workload random:solvable --count 1000 > mazes.txt
  mazebench gen --workload random:min-steps=250 --count 10000 --format npz --out mazes.npz
  mazebench gen --workload caves --image caves.png > caves.txt")]
pub struct Generate {
    /// The format to write [default: npz if --out ends so, or else endpoints]
    #[arg(long, value_parser = written_format_parser())]
    format: Option<Format>,
    /// Write a problem's input, and keep its constraints: a name from `mazebench list`, or a TOML file
    #[arg(long, value_name = "NAME|FILE", value_parser = judge_parser(), conflicts_with = "format")]
    judge: Option<NamedJudge>,
    #[command(flatten)]
    drawing: Drawing,
    /// Write this file, whole or not at all
    #[arg(long, value_name = "FILE", required_if_eq("format", "npz"))]
    out: Option<PathBuf>,
    /// In an npz, also give each cell's distance from the goal
    #[arg(long)]
    distances: bool,
    /// In an npz, also give each cell's move towards the goal, as an index into UDLR
    #[arg(long)]
    directions: bool,
    #[command(flatten)]
    selection: Selection,
}

impl Generate {
    pub fn run(self) -> Result<Status> {
        let is_npz = self.format() == Format::Npz;
        ensure!(is_npz || !self.distances, "--distances is for --format npz");
        ensure!(is_npz || !self.directions, "--directions is for --format npz");
        self.check_extension()?;
        // An npz holds whatever endpoints does.
        let format = if is_npz { Format::Endpoints } else { self.format() };
        let judge = judge_or_format(self.judge.as_ref(), format)?;
        let inputs = || self.judge.iter().map(|named| named.name.as_path());
        let file = self.out.as_deref().map(|path| OutputFile::check(path, inputs())).transpose()?;
        let image = self.drawing.image(inputs(), self.out.as_deref())?;
        let sizes = self.selection.sizes(judge.usual_size()?);
        let all_series = self.selection.series_at("random", &sizes)?;
        let indices = self.selection.indices(1)?;
        let count = (indices.end - indices.start).saturating_mul(all_series.len() as u64);
        self.check_fit(&judge, &sizes, count)?;

        // A count that has been written cannot be taken back.
        let may_skip = !is_npz && judge.input.cases != Cases::Counted;
        let draw = |series: &Series, index| self.draw(&judge, series, index);
        let (mut batches, mut first) = (Batches { series: Vec::new(), indices, draw: &draw }, None);
        // One maze of each is drawn now, so that a refusal comes before anything is written.
        for (series, is_optional) in &all_series {
            if let Some(maze) = unless_skipped(draw(series, batches.indices.start), *is_optional)? {
                batches.series.push((series, *is_optional && may_skip));
                first.get_or_insert(maze);
            }
        }
        if let Some((mut image, maze)) = image.zip(first) {
            let paths = || mazebench::solve_all(std::slice::from_ref(&maze), judge.answer.order.0);
            image.offer(&maze, || paths().pop().flatten())?;
        }

        let fields = npz::Fields { distances: self.distances, directions: self.directions };
        let write = |out: &mut dyn Write| match is_npz {
            true => npz::write(out, &batches, sizes[0], fields),
            false => write_text(out, &batches, &judge.input),
        };
        match file {
            Some(file) => {
                signals::catch(OnSignal::WindUp)?;
                file.write(|out| write(out))?;
            }
            None => write(&mut console::stdout())?,
        }
        Ok(Status::Passed)
    }

    /// Refuses `count` mazes of these sizes, if the format or the judge cannot hold them.
    fn check_fit(&self, judge: &Judge, sizes: &[Size], count: u64) -> Result<()> {
        if self.judge.is_some() {
            sizes.iter().try_for_each(|&size| judge.check_size(size))?;
        }
        ensure!(count == 1 || judge.input.cases != Cases::One, self.refusal("more than one maze"));
        ensure!(
            judge.input.names_ends() != [false; 2] || self.selection.ends != Some(Ends::Random),
            self.refusal("random ends")
        );
        ensure!(
            self.format() != Format::Npz || sizes.len() == 1,
            self.refusal("mazes of several sizes")
        );
        let most = judge.most_cases().unwrap_or(u64::MAX);
        ensure!(count <= most, "{count} cases are past the judge's limit of {most}");
        Ok(())
    }

    fn format(&self) -> Format {
        let is_npz = self.judge.is_none() && self.has_extension(&["npz"]);
        self.format.unwrap_or(if is_npz { Format::Npz } else { Format::default() })
    }

    /// Refuses a name that promises something other than what would be written.
    fn check_extension(&self) -> Result<()> {
        let is_chosen = self.format.is_some() || self.judge.is_some();
        let misleads = self.has_extension(&FOREIGN_EXTENSIONS)
            || self.has_extension(&TEXT_EXTENSIONS) && !is_chosen
            || self.has_extension(&["npz"]) && self.format() != Format::Npz;
        ensure!(
            !misleads,
            "--out would get {}, which is not what its name promises; change the name or --format, or \
             draw a picture with --image",
            self.format()
        );
        Ok(())
    }

    fn has_extension(&self, extensions: &[&str]) -> bool {
        let given = self.out.as_ref().and_then(|path| path.extension());
        given.is_some_and(|given| extensions.iter().any(|one| given.eq_ignore_ascii_case(one)))
    }

    /// A judge's maze is made to keep its constraints. A format's is written as it is, or refused.
    fn draw(&self, judge: &Judge, series: &Series, index: u64) -> Result<Maze, Error> {
        if self.judge.is_some() {
            let (ends, seed) = (self.selection.ends.unwrap_or_default(), self.selection.seed);
            return judge.draw(series.size(), |size| {
                Series::new(series.workload().clone(), size).ends(ends).seed(seed).maze(index)
            });
        }
        let maze = series.maze(index)?;
        if judge.input.holds(&maze) {
            return Ok(maze);
        }
        let (workload, start, goal) = (series.workload(), maze.start(), maze.goal());
        let ends = format!("the ends of {workload} maze {index}, {start} and {goal}");
        Err(Error::Invalid(self.refusal(&ends)))
    }

    fn refusal(&self, what: &str) -> String {
        let judge = self.judge.as_ref().map(|named| named.name.display().to_string());
        format!(
            "{} cannot hold {what}; use --format endpoints",
            judge.unwrap_or(self.format().to_string())
        )
    }
}

fn write_text(out: &mut dyn Write, batches: &Batches, layout: &Layout) -> io::Result<()> {
    out.write_all(layout.opening(batches.count()).as_bytes())?;
    let write =
        |mazes: &[Maze], text: &mut _| mazes.iter().for_each(|maze| layout.write(maze, text));
    batches.for_each(write, |text| out.write_all(text))?;
    out.write_all(layout.closing().as_bytes())?;
    out.flush()
}
