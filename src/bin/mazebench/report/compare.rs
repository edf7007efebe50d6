//! What changed between two records.
//!
//! A machine's speed drifts from run to run, and drags every solver with it. So a solver is judged
//! by its time as a share of the reference's in the same rounds.

use mazebench::{
    race::{Estimate, Record, Row},
    support::units::duration,
};

use super::{Columns, Saved, table::group_name};

/// The differences between two records.
pub struct Comparison {
    /// A row for each result that both have.
    pub table: Columns,
    /// The results that only one has.
    pub unmatched: Vec<String>,
    /// Why the times may not be comparable.
    pub warnings: Vec<String>,
    /// Wrong or changed answers, and slowdowns past the threshold.
    pub failures: Vec<String>,
}

/// A slowdown fails if even the low end of its interval is above `fail_above` percent.
pub fn compare(old: &Saved, new: &Saved, fail_above: Option<f64>) -> Comparison {
    let mut comparison = Comparison {
        table: Columns::new(
            2,
            &["mazes", "solver", "old", "new", "change", "95% interval", "verdict"],
        ),
        unmatched: Vec::new(),
        warnings: differences(&old.record, &new.record),
        failures: Vec::new(),
    };
    let mut olds: Vec<Entry> = entries(&old.record).collect();
    for now in entries(&new.record) {
        if !now.row.is_verified() {
            comparison.failures.push(format!("{} gave wrong answers in {}", now.name(), new.name));
        }
        match olds.iter().position(|then| then.key() == now.key()) {
            Some(position) => comparison.add(&olds.remove(position), &now, fail_above),
            None => comparison.unmatched.push(format!("only in {}: {}", new.name, now.name())),
        }
    }
    comparison
        .unmatched
        .extend(olds.iter().map(|then| format!("only in {}: {}", old.name, then.name())));
    if comparison.table.rows().len() == 1 {
        comparison.warn("the records have no result in common, so nothing was compared");
    }
    comparison
}

struct Entry<'a> {
    record: &'a Record,
    row: &'a Row,
    /// Against the reference of its group.
    speed: Option<Estimate>,
}

fn entries(record: &Record) -> impl Iterator<Item = Entry<'_>> {
    record.groups().flat_map(move |group| {
        let reference = group.iter().find(|row| row.solver == "reference");
        group.iter().map(move |row| Entry {
            record,
            row,
            speed: reference.and_then(|reference| row.speed_against(reference)),
        })
    })
}

impl Entry<'_> {
    fn key(&self) -> (&str, usize, usize, usize, &str) {
        (&self.row.source, self.row.rows, self.row.cols, self.row.threads, &self.row.solver)
    }

    fn name(&self) -> String {
        format!("{} on {}", self.row.solver, group_name(self.row))
    }

    fn must_answer_like(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.record.config, &other.record.config);
        (ours.seed, &ours.ends, &ours.order, &self.row.indices)
            == (theirs.seed, &theirs.ends, &theirs.order, &other.row.indices)
            && self.row.canonical
            && other.row.canonical
    }
}

impl Comparison {
    fn add(&mut self, then: &Entry, now: &Entry, fail_above: Option<f64>) {
        if then.row.indices != now.row.indices {
            self.warn("the indices or counts of the mazes differ");
        }
        let is_reference = now.row.solver == "reference";
        let change =
            then.speed.zip(now.speed).filter(|_| !is_reference).map(|(then, now)| then.over(now));
        let interval = change.and_then(Estimate::interval);
        let percent = |ratio: f64| format!("{:+.1}%", (ratio - 1.0) * 100.0);

        let verdict = match (change, interval) {
            _ if now.must_answer_like(then) && now.row.digest != then.row.digest => {
                self.failures.push(format!(
                    "{} gave different answers to the same mazes: its digest differs",
                    now.name()
                ));
                "ANSWERS DIFFER"
            }
            _ if !now.row.is_verified() => "WRONG",
            (None, _) => {
                if is_reference {
                    "baseline"
                } else {
                    "-"
                }
            }
            (Some(_), None) => {
                self.warn("some results have too few rounds for an interval, and cannot fail; use --count 10 or more");
                "too few rounds"
            }
            (Some(change), Some((low, _)))
                if fail_above.is_some_and(|limit| low > 1.0 + limit / 100.0) =>
            {
                self.failures.push(format!(
                    "{} slowed down by {}",
                    now.name(),
                    percent(change.value)
                ));
                "REGRESSION"
            }
            (Some(change), _) if !change.differs_from_one() => "no clear change",
            (Some(change), _) => {
                if change.value > 1.0 {
                    "slower"
                } else {
                    "faster"
                }
            }
        };
        self.table.push([
            group_name(now.row),
            now.row.solver.clone(),
            duration(then.row.ns_per_maze),
            duration(now.row.ns_per_maze),
            change.map_or("-".to_owned(), |change| percent(change.value)),
            interval.map_or("-".to_owned(), |(low, high)| {
                format!("{} to {}", percent(low), percent(high))
            }),
            verdict.to_owned(),
        ]);
    }

    fn warn(&mut self, warning: &str) {
        if !self.warnings.iter().any(|known| known == warning) {
            self.warnings.push(warning.to_owned());
        }
    }
}

fn differences(old: &Record, new: &Record) -> Vec<String> {
    let facts = |Record { machine, config, .. }: &Record| {
        [
            ("machine's CPU", machine.cpu.clone()),
            ("machine's number of cores", machine.cores.to_string()),
            ("machine's system", machine.os.clone()),
            ("instruction set (isa)", machine.isa.clone()),
            ("compiler", machine.rustc.clone()),
            ("build", if machine.debug { "debug" } else { "release" }.to_owned()),
            ("seed", config.seed.to_string()),
            ("choice of ends", config.ends.clone()),
            ("move order", config.order.clone()),
        ]
    };
    let pairs = facts(old).into_iter().zip(facts(new)).filter(|(old, new)| old != new);
    pairs.map(|((fact, old), (_, new))| format!("the {fact} differs: {old}, then {new}")).collect()
}
