//! A record as ranked tables, one for each group.

mod lead;
#[cfg(test)]
mod tests;

use std::fmt;

pub use lead::{Finding, Question, comparison, lead};

use super::baseline_position;
use crate::verify::Fault;
use crate::{
    race::{Estimate, Record, Row},
    support::{
        Columns, printable,
        units::{bytes, counted, duration, grouped, rate, significant},
    },
};

impl Record {
    /// What the race showed, such as which queue is fastest, in sentences and without the tables.
    pub fn summary(&self) -> String {
        self.groups().map(group_summary).collect::<Vec<_>>().join("\n")
    }
}

fn group_summary(group: &[Row]) -> String {
    let lines = [title(group)].into_iter().chain(lead(group));
    lines.map(|line| printable(&line) + "\n").collect()
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", printable(&setting(self)))?;
        for group in self.groups() {
            write!(f, "\n{}{}", group_summary(group), table(group))?;
            if let Some(why) = explanations(group) {
                write!(f, "\n{why}")?;
            }
        }
        caveats(self).iter().try_for_each(|text| write!(f, "\n{}", wrapped(&printable(text))))
    }
}

/// The machine and the settings, in a line.
pub fn setting(record: &Record) -> String {
    let Record { machine, config, .. } = record;
    let mut text = format!("{}, {}; order {}", machine.cpu, machine.isa, config.order);
    if config.ends != "given" {
        text += &format!(", ends {}, seed {}", config.ends, config.seed);
    }
    if let Some(shard) = config.shard {
        text += &format!(", shard {shard}");
    }
    if machine.debug {
        text += " (debug build)";
    }
    if record.interrupted {
        text += "; INTERRUPTED, so this is only the part that finished";
    }
    text
}

/// What the intervals of a record do not cover.
pub fn caveats(record: &Record) -> Vec<String> {
    let about = |applies: fn(&Row) -> bool, sentence: fn(String) -> String| {
        let mut names: Vec<&str> = Vec::new();
        for row in record.results.iter().filter(|row| row.is_verified() && applies(row)) {
            names.extend((!names.contains(&&*row.solver)).then_some(&*row.solver));
        }
        (!names.is_empty()).then(|| sentence(names.join(", ")))
    };
    let busy = about(Row::was_too_busy, |names| {
        format!("The machine was too busy to time {names}. Close other programs, and race again.")
    });
    let placed_once = about(
        |row| row.placements() == 1,
        |names| {
            format!(
                "One placement only: {names}. An interval leaves out where the linker put such code, which can move a speed by several percent."
            )
        },
    );
    busy.into_iter().chain(placed_once).collect()
}

/// Lines no wider than a table.
fn wrapped(text: &str) -> String {
    let options = textwrap::Options::new(95)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, options) + "\n"
}

/// The mazes and threads of a group.
pub fn group_name(row: &Row) -> String {
    format!("{} {}x{}, {}", row.workload, row.rows, row.cols, counted(row.threads as u64, "thread"))
}

/// The line above a table.
pub fn title(group: &[Row]) -> String {
    let row = ranked(group)[0];
    let (mazes, solved) = (counted(row.mazes, "maze"), grouped(row.solved));
    format!("{}: {mazes}, {solved} with a path", group_name(row))
}

/// The fastest first, and those that gave a wrong answer last.
pub fn ranked(group: &[Row]) -> Vec<&Row> {
    let mut rows: Vec<&Row> = group.iter().collect();
    rows.sort_by(|one, other| {
        other
            .is_verified()
            .cmp(&one.is_verified())
            .then(one.ns_per_maze.total_cmp(&other.ns_per_maze))
    });
    rows
}

/// The row that speeds are given against.
pub fn baseline(group: &[Row]) -> &Row {
    &group[baseline_position(group)]
}

/// The table of rows that raced together.
pub fn table(group: &[Row]) -> Columns {
    let baseline = baseline(group);
    let versus = format!("vs {}", baseline.solver);
    let header = [
        "solver",
        &versus,
        "95% interval",
        "per maze",
        "mazes/s",
        "peak queue",
        "scratch",
        "verified",
    ];
    let mut columns = Columns::new(1, &header);
    for row in ranked(group) {
        let speed = row.speed_against(baseline);
        let is_baseline = row.solver == baseline.solver;
        columns.push([
            row.solver.clone(),
            or_dash(speed.map(|speed| format!("{}x", ratio(speed.value)))),
            or_dash(speed.and_then(|speed| {
                match (is_baseline, row.was_too_busy() || baseline.was_too_busy()) {
                    (true, _) => Some("baseline".to_owned()),
                    (_, true) => Some("too busy".to_owned()),
                    _ => interval(speed),
                }
            })),
            or_dash(row.is_verified().then(|| duration(row.ns_per_maze))),
            or_dash(row.is_verified().then(|| rate(row.mazes_per_second))),
            or_dash(row.peak_queue.map(|cells| grouped(cells as u64))),
            or_dash(row.scratch_bytes.map(|count| bytes(count as u64))),
            match row.mismatches {
                _ if row.dropout.is_some() => "FAILED".to_owned(),
                0 => grouped(row.mazes),
                wrong => format!("{} WRONG", grouped(wrong)),
            },
        ]);
        if let Some(dropout) = &row.dropout {
            columns.remark(dropout.to_string());
        }
        if let Some(first) = &row.first_mismatch {
            let panic = (first.fault == Fault::Panic).then(|| format!(": {}", first.what_it_did()));
            let (fault, index, panic) = (first.fault, first.index, panic.unwrap_or_default());
            columns.remark(printable(&format!("first fault: {fault} on maze {index}{panic}")));
        }
    }
    columns
}

/// Where each row's time went, if the race was asked.
pub fn explanations(group: &[Row]) -> Option<Columns> {
    let header = [
        "solver",
        "cells a maze",
        "per cell",
        "setting up",
        "median",
        "99th pct",
        "slowest",
        "its index",
    ];
    let mut columns = Columns::new(1, &header);
    for row in ranked(group) {
        let Some(why) = &row.explanation else { continue };
        let cells = why.expanded_per_maze;
        let share = |ns: f64| format!("{:.0}%", (ns / row.ns_per_maze * 100.0).min(100.0));
        columns.push([
            row.solver.clone(),
            or_dash(cells.map(rate)),
            or_dash(
                cells.filter(|&cells| cells > 0.0).map(|cells| duration(row.ns_per_maze / cells)),
            ),
            or_dash(why.setup_ns.map(share)),
            or_dash(why.median_ns.map(duration)),
            or_dash(why.p99_ns.map(duration)),
            duration(why.slowest_ns),
            why.slowest_index.to_string(),
        ]);
    }
    (columns.rows().len() > 1).then_some(columns)
}

/// A speed, to three digits, or to a tenth of a percent where it is near 1.
pub fn ratio(value: f64) -> String {
    let decimals = (2.0 - value.log10().floor()).clamp(3.0, 9.0) as usize;
    if value < 2.0 { format!("{value:.decimals$}") } else { significant(value) }
}

/// The ends of a speed's interval.
pub fn interval(speed: Estimate) -> Option<String> {
    speed.interval().map(|(low, high)| format!("{}-{}", ratio(low), ratio(high)))
}

fn or_dash(text: Option<String>) -> String {
    text.unwrap_or_else(|| "-".to_owned())
}
