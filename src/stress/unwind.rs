//! The three ways to turn a search's parent links into a path. The links lead from the goal
//! backwards, and the path is wanted forwards.

use std::fmt;

use super::stack::stack_position;
use crate::{Cell, Maze, Move, Path, Size};

/// A way to turn parent links into a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unwinding {
    /// Emit the path to the parent, then the last move: a stack frame for each step.
    Recursive,
    /// Push the moves on a stack on the heap, then pop them.
    Stack,
    /// Collect the moves backwards, then reverse them in place.
    Iterative,
}

impl Unwinding {
    /// All three.
    pub const ALL: [Self; 3] = [Self::Recursive, Self::Stack, Self::Iterative];
}

impl fmt::Display for Unwinding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["recursive", "stack", "iterative"][*self as usize])
    }
}

/// For each cell on a maze's path, the move that entered it.
#[derive(Clone, Debug)]
pub struct ParentLinks {
    size: Size,
    entered_by: Vec<Option<Move>>,
    goal: Cell,
}

impl ParentLinks {
    /// The links that a search of `maze` leaves along its path.
    pub fn new(maze: &Maze) -> Self {
        let (size, path) = (maze.size(), crate::solve(maze).unwrap_or_default());
        let mut entered_by = vec![None; size.cells()];
        for (cell, &direction) in path.cells(maze.start()).skip(1).zip(path.moves()) {
            entered_by[size.index(cell)] = Some(direction);
        }
        Self { size, entered_by, goal: maze.goal() }
    }

    /// Appends the path. Returns the bytes by which the call stack grew on the way.
    pub fn unwind(&self, way: Unwinding, path: &mut Path) -> usize {
        let backwards =
            std::iter::successors(self.parent(self.goal), |&(cell, _)| self.parent(cell));
        let backwards = backwards.map(|(_, direction)| direction);
        match way {
            Unwinding::Recursive => {
                return stack_position().abs_diff(self.recurse(self.goal, path));
            }
            Unwinding::Stack => {
                let mut stack: Vec<Move> = backwards.collect();
                while let Some(direction) = stack.pop() {
                    path.push(direction);
                }
            }
            Unwinding::Iterative => {
                path.extend(backwards);
                path.reverse();
            }
        }
        0
    }

    /// The push after the call keeps this from being made a loop. Returns the deepest position.
    #[inline(never)]
    fn recurse(&self, cell: Cell, path: &mut Path) -> usize {
        let Some((parent, direction)) = self.parent(cell) else {
            return stack_position();
        };
        let deepest = self.recurse(parent, path);
        path.push(direction);
        deepest
    }

    #[inline]
    fn parent(&self, cell: Cell) -> Option<(Cell, Move)> {
        self.entered_by[self.size.index(cell)]
            .map(|direction| (cell.step(direction.opposite()), direction))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generators::Series;

    #[test]
    fn all_ways_give_the_path_and_only_one_recurses() {
        let maze =
            Series::new("staircase".parse().unwrap(), "30".parse().unwrap()).maze(0).unwrap();
        for way in Unwinding::ALL {
            let mut path = Path::new();
            let depth = ParentLinks::new(&maze).unwind(way, &mut path);
            assert_eq!(depth >= 16 * path.len(), way == Unwinding::Recursive);
            assert_eq!(Some(path), crate::solve(&maze));
        }
    }
}
