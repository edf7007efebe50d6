//! A maze drawn in characters, with an optional `rows cols` line.
//!
//! A space is an open cell, but is also what editors and pasting leave around lines. Where the
//! rows make a rectangle of dots without them, or one with a wall all round, spaces outside it are
//! margin. Otherwise they are floor.

use crate::formats::{
    Layout,
    layout::parse_number,
    scanner::{ReadError, Scanner, is_blank, quoted, words},
    spec::{Case, Spec},
};
use crate::{Cell, Grid, Size};

pub(in crate::formats) static SPEC: Spec = Spec {
    name: "ascii",
    about: "optional `rows cols`; # wall, . or space open; start S or A; goal G, E or B",
    order: "UDLR",
    layout: || Layout {
        start: Some('A'),
        goal: Some('B'),
        ..Layout::new("{rows} {cols}", "#", ".", "")
    },
    read: Some(read),
};

const STARTS: &[u8] = b"SA";
const GOALS: &[u8] = b"GEB";

pub(in crate::formats) fn is_symbol(symbol: char) -> bool {
    "#.SAGEB".contains(symbol.to_ascii_uppercase())
}

/// A line, in upper case and with every kind of space made plain.
struct Row {
    line: usize,
    cells: Vec<u8>,
}

impl Row {
    fn new(line: usize, text: &str) -> Result<Self, ReadError> {
        let (mut cells, drawn) = (Vec::with_capacity(text.len()), text.trim_matches(is_blank));
        if drawn.contains('\t') {
            return Err(ReadError::at(
                line,
                "a tab could stand for any number of cells; use spaces or dots",
            ));
        }
        for symbol in text.trim_end_matches('\t').chars() {
            if is_symbol(symbol) {
                cells.push(symbol.to_ascii_uppercase() as u8);
            } else if !is_blank(symbol) {
                let cause = format!(
                    "expected #, a dot, a space, S, A, G, E or B, found {symbol:?} in {}",
                    quoted(text)
                );
                return Err(ReadError::at(line, cause));
            } else if symbol.is_whitespace() {
                cells.push(b' ');
            }
        }
        Ok(Self { line, cells })
    }

    fn drawn(&self) -> &[u8] {
        self.cells.trim_ascii()
    }

    fn indent(&self) -> usize {
        self.cells.len() - self.cells.trim_ascii_start().len()
    }
}

fn read(scanner: &mut Scanner, _: u8) -> Result<Option<Case>, ReadError> {
    let header = header(scanner)?;
    let last_line = scanner.line;
    let mut rows = rows(scanner, header)?;
    let cols = settle_spaces(&mut rows, header)?;
    if let Some(row) =
        rows.iter().find(|row| row.cells.len() < cols || row.cells.trim_ascii_end().len() > cols)
    {
        let hint = if row.cells.len() < cols {
            "; if open cells were trimmed from its end, draw them as dots"
        } else {
            ""
        };
        return Err(ReadError::at(
            row.line,
            format!("expected {cols} cells, found {}{hint}", row.cells.len()),
        ));
    }
    let last_line = rows.last().map_or(last_line, |row| row.line);
    if let Some(header) = header.filter(|header| header.rows() != rows.len()) {
        return Err(ReadError::at(
            last_line,
            format!("expected {} rows, found {}", header.rows(), rows.len()),
        ));
    }
    let size = Size::new(rows.len(), cols).map_err(|error| ReadError::at(last_line, error))?;
    Ok(Some(Case {
        start: find_end(&rows, STARTS, "start")?,
        goal: find_end(&rows, GOALS, "goal")?,
        grid: Grid::from_fn(size, |cell| rows[cell.row].cells[cell.col] != b'#'),
    }))
}

fn header(scanner: &mut Scanner) -> Result<Option<Size>, ReadError> {
    let Some((line, text)) = scanner.peek_filled_line(0)? else { return Ok(None) };
    if !text.starts_with(|symbol: char| symbol.is_ascii_digit()) {
        return Ok(None);
    }
    if words(&text).count() != 2 {
        return Err(ReadError::at(
            line,
            format!("expected `rows cols` or a row of the maze, found {}", quoted(&text)),
        ));
    }
    let sides: Result<Vec<usize>, _> =
        words(&text).map(|word| parse_number(word, "a size")).collect();
    let size =
        sides.and_then(|sides| Size::new(sides[0], sides[1]).map_err(|error| error.to_string()));
    let size = size.map_err(|cause| ReadError::at(line, cause))?;
    scanner.next_filled_line()?;
    Ok(Some(size))
}

/// The lines that are not empty, up to the last that the header promises.
fn rows(scanner: &mut Scanner, header: Option<Size>) -> Result<Vec<Row>, ReadError> {
    let (mut rows, mut drawn, mut widest) = (Vec::new(), 0, 1);
    while header.is_none_or(|header| drawn < header.rows())
        && let Some((line, text)) = scanner.next_line()?
    {
        let row = Row::new(line, &text)?;
        if !row.cells.is_empty() {
            (drawn, widest) =
                (drawn + usize::from(!row.drawn().is_empty()), widest.max(row.drawn().len()));
            Size::new(rows.len() + 1, widest).map_err(|error| ReadError::at(line, error))?;
            rows.push(row);
        }
    }
    Ok(rows)
}

