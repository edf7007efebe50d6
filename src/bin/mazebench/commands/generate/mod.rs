//! `mazebench gen`

use std::{io::Write, ops::Range, path::PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use mazebench::{
    Error, Maze,
    formats::{Cases, Format},
    generators::{Ends, Series},
};
use rayon::prelude::*;

use crate::{
    console,
    finding::Finding,
    flags::{Image, NamedJudge, Selection, judge_parser, text_format_parser, unless_skipped},
    judge::Judge,
};

/// Mazes are drawn in parallel, about this many cells at a time.
const CELLS_AT_ONCE: usize = 4 << 20;

/// Write mazes to stdout
///
/// By default, one random maze.
#[derive(Args)]
#[command(after_help = "Examples:
  mazebench gen --workload kruskal --size 11x31 --format ascii
  mazebench gen --judge abc007c --ends random --size 20 > 1.in
  mazebench gen --workload random:solvable --count 1000 > mazes.txt
  mazebench gen --workload caves --image caves.png > caves.txt")]
pub struct Generate {
    /// The format to write
    #[arg(long, value_parser = text_format_parser(), default_value_t = Format::DEFAULT)]
    format: Format,
    /// Write a problem's input, and keep its promises: a name from `mazebench list`, or a TOML file
    #[arg(long, value_name = "NAME|FILE", value_parser = judge_parser(), conflicts_with = "format")]
    judge: Option<NamedJudge>,
    /// Also draw the first maze and its path, as FILE.svg or FILE.png
    #[arg(long, value_name = "FILE")]
    image: Option<PathBuf>,
    #[command(flatten)]
    selection: Selection,
}

impl Generate {
    pub fn run(self) -> Result<Finding> {
        let named = self.judge.as_ref().map(|named| (*named.judge).clone());
        let judge = named.or(Judge::of_format(self.format)).context("that format is not text")?;
        let (selection, layout) = (&self.selection, &judge.input);
        let sizes = selection.sizes(judge.usual_size()?);
        if self.judge.is_some() {
            sizes.iter().try_for_each(|&size| judge.check_size(size))?;
        }
        let (all_series, indices) = (selection.series_at("random", &sizes)?, selection.indices(1)?);
        let each = indices.end - indices.start;
        ensure!(
            (all_series.len(), each) == (1, 1) || layout.cases != Cases::One,
            self.refusal("more than one maze")
        );
        ensure!(
            layout.names_ends() != [false; 2] || selection.ends != Some(Ends::Random),
            self.refusal("random ends")
        );
        // Refuse before anything is written.
        let mut drawable = Vec::new();
        for (series, is_optional) in &all_series {
            let first = unless_skipped(self.draw(&judge, series, indices.start), *is_optional)?;
            drawable.extend(first.map(|maze| (series, *is_optional, maze)));
        }
        if let (Some(path), Some((.., maze))) = (&self.image, drawable.first()) {
            Image::new(path, [])?.offer(maze, || {
                mazebench::solve_all(std::slice::from_ref(maze), judge.answer.order.0)
                    .pop()
                    .flatten()
            })?;
        }

        let mut out = console::stdout();
        out.write_all(layout.opening(each.saturating_mul(drawable.len() as u64)).as_bytes())?;
        for (series, is_optional, _) in drawable {
            let text = |index| {
                let mut text = Vec::new();
                layout.write(&self.draw(&judge, series, index)?, &mut text);
                Ok(text)
            };
            for batch in batches(series, &indices) {
                let texts: Result<Vec<Vec<u8>>, Error> = batch.into_par_iter().map(text).collect();
                // A count that has been written cannot be taken back.
                let may_skip = is_optional && layout.cases != Cases::Counted;
                let Some(texts) = unless_skipped(texts, may_skip)? else { break };
                texts.iter().try_for_each(|text| out.write_all(text))?;
            }
        }
        out.write_all(layout.closing().as_bytes())?;
        out.flush()?;
        Ok(Finding::Clean)
    }

    /// A judge's maze is made to keep its promises. A format's is written as it is, or refused.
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
            judge.unwrap_or(self.format.to_string())
        )
    }
}

fn batches(series: &Series, indices: &Range<u64>) -> impl Iterator<Item = Range<u64>> {
    let (at_once, end) = ((CELLS_AT_ONCE / series.size().cells()).clamp(1, 4096), indices.end);
    indices
        .clone()
        .step_by(at_once)
        .map(move |first| first..end.min(first.saturating_add(at_once as u64)))
}
