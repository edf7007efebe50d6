//! Nested lists, as JSON, Python, numpy or C writes them. A row is a list of cells, or one string of them.

use super::table::{Row, Table};
use crate::{
    Size,
    formats::{
        ReadError, ReadOptions,
        case::Source,
        legend::{Kind, Legend, is_long},
        scanner::{Scanner, is_separator, mismatch, quoted},
    },
};

const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];

/// Where a list begins in a line: at once, after `array(`, or after `maze =`.
pub(super) fn start(line: &str) -> Option<usize> {
    line.match_indices(OPENERS).map(|(at, _)| at).find(|&at| {
        let (before, rest) = (line[..at].trim_matches(is_separator), &line[at..]);
        let is_call = rest.starts_with('(') && before.ends_with(char::is_alphanumeric);
        (before.is_empty() || before.ends_with('(') || before.contains('='))
            && !is_call
            && !rest.starts_with("[]")
    })
}

#[derive(Default)]
struct Lists {
    has_begun: bool,
    depth: usize,
    /// The depth outside the rows of the maze that is being read.
    rows_depth: Option<usize>,
}

pub(super) fn open<'a>(mut scanner: Scanner<'a>, options: &ReadOptions) -> Source<'a> {
    let (mut lists, legend) = (Lists::default(), Legend::of_values(options, None));
    Box::new(move |options, notes| {
        let next_row = || lists.next_row(&mut scanner, &legend);
        let space = legend.space().or(legend.others).or(Some(Kind::Floor));
        let table = Table { space, ..Table::default() };
        table.fill(next_row, options)?.into_case(notes)
    })
}

impl Lists {
    /// The next row, or `None` at the end of a maze.
    fn next_row(
        &mut self,
        scanner: &mut Scanner,
        legend: &Legend,
    ) -> Result<Option<Row>, ReadError> {
        let last_line = scanner.line;
        if self.depth == 0 && !self.enter(scanner)? {
            return Ok(None);
        } else if self.depth == 0 && self.rows_depth.is_some() && scanner.line > last_line + 1 {
            return Ok(Some(Row { line: last_line + 1, cells: Vec::new() }));
        }
        let mut cells = Vec::new();
        while let Some(symbol) = scanner.next_if(|_| true)? {
            let (line, mut ends_row) = (scanner.line, symbol == ';' || CLOSERS.contains(&symbol));
            let kind = |cell: &str| match cell.trim() {
                "" => Ok(Kind::Space),
                _ => legend.kind(cell).map_err(|cause| ReadError::at(line, cause)),
            };
            match symbol {
                _ if OPENERS.contains(&symbol) && cells.is_empty() => self.depth += 1,
                _ if OPENERS.contains(&symbol) => {
                    return Err(scanner.error("expected a cell, found a list"));
                }
                _ if CLOSERS.contains(&symbol) => self.depth -= 1,
                '"' | '\'' => {
                    let text = string(scanner, symbol)?;
                    ends_row = cells.is_empty() && is_long(&text) && legend.named(&text).is_none();
                    match ends_row {
                        true => {
                            cells = text.matches(|_| true).map(kind).collect::<Result<_, _>>()?
                        }
                        false => cells.push(kind(&text)?),
                    }
                }
                '#' | '/' if !matches!(scanner.peek()?, Some(',' | ']')) => {
                    drop(scanner.next_line()?)
                }
                _ if is_separator(symbol) => {}
                _ => {
                    let is_in_word = |next| {
                        !is_separator(next) && !OPENERS.contains(&next) && !CLOSERS.contains(&next)
                    };
                    let word = format!("{symbol}{}", scanner.word_while(is_in_word)?);
                    if word == "..." {
                        return Err(scanner.error("numpy has left cells out here; use numpy.save"));
                    }
                    // The words of `array(` and `dtype=int8` are not cells.
                    if !word.contains('=') && scanner.peek()? != Some('(') {
                        cells.push(kind(&word)?);
                    }
                }
            }
            Size::new(1, cells.len().max(1)).map_err(|error| ReadError::at(line, error))?;
            if ends_row && !cells.is_empty() {
                self.rows_depth = Some(self.depth);
                return Ok(Some(Row { line, cells }));
            } else if self.rows_depth.take_if(|rows_depth| self.depth < *rows_depth).is_some()
                || self.depth == 0 && !self.enter(scanner)?
            {
                return Ok(None);
            }
        }
        Err(scanner.error("the file ends inside a list"))
    }

    /// Reads up to the next outermost list. Returns whether there is one.
    fn enter(&mut self, scanner: &mut Scanner) -> Result<bool, ReadError> {
        // What is left of `array([...], dtype=int)`.
        while scanner.skip_to_content()? && scanner.next_if(|symbol| symbol == ')')?.is_some()
            || scanner.peek_rest_of_line()?.starts_with("dtype=") && scanner.next_line()?.is_some()
        {
        }
        let rest = scanner.peek_rest_of_line()?;
        match start(&rest).filter(|&at| at == 0 || !self.has_begun) {
            Some(at) => rest[..at].chars().try_for_each(|_| scanner.next_if(|_| true).map(drop))?,
            None if rest.is_empty() => return Ok(false),
            _ => return Err(scanner.error(mismatch("a list or no more", &rest))),
        }
        self.has_begun = true;
        Ok(true)
    }
}

/// What follows an opening `quote`, up to the closing one.
fn string(scanner: &mut Scanner, quote: char) -> Result<String, ReadError> {
    let text = scanner.word_while(|next| next != quote && next != '\n')?;
    if scanner.next_if(|next| next == quote)?.is_none() {
        return Err(scanner.error("this string does not end"));
    } else if scanner.peek()? == Some(':') {
        let key = quoted(&text);
        return Err(
            scanner.error(format!("expected lists, found the key {key}; save its value alone"))
        );
    }
    Ok(text)
}
