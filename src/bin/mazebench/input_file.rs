//! A file that a command reads, and the mazes in it.

use std::{
    collections::HashMap,
    fs::File,
    io::{self, Read, Seek},
    path::{Path, PathBuf},
    sync::atomic::{AtomicBool, Ordering},
};

use anyhow::{Context, Result, ensure};
use mazebench::{
    Maze,
    formats::{ReadOptions, Reader},
    race::Record,
};

use crate::{console, judge::Form, report::Saved};

/// Of notes that differ only in their numbers.
const MOST_ALIKE: usize = 5;

pub struct InputFile<'a> {
    /// For messages.
    pub name: String,
    /// Unless it is a pipe or stdin.
    pub path: Option<PathBuf>,
    /// Whether its notes have been said already.
    pub is_reread: bool,
    bytes: Bytes<'a>,
}

enum Bytes<'a> {
    File(File),
    Stream(Box<dyn Read + 'a>),
}

impl<'a> InputFile<'a> {
    /// No path, or `-`, is stdin.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path.filter(|&path| path != "-") else {
            return Ok(Self {
                name: "stdin".to_owned(),
                path: None,
                is_reread: false,
                bytes: Bytes::Stream(Box::new(io::stdin())),
            });
        };
        let name = path.display().to_string();
        ensure!(!path.is_dir(), "cannot read {name}: it is a folder");
        let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
        Ok(match path.is_file() {
            true => Self {
                name,
                path: Some(path.to_owned()),
                is_reread: false,
                bytes: Bytes::File(file),
            },
            false => {
                Self { name, path: None, is_reread: false, bytes: Bytes::Stream(Box::new(file)) }
            }
        })
    }

    /// Puts `wrap` round it, if reading may have to wait.
    pub fn wrap_stream<R: Read + 'a>(self, wrap: impl FnOnce(Box<dyn Read + 'a>) -> R) -> Self {
        match self.bytes {
            Bytes::Stream(stream) => Self { bytes: Bytes::Stream(Box::new(wrap(stream))), ..self },
            Bytes::File(_) => self,
        }
    }

    /// A way to read it from its beginning, again and again, though one reading at a time.
    pub fn repeatable(self) -> Result<impl Fn() -> Result<InputFile<'static>> + use<>> {
        let Self { name, path, bytes, .. } = self;
        let file = match bytes {
            Bytes::File(file) => file,
            Bytes::Stream(mut stream) => {
                let mut copy = tempfile::tempfile()?;
                io::copy(&mut stream, &mut copy)
                    .with_context(|| format!("cannot keep a copy of {name}"))?;
                copy
            }
        };
        let was_read = AtomicBool::new(false);
        Ok(move || {
            (&file).rewind()?;
            let (bytes, is_reread) =
                (Bytes::File(file.try_clone()?), was_read.swap(true, Ordering::Relaxed));
            Ok(InputFile { name: name.clone(), path: path.clone(), is_reread, bytes })
        })
    }

    pub fn into_reader(self, options: ReadOptions) -> Result<Reader<'a>> {
        let reader = match self.bytes {
            Bytes::File(file) => Reader::from_file(file, options),
            Bytes::Stream(stream) => Reader::new(stream, options),
        };
        reader.context(self.name)
    }
}

impl Read for InputFile<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match &mut self.bytes {
            Bytes::File(file) => file.read(buffer),
            Bytes::Stream(stream) => stream.read(buffer),
        }
    }
}

pub fn read_record(path: impl AsRef<Path>) -> Result<Saved> {
    let file = InputFile::open(Some(path.as_ref()))?;
    let name = file.name.clone();
    Ok(Saved { record: Record::read(file).with_context(|| name.clone())?, name })
}

/// A file's mazes, up to its end or its first error. Its notes go to stderr on the way.
pub struct Mazes<'a> {
    /// How the problem that they come from writes its answers.
    pub form: Form,
    pub reader: Reader<'a>,
    name: String,
    /// How often each note has come, without its numbers.
    seen: HashMap<String, usize>,
    is_quiet: bool,
    is_over: bool,
}

impl<'a> Mazes<'a> {
    pub fn new(form: Form, name: &str, reader: Reader<'a>, is_quiet: bool) -> Self {
        Self { form, reader, name: name.to_owned(), seen: HashMap::new(), is_quiet, is_over: false }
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
        let read = (!self.is_over).then(|| self.reader.read())?;
        self.is_over = !matches!(read, Ok(Some(_)));
        self.say_notes();
        Some(read.transpose()?.with_context(|| self.name.clone()))
    }
}
