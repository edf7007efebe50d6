//! Nested lists, as JSON, Python, numpy or C writes them. An innermost list is a row, or if it is of
//! strings, a maze.

use std::collections::VecDeque;

use super::sheet::{Row, Sheet};
use crate::{
    Size,
    formats::{
        ReadError, ReadOptions,
        case::Next,
        legend::{Kind, Legend},
        notes::Notes,
        scanner::{CODE_FENCE, Scanner, is_separator, quoted},
    },
};

const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];

/// Where a list begins in a line: at once, after `array(`, or after `maze =`.
pub(in crate::formats) fn start(line: &str) -> Option<usize> {
    line.match_indices(OPENERS).map(|(at, _)| at).find(|&at| {
        let (before, rest) = (line[..at].trim_matches(is_separator), &line[at..]);
        let is_call = rest.starts_with('(') && before.ends_with(char::is_alphanumeric);
        (before.is_empty() || before.ends_with('(') || before.contains('='))
            && !is_call
            && !rest.starts_with("[]")
    })
}

#[derive(Default)]
pub(super) struct Lists {
    has_begun: bool,
    depth: usize,
    /// The depth outside the rows of the maze that is being read.
    rows_depth: Option<usize>,
    /// The cells of the list that is open.
    cells: Vec<Kind>,
    /// Rows that are whole. `None` ends a maze.
    ready: VecDeque<Option<Row>>,
}

impl Lists {
    pub(super) fn read(
        &mut self,
        scanner: &mut Scanner,
        options: &ReadOptions,
        notes: &mut Notes,
    ) -> Next {
        let legend = Legend::of_values(options, 0);
        let next_row = || {
            while self.ready.is_empty() {
                self.step(scanner, &legend)?;
            }
            Ok(self.ready.pop_front().flatten())
        };
        let sheet = Sheet::new(None, false, legend.space().or(Some(Kind::Floor)));
        sheet.fill(next_row, options, notes)?.into_case(notes)
    }

    /// Takes one bracket, cell or separator.
    fn step(&mut self, scanner: &mut Scanner, legend: &Legend) -> Result<(), ReadError> {
        if self.depth == 0 && !self.enter(scanner)? {
            self.ready.push_back(None);
            return Ok(());
        }
        let line = scanner.line;
        let at_line = |cause| ReadError::at(line, cause);
        let kind = |cell: &str| legend.field(cell);
        let Some(symbol) = scanner.next_if(|_| true)? else {
            return Err(scanner.error("the file ends inside a list"));
        };
        match symbol {
            _ if OPENERS.contains(&symbol) && self.cells.is_empty() => self.depth += 1,
            _ if OPENERS.contains(&symbol) => {
                return Err(scanner.error("expected a cell, found a list"));
            }
            _ if CLOSERS.contains(&symbol) => {
                self.depth -= 1;
                self.end_row(line, self.depth);
                if self.rows_depth.take_if(|rows_depth| self.depth < *rows_depth).is_some() {
                    self.ready.push_back(None);
                }
            }
            ';' => self.end_row(line, self.depth),
            '"' | '\'' => {
                let mut text = String::new();
                while text.len() <= 4 * Size::MAX_SIDE
                    && let Some(next) = scanner.next_if(|next| next != symbol && next != '\n')?
                {
                    text.push(next);
                }
                scanner
                    .next_if(|next| next == symbol)?
                    .ok_or_else(|| at_line("this string does not end".to_owned()))?;
                if scanner.peek()? == Some(':') {
                    let key = quoted(&text);
                    return Err(at_line(format!(
                        "expected lists, found the key {key}; save its value alone"
                    )));
                } else if legend.named(&text).is_some()
                    || text.chars().nth(1).is_none()
                    || !self.cells.is_empty()
                {
                    self.cells.push(kind(&text).map_err(at_line)?);
                } else {
                    self.cells = text
                        .split_inclusive(|_| true)
                        .map(kind)
                        .collect::<Result<_, _>>()
                        .map_err(at_line)?;
                    self.end_row(line, self.depth);
                }
            }
            '#' | '/' if !matches!(scanner.peek()?, Some(',' | ']')) => drop(scanner.next_line()?),
            _ if is_separator(symbol) => {}
            _ => {
                let is_in_word = |next| {
                    !is_separator(next) && !OPENERS.contains(&next) && !CLOSERS.contains(&next)
                };
                let word = format!("{symbol}{}", scanner.word_while(is_in_word)?);
                if word == "..." {
                    return Err(scanner.error("numpy has left cells out here; use numpy.save"));
                }
                // Not `array(` or `dtype=int8`.
                if !word.contains('=') && scanner.peek()? != Some('(') {
                    self.cells.push(kind(&word).map_err(at_line)?);
                }
            }
        }
        Size::new(1, self.cells.len().max(1)).map(drop).map_err(|error| ReadError::at(line, error))
    }

    fn end_row(&mut self, line: usize, depth: usize) {
        if !self.cells.is_empty() {
            self.rows_depth = Some(depth);
            self.ready.push_back(Some(Row { line, cells: std::mem::take(&mut self.cells) }));
        }
    }

    /// Reads up to the next outermost list. Returns whether there is one.
    fn enter(&mut self, scanner: &mut Scanner) -> Result<bool, ReadError> {
        let last_line = scanner.line;
        let rest = loop {
            while scanner.next_if(|symbol| is_separator(symbol) || symbol == ')')?.is_some() {}
            match scanner.peek_rest_of_line()? {
                rest if rest.starts_with("dtype=") || rest.starts_with(CODE_FENCE) => {
                    scanner.next_line()?
                }
                rest => break rest,
            };
        };
        if scanner.line > last_line + 1 && self.rows_depth.is_some() {
            self.ready.push_back(Some(Row { line: last_line + 1, cells: Vec::new() }));
        }
        match start(&rest).filter(|&at| at == 0 || !self.has_begun) {
            Some(at) if !rest.contains(char::REPLACEMENT_CHARACTER) => scanner.consume(at),
            None if rest.is_empty() => return Ok(false),
            _ => {
                return Err(
                    scanner.error(format!("expected a list or no more, found {}", quoted(&rest)))
                );
            }
        }
        self.has_begun = true;
        Ok(true)
    }
}
