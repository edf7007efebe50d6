//! Text as a stream of characters and lines. It reads no further than it is asked to, so a case
//! typed at a terminal is complete as soon as its last line is.

use std::io::{self, Read};

use super::ReadError;
pub(super) use crate::support::{is_blank, quoted};
use crate::{Size, support::decoded};

const CHUNK: usize = 64 << 10;
/// As much of a line as it takes to tell what it is.
const GLANCE: usize = 4096;
/// The longest row, with room for each cell to be written as a floating-point number.
const LONGEST_LINE: usize = 32 * Size::MAX_SIDE;

/// What may stand between numbers.
pub(super) fn is_separator(symbol: char) -> bool {
    is_blank(symbol) || matches!(symbol, ',' | ';')
}

/// What Markdown puts round pasted text. Such a line counts as empty.
pub(super) const CODE_FENCE: &str = "```";

pub(super) fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_separator).filter(|word| !word.is_empty())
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

/// Fetches the next line. That is done only if it matters, as it may not have been typed yet.
pub(super) type NextLine<'a> = dyn FnMut() -> Result<Option<String>, ReadError> + 'a;

pub(super) struct Scanner<'a> {
    input: Box<dyn Read + 'a>,
    buffer: Vec<u8>,
    /// The unread part of `buffer`.
    start: usize,
    end: usize,
    is_at_end: bool,
    after_carriage_return: bool,
    /// The line of the next character.
    pub(super) line: usize,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(input: impl Read + 'a) -> Self {
        Self {
            input: Box::new(decoded(input)),
            buffer: Vec::new(),
            start: 0,
            end: 0,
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
        &self.buffer[self.start..self.end]
    }

    /// Passes over buffered bytes, among which there is no line break.
    #[inline]
    pub(super) fn consume(&mut self, bytes: usize) {
        self.start += bytes;
        self.after_carriage_return &= bytes == 0;
    }

    #[inline]
    pub(super) fn peek(&mut self) -> Result<Option<char>, ReadError> {
        Ok(self.char_at(0)?.map(|(symbol, _)| symbol))
    }

    #[inline]
    pub(super) fn next_if(
        &mut self,
        wanted: impl Fn(char) -> bool,
    ) -> Result<Option<char>, ReadError> {
        let Some((symbol, bytes)) = self.char_at(0)?.filter(|&(symbol, _)| wanted(symbol)) else {
            return Ok(None);
        };
        self.start += bytes;
        self.line += usize::from(symbol == '\r' || symbol == '\n' && !self.after_carriage_return);
        self.after_carriage_return = symbol == '\r';
        Ok(Some(symbol))
    }

    /// Returns whether anything follows.
    #[inline]
    pub(super) fn skip_separators(&mut self) -> Result<bool, ReadError> {
        while self.next_if(is_separator)?.is_some() {}
        Ok(self.peek()?.is_some())
    }

    /// The next characters that are `wanted`, cut short if they are too many to be a number.
    pub(super) fn word_while(
        &mut self,
        wanted: impl Fn(char) -> bool,
    ) -> Result<String, ReadError> {
        let mut word = String::new();
        while word.len() < 64
            && let Some(symbol) = self.next_if(&wanted)?
        {
            word.push(symbol);
        }
        Ok(word)
    }

    /// The next line without its ending, and its number.
    pub(super) fn next_line(&mut self) -> Result<Option<(usize, String)>, ReadError> {
        if self.after_carriage_return {
            self.next_if(|symbol| symbol == '\n')?;
        }
        if self.peek()?.is_none() {
            return Ok(None);
        }
        let length = self.line_length(0, LONGEST_LINE)?;
        if length == LONGEST_LINE {
            return Err(self
                .error(format!("this line is past the limit of {} cells a side", Size::MAX_SIDE)));
        }
        let text = Some(&self.buffered()[..length])
            .filter(|text| !text.starts_with(CODE_FENCE.as_bytes()));
        let line = (self.line, String::from_utf8_lossy(text.unwrap_or_default()).into_owned());
        self.consume(length);
        self.next_if(|_| true)?;
        Ok(Some(line))
    }

    /// The next line that holds more than separators.
    pub(super) fn next_filled_line(&mut self) -> Result<Option<(usize, String)>, ReadError> {
        while let Some((number, line)) = self.next_line()? {
            if words(&line).next().is_some() {
                return Ok(Some((number, line)));
            }
        }
        Ok(None)
    }

    /// The beginning of what is left of this line, which stays unread.
    pub(super) fn peek_rest_of_line(&mut self) -> Result<String, ReadError> {
        let length = self.line_length(0, GLANCE)?;
        Ok(String::from_utf8_lossy(&self.buffered()[..length]).into_owned())
    }

    /// The beginning of the line that is the `nth` to hold more than separators, counted from 0,
    /// and its number. It all stays unread.
    pub(super) fn peek_filled_line(
        &mut self,
        nth: usize,
    ) -> Result<Option<(usize, String)>, ReadError> {
        self.peek_line(nth, GLANCE)
    }

    /// As `peek_filled_line`, to the end of the line.
    pub(super) fn peek_whole_line(
        &mut self,
        nth: usize,
    ) -> Result<Option<(usize, String)>, ReadError> {
        self.peek_line(nth, LONGEST_LINE)
    }

    fn peek_line(
        &mut self,
        mut nth: usize,
        most: usize,
    ) -> Result<Option<(usize, String)>, ReadError> {
        let (mut offset, mut begins, mut number) = (0, 0, self.line);
        let mut last = if self.after_carriage_return { '\r' } else { ' ' };
        while let Some((symbol, bytes)) = self.char_at(offset)? {
            if offset > 2 * LONGEST_LINE {
                return Err(self.error(format!(
                    "expected a maze within the limit of {offset} bytes from here"
                )));
            } else if is_separator(symbol) {
                number += usize::from(symbol == '\r' || symbol == '\n' && last != '\r');
                offset += bytes;
                begins = if matches!(symbol, '\r' | '\n') { offset } else { begins };
            } else if symbol == '`' && self.is_code_fence(offset)? {
                offset += self.line_length(offset, LONGEST_LINE)?;
            } else if nth == 0 {
                let end = offset + self.line_length(offset, most)?;
                return Ok(Some((
                    number,
                    String::from_utf8_lossy(&self.buffered()[begins..end]).into_owned(),
                )));
            } else {
                (offset, nth) = (offset + self.line_length(offset, LONGEST_LINE)?, nth - 1);
            }
            last = symbol;
        }
        Ok(None)
    }

    fn is_code_fence(&mut self, offset: usize) -> Result<bool, ReadError> {
        self.line_length(offset, CODE_FENCE.len())?;
        Ok(self.buffered()[offset..].starts_with(CODE_FENCE.as_bytes()))
    }

    /// Passes over separators, and lines that only fence the text. Returns whether anything follows.
    pub(super) fn skip_to_content(&mut self) -> Result<bool, ReadError> {
        while self.skip_separators()? && self.peek()? == Some('`') && self.is_code_fence(0)? {
            self.next_line()?;
        }
        Ok(self.peek()?.is_some())
    }

    fn line_length(&mut self, offset: usize, most: usize) -> Result<usize, ReadError> {
        let mut length = 0;
        while length < most && !matches!(self.byte_at(offset + length)?, None | Some(b'\n' | b'\r'))
        {
            length += 1;
        }
        Ok(length)
    }

    /// The character `offset` bytes ahead, and its length in bytes.
    #[inline]
    fn char_at(&mut self, offset: usize) -> Result<Option<(char, usize)>, ReadError> {
        let Some(first) = self.byte_at(offset)? else { return Ok(None) };
        if first.is_ascii() {
            return Ok(Some((char::from(first), 1)));
        }
        let length = first.leading_ones() as usize;
        self.byte_at(offset + length - 1)?;
        let text = self
            .buffered()
            .get(offset..offset + length)
            .and_then(|bytes| str::from_utf8(bytes).ok());
        Ok(Some(
            text.and_then(|text| text.chars().next())
                .map_or((char::REPLACEMENT_CHARACTER, 1), |symbol| (symbol, length)),
        ))
    }

    #[inline]
    fn byte_at(&mut self, offset: usize) -> Result<Option<u8>, ReadError> {
        while self.start + offset >= self.end && !self.is_at_end {
            self.read_more()?;
        }
        Ok(self.buffered().get(offset).copied())
    }

    #[cold]
    fn read_more(&mut self) -> Result<(), ReadError> {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        if self.buffer.len() < self.end + CHUNK {
            self.buffer.resize(self.end + CHUNK, 0);
        }
        match self.input.read(&mut self.buffer[self.end..]) {
            Ok(bytes) => (self.end, self.is_at_end) = (self.end + bytes, bytes == 0),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(self.error(error)),
        }
        Ok(())
    }
}
