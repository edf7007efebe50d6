//! `mazebench compare`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use mazebench::support::printable;

use crate::{console, finding::Finding, flags::read_record, report::compare};

/// Show what changed between two saved runs
///
/// Each solver is judged by its time relative to the reference in the same run, as machines drift.
/// It always fails if a solver's answers to the same mazes have changed.
#[derive(Args)]
#[command(after_help = "Example:\n  mazebench compare old.json new.json --fail-above 20")]
pub struct Compare {
    /// The earlier record
    old: PathBuf,
    /// The later record
    new: PathBuf,
    /// Exit 1 if a solver is slower by more than this, even at the low end of its interval
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    fail_above: Option<f64>,
}

fn percent(text: &str) -> Result<f64, &'static str> {
    let number = text.trim_end_matches('%').parse().ok();
    number
        .filter(|number| (0.0..f64::INFINITY).contains(number))
        .ok_or("write a percentage of 0 or more, as in 10")
}

impl Compare {
    pub fn run(self) -> Result<Finding> {
        let comparison =
            compare(&read_record(&self.old)?, &read_record(&self.new)?, self.fail_above);
        comparison.warnings.iter().for_each(console::warn);
        let unmatched: String =
            comparison.unmatched.iter().map(|line| printable(line) + "\n").collect();
        let key = "Times are per maze. A change is in time relative to the reference, so above 0 is slower.";
        console::print(format!("{key}\n{}{unmatched}", comparison.table))?;
        comparison.failures.iter().for_each(|failure| console::say("error", failure));
        Ok(Finding::clean_if(comparison.failures.is_empty()))
    }
}
