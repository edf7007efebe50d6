//! A record as ranked tables, one for each group.

use std::fmt;

use crate::{
    race::{Estimate, Record, Row},
    support::{
        Columns, printable,
        units::{bytes, counted, duration, grouped, rate, significant},
    },
};

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", printable(&setting(self)))?;
        for group in self.groups() {
            write!(f, "\n{}\n{}", printable(&title(&group[0])), table(group))?;
        }
        Ok(())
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
    text
}

/// The mazes and threads of a group.
pub fn group_name(row: &Row) -> String {
    format!("{} {}x{}, {}", row.workload, row.rows, row.cols, counted(row.threads as u64, "thread"))
}

/// The line above a table.
pub fn title(row: &Row) -> String {
    format!(
        "{}: {}, {} with a path",
        group_name(row),
        counted(row.mazes, "maze"),
        grouped(row.solved)
    )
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

/// The row that speeds are given against: the plainest of those that raced.
pub fn baseline(group: &[Row]) -> &Row {
    let named = |name: &str| group.iter().find(|row| row.solver == name);
    named("textbook").or(named("vecdeque")).or(named("vecdeque+bytes")).unwrap_or(&group[0])
}

/// The table of rows that raced together.
pub fn table(group: &[Row]) -> Columns {
    let baseline = baseline(group);
    let versus = format!("vs {}", baseline.solver);
    let header = [
        "solver",
        "mazes/s",
        "per maze",
        &versus,
        "95% interval",
        "peak queue",
        "scratch",
        "verified",
    ];
    let mut columns = Columns::new(1, &header);
    for row in ranked(group) {
        let speed = row.speed_against(baseline);
        let or_dash = |text: Option<String>| text.unwrap_or_else(|| "-".to_owned());
        columns.push([
            row.solver.clone(),
            or_dash(row.is_verified().then(|| rate(row.mazes_per_second))),
            or_dash(row.is_verified().then(|| duration(row.ns_per_maze))),
            or_dash(speed.map(|speed| format!("{}x", significant(speed.value)))),
            or_dash(speed.filter(|_| row.solver != baseline.solver).and_then(interval)),
            or_dash(row.peak_queue.map(|cells| grouped(cells as u64))),
            or_dash(row.scratch_bytes.map(|count| bytes(count as u64))),
            match row.mismatches {
                0 => grouped(row.mazes),
                wrong => format!("{} WRONG", grouped(wrong)),
            },
        ]);
    }
    columns
}

fn interval(speed: Estimate) -> Option<String> {
    let (low, high) = speed.interval()?;
    Some(if speed.differs_from_one() {
        format!("{}-{}", significant(low), significant(high))
    } else {
        "no clear difference".to_owned()
    })
}
