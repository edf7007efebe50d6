//! `mazebench stress stack`

mod subject;

use anyhow::Result;
use clap::Args;
use mazebench::{
    Error,
    solvers::Entrant,
    support::{
        Columns,
        units::{bytes, grouped},
    },
};
use serde::Serialize;
use subject::{StackUse, Subject};

use crate::{
    console,
    flags::{Selection, byte_size, unless_skipped},
    status::Status,
};

/// Find the smallest stack on which something gets through a maze
///
/// By default, on one staircase. Of several mazes, the one with the longest path is taken.
#[derive(Args)]
#[command(after_help = "Examples:
  mazebench stress stack
  mazebench stress stack --size 1000 --stack 1M --subject recursive,auto,generate")]
pub struct StressStack {
    /// The stack to give a verdict on
    #[arg(long, value_name = "SIZE", default_value = "8M", value_parser = byte_size)]
    stack: u64,
    /// recursive, stack, iterative, generate, any solver, or all
    #[arg(
        long,
        value_name = "LIST",
        value_delimiter = ',',
        default_value = "recursive,stack,iterative"
    )]
    subject: Vec<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    selection: Selection,
}

#[derive(Serialize)]
struct Measured {
    subject: String,
    workload: String,
    rows: usize,
    cols: usize,
    index: u64,
    #[serde(flatten)]
    need: StackUse,
}

impl StressStack {
    pub fn run(self) -> Result<Status> {
        let subjects = self.subjects()?;
        let (mut results, mut status) = (Vec::new(), Status::Passed);
        for (series, is_optional) in self.selection.series("staircase")? {
            let steps = |index| {
                Ok::<_, Error>((
                    mazebench::solve(&series.maze(index)?).map_or(0, |path| path.len()),
                    index,
                ))
            };
            let longest = self
                .selection
                .indices(1)?
                .try_fold((0, self.selection.first), |best, index| Ok(best.max(steps(index)?)));
            let Some((steps, index)) = unless_skipped(longest, is_optional)? else { continue };
            if steps == 0 && !is_optional {
                status = status.max(Status::Undecided);
                console::say(
                    Status::Undecided.label(),
                    format_args!(
                        "this {} maze has no path to follow; try :solvable, or a larger --count",
                        series.workload()
                    ),
                );
            }
            for subject in &subjects {
                let Some(need) = subject.measure(&series, index, self.stack)? else {
                    console::print("undecided: the stack was not measured, as that needs Linux\n")?;
                    return Ok(Status::Undecided);
                };
                status = status.max(Status::passed_if(need.verdict == "ok" || subject.recurses()));
                let (workload, rows, cols) =
                    (series.workload().to_string(), series.size().rows(), series.size().cols());
                results.push(Measured {
                    subject: subject.to_string(),
                    workload,
                    rows,
                    cols,
                    index,
                    need,
                });
            }
        }
        let json =
            || console::json(&serde_json::json!({ "stack_bytes": self.stack, "results": results }));
        console::print(if self.json { json()? } else { self.tables(&results) })?;
        Ok(status)
    }

    fn subjects(&self) -> Result<Vec<Subject>, Error> {
        let solvers = || Entrant::all().into_iter().map(Subject::Solver);
        let all = || Subject::besides_solvers().chain(solvers()).map(Ok).collect();
        self.subject
            .iter()
            .flat_map(|name| if name == "all" { all() } else { vec![name.trim().parse()] })
            .collect()
    }

    fn tables(&self, results: &[Measured]) -> String {
        let at_stack = format!("at {}", bytes(self.stack));
        let same_maze = |one: &Measured, other: &Measured| {
            (&one.workload, one.rows, one.cols) == (&other.workload, other.rows, other.cols)
        };
        let table = |results: &[Measured]| {
            let Measured { workload, rows, cols, need, .. } = &results[0];
            let mut table =
                Columns::new(2, &["subject", &at_stack, "smallest stack", "bytes/step", "heap"]);
            let mut notes = String::new();
            for Measured { subject, need, .. } in results {
                let smallest = format!(
                    "{}{}",
                    if need.is_platform_minimum { "* " } else { "" },
                    bytes(need.min_stack_bytes)
                );
                let (per_step, heap) =
                    (format!("{:.1}", need.bytes_per_step), bytes(need.heap_bytes as u64));
                table.push([subject.clone(), need.verdict.to_owned(), smallest, per_step, heap]);
                if !need.longest_paths.is_empty() {
                    let mut limits = Columns::new(0, &["stack", "longest path"]);
                    need.longest_paths.iter().for_each(|longest| {
                        limits.push([bytes(longest.stack_bytes), grouped(longest.steps)])
                    });
                    notes += &format!("\nWhere {subject} gives out:\n{limits}");
                }
            }
            let has_floor = results.iter().any(|result| result.need.is_platform_minimum);
            let floor = if has_floor {
                "* only the platform's smallest stack; it may need less\n"
            } else {
                ""
            };
            format!(
                "{workload} {rows}x{cols}: a path of {} moves\n{table}{floor}{notes}",
                grouped(need.steps as u64)
            )
        };
        results.chunk_by(same_maze).map(table).collect::<Vec<_>>().join("\n")
    }
}
