//! A picture, in which a light pixel is an open cell.

use std::{
    fs::File,
    io::BufReader,
    ops::{Range, RangeInclusive},
};

use image::{GenericImageView, Pixel, Rgba};

use super::decode::decode;
use crate::{
    Cell, Grid, Move, Size,
    formats::{ReadOptions, case::Case, frame::Frame, notes::Notes},
};

const USUAL_THRESHOLD: u8 = 128;
/// Greys that are neither black nor white, even allowing for a JPEG's noise.
const SHADES: Range<u8> = 32..224;
/// Greys that differ by less than this look alike.
const LEAST_CONTRAST: u8 = 16;
/// A pixel has a colour if two of its channels differ by this much.
const LEAST_SATURATION: u8 = 96;
/// A grey means something of its own only if it has at least one in so many cells.
const RAREST_TONE: usize = 200;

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
    let is_transparent = picture.has_alpha() && picture.pixels().any(|(.., pixel)| pixel[3] < 255);
    let square = |Cell { row, col }| {
        let picture = &picture;
        let place = move |at| ((col * side + at % side) as u32, (row * side + at / side) as u32);
        (0..side * side).map(place).map(move |(x, y)| picture.get_pixel(x, y))
    };
    let mean_grey = |cell| (square(cell).map(grey).sum::<usize>() / (side * side)) as u8;
    let greys: Vec<u8> = size.all_cells().map(mean_grey).collect();
    let is_in_colour = picture.color().has_color();
    let mut coloured = Grid::from_fn(size, |cell| {
        is_in_colour && 2 * square(cell).filter(has_colour).count() > side * side
    });
    let threshold = options.threshold.unwrap_or(USUAL_THRESHOLD);
    let mut grid = Grid::from_fn(size, |cell| {
        (greys[size.index(cell)] >= threshold) != (options.open_digit == Some(0))
    });
    let black = size
        .all_cells()
        .filter(|&cell| greys[size.index(cell)] < SHADES.start && !coloured.is_open(cell));
    let has_marks = (1..black.count()).contains(&coloured.count_open());
    if options.threshold.is_none() {
        refuse_third_tone(&greys, size, |cell| has_marks && coloured.is_open(cell))?;
        let shades = greys.iter().filter(|grey| SHADES.contains(grey)).count();
        if shades > 0 {
            notes.note(None, format!("{shades} of the cells are neither black nor white; a grey of {USUAL_THRESHOLD} or more is open, unless --threshold says otherwise"));
        }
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
        [grid, coloured] = [grid, coloured].map(|whole| {
            Grid::from_fn(size, |Cell { row, col }| {
                whole.is_open(Cell::new(corner.row + row, corner.col + col))
            })
        });
    }
    if let Some(side) = options.cell_size.is_none().then(|| block_side(&grid)).flatten() {
        notes.note(None, format!("a pixel is a cell, though they come in squares of {side}; --cell-size says which is meant"));
    }
    let (is_floor_assumed, coloured) =
        (options.open_digit.is_none(), has_marks.then_some(coloured));
    Ok(Case { is_floor_assumed, coloured, ..Case::new(None, grid, [None; 2]) })
}

/// A pixel's lightness on white paper, from 0 to 255.
fn grey(pixel: Rgba<u8>) -> usize {
    let [grey, alpha] = pixel.to_luma_alpha().0.map(usize::from);
    255 - (255 - grey) * alpha / 255
}

fn has_colour(&Rgba([red, green, blue, alpha]): &Rgba<u8>) -> bool {
    alpha > 127 && red.max(green).max(blue) - red.min(green).min(blue) >= LEAST_SATURATION
}

/// Refuses a picture in which the usual threshold would take two flat tones for one. That is how a
/// robot's map shows unknown ground, in a grey between those of its obstacles and its free ground.
fn refuse_third_tone(
    greys: &[u8],
    size: Size,
    is_mark: impl Fn(Cell) -> bool,
) -> Result<(), String> {
    let mut flat_cells = [0; 256];
    for cell in size.all_cells().filter(|&cell| !is_mark(cell)) {
        let grey = greys[size.index(cell)];
        let around =
            Move::ALL.map(|way| cell.step(way)).into_iter().filter(|&next| size.contains(next));
        let mut around = around.map(|next| greys[size.index(next)]);
        // A smoothed edge has greys too, but each lies between a darker cell and a lighter one.
        let is_on_edge = SHADES.contains(&grey)
            && around.clone().any(|next| next <= grey - LEAST_CONTRAST)
            && around.any(|next| next >= grey + LEAST_CONTRAST);
        flat_cells[usize::from(grey)] += usize::from(!is_on_edge);
    }
    let count =
        |greys: RangeInclusive<u8>| greys.map(|grey| flat_cells[usize::from(grey)]).sum::<usize>();
    let tone = SHADES.max_by_key(|&grey| flat_cells[usize::from(grey)]).unwrap_or_default();
    let merged_with = if tone < USUAL_THRESHOLD {
        0..=tone - LEAST_CONTRAST
    } else {
        tone + LEAST_CONTRAST..=255
    };
    let cells = count(tone..=tone);
    if 2 * cells > count(SHADES.start..=SHADES.end - 1)
        && cells.min(count(merged_with)) > size.cells() / RAREST_TONE
    {
        return Err(format!(
            "the grey {tone} may be wall or floor. In a robot's map it is unknown ground, which \
             --threshold {} shuts; --threshold {tone} opens it",
            tone + 1
        ));
    }
    Ok(())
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
