//! `mazebench gen`

use std::{io::Write, path::PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use mazebench::{Error, formats::Format, generators::Ends};
use rayon::prelude::*;

use crate::{
    console,
    finding::Finding,
    flags::{Image, Selection, format_parser, unless_skipped},
};

/// Mazes are drawn in parallel, about this many cells at a time.
const CELLS_AT_ONCE: usize = 4 << 20;

/// Write mazes to stdout
///
/// By default, one random maze.
#[derive(Args)]
#[command(after_help = "Examples:
  mazebench gen --workload kruskal --size 11x31 --format ascii
  mazebench gen --workload random:solvable --count 1000 > mazes.txt
  mazebench gen --workload caves --image caves.png > caves.txt")]
pub struct Generate {
    /// The format to write
    #[arg(long, value_parser = format_parser(), default_value_t = Format::DEFAULT)]
    format: Format,
    /// Also draw the first maze and its path, as FILE.svg or FILE.png
    #[arg(long, value_name = "FILE")]
    image: Option<PathBuf>,
    #[command(flatten)]
    selection: Selection,
}

impl Generate {
    pub fn run(self) -> Result<Finding> {
        let Self { format, selection, .. } = &self;
        let (all_series, indices) = (selection.series("random")?, selection.indices(1)?);
        let is_one = all_series.len() == 1 && indices.end - indices.start == 1;
        ensure!(
            is_one || format.holds_many(),
            "{format} holds only one maze; use --format endpoints"
        );
        let refusal = |ends: &str| format!("{format} cannot hold {ends}; use --format endpoints");
        ensure!(
            format.names_ends() || selection.ends != Some(Ends::Random),
            refusal("random ends")
        );
        // Refuse before anything is written.
        let mut drawable = Vec::new();
        for (series, is_optional) in &all_series {
            if let Some(maze) = unless_skipped(series.maze(indices.start), *is_optional)? {
                let ends = format!(
                    "the ends of this {} maze, {} and {}",
                    series.workload(),
                    maze.start(),
                    maze.goal()
                );
                ensure!(format.holds(&maze), refusal(&ends));
                drawable.push((series, *is_optional, maze));
            }
        }
        if let (Some(path), Some((.., maze))) = (&self.image, drawable.first()) {
            Image::new(path, [])?.offer(maze, || {
                mazebench::solve_all(std::slice::from_ref(maze), format.order()).pop().flatten()
            })?;
        }

        let mut out = console::stdout();
        for (series, is_optional, _) in drawable {
            let text = |index| {
                let (maze, mut text) = (series.maze(index)?, Vec::new());
                if !format.holds(&maze) {
                    return Err(Error::Invalid(refusal(&format!(
                        "the ends of {} maze {index}",
                        series.workload()
                    ))));
                }
                format.write(&maze, &mut text);
                Ok(text)
            };
            let at_once = (CELLS_AT_ONCE / series.size().cells()).clamp(1, 4096);
            for first in indices.clone().step_by(at_once) {
                let batch = first..indices.end.min(first.saturating_add(at_once as u64));
                let texts: Result<Vec<Vec<u8>>, Error> = batch.into_par_iter().map(text).collect();
                let Some(texts) = unless_skipped(texts, is_optional)? else { break };
                texts.iter().try_for_each(|text| out.write_all(text))?;
            }
        }
        format.finish(&mut out)?;
        out.flush()?;
        Ok(Finding::Clean)
    }
}
