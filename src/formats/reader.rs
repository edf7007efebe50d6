//! A file as a stream of mazes.

use std::{
    fs::File,
    io::{self, Read, Seek},
    sync::Arc,
};

use super::{
    Format, Note, ReadError, ReadOptions, binary,
    case::Source,
    ends,
    notes::{Notes, unplaced},
    queries::{scenario, table},
    scanner::Scanner,
    text,
};
use crate::{Cell, Grid, Maze};

/// Reads one maze at a time, in memory that does not grow with their number. Only an array in Fortran's
/// order must be held whole.
pub struct Reader<'a> {
    source: Source<'a>,
    options: ReadOptions,
    format: Format,
    notes: Notes,
    line: Option<usize>,
    goals: Vec<Cell>,
    /// Whether walls and floor may be the other way round. The first maze or map says if that is only
    /// assumed, and the first maze with both ends on floor settles it for the rest.
    doubts_floor: Option<bool>,
}

impl<'a> Reader<'a> {
    /// Reads as far as it takes to know the format. An image or an array is first copied to a
    /// temporary file, which [`from_file`](Self::from_file) avoids.
    ///
    /// # Errors
    ///
    /// If the input is in no known format, or the options do not suit its format.
    pub fn new(mut input: impl Read + 'a, options: ReadOptions) -> Result<Self, ReadError> {
        let (first, format) = binary::by_signature(&mut input, &options).map_err(unplaced)?;
        Self::open(format, io::Cursor::new(first).chain(input), binary::copied, options)
    }

    /// As [`new`](Self::new), from the beginning of a file that can seek.
    ///
    /// # Errors
    ///
    /// As for `new`.
    pub fn from_file(mut file: File, options: ReadOptions) -> Result<Self, ReadError> {
        file.rewind().map_err(unplaced)?;
        let (_, format) = binary::by_signature(&mut file, &options).map_err(unplaced)?;
        file.rewind().map_err(unplaced)?;
        Self::open(format, file, Ok, options)
    }

    /// The input is text unless it has a `binary` format, for which it must become a file.
    fn open<R: Read + 'a>(
        binary: Option<Format>,
        input: R,
        into_file: fn(R) -> io::Result<File>,
        options: ReadOptions,
    ) -> Result<Self, ReadError> {
        let mut notes = Notes::default();
        let (format, source) = match binary {
            Some(format) => {
                let file = into_file(input).map_err(unplaced)?;
                (format, binary::open(file, format, &options, &mut notes).map_err(unplaced)?)
            }
            None => text::open(Scanner::new(input), &options, &mut notes)?,
        };
        refuse_unsuited(format, &options)?;
        Ok(Self {
            source,
            options,
            format,
            notes,
            line: None,
            goals: Vec::new(),
            doubts_floor: None,
        })
    }

    /// Reads the one map of this file, and from then on gives the queries of a Moving AI scenario, as
    /// mazes that share its grid. A query for a map of another name than `map_name` is an error.
    ///
    /// # Errors
    ///
    /// If the map cannot be read, or is not alone.
    pub fn ask_scenario(
        &mut self,
        input: impl Read + 'a,
        map_name: Option<&str>,
    ) -> Result<(), ReadError> {
        let (map, cells_per_move) = (self.only_map()?, self.format.cells_per_move());
        self.source = scenario(Scanner::new(input), map, cells_per_move, map_name);
        Ok(())
    }

    /// As [`ask_scenario`](Self::ask_scenario), for a table of `start_row,start_col,goal_row,goal_col`.
    ///
    /// # Errors
    ///
    /// If the map cannot be read, or is not alone.
    pub fn ask_queries(&mut self, input: impl Read + 'a) -> Result<(), ReadError> {
        self.source = table(Scanner::new(input), self.only_map()?);
        Ok(())
    }

    fn only_map(&mut self) -> Result<Arc<Grid>, ReadError> {
        let mut next = || (self.source)(&self.options, &mut self.notes);
        match (next()?, next()?) {
            (Some(map), None) => {
                self.doubts_floor = Some(map.is_floor_assumed);
                Ok(map.grid)
            }
            (None, _) => Err(unplaced("queries need a map, but this is empty")),
            (_, Some(more)) => {
                Err(ReadError::at(more.line, "queries need one map, but this has several"))
            }
        }
    }

    /// The format that was given or detected.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The next maze. Do not read on after an error or the end.
    ///
    /// # Errors
    ///
    /// What is wrong with the file. The mazes before that were whole.
    pub fn read(&mut self) -> Result<Option<Maze>, ReadError> {
        self.read_with_start(true)
    }

    /// As [`read`](Self::read), but without `needs_start` nothing is asked or said of the start.
    pub fn read_with_start(&mut self, needs_start: bool) -> Result<Option<Maze>, ReadError> {
        let Some(mut case) = (self.source)(&self.options, &mut self.notes)? else {
            return Ok(None);
        };
        self.line = case.line;
        case.is_floor_assumed = *self.doubts_floor.get_or_insert(case.is_floor_assumed);
        let maze;
        (maze, self.goals) =
            ends::choose(case, self.format, &self.options, needs_start, &mut self.notes)?;
        self.doubts_floor = self.doubts_floor.map(|doubts| doubts && !maze.has_open_ends());
        Ok(Some(maze))
    }

    /// All the goals of the last maze, which itself holds only the nearest.
    pub fn goals(&self) -> &[Cell] {
        &self.goals
    }

    /// The line on which the last maze began, if the file is text.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The notes that have been made since this was last asked. A clean file draws none.
    pub fn take_notes(&mut self) -> Vec<Note> {
        std::mem::take(&mut self.notes.0)
    }
}

/// A flag that would do nothing is likely to be a mistake about the file.
fn refuse_unsuited(format: Format, options: &ReadOptions) -> Result<(), ReadError> {
    use Format::*;
    let legend = [&options.wall, &options.floor, &options.start_mark, &options.goal_mark];
    let rules = [
        (options.open_digit > Some(1), "--open must be 0 or 1"),
        (
            options.open_digit.is_some() && matches!(format, Ascii | Fence | MovingAi),
            "--open is for cells that are 0 and 1",
        ),
        (
            (options.threshold.is_some() || options.cell_size.is_some()) && format != Image,
            "--threshold and --cell-size are for images",
        ),
        (
            legend.iter().any(|flag| flag.is_some()) && format == Image,
            "--wall, --floor and the marks are for text and arrays",
        ),
    ];
    let broken = rules.into_iter().find(|(is_broken, _)| *is_broken);
    broken.map_or(Ok(()), |(_, rule)| Err(unplaced(format!("{rule}, but this is {format}"))))
}