/// Removes the spaces and blank lines that are margin, and returns the number of columns.
fn settle_spaces(rows: &mut Vec<Row>, header: Option<Size>) -> Result<usize, ReadError> {
    let drawn: Vec<&Row> = rows.iter().filter(|row| !row.drawn().is_empty()).collect();
    let Some(&first) = drawn.first() else { return Ok(header.map_or(0, Size::cols)) };
    let has_dots = drawn.iter().any(|row| row.cells.contains(&b'.'));
    let (indent, width) = (first.indent(), first.drawn().len());
    let is_rectangle = drawn.iter().all(|row| (row.indent(), row.drawn().len()) == (indent, width));
    let is_framed = is_rectangle && is_framed(&drawn);
    let has_inner_spaces = drawn.iter().any(|row| row.drawn().contains(&b' '));
    if header.is_none() && is_rectangle && is_spaced_out(&drawn, has_dots) {
        return Err(ReadError::at(
            first.line,
            "a space is an open cell, so remove those between the cells",
        ));
    }
    if header.is_none() && has_inner_spaces && !has_dots && !is_framed {
        refuse_lone_empty_line(rows)?;
    }

    let fits = |header: Size| (header.rows(), header.cols()) == (drawn.len(), width);
    if is_rectangle && header.map_or(is_framed || has_dots && !has_inner_spaces, fits) {
        rows.retain(|row| !row.drawn().is_empty());
        rows.iter_mut().for_each(|row| row.cells = row.drawn().to_vec());
        return Ok(width);
    }
    let longest = drawn.iter().map(|row| row.cells.trim_ascii_end().len()).max().unwrap_or(0);
    let is_padded_evenly = drawn.iter().all(|row| row.cells.len() == first.cells.len());
    let cols =
        header.map_or(if is_padded_evenly { first.cells.len() } else { longest }, Size::cols);
    let blanks_are_rows = header.is_none_or(|header| drawn.len() < header.rows());
    rows.retain(|row| !row.drawn().is_empty() || blanks_are_rows && row.cells.len() >= cols);
    Ok(cols)
}

/// Whether a rectangle has a wall all round, but for its ends.
fn is_framed(drawn: &[&Row]) -> bool {
    let [top, _, .., bottom] = drawn else { return false };
    let sides = drawn.iter().flat_map(|row| [row.drawn()[0], row.drawn()[row.drawn().len() - 1]]);
    let mut frame = top.drawn().iter().chain(bottom.drawn()).copied().chain(sides);
    top.drawn().len() >= 3 && frame.all(|cell| !b". ".contains(&cell))
}

/// Whether a rectangle looks as if a space was put after each cell.
fn is_spaced_out(drawn: &[&Row], has_dots: bool) -> bool {
    let cells_of = |row: &Row, first: usize| {
        row.drawn().iter().skip(first).step_by(2).copied().collect::<Vec<u8>>()
    };
    let has_gaps = drawn.iter().all(|row| cells_of(row, 1).iter().all(|&cell| cell == b' '));
    let is_solid = |row: &&Row| !cells_of(row, 0).contains(&b' ');
    let width = drawn[0].drawn().len();
    has_gaps
        && if has_dots {
            width > 1 && drawn.iter().all(is_solid)
        } else {
            width >= 5 && drawn.len() >= 3 && is_solid(&drawn[0])
        }
}

/// Where spaces are floor, an empty line may be a whole row that an editor trimmed. It is not if
/// one follows every row.
fn refuse_lone_empty_line(rows: &[Row]) -> Result<(), ReadError> {
    let is_gap = |pair: &[Row]| pair[1].line > pair[0].line + 1;
    match rows.windows(2).find(|pair| is_gap(pair)) {
        Some(pair) if !rows.windows(2).all(is_gap) => Err(ReadError::at(
            pair[0].line + 1,
            "this empty line could be a row of open cells; remove it, or draw them as dots",
        )),
        _ => Ok(()),
    }
}

fn find_end(rows: &[Row], letters: &[u8], name: &str) -> Result<Option<Cell>, ReadError> {
    let mut found = rows.iter().enumerate().flat_map(|(index, row)| {
        let cols = (0..row.cells.len()).filter(|&col| letters.contains(&row.cells[col]));
        cols.map(move |col| (Cell::new(index, col), row.line))
    });
    match (found.next(), found.next()) {
        (Some((first, _)), Some((second, line))) => Err(ReadError::at(
            line,
            format!("expected one {name}, found one at {first} and another at {second}"),
        )),
        (first, _) => Ok(first.map(|(cell, _)| cell)),
    }
}
