//! The three ways in which a command can end, and their exit codes.

use std::process::ExitCode;

/// What a command that ran to its end has shown.
///
/// A failure outranks a doubt, and a doubt outranks a pass, so the status of several results is
/// their maximum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// The work is done, and whatever was under test was shown to pass.
    Passed,
    /// The evidence shows neither a pass nor a failure.
    Undecided,
    /// Something under test was shown to fail or to regress.
    Failed,
}

impl Status {
    pub fn passed_if(has_passed: bool) -> Self {
        if has_passed { Self::Passed } else { Self::Failed }
    }

    /// What stands before a message about a result that has this status.
    pub fn label(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Undecided => "undecided",
            Self::Failed => "error",
        }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        // Code 2 is for bad usage or input, which is an error and not a status.
        Self::from(match status {
            Status::Passed => 0,
            Status::Failed => 1,
            Status::Undecided => 3,
        })
    }
}
