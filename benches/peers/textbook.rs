//! The yardstick: a textbook search with a `VecDeque`, flat arrays, bounds checks and an early
//! exit, in the order UDLR. Speed targets are ratios to it, so `Maze` and `solve` never change.

use std::collections::VecDeque;

use mazebench::{
    Move, MoveOrder, Path,
    solvers::{Outcome, Solver},
};

const MOVES: [(u8, isize, isize); 4] = [(b'U', -1, 0), (b'D', 1, 0), (b'L', 0, -1), (b'R', 0, 1)];

struct Maze {
    rows: usize,
    cols: usize,
    start: (usize, usize),
    goal: (usize, usize),
    open: Vec<bool>,
}

#[rustfmt::skip]
fn solve(maze: &Maze) -> Option<Vec<u8>> {
    let index = |(row, col): (usize, usize)| row * maze.cols + col;
    if !maze.open[index(maze.start)] {
        return None;
    }
    let mut seen = vec![false; maze.open.len()];
    let mut entered_by = vec![0u8; maze.open.len()];
    let mut queue = VecDeque::from([maze.start]);
    seen[index(maze.start)] = true;

    while let Some(mut cell) = queue.pop_front() {
        if cell == maze.goal {
            let mut path = Vec::new();
            while cell != maze.start {
                let (letter, down, right) = MOVES[entered_by[index(cell)] as usize];
                path.push(letter);
                cell = (cell.0.wrapping_add_signed(-down), cell.1.wrapping_add_signed(-right));
            }
            path.reverse();
            return Some(path);
        }
        for (step, (_, down, right)) in MOVES.into_iter().enumerate() {
            let next = (cell.0.wrapping_add_signed(down), cell.1.wrapping_add_signed(right));
            if next.0 < maze.rows && next.1 < maze.cols && maze.open[index(next)] && !seen[index(next)] {
                seen[index(next)] = true;
                entered_by[index(next)] = step as u8;
                queue.push_back(next);
            }
        }
    }
    None
}

/// Keeps the array of open cells, and fills it eight at a time. That is little beside a full
/// search, but most of the time of one that ends early.
#[derive(Default)]
pub struct Textbook(Vec<bool>);

impl Solver for Textbook {
    fn solve(&mut self, maze: &mazebench::Maze, _: MoveOrder, path: &mut Path) -> Outcome {
        let (rows, cols) = (maze.size().rows(), maze.size().cols());
        let mut open = std::mem::take(&mut self.0);
        open.resize(rows * cols + 64, false);
        for row in 0..rows {
            let bytes = maze.grid().row_bits(row).iter().flat_map(|word| word.to_le_bytes());
            for (cells, byte) in open[row * cols..].as_chunks_mut().0.iter_mut().zip(bytes) {
                *cells = BITS_AS_BOOLS[usize::from(byte)];
            }
        }
        open.truncate(rows * cols);
        let [start, goal] = [maze.start(), maze.goal()].map(|cell| (cell.row, cell.col));
        let maze = Maze { rows, cols, start, goal, open };
        let letters = solve(&maze);
        self.0 = maze.open;

        // These four bits tell the letters apart without a branch.
        let mut moves = [Move::Up; 16];
        (
            moves[usize::from(b'D' % 16)],
            moves[usize::from(b'L' % 16)],
            moves[usize::from(b'R' % 16)],
        ) = (Move::Down, Move::Left, Move::Right);
        letters.map_or(Outcome::NoPath, |letters| {
            path.extend(letters.iter().map(|letter| moves[usize::from(letter % 16)]));
            Outcome::Found
        })
    }

    fn is_canonical(&self) -> bool {
        true
    }
}

static BITS_AS_BOOLS: [[bool; 8]; 256] = {
    let mut table = [[false; 8]; 256];
    let mut entry = 0;
    while entry < 256 * 8 {
        table[entry / 8][entry % 8] = (entry / 8) >> (entry % 8) & 1 == 1;
        entry += 1;
    }
    table
};
