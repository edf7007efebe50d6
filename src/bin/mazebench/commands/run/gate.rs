//! `run --fail-above`: which rows are judged, and against what.

use anyhow::{Context, Result, ensure};
use mazebench::race::{
    Estimate, Record, Row,
    table::{baseline, comparison, group_name},
};

use super::Run;
use crate::{console, gate::judge, status::Status};

#[derive(Clone, Copy)]
pub(super) struct Gate {
    percent: f64,
    /// How many entrants the user named. They are the last rows of each group, and the rows before
    /// them are those that race by default.
    named: usize,
}

impl Run {
    /// The gate that was asked for, if it is clear what it compares with what. `solvers` counts the
    /// built-in solvers that race.
    pub(super) fn gate(&self, solvers: usize) -> Result<Option<Gate>> {
        let Some(percent) = self.fail_above else { return Ok(None) };
        let programs = self.dir.len() + self.program.len();
        let named = programs + if self.solver.is_empty() { 0 } else { solvers };
        ensure!(
            named > 0,
            "--fail-above judges the solvers that you name; name them with --solver, --dir or --program"
        );
        // A single program is held to `vecdeque`, and later ones to the first folder.
        let has_clear_baseline = if self.dir.is_empty() { programs < 2 } else { programs > 1 };
        ensure!(
            self.baseline.is_some() || has_clear_baseline,
            "--fail-above must know what to compare with what; name the old one with --baseline NAME"
        );
        Ok(Some(Gate { percent, named }))
    }
}

impl Gate {
    /// Whether more mazes would change nothing.
    pub(super) fn is_decided(self, group: &[Row]) -> bool {
        let worst = self.statuses(group).map(|(_, status)| status).max();
        worst != Some(Status::Undecided) || !group.iter().all(Row::is_verified)
    }

    /// Says what each row was compared with, and how that came out.
    pub(super) fn conclude(self, record: &Record) -> Result<Status> {
        let (percent, mut worst) = (self.percent, None);
        for group in record.groups() {
            for (row, status) in self.statuses(group) {
                let outcome = match status {
                    Status::Passed => format!("which is within --fail-above {percent}"),
                    Status::Failed => format!("which is past --fail-above {percent}"),
                    Status::Undecided => format!(
                        "which may be on either side of --fail-above {percent}. A quieter machine, \
                         a longer --max-time or a wider limit would settle it"
                    ),
                };
                let (mazes, speed) = (group_name(row), comparison(row, baseline(group)));
                console::say(status.label(), format_args!("{mazes}: {speed}, {outcome}"));
                worst = worst.max(Some(status));
            }
        }
        worst.context("--fail-above judged nothing; it needs a solver besides the baseline")
    }

    fn statuses(self, group: &[Row]) -> impl Iterator<Item = (&Row, Status)> {
        let baseline = baseline(group);
        let judged = group[group.len() - self.named..].iter();
        judged.filter(|row| row.solver != baseline.solver).map(move |row| {
            let was_timed = !row.was_too_busy() && !baseline.was_too_busy();
            let slowdown = baseline.speed_against(row).filter(|_| was_timed);
            (row, judge(slowdown.and_then(Estimate::interval), self.percent))
        })
    }
}
