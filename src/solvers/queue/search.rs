//! One breadth-first search over any [`Queue`] and any [`Visited`] set, so that a comparison
//! changes one thing at a time.
//!
//! It costs a branch for each neighbour. Among random walls those branches cannot be predicted,
//! and take far more time than the queue does. In open space and straight corridors they are free.

use super::{
    board::{Board, OPEN, entered_by},
    queues::{Queue, QueueFull},
    visited::Visited,
};
use crate::{
    Maze, MoveOrder, Path, Size,
    solvers::{Counters, Outcome, Solver},
};

pub(crate) struct Search<Q, V> {
    queue: Q,
    visited: V,
    board: Board,
}

impl<Q: Queue, V: Visited> Search<Q, V> {
    pub(crate) fn new(queue: Q) -> Self {
        Self { queue, visited: V::default(), board: Board::default() }
    }
}

impl<Q: Queue, V: Visited> Solver for Search<Q, V> {
    fn solve(&mut self, maze: &Maze, order: MoveOrder, path: &mut Path) -> Outcome {
        search(&mut self.queue, &mut self.visited, &mut self.board, maze, order, path)
            .unwrap_or(Outcome::QueueFull)
    }

    fn scratch_bytes(&self) -> Option<usize> {
        Some(self.queue.heap_bytes() + self.visited.heap_bytes() + self.board.heap_bytes())
    }

    fn count(&mut self, maze: &Maze, order: MoveOrder) -> Option<Counters> {
        let Self { queue, visited, board } = self;
        let mut counted = Counted { queue, pushed: 0, popped: 0, peak: 0 };
        let _ = search(&mut counted, visited, board, maze, order, &mut Path::new());
        Some(Counters { expanded: counted.popped, peak_queue: counted.peak })
    }
}

/// Not inlined, so that the compiler knows its arguments do not overlap, and can keep the queue's
/// head and tail in registers.
#[inline(never)]
fn search(
    queue: &mut impl Queue,
    visited: &mut impl Visited,
    board: &mut Board,
    maze: &Maze,
    order: MoveOrder,
    path: &mut Path,
) -> Result<Outcome, QueueFull> {
    if !maze.has_open_ends() {
        return Ok(Outcome::NoPath);
    }
    visited.reset(board.load(maze.grid()));
    queue.reset(maze.size());
    let (start, goal) = (board.index(maze.start()), board.index(maze.goal()));
    let steps = order.moves().map(|direction| (board.delta(direction), entered_by(direction)));
    let cells = board.cells.as_mut_slice();
    visited.insert(start as usize);
    queue.push(start)?;

    while let Some(cell) = queue.pop() {
        if cell == goal {
            board.trace(start, goal, path);
            return Ok(Outcome::Found);
        }
        for (delta, entered) in steps {
            let next = cell.wrapping_add(delta) as usize;
            // `&` rather than `&&`: one branch to mispredict, not two.
            if (cells[next] != 0) & !visited.contains(next) {
                cells[next] = OPEN | entered;
                visited.insert(next);
                queue.push(next as u32)?;
            }
        }
    }
    Ok(Outcome::NoPath)
}

/// Watches a queue during the pass that is not timed.
struct Counted<'a, Q> {
    queue: &'a mut Q,
    pushed: usize,
    popped: usize,
    peak: usize,
}

impl<Q: Queue> Queue for Counted<'_, Q> {
    fn reset(&mut self, size: Size) {
        self.queue.reset(size);
    }

    fn push(&mut self, cell: u32) -> Result<(), QueueFull> {
        self.queue.push(cell)?;
        self.pushed += 1;
        self.peak = self.peak.max(self.pushed.saturating_sub(self.popped));
        Ok(())
    }

    fn pop(&mut self) -> Option<u32> {
        self.queue.pop().inspect(|_| self.popped += 1)
    }
}
