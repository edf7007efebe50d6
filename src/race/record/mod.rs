//! The result of a race, as it is saved. `docs/records.md` describes the JSON.

mod dropout;
mod file;
mod row;
mod shard;
pub mod table;
#[cfg(test)]
mod tests;

pub use dropout::Dropout;
pub(super) use row::{COUNTED_MAZES, Parts, Pooling, digest_term};
pub use row::{Explanation, Row};
use serde::{Deserialize, Serialize, Serializer, ser::SerializeMap};
pub use shard::Shard;

use super::Machine;
use crate::Error;

/// The result of a race. It displays as a ranked table, and serialises as `mazebench run --out`
/// saves it.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[non_exhaustive]
pub struct Record {
    /// The version of the saved form, and with it of the method by which the times were taken.
    pub format: u32,
    /// Where the race was run.
    pub machine: Machine,
    /// What all its rows have in common.
    pub config: Config,
    /// Whether the race was stopped before its end, so that this is only the part that finished.
    #[serde(default)]
    pub interrupted: bool,
    /// One row for each workload, size, thread count and solver.
    pub results: Vec<Row>,
}

impl Record {
    pub(crate) const FORMAT: u32 = 3;

    /// Whether every answer of every solver was right.
    pub fn is_verified(&self) -> bool {
        self.results.iter().all(Row::is_verified)
    }

    /// Adds a race of the same solvers over the mazes that come next, such as the next shard.
    ///
    /// # Errors
    ///
    /// If a row of `later` does not go on from the same row of this record, which is then unchanged.
    pub fn append(&mut self, later: &Self) -> Result<(), Error> {
        let goes_on = |(row, later): (&Row, &Row)| {
            (&row.source, row.group(), &row.solver, row.indices.end)
                == (&later.source, later.group(), &later.solver, later.indices.start)
        };
        let draws =
            |Config { seed, ends, order, .. }: &Config| (*seed, ends.clone(), order.clone());
        if draws(&self.config) != draws(&later.config)
            || self.results.len() != later.results.len()
            || !self.results.iter().zip(&later.results).all(goes_on)
        {
            return Err(Error::Invalid(
                "the later record is not of the same solvers on the next mazes".to_owned(),
            ));
        }
        self.results.iter_mut().zip(&later.results).for_each(|(row, later)| row.append(later));
        self.interrupted |= later.interrupted;
        self.config.shard = None;
        self.recompute_speeds();
        Ok(())
    }

    /// The rows in groups that raced together: the same mazes on the same threads.
    pub fn groups(&self) -> impl Iterator<Item = &[Row]> {
        self.results.chunk_by(|one, other| one.group() == other.group())
    }

    /// Works every speed out afresh from the times.
    fn recompute_speeds(&mut self) {
        for group in self.results.chunk_by_mut(|one, other| one.group() == other.group()) {
            Row::set_speeds_against(group, baseline_position(group));
        }
    }
}

/// Format 1 named no baseline, and its tables took the plainest search that raced.
fn baseline_position(group: &[Row]) -> usize {
    let named = group[0].standing.as_ref().map(|standing| standing.baseline.as_str());
    let mut choices = named.into_iter().chain(["textbook", "vecdeque", "vecdeque+bytes"]);
    choices.find_map(|name| group.iter().position(|row| row.solver == name)).unwrap_or(0)
}

/// Not derived, so that a record of format 1 is written back with the fields that it came with.
impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("format", &self.format)?;
        map.serialize_entry("machine", &self.machine)?;
        map.serialize_entry("config", &self.config)?;
        if self.format > 1 || self.interrupted {
            map.serialize_entry("interrupted", &self.interrupted)?;
        }
        map.serialize_entry("results", &self.results)?;
        map.end()
    }
}

/// The settings of a race.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Config {
    /// The seed of generated mazes.
    pub seed: u64,
    /// `corners`, `random`, or `given` for mazes that were not generated.
    pub ends: String,
    /// The move order.
    pub order: String,
    /// Which part of a larger run this is.
    pub shard: Option<Shard>,
    /// The command line, if a command made the record.
    pub command: Option<String>,
}
