//! The layouts under which a sample's input reads, and is written back the same.

use mazebench::{
    Maze, Size,
    formats::{Cases, Field, Layout, ReadOptions, Reader},
    support::{Piece, Spelled, Template},
};

/// Stands for the character of a wall, or of floor, where a sample has none.
pub(super) const UNSEEN: [&str; 2] = ["\u{e000}", "\u{e001}"];
/// Where swapping the two marks changes no answer, these are taken for the start.
const LIKELY_STARTS: &str = "SsAa@";
/// A maze with no header is taken to have no more rows than this, unless it is the whole input.
const MOST_FIXED_ROWS: usize = 32;

/// Each layout that fits all the `inputs`, with their mazes. The plainest come first.
pub(super) fn fitting(inputs: &[&str]) -> Vec<(Layout, Vec<Vec<Maze>>)> {
    let legends = |shape: Layout| {
        let symbols: Option<Vec<String>> =
            inputs.iter().map(|input| cells(&shape, input)).collect();
        with_legends(&shape, distinct(&symbols.unwrap_or_default().concat()))
    };
    let read = |layout: Layout| {
        let mazes =
            inputs.iter().map(|input| read_exactly(&layout, input)).collect::<Option<_>>()?;
        Some((layout, mazes))
    };
    let lines: Vec<&str> = inputs[0].lines().collect();
    shapes(&lines).into_iter().flat_map(legends).flat_map(with_origins).filter_map(read).collect()
}

/// The mazes of `input`, if that is just how `layout` would write them.
pub(super) fn read_exactly(layout: &Layout, input: &str) -> Option<Vec<Maze>> {
    let mazes: Vec<Maze> = read(layout, input)?.into_iter().map(|(_, maze)| maze).collect();
    let written = layout.text(&mazes);
    let [ours, theirs] = [&written, input].map(|text| text.trim_end().lines().map(str::trim_end));
    (!mazes.is_empty() && ours.eq(theirs)).then_some(mazes)
}

fn read(layout: &Layout, input: &str) -> Option<Vec<(usize, Maze)>> {
    let mut options = ReadOptions::default();
    options.layout = Some(layout.clone());
    let mut reader = Reader::new(input.as_bytes(), options).ok()?;
    let mut mazes = Vec::new();
    while let Some(maze) = reader.read().ok()? {
        mazes.push((reader.line()?, maze));
    }
    Some(mazes)
}

/// Layouts that agree with the lines of the first case, but do not know its characters yet.
fn shapes(lines: &[&str]) -> Vec<Layout> {
    let last = lines.iter().map(|line| line.trim()).rfind(|line| !line.is_empty());
    let counts =
        [(Cases::One, None), (Cases::Counted, None), (Cases::Many, None), (Cases::Many, last)];
    let mut shapes = Vec::new();
    for ((cases, terminator), [above, below]) in
        counts.into_iter().flat_map(|count| orders().into_iter().map(move |order| (count, order)))
    {
        let first_case = lines.get(usize::from(cases == Cases::Counted)..).unwrap_or_default();
        let Some((header, rows, grid)) = fill(&above, first_case) else { continue };
        let fixed = (1..=grid.len()).filter(|&rows| rows <= MOST_FIXED_ROWS || rows == grid.len());
        for height in rows.map_or_else(|| fixed.collect(), |rows| vec![rows]) {
            let Some((footer, _, next)) = grid.get(height..).and_then(|rest| fill(&below, rest))
            else {
                continue;
            };
            let is_spaced = next.first().is_some_and(|line| line.trim().is_empty());
            let spaced = is_spaced.then(|| Template::known(&format!("{footer}\n")));
            for footer in [footer].into_iter().chain(spaced) {
                for separator in ["", " ", ",", "\t"] {
                    let cols = grid.first().map_or(0, |row| packed(row, separator).chars().count());
                    let shape = Layout {
                        cases,
                        terminator: terminator.unwrap_or_default().to_owned(),
                        header: header.clone(),
                        footer: footer.clone(),
                        size: Size::new(height, cols).ok().filter(|_| rows.is_none()).map(Spelled),
                        separator: separator.to_owned(),
                        ..Layout::default()
                    };
                    shapes.push(shape);
                }
            }
        }
    }
    shapes
}

