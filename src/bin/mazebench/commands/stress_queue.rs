//! `mazebench stress queue`

use anyhow::Result;
use clap::Args;
use mazebench::{
    MoveOrder,
    support::{Columns, units::grouped},
};

use crate::{
    console,
    flags::{Selection, unless_skipped},
    status::Status,
    stress::queue::{QueueUse, measure},
};

/// Find how large a fixed ring buffer must be
///
/// By default, on 1,000 mazes of every workload.
#[derive(Args)]
#[command(after_help = "Examples:
  mazebench stress queue
  mazebench stress queue --workload htree --size 1023 --count 1")]
pub struct StressQueue {
    /// The order in which moves are tried
    #[arg(long, default_value_t)]
    order: MoveOrder,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    selection: Selection,
}

impl StressQueue {
    pub fn run(self) -> Result<Status> {
        let (all_series, indices) = (self.selection.series("all")?, self.selection.indices(1000)?);
        let mut results = Vec::new();
        for (series, is_optional) in
            console::progress_bar(all_series.len() as u64).wrap_iter(all_series.iter())
        {
            results.extend(unless_skipped(
                measure(series, indices.clone(), self.order),
                *is_optional,
            )?);
        }
        console::print(if self.json {
            console::json(&serde_json::json!({ "results": results }))?
        } else {
            table(&results)
        })?;
        Ok(Status::Passed)
    }
}

fn table(results: &[QueueUse]) -> String {
    let header = [
        "workload",
        "size",
        "mazes",
        "median",
        "99th",
        "largest",
        "smallest ring",
        "2(rows+cols)",
        "",
    ];
    let mut table = Columns::new(2, &header);
    for need in results {
        let figures = [
            need.mazes as usize,
            need.median,
            need.p99,
            need.peak,
            need.min_capacity,
            need.folk_bound,
        ];
        let mark = if need.min_capacity > need.folk_bound { "too small" } else { "" };
        let names = [need.workload.clone(), format!("{}x{}", need.rows, need.cols)];
        table.push(
            names
                .into_iter()
                .chain(figures.map(|figure| grouped(figure as u64)))
                .chain([mark.to_owned()]),
        );
    }
    format!(
        "The longest queue of each maze, in cells. A ring was run at the smallest size and at one less.\n{table}"
    )
}
