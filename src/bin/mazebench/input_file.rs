//! A file that a command reads.

use std::{
    fs::File,
    io::{self, IsTerminal, Read, Seek},
    path::{Path, PathBuf},
    sync::atomic::{AtomicBool, Ordering},
};

use anyhow::{Context, Result, ensure};
use mazebench::formats::{ReadOptions, Reader};

pub struct InputFile<'a> {
    /// For messages.
    pub name: String,
    /// Unless it is a pipe or stdin.
    pub path: Option<PathBuf>,
    /// Whether its notes have been said already.
    pub is_reread: bool,
    is_terminal: bool,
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
                is_terminal: io::stdin().is_terminal(),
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
                is_terminal: false,
                bytes: Bytes::File(file),
            },
            false => Self {
                name,
                path: None,
                is_reread: false,
                is_terminal: false,
                bytes: Bytes::Stream(Box::new(file)),
            },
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
            Ok(InputFile {
                name: name.clone(),
                path: path.clone(),
                is_reread,
                is_terminal: false,
                bytes,
            })
        })
    }

    pub fn into_reader(self, mut options: ReadOptions) -> Result<Reader<'a>> {
        options.is_typed = self.is_terminal;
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
