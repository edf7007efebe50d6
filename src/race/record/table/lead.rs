//! The answer to the question that a race was run for, in a sentence or two.

use super::{baseline, ranked, ratio};
use crate::race::{Estimate, Row};

/// The sentences above a group's table.
pub fn lead(group: &[Row]) -> Vec<String> {
    let baseline = baseline(group);
    let all = Leaders::among(group, |_| true);
    let queues = Leaders::of_queues(group);
    let is_a_queue = all.as_ref().is_some_and(|all| all.fastest.parts().is_some());
    let all = all.filter(|_| !(is_a_queue && queues.is_some()));
    let mut lines = Vec::new();
    for (question, leaders) in [("Which queue?", queues), ("Fastest:", all)] {
        if let Some(leaders) = leaders {
            lines.push(format!("{question} {}.", leaders.verdict(baseline)));
            lines.extend(leaders.rivals(baseline).map(|rivals| format!("  {rivals}.")));
        }
    }
    lines
}

/// The fastest of some rows, and those that cannot be told from it.
pub struct Leaders<'a> {
    /// By time per maze.
    pub fastest: &'a Row,
    /// The next fastest first.
    pub level: Vec<&'a Row>,
    runner_up: &'a Row,
}

impl<'a> Leaders<'a> {
    /// Among the rows that are `wanted` and were right, if there are two.
    pub fn among(group: &'a [Row], wanted: impl Fn(&Row) -> bool) -> Option<Self> {
        let mut rows = ranked(group);
        rows.retain(|row| row.is_verified() && wanted(row));
        let (&fastest, rest) = rows.split_first()?;
        let is_level =
            |row: &&Row| !fastest.speed_against(row).is_some_and(Estimate::differs_from_one);
        Some(Self {
            fastest,
            level: rest.iter().copied().filter(is_level).collect(),
            runner_up: rest.first()?,
        })
    }

    /// Among the rows that differ only in queue and visited set.
    pub fn of_queues(group: &'a [Row]) -> Option<Self> {
        Self::among(group, |row| row.parts().is_some())
    }

    /// The fastest against the baseline, or against the next if it is the baseline.
    pub fn verdict(&self, baseline: &Row) -> String {
        comparison(self.fastest, self.foil(baseline))
    }

    /// Those that are level with the fastest, and that the verdict leaves out.
    pub fn rivals(&self, baseline: &Row) -> Option<String> {
        let foil = self.foil(baseline);
        let rivals: Vec<&Row> =
            self.level.iter().copied().filter(|row| row.solver != foil.solver).collect();
        let bounds = rivals.iter().map(|row| bound(self.fastest.speed_against(row)?));
        let bound = bounds.collect::<Option<Vec<f64>>>()?.into_iter().reduce(f64::max)?;
        let names: Vec<&str> = rivals.iter().take(3).map(|row| row.solver.as_str()).collect();
        let more = if rivals.len() > 3 {
            format!(" and {} more", rivals.len() - 3)
        } else {
            String::new()
        };
        Some(format!("Level with it, within {}: {}{more}", percent(bound), names.join(", ")))
    }

    fn foil<'b>(&'b self, baseline: &'b Row) -> &'b Row {
        let can_serve = baseline.is_verified() && baseline.solver != self.fastest.solver;
        if can_serve { baseline } else { self.runner_up }
    }
}

/// Such as `ring is 3.1% faster than vecdeque (2.6% to 3.5%)`. Both must have been right.
pub fn comparison(row: &Row, other: &Row) -> String {
    let (name, other_name) = (&row.solver, &other.solver);
    let Some((speed, (low, high))) =
        row.speed_against(other).and_then(|speed| Some((speed, speed.interval()?)))
    else {
        return format!(
            "{name} and {other_name} had too few mazes to be told apart; race 10 or more"
        );
    };
    let (way, [value, least, most]) = if speed.value > 1.0 {
        ("faster", [speed.value, low, high])
    } else {
        ("slower", [speed.value, high, low].map(f64::recip))
    };
    match bound(speed) {
        Some(bound) if !speed.differs_from_one() => {
            format!("{name} is within {} of {other_name}", percent(bound))
        }
        _ if value < 2.0 => {
            let [value, least, most] = [value, least, most].map(percent);
            format!("{name} is {value} {way} than {other_name} ({least} to {most})")
        }
        _ => {
            let [value, least, most] = [value, least, most].map(ratio);
            format!("{name} is {value} times {way} than {other_name} ({least} to {most})")
        }
    }
}

/// The largest ratio, either way round, that the interval allows.
fn bound(speed: Estimate) -> Option<f64> {
    speed.interval().map(|(low, high)| high.max(low.recip()))
}

/// How far a ratio lies above 1.
fn percent(ratio: f64) -> String {
    format!("{:.1}%", (ratio - 1.0) * 100.0)
}
