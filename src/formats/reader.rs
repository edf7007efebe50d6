//! A file as a stream of mazes.

use std::io::Read;

use super::{
    Format, Layout,
    detect::detect,
    layout::LayoutReader,
    scanner::{ReadError, Scanner, quoted},
};
use crate::{Cell, Maze};

/// How to read a file, where it should not be taken at its word.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// Detected, if not given.
    pub format: Option<Format>,
    /// Replaces the start.
    pub start: Option<Cell>,
    /// Replaces the goal.
    pub goal: Option<Cell>,
    /// The digit for an open cell.
    pub open_digit: Option<u8>,
    /// A judge's input, in place of any format.
    #[doc(hidden)]
    pub layout: Option<Layout>,
}

/// Reads one maze at a time, and holds no more than that.
pub struct Reader<'a> {
    scanner: Scanner<'a>,
    options: ReadOptions,
    format: Format,
    has_read: bool,
    cases: Option<LayoutReader>,
}

impl<'a> Reader<'a> {
    /// Reads as far as it takes to know the format.
    pub fn new(input: impl Read + 'a, options: ReadOptions) -> Result<Self, ReadError> {
        let mut scanner = Scanner::new(input);
        let Some((line, first)) = scanner.peek_filled_line(0)? else {
            return Err(scanner.error("expected a maze, but the input is empty"));
        };
        let given = options.format.or(options.layout.as_ref().map(|_| Format::DEFAULT));
        let format = given.map_or_else(|| detect(&mut scanner, line, &first), Ok)?;
        let mut layout = options.layout.clone().unwrap_or_else(format.0.layout);
        if let Some(digit) = options.open_digit {
            if !["0", "1"].contains(&layout.floor.as_str()) {
                let cause = "--open is for cells that are 0 and 1, but these are not";
                return Err(ReadError::at(line, cause));
            }
            (layout.floor, layout.wall) = (digit.to_string(), (digit ^ 1).to_string());
        }
        let cases = format.0.read.is_none().then(|| LayoutReader::new(layout));
        Ok(Self { scanner, options, format, has_read: false, cases })
    }

    /// The format that was given or detected.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The next maze, and the line on which it begins. Do not read on after an error or the end.
    pub fn read(&mut self) -> Result<Option<(usize, Maze)>, ReadError> {
        let Self { scanner, options, format, .. } = self;
        let read = match (&mut self.cases, format.0.read) {
            (Some(cases), _) => cases.read(scanner)?,
            (_, Some(read)) if !std::mem::replace(&mut self.has_read, true) => {
                let line = scanner.line;
                read(scanner, options.open_digit.unwrap_or(0))?.map(|case| (line, case))
            }
            _ => scanner.next_filled_line()?.map_or(Ok(None), |(line, text)| {
                let found = quoted(&text);
                Err(ReadError::at(
                    line,
                    format!("expected no more rows than the header gives, found {found}"),
                ))
            })?,
        };
        let Some((line, case)) = read else { return Ok(None) };
        let start = options.start.or(case.start).unwrap_or(Cell::new(0, 0));
        let goal = options.goal.or(case.goal).unwrap_or(case.grid.size().last_cell());
        let maze = Maze::new(case.grid, start, goal).map_err(|error| ReadError::at(line, error))?;
        Ok(Some((line, maze)))
    }
}
