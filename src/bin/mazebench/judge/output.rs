//! A program's output, with a place in it that can go back to the start of the present answer.

use std::io::{self, BufRead, Read};

use mazebench::support::printable;

/// A longer line is cut in two. The longest path of the largest maze is shorter.
const LONGEST_LINE: u64 = 1 << 28;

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
    /// The lines since the last that was forgotten: as they came, and respelled if they are JSON.
    lines: Vec<(String, Option<String>)>,
    forgotten: usize,
    is_json: bool,
    is_over: bool,
    pub(super) error: Option<io::Error>,
    pub(super) place: Place,
}

impl<R: BufRead> Output<R> {
    pub(super) fn new(source: R, is_json: bool) -> Self {
        let (lines, place) = (Vec::new(), Place::default());
        Self { source, lines, forgotten: 0, is_json, is_over: false, error: None, place }
    }

    /// A line as it came, with its ending.
    pub(super) fn raw(&mut self, line: usize) -> Option<&str> {
        while self.forgotten + self.lines.len() <= line && !self.is_over {
            let mut bytes = Vec::new();
            self.error = (&mut self.source).take(LONGEST_LINE).read_until(b'\n', &mut bytes).err();
            self.is_over = bytes.is_empty() || self.error.is_some();
            if !self.is_over {
                let raw = String::from_utf8_lossy(&bytes).into_owned();
                let respelled = self.is_json.then(|| respelled(&raw)).flatten();
                self.lines.push((raw, respelled));
            }
        }
        self.lines.get(line - self.forgotten).map(|(raw, _)| raw.as_str())
    }

    /// What is left of this line.
    pub(super) fn rest(&mut self) -> &str {
        self.raw(self.place.line);
        let line = self.lines.get(self.place.line - self.forgotten);
        let line = line.map_or("", |(raw, respelled)| respelled.as_ref().unwrap_or(raw));
        line[self.place.column..].trim_end()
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
        let done = self.lines.len().min(self.place.line - self.forgotten);
        self.lines.drain(..done);
        self.forgotten += done;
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
