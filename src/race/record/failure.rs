//! How an outside program dropped out of a race.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A way in which a program stops giving answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Failure {
    /// It ended, or was killed.
    Crash,
    /// It ran out of stack.
    StackOverflow,
    /// It was silent for too long.
    Timeout,
    /// It broke the protocol.
    BadOutput,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// A program's failure, and what is known of its cause. It displays as one line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Dropout {
    /// What kind it was.
    pub failure: Failure,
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
