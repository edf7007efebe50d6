//! The queue-by-visited table of one group.

use mazebench::{race::Row, solvers::Entrant, support::units::significant};

use crate::report::table::{baseline, group_name};

pub(super) struct HeatMap {
    pub(super) title: String,
    pub(super) baseline: String,
    pub(super) columns: Vec<&'static str>,
    pub(super) rows: Vec<(&'static str, Vec<Square>)>,
}

#[derive(Default)]
pub(super) struct Square {
    pub(super) label: String,
    /// `faster` or `slower`, and how strongly to colour it, in percent.
    pub(super) class: &'static str,
    pub(super) strength: u8,
}

impl HeatMap {
    /// `None` unless at least two of the pairs raced.
    pub(super) fn new(group: &[Row]) -> Option<Self> {
        let parts = |name: &str| name.parse::<Entrant>().ok()?.parts();
        let pair =
            |queue, visited| group.iter().find(|row| parts(&row.solver) == Some((queue, visited)));
        group.iter().filter(|row| parts(&row.solver).is_some()).nth(1)?;
        let baseline = baseline(group);
        let square = |row: &Row| {
            let Some(speed) = row.speed_against(baseline) else {
                return Square { label: "wrong".to_owned(), ..Square::default() };
            };
            let is_clear = speed.differs_from_one();
            let mark = if is_clear || row.solver == baseline.solver { "" } else { "≈" };
            Square {
                label: format!("{mark}{}×", significant(speed.value)),
                class: if speed.value > 1.0 { "faster" } else { "slower" },
                strength: if is_clear {
                    (12.0 + speed.value.ln().abs() * 130.0).min(65.0) as u8
                } else {
                    0
                },
            }
        };
        let (queues, sets) = axes();
        let squares = |queue| {
            sets.iter()
                .map(|&visited| pair(queue, visited).map(square).unwrap_or_default())
                .collect()
        };
        let rows = queues.into_iter().map(|queue| (queue, squares(queue))).collect();
        Some(Self {
            title: group_name(&group[0]),
            baseline: baseline.solver.clone(),
            columns: sets,
            rows,
        })
    }
}

/// The queues and the visited sets, each once, in the registry's order.
fn axes() -> (Vec<&'static str>, Vec<&'static str>) {
    let (mut queues, mut sets) = (Vec::new(), Vec::new());
    for (queue, visited) in Entrant::all().iter().filter_map(Entrant::parts) {
        queues.extend((!queues.contains(&queue)).then_some(queue));
        sets.extend((!sets.contains(&visited)).then_some(visited));
    }
    (queues, sets)
}
