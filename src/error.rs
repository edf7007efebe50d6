//! What the library refuses, and why.

/// Bad input to the library. The message names the cause and, where there is one, the remedy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A name, number or drawing that cannot be read, or a value that makes no sense.
    #[error("{0}")]
    Invalid(String),
    /// A size or count past a stated limit.
    #[error("{0}")]
    Limit(String),
    /// A `solvable` workload that kept drawing mazes without a path.
    #[error("{0}")]
    Unsolvable(String),
    /// Something that this machine cannot provide, such as an instruction set or threads.
    #[error("{0}")]
    Unavailable(String),
    /// A file that cannot be read at all.
    #[error("{0}")]
    Unreadable(String),
    /// A fault in mazebench itself: the answer that solvers were to be held to failed its own check.
    #[error("a fault in mazebench: {0}")]
    Unproved(String),
}

impl Error {
    pub(crate) fn unknown(
        kind: &str,
        name: &str,
        known: impl IntoIterator<Item = impl ToString>,
    ) -> Self {
        let known: Vec<String> = known.into_iter().map(|name| name.to_string()).collect();
        Self::Invalid(format!("unknown {kind} {name:?}; the known ones are {}", known.join(", ")))
    }
}
