//! The difference between exit codes 0 and 1.

/// What a command that ran to its end has found.
pub enum Finding {
    Clean,
    /// Something under test failed or regressed.
    Failed,
}

impl Finding {
    pub fn clean_if(is_clean: bool) -> Self {
        if is_clean { Self::Clean } else { Self::Failed }
    }
}
