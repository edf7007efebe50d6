//! The queue as `auto` uses it: set aside wherever the frontier is a single cell.
//!
//! Every way onward leads through such a cell, so the path as far as that is settled, and the queue
//! can start again from it. While there is then just one way to go, moves go straight into the
//! path, and a straight run along a row is taken eight cells at a time.

use std::iter::repeat_n;

use super::{Branchless, branchless::Flood};
use crate::{
    Maze, Move, MoveOrder, Path, Size,
    solvers::{
        Outcome,
        budget::{Price, Work},
    },
};

const EIGHT_OPEN: u64 = u64::from_le_bytes([1; 8]);

const WORK_TO_BEGIN: Work = 300;
const WORK_PER_ROW: Work = 4;
const CELLS_UNPACKED_PER_WORK: usize = 16;
const WORK_PER_CELL: Work = 14;

impl Branchless {
    /// What the queue costs: a setup to unpack the maze, and a price for each cell queued.
    #[inline(always)]
    pub(crate) fn price(size: Size) -> Price {
        let unpacking = size.cells() / CELLS_UNPACKED_PER_WORK + size.rows() * WORK_PER_ROW;
        Price { setup: WORK_TO_BEGIN + unpacking, each: WORK_PER_CELL }
    }

    /// The work that the queue takes on a maze whose ends are open, or `None` if that is over `most_work`.
    #[inline(never)]
    pub(crate) fn work_within(&mut self, maze: &Maze, most_work: Work) -> Option<Work> {
        let price = Self::price(maze.size());
        let most_cells = most_work.checked_sub(price.setup)? / price.each;
        let (mut flood, [_, goal]) =
            self.begin(maze.grid(), [maze.start(), maze.goal()], MoveOrder::UDLR);
        let mut tail = 1;
        for head in 0..most_cells {
            let cell = flood.queue[head] >> 2;
            if head == tail || cell == goal {
                return Some(price.of(head));
            }
            tail += flood.expand(cell, tail);
        }
        None
    }

    /// Solves a maze whose ends are open, into an empty path, and counts the cells that were queued.
    #[inline(never)]
    pub(crate) fn solve_by_corridors(
        &mut self,
        maze: &Maze,
        order: MoveOrder,
        path: &mut Path,
    ) -> (Outcome, usize) {
        let (mut flood, [mut cell, goal]) =
            self.begin(maze.grid(), [maze.start(), maze.goal()], order);
        // A local vector keeps its length in a register.
        let (mut moves, mut queued) = (std::mem::take(&mut path.0), 0);
        let outcome = 'search: loop {
            cell = follow(&mut flood, cell as usize, goal as usize, &mut moves) as u32;
            flood.queue[0] = cell << 2;
            let (mut head, mut tail) = (0, 1);
            while cell != goal {
                (head, tail) = (head + 1, tail + flood.expand(cell, tail));
                if head == tail {
                    queued += head;
                    break 'search Outcome::NoPath;
                }
                cell = flood.queue[head] >> 2;
                if head + 1 == tail {
                    break;
                }
            }
            flood.trace(head, &mut moves);
            queued += head;
            if cell == goal {
                break Outcome::Found;
            }
        };
        path.0 = moves;
        (outcome, queued)
    }
}

/// Goes on from `cell` for as long as there is one way, and returns where that ends.
#[inline(always)]
fn follow(flood: &mut Flood, mut cell: usize, goal: usize, moves: &mut Vec<Move>) -> usize {
    let (cells, stride) = (&mut *flood.cells, flood.stride);
    while cell != goal {
        let around = &cells[cell - stride..][..2 * stride + 1];
        let (vertical, sideways) =
            (around[0] + 2 * around[2 * stride], around[stride - 1] + 2 * around[stride + 1]);
        // Here branches pay: they are mostly predicted, so the next cell need not wait for loads.
        cell = match (vertical, sideways) {
            (1, 0) => step(cells, stride, cell, Move::Up, moves),
            (2, 0) => step(cells, stride, cell, Move::Down, moves),
            (0, 1) => run(cells, stride, cell, Move::Left, goal, moves),
            (0, 2) => run(cells, stride, cell, Move::Right, goal, moves),
            _ => break,
        };
    }
    cell
}

#[inline(always)]
fn step(
    cells: &mut [u8],
    stride: usize,
    cell: usize,
    direction: Move,
    moves: &mut Vec<Move>,
) -> usize {
    let next = cell.wrapping_add_signed(direction.delta(stride));
    cells[next] = 0;
    moves.push(direction);
    next
}

/// A step along a row, and then on over every eight cells that have no way out but ahead.
#[inline(always)]
fn run(
    cells: &mut [u8],
    stride: usize,
    cell: usize,
    direction: Move,
    goal: usize,
    moves: &mut Vec<Move>,
) -> usize {
    let (from, delta) = (step(cells, stride, cell, direction, moves), direction.delta(stride));
    // Most bends show in the next byte. Reading a whole word would have to wait for the store just made.
    if cells[from.wrapping_add_signed(delta)] == 0 {
        return from;
    }
    let eight = |at: usize| {
        cells.get(at..).and_then(<[u8]>::first_chunk).map(|bytes| u64::from_le_bytes(*bytes))
    };
    let is_straight = |cell: usize| {
        let first = if delta > 0 { cell } else { cell.wrapping_sub(7) };
        eight(first.wrapping_sub(stride)) == Some(0)
            && eight(first + stride) == Some(0)
            && eight(first.wrapping_add_signed(delta)) == Some(EIGHT_OPEN)
            && goal.wrapping_sub(first) >= 8
    };
    let mut cell = from;
    while is_straight(cell) {
        cell = cell.wrapping_add_signed(8 * delta);
    }
    if cell != from {
        moves.extend(repeat_n(direction, cell.abs_diff(from)));
        // Marking the last two cells as visited is enough: the search can reach the others only through them.
        (cells[cell.wrapping_add_signed(-delta)], cells[cell]) = (0, 0);
    }
    cell
}
