//! Breadth-first search with no branch for each neighbour.
//!
//! Every neighbour is written to the tail of a flat queue, and the tail then moves on by 1 if the
//! cell was open and new, or by 0 if not. That wins where walls are random, as a branch there is
//! a coin toss. It loses in a straight corridor, where each cell waits on the stores of the last.

use std::ops::Range;

use super::board::{Board, OPEN, entered_by};
use crate::{
    Maze, Move, MoveOrder, Path,
    solvers::{
        Counters, Outcome, Solver,
        buffers::{at_least, heap_bytes},
    },
};

#[derive(Default)]
pub(crate) struct Branchless {
    board: Board,
    /// A cell's index, shifted left by two to make room for the move that entered it.
    queue: Vec<u32>,
}

impl Branchless {
    pub(crate) fn heap_bytes(&self) -> usize {
        self.board.heap_bytes() + heap_bytes(&self.queue)
    }

    /// Like `solve`, but tries a band of rows around the start first. A search that ends there
    /// has not paid to load the rest of a tall maze.
    pub(crate) fn solve_nearby_first(
        &mut self,
        maze: &Maze,
        order: MoveOrder,
        path: &mut Path,
    ) -> Outcome {
        let (rows, start) = (maze.size().rows(), maze.start().row);
        let reach = rows / 32;
        if reach >= 8 {
            let band = start.saturating_sub(reach)..rows.min(start + reach);
            // A cell may be expanded if all its neighbours are loaded.
            let stride = maze.size().cols() as u32 + 1;
            let first = stride * if band.start == 0 { 1 } else { 2 };
            let end = stride * (band.len() as u32 + u32::from(band.end == rows));
            let may_expand = |cell, _| (first..end).contains(&cell);
            if let Some(outcome) = self.search(maze, band, order, path, may_expand) {
                return outcome;
            }
        }
        self.solve(maze, order, path)
    }

    /// Searches these rows. `may_expand` is told each cell at the head of the queue and the
    /// queue's length, and can end the search without an answer.
    #[inline(always)]
    fn search(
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
        let board = &mut self.board;
        board.load(maze.grid(), rows.clone());
        let queue = at_least(&mut self.queue, rows.len() * maze.size().cols() + 4, 0);
        let start = board.index(maze.start());
        let goal =
            if rows.contains(&maze.goal().row) { board.index(maze.goal()) } else { u32::MAX };
        let steps = order.moves().map(|direction| (board.delta(direction), direction as u32));
        let cells = board.cells.as_mut_slice();
        queue[0] = start << 2;
        let (mut head, mut tail) = (0, 1);

        while head < tail {
            let cell = queue[head] >> 2;
            if !may_expand(cell, tail - head) {
                return None;
            }
            cells[cell as usize] = entered_by(Move::from_bits(queue[head] as usize));
            head += 1;
            if cell == goal {
                board.trace(start, goal, path);
                return Some(Outcome::Found);
            }
            // All loads come first. Some CPUs hold a load back until the address of every earlier
            // store is known, and the tail's depends on the load before it.
            let byte = |rank: usize| cells[cell.wrapping_add(steps[rank].0) as usize];
            let around = [byte(0), byte(1), byte(2), byte(3)];
            let (slots, mut pushed) = (&mut queue[tail..tail + 4], 0);
            for ((delta, direction), byte) in steps.into_iter().zip(around) {
                let next = cell.wrapping_add(delta);
                cells[next as usize] = byte & !OPEN;
                slots[pushed] = next << 2 | direction;
                pushed += usize::from(byte & OPEN);
            }
            tail += pushed;
        }
        Some(Outcome::NoPath)
    }
}

impl Solver for Branchless {
    fn solve(&mut self, maze: &Maze, order: MoveOrder, path: &mut Path) -> Outcome {
        self.search(maze, 0..maze.size().rows(), order, path, |_, _| true)
            .expect("nothing stops it")
    }

    fn count(&mut self, maze: &Maze, order: MoveOrder) -> Counters {
        let (mut expanded, mut peak) = (0, 0);
        let _ = self.search(maze, 0..maze.size().rows(), order, &mut Path::new(), |_, len| {
            (expanded, peak) = (expanded + 1, len.max(peak));
            true
        });
        Counters {
            expanded: Some(expanded),
            peak_queue: Some(peak),
            scratch_bytes: Some(self.heap_bytes()),
        }
    }
}
