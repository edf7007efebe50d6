//! Breadth-first search with no branch for each neighbour.
//!
//! A cell's four neighbours are read as four bits. Those pick a row of a table, which is added to
//! the cell and stored at the tail of a flat queue in one go, and the tail moves on by the number
//! of bits. That wins where walls are random, as a branch there is a coin toss. It gains little in
//! a corridor, where each cell waits for the stores of the last.

use std::{hint::select_unpredictable, mem};

use super::board::Board;
use crate::{
    Cell, Distances, Goals, Grid, Maze, Move, MoveOrder, Path,
    solvers::{
        Counters, Outcome, Solver,
        buffers::{at_least, heap_bytes, refill},
    },
};

/// The number of set bits in each 4-bit set of moves.
const COUNTS: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];

#[derive(Default)]
pub(crate) struct Branchless {
    board: Board,
    /// A cell's index, shifted left by two to make room for the move that entered it.
    queue: Vec<u32>,
    steps: Steps,
    distances: Vec<u32>,
}

/// For each 4-bit set of moves, what to add to `cell << 2` to get the queue entries of those neighbours,
/// in the order of moves.
#[derive(Default)]
pub(super) struct Steps {
    table: [[u32; 4]; 16],
    /// What each move adds to an index.
    deltas: [u32; 4],
    order: MoveOrder,
}

impl Steps {
    /// Makes the table, unless the last maze had the same width and order.
    #[inline]
    fn fit(&mut self, board: &Board, order: MoveOrder) {
        let deltas = Move::ALL.map(|direction| board.frame.delta(direction));
        if (self.deltas, self.order) != (deltas, order) {
            let row = |set: usize| {
                let mut moves = order
                    .moves()
                    .into_iter()
                    .filter(move |&direction| set >> direction as usize & 1 == 1);
                [(); 4].map(|()| {
                    moves
                        .next()
                        .map_or(0, |direction| deltas[direction as usize] << 2 | direction as u32)
                })
            };
            *self = Self { table: std::array::from_fn(row), deltas, order };
        }
    }
}

/// A search under way, whose queue holds every cell visited since its first.
pub(super) struct Flood<'a> {
    /// 1 for an open cell that has not been visited.
    pub(super) cells: &'a mut [u8],
    pub(super) stride: usize,
    pub(super) queue: &'a mut [u32],
    pub(super) steps: &'a Steps,
}

impl Flood<'_> {
    /// Pushes the new neighbours of `cell` at `tail`, and returns how many there are.
    #[inline(always)]
    pub(super) fn expand(&mut self, cell: u32, tail: usize) -> usize {
        let stride = self.stride;
        let around = &mut self.cells[cell as usize - stride..][..2 * stride + 1];
        let mut take = |at: usize| usize::from(mem::take(&mut around[at]));
        // A bit for each move, in the order of `Move::ALL`. A cell is 0 or 1, so the `% 16` changes
        // nothing, but it lets the compiler drop the tables' bounds checks.
        let new =
            (take(0) + 2 * take(2 * stride) + 4 * (take(stride - 1) + 2 * take(stride + 1))) % 16;
        self.push(cell, new, tail);
        usize::from(COUNTS[new])
    }

    /// Pushes the neighbours of `cell` that are in the 4-bit set `new`.
    #[inline(always)]
    pub(super) fn push(&mut self, cell: u32, new: usize, tail: usize) {
        for (slot, step) in self.queue[tail..tail + 4].iter_mut().zip(self.steps.table[new]) {
            *slot = (cell << 2).wrapping_add(step);
        }
    }

    /// Adds the moves from the queue's first cell to the one at `last` to `moves`.
    ///
    /// A parent is earlier in the queue than its child, so one pass backwards meets them all. That
    /// is quicker than following links, where each step would wait for a load. The path is gathered
    /// in the queue itself, so the search cannot go on afterwards.
    #[inline(always)]
    pub(super) fn trace(&mut self, last: usize, moves: &mut Vec<Move>) {
        let (queue, deltas) = (&mut self.queue[..=last], self.steps.deltas);
        let (mut wanted, mut kept) = (queue[last] >> 2, last);
        for at in (1..=last).rev() {
            let entry = queue[at];
            let (is_wanted, parent) =
                (entry >> 2 == wanted, (entry >> 2).wrapping_sub(deltas[entry as usize % 4]));
            wanted = select_unpredictable(is_wanted, parent, wanted);
            queue[kept] = entry;
            kept -= usize::from(is_wanted);
        }
        moves.extend(queue[kept + 1..].iter().map(|&entry| Move::from_bits(entry as usize)));
    }
}

