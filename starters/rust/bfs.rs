//! Breadth-first search on a grid. Edit this file, then run ./race.

use std::collections::VecDeque;

/// Make this false if your search may return any shortest path, not the first in `order`.
pub const CANONICAL: bool = true;

/// A row and a column.
pub type Cell = (usize, usize);

pub struct Maze {
    pub rows: usize,
    pub cols: usize,
    pub start: Cell,
    pub goal: Cell,
    /// `open[row * cols + col]`
    pub open: Vec<bool>,
}

/// A step off the top or the left wraps round to a huge number, which is off the grid too.
fn step((row, col): Cell, letter: u8, times: isize) -> Cell {
    let down = isize::from(letter == b'D') - isize::from(letter == b'U');
    let right = isize::from(letter == b'R') - isize::from(letter == b'L');
    (row.wrapping_add_signed(times * down), col.wrapping_add_signed(times * right))
}

/// A shortest path, as letters such as DDRR, if there is one. `order` holds U, D, L and R, in the
/// order in which to try them.
pub fn solve(maze: &Maze, order: &[u8]) -> Option<Vec<u8>> {
    let index = |(row, col): Cell| row * maze.cols + col;
    if !maze.open[index(maze.start)] {
        return None;
    }
    let mut entered_by = vec![0; maze.open.len()]; // 0 until a cell is seen
    let mut queue = VecDeque::from([maze.start]);
    entered_by[index(maze.start)] = b'S';
    while let Some(mut cell) = queue.pop_front() {
        if cell == maze.goal {
            let mut path = Vec::new();
            while cell != maze.start {
                path.push(entered_by[index(cell)]);
                cell = step(cell, entered_by[index(cell)], -1);
            }
            path.reverse();
            return Some(path);
        }
        for &letter in order {
            let next = step(cell, letter, 1);
            let is_on_grid = next.0 < maze.rows && next.1 < maze.cols;
            if is_on_grid && maze.open[index(next)] && entered_by[index(next)] == 0 {
                entered_by[index(next)] = letter;
                queue.push_back(next);
            }
        }
    }
    None
}
