//! One breadth-first search over any [`Queue`] and any [`Visited`] set, so that a comparison
//! changes one thing at a time.
//!
//! The visited set holds the walls as well, so a neighbour costs one test: is it open and not yet
//! seen? Among random walls that branch cannot be predicted, and it takes more time than the queue
//! does. In open space and straight corridors it is free, and the instructions are what count.

use super::{
    frame::Frame,
    placement::{PLACEMENTS, copies, set_apart},
    queues::{Counted, Queue, QueueFull},
    visited::Visited,
};
use crate::{
    Maze, MoveOrder, Path,
    solvers::{Counters, Outcome, Solver},
};

/// Searches until the goal comes to the head of the queue, and says whether it did. `deltas` are
/// what each move adds to a cell, in the order in which to try them.
///
/// A race pools several copies of this function. It is not inlined, so the compiler knows that its
/// arguments do not overlap, and can keep the queue's head and tail in registers.
#[inline(never)]
fn search<const COPY: usize>(
    queue: &mut impl Queue,
    visited: &mut impl Visited,
    goal: u32,
    deltas: [u32; 4],
) -> Result<bool, QueueFull> {
    set_apart::<COPY>();
    while let Some(cell) = queue.pop() {
        if cell == goal {
            return Ok(true);
        }
        for (rank, delta) in (0..).zip(deltas) {
            let next = cell.wrapping_add(delta);
            if visited.take(next, rank) {
                queue.push(next)?;
            }
        }
    }
    Ok(false)
}

/// Sets a search up, runs it, and follows the moves that it noted back from the goal.
fn solve<Q: Queue, V: Visited>(
    search: impl FnOnce(&mut Q, &mut V, u32, [u32; 4]) -> Result<bool, QueueFull>,
    (queue, visited): (&mut Q, &mut V),
    maze: &Maze,
    order: MoveOrder,
    path: &mut Path,
) -> Outcome {
    if !maze.has_open_ends() {
        return Outcome::NoPath;
    }
    let frame = Frame::around(maze.size());
    let (start, goal) = (frame.index(maze.start()), frame.index(maze.goal()));
    let deltas = order.moves().map(|direction| frame.delta(direction));
    queue.reset(maze.size());
    visited.load(maze.grid());
    visited.take(start, 0);
    match queue.push(start).and_then(|()| search(queue, visited, goal, deltas)) {
        Err(QueueFull) => Outcome::QueueFull,
        Ok(false) => Outcome::NoPath,
        Ok(true) => {
            trace(visited, [start, goal], deltas, order, path);
            Outcome::Found
        }
    }
}

#[inline(never)]
fn trace(
    visited: &impl Visited,
    [start, goal]: [u32; 2],
    deltas: [u32; 4],
    order: MoveOrder,
    path: &mut Path,
) {
    // A local vector keeps its length in a register.
    let (mut moves, mut cell) = (std::mem::take(&mut path.0), goal);
    moves.clear();
    while cell != start {
        // A straight run has a loop of its own, in which a step need not wait for the last one's load.
        let rank = visited.entered_by(cell);
        let (direction, delta) = (order.moves()[usize::from(rank)], deltas[usize::from(rank)]);
        loop {
            moves.push(direction);
            cell = cell.wrapping_sub(delta);
            if visited.entered_by(cell) != rank || cell == start {
                break;
            }
        }
    }
    moves.reverse();
    path.0 = moves;
}

/// The search as a [`Solver`].
pub(crate) struct Search<Q, V> {
    queue: Q,
    visited: V,
    placement: usize,
}

impl<Q: Queue, V: Visited> Search<Q, V> {
    pub(crate) fn new(queue: Q) -> Self {
        Self { queue, visited: V::default(), placement: 0 }
    }
}

impl<Q: Queue, V: Visited> Solver for Search<Q, V> {
    fn solve(&mut self, maze: &Maze, order: MoveOrder, path: &mut Path) -> Outcome {
        let search = const { &copies!(search) }[self.placement];
        solve(search, (&mut self.queue, &mut self.visited), maze, order, path)
    }

    fn is_canonical(&self) -> bool {
        true
    }

    fn scratch_bytes(&self) -> Option<usize> {
        Some(self.queue.heap_bytes() + self.visited.heap_bytes())
    }

    fn count(&mut self, maze: &Maze, order: MoveOrder) -> Option<Counters> {
        let mut counted = Counted::new(&mut self.queue);
        let _ =
            solve(search::<0>, (&mut counted, &mut self.visited), maze, order, &mut Path::new());
        Some(counted.counters)
    }

    fn placements(&self) -> usize {
        PLACEMENTS
    }

    fn place(&mut self, placement: usize) {
        self.placement = placement % PLACEMENTS;
    }
}
