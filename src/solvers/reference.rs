//! The reference: a breadth-first search written to be obviously right. It shares no search code
//! with any other solver, and every other solver's answers are held against it.
//!
//! Cells are marked when they are pushed and moves are tried in order, so the queue is always
//! sorted by path, and the first path to reach the goal is the canonical one.

use std::collections::VecDeque;

use super::{Outcome, Solver};
use crate::{Cell, Maze, Move, MoveOrder, Path};

#[derive(Default)]
pub(crate) struct Reference {
    entered_by: Vec<Option<Move>>,
    queue: VecDeque<Cell>,
}

impl Solver for Reference {
    fn solve(&mut self, maze: &Maze, order: MoveOrder, path: &mut Path) -> Outcome {
        if !maze.has_open_ends() {
            return Outcome::NoPath;
        }
        let size = maze.size();
        self.entered_by.clear();
        self.entered_by.resize(size.cells(), None);
        self.queue.clear();
        self.queue.push_back(maze.start());

        while let Some(mut cell) = self.queue.pop_front() {
            if cell == maze.goal() {
                path.clear();
                while let Some(direction) = self.entered_by[size.index(cell)] {
                    path.push(direction);
                    cell = cell.step(direction.opposite());
                }
                path.reverse();
                return Outcome::Found;
            }
            for direction in order.moves() {
                let next = cell.step(direction);
                if maze.grid().is_open(next)
                    && self.entered_by[size.index(next)].is_none()
                    && next != maze.start()
                {
                    self.entered_by[size.index(next)] = Some(direction);
                    self.queue.push_back(next);
                }
            }
        }
        Outcome::NoPath
    }

    fn is_canonical(&self) -> bool {
        true
    }

    fn scratch_bytes(&self) -> Option<usize> {
        Some(self.entered_by.capacity() + self.queue.capacity() * size_of::<Cell>())
    }
}
