//! Who won a group, by how much, and whether that is clear.

use mazebench::{
    race::{Record, Row},
    support::units::{counted, significant},
};

use super::table::{baseline, ranked};

pub(super) struct Conclusion<'a> {
    pub(super) group: &'a [Row],
    /// The fastest, then those that cannot be told from it. Empty if none gave right answers.
    pub(super) winners: Vec<&'a Row>,
    /// The fastest of the rest.
    runner_up: Option<&'a Row>,
}

impl<'a> Conclusion<'a> {
    pub(super) fn new(group: &'a [Row]) -> Self {
        let rows: Vec<&Row> = ranked(group).into_iter().filter(|row| row.is_verified()).collect();
        let is_beaten = |row: &&Row| {
            rows[0]
                .speed_against(row)
                .is_some_and(|speed| speed.value > 1.0 && speed.differs_from_one())
        };
        let (beaten, winners): (Vec<&Row>, Vec<&Row>) = rows.iter().partition(|row| is_beaten(row));
        Self { group, winners, runner_up: beaten.first().copied() }
    }

    pub(super) fn winner(&self) -> &str {
        self.winners.first().map_or("none", |row| &row.solver)
    }

    /// The winner's speed against the table's baseline.
    pub(super) fn against_baseline(&self) -> String {
        self.against(baseline(self.group)).unwrap_or_default()
    }

    pub(super) fn margin(&self) -> String {
        let tied: Vec<&str> = self.winners.iter().skip(1).map(|row| row.solver.as_str()).collect();
        let has_interval =
            self.winners.first().and_then(|row| row.speed_against(row)?.interval()).is_some();
        let mut parts = Vec::new();
        match tied[..] {
            [] => {}
            _ if !has_interval => {
                parts.push("too few rounds to tell it from the others".to_owned())
            }
            [first, second, _, _, ..] => parts.push(format!(
                "no clear difference from {first}, {second} and {} more",
                tied.len() - 2
            )),
            _ => parts.push(format!("no clear difference from {}", tied.join(", "))),
        }
        parts.extend(self.runner_up.and_then(|row| self.against(row)));
        let wrong = self.group.iter().filter(|row| !row.is_verified());
        parts.extend(
            wrong.map(|row| {
                format!("{} gave {}", row.solver, counted(row.mismatches, "wrong answer"))
            }),
        );
        parts.join("; ")
    }

    fn against(&self, other: &Row) -> Option<String> {
        let speed = self.winners.first()?.speed_against(other)?;
        Some(format!("{}× {}", significant(speed.value), other.solver))
    }
}

/// One or two sentences for a whole record.
pub(super) fn headline(record: &Record) -> String {
    let conclusions: Vec<Conclusion> = record.groups().map(Conclusion::new).collect();
    let leads = |solver: &str| {
        conclusions
            .iter()
            .filter(|group| group.winners.iter().any(|row| row.solver == solver))
            .count()
    };
    let leader = conclusions
        .iter()
        .filter_map(|group| group.winners.first())
        .max_by_key(|row| leads(&row.solver));
    let total =
        |figure: fn(&Row) -> u64| record.results.iter().map(figure).fold(0, u64::saturating_add);
    let verified = match total(|row| row.mismatches) {
        0 => format!("All {} were verified.", counted(total(|row| row.mazes), "answer")),
        wrong => format!(
            "Verification found {}, and those solvers are not ranked.",
            counted(wrong, "wrong answer")
        ),
    };
    leader.map_or(verified.clone(), |row| {
        let races = counted(conclusions.len() as u64, "race");
        format!(
            "{} is the fastest, or level with it, in {} of {races}. {verified}",
            row.solver,
            leads(&row.solver)
        )
    })
}
