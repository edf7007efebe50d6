//! The difference between exit codes 0 and 1.

/// What a command that ran to its end has found.
pub enum Status {
    Passed,
    /// Something under test failed or regressed.
    Failed,
}

impl Status {
    pub fn passed_if(has_passed: bool) -> Self {
        if has_passed { Self::Passed } else { Self::Failed }
    }
}
