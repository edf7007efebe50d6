//! What changed between two records.
//!
//! A machine's speed drifts from run to run, and drags every solver with it. So a solver is judged
//! by its time relative to a control in the same race, which is a solver whose code does not change.

mod forms;

use mazebench::race::{Record, Row};

use super::{Saved, table::group_name};
use crate::{
    gate::{Interval, judge},
    status::Status,
};

/// The built-in solvers that can serve as a control, the best first.
const CONTROLS: [&str; 2] = ["reference", "vecdeque"];
/// Between two runs on a shared machine, a time can move by this factor for no reason. With no control
/// to show the drift, an interval must allow for all of that.
const MOST_DRIFT: f64 = 4.0 / 3.0;

/// What counts as a failure, besides wrong or changed answers.
#[derive(Clone, Copy)]
pub struct Gate {
    /// The most percent by which a solver may have slowed.
    pub fail_above: Option<f64>,
    /// A result that only the old record has.
    pub strict: bool,
}

/// The differences between two records.
#[derive(Default)]
pub struct Comparison<'a> {
    /// One for each result that both have.
    changes: Vec<Change<'a>>,
    /// The results that only one has, each with the name of its record.
    unmatched: Vec<(&'a str, &'a Row)>,
    /// Why the times may not be comparable.
    pub warnings: Vec<String>,
    /// What failed or is undecided.
    pub problems: Vec<(Status, String)>,
}

struct Change<'a> {
    then: &'a Row,
    now: &'a Row,
    /// The control, in the old record and in the new.
    control: Option<(&'a Row, &'a Row)>,
    /// The new time over the old, without the control's drift.
    ratio: Option<f64>,
    interval: Option<Interval>,
    verdict: &'static str,
}

/// A row, with the group and the record that it is from.
#[derive(Clone, Copy)]
struct RecordedRow<'a> {
    record: &'a Record,
    group: &'a [Row],
    row: &'a Row,
}

pub fn compare<'a>(old: &'a Saved, new: &'a Saved, gate: Gate) -> Comparison<'a> {
    let mut comparison =
        Comparison { warnings: differences(&old.record, &new.record), ..Comparison::default() };
    for saved in [old, new].into_iter().filter(|saved| saved.record.interrupted) {
        comparison.warn(&format!("{} was interrupted, and holds only part of its run", saved.name));
    }
    let mut olds: Vec<RecordedRow> = entries(&old.record).collect();
    for now in entries(&new.record) {
        if !now.row.is_verified() {
            comparison.fail(format!("{} gave wrong answers in {}", name(now.row), new.name));
        }
        match olds.iter().position(|then| then.key() == now.key()) {
            Some(position) => comparison.add(olds.remove(position), now, gate),
            None => comparison.unmatched.push((&new.name, now.row)),
        }
    }
    for then in olds {
        comparison.unmatched.push((&old.name, then.row));
        if gate.strict {
            comparison.fail(format!("{} is missing from {}", name(then.row), new.name));
        } else if gate.fail_above.is_some() {
            let advice = "run it again, or fail it with --strict";
            comparison.doubt(format!("{} is missing from {}; {advice}", name(then.row), new.name));
        }
    }
    if gate.strict && new.record.interrupted {
        comparison.fail(format!("mazes are missing from {}, as it was interrupted", new.name));
    }
    if comparison.changes.is_empty() {
        comparison.warn("the records have no result in common, so nothing was compared");
    }
    comparison
}

fn entries(record: &Record) -> impl Iterator<Item = RecordedRow<'_>> {
    record
        .groups()
        .flat_map(move |group| group.iter().map(move |row| RecordedRow { record, group, row }))
}

fn name(row: &Row) -> String {
    format!("{} on {}", row.solver, group_name(row))
}

fn percent(ratio: f64) -> String {
    format!("{:+.1}%", (ratio - 1.0) * 100.0)
}

impl<'a> RecordedRow<'a> {
    fn key(self) -> (&'a str, usize, usize, usize, &'a str) {
        (&self.row.source, self.row.rows, self.row.cols, self.row.threads, &self.row.solver)
    }

    /// A user's program may have any name, but it is never a control.
    fn built_in(self, solver: &str) -> Option<&'a Row> {
        self.group.iter().find(|row| row.solver == solver && !row.is_program() && row.is_verified())
    }

    fn must_answer_like(self, other: Self) -> bool {
        let (ours, theirs) = (&self.record.config, &other.record.config);
        (ours.seed, &ours.ends, &ours.order, &self.row.indices)
            == (theirs.seed, &theirs.ends, &theirs.order, &other.row.indices)
            && self.row.canonical
            && other.row.canonical
    }
}

impl<'a> Comparison<'a> {
    /// Whether both records have a result, besides a control's.
    pub fn has_judged(&self) -> bool {
        self.changes.iter().any(|change| !change.is_control())
    }

