//! A maze and its path, drawn for a terminal or as an image.

mod png;
mod scene;
mod svg;
mod terminal;

use std::io::{self, Write};

pub use scene::scale as usual_scale;
pub use svg::svg;
pub use terminal::{colour_picture, text_picture};

use mazebench::{Maze, Path};

/// An SVG has a shape for each run of cells, so a larger one would choke its viewer.
const MOST_SVG_CELLS: usize = 1 << 22;
const MOST_PNG_PIXELS: u64 = 1 << 30;

/// A kind of image file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageKind {
    /// Shapes.
    Svg,
    /// Pixels.
    Png,
}

/// Draws `maze` with its ends, its path, and its cells shaded by distance from the start.
/// `scale` is the pixels along the side of a cell.
pub fn write_image(
    out: &mut impl Write,
    kind: ImageKind,
    maze: &Maze,
    path: Option<&Path>,
    scale: Option<u16>,
) -> io::Result<()> {
    let scale = scale.map_or(usual_scale(maze.size()), usize::from);
    let pixels = maze.size().cells() as u64 * (scale * scale) as u64;
    match kind {
        ImageKind::Svg if maze.size().cells() > MOST_SVG_CELLS => Err(io::Error::other(format!(
            "{} is past the limit of {MOST_SVG_CELLS} cells for an SVG; ask for a .png",
            maze.size()
        ))),
        ImageKind::Svg => out.write_all(svg(maze, path, scale).as_bytes()),
        ImageKind::Png if pixels > MOST_PNG_PIXELS => Err(io::Error::other(format!(
            "{} at a scale of {scale} is past the limit of {MOST_PNG_PIXELS} pixels",
            maze.size()
        ))),
        ImageKind::Png => png::write(out, maze, path, scale),
    }
}
