//! An argument that names a saved record.

use std::path::Path;

use anyhow::{Context, Result};
use mazebench::race::Record;

use crate::{input_file::InputFile, report::Saved};

pub fn read_record(path: impl AsRef<Path>) -> Result<Saved> {
    let file = InputFile::open(Some(path.as_ref()))?;
    let name = file.name.clone();
    Ok(Saved { record: Record::read(file).with_context(|| name.clone())?, name })
}
