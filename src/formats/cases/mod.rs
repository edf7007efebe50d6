//! The cases of a layout. Line breaks between its numbers are free.

mod cells;

use cells::read_cells;

use super::{Cases, Field, Layout};
use crate::{
    Cell, Size,
    formats::{
        ReadError, ReadOptions,
        case::{Case, Next, Source},
        legend::{Legend, is_long},
        notes::unplaced,
        scanner::{Scanner, is_separator, mismatch, parse_number, quoted, words},
    },
    support::{Piece, Slot, Template},
};

/// The numbers of a case, by [`Field`].
type Numbers = [Option<usize>; Field::NAMES.len()];

/// A place among the cases.
struct Cursor {
    layout: Layout,
    legend: Legend,
    /// How many are to come, once that is known.
    left: Option<usize>,
}

pub(super) fn open<'a>(
    mut scanner: Scanner<'a>,
    layout: Layout,
    options: &ReadOptions,
) -> Result<Source<'a>, ReadError> {
    if options.open_digit.is_some() && !["0", "1"].contains(&layout.floor.as_str()) {
        return Err(unplaced("--open is for cells that are 0 and 1, but these are not"));
    } else if options.start_mark.iter().chain(&options.goal_mark).any(|mark| is_long(mark)) {
        return Err(unplaced("under a header, a mark is one character"));
    }
    let legend = Legend::of_layout(options, &layout);
    let mut cases = Cursor { left: (layout.cases == Cases::One).then_some(1), layout, legend };
    Ok(Box::new(move |options, _| cases.next(&mut scanner, options)))
}

impl Cursor {
    fn next(&mut self, scanner: &mut Scanner, options: &ReadOptions) -> Next {
        if !self.has_case(scanner, options)? {
            return Ok(None);
        }
        let (layout, line, mut numbers) = (&self.layout, scanner.line, Numbers::default());
        self.read_numbers(&layout.header, scanner, &mut numbers)?;
        if options.width_first {
            numbers.swap(Field::Rows as usize, Field::Cols as usize);
        }
        let side = |field: Field| numbers[field as usize].or(numbers[Field::Side as usize]);
        let size = match layout.size {
            Some(size) => size.0,
            None => Size::new(side(Field::Rows).unwrap_or(0), side(Field::Cols).unwrap_or(0))
                .map_err(|error| scanner.error(error))?,
        };
        // Where a space is a cell, only those after the header can be told from cells.
        if !layout.header.0.is_empty() {
            while scanner.next_if(|symbol| symbol == ' ')?.is_some() {}
        }
        let is_guessed = options.format.is_none() && options.layout.is_none();
        let (grid, marks) =
            read_cells(scanner, size, &self.legend, is_guessed && !options.width_first)?;
        self.read_numbers(&layout.footer, scanner, &mut numbers)?;

        let ends = [0, 1].map(|end| {
            let [row, col] = Field::ENDS[end].map(|field| numbers[field as usize]);
            let numbered = row.zip(col).map(|(row, col)| Cell::new(row, col));
            numbered.or(marks[end]).or(Some(layout.corners(size)[end]))
        });
        // A size and rows of digits may be another problem's input, in which 1 is open. The smallest
        // cases of the classic one can look like that by chance.
        let is_floor_assumed = is_guessed
            && layout.floor == "0"
            && options.open_digit.is_none()
            && !options.names_cells()
            && size.rows().min(size.cols()) > 1
            && size.cells() > 4;
        Ok(Some(Case { is_floor_assumed, ..Case::new(Some(line), grid, ends) }))
    }