/// The orders in which numbers may come above the cells, and below them.
fn orders() -> Vec<[Vec<Field>; 2]> {
    use Field::*;
    let sizes: [&[Field]; 4] = [&[Rows, Cols], &[Cols, Rows], &[Side], &[]];
    let ends = [[StartRow, StartCol, GoalRow, GoalCol], [StartCol, StartRow, GoalCol, GoalRow]];
    let with_ends = |size: &'static [Field]| {
        let placed = ends.into_iter().flat_map(move |ends| {
            [[[size, &ends].concat(), Vec::new()], [size.to_vec(), ends.to_vec()]]
        });
        [[size.to_vec(), Vec::new()]].into_iter().chain(placed)
    };
    sizes.into_iter().flat_map(with_ends).collect()
}

/// The first of `lines` with `fields` in place of their numbers, the rows that those give, and the
/// lines that are left.
fn fill<'a>(
    mut fields: &[Field],
    mut lines: &'a [&'a str],
) -> Option<(Template<Field>, Option<usize>, &'a [&'a str])> {
    let (mut pieces, mut rows) = (Vec::new(), None);
    while !fields.is_empty() {
        let mut line = lines.split_off_first()?.trim_end();
        while !line.is_empty() {
            let (gap, rest) = line.split_at(line.find(|symbol: char| symbol.is_ascii_digit())?);
            line = rest.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
            let &field =
                fields.split_off_first().filter(|_| gap.chars().all(|c| " \t,".contains(c)))?;
            if matches!(field, Field::Rows | Field::Side) {
                rows = Some(rest[..rest.len() - line.len()].parse().ok()?);
            }
            pieces.extend([Piece::Text(gap.to_owned()), Piece::Slot(field)]);
        }
        pieces.push(Piece::Text("\n".to_owned()));
    }
    Some((Template::known(&Template(pieces).to_string()), rows, lines))
}

fn packed(row: &str, separator: &str) -> String {
    if separator.is_empty() { row.to_owned() } else { row.trim_end().replace(separator, "") }
}

/// The characters in the grids of `input`, which are found by reading it with all of them as floor.
fn cells(shape: &Layout, input: &str) -> Option<String> {
    let is_cell = |&symbol: &char| {
        !symbol.is_control() && (shape.separator.is_empty() || !" ,".contains(symbol))
    };
    let lines: Vec<&str> = input.lines().collect();
    let header_lines = shape.header.to_string().trim_start().lines().count();
    let floor: String = distinct(input).into_iter().filter(is_cell).collect();
    // A space is floor only if it must be, as then it cannot trail a row. An end may count from 1.
    let floors = [floor.replace(' ', ""), floor].into_iter();
    let mut loose = floors.flat_map(|floor| {
        with_origins(Layout { floor, wall: UNSEEN[0].to_owned(), ..shape.clone() })
    });
    let (mazes, floor) = loose.find_map(|layout| Some((read(&layout, input)?, layout.floor)))?;
    let mut rows = String::new();
    for (line, maze) in mazes {
        rows.extend(
            lines.get(line - 1 + header_lines..)?.get(..maze.size().rows())?.iter().copied(),
        );
    }
    Some(distinct(&rows).into_iter().filter(|&symbol| floor.contains(symbol)).collect())
}

fn distinct(text: &str) -> Vec<char> {
    let mut symbols = Vec::new();
    for symbol in text.chars() {
        // Past a few dozen, no layout will fit anyway.
        if symbols.len() < 64 && !symbols.contains(&symbol) {
            symbols.push(symbol);
        }
    }
    symbols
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
        let grounds = match &others[..] {
            [] if marks.is_some() => vec![UNSEEN],
            [one] => vec![[UNSEEN[0], one], [one, UNSEEN[1]]],
            [one, other] => vec![[one.as_str(), other], [other, one]],
            _ => Vec::new(),
        };
        layouts.extend(grounds.into_iter().map(|ground| {
            let [wall, floor] = ground.map(str::to_owned);
            Layout { wall, floor, start, goal, ..shape.clone() }
        }));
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
