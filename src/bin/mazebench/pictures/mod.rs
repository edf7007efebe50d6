//! A maze and its path, drawn for a terminal or as an image.

mod png;
mod scene;
mod svg;
mod terminal;

use std::io::{self, Write};

pub use svg::svg;
pub use terminal::colour_picture;
pub use terminal::text_picture;

use mazebench::{Maze, Path};

/// An SVG has a shape for each run of cells, so a larger one would choke its viewer.
const MOST_SVG_CELLS: usize = 1 << 22;

/// A kind of image file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageKind {
    /// Shapes.
    Svg,
    /// Pixels.
    Png,
}

/// Draws `maze` with its ends, its path, and its cells shaded by distance from the start.
pub fn write_image(
    out: &mut impl Write,
    kind: ImageKind,
    maze: &Maze,
    path: Option<&Path>,
) -> io::Result<()> {
    match kind {
        ImageKind::Svg if maze.size().cells() > MOST_SVG_CELLS => Err(io::Error::other(format!(
            "{} is past the limit of {MOST_SVG_CELLS} cells for an SVG; ask for a .png",
            maze.size()
        ))),
        ImageKind::Svg => out.write_all(svg(maze, path).as_bytes()),
        ImageKind::Png => png::write(out, maze, path),
    }
}
