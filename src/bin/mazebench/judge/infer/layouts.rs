//! The layouts under which a sample's input reads, and is written back the same.

use mazebench::{
    Maze,
    formats::{Field, Layout, ReadOptions, Reader},
};

use super::shapes::{self, Shape, Table};

/// Where swapping the two marks changes no answer, these are taken for the start.
pub(super) const LIKELY_STARTS: &str = "SsAa@";

/// Each layout that fits all the `inputs`, with their mazes. The plainest come first.
pub(super) fn fitting(inputs: &[&str]) -> Vec<(Layout, Vec<Vec<Maze>>)> {
    let legends = |(shape, tables): (Shape, Vec<Vec<Table>>)| {
        let is_maze = shape.unexplained.is_empty()
            && shape.layout.has(Field::StartRow) == shape.layout.has(Field::GoalRow);
        let symbols = symbols(&tables).filter(|_| is_maze);
        symbols.map(|symbols| with_legends(&shape.layout, symbols)).unwrap_or_default()
    };
    let read = |layout: Layout| {
        let mazes =
            inputs.iter().map(|input| read_exactly(&layout, input)).collect::<Option<_>>()?;
        Some((layout, mazes))
    };
    shapes::fitting(inputs).flat_map(legends).flat_map(with_origins).filter_map(read).collect()
}

/// The mazes of `input`, if that is just how `layout` would write them.
pub(super) fn read_exactly(layout: &Layout, input: &str) -> Option<Vec<Maze>> {
    let mut options = ReadOptions::default();
    options.layout = Some(layout.clone());
    let mut reader = Reader::new(input.as_bytes(), options).ok()?;
    let mazes: Vec<Maze> =
        std::iter::from_fn(|| reader.read().transpose()).collect::<Result<_, _>>().ok()?;
    let written = layout.text(&mazes);
    let [ours, theirs] = [&written, input].map(|text| text.trim_end().lines().map(str::trim_end));
    (!mazes.is_empty() && ours.eq(theirs)).then_some(mazes)
}

/// The characters in the grids, unless there are more than a wall, floor and two marks.
fn symbols(tables: &[Vec<Table>]) -> Option<Vec<char>> {
    let mut symbols = Vec::new();
    for cell in tables.iter().flatten().flat_map(|table| &table.cells) {
        let symbol = cell.parse().ok()?;
        if !symbols.contains(&symbol) {
            (symbols.len() < 4).then(|| symbols.push(symbol))?;
        }
    }
    Some(symbols)
}

/// `shape` under each way of giving the `symbols` their meanings.
fn with_legends(shape: &Layout, mut symbols: Vec<char>) -> Vec<Layout> {
    symbols.sort_by_key(|&symbol| !LIKELY_STARTS.contains(symbol));
    let pairs = symbols.iter().flat_map(|&start| symbols.iter().map(move |&goal| (start, goal)));
    let can_mark = |(start, goal): &(char, char)| start != goal && !shape.has(Field::StartRow);
    let mut layouts = Vec::new();
    for marks in [None].into_iter().chain(pairs.filter(can_mark).map(Some)) {
        let (start, goal) = marks.unzip();
        let others = symbols.iter().filter(|&&symbol| ![start, goal].contains(&Some(symbol)));
        let others: Vec<String> = others.map(char::to_string).collect();
        let [one, other] = &others[..] else { continue };
        for [wall, floor] in [[one.clone(), other.clone()], [other.clone(), one.clone()]] {
            layouts.push(Layout { wall, floor, start, goal, ..shape.clone() });
        }
    }
    layouts.retain(|layout| layout.validate().is_ok());
    layouts
}

/// Numbered ends may count from 1, and corners may be those inside a frame.
fn with_origins(layout: Layout) -> Vec<Layout> {
    let other = match (layout.has(Field::StartRow), layout.marks_ends()) {
        (true, _) => Some(Layout { count_from: 1, ..layout.clone() }),
        (_, false) => Some(Layout { inner_corners: true, ..layout.clone() }),
        _ => None,
    };
    [layout].into_iter().chain(other).collect()
}
