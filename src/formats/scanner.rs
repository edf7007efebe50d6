//! Text as a stream of characters and lines. Every line ending becomes `\n`. It reads no further than
//! it is asked to, so a case typed at a terminal is complete as soon as its last line is.

use std::io::{self, BufRead, BufReader, Read};
use std::num::{IntErrorKind::PosOverflow, ParseIntError};
use std::ops::Range;

use super::ReadError;
pub(super) use crate::support::{is_blank, quoted};
use crate::{Size, support::decoded};

const CHUNK: usize = 64 << 10;
/// As much of a line as it takes to tell what it is.
pub(super) const PEEK_BYTES: usize = 4096;
/// The longest row, with room for each cell to be written as a floating-point number.
const LONGEST_LINE: usize = 32 * Size::MAX_SIDE;

/// What may stand between numbers.
pub(super) fn is_separator(symbol: char) -> bool {
    is_blank(symbol) || matches!(symbol, ',' | ';')
}

/// What Markdown puts round pasted text. Such a line counts as empty.
const CODE_FENCE: &str = "```";

pub(super) fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_separator).filter(|word| !word.is_empty())
}

/// The message for text that is not what was `wanted`.
pub(super) fn mismatch(wanted: &str, found: &str) -> String {
    format!("expected {wanted}, found {}", quoted(found))
}

pub(super) fn parse_number(word: &str, what: &str) -> Result<usize, String> {
    let (found, most) = (|| quoted(word), Size::MAX_SIDE);
    word.parse().map_err(|error: ParseIntError| match error.kind() {
        PosOverflow => format!("{what}, {}, is past the limit of {most} cells a side", found()),
        _ => mismatch(what, word),
    })
}

/// The number of a line, and its text.
pub(super) type Line = (usize, String);