impl Branchless {
    pub(crate) fn heap_bytes(&self) -> usize {
        self.board.heap_bytes() + heap_bytes(&self.queue) + heap_bytes(&self.distances)
    }

    /// A search with only the first of `ends` visited and in the queue, and the indices of both.
    #[inline(always)]
    pub(super) fn begin(
        &mut self,
        grid: &Grid,
        ends: [Cell; 2],
        order: MoveOrder,
    ) -> (Flood<'_>, [u32; 2]) {
        self.board.load(grid);
        self.steps.fit(&self.board, order);
        let ends = ends.map(|end| self.board.frame.index(end));
        let (stride, cells) = (self.board.frame.stride, self.board.cells.as_mut_slice());
        let queue = at_least(&mut self.queue, grid.size().cells() + 4, 0);
        (cells[ends[0] as usize], queue[0]) = (0, ends[0] << 2);
        (Flood { cells, stride, queue, steps: &self.steps }, ends)
    }

    /// `watch` is told the queue's length as each cell comes to its head.
    #[inline(never)]
    fn search(
        &mut self,
        maze: &Maze,
        order: MoveOrder,
        path: &mut Path,
        mut watch: impl FnMut(usize),
    ) -> Outcome {
        if !maze.has_open_ends() {
            return Outcome::NoPath;
        }
        let (mut flood, [_, goal]) = self.begin(maze.grid(), [maze.start(), maze.goal()], order);
        let (mut head, mut tail) = (0, 1);
        while head < tail {
            watch(tail - head);
            let cell = flood.queue[head] >> 2;
            if cell == goal {
                path.clear();
                flood.trace(head, &mut path.0);
                return Outcome::Found;
            }
            (head, tail) = (head + 1, tail + flood.expand(cell, tail));
        }
        Outcome::NoPath
    }

    /// Writes the distances from the nearest of `goals`, with rows `stride` apart. Returns the number of
    /// cells that have one.
    pub(crate) fn write_field(
        &mut self,
        grid: &Grid,
        goals: Goals,
        field: &mut [u32],
        stride: usize,
    ) -> usize {
        let mut goals = goals.open_on(grid);
        let Some(first) = goals.next() else {
            field.fill(Distances::NONE);
            return 0;
        };
        let mut distances = mem::take(&mut self.distances);
        let (mut flood, [first_index, _]) = self.begin(grid, [first; 2], MoveOrder::UDLR);
        // All the goals are level 0.
        let level_size = goals.fold(1, |tail, goal| {
            let index =
                first_index as usize + (goal.row - first.row) * flood.stride + goal.col - first.col;
            (flood.cells[index], flood.queue[tail]) = (0, (index as u32) << 2);
            tail + 1
        });
        refill(&mut distances, (grid.size().rows() + 1) * flood.stride, Distances::NONE);
        let (mut head, mut tail, mut level_end, mut distance) = (0, level_size, level_size, 0);
        while head < tail {
            let (cell, begins_level) = (flood.queue[head] >> 2, head == level_end);
            (distance, level_end) = (
                distance + u32::from(begins_level),
                select_unpredictable(begins_level, tail, level_end),
            );
            distances[cell as usize] = distance;
            (head, tail) = (head + 1, tail + flood.expand(cell, tail));
        }
        let cols = grid.size().cols();
        for (to, from) in field.chunks_mut(stride).zip(distances.chunks_exact(flood.stride).skip(1))
        {
            to[..cols].copy_from_slice(&from[..cols]);
        }
        self.distances = distances;
        tail
    }
}

impl Solver for Branchless {
    fn solve(&mut self, maze: &Maze, order: MoveOrder, path: &mut Path) -> Outcome {
        self.search(maze, order, path, |_| {})
    }

    fn is_canonical(&self) -> bool {
        true
    }

    fn scratch_bytes(&self) -> Option<usize> {
        Some(self.heap_bytes())
    }

    fn count(&mut self, maze: &Maze, order: MoveOrder) -> Option<Counters> {
        let mut counters = Counters::default();
        let _ = self.search(maze, order, &mut Path::new(), |len| {
            counters.expanded += 1;
            counters.peak_queue = counters.peak_queue.max(len);
        });
        Some(counters)
    }
}
