//! The ways of printing an answer.

use std::io::{self, Write};

use mazebench::{Maze, Path, formats::Format};

use super::pictures::{colour_picture, text_picture};

/// A way of printing an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
#[value(rename_all = "lower")]
pub enum Print {
    /// Each cell as row,col counted from 1, then an empty line; or NO FOUND
    Coords,
    /// The moves, as in DDRR; or NO FOUND
    Moves,
    /// The number of moves; or -1
    Steps,
    /// YES, the number of moves and the moves, on three lines; or NO
    YesNo,
    /// One object a line, with steps and moves
    Json,
    /// The maze with its path drawn
    Picture,
    /// Each cell's distance from the goal, or -1, a row a line; then an empty line
    Distances,
}

impl Print {
    /// How the problem that a format comes from prints its answers.
    pub fn usual_for(format: Format) -> Self {
        if format == Format::CORNERS { Self::Coords } else { Self::Moves }
    }

    /// The line that says there is no path.
    pub fn no_path(self) -> &'static str {
        match self {
            Self::Coords | Self::Moves => "NO FOUND",
            Self::Steps | Self::Distances => "-1",
            Self::YesNo => "NO",
            Self::Json => r#"{"steps":null,"moves":null}"#,
            Self::Picture => "no path",
        }
    }
}

/// Prints answers.
#[derive(Clone, Copy, Debug)]
pub struct Printer {
    /// In which way.
    pub print: Print,
    /// Whether a picture may use colour.
    pub colour: bool,
}

impl Printer {
    /// Prints the answer to one maze.
    pub fn write(self, out: &mut impl Write, maze: &Maze, path: Option<&Path>) -> io::Result<()> {
        if self.print == Print::Distances {
            return write_distances(out, maze);
        } else if self.print == Print::Picture {
            let picture =
                if self.colour { colour_picture(maze, path) } else { text_picture(maze, path) };
            out.write_all(picture.as_bytes())?;
        }
        let Some(path) = path else {
            return writeln!(out, "{}", self.print.no_path());
        };
        let steps = path.len();
        match self.print {
            Print::Coords => {
                for cell in path.cells(maze.start()) {
                    writeln!(out, "{},{}", cell.row + 1, cell.col + 1)?;
                }
                writeln!(out)
            }
            Print::Moves => writeln!(out, "{path}"),
            Print::Steps | Print::Distances => writeln!(out, "{steps}"),
            Print::YesNo => writeln!(out, "YES\n{steps}\n{path}"),
            Print::Json => writeln!(out, r#"{{"steps":{steps},"moves":"{path}"}}"#),
            Print::Picture => {
                writeln!(out, "{steps} {}", if steps == 1 { "move" } else { "moves" })
            }
        }
    }
}

fn write_distances(out: &mut impl Write, maze: &Maze) -> io::Result<()> {
    for row in mazebench::distances(maze).as_slice().chunks(maze.size().cols()) {
        for (col, &distance) in row.iter().enumerate() {
            // `Distances::NONE` comes out as -1.
            write!(out, "{}{}", if col == 0 { "" } else { " " }, distance.cast_signed())?;
        }
        writeln!(out)?;
    }
    writeln!(out)
}
