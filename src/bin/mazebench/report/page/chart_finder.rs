//! Finding the groups of a record that differ only in size, in density or in threads.

use std::collections::BTreeMap;

use mazebench::{
    generators::Workload,
    race::{Record, Row},
    support::units::counted,
};

use super::chart::{Axis, Chart, Stop};
use crate::report::Saved;

pub(super) fn charts(records: &[Saved]) -> Vec<Chart> {
    let mut charts: Vec<Chart> =
        records.iter().flat_map(|saved| charts_of(&saved.record)).collect();
    // Any run of both `sparse` and `random` varies density, which says nothing beside a real sweep.
    let has_sweep = charts.iter().any(|chart| chart.axis == Axis::Density && chart.stops > 2);
    charts.retain(|chart| !(has_sweep && chart.axis == Axis::Density && chart.stops == 2));
    charts
}

fn charts_of(record: &Record) -> Vec<Chart> {
    let threads = |row: &Row| counted(row.threads as u64, "thread");
    let size = |row: &Row| format!("{}x{}", row.rows, row.cols);
    let by_size = sweep(record, Axis::Size, |row| {
        Some((
            format!("{}, {}", row.workload, threads(row)),
            (row.rows as f64) * (row.cols as f64),
            size(row),
        ))
    });
    let by_density = sweep(record, Axis::Density, |row| {
        let workload: Workload = row.source.parse().ok()?;
        let (family, density) = (workload.family(), workload.density()?);
        let solvable = if workload.is_solvable() { ":solvable" } else { "" };
        let common = format!("{family}{solvable} {}, {}", size(row), threads(row));
        Some((common, density, density.to_string()))
    });
    let by_threads = sweep(record, Axis::Threads, |row| {
        Some((
            format!("{} {}", row.workload, size(row)),
            row.threads as f64,
            row.threads.to_string(),
        ))
    });
    by_size.into_iter().chain(by_density).chain(by_threads).collect()
}

/// `place` gives what a group has in common with the rest of its chart, its position, and its label.
fn sweep(
    record: &Record,
    axis: Axis,
    place: impl Fn(&Row) -> Option<(String, f64, String)>,
) -> Vec<Chart> {
    let mut groups: BTreeMap<String, Vec<Stop>> = BTreeMap::new();
    for group in record.groups() {
        if let Some((common, position, label)) = place(&group[0]) {
            groups.entry(common).or_default().push((position, label, group));
        }
    }
    let charts = groups.into_iter().filter_map(|(common, mut stops)| {
        stops.sort_by(|one, other| one.0.total_cmp(&other.0));
        stops.dedup_by(|one, other| one.0 == other.0);
        (stops.len() > 1).then(|| Chart::new(axis, &common, &stops))
    });
    charts.collect()
}
