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
        Self { line, grid: grid.into(), ends: ends.map(Vec::from_iter), gaps: None }
    }

    /// `kind` is asked row after row.
    pub(super) fn of_kinds(
        line: Option<usize>,
        size: Size,
        mut kind: impl FnMut(Cell) -> Kind,
    ) -> Self {
        let mut ends = [Vec::new(), Vec::new()];
        let grid = Grid::from_fn(size, |cell| {
            let kind = kind(cell);
            if let Some(end) = kind.end() {
                ends[end].push(cell);
            }
            !kind.is_wall()
        });
        Self { line, grid: grid.into(), ends, gaps: None }
    }
}