pub(super) struct Scanner<'a> {
    input: BufReader<Box<dyn Read + 'a>>,
    buffer: Vec<u8>,
    /// The first unread byte of `buffer`.
    start: usize,
    is_at_end: bool,
    after_carriage_return: bool,
    /// The line of the next character.
    pub(super) line: usize,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(input: impl Read + 'a) -> Self {
        Self {
            input: BufReader::with_capacity(CHUNK, Box::new(decoded(input))),
            buffer: Vec::new(),
            start: 0,
            is_at_end: false,
            after_carriage_return: false,
            line: 1,
        }
    }

    pub(super) fn error(&self, cause: impl ToString) -> ReadError {
        ReadError::at(self.line, cause)
    }

    /// The bytes that have arrived and are unread.
    #[inline]
    pub(super) fn buffered(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    /// Passes over buffered bytes, among which there is no line break.
    #[inline]
    pub(super) fn consume(&mut self, bytes: usize) {
        self.start += bytes;
    }

    #[inline]
    pub(super) fn peek(&mut self) -> Result<Option<char>, ReadError> {
        Ok(self.decode()?.map(|(symbol, _)| symbol))
    }

    /// The next character and its length in bytes. Bytes that are no UTF-8 read as U+FFFD.
    #[inline]
    fn decode(&mut self) -> Result<Option<(char, usize)>, ReadError> {
        let Some(first) = self.byte_at(0)? else { return Ok(None) };
        if first.is_ascii() {
            return Ok(Some((char::from(first), 1)));
        }
        self.byte_at(first.leading_ones() as usize - 1)?;
        let chunk = self.buffered()[..self.buffered().len().min(4)].utf8_chunks().next();
        Ok(chunk.map(|chunk| match chunk.valid().chars().next() {
            Some(symbol) => (symbol, symbol.len_utf8()),
            None => (char::REPLACEMENT_CHARACTER, chunk.invalid().len()),
        }))
    }

    #[inline]
    pub(super) fn next_if(
        &mut self,
        wanted: impl Fn(char) -> bool,
    ) -> Result<Option<char>, ReadError> {
        let next = self.decode()?.filter(|&(symbol, _)| wanted(symbol));
        let Some((symbol, bytes)) = next else { return Ok(None) };
        self.start += bytes;
        self.line += usize::from(symbol == '\n');
        Ok(Some(symbol))
    }

    /// The next characters that are `wanted`, cut short if they are too many even for a row.
    pub(super) fn word_while(
        &mut self,
        wanted: impl Fn(char) -> bool,
    ) -> Result<String, ReadError> {
        let mut word = String::new();
        while word.len() <= 4 * Size::MAX_SIDE
            && let Some(symbol) = self.next_if(&wanted)?
        {
            word.push(symbol);
        }
        Ok(word)
    }

    /// The next line without its ending, and its number.
    pub(super) fn next_line(&mut self) -> Result<Option<Line>, ReadError> {
        if self.peek()?.is_none() {
            return Ok(None);
        }
        let length = self.line_length(0, LONGEST_LINE)?;
        if length == LONGEST_LINE {
            let cause = format!("this line is past the limit of {} cells a side", Size::MAX_SIDE);
            return Err(self.error(cause));
        }
        let text = Some(&self.buffered()[..length])
            .filter(|text| !text.starts_with(CODE_FENCE.as_bytes()));
        let line = (self.line, String::from_utf8_lossy(text.unwrap_or_default()).into_owned());
        self.consume(length);
        self.next_if(|_| true)?;
        Ok(Some(line))
    }

    /// The next line that holds more than separators.
    pub(super) fn next_filled_line(&mut self) -> Result<Option<Line>, ReadError> {
        while let Some((number, line)) = self.next_line()? {
            if words(&line).next().is_some() {
                return Ok(Some((number, line)));
            }
        }
        Ok(None)
    }

    /// The beginning of what is left of this line, which stays unread.
    pub(super) fn peek_rest_of_line(&mut self) -> Result<String, ReadError> {
        self.peek_at(0)
    }

    /// The beginning of the `nth` line from here that holds more than separators, counted from 0.
    pub(super) fn peek_line(&mut self, nth: usize) -> Result<Option<Line>, ReadError> {
        Ok(self.peek_lines(nth..nth + 1, false)?.pop())
    }

    /// As `peek_line` for each of `wanted`, but only up to an empty line if that `splits` the file.
    /// It waits for no line after them, as that may not have been typed yet.
    pub(super) fn peek_lines(
        &mut self,
        wanted: Range<usize>,
        splits: bool,
    ) -> Result<Vec<Line>, ReadError> {
        let (mut lines, mut offset, mut number) = (Vec::new(), 0, self.line);
        while offset < LONGEST_LINE && self.byte_at(offset)?.is_some() {
            let text = self.peek_at(offset)?;
            let is_filled = words(&text).next().is_some() && !text.starts_with(CODE_FENCE);
            if is_filled || text.len() >= PEEK_BYTES {
                lines.push((number, text));
            } else if splits && lines.len() > wanted.start {
                break;
            }
            if lines.len() == wanted.end {
                break;
            }
            (offset, number) = (offset + self.line_length(offset, LONGEST_LINE)? + 1, number + 1);
        }
        Ok(lines.split_off(wanted.start.min(lines.len())))
    }

    /// Passes over separators, and lines that only fence the text. Returns whether anything follows.
    pub(super) fn skip_to_content(&mut self) -> Result<bool, ReadError> {
        while self.next_if(is_separator)?.is_some()
            || self.peek()? == Some('`')
                && self.peek_at(0)?.starts_with(CODE_FENCE)
                && self.next_line()?.is_some()
        {}
        Ok(self.peek()?.is_some())
    }

    fn peek_at(&mut self, offset: usize) -> Result<String, ReadError> {
        let length = self.line_length(offset, PEEK_BYTES)?;
        Ok(String::from_utf8_lossy(&self.buffered()[offset..][..length]).into_owned())
    }

    fn line_length(&mut self, offset: usize, most: usize) -> Result<usize, ReadError> {
        let mut length = 0;
        while length < most && self.byte_at(offset + length)?.is_some_and(|byte| byte != b'\n') {
            let arrived = self.buffered()[offset + length..].iter().take(most - length);
            length += arrived.take_while(|&&byte| byte != b'\n').count();
        }
        Ok(length)
    }

    #[inline]
    fn byte_at(&mut self, offset: usize) -> Result<Option<u8>, ReadError> {
        while offset >= self.buffered().len() && !self.is_at_end {
            self.read_more()?;
        }
        Ok(self.buffered().get(offset).copied())
    }

    #[cold]
    fn read_more(&mut self) -> Result<(), ReadError> {
        self.buffer.drain(..std::mem::take(&mut self.start));
        let mut bytes = match self.input.fill_buf() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(()),
            bytes => bytes.map_err(|error| ReadError::at(self.line, error))?,
        };
        let length = bytes.len();
        while !bytes.is_empty() {
            bytes =
                bytes.strip_prefix(b"\n").filter(|_| self.after_carriage_return).unwrap_or(bytes);
            bytes.read_until(b'\r', &mut self.buffer).expect("a slice can be read");
            self.after_carriage_return = self.buffer.pop_if(|byte| *byte == b'\r').is_some();
            self.buffer.extend(self.after_carriage_return.then_some(b'\n'));
        }
        self.input.consume(length);
        self.is_at_end = length == 0;
        Ok(())
    }
}
