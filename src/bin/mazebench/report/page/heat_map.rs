//! The queue-by-visited table of one group.

use mazebench::race::Row;

use crate::report::table::{baseline, group_name, ratio};

pub(super) struct HeatMap<'a> {
    pub(super) title: String,
    pub(super) baseline: &'a str,
    pub(super) columns: Vec<&'a str>,
    pub(super) rows: Vec<(&'a str, Vec<Square>)>,
}

#[derive(Default)]
pub(super) struct Square {
    pub(super) label: String,
    pub(super) margin: String,
    /// `faster` or `slower`, and how strongly to colour it, in percent.
    pub(super) class: &'static str,
    pub(super) strength: u8,
}

impl<'a> HeatMap<'a> {
    /// `None` unless at least two pairs raced.
    pub(super) fn new(group: &'a [Row]) -> Option<Self> {
        let (mut queues, mut sets) = (Vec::new(), Vec::new());
        for (queue, visited) in group.iter().filter_map(Row::parts) {
            queues.extend((!queues.contains(&queue)).then_some(queue));
            sets.extend((!sets.contains(&visited)).then_some(visited));
        }
        let baseline = baseline(group);
        let square = |row: &Row| {
            let Some(speed) = row.speed_against(baseline) else {
                return Square { label: "wrong".to_owned(), ..Square::default() };
            };
            let strength = (12.0 + speed.value.ln().abs() * 130.0).min(65.0) as u8;
            let margin = speed.margin().filter(|_| row.solver != baseline.solver);
            Square {
                label: ratio(speed.value) + "×",
                margin: margin.map(|margin| format!("±{margin:.1}%")).unwrap_or_default(),
                class: if speed.value > 1.0 { "faster" } else { "slower" },
                strength: if speed.differs_from_one() { strength } else { 0 },
            }
        };
        let pair = |parts| group.iter().find(|row| row.parts() == Some(parts));
        let squares = |queue| {
            sets.iter().map(|&set| pair((queue, set)).map(square).unwrap_or_default()).collect()
        };
        let rows = queues.iter().map(|&queue| (queue, squares(queue))).collect();
        let title = group_name(&group[0]);
        (queues.len() * sets.len() > 1).then_some(Self {
            title,
            baseline: &baseline.solver,
            columns: sets,
            rows,
        })
    }
}
