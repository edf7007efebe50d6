//! Reading a record back.

use std::io::{BufReader, Read};

use encoding_rs_io::DecodeReaderBytes;
use serde::Deserialize;
use serde_json::{Value, error::Category};

use crate::{
    Error, Size,
    race::{Record, Row},
};

/// A record, and the name of the file that it came from.
#[derive(Clone, Debug)]
pub struct Saved {
    /// For messages and titles.
    pub name: String,
    /// What the file holds.
    pub record: Record,
}

impl Saved {
    /// Reads a record, and refuses one that is cut off, foreign, newer or impossible.
    pub fn read(name: &str, input: impl Read) -> Result<Self, Error> {
        let refuse = |cause: String| Error::Invalid(format!("{name}: {cause}"));
        let json: Value = serde_json::from_reader(BufReader::new(DecodeReaderBytes::new(input)))
            .map_err(|error| {
                refuse(match error.classify() {
                    Category::Io => error.to_string(),
                    Category::Eof => {
                        format!("the record is empty or cut off ({error}); run it again")
                    }
                    _ => format!("not a mazebench record ({error}); `run --out` saves one"),
                })
            })?;
        match json.get("format").and_then(Value::as_u64) {
            Some(format) if format == u64::from(Record::FORMAT) => {}
            Some(format @ 2..) => {
                return Err(refuse(format!(
                    "the record has format {format}, which is newer than this mazebench reads ({}); upgrade mazebench",
                    Record::FORMAT
                )));
            }
            _ => {
                return Err(refuse(
                    "not a mazebench record, as it has no known \"format\"; `run --out` saves one"
                        .to_owned(),
                ));
            }
        }
        let record = Record::deserialize(json)
            .map_err(|error| refuse(format!("not a whole mazebench record: {error}")))?;
        if record.results.is_empty() {
            return Err(refuse("the record has no results".to_owned()));
        }
        if let Some(position) = record.results.iter().position(|row| !is_possible(row)) {
            return Err(refuse(format!(
                "the record is damaged: result {} has impossible figures",
                position + 1
            )));
        }
        if record.config.shard.is_some_and(|shard| !(1..=shard.of).contains(&shard.number)) {
            return Err(refuse("the record is damaged: its shard is impossible".to_owned()));
        }
        Ok(Self { name: name.to_owned(), record })
    }
}

fn is_possible(row: &Row) -> bool {
    let is_sane = |figure: f64| (1e-12..1e21).contains(&figure);
    [row.rows, row.cols].iter().all(|side| (1..=Size::MAX_SIDE).contains(side))
        && row.threads > 0
        && row.indices.end.checked_sub(row.indices.start) == Some(row.mazes)
        && row.mazes >= row.solved.max(row.mismatches).max(1)
        && is_sane(row.ns_per_maze)
        && is_sane(row.mazes_per_second)
}
