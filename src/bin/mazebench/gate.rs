//! The rule of `--fail-above`, which `run` and `compare` share.

use crate::status::Status;

/// The low and high ends of a slowdown, each as the new time over the old.
pub type Interval = (f64, f64);

/// A slowdown passes only if its whole interval is within `percent`, and fails only if the whole is
/// past that. With no interval there is no evidence either way.
pub fn judge(slowdown: Option<Interval>, percent: f64) -> Status {
    let limit = 1.0 + percent / 100.0;
    match slowdown {
        Some((_, high)) if high <= limit => Status::Passed,
        Some((low, _)) if low > limit => Status::Failed,
        _ => Status::Undecided,
    }
}

#[cfg(test)]
mod tests {
    use super::{Status::*, judge};

    #[test]
    fn only_an_interval_on_one_side_of_the_limit_decides() {
        let intervals = [Some((0.2, 1.04)), Some((1.06, 9.0)), Some((1.04, 1.06)), None];
        assert_eq!(intervals.map(|one| judge(one, 5.0)), [Passed, Failed, Undecided, Undecided]);
    }
}
