//! The constraints that a problem puts on its mazes, and mazes made to keep them.

use anyhow::{Result, ensure};
use mazebench::{
    Cell, Error, Maze, Size,
    formats::{Cases, Field},
    support::Spelled,
};
use serde::{Deserialize, Serialize};

use super::{Amount, Judge, repair};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Paths {
    #[default]
    Any,
    /// No two shortest paths tie.
    OneShortest,
    /// There is no second path, of any length.
    Single,
}

/// The `[promises]` table of a judge.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Constraints {
    pub smallest: Option<Spelled<Size>>,
    pub largest: Option<Spelled<Size>>,
    pub square: bool,
    pub most_cases: Option<u64>,
    pub framed: bool,
    pub solvable: bool,
    pub different_ends: bool,
    pub corner_ends: bool,
    pub paths: Paths,
    pub seconds: Option<f64>,
    pub memory: Option<Spelled<Amount>>,
    pub stack: Option<Spelled<Amount>>,
}

/// The side of the mazes that are made when nothing says otherwise.
const USUAL_SIDE: usize = 100;

impl Judge {
    pub fn is_square(&self) -> bool {
        self.constraints.square || self.input.has(Field::Side)
    }

    /// The most mazes in one input, if there is a limit.
    pub fn most_cases(&self) -> Option<u64> {
        if self.input.cases == Cases::One { Some(1) } else { self.constraints.most_cases }
    }

    /// The size of the mazes that `gen` makes, unless it is told.
    pub fn usual_size(&self) -> Result<Size, Error> {
        self.nearest_size(USUAL_SIDE, USUAL_SIDE)
    }

    /// The size that `check` goes up to, unless it is told.
    pub fn largest_size(&self) -> Result<Size, Error> {
        let largest = self.constraints.largest.map(|size| (size.0.rows(), size.0.cols()));
        let (rows, cols) = largest.unwrap_or((USUAL_SIDE, USUAL_SIDE));
        self.nearest_size(rows, cols)
    }

    /// The allowed size that is nearest to these sides.
    pub fn nearest_size(&self, rows: usize, cols: usize) -> Result<Size, Error> {
        let sides = |size: Option<Spelled<Size>>, or| {
            self.input.size.or(size).map_or([or; 2], |size| [size.0.rows(), size.0.cols()])
        };
        let bare = 1 + 2 * self.frame_width();
        let least = sides(self.constraints.smallest, 1).map(|side| side.max(bare));
        let most = sides(self.constraints.largest, Size::MAX_SIDE);
        let [mut rows, mut cols] =
            [(rows, 0), (cols, 1)].map(|(side, axis)| side.min(most[axis]).max(least[axis]));
        if self.is_square() {
            rows = rows.min(cols).max(least[0]).max(least[1]);
            cols = rows;
        }
        if self.has_different_ends() && [rows, cols] == [bare; 2] {
            let grows_down = self.is_square() || cols == most[1];
            rows += usize::from(grows_down);
            cols += usize::from(self.is_square() || !grows_down);
        }
        if rows > most[0] || cols > most[1] {
            return Err(Error::Invalid("no size keeps all the judge's constraints".to_owned()));
        }
        Size::new(rows, cols)
    }

    /// Refuses a size that the problem does not allow.
    pub fn check_size(&self, size: Size) -> Result<()> {
        let nearest = self.nearest_size(size.rows(), size.cols())?;
        ensure!(
            nearest == size,
            "{size} is past a limit of the judge; the nearest size is {nearest}"
        );
        Ok(())
    }

    /// A maze of an allowed `size` that keeps the constraints. `draw` makes what is inside any frame.
    pub fn draw(
        &self,
        size: Size,
        draw: impl FnOnce(Size) -> Result<Maze, Error>,
    ) -> Result<Maze, Error> {
        let frame = 2 * self.frame_width();
        let inner = draw(Size::new(size.rows() - frame, size.cols() - frame)?)?;
        Ok(self.repaired(&if frame > 0 { repair::in_frame(&inner, size) } else { inner }))
    }

    /// Whether a whole input keeps every constraint.
    pub fn allows_input(&self, mazes: &[Maze]) -> bool {
        self.most_cases().is_none_or(|most| mazes.len() as u64 <= most)
            && mazes.iter().all(|maze| self.allows(maze))
    }

    /// Whether a maze keeps every constraint.
    pub fn allows(&self, maze: &Maze) -> bool {
        self.check_size(maze.size()).is_ok() && self.repaired(maze) == *maze
    }

    /// A maze of an allowed size, changed where it does not keep the constraints.
    pub fn repaired(&self, maze: &Maze) -> Maze {
        let (size, margin) = (maze.size(), usize::from(self.constraints.framed));
        let inside = |cell: Cell| {
            let along = |at: usize, side: usize| at.clamp(margin, side - 1 - margin);
            Cell::new(along(cell.row, size.rows()), along(cell.col, size.cols()))
        };
        let corners = self.input.corners(size).map(inside);
        let mut ends = [(maze.start(), 0), (maze.goal(), 1)].map(|(end, which)| {
            if self.input.names_ends()[which] { inside(end) } else { corners[which] }
        });
        if self.constraints.corner_ends || self.has_different_ends() && ends[0] == ends[1] {
            ends = corners;
        }
        let mut grid = maze.grid().clone();
        if self.constraints.framed {
            repair::border(size).for_each(|cell| grid.set_open(cell, false));
        }
        ends.into_iter().for_each(|end| grid.set_open(end, true));
        let maze = Maze::new(grid, ends[0], ends[1]).expect("the ends are on the grid");
        let maze = if self.constraints.solvable { repair::with_path(maze) } else { maze };
        match self.constraints.paths {
            Paths::Any => maze,
            Paths::OneShortest => repair::without_ties(maze),
            Paths::Single => repair::without_detours(maze),
        }
    }

    pub(super) fn validate_constraints(&self) -> Result<()> {
        let Self { input, constraints, .. } = self;
        ensure!(
            !constraints.framed || input.inner_corners || input.names_ends() == [true; 2],
            "a frame covers the corners: give the ends, or set inner_corners = true"
        );
        ensure!(
            constraints.most_cases.is_none_or(|cases| (1..=1000).contains(&cases)),
            "most_cases must be from 1 to the limit of 1000"
        );
        Ok(self.largest_size().map(drop)?)
    }

    fn frame_width(&self) -> usize {
        usize::from(self.constraints.framed || self.input.inner_corners)
    }

    fn has_different_ends(&self) -> bool {
        self.constraints.different_ends || self.input.start.or(self.input.goal).is_some()
    }
}
