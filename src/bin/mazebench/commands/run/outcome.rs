//! What a run says on stderr once it is over, and whether it passes.

use anyhow::{Result, ensure};
use mazebench::{
    race::{
        Record, Row,
        table::{baseline, comparison, group_name},
    },
    support::units::counted,
    verify::{Fault, Mismatch},
};

use super::Run;
use crate::{console, finding::Finding};

impl Run {
    pub(super) fn conclude(&self, record: &Record) -> Result<Finding> {
        for row in &record.results {
            if let Some(mismatch) = &row.first_mismatch {
                console::say("error", self.describe(record, row, mismatch));
            }
        }
        if record.interrupted {
            console::warn("interrupted; the record holds only the mazes that were finished");
            return Ok(Finding::Failed);
        }
        if let Some(percent) = self.precision {
            record.groups().for_each(|group| self.report_precision(group, percent));
        }
        match self.fail_above {
            Some(percent) if record.is_verified() => self.gate(record, percent),
            _ => Ok(Finding::clean_if(record.is_verified())),
        }
    }

    fn report_precision(&self, group: &[Row], wanted: f64) {
        let margins = group
            .iter()
            .filter_map(Row::speed)
            .map(|speed| speed.margin().unwrap_or(f64::INFINITY));
        let Some(widest) = margins.reduce(f64::max) else { return };
        let (name, mazes) = (group_name(&group[0]), counted(baseline(group).mazes, "maze"));
        if widest <= wanted {
            console::say(
                "note",
                format_args!("{name}: reached a precision of {wanted}% on {mazes}"),
            );
        } else {
            let reached =
                if widest.is_finite() { format!("{widest:.2}%") } else { "no interval".to_owned() };
            console::warn(format_args!(
                "{name}: stopped at --max-time {:?} with {reached}, short of a precision of {wanted}%",
                self.max_time
            ));
        }
    }

    /// Fails a named solver if even the kind end of its interval is too slow.
    fn gate(&self, record: &Record, percent: f64) -> Result<Finding> {
        let names_reference =
            self.solver.iter().any(|name| ["reference", "all"].contains(&name.trim()));
        let (mut judged, mut failed) = (0, 0);
        for group in record.groups() {
            for row in group.iter().filter(|row| names_reference || row.solver != "reference") {
                let Some((_, high)) = row.speed().and_then(|speed| speed.interval()) else {
                    continue;
                };
                judged += 1;
                if high.recip() > 1.0 + percent / 100.0 {
                    failed += 1;
                    let (name, slowdown) = (group_name(row), comparison(row, baseline(group)));
                    console::say(
                        "error",
                        format_args!("{name}: {slowdown}, which is past --fail-above {percent}"),
                    );
                }
            }
        }
        ensure!(
            judged > 0,
            "--fail-above judged nothing; it needs a solver besides the baseline, and --count 10 or more"
        );
        Ok(Finding::clean_if(failed == 0))
    }

    fn describe(&self, record: &Record, row: &Row, mismatch: &Mismatch) -> String {
        let mut words = match &self.input {
            Some(path) => {
                [vec!["--input".to_owned(), path.display().to_string()], self.reading.words()]
                    .concat()
            }
            None => {
                let (size, seed) =
                    (format!("{}x{}", row.rows, row.cols), record.config.seed.to_string());
                let words = [
                    "--workload",
                    &row.workload,
                    "--size",
                    &size,
                    "--ends",
                    &record.config.ends,
                    "--seed",
                    &seed,
                ];
                words.map(str::to_owned).into()
            }
        };
        let (index, config) = (mismatch.index.to_string(), &record.config);
        let rest = [
            "--first",
            &index,
            "--count",
            "1",
            "--order",
            &config.order,
            "--isa",
            &record.machine.isa,
            "--solver",
            row.solver.split('#').next().unwrap_or_default(),
        ];
        words.extend(rest.map(str::to_owned));
        let remedy = match mismatch.fault {
            Fault::QueueFull => {
                "\n  the ring is full; give it more room with --solver ring:capacity=N (`stress queue` finds N)"
            }
            _ => "",
        };
        format!(
            "{} failed on {} of {} {} mazes, first with {mismatch}{remedy}\n  reproduce with: mazebench run {}",
            row.solver,
            row.mismatches,
            row.mazes,
            row.workload,
            console::shell_line(words)
        )
    }
}
