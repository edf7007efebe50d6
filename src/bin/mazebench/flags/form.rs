//! The form of a report, and where it goes.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Args, ValueEnum};

use crate::output_file::OutputFile;

#[derive(Args)]
pub struct Destination {
    /// The form of the report [default: by the ending of --out, or else table]
    #[arg(long = "as", value_name = "FORM")]
    form: Option<ReportForm>,
    /// Save the report rather than print it
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ReportForm {
    Table,
    #[value(alias = "md")]
    Markdown,
    Csv,
    Html,
}

impl Destination {
    pub fn form(&self) -> ReportForm {
        let by_ending =
            || ReportForm::from_str(self.out.as_ref()?.extension()?.to_str()?, true).ok();
        self.form.or_else(by_ending).unwrap_or(ReportForm::Table)
    }

    pub fn file<'a>(
        &self,
        inputs: impl IntoIterator<Item = &'a Path>,
    ) -> Result<Option<OutputFile>> {
        self.out.as_deref().map(|out| OutputFile::check(out, inputs)).transpose()
    }
}
