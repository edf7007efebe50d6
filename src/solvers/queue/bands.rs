//! The queue as `auto` uses it, for corridors and narrow grids.
//!
//! It tries bands of rows around the start first, so that a search which ends there has not paid
//! to load the rest of a tall maze. And where there is hardly ever a choice of ways it branches
//! after all: those branches are predicted, so the next cell need not wait for this one's loads.

use std::ops::Range;

use super::{
    Branchless,
    board::{OPEN, entered_by},
};
use crate::{Maze, MoveOrder, Path, solvers::Outcome};

impl Branchless {
    /// Solves a maze whose ends are open.
    pub(crate) fn solve_in_bands(
        &mut self,
        has_choices: bool,
        maze: &Maze,
        order: MoveOrder,
        path: &mut Path,
    ) -> Outcome {
        let (rows, start) = (maze.size().rows(), maze.start().row);
        let to_goal = start.abs_diff(maze.goal().row);
        let nearest = if to_goal < rows / 16 { to_goal + 3 } else { rows / 64 };
        let reaches =
            [nearest, rows / 12].into_iter().filter(|&reach| reach >= 8 || reach > to_goal + 2);
        for reach in reaches.chain([rows]) {
            let band = start.saturating_sub(reach)..rows.min(start + reach);
            // A cell may be expanded if all its neighbours are loaded.
            let stride = maze.size().cols() as u32 + 1;
            let first = stride * if band.start == 0 { 1 } else { 2 };
            let span = stride * (band.len() as u32 + u32::from(band.end == rows)) - first;
            let is_inside = move |cell: u32| cell.wrapping_sub(first) < span;
            let outcome = if has_choices {
                self.search(maze, band, order, path, move |cell, _| is_inside(cell))
            } else {
                self.search_with_branches(maze, band, order, path, is_inside)
            };
            if let Some(outcome) = outcome {
                return outcome;
            }
        }
        unreachable!("the last band is the whole maze")
    }

    #[inline(never)]
    fn search_with_branches(
        &mut self,
        maze: &Maze,
        rows: Range<usize>,
        order: MoveOrder,
        path: &mut Path,
        may_expand: impl Fn(u32) -> bool,
    ) -> Option<Outcome> {
        let (start, goal) = self.load(maze, rows);
        let steps =
            order.moves().map(|direction| (self.board.delta(direction), entered_by(direction)));
        let (cells, queue) = (self.board.cells.as_mut_slice(), self.queue.as_mut_slice());
        queue[0] = start;
        let (mut head, mut tail) = (0, 1);
        while head < tail {
            let cell = queue[head];
            head += 1;
            if cell == goal {
                self.board.trace(start, goal, path);
                return Some(Outcome::Found);
            } else if !may_expand(cell) {
                return None;
            }
            for (delta, entered) in steps {
                let next = cell.wrapping_add(delta);
                if cells[next as usize] == OPEN {
                    (cells[next as usize], queue[tail]) = (entered, next);
                    tail += 1;
                }
            }
        }
        Some(Outcome::NoPath)
    }
}
