//! What every format gives: one maze after another, as the file has it.

use std::sync::Arc;

use super::{ReadError, ReadOptions, legend::Kind, notes::Notes};
use crate::{Cell, Grid, Size};

/// A maze before its ends are chosen.
pub(super) struct Case {
    /// Where it begins, if the file is text.
    pub(super) line: Option<usize>,
    pub(super) grid: Arc<Grid>,
    /// The starts that the file names, and the goals, in reading order. A fence counts them in rooms.
    pub(super) ends: [Vec<Cell>; 2],
    /// The two ways in, if they lie outside the grid.
    pub(super) gaps: Option<[Cell; 2]>,
    /// The cells that hold a mark for an end, which are open whichever digit is.
    pub(super) marks: Vec<Cell>,
    /// Whether its walls are 1s, or black, though nothing says that they are not the floor.
    pub(super) is_floor_assumed: bool,
    /// In a picture of black walls, the few cells that have a colour. They are likely to mark the ends.
    pub(super) coloured: Option<Grid>,
}

pub(super) type Next = Result<Option<Case>, ReadError>;

/// Gives the cases of a file, one at each call.
pub(super) type Source<'a> = Box<dyn FnMut(&ReadOptions, &mut Notes) -> Next + 'a>;

impl Case {
    pub(super) fn new(
        line: Option<usize>,
        grid: impl Into<Arc<Grid>>,
        ends: [Option<Cell>; 2],
    ) -> Self {
        Self {
            line,
            grid: grid.into(),
            ends: ends.map(Vec::from_iter),
            gaps: None,
            marks: Vec::new(),
            is_floor_assumed: false,
            coloured: None,
        }
    }

    /// `kind` is asked row after row.
    pub(super) fn of_kinds(
        line: Option<usize>,
        size: Size,
        mut kind: impl FnMut(Cell) -> Kind,
    ) -> Self {
        let (mut ends, mut is_floor_assumed) = ([Vec::new(), Vec::new()], false);
        let grid = Grid::from_fn(size, |cell| {
            let kind = kind(cell);
            if let Some(end) = kind.end() {
                ends[end].push(cell);
            }
            is_floor_assumed |= kind == Kind::AssumedWall;
            !kind.is_wall()
        });
        Self { marks: ends.concat(), ends, is_floor_assumed, ..Self::new(line, grid, [None; 2]) }
    }
}
