//! One group's throughput, as bars.

use mazebench::{race::Row, support::units::rate};

use crate::report::table::group_name;

pub(super) struct Bars<'a> {
    pub(super) title: String,
    pub(super) bars: Vec<Bar<'a>>,
}

pub(super) struct Bar<'a> {
    pub(super) solver: &'a str,
    pub(super) label: String,
    /// In percent of the longest. A solver that was wrong has none.
    pub(super) length: Option<f64>,
}

impl<'a> Bars<'a> {
    pub(super) fn new(group: &'a [Row]) -> Self {
        let throughput = |row: &Row| row.is_verified().then_some(row.mazes_per_second);
        let mut rows: Vec<&Row> = group.iter().collect();
        rows.sort_by(|one, other| {
            throughput(other).unwrap_or(0.0).total_cmp(&throughput(one).unwrap_or(0.0))
        });
        let longest = rows[0].mazes_per_second;
        let bar = |row: &'a Row| Bar {
            solver: &row.solver,
            label: throughput(row).map_or("wrong".to_owned(), rate),
            length: throughput(row).map(|value| (value / longest * 1000.0).round() / 10.0),
        };
        Self { title: group_name(&group[0]), bars: rows.into_iter().map(bar).collect() }
    }
}
