//! `mazebench report`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use mazebench::support::printable;

use crate::{
    flags::{Destination, ReportForm, read_record},
    output_file::save_or_print,
    report::{Saved, csv, markdown, page},
    status::Status,
};

/// Show saved runs as tables, or as a page with charts
#[derive(Args)]
#[command(after_help = "Examples:
  mazebench report run.json
  mazebench report run.json sizes.json --as html --out report.html")]
pub struct Report {
    /// Records saved by `run --out` or `merge`
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    destination: Destination,
}

impl Report {
    pub fn run(self) -> Result<Status> {
        let records: Vec<Saved> = self.files.iter().map(read_record).collect::<Result<_>>()?;
        let out = self.destination.file(self.files.iter().map(PathBuf::as_path))?;
        let text = match self.destination.form() {
            ReportForm::Table => {
                let table = |saved: &Saved| format!("{}: {}", printable(&saved.name), saved.record);
                records.iter().map(table).collect::<Vec<_>>().join("\n").into_bytes()
            }
            ReportForm::Markdown => markdown(&records).into_bytes(),
            ReportForm::Csv => csv(&records)?,
            ReportForm::Html => page(&records)?.into_bytes(),
        };
        save_or_print(out.as_ref(), &text)?;
        Ok(Status::Passed)
    }
}
