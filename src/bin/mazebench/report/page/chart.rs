//! The geometry of a line chart: throughput on a logarithmic scale, with a line for each solver.
//! The template makes it an SVG that also stands on its own.

use std::fmt;

use askama::Template;
use mazebench::{race::Row, solvers::Entrant};

const LEFT: f64 = 46.0;
const RIGHT: f64 = 384.0;
const TOP: f64 = 48.0;
const BOTTOM: f64 = 248.0;
/// A line has a marker as well as a colour, so it can be told apart without colour vision.
const MARKERS: [&str; 8] = [
    "m-3-3 6 6m0-6-6 6",
    "m-3-3h6v6h-6z",
    "m0-4 4 7h-8z",
    "m0 4 4-7h-8z",
    "m0-4 4 4-4 4-4-4z",
    "m-4 0h8m-4-4v8",
    "m-3-4 7 4-7 4z",
    "m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Axis {
    Size,
    Density,
    Threads,
}

impl fmt::Display for Axis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Size => "size",
            Self::Density => "density",
            Self::Threads => "threads",
        })
    }
}

/// A place on the axis: its position, its label, and the group raced there.
pub(super) type Stop<'a> = (f64, String, &'a [Row]);

#[derive(Template)]
#[template(path = "chart.svg")]
pub(super) struct Chart {
    pub(super) axis: Axis,
    pub(super) stops: usize,
    title: String,
    x_ticks: Vec<(f64, String)>,
    y_ticks: Vec<(f64, String)>,
    lines: Vec<Line>,
    height: usize,
}

struct Line {
    solver: String,
    colour: usize,
    dash: usize,
    marker: &'static str,
    points: Vec<(f64, f64)>,
    legend: (usize, usize),
}

impl Chart {
    /// `stops` are at least two, sorted by their distinct positions.
    pub(super) fn new(axis: Axis, title: &str, stops: &[Stop]) -> Self {
        let along = |position: f64| if axis == Axis::Density { position } else { position.ln() };
        let (first, last) = (along(stops[0].0), along(stops[stops.len() - 1].0));
        let x = |position: f64| {
            tenths(LEFT + 10.0 + (along(position) - first) / (last - first) * (RIGHT - LEFT - 24.0))
        };

        let solvers = styled(stops[0].2);
        let rates = |solver: &str| -> Vec<(f64, f64)> {
            let rate = |group: &[Row]| {
                group
                    .iter()
                    .find(|row| row.solver == solver && row.is_verified())
                    .map(|row| row.mazes_per_second.log10())
            };
            stops
                .iter()
                .filter_map(|&(position, _, group)| Some((position, rate(group)?)))
                .collect()
        };
        let all: Vec<f64> =
            solvers.iter().flat_map(|(solver, _)| rates(solver)).map(|(_, rate)| rate).collect();
        let low = all.iter().copied().reduce(f64::min).unwrap_or(0.0).floor();
        let high = all.iter().copied().fold(low + 1.0, f64::max).ceil();
        let y = |rate: f64| tenths(BOTTOM - (rate - low) / (high - low) * (BOTTOM - TOP));

        let mut x_ticks: Vec<(f64, String)> =
            stops.iter().map(|(position, label, _)| (x(*position), label.clone())).collect();
        // A label that would touch the one before it is left out.
        x_ticks.dedup_by(|next, kept| {
            next.0 - kept.0 < 3.3 * (next.1.len() + kept.1.len()) as f64 + 4.0
        });
        let lines = solvers.iter().enumerate().map(|(place, &(solver, style))| Line {
            solver: solver.to_owned(),
            colour: style % MARKERS.len(),
            // Past the first eight, colours and markers come round in new pairs, and lines are dashed.
            marker: MARKERS[(style + style / MARKERS.len()) % MARKERS.len()],
            dash: 3 * (style / MARKERS.len()),
            points: rates(solver)
                .into_iter()
                .map(|(position, rate)| (x(position), y(rate)))
                .collect(),
            legend: (26 + place % 3 * 126, 304 + place / 3 * 18),
        });
        Self {
            axis,
            stops: stops.len(),
            title: title.to_owned(),
            x_ticks,
            y_ticks: (low as i32..=high as i32)
                .map(|power| (y(f64::from(power)), power_of_ten(power)))
                .collect(),
            lines: lines.collect(),
            height: 304 + solvers.len().div_ceil(3) * 18,
        }
    }
}

/// Each solver with the number of its style. A named one has the same style in every chart.
fn styled(group: &[Row]) -> Vec<(&str, usize)> {
    let named = Entrant::named();
    let own_style = |row: &Row| named.iter().position(|entrant| entrant.name() == row.solver);
    let mut spare = (0..).filter(|&style| group.iter().all(|row| own_style(row) != Some(style)));
    group
        .iter()
        .filter_map(|row| Some((row.solver.as_str(), own_style(row).or_else(|| spare.next())?)))
        .collect()
}

fn power_of_ten(power: i32) -> String {
    match power {
        0..12 => {
            format!("{}{}", 10u32.pow(power as u32 % 3), ["", "k", "M", "G"][power as usize / 3])
        }
        _ => format!("1e{power}"),
    }
}

fn tenths(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}
