//! `mazebench compare`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;

use crate::{
    console,
    flags::{Destination, ReportForm, percent, read_record},
    output_file::save_or_print,
    report::{Gate, compare},
    status::Status,
};

/// Show what changed between two saved runs
///
/// Each solver is judged by its time relative to the reference in the same run, as machines drift.
/// It always fails if a solver's answers to the same mazes have changed.
#[derive(Args)]
#[command(after_help = "Example:\n  mazebench compare old.json new.json --fail-above 20 --strict")]
pub struct Compare {
    /// The earlier record
    old: PathBuf,
    /// The later record
    new: PathBuf,
    /// Exit 0 only if each solver is surely within this of its old time. Exit 1 if one is surely slower
    /// than that, and 3 if the records cannot tell
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    fail_above: Option<f64>,
    /// Exit 1 if the later record lacks a result that the earlier one has
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    destination: Destination,
}

impl Compare {
    pub fn run(self) -> Result<Status> {
        let (old, new) = (read_record(&self.old)?, read_record(&self.new)?);
        let out = self.destination.file([self.old.as_path(), &self.new])?;
        let comparison =
            compare(&old, &new, Gate { fail_above: self.fail_above, strict: self.strict });
        comparison.warnings.iter().for_each(console::warn);
        let text = match self.destination.form() {
            ReportForm::Table => comparison.to_string().into_bytes(),
            ReportForm::Markdown => comparison.markdown().into_bytes(),
            ReportForm::Csv => comparison.csv()?,
            ReportForm::Html => comparison.page()?.into_bytes(),
        };
        save_or_print(out.as_ref(), &text)?;
        let mut worst = Status::Passed;
        for (status, message) in &comparison.problems {
            console::say(status.label(), message);
            worst = worst.max(*status);
        }
        if worst != Status::Failed && self.fail_above.is_some() {
            for saved in [&old, &new] {
                ensure!(
                    !saved.record.interrupted,
                    "--fail-above needs whole runs, but {} was interrupted",
                    saved.name
                );
            }
            ensure!(
                comparison.has_judged(),
                "--fail-above judged nothing; it needs the same solver on the same workload, size and threads in both records"
            );
        }
        Ok(worst)
    }
}
