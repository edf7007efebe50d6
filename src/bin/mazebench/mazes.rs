//! The mazes of a file, with what its reader has to say about them.

use std::collections::HashMap;

use anyhow::{Context, Result};
use mazebench::{Maze, formats::Reader};

use crate::{console, judge::Form};

/// Of notes that differ only in their numbers, no more than this many are shown.
const MOST_ALIKE: usize = 5;

/// A file's mazes, up to its end or its first error. Its notes go to stderr on the way.
pub struct Mazes<'a> {
    /// How the problem that they come from writes its answers.
    pub form: Form,
    pub reader: Reader<'a>,
    /// False for a distance field, which has no start, so none is asked for or spoken of.
    pub needs_start: bool,
    name: String,
    /// How often each note has come. The key is its text without the numbers.
    seen: HashMap<String, usize>,
    is_quiet: bool,
    is_over: bool,
}

impl<'a> Mazes<'a> {
    pub fn new(form: Form, name: &str, reader: Reader<'a>, is_quiet: bool) -> Self {
        Self {
            form,
            reader,
            needs_start: true,
            name: name.to_owned(),
            seen: HashMap::new(),
            is_quiet,
            is_over: false,
        }
    }

    /// From here on, messages are about another file.
    pub fn rename(&mut self, name: String) {
        self.say_notes();
        self.name = name;
    }

    fn say_notes(&mut self) {
        for note in self.reader.take_notes() {
            let alike = self
                .seen
                .entry(note.text.chars().filter(|c| !c.is_ascii_digit()).take(16).collect())
                .or_default();
            *alike += 1;
            if *alike <= MOST_ALIKE && !self.is_quiet {
                let last = if *alike == MOST_ALIKE { " (no more of these are shown)" } else { "" };
                console::say(
                    if note.is_warning { "warning" } else { "note" },
                    format_args!("{}: {note}{last}", self.name),
                );
            }
        }
    }
}

impl Iterator for Mazes<'_> {
    type Item = Result<Maze>;

    fn next(&mut self) -> Option<Result<Maze>> {
        let read = (!self.is_over).then(|| self.reader.read_with_start(self.needs_start))?;
        self.is_over = !matches!(read, Ok(Some(_)));
        self.say_notes();
        Some(read.transpose()?.with_context(|| self.name.clone()))
    }
}
