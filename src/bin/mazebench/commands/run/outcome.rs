//! What a run says on stderr once it is over, and whether it passes.

use anyhow::Result;
use mazebench::{
    race::{
        Config, Record, Row,
        table::{baseline, group_name},
    },
    support::units::counted,
    verify::{Fault, Mismatch},
};

use super::{Run, gate::Gate};
use crate::{console, outside::Outsider, status::Status};

impl Run {
    pub(super) fn conclude(&self, record: &Record, gate: Option<Gate>) -> Result<Status> {
        for row in &record.results {
            if let Some(mismatch) = &row.first_mismatch {
                console::say("error", self.describe(record, row, mismatch));
            }
            if let Some(dropout) = &row.dropout {
                let hints =
                    dropout.index.map(|index| self.hints(record, row, index)).unwrap_or_default();
                console::say(
                    "error",
                    format_args!(
                        "{} failed on {}, with {dropout}{hints}",
                        row.solver, row.workload
                    ),
                );
            }
        }
        if record.results.iter().any(Row::was_too_busy) {
            console::warn("the machine was too busy to time some solvers, so they get no interval");
        }
        if record.interrupted {
            console::warn("interrupted; the record holds only the mazes that were finished");
            return Ok(Status::Failed);
        }
        if let Some(percent) = self.precision {
            record.groups().for_each(|group| self.report_precision(group, percent));
        }
        match gate {
            Some(gate) if record.is_verified() => gate.conclude(record),
            _ => Ok(Status::passed_if(record.is_verified())),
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
            let why = if group.iter().all(|row| row.is_settled(baseline(group), wanted)) {
                "at the spread between placements, which more mazes cannot narrow,"
            } else {
                "at --max-time"
            };
            let reached =
                if widest.is_finite() { format!("{widest:.2}%") } else { "no interval".to_owned() };
            console::warn(format_args!(
                "{name}: stopped {why} with {reached}, short of a precision of {wanted}%"
            ));
        }
    }

    fn describe(&self, record: &Record, row: &Row, mismatch: &Mismatch) -> String {
        let remedy = match mismatch.fault {
            Fault::QueueFull => {
                "\n  the ring is full; give it more room with --solver ring:capacity=N (`stress queue` finds N)"
            }
            _ => "",
        };
        let (Row { solver, mismatches, mazes, workload, .. }, hints) =
            (row, self.hints(record, row, mismatch.index));
        format!(
            "{solver} failed on {mismatches} of {mazes} {workload} mazes, first with {mismatch}{remedy}{hints}"
        )
    }

    /// Lines with the commands that write one maze of a row, and that race its solver on that alone.
    fn hints(&self, record: &Record, row: &Row, index: u64) -> String {
        let words = |line: String| line.split(' ').map(str::to_owned).collect::<Vec<_>>();
        let Config { ends, seed, order, .. } = &record.config;
        let mut maze = match &self.input {
            Some(path) => {
                [vec!["--input".to_owned(), path.display().to_string()], self.reading.words()]
                    .concat()
            }
            None => {
                let rest = format!("--size {}x{} --ends {ends} --seed {seed}", row.rows, row.cols);
                [vec!["--workload".to_owned(), row.workload.clone()], words(rest)].concat()
            }
        };
        maze.extend(words(format!("--first {index} --count 1")));
        // The programs are the last rows of each group. Two of them may have been given one name.
        let later = record.groups().find_map(|group| group.iter().rev().position(|one| one == row));
        let program = later.and_then(|later| self.program.iter().rev().nth(later));
        let entrant = match program {
            Some(Outsider { folder: Some(folder), .. }) => format!("--dir={}", folder.display()),
            Some(Outsider { name, commands, .. }) => {
                format!("--program={name}={}", console::shell_line(&commands[0]))
            }
            None => format!("--solver={}", unnumbered(row)),
        };
        let race = [
            maze.clone(),
            words(format!("--order {order} --isa {}", record.machine.isa)),
            vec![entrant],
        ]
        .concat();
        let write = format!("\n  write the maze with: mazebench gen {}", console::shell_line(maze));
        let write = if self.input.is_none() { &write } else { "" };
        format!("{write}\n  reproduce with: mazebench run {}", console::shell_line(race))
    }
}

/// A row's solver, without the `#2` of a repeat.
fn unnumbered(row: &Row) -> &str {
    row.solver.rsplit_once('#').map_or(&row.solver, |(name, _)| name)
}