    /// Reads up to the next case, if there is one.
    fn has_case(
        &mut self,
        scanner: &mut Scanner,
        options: &ReadOptions,
    ) -> Result<bool, ReadError> {
        if self.layout.cases == Cases::Counted && self.left.is_none() {
            self.left = Some(number(scanner, "the number of cases")?);
        }
        let has_more = if self.layout.header.0.is_empty() && self.left != Some(0) {
            // A space may be the first cell.
            while scanner.next_if(|symbol| symbol == '\n')?.is_some() {}
            scanner.peek_line(0)?.is_some()
        } else {
            scanner.skip_to_content()?
        };
        let Some(left) = self.left else {
            // Inputs that were joined have an end mark between them.
            let mut has_more = has_more;
            while has_more && self.is_at_terminator(scanner)? {
                scanner.next_filled_line()?;
                has_more = !options.is_typed && scanner.skip_to_content()?;
            }
            return Ok(has_more);
        };
        if has_more && left == 0 {
            let rest = scanner.peek_rest_of_line()?;
            return Err(scanner.error(mismatch("no more after the last case", &rest)));
        } else if !has_more && left > 0 {
            return Err(scanner.error(format!("the file ends with {left} of its cases to come")));
        }
        self.left = Some(left.saturating_sub(1));
        Ok(has_more)
    }

    fn is_at_terminator(&self, scanner: &mut Scanner) -> Result<bool, ReadError> {
        let Layout { terminator, header, .. } = &self.layout;
        let Some(first) = words(terminator).next() else { return Ok(false) };
        let line = scanner.peek_line(0)?.map(|(_, line)| line).unwrap_or_default();
        // What could not be a size is enough alone, as in `-1` for `-1 -1`.
        let is_no_size = header.slots().next().is_some_and(Field::is_size)
            && !first.parse().is_ok_and(|side: usize| side > 0);
        Ok(words(&line).eq(words(terminator)) || is_no_size && words(&line).next() == Some(first))
    }

    fn read_numbers(
        &self,
        lines: &Template<Field>,
        scanner: &mut Scanner,
        numbers: &mut Numbers,
    ) -> Result<(), ReadError> {
        for (at, piece) in lines.0.iter().enumerate() {
            match piece {
                Piece::Text(text) => {
                    for wanted in text.chars().filter(|&symbol| !is_separator(symbol)) {
                        scanner.skip_to_content()?;
                        if scanner.next_if(|symbol| symbol == wanted)?.is_none() {
                            let rest = scanner.peek_rest_of_line()?;
                            return Err(scanner.error(mismatch(&quoted(text), &rest)));
                        }
                    }
                }
                &Piece::Slot(field) => {
                    let (terminator, what) = (&self.layout.terminator, describe(field));
                    let value = match at == 0 && field.is_size() && !terminator.is_empty() {
                        true => number(scanner, &format!("{what}, or {terminator}"))?,
                        false => number(scanner, what)?,
                    };
                    let first = if field.is_size() { 0 } else { self.layout.count_from };
                    let too_low = || scanner.error(format!("{what} counts from {first}"));
                    numbers[field as usize] =
                        Some(value.checked_sub(first.into()).ok_or_else(too_low)?);
                }
            }
        }
        Ok(())
    }
}

fn describe(field: Field) -> &'static str {
    match field {
        Field::Rows => "the number of rows",
        Field::Cols => "the number of columns",
        Field::Side => "the side of the square",
        Field::StartRow => "the start's row",
        Field::StartCol => "the start's column",
        Field::GoalRow => "the goal's row",
        Field::GoalCol => "the goal's column",
    }
}

fn number(scanner: &mut Scanner, what: &str) -> Result<usize, ReadError> {
    let line = scanner.line;
    if !scanner.skip_to_content()? {
        return Err(ReadError::at(line, format!("the file ends where {what} should be")));
    }
    // A header may have punctuation hard against a number, as in `(1,2)` or `3x4`.
    let mut word = scanner.word_while(|symbol| symbol.is_ascii_digit())?;
    if word.is_empty() || scanner.peek()? == Some('.') {
        word += &scanner.word_while(|symbol| !is_separator(symbol))?;
    }
    parse_number(&word, what).map_err(|cause| scanner.error(cause))
}
