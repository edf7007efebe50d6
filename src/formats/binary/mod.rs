//! The formats that are not text. Each is decoded only once its size is known to be in bounds.

mod array;
mod decode;
mod image;
mod npz;

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read, Seek},
};

use super::{
    Format, ReadOptions,
    case::Source,
    legend::Legend,
    notes::{Notes, unplaced},
};

const SIGNATURE_BYTES: usize = 10;

/// The bytes read, and the format unless it is text. It stops at a line's end, as no more may be typed yet.
pub(super) fn by_signature(
    input: &mut impl Read,
    options: &ReadOptions,
) -> io::Result<(Vec<u8>, Option<Format>)> {
    let mut first = Vec::new();
    while first.len() < SIGNATURE_BYTES
        && (!matches!(first[..], [.., b'\n' | b'\r']) || first.starts_with(b"BM"))
        && input.take(1).read_to_end(&mut first)? > 0
    {}
    let format = options.format.or(match first[..] {
        _ if options.layout.is_some() => None,
        [0x89, b'P', b'N', b'G', ..]
        | [0xff, 0xd8, 0xff, ..]
        | [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..]
        | [b'B', b'M', _, _, _, _, 0, 0, ..]
        | [b'P', b'1'..=b'7', b' ' | b'\t' | b'\n' | b'\r', ..] => Some(Format::Image),
        // TIFF and WebP are not read, but should be refused as images.
        [b'I', b'I', b'*', 0, ..] | [b'R', b'I', b'F', b'F', _, _, _, 0, ..] => Some(Format::Image),
        [0x93, b'N', b'U', b'M', ..] => Some(Format::Npy),
        [b'P', b'K', 3 | 5, 4 | 6, ..] => Some(Format::Npz),
        _ => None,
    });
    Ok((first, format.filter(|format| matches!(format, Format::Image | Format::Npy | Format::Npz))))
}

pub(super) fn open(
    file: File,
    format: Format,
    options: &ReadOptions,
    notes: &mut Notes,
) -> Result<Source<'static>, String> {
    let file = BufReader::with_capacity(64 << 10, file);
    if format == Format::Image {
        let mut case = Some(image::read(file, options, notes)?);
        return Ok(Box::new(move |_, _| Ok(case.take())));
    } else if format == Format::Npz {
        return npz::open(file, options, notes);
    }
    let mazes_in = |file, options: &ReadOptions| {
        let mazes = array::Mazes::new(file, Legend::of_values(options, None))?;
        options.format.map_or_else(|| mazes.refuse_picture(Format::Npy), |_| Ok(()))?;
        Ok::<_, String>(mazes)
    };
    let mut current = Some(mazes_in(file, options)?);
    Ok(Box::new(move |options, _| {
        while let Some(mut mazes) = current.take() {
            if let Some(case) = mazes.next().map_err(unplaced)? {
                current = Some(mazes);
                return Ok(Some(case));
            }
            // Each call of `numpy.save` on an open file adds one more array.
            let mut file = mazes.array.input;
            if !file.fill_buf().map_err(unplaced)?.is_empty() {
                let after = |cause| unplaced(format!("more data come after an array: {cause}"));
                current = Some(mazes_in(file, options).map_err(after)?);
            }
        }
        Ok(None)
    }))
}

/// A temporary file with all of `input`, at its beginning.
pub(super) fn copied(mut input: impl Read) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    io::copy(&mut input, &mut file)?;
    file.rewind()?;
    Ok(file)
}
