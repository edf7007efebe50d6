//! A search of the kind that you already have. It has its own grid type, and knows nothing of races.

use std::collections::VecDeque;

use mazebench::{Cell, Maze};

/// Cells row by row, with a wall all round so that no move leaves the grid.
pub struct MyGrid {
    is_open: Vec<bool>,
    width: usize,
    start: usize,
    goal: usize,
}

pub fn to_my_grid(maze: &Maze) -> MyGrid {
    let width = maze.size().cols() + 2;
    let index = |cell: Cell| (cell.row + 1) * width + cell.col + 1;
    let mut is_open = vec![false; (maze.size().rows() + 2) * width];
    for cell in maze.size().all_cells() {
        is_open[index(cell)] = maze.grid().is_open(cell);
    }
    MyGrid { is_open, width, start: index(maze.start()), goal: index(maze.goal()) }
}

/// The fewest moves from the start to the goal.
pub fn my_bfs(grid: &MyGrid) -> Option<usize> {
    let mut is_free = grid.is_open.clone();
    let mut queue = VecDeque::from([(grid.start, 0)]);
    is_free[grid.start] = false;
    while let Some((cell, moves)) = queue.pop_front() {
        if cell == grid.goal {
            return Some(moves);
        }
        for next in [cell + 1, cell + grid.width, cell - 1, cell - grid.width] {
            if is_free[next] {
                is_free[next] = false;
                queue.push_back((next, moves + 1));
            }
        }
    }
    None
}
