//! `mazebench report`

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};
use mazebench::support::printable;

use crate::{
    finding::Finding,
    flags::read_record,
    output_file::{OutputFile, save_or_print},
    report::{Saved, csv, markdown, page},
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
    /// The form of the report [default: by the ending of --out, or else table]
    #[arg(long = "as", value_name = "FORM")]
    form: Option<Form>,
    /// Save the report rather than print it
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Form {
    Table,
    #[value(alias = "md")]
    Markdown,
    Csv,
    Html,
}

impl Report {
    pub fn run(self) -> Result<Finding> {
        let records: Vec<Saved> = self.files.iter().map(read_record).collect::<Result<_>>()?;
        let out = self
            .out
            .as_deref()
            .map(|out| OutputFile::check(out, self.files.iter().map(PathBuf::as_path)))
            .transpose()?;
        let by_ending = || Form::from_str(self.out.as_ref()?.extension()?.to_str()?, true).ok();
        let text = match self.form.or_else(by_ending).unwrap_or(Form::Table) {
            Form::Table => {
                let table = |saved: &Saved| format!("{}: {}", printable(&saved.name), saved.record);
                records.iter().map(table).collect::<Vec<_>>().join("\n").into_bytes()
            }
            Form::Markdown => markdown(&records).into_bytes(),
            Form::Csv => csv(&records)?,
            Form::Html => page(&records)?.into_bytes(),
        };
        save_or_print(out.as_ref(), &text)?;
        Ok(Finding::Clean)
    }
}
