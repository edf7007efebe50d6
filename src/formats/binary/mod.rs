//! The formats that are not text. Libraries decode them, once their sizes are known to be in bounds.

mod array;
mod image;
mod npz;

use std::{
    fs::File,
    io::{self, BufReader, Read, Seek},
};

use super::{Format, ReadError, ReadOptions, case::Source, legend::Legend, notes::Notes};

pub(super) fn open(
    file: File,
    format: Format,
    options: &ReadOptions,
    notes: &mut Notes,
) -> Result<Box<dyn Source>, ReadError> {
    let file = BufReader::with_capacity(64 << 10, file);
    let source: Result<Box<dyn Source>, String> = match format {
        Format::Image => image::read(file, options, notes).map(|case| {
            let mut case = Some(case);
            Box::new(move |_: &ReadOptions, _: &mut Notes| Ok(case.take())) as _
        }),
        Format::Npy => array::Mazes::new(file, Legend::of_values(options, 0)).map(|mut mazes| {
            if mazes.could_be_picture() && options.format.is_none() {
                notes.note(None, "the last axis is read as the columns of many mazes, not as colours; --format npy says so");
            }
            Box::new(move |_: &ReadOptions, _: &mut Notes| {
                mazes.next().map_err(|cause| ReadError::at(None, cause))
            }) as _
        }),
        Format::Npz => npz::open(file, options, notes),
        text => unreachable!("{text} is text"),
    };
    source.map_err(|cause| ReadError::at(None, cause))
}

/// A temporary file with all of `input`, at its beginning.
pub(super) fn copied(mut input: impl Read) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    io::copy(&mut input, &mut file)?;
    file.rewind()?;
    Ok(file)
}
