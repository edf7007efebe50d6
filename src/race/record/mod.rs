//! The result of a race, as it is saved. `docs/records.md` describes the JSON.

mod file;
pub mod table;

use std::{fmt, ops::Range, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{Estimate, Machine, Samples};
use crate::{Error, verify::Mismatch};

/// The result of a race. It displays as a ranked table, and serialises as `mazebench run --out`
/// saves it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Record {
    /// The version of the saved form.
    pub format: u32,
    /// Where the race was run.
    pub machine: Machine,
    /// What all its rows have in common.
    pub config: Config,
    /// One row for each workload, size, thread count and solver.
    pub results: Vec<Row>,
}

impl Record {
    pub(crate) const FORMAT: u32 = 1;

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
        Ok(())
    }

    /// The rows in groups that raced together: the same mazes on the same threads.
    pub fn groups(&self) -> impl Iterator<Item = &[Row]> {
        self.results.chunk_by(|one, other| one.group() == other.group())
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

/// Part `number` of `of` equal parts of a run. As text it is `K/N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Shard {
    /// Counted from 1.
    pub number: u64,
    /// How many parts there are.
    pub of: u64,
}

impl Shard {
    /// This shard's part of `indices`.
    pub fn part_of(self, indices: Range<u64>) -> Range<u64> {
        let count = u128::from(indices.end.saturating_sub(indices.start));
        let cut =
            |parts: u64| indices.start + (count * u128::from(parts) / u128::from(self.of)) as u64;
        cut(self.number - 1)..cut(self.number)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.split_once('/')
            .and_then(|(number, of)| {
                Some(Self { number: number.parse().ok()?, of: of.parse().ok()? })
            })
            .filter(|shard| (1..=shard.of).contains(&shard.number))
            .ok_or_else(|| {
                Error::Invalid(format!("{text:?} is not a shard; write K/N, with K from 1 to N"))
            })
    }
}

/// One solver's result on one batch of mazes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Row {
    /// The workload as it was spelled, or the name given to a set of mazes.
    pub workload: String,
    /// What identifies the mazes: the normalised workload, or `input:` and a hash of them.
    pub source: String,
    /// The most rows in a maze.
    pub rows: usize,
    /// The most columns in a maze.
    pub cols: usize,
    /// The indices of the mazes.
    pub indices: Range<u64>,
    /// The threads that shared the work.
    pub threads: usize,
    /// The solver, as it was spelled.
    pub solver: String,
    /// Whether the solver promises the canonical path.
    pub canonical: bool,
    /// The mazes given to the solver.
    pub mazes: u64,
    /// Those for which it gave a path.
    pub solved: u64,
    /// Those for which its answer was wrong.
    pub mismatches: u64,
    /// The first of those.
    pub first_mismatch: Option<Mismatch>,
    /// A sum of hashes of its answers, which does not depend on threads or shards.
    #[serde(with = "hexadecimal")]
    pub digest: u64,
    /// The time of all threads together, over the mazes.
    pub ns_per_maze: f64,
    /// The mazes, over the time on the wall.
    pub mazes_per_second: f64,
    /// The most cells taken from the queue for one maze, among the first 1,000.
    pub peak_expanded: Option<usize>,
    /// The longest queue, among the first 1,000 mazes.
    pub peak_queue: Option<usize>,
    /// The most heap memory that one thread's solver held.
    pub scratch_bytes: Option<usize>,
    pub(crate) samples: Samples,
}

impl Row {
    /// Whether every answer was right. If not, the times do not count.
    pub fn is_verified(&self) -> bool {
        self.mismatches == 0
    }

    fn group(&self) -> (&str, usize, usize, usize) {
        (&self.workload, self.rows, self.cols, self.threads)
    }

    /// The mazes a second, with their interval.
    #[doc(hidden)]
    pub fn throughput(&self) -> Estimate {
        let value = if self.is_verified() { self.mazes_per_second } else { 0.0 };
        Estimate { value, ..self.samples.mazes_per_second() }
    }

    /// How many times faster this is than `other` of the same group, if both were right.
    pub fn speed_against(&self, other: &Self) -> Option<Estimate> {
        let value = other.ns_per_maze / self.ns_per_maze;
        (self.is_verified() && other.is_verified())
            .then(|| Estimate { value, ..self.samples.speed_against(&other.samples) })
    }

    fn append(&mut self, later: &Self) {
        self.indices.end = later.indices.end;
        self.mazes += later.mazes;
        self.solved += later.solved;
        self.mismatches += later.mismatches;
        self.first_mismatch = self.first_mismatch.take().or_else(|| later.first_mismatch.clone());
        self.digest = self.digest.wrapping_add(later.digest);
        self.peak_expanded = self.peak_expanded.max(later.peak_expanded);
        self.peak_queue = self.peak_queue.max(later.peak_queue);
        self.scratch_bytes = self.scratch_bytes.max(later.scratch_bytes);
        self.samples.append(&later.samples);
        self.sum_up();
    }

    /// Brings the figures that are derived from the samples up to date.
    pub(crate) fn sum_up(&mut self) {
        self.ns_per_maze = self.samples.ns_per_maze().value;
        self.mazes_per_second = self.samples.mazes_per_second().value;
    }
}

/// JSON readers round large numbers.
mod hexadecimal {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub(super) fn serialize<S: Serializer>(digest: &u64, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{digest:016x}"))
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
        u64::from_str_radix(&String::deserialize(deserializer)?, 16).map_err(D::Error::custom)
    }
}