    fn add(&mut self, then: RecordedRow<'a>, now: RecordedRow<'a>, gate: Gate) {
        if then.row.indices != now.row.indices {
            self.warn("the indices or counts of the mazes differ");
        }
        let (mut change, solver) = (Change::new(then, now), name(now.row));
        if now.must_answer_like(then) && now.row.digest != then.row.digest {
            change.verdict = "ANSWERS DIFFER";
            self.fail(format!(
                "{solver} gave different answers to the same mazes: its digest differs"
            ));
        } else if let Some(limit) = gate.fail_above.filter(|_| !change.is_control()) {
            let by = change.ratio.map(percent).unwrap_or_default();
            match judge(change.interval, limit) {
                Status::Failed => {
                    change.verdict = "REGRESSION";
                    self.fail(format!("{solver} slowed down by {by}"));
                }
                Status::Undecided if now.row.is_verified() => self.doubt(format!(
                    "{solver} may be on either side of --fail-above {limit}: {}",
                    change.remedy()
                )),
                _ => {}
            }
        }
        self.changes.push(change);
    }

    fn fail(&mut self, message: String) {
        self.problems.push((Status::Failed, message));
    }

    fn doubt(&mut self, message: String) {
        self.problems.push((Status::Undecided, message));
    }

    fn warn(&mut self, warning: &str) {
        if !self.warnings.iter().any(|known| known == warning) {
            self.warnings.push(warning.to_owned());
        }
    }
}

impl<'a> Change<'a> {
    fn new(then: RecordedRow<'a>, now: RecordedRow<'a>) -> Self {
        let control = CONTROLS.iter().find_map(|name| then.built_in(name).zip(now.built_in(name)));
        let mut change = Self {
            then: then.row,
            now: now.row,
            control,
            ratio: None,
            interval: None,
            verdict: "",
        };
        if let Some((ratio, interval)) = change.measure().filter(|_| !change.is_control()) {
            let mut timed = [(then.row, now.row)].into_iter().chain(control);
            let was_too_busy = timed.any(|(then, now)| then.was_too_busy() || now.was_too_busy());
            let is_alike = conditions(then.record) == conditions(now.record);
            change.ratio = Some(ratio);
            change.interval = interval.filter(|_| is_alike && !was_too_busy);
            change.verdict = match change.interval {
                _ if was_too_busy => "too busy",
                _ if !is_alike => "not comparable",
                None => "too few rounds",
                Some((low, _)) if low > 1.0 => "slower",
                Some((_, high)) if high < 1.0 => "faster",
                Some(_) => "no clear change",
            };
        } else {
            change.verdict = match (now.row.is_verified(), change.is_control()) {
                (false, _) => "WRONG",
                (_, true) => "baseline",
                _ => "-",
            };
        }
        change
    }

    /// The new time over the old, with its interval. There is none if either had a wrong answer.
    fn measure(&self) -> Option<(f64, Option<Interval>)> {
        if let Some((earlier, later)) = self.control {
            let ratio = self.then.speed_against(earlier)?.over(self.now.speed_against(later)?);
            return Some((ratio.value, ratio.interval()));
        }
        let ratio = self.now.speed_against(self.then)?;
        let (ratio, has_enough_samples) = (ratio.value.recip(), ratio.interval().is_some());
        Some((ratio, has_enough_samples.then_some((ratio / MOST_DRIFT, ratio * MOST_DRIFT))))
    }

    fn is_control(&self) -> bool {
        self.control.is_some_and(|(_, control)| control.solver == self.now.solver)
    }

    /// The control's new time over its old, which is put down to the machine.
    fn drift(&self) -> Option<f64> {
        self.control.map(|(then, now)| now.ns_per_maze / then.ns_per_maze)
    }

    /// What would settle a gate that this change leaves undecided.
    fn remedy(&self) -> &'static str {
        match (self.interval, self.control) {
            (None, _) => {
                "it has no interval. That needs right answers to 10 mazes or more in both runs, with the \
                 same ends and build, on the same kind of machine, and not too busy"
            }
            (_, None) => "nothing shows the machine's drift; add --solver reference to both runs",
            _ => "race more mazes, widen the limit, or race both builds in one run",
        }
    }
}

/// If any of these differ, a change in a time says nothing about the solver's code.
fn conditions(Record { machine, config, .. }: &Record) -> (&str, bool, &str) {
    (&machine.cpu, machine.debug, &config.ends)
}

fn differences(old: &Record, new: &Record) -> Vec<String> {
    let facts = |Record { machine, config, format, .. }: &Record| {
        [
            ("machine's CPU", machine.cpu.clone()),
            ("machine's number of cores", machine.cores.to_string()),
            ("machine's system", machine.os.clone()),
            ("instruction set (isa)", machine.isa.clone()),
            ("compiler", machine.rustc.clone()),
            ("build", if machine.debug { "debug" } else { "release" }.to_owned()),
            ("method of timing", format!("that of format {format}")),
            ("seed", config.seed.to_string()),
            ("choice of ends", config.ends.clone()),
            ("move order", config.order.clone()),
        ]
    };
    let pairs = facts(old).into_iter().zip(facts(new)).filter(|(old, new)| old != new);
    pairs.map(|((fact, old), (_, new))| format!("the {fact} differs: {old}, then {new}")).collect()
}
