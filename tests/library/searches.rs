//! Searches as a user writes them, on a grid type of their own. Most have one planted fault.

use std::{collections::VecDeque, hint::black_box};

use mazebench::{Cell, Maze, solvers::Entrant};

pub type Point = (usize, usize);

pub struct Board {
    pub open: Vec<Vec<bool>>,
    pub start: Point,
    pub goal: Point,
}

impl Board {
    pub fn of(maze: &Maze) -> Self {
        let (size, start, goal) = (maze.size(), maze.start(), maze.goal());
        let row =
            |row| (0..size.cols()).map(|col| maze.grid().is_open(Cell::new(row, col))).collect();
        let open = (0..size.rows()).map(row).collect();
        Self { open, start: (start.row, start.col), goal: (goal.row, goal.col) }
    }

    /// In an order that is not the default one.
    fn neighbours(&self, (row, col): Point) -> impl Iterator<Item = Point> {
        let around = [
            (row, col + 1),
            (row + 1, col),
            (row, col.wrapping_sub(1)),
            (row.wrapping_sub(1), col),
        ];
        let is_open =
            |&(row, col): &Point| self.open.get(row).and_then(|row| row.get(col)) == Some(&true);
        around.into_iter().filter(is_open)
    }

    /// Each reached cell's parent. `pop` takes the next cell, and so makes it any kind of search.
    fn parents(&self, pop: impl Fn(&mut VecDeque<Point>) -> Option<Point>) -> Parents {
        let mut parents = vec![vec![None; self.open[0].len()]; self.open.len()];
        let mut queue = VecDeque::new();
        if self.open[self.start.0][self.start.1] {
            parents[self.start.0][self.start.1] = Some(self.start);
            queue.push_back(self.start);
        }
        while let Some(cell) = pop(&mut queue) {
            for next in self.neighbours(cell) {
                if parents[next.0][next.1].is_none() {
                    parents[next.0][next.1] = Some(cell);
                    queue.push_back(next);
                }
            }
        }
        Parents(parents)
    }
}

struct Parents(Vec<Vec<Option<Point>>>);

impl Parents {
    fn path_by_loop(&self, mut cell: Point) -> Option<Vec<Point>> {
        let mut path = vec![cell];
        while self.0[cell.0][cell.1]? != cell {
            cell = self.0[cell.0][cell.1]?;
            path.push(cell);
        }
        path.reverse();
        Some(path)
    }

    /// Each frame holds at least 256 bytes, however it is optimised.
    fn path_by_recursion(&self, cell: Point) -> Option<Vec<Point>> {
        let (parent, ballast) = (self.0[cell.0][cell.1]?, [1u8; 256]);
        black_box(&ballast);
        let mut path = if parent == cell { Vec::new() } else { self.path_by_recursion(parent)? };
        black_box(&ballast);
        path.push(cell);
        Some(path)
    }
}

pub fn right(board: &Board) -> Option<Vec<Point>> {
    board.parents(VecDeque::pop_front).path_by_loop(board.goal)
}

pub fn depth_first(board: &Board) -> Option<Vec<Point>> {
    board.parents(VecDeque::pop_back).path_by_loop(board.goal)
}

pub fn recursive(board: &Board) -> Option<Vec<Point>> {
    board.parents(VecDeque::pop_front).path_by_recursion(board.goal)
}

/// What a fixed queue does with a cell for which it has no room.
#[derive(Clone, Copy, Debug)]
pub enum WhenFull {
    /// It writes over its oldest cell, and counts on.
    Overwrite,
    /// Its tail catches up with its head, so that it looks empty.
    LookEmpty,
    Drop,
}

/// The length of the path, by a search with a ring of `capacity` cells.
pub fn with_ring(board: &Board, capacity: usize, when_full: WhenFull) -> Option<usize> {
    let mut distances = vec![vec![None; board.open[0].len()]; board.open.len()];
    distances[board.start.0][board.start.1] = Some(0);
    let (mut ring, mut head, mut tail) = (vec![board.start; capacity], 0, 1);
    let is_empty = |head, tail| match when_full {
        WhenFull::LookEmpty => head % capacity == tail % capacity,
        _ => head == tail,
    };
    while !is_empty(head, tail) {
        let cell = ring[head % capacity];
        head += 1;
        for next in board.neighbours(cell) {
            let is_dropped = matches!(when_full, WhenFull::Drop) && tail - head == capacity;
            if distances[next.0][next.1].is_none() && !is_dropped {
                distances[next.0][next.1] = distances[cell.0][cell.1].map(|moves| moves + 1);
                ring[tail % capacity] = next;
                tail += 1;
            }
        }
    }
    distances[board.goal.0][board.goal.1]
}

pub fn entrant<R: mazebench::solvers::Route>(
    search: impl Fn(&Board) -> Option<R> + Send + Sync + 'static,
) -> Entrant {
    Entrant::from_fn("mine", Board::of, search)
}
