//! A picture, in which a light pixel is an open cell.

use std::{
    fs::File,
    io::{BufReader, Read, Seek},
};

use image::{
    DynamicImage, GenericImageView, ImageDecoder, ImageError, ImageFormat, ImageReader, Pixel,
};

use crate::{
    Cell, Grid, Size,
    formats::{ReadOptions, case::Case, frame::within_margin, notes::Notes},
};

const USUAL_THRESHOLD: u8 = 128;
/// Greys that are neither black nor white, even allowing for a JPEG's noise.
const SHADES: std::ops::Range<usize> = 32..224;
/// Of the decoded pixels.
const MOST_BYTES: u64 = 512 << 20;

pub(super) fn read(
    file: BufReader<File>,
    options: &ReadOptions,
    notes: &mut Notes,
) -> Result<Case, String> {
    let picture = decode(file)?;
    let (width, height) = (picture.width() as usize, picture.height() as usize);
    let side = options.cell_size.map_or(1, usize::from);
    if width % side + height % side > 0 {
        return Err(format!(
            "the image is {width} pixels wide and {height} high, which --cell-size {side} does not divide"
        ));
    }
    let size = Size::new(height / side, width / side).map_err(|error| error.to_string())?;
    let (mut shades, mut is_transparent) = (0, false);
    let mut grid = Grid::from_fn(size, |Cell { row, col }| {
        let block = (0..side * side).map(|at| {
            let pixel =
                picture.get_pixel((col * side + at % side) as u32, (row * side + at / side) as u32);
            let [grey, alpha] = pixel.to_luma_alpha().0.map(usize::from);
            is_transparent |= alpha < 255;
            255 - (255 - grey) * alpha / 255
        });
        let grey = block.sum::<usize>() / (side * side);
        shades += usize::from(SHADES.contains(&grey));
        (grey >= options.threshold.unwrap_or(USUAL_THRESHOLD).into())
            != (options.open_digit == Some(0))
    });
    if shades > 0 && options.threshold.is_none() {
        notes.note(None, format!("{shades} of the cells are neither black nor white; a grey of {USUAL_THRESHOLD} or more is open, unless --threshold says otherwise"));
    }
    if is_transparent && options.open_digit.is_none() {
        notes.note(
            None,
            "what is transparent is taken for white, and so open; --open 0 opens black instead",
        );
    }
    if let Some((corner, framed)) = within_margin(&grid) {
        notes.note(
            None,
            format!(
                "the margin round the frame is cut off, so cells count from the image's {corner}"
            ),
        );
        grid = framed;
    }
    if let Some(side) = options.cell_size.is_none().then(|| block_side(&grid)).flatten() {
        notes.note(None, format!("a pixel is a cell, though they come in squares of {side}; --cell-size says which is meant"));
    }
    Ok(Case::new(None, grid, [None; 2]))
}

/// The side of the squares that a maze is made of, if that is no chance.
fn block_side(grid: &Grid) -> Option<usize> {
    let (size, is_open) = (grid.size(), |row, col| grid.is_open(Cell::new(row, col)));
    let is_made_of = |&side: &usize| {
        size.rows() % side + size.cols() % side == 0
            && size.all_cells().all(|Cell { row, col }| {
                is_open(row, col) == is_open(row - row % side, col - col % side)
            })
    };
    let is_plain = [0, size.cells()].contains(&grid.count_open());
    (3..=size.rows().min(size.cols()) / 3).rev().filter(|_| !is_plain).find(is_made_of)
}

fn decode(file: BufReader<File>) -> Result<DynamicImage, String> {
    let too_large = || {
        format!(
            "the image is past the limit of {} pixels, or of {MOST_BYTES} bytes for them",
            Size::MAX_CELLS
        )
    };
    let broken = |error: ImageError| match error {
        ImageError::Limits(_) => too_large(),
        ImageError::Unsupported(_) => format!(
            "the image is not a PNG, PGM, BMP, GIF or JPEG within the limits of its format: {error}"
        ),
        _ => format!("the image is cut off or corrupt: {error}"),
    };
    let mut reader =
        ImageReader::new(file).with_guessed_format().map_err(|error| error.to_string())?;
    // The decoder would paint what is missing from a JPEG grey, and say nothing.
    let mut most_pixels = u64::MAX;
    if reader.format() == Some(ImageFormat::Jpeg) {
        let (mut file, mut bytes) = (reader.into_inner(), Vec::new());
        (&mut file)
            .take(MOST_BYTES / 4)
            .read_to_end(&mut bytes)
            .and_then(|_| file.rewind())
            .map_err(|error| error.to_string())?;
        let [last_scan, end] =
            [0xda, 0xd9].map(|marker| bytes.windows(2).rposition(|pair| pair == [0xff, marker]));
        // Each block of 64 pixels takes at least a bit.
        most_pixels = if last_scan < end { bytes.len() as u64 * 8 * 64 } else { 0 };
        reader = ImageReader::with_format(file, ImageFormat::Jpeg);
    }
    let mut decoder = reader.into_decoder().map_err(broken)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > Size::MAX_CELLS as u64
        || decoder.total_bytes() > MOST_BYTES
    {
        return Err(too_large());
    } else if u64::from(width) * u64::from(height) > most_pixels {
        return Err("the image is cut off: its data end too soon".to_owned());
    }
    let orientation = decoder.orientation().map_err(broken)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(broken)?;
    picture.apply_orientation(orientation);
    Ok(picture)
}
