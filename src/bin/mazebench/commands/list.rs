//! `mazebench list`

use anyhow::Result;
use clap::Args;
use mazebench::{
    formats::Format,
    generators::Workload,
    solvers::{Entrant, Isa},
    support::Columns,
};

use crate::{
    console,
    flags::{NamedJudge, judge_parser},
    judge::Judge,
    status::Status,
};

/// Show the solvers, workloads, formats and judges, and this CPU's instruction sets
#[derive(Args)]
#[command(
    after_help = "Examples:\n  mazebench list\n  mazebench list --judge cses1193 > mine.toml"
)]
pub struct List {
    /// Print this judge as a file, to start your own from
    #[arg(long, value_name = "NAME|FILE", value_parser = judge_parser())]
    judge: Option<NamedJudge>,
}

impl List {
    pub fn run(self) -> Result<Status> {
        if let Some(named) = self.judge {
            return console::print(named.judge.to_toml()).map(|()| Status::Passed);
        }
        let mut solvers = Columns::new(2, &["SOLVER", ""]);
        for entrant in Entrant::all() {
            let about = entrant.about().map(str::to_owned).or_else(|| {
                let (queue, visited) = entrant.parts()?;
                Some(format!("the {queue} queue, and the visited set {visited}"))
            });
            solvers.push([entrant.name().to_owned(), about.unwrap_or_default()]);
        }
        let mut workloads = Columns::new(
            2,
            &[
                "WORKLOAD",
                "(any may take :solvable or :min-steps=N, to redraw until there is such a path)",
            ],
        );
        Workload::all().iter().for_each(|workload| {
            workloads.push([workload.to_string(), workload.about().to_owned()])
        });
        let mut formats = Columns::new(2, &["FORMAT", ""]);
        Format::all()
            .for_each(|format| formats.push([format.name(), format.about()].map(str::to_owned)));
        let mut judges = Columns::new(2, &["JUDGE", ""]);
        Judge::built_in().for_each(|(name, judge)| judges.push([name.to_owned(), judge.about]));
        let sets: Vec<String> = Isa::available().map(|isa| isa.to_string()).collect();
        console::print(format!(
            "{solvers}\n{workloads}\n{formats}\n{judges}\nINSTRUCTION SETS\n{}\n",
            sets.join(", ")
        ))?;
        Ok(Status::Passed)
    }
}
