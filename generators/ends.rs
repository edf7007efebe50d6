//! Where a generated maze starts and ends.

use std::{fmt, str::FromStr};

use crate::{Cell, Error, Grid, Maze, support::Rng};

/// How the start and the goal are chosen. `htree` and `frontier` ignore this and keep their own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ends {
    /// The top left and the bottom right, both made open.
    #[default]
    Corners,
    /// Two open cells, each drawn uniformly. They may be the same cell.
    Random,
}

impl Ends {
    pub(super) fn place(self, mut grid: Grid, rng: &mut Rng) -> Maze {
        let size = grid.size();
        let (start, goal) = match self {
            Self::Corners => (Cell::new(0, 0), size.last_cell()),
            Self::Random => (open_cell(&grid, rng), open_cell(&grid, rng)),
        };
        grid.set_open(start, true);
        grid.set_open(goal, true);
        Maze::new(grid, start, goal).expect("both ends are on the grid")
    }
}

/// Any open cell, or any cell at all of a grid that has none.
fn open_cell(grid: &Grid, rng: &mut Rng) -> Cell {
    let mut rank = rng.below(grid.count_open().max(1)) as u32;
    for (index, &word) in grid.words().iter().enumerate() {
        if rank < word.count_ones() {
            let rest = (0..rank).fold(word, |bits, _| bits & (bits - 1));
            let (row, word) = (index / grid.words_per_row(), index % grid.words_per_row());
            return Cell::new(row, word * 64 + rest.trailing_zeros() as usize);
        }
        rank -= word.count_ones();
    }
    rng.cell(grid.size())
}

impl fmt::Display for Ends {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Corners => "corners",
            Self::Random => "random",
        })
    }
}

impl FromStr for Ends {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let known = [Self::Corners, Self::Random];
        let found = known.into_iter().find(|ends| ends.to_string() == text);
        found.ok_or_else(|| Error::unknown("ends", text, known))
    }
}
