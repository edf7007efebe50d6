//! `mazebench merge`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use crate::{
    console,
    flags::read_record,
    output_file::{OutputFile, save_or_print},
    report::{Saved, merge},
    status::Status,
};

/// Join the shards of a run into one record
#[derive(Args)]
#[command(after_help = "Example:
  mazebench run --shard 1/2 --out 1.json
  mazebench run --shard 2/2 --out 2.json
  mazebench merge 1.json 2.json --out whole.json")]
pub struct Merge {
    /// Every shard of the run, in any order
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Save the record rather than print it
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Merge {
    pub fn run(self) -> Result<Status> {
        let inputs = self.files.iter().map(PathBuf::as_path);
        let out = self.out.as_deref().map(|out| OutputFile::check(out, inputs)).transpose()?;
        let parts: Vec<Saved> = self.files.iter().map(read_record).collect::<Result<_>>()?;
        let (record, warning) = merge(&parts)?;
        warning.iter().for_each(console::warn);
        save_or_print(out.as_ref(), console::json(&record)?.as_bytes())?;
        if !record.is_verified() {
            console::say("error", "the run has wrong answers; `mazebench report` shows where");
        }
        Ok(Status::passed_if(record.is_verified()))
    }
}
