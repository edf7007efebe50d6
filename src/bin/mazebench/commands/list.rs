//! `mazebench list`

use anyhow::Result;
use clap::Args;
use mazebench::{
    formats::Format,
    generators::Workload,
    solvers::{Entrant, Isa},
    support::Columns,
};

use crate::{console, finding::Finding};

/// Show the solvers, workloads and formats, and this CPU's instruction sets
#[derive(Args)]
#[command(after_help = "Example:\n  mazebench list")]
pub struct List;

impl List {
    pub fn run(self) -> Result<Finding> {
        let mut solvers = Columns::new(2, &["SOLVER", ""]);
        for entrant in Entrant::all() {
            let about = entrant.about().map(str::to_owned).or_else(|| {
                let (queue, visited) = entrant.parts()?;
                Some(format!("the {queue} queue, with visited cells in {visited}"))
            });
            solvers.push([entrant.name().to_owned(), about.unwrap_or_default()]);
        }
        let mut workloads = Columns::new(
            2,
            &["WORKLOAD", "(any may take :solvable, to redraw until there is a path)"],
        );
        Workload::all().iter().for_each(|workload| {
            workloads.push([workload.to_string(), workload.about().to_owned()])
        });
        let mut formats = Columns::new(2, &["FORMAT", ""]);
        Format::all()
            .for_each(|format| formats.push([format.name(), format.about()].map(str::to_owned)));
        let sets: Vec<String> = Isa::available().map(|isa| isa.to_string()).collect();
        console::print(format!(
            "{solvers}\n{workloads}\n{formats}\nINSTRUCTION SETS\n{}\n",
            sets.join(", ")
        ))?;
        Ok(Finding::Clean)
    }
}
