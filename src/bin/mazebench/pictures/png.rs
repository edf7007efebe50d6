//! A maze as a PNG with a palette, written a line of pixels at a time.

use std::io::{self, Write};

use mazebench::{Cell, Maze, Move, Path};

use super::scene::{GOAL, Ground, PATH, START, WALL, end_radius, links, palette};

pub(super) fn write(
    out: &mut impl Write,
    maze: &Maze,
    path: Option<&Path>,
    scale: usize,
) -> io::Result<()> {
    let (size, ground, links) = (maze.size(), Ground::new(maze), links(maze, path));
    // A wall one cell thick frames the maze.
    let (width, height) = ((size.cols() + 2) * scale, (size.rows() + 2) * scale);
    let mut encoder = png::Encoder::new(out, width as u32, height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette().into_flattened());
    let mut writer = encoder.write_header()?;
    let mut pixels = writer.stream_writer()?;

    // The path keeps this far from the sides of a cell, except those that it crosses.
    let inset = scale / 4;
    let is_on_path = |links: u8, y: usize, x: usize| {
        let margins = [
            (Move::Up, y < inset),
            (Move::Down, y >= scale - inset),
            (Move::Left, x < inset),
            (Move::Right, x >= scale - inset),
        ];
        let sides =
            margins.iter().fold(0, |sides, &(side, is_in)| sides | u8::from(is_in) << side as u8);
        links != 0 && sides.count_ones() <= 1 && sides & !links == 0
    };
    let radius = end_radius(size, scale) as usize;
    let is_near = |end: Cell, y: usize, x: usize| {
        let off = |cell: usize, pixel: usize| {
            ((cell + 1) * scale + scale / 2).abs_diff(pixel).min(radius + 1)
        };
        off(end.row, y).pow(2) + off(end.col, x).pow(2) <= radius * radius
    };

    for y in 0..height {
        let line = (0..width).map(|x| {
            let cell = Cell::new((y / scale).wrapping_sub(1), (x / scale).wrapping_sub(1));
            match cell {
                _ if is_near(maze.start(), y, x) => START,
                _ if is_near(maze.goal(), y, x) => GOAL,
                _ if !size.contains(cell) => WALL,
                _ if is_on_path(links[size.index(cell)], y % scale, x % scale) => PATH,
                _ => ground.ink(cell),
            }
        });
        pixels.write_all(&line.collect::<Vec<u8>>())?;
    }
    pixels.finish()?;
    Ok(writer.finish()?)
}
