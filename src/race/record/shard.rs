//! One of several equal parts of a run.

use std::{fmt, ops::Range, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::Error;

/// Part `number` of `of` equal parts of a run. As text it is `K/N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Shard {
    /// Counted from 1.
    pub number: u64,
    /// How many parts there are.
    pub of: u64,
}

/// Far more files than a folder is good for.
const MOST_SHARDS: u64 = 1 << 24;

impl Shard {
    pub(super) fn checked(self) -> Result<Self, Error> {
        if self.of > MOST_SHARDS {
            Err(Error::Limit(format!("{} shards are past the limit of {MOST_SHARDS}", self.of)))
        } else if (1..=self.of).contains(&self.number) {
            Ok(self)
        } else {
            Err(not_a_shard(&self.to_string()))
        }
    }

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
            .ok_or_else(|| not_a_shard(text))?
            .checked()
    }
}

fn not_a_shard(text: &str) -> Error {
    Error::Invalid(format!("{text:?} is not a shard; write K/N, with K from 1 to N"))
}
