//! Breadth-first search with no branch for each neighbour.
//!
//! A cell's four neighbours are read as four bits. Those pick a row of a table, which is added to
//! the cell and stored at the tail of a flat queue in one go, and the tail moves on by the number
//! of bits. That wins where walls are random, as a branch there is a coin toss. It gains little in
//! a corridor, where each cell waits for the stores of the last.

use std::{mem, ops::Range};

use super::board::{Board, entered_by};
use crate::{
    Maze, Move, MoveOrder, Path,
    solvers::{
        Counters, Outcome, Solver,
        buffers::{at_least, heap_bytes},
    },
};

/// For each set of moves, as bits, how many it has.
const COUNTS: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];

#[derive(Default)]
pub(crate) struct Branchless {
    pub(super) board: Board,
    /// A cell's index, shifted left by two to make room for the move that entered it.
    pub(super) queue: Vec<u32>,
}

impl Branchless {
    pub(crate) fn heap_bytes(&self) -> usize {
        self.board.heap_bytes() + heap_bytes(&self.queue)
    }

    /// Loads these rows, with the start already visited, and returns the indices of the ends.
    #[inline]
    pub(super) fn load(&mut self, maze: &Maze, rows: Range<usize>) -> (u32, u32) {
        at_least(&mut self.queue, rows.len() * maze.size().cols() + 4, 0);
        let has_goal = rows.contains(&maze.goal().row);
        self.board.load(maze.grid(), rows);
        let start = self.board.index(maze.start());
        self.board.cells[start as usize] = 0;
        (start, if has_goal { self.board.index(maze.goal()) } else { u32::MAX })
    }

    /// Searches these rows. `may_expand` is told each cell at the head of the queue and the
    /// queue's length, and can end the search without an answer.
    #[inline(never)]
    pub(super) fn search(
        &mut self,
        maze: &Maze,
        rows: Range<usize>,
        order: MoveOrder,
        path: &mut Path,
        mut may_expand: impl FnMut(u32, usize) -> bool,
    ) -> Option<Outcome> {
        if !maze.has_open_ends() {
            return Some(Outcome::NoPath);
        }
        let (start, goal) = self.load(maze, rows);
        let (board, queue) = (&mut self.board, self.queue.as_mut_slice());
        let (steps, stride) = (steps(board, order), board.delta(Move::Down) as usize);
        let cells = board.cells.as_mut_slice();
        queue[0] = start << 2;
        let (mut head, mut tail, mut cell) = (0, 1, start);

        while cell != goal {
            if !may_expand(cell, tail - head) {
                return None;
            }
            let around = &mut cells[cell as usize - stride..][..2 * stride + 1];
            let mut take = |at: usize| usize::from(mem::take(&mut around[at]));
            let new =
                (take(0) + 2 * take(2 * stride) + 4 * (take(stride - 1) + 2 * take(stride + 1)))
                    % 16;
            for (slot, step) in queue[tail..tail + 4].iter_mut().zip(steps[new]) {
                *slot = (cell << 2).wrapping_add(step);
            }
            head += 1;
            tail += usize::from(COUNTS[new]);
            if head == tail {
                return Some(Outcome::NoPath);
            }
            cell = queue[head] >> 2;
        }

        may_expand(goal, tail - head);
        for &entry in &queue[..=head] {
            cells[entry as usize >> 2] = entered_by(Move::from_bits(entry as usize));
        }
        board.trace(start, goal, path);
        Some(Outcome::Found)
    }
}

/// For each set of moves, what turns a cell's entry into those of these neighbours, in order.
#[inline]
fn steps(board: &Board, order: MoveOrder) -> [[u32; 4]; 16] {
    // From the last move to the first, each goes in front of the sets made of the later ones.
    let (mut steps, mut sets, mut known) = ([[0; 4]; 16], [0; 16], 1);
    for direction in order.moves().into_iter().rev() {
        for index in 0..known {
            let ([first, second, third, _], set) =
                (steps[sets[index]], sets[index] | 1 << direction as usize);
            steps[set % 16] =
                [board.delta(direction) << 2 | direction as u32, first, second, third];
            sets[known + index] = set;
        }
        known *= 2;
    }
    steps
}

impl Solver for Branchless {
    fn solve(&mut self, maze: &Maze, order: MoveOrder, path: &mut Path) -> Outcome {
        self.search(maze, 0..maze.size().rows(), order, path, |_, _| true)
            .expect("nothing stops it")
    }

    fn scratch_bytes(&self) -> Option<usize> {
        Some(self.heap_bytes())
    }

    fn count(&mut self, maze: &Maze, order: MoveOrder) -> Option<Counters> {
        let mut counters = Counters::default();
        let _ = self.search(maze, 0..maze.size().rows(), order, &mut Path::new(), |_, len| {
            counters.expanded += 1;
            counters.peak_queue = counters.peak_queue.max(len);
            true
        });
        Some(counters)
    }
}
