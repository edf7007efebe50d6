//! A comparison as a table, Markdown, CSV or a page.

use std::fmt;

use askama::Template;
use mazebench::{race::Row, support::units::duration};

use super::{Comparison, name, percent};
use crate::report::{
    Columns,
    csv::text,
    markdown::{escaped, pipes},
    page::Table,
    printable,
    table::group_name,
};

const KEY: &str = "Times are per maze. Drift is the change in the reference's time (or else vecdeque's), put down to the machine. \
    Adjusted is the new time without it, and the change is from old to adjusted.";
const CSV_HEADER: &str = "workload,rows,cols,threads,solver,old_ns_per_maze,new_ns_per_maze,change_percent,change_low,change_high,verdict,drift_percent";

#[derive(Template)]
#[template(path = "comparison.html")]
struct Page {
    table: Table,
    notes: Vec<String>,
}

impl Comparison<'_> {
    pub fn markdown(&self) -> String {
        let notes: String =
            self.notes().map(|note| format!("- Note: {}\n", escaped(&note))).collect();
        format!("{KEY}\n\n{}\n{notes}", pipes(&self.columns()))
    }

    pub fn page(&self) -> askama::Result<String> {
        Page { table: Table(self.columns()), notes: self.notes().collect() }.render()
    }

    pub fn csv(&self) -> csv::Result<Vec<u8>> {
        let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
        writer.write_record(CSV_HEADER.split(','))?;
        let key =
            |row: &Row| (text(&row.workload), row.rows, row.cols, row.threads, text(&row.solver));
        for change in &self.changes {
            let (low, high) = change.interval.unzip();
            let ratios = [change.ratio, low, high];
            let percents = ratios.map(|ratio| ratio.map(|ratio| (ratio - 1.0) * 100.0));
            writer.serialize((
                key(change.now),
                change.then.ns_per_maze,
                change.now.ns_per_maze,
                percents,
                change.verdict,
                change.drift().map(|drift| (drift - 1.0) * 100.0),
            ))?;
        }
        for (file, row) in &self.unmatched {
            writer.serialize((
                key(row),
                [None::<f64>; 5],
                text(&format!("only in {file}")),
                None::<f64>,
            ))?;
        }
        writer.into_inner().map_err(|error| error.into_error().into())
    }

    fn columns(&self) -> Columns {
        let mut columns = Columns::new(
            2,
            &[
                "mazes",
                "solver",
                "old",
                "new",
                "drift",
                "adjusted",
                "change",
                "95% interval",
                "verdict",
            ],
        );
        for change in &self.changes {
            let interval = |(low, high)| format!("{} to {}", percent(low), percent(high));
            columns.push([
                group_name(change.now),
                change.now.solver.clone(),
                duration(change.then.ns_per_maze),
                duration(change.now.ns_per_maze),
                change.drift().map_or("-".to_owned(), percent),
                change
                    .drift()
                    .map_or("-".to_owned(), |drift| duration(change.now.ns_per_maze / drift)),
                change.ratio.map_or("-".to_owned(), percent),
                change.interval.map_or("-".to_owned(), interval),
                change.verdict.to_owned(),
            ]);
        }
        columns
    }

    fn only_in(&self) -> impl Iterator<Item = String> {
        self.unmatched.iter().map(|(file, row)| format!("only in {file}: {}", name(row)))
    }

    /// A document is read without the terminal that the warnings went to.
    fn notes(&self) -> impl Iterator<Item = String> {
        self.only_in().chain(self.warnings.iter().cloned())
    }
}

impl fmt::Display for Comparison<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}", KEY.replace(". A", ".\nA"), self.columns())?;
        self.only_in().try_for_each(|line| writeln!(f, "{}", printable(&line)))
    }
}
