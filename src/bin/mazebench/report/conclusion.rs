//! What a whole record shows, in a few sentences and a table.

use mazebench::{
    race::{Record, Row},
    support::units::counted,
};

use super::{
    Columns,
    table::{Leaders, baseline, group_name},
};

/// What a reader wants to know of each group.
#[derive(Clone, Copy)]
pub(super) enum Question {
    Queue,
    Fastest,
}

impl Question {
    fn leaders(self, group: &[Row]) -> Option<Leaders<'_>> {
        match self {
            Self::Queue => Leaders::of_queues(group),
            Self::Fastest => Leaders::among(group, |_| true),
        }
    }

    /// Who leads in the most groups, unless no group had two to choose from.
    pub(super) fn headline(self, record: &Record) -> Option<String> {
        let all: Vec<Leaders> = record.groups().filter_map(|group| self.leaders(group)).collect();
        let leads = |solver: &str| {
            let is_level = |leaders: &&Leaders| {
                leaders.level.iter().chain([&leaders.fastest]).any(|row| row.solver == solver)
            };
            all.iter().filter(is_level).count()
        };
        let leader =
            &all.iter().rev().max_by_key(|leaders| leads(&leaders.fastest.solver))?.fastest.solver;
        let of_what = match self {
            Self::Queue => "the best choice of queue and visited set",
            Self::Fastest => "the fastest solver",
        };
        let races = counted(all.len() as u64, "race");
        Some(format!("{leader} is {of_what}, or level with it, in {} of {races}.", leads(leader)))
    }

    /// The answer for each group.
    pub(super) fn answers(self, record: &Record) -> Columns {
        let mut columns = Columns::new(2, &["mazes", "finding"]);
        for group in record.groups() {
            let Some(leaders) = self.leaders(group) else { continue };
            let rivals = leaders.rivals(baseline(group)).map(|rivals| format!(" {rivals}."));
            let finding =
                format!("{}.{}", leaders.verdict(baseline(group)), rivals.unwrap_or_default());
            columns.push([group_name(&group[0]), finding]);
        }
        columns
    }
}

/// Whether the answers were right.
pub(super) fn verification(record: &Record) -> String {
    let total =
        |figure: fn(&Row) -> u64| record.results.iter().map(figure).fold(0, u64::saturating_add);
    if record.is_verified() {
        format!("All {} were verified.", counted(total(|row| row.mazes), "answer"))
    } else {
        let wrong = counted(total(|row| row.mismatches), "wrong or missing answer");
        format!("Verification found {wrong}, and those solvers are not ranked.")
    }
}
