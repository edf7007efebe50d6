//! How an outside program dropped out of a race.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::verify::Fault;

/// A program's failure, and what is known of its cause. It displays as one line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Dropout {
    /// What kind it was.
    pub failure: Fault,
    /// The index of the maze that causes it, if one does.
    #[serde(rename = "failure_index")]
    pub index: Option<u64>,
    /// What happened.
    #[serde(rename = "failure_detail")]
    pub detail: String,
}

impl fmt::Display for Dropout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = self.index.map(|index| format!(" on maze {index}")).unwrap_or_default();
        write!(f, "{}{place}: {}", self.failure, self.detail)
    }
}
