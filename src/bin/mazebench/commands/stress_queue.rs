//! `mazebench stress queue`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use mazebench::{
    Error, MoveOrder,
    stress::QueueUse,
    support::{Columns, printable, units::grouped},
};
use rayon::prelude::*;
use serde::Serialize;

use crate::{
    console,
    flags::{Input, Selection, unless_skipped},
    input_file::InputFile,
    status::Status,
};

const LOWER_BOUND: &str = "A measured queue is a lower bound, as another maze of that size may need \
    more.\n\"Always enough\" is proved for every maze of that size: it is (2 x cells + 2) / 3.";

/// Measure how long the queue grows, and give a capacity that is always enough
///
/// By default, on 1,000 mazes of every workload.
#[derive(Args)]
#[command(after_help = "Examples:
  mazebench stress queue
  mazebench stress queue --workload frontier --size 1000 --count 1
  mazebench stress queue --input arena.map --scen arena.map.scen")]
pub struct StressQueue {
    /// Measure the mazes of this file, or of stdin for -
    #[arg(long, value_name = "FILE", conflicts_with_all = ["workload", "size", "seed", "ends"])]
    input: Option<PathBuf>,
    /// The order in which moves are tried [default: UDLR, or the input format's]
    #[arg(long)]
    order: Option<MoveOrder>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    reading: Input,
}

/// The queues of one workload or file, in cells.
#[derive(Serialize)]
struct Row {
    workload: String,
    /// The sides of the largest maze.
    rows: usize,
    cols: usize,
    mazes: u64,
    median: usize,
    p99: usize,
    peak: usize,
    /// The smallest `ring:capacity` that solves these mazes.
    min_capacity: usize,
    always_enough: usize,
    /// 2 x (rows + cols), which is often said to be enough.
    folk_bound: usize,
}

impl StressQueue {
    pub fn run(self) -> Result<Status> {
        let results = match &self.input {
            Some(path) => vec![self.measure_file(path)?],
            None => self.measure_generated()?,
        };
        console::print(match self.json {
            true => console::json(&serde_json::json!({ "results": results }))?,
            false => table(&results),
        })?;
        Ok(Status::Passed)
    }

    fn measure_generated(&self) -> Result<Vec<Row>> {
        self.reading.refuse_without_input()?;
        let (all_series, indices) = (self.selection.series("all")?, self.selection.indices(1000)?);
        let (order, progress) =
            (self.order.unwrap_or_default(), console::progress_bar(all_series.len() as u64));
        let mut results = Vec::new();
        for (series, is_optional) in progress.wrap_iter(all_series.iter()) {
            let measured = (indices.clone().into_par_iter())
                .map(|index| Ok::<_, Error>(QueueUse::of(&series.maze(index)?, order)))
                .try_reduce(QueueUse::default, |one, other| Ok(one.merge(other)));
            if let Some(queues) = unless_skipped(measured, *is_optional)? {
                results.extend(Row::new(series.workload().to_string(), &queues));
            }
        }
        Ok(results)
    }

    fn measure_file(&self, path: &Path) -> Result<Row> {
        let file = InputFile::open(Some(path))?;
        let (name, mazes) = (file.name.clone(), self.reading.mazes(file)?);
        let (order, first) = (self.order.unwrap_or(mazes.form.order.0), self.selection.first);
        let (wanted, mut queues) = (self.selection.indices(u64::MAX - first)?, QueueUse::default());
        for (index, maze) in (0..wanted.end).zip(mazes) {
            let maze = maze?;
            if wanted.contains(&index) {
                queues = queues.merge(QueueUse::of(&maze, order));
            }
        }
        Row::new(name.clone(), &queues)
            .with_context(|| format!("{name} has no mazes from index {first}"))
    }
}

impl Row {
    /// `None` if there were no mazes.
    fn new(workload: String, queues: &QueueUse) -> Option<Self> {
        let size = queues.largest_size()?;
        Some(Self {
            workload,
            rows: size.rows(),
            cols: size.cols(),
            mazes: queues.mazes(),
            median: queues.percentile(50),
            p99: queues.percentile(99),
            peak: queues.peak(),
            min_capacity: queues.peak().max(1),
            always_enough: queues.always_enough(),
            folk_bound: 2 * (size.rows() + size.cols()),
        })
    }
}

fn table(results: &[Row]) -> String {
    let header = [
        "workload",
        "size",
        "mazes",
        "median",
        "99th",
        "largest",
        "always enough",
        "2(rows+cols)",
        "",
    ];
    let mut table = Columns::new(2, &header);
    for row in results {
        let names =
            [printable(&row.workload), format!("{}x{}", row.rows, row.cols), grouped(row.mazes)];
        let figures = [row.median, row.p99, row.peak, row.always_enough, row.folk_bound];
        let mark = if row.peak > row.folk_bound { "too small" } else { "" };
        let figures = figures.map(|figure| grouped(figure as u64));
        table.push(names.into_iter().chain(figures).chain([mark.to_owned()]));
    }
    format!("The longest queue of each maze, in cells.\n{table}{LOWER_BOUND}\n")
}
