//! Saving a record, and reading it back.

use std::{
    fmt::Display,
    fs::{self, File},
    io::{self, BufReader, Read, Write},
    path::Path,
};

use encoding_rs_io::DecodeReaderBytes;
use serde::Deserialize;
use serde_json::{Value, error::Category};

use super::{Parts, Pooling, Record, Row, Shard};
use crate::{
    Error, Size,
    support::{chain_of_links, draft_of, is_stream},
};

impl Record {
    /// Writes the record as JSON, for [`open`](Self::open) and for `mazebench report`.
    ///
    /// The file is replaced whole or not at all. A link is followed, and a pipe or a device is
    /// written to.
    ///
    /// # Errors
    ///
    /// If the file cannot be written, or no new file can be made in its folder.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        let (json, links) = (serde_json::to_string(self)? + "\n", chain_of_links(path.as_ref())?);
        if is_stream(&links) {
            return fs::write(path, json);
        }
        let mut draft = draft_of(&links[links.len() - 1])?;
        draft.write_all(json.as_bytes())?;
        draft.commit()
    }

    /// Opens a record that this release or an earlier one saved.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or as for [`read`](Self::read).
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let named = |cause: &dyn Display| format!("{}: {cause}", path.as_ref().display());
        let file = File::open(&path).map_err(|error| Error::Unreadable(named(&error)))?;
        Self::read(file).map_err(|error| Error::Invalid(named(&error)))
    }

    /// Reads a saved record from any source.
    ///
    /// # Errors
    ///
    /// If it is cut off, foreign, newer than this release, or impossible.
    pub fn read(input: impl Read) -> Result<Self, Error> {
        let json: Value = serde_json::from_reader(BufReader::new(DecodeReaderBytes::new(input)))
            .map_err(|error| {
                Error::Invalid(match error.classify() {
                    Category::Io => error.to_string(),
                    Category::Eof => {
                        format!("the record is empty or cut off ({error}); run it again")
                    }
                    _ => format!("not a mazebench record ({error}); `run --out` saves one"),
                })
            })?;
        match json.get("format").and_then(Value::as_u64) {
            Some(format) if (1..=u64::from(Self::FORMAT)).contains(&format) => {}
            Some(format) if format > 0 => {
                return Err(Error::Invalid(format!(
                    "the record has format {format}, which is newer than this mazebench reads ({}); upgrade mazebench",
                    Self::FORMAT
                )));
            }
            _ => {
                return Err(Error::Invalid(
                    "not a mazebench record, as it has no known \"format\"; `run --out` saves one"
                        .to_owned(),
                ));
            }
        }
        let mut record = Self::deserialize(json)
            .map_err(|error| Error::Invalid(format!("not a whole mazebench record: {error}")))?;
        if record.results.is_empty() {
            return Err(Error::Invalid("the record has no results".to_owned()));
        }
        if let Some(position) = record.results.iter().position(|row| !is_possible(row)) {
            return Err(Error::Invalid(format!(
                "the record is damaged: result {} has impossible figures",
                position + 1
            )));
        }
        if let Some(Err(cause)) = record.config.shard.map(Shard::checked) {
            return Err(Error::Invalid(format!("the record is damaged: {cause}")));
        }
        if record.format == 1 {
            record.migrate_from_format_1();
        }
        record.recompute_speeds();
        Ok(record)
    }

    /// Format 1 knew a solver's parts only by its name.
    fn migrate_from_format_1(&mut self) {
        for row in &mut self.results {
            row.parts = row.solver.parse().ok().as_ref().and_then(Parts::of);
        }
    }
}

fn is_possible(row: &Row) -> bool {
    let is_sane =
        |figure: f64| (1e-12..1e21).contains(&figure) || figure == 0.0 && row.dropout.is_some();
    [row.rows, row.cols].iter().all(|side| (1..=Size::MAX_SIDE).contains(side))
        && row.threads > 0
        && row.indices.end.checked_sub(row.indices.start) == Some(row.mazes)
        && row.mazes >= row.solved.max(row.mismatches).max(1)
        && is_sane(row.ns_per_maze)
        && is_sane(row.mazes_per_second)
        && row.samples.could_time(row.mazes)
        && row.pooling.is_none_or(|Pooling { placements, rerun, preempted, .. }| {
            placements > 0 && [rerun, preempted].iter().all(|share| (0.0..=1.0).contains(share))
        })
}
