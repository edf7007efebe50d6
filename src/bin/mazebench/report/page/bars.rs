//! One group's throughput, as bars with their intervals.

use mazebench::{
    race::{Estimate, Row},
    support::units::{counted, rate},
};

use crate::report::table::{group_name, ranked};

pub(super) struct Bars<'a> {
    pub(super) title: String,
    pub(super) bars: Vec<Bar<'a>>,
}

/// Lengths are percentages of the longest.
pub(super) struct Bar<'a> {
    pub(super) solver: &'a str,
    pub(super) label: String,
    pub(super) is_wrong: bool,
    pub(super) length: f64,
    pub(super) interval: Option<(f64, f64)>,
}

impl<'a> Bars<'a> {
    pub(super) fn new(group: &'a [Row]) -> Self {
        // If the named solvers raced too, the heat map is the place for the twelve pairs.
        let has_named = group.iter().filter(|row| !row.solver.contains('+')).count() > 4;
        let mut rows = ranked(group);
        rows.retain(|row| {
            !(has_named && group.len() > 12 && row.solver.contains('+') && row.is_verified())
        });
        rows.sort_by(|one, other| other.throughput().value.total_cmp(&one.throughput().value));
        let reach = |rate: Estimate| {
            rate.interval().map_or(rate.value, |(_, high)| high.min(2.0 * rate.value))
        };
        let longest =
            rows.iter().map(|row| reach(row.throughput())).fold(f64::MIN_POSITIVE, f64::max);
        let percent = |value: f64| (value / longest * 1000.0).min(1000.0).round() / 10.0;
        let bar = |row: &'a Row| Bar {
            solver: &row.solver,
            label: if row.is_verified() {
                rate(row.mazes_per_second)
            } else {
                counted(row.mismatches, "fault")
            },
            is_wrong: !row.is_verified(),
            length: percent(row.throughput().value),
            interval: row.throughput().interval().map(|(low, high)| (percent(low), percent(high))),
        };
        Self { title: group_name(&group[0]), bars: rows.into_iter().map(bar).collect() }
    }
}
