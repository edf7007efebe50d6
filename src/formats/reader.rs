//! A file as a stream of mazes.

use std::io::Read;

use super::{
    Format,
    detect::detect,
    scanner::{ReadError, Scanner, quoted},
};
use crate::{Cell, Maze};

/// How to read a file, where it should not be taken at its word.
#[derive(Clone, Copy, Debug, Default)]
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
}

/// Reads one maze at a time, and holds no more than that.
pub struct Reader<'a> {
    scanner: Scanner<'a>,
    options: ReadOptions,
    format: Format,
    has_read: bool,
}

impl<'a> Reader<'a> {
    /// Reads as far as it takes to know the format.
    pub fn new(input: impl Read + 'a, options: ReadOptions) -> Result<Self, ReadError> {
        let mut scanner = Scanner::new(input);
        let Some((line, first)) = scanner.peek_filled_line(0)? else {
            return Err(scanner.error("expected a maze, but the input is empty"));
        };
        let format = options.format.map_or_else(|| detect(&mut scanner, line, &first), Ok)?;
        if options.open_digit.is_some() && format.0.open_digit.is_none() {
            return Err(ReadError::at(
                line,
                format!("--open is for cells that are 0 and 1, but this is {format}"),
            ));
        }
        Ok(Self { scanner, options, format, has_read: false })
    }

    /// The format that was given or detected.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The next maze, and the line on which it begins. Do not read on after an error or the end.
    pub fn read(&mut self) -> Result<Option<(usize, Maze)>, ReadError> {
        let Self { scanner, options, format, .. } = self;
        if format.holds_many() {
            if !scanner.skip_separators()? {
                return Ok(None);
            }
        } else if std::mem::replace(&mut self.has_read, true) {
            return scanner.next_filled_line()?.map_or(Ok(None), |(line, text)| {
                Err(ReadError::at(
                    line,
                    format!("expected no more rows than the header gives, found {}", quoted(&text)),
                ))
            });
        }
        let line = scanner.line;
        let open_digit = options.open_digit.or(format.0.open_digit).unwrap_or_default();
        let Some(case) = (format.0.read)(scanner, open_digit)? else { return Ok(None) };
        let start = options.start.or(case.start).unwrap_or(Cell::new(0, 0));
        let goal = options.goal.or(case.goal).unwrap_or(case.grid.size().last_cell());
        let maze = Maze::new(case.grid, start, goal).map_err(|error| ReadError::at(line, error))?;
        Ok(Some((line, maze)))
    }
}
