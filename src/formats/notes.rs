//! What a reader has to say about a file.

use std::fmt;

/// Notes that nobody takes are not kept past this many.
const MOST_HELD: usize = 256;

/// What is wrong with a file, and where.
#[derive(Debug, thiserror::Error)]
#[error("{}{cause}", place(*.line))]
#[non_exhaustive]
pub struct ReadError {
    /// Counted from 1, if the file is text.
    pub line: Option<usize>,
    /// What was expected there.
    pub cause: String,
}

impl ReadError {
    pub(super) fn at(line: impl Into<Option<usize>>, cause: impl ToString) -> Self {
        Self { line: line.into(), cause: cause.to_string() }
    }
}

/// An error that belongs to no line.
pub(super) fn unplaced(cause: impl ToString) -> ReadError {
    ReadError::at(None, cause)
}

/// Something that was done in reading a file, with the flag that would change it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// Counted from 1, if the file is text.
    pub line: Option<usize>,
    /// What was found, and what was made of it.
    pub text: String,
    /// Whether the answer may surprise, as where an end is a wall. A file that is likely to mean
    /// something else is refused, and gets no note.
    pub is_warning: bool,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", place(self.line), self.text)
    }
}

fn place(line: Option<usize>) -> String {
    line.map(|line| format!("line {line}: ")).unwrap_or_default()
}

#[derive(Default)]
pub(super) struct Notes(pub(super) Vec<Note>);

impl Notes {
    pub(super) fn note(&mut self, line: impl Into<Option<usize>>, text: impl Into<String>) {
        self.push(Note { line: line.into(), text: text.into(), is_warning: false });
    }

    pub(super) fn warn(&mut self, line: impl Into<Option<usize>>, text: impl Into<String>) {
        self.push(Note { line: line.into(), text: text.into(), is_warning: true });
    }

    fn push(&mut self, note: Note) {
        self.0.extend((self.0.len() < MOST_HELD).then_some(note));
    }
}
