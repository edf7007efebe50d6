//! A picture, in which a light pixel is an open cell.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read, Seek},
};

use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, Pixel, Rgba};

use crate::{
    Cell, Grid, Size,
    formats::{ReadOptions, case::Case, frame::Frame, notes::Notes},
};

const USUAL_THRESHOLD: u8 = 128;
/// Greys that are neither black nor white, even allowing for a JPEG's noise.
const SHADES: std::ops::Range<usize> = 32..224;
/// The grey of what a robot has not seen, in the maps that ROS saves.
const ROS_UNKNOWN: usize = 205;
const ROS_ADVICE: &str = "; in a ROS map 205 is unknown ground, which --threshold 206 avoids";
/// The most memory that the decoded pixels may take.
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
    let (mut cells_by_grey, mut is_transparent) = ([0; 256], false);
    let pixel = pixels(&picture);
    let mut grey_at = |row: usize, col: usize| {
        let [grey, alpha] = pixel(row * width + col).to_luma_alpha().0.map(usize::from);
        is_transparent |= alpha < 255;
        255 - (255 - grey) * alpha / 255
    };
    let threshold = options.threshold.unwrap_or(USUAL_THRESHOLD).into();
    let mut grid = Grid::from_fn(size, |Cell { row, col }| {
        let block =
            (0..side * side).map(|at| grey_at(row * side + at / side, col * side + at % side));
        let grey = block.sum::<usize>() / (side * side);
        cells_by_grey[grey] += 1;
        (grey >= threshold) != (options.open_digit == Some(0))
    });
    let shades: usize = cells_by_grey[SHADES].iter().sum();
    if shades > 0 && options.threshold.is_none() {
        let advice = if 2 * cells_by_grey[ROS_UNKNOWN] > shades { ROS_ADVICE } else { "" };
        notes.note(None, format!("{shades} of the cells are neither black nor white; a grey of {USUAL_THRESHOLD} or more is open, unless --threshold says otherwise{advice}"));
    }
    if is_transparent && options.open_digit.is_none() {
        let text =
            "what is transparent is taken for white, and so open; --open 0 opens black instead";
        notes.note(None, text);
    }
    if let Some(Frame { area, is_in_margin: true, .. }) = Frame::of_grid(&grid) {
        let corner = area.corners()[0];
        let text = "the margin round the frame is cut off, so cells count from the image's";
        notes.note(None, format!("{text} {corner}"));
        let size = Size::new(area.rows.len(), area.cols.len()).expect("it is part of a grid");
        grid = Grid::from_fn(size, |Cell { row, col }| {
            grid.is_open(Cell::new(corner.row + row, corner.col + col))
        });
    }
    if let Some(side) = options.cell_size.is_none().then(|| block_side(&grid)).flatten() {
        notes.note(None, format!("a pixel is a cell, though they come in squares of {side}; --cell-size says which is meant"));
    }
    Ok(Case::new(None, grid, [None; 2]))
}

/// Each pixel by its index. `get_pixel` would be several times slower, as its crate is not optimised.
fn pixels(picture: &DynamicImage) -> impl Fn(usize) -> Rgba<u8> {
    let (bytes, channels) = (picture.as_bytes(), usize::from(picture.color().channel_count()));
    let is_deep = usize::from(picture.color().bytes_per_pixel()) > channels;
    let deep = |at: usize| u32::from(u16::from_ne_bytes([bytes[2 * at], bytes[2 * at + 1]]));
    let sample = move |at| if is_deep { ((deep(at) + 128) / 257) as u8 } else { bytes[at] };
    move |index| {
        let first = index * channels;
        let [red, green, blue] =
            [0, 1, 2].map(|at| sample(first + if channels > 2 { at } else { 0 }));
        Rgba([red, green, blue, if channels % 2 == 0 { sample(first + channels - 1) } else { 255 }])
    }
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

fn decode(mut file: BufReader<File>) -> Result<DynamicImage, String> {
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
    let reader = ImageReader::new(file).with_guessed_format().map_err(|error| error.to_string())?;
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
