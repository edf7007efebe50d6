//! A program's output, with a place in it that can go back to the start of the present answer.

use std::{
    collections::BTreeMap,
    io::{self, BufRead, Read},
};

use mazebench::support::printable;

/// What it takes to hold a line, besides its text.
const BYTES_PER_LINE: usize = size_of::<usize>();

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    pub(super) line: usize,
    /// In bytes.
    pub(super) column: usize,
}

/// What should have come at a place, and did not.
pub(super) struct Miss {
    pub(super) wanted: String,
    pub(super) place: Place,
}

/// White space at the end of a line is passed over, and so are empty lines that are missing at the end.
pub(super) struct Output<R> {
    source: R,
    /// The lines since the last that was forgotten, as they came.
    text: String,
    /// Where each of those lines ends in `text`.
    ends: Vec<usize>,
    /// Those that are JSON, in our own spelling, by their line numbers.
    respelled: BTreeMap<usize, String>,
    forgotten: usize,
    /// How many more bytes may be read, counted as by [`bytes_to_hold`].
    allowance: usize,
    is_json: bool,
    is_over: bool,
    /// The start of a line that went past the allowance. The output is taken to end before that
    /// line, until more is allowed.
    cut_off: Vec<u8>,
    pub(super) error: Option<io::Error>,
    pub(super) place: Place,
}

/// The memory that `text` takes as part of an [`Output`].
pub(super) fn bytes_to_hold(text: &str) -> usize {
    text.len() + BYTES_PER_LINE * text.lines().count()
}

impl<R: BufRead> Output<R> {
    pub(super) fn new(source: R, is_json: bool) -> Self {
        Self {
            source,
            text: String::new(),
            ends: Vec::new(),
            respelled: BTreeMap::new(),
            forgotten: 0,
            allowance: 0,
            is_json,
            is_over: false,
            cut_off: Vec::new(),
            error: None,
            place: Place::default(),
        }
    }

    /// Lets up to `bytes` more be read. What was left of the last allowance lapses.
    pub(super) fn allow(&mut self, bytes: usize) {
        self.allowance = bytes;
        self.is_over &= !self.is_cut_off();
    }

    pub(super) fn is_cut_off(&self) -> bool {
        !self.cut_off.is_empty()
    }

    /// Whether the place has passed a line that was never read.
    pub(super) fn is_past_the_end(&self) -> bool {
        self.place.line > self.forgotten + self.ends.len()
    }

    /// A line as it came, with its ending.
    pub(super) fn raw(&mut self, line: usize) -> Option<&str> {
        while self.forgotten + self.ends.len() <= line && !self.is_over {
            self.read_line();
        }
        let held = line - self.forgotten;
        let end = *self.ends.get(held)?;
        Some(&self.text[self.start_of(held)..end])
    }

    fn read_line(&mut self) {
        let mut bytes = std::mem::take(&mut self.cut_off);
        if !bytes.ends_with(b"\n") {
            let mut allowed = (&mut self.source).take(self.allowance as u64 + 1);
            self.error = allowed.read_until(b'\n', &mut bytes).err();
        }
        self.is_over = bytes.is_empty() || self.error.is_some() || bytes.len() > self.allowance;
        if self.is_over {
            self.cut_off = if self.error.is_none() { bytes } else { Vec::new() };
            return;
        }
        let line = String::from_utf8_lossy(&bytes);
        if self.is_json
            && let Some(respelled) = respelled(&line)
        {
            self.respelled.insert(self.forgotten + self.ends.len(), respelled);
        }
        self.allowance = self.allowance.saturating_sub(line.len() + BYTES_PER_LINE);
        self.text.push_str(&line);
        self.ends.push(self.text.len());
    }

    /// Where in `text` the line begins that has so many `held` lines before it.
    fn start_of(&self, held: usize) -> usize {
        self.ends[..held].last().copied().unwrap_or(0)
    }

    /// What is left of this line.
    pub(super) fn rest(&mut self) -> &str {
        let Place { line, column } = self.place;
        self.raw(line);
        let text = match self.respelled.contains_key(&line) {
            true => &self.respelled[&line],
            false => self.raw(line).unwrap_or_default(),
        };
        text[column..].trim_end()
    }

    pub(super) fn has_ended(&mut self) -> bool {
        self.raw(self.place.line).is_none()
    }

    pub(super) fn next_line(&mut self) {
        self.raw(self.place.line);
        self.place = Place { line: self.place.line + 1, column: 0 };
    }

    pub(super) fn skip_empty_lines(&mut self) {
        while !self.has_ended() && self.rest().is_empty() {
            self.next_line();
            self.forget();
        }
    }

    /// Lets go of the lines before this one.
    pub(super) fn forget(&mut self) {
        let done = self.ends.len().min(self.place.line - self.forgotten);
        let bytes = self.start_of(done);
        self.text.drain(..bytes);
        self.ends.drain(..done);
        self.ends.iter_mut().for_each(|end| *end -= bytes);
        self.forgotten += done;
        self.respelled.retain(|&line, _| line >= self.forgotten);
    }

    pub(super) fn miss(&self, wanted: impl Into<String>) -> Miss {
        Miss { wanted: wanted.into(), place: self.place }
    }

    pub(super) fn take(&mut self, text: &str) -> Result<(), Miss> {
        for (nth, part) in text.split('\n').enumerate() {
            if nth > 0 {
                if !self.rest().is_empty() {
                    let is_whole = self.place.column == 0;
                    return Err(self.miss(if is_whole { "an empty line" } else { "no more" }));
                }
                self.next_line();
            }
            let rest = if part.is_empty() { "" } else { self.rest() };
            let taken = [part, part.trim_end()].map(str::len);
            self.place.column += match (rest.starts_with(part), rest == part.trim_end()) {
                (true, _) => taken[0],
                (_, true) => taken[1],
                _ => return Err(self.miss(shown(part))),
            };
        }
        Ok(())
    }

    pub(super) fn take_number(&mut self, wanted: &str) -> Result<i64, Miss> {
        let rest = self.rest();
        let sign = usize::from(rest.starts_with('-'));
        let length = sign + rest[sign..].bytes().take_while(u8::is_ascii_digit).count();
        let number = rest[..length].parse().map_err(|_| self.miss(wanted))?;
        self.place.column += length;
        Ok(number)
    }

    /// Does `take`, and goes back if it fails.
    pub(super) fn attempt<T>(
        &mut self,
        take: impl FnOnce(&mut Self) -> Result<T, Miss>,
    ) -> Result<T, Miss> {
        let before = self.place;
        take(self).inspect_err(|_| self.place = before)
    }
}

fn respelled(line: &str) -> Option<String> {
    let object: serde_json::Value = serde_json::from_str(line).ok()?;
    Some(format!(r#"{{"steps":{},"moves":{}}}"#, object.get("steps")?, object.get("moves")?))
}

/// The start of `text` in quotes, with nothing hidden.
pub(super) fn shown(text: &str) -> String {
    let start: String = text.chars().take(40).collect();
    let more = if start.len() < text.len() { "..." } else { "" };
    let hint = match text {
        _ if text.starts_with('\u{feff}') => " (it begins with a byte-order mark)",
        _ if text.contains('\0') => " (is it UTF-16?)",
        _ if text.contains('\r') => " (it has a carriage return)",
        _ => "",
    };
    format!("\"{}\"{more}{hint}", printable(&start))
}
