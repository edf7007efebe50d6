//! An image file as pixels, unless it is too large, cut off, or holds more than one picture.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read, Seek},
};

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use crate::Size;

/// The most memory that the decoded pixels may take.
const MOST_BYTES: u64 = 512 << 20;
/// So much of what follows a picture is searched for another.
const TRAILING_BYTES: u64 = 1 << 12;

pub(super) fn decode(mut file: BufReader<File>) -> Result<DynamicImage, String> {
    let too_large = format!(
        "the image is past the limit of {} pixels, or of {MOST_BYTES} bytes for them",
        Size::MAX_CELLS
    );
    let broken = |error: ImageError| match error {
        ImageError::Limits(_) => too_large.clone(),
        ImageError::Unsupported(_) => format!(
            "the image is not a PNG, PGM, BMP, GIF or JPEG within the limits of its format: {error}"
        ),
        _ => format!("the image is cut off or corrupt: {error}"),
    };
    let most_pixels = most_pixels(&mut file).map_err(|error| error.to_string())?;
    let reader =
        ImageReader::new(&mut file).with_guessed_format().map_err(|error| error.to_string())?;
    let format = reader.format();
    let mut decoder = reader.into_decoder().map_err(broken)?;
    let pixels = u64::from(decoder.dimensions().0) * u64::from(decoder.dimensions().1);
    if pixels > Size::MAX_CELLS as u64 || decoder.total_bytes() > MOST_BYTES {
        return Err(too_large);
    } else if pixels > most_pixels {
        return Err("the image is cut off: its data end too soon".to_owned());
    }
    let orientation = decoder.orientation().map_err(broken)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(broken)?;
    picture.apply_orientation(orientation);

    // Joining two files makes one such file, and a PGM may hold several pictures by design. A JPEG is
    // often followed by its own preview.
    let mut rest = Vec::new();
    file.take(TRAILING_BYTES).read_to_end(&mut rest).map_err(|error| error.to_string())?;
    let begins_another = |at| image::guess_format(&rest[at..]).ok() == format;
    if matches!(format, Some(ImageFormat::Png | ImageFormat::Pnm))
        && (0..rest.len()).any(begins_another)
    {
        return Err("a second picture comes after the first; save each in a file of its own".into());
    }
    Ok(picture)
}

/// The pixels that a file could hold. The decoder would paint what is missing from a JPEG grey, and say
/// nothing. A segment may hold a thumbnail with an end marker of its own, and a phone may append anything.
fn most_pixels(file: &mut BufReader<File>) -> io::Result<u64> {
    if !file.fill_buf()?.starts_with(&[0xff, 0xd8]) {
        return Ok(u64::MAX);
    }
    let (mut bytes, mut at) = (Vec::new(), 0);
    file.take(MOST_BYTES / 4).read_to_end(&mut bytes).and_then(|_| file.rewind())?;
    while let Some(rest) = bytes.get(at..) {
        at += match *rest {
            // Each block of 64 pixels takes at least a bit.
            [0xff, 0xd9, ..] => return Ok(at as u64 * 8 * 64),
            // These markers begin a segment, which gives its length.
            [0xff, 0xc0..=0xcf | 0xda..=0xfe, high, low, ..] => {
                2 + 256 * high as usize + low as usize
            }
            _ => 1,
        };
    }
    Ok(0)
}
