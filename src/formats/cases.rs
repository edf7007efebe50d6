//! What the two judge formats share: a header of numbers, then 0 and 1 cells, with free line breaks.

use super::scanner::{ReadError, Scanner, is_separator, quoted, words};
use crate::{Grid, Size};

/// Reads one number of a header.
pub(super) fn number(scanner: &mut Scanner, what: &str) -> Result<usize, ReadError> {
    let line = scanner.line;
    if !scanner.skip_separators()? {
        return Err(ReadError::at(line, format!("the file ends where {what} should be")));
    }
    let word = scanner.word()?;
    parse_number(&word, what).map_err(|cause| scanner.error(cause))
}

pub(super) fn parse_number(word: &str, what: &str) -> Result<usize, String> {
    word.parse().map_err(|_| {
        match word.bytes().all(|byte| byte.is_ascii_digit()) && !word.is_empty() {
            true => format!(
                "{what}, {}, is past the limit of {} cells a side",
                quoted(word),
                Size::MAX_SIDE
            ),
            false => format!("expected {what}, found {}", quoted(word)),
        }
    })
}

pub(super) fn size(scanner: &mut Scanner) -> Result<Size, ReadError> {
    let (rows, cols) =
        (number(scanner, "the number of rows")?, number(scanner, "the number of columns")?);
    Size::new(rows, cols).map_err(|error| scanner.error(error))
}

/// Reads the cells of one maze, and nothing after them. Memory grows only as they arrive.
pub(super) fn grid(scanner: &mut Scanner, size: Size, open_digit: u8) -> Result<Grid, ReadError> {
    let invert = if open_digit == 0 { u64::MAX } else { 0 };
    let mut cells = Cells { size, invert, words: Vec::new(), word: 0, col: 0, count: 0 };
    let mut layout =
        Layout { line: scanner.line, lines: 0, began_at: 0, ragged: None, has_short_line: false };
    while cells.count < size.cells() {
        if !scanner.skip_separators()? {
            layout.enter(layout.line, cells.count, size);
            let cause = format!(
                "the file ends after {} of the {} cells of a {size} maze",
                cells.count,
                size.cells()
            );
            return Err(layout.error(cause, size));
        }
        if scanner.line != layout.line || layout.lines == 0 {
            layout.enter(scanner.line, cells.count, size);
        }
        if let Some(bytes) = cells.take_spaced_row(scanner.buffered()) {
            scanner.consume(bytes);
        } else {
            let starts_line = cells.count == layout.began_at;
            cells.take_word(scanner, starts_line)?.map_err(|cause| layout.error(cause, size))?;
        }
    }

    // With a row on each line, cells left over on the last are no header, but a row that is too long.
    if layout.lines == size.rows()
        && layout.lines > 1
        && !layout.has_short_line
        && !matches!(scanner.peek()?, None | Some('\n' | '\r'))
    {
        let rest = scanner.peek_rest_of_line()?;
        if words(&rest).next().is_some() && words(&rest).all(|word| word == "0" || word == "1") {
            return Err(layout.error(format!("there are more cells than a {size} maze has"), size));
        }
    }
    Ok(Grid::from_rows(size, cells.words))
}

/// How cells were spread over lines. Any spread is legal, but it explains an error.
struct Layout {
    line: usize,
    lines: usize,
    /// The cells that came before this line.
    began_at: usize,
    /// The first line that was not one row, and its cells.
    ragged: Option<(usize, usize)>,
    has_short_line: bool,
}

impl Layout {
    fn enter(&mut self, line: usize, cells: usize, size: Size) {
        if self.lines > 0 && cells - self.began_at != size.cols() {
            self.ragged.get_or_insert((self.line, cells - self.began_at));
            self.has_short_line |= cells - self.began_at < size.cols();
        }
        (self.line, self.lines, self.began_at) = (line, self.lines + 1, cells);
    }

    fn error(&self, cause: String, size: Size) -> ReadError {
        let hint = self.ragged.map(|(line, cells)| {
            format!("; line {line} has {cells} cells, where a row has {}", size.cols())
        });
        ReadError::at(self.line, cause + &hint.unwrap_or_default())
    }
}

struct Cells {
    size: Size,
    /// XORed with digits to give open cells.
    invert: u64,
    words: Vec<u64>,
    word: u64,
    col: usize,
    count: usize,
}

impl Cells {
    fn push(&mut self, is_one: bool) {
        self.word |= ((u64::from(is_one) ^ self.invert) & 1) << (self.col % 64);
        (self.col, self.count) = (self.col + 1, self.count + 1);
        if self.col.is_multiple_of(64) || self.col == self.size.cols() {
            self.words.push(std::mem::take(&mut self.word));
            self.col %= self.size.cols();
        }
    }

    /// Takes a whole row written as `0 1 1 0`, which is most of a large file, four cells at a time.
    /// Returns the bytes used, or `None` if the row is written in any other way.
    #[inline]
    fn take_spaced_row(&mut self, text: &[u8]) -> Option<usize> {
        const DIGIT_BITS: u64 = 0x0001_0001_0001_0001;
        let cols = self.size.cols();
        let (after, row) = text.get(..2 * cols).filter(|_| self.col == 0)?.split_last()?;
        let (begin, mut strays) = (self.words.len(), u64::from(!after.is_ascii_whitespace()));
        for part in row.chunks(128) {
            let (groups, rest) = part.as_chunks::<8>();
            let mut last = *b"0 0 0 0 ";
            last[..rest.len()].copy_from_slice(rest);
            let mut word = 0;
            for group in [&last].into_iter().chain(groups.iter().rev()) {
                let digits = u64::from_le_bytes(*group) ^ u64::from_le_bytes(*b"0 0 0 0 ");
                strays |= digits & !DIGIT_BITS;
                // The product has a copy of each digit's bit in its top byte, side by side.
                word = word << 4 | digits.wrapping_mul(0x0100_0200_0400_0800) >> 56;
            }
            self.words.push((word ^ self.invert) & u64::MAX >> (64 - part.len().div_ceil(2)));
        }
        if strays != 0 {
            self.words.truncate(begin);
            return None;
        }
        self.count += cols;
        Some(row.len())
    }

    /// Takes one cell, or a run of packed ones. The inner error is a cause without its line.
    fn take_word(
        &mut self,
        scanner: &mut Scanner,
        starts_line: bool,
    ) -> Result<Result<(), String>, ReadError> {
        let (cols, first_col, mut digits) = (self.size.cols(), self.col, 0);
        while let Some(digit) = scanner.next_if(|symbol| matches!(symbol, '0' | '1'))? {
            if self.count == self.size.cells() {
                return Ok(Err(format!(
                    "these packed digits run past the end of a {} maze",
                    self.size
                )));
            }
            self.push(digit == '1');
            digits += 1;
        }
        if scanner.peek()?.is_some_and(|symbol| !is_separator(symbol)) {
            return Ok(Err(format!("expected a cell, 0 or 1, found {}", quoted(&scanner.word()?))));
        }
        // A stray 10 or 11 must not pass for two cells.
        let is_whole_rows = first_col == 0 && self.col == 0;
        if digits == 1
            || is_whole_rows
            || starts_line
                && first_col + digits <= cols
                && words(&scanner.peek_rest_of_line()?).next().is_none()
        {
            return Ok(Ok(()));
        }
        Ok(Err(format!(
            "expected a cell, or a row of {cols} packed cells, found {digits} digits together"
        )))
    }
}
