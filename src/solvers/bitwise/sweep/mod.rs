//! Search by the number of detours (Hadlock's rule), from the goal towards the start.
//!
//! A *detour* is a move away from the start. A path with `k` of them is `2k` longer than the
//! Manhattan distance, so ordering cells by detours finds shortest paths just as ordering them by
//! distance does. But one *level* is now all that can be reached by moves towards the start, and
//! that takes a single pass over the rows: the carry of an addition fills a whole run of open cells.
//!
//! Where walls are sparse, a level or two replace hundreds of breadth-first levels. In a winding
//! maze every other turn needs a pass of its own, and this is the slowest solver here.
//!
//! "Towards the start" differs in the four quadrants around it, so each is stored as a mirror
//! image that makes it the same problem. They share the start's row and column.

mod quadrant;

use quadrant::Quadrant;

use super::without_search;
use crate::{
    Cell, Maze, Move, MoveOrder, Path,
    solvers::{
        Isa, Outcome, Solver,
        simd::{Kernel, Lanes},
    },
};

pub(crate) struct Sweep {
    isa: Isa,
    /// The first `used` are this maze's. The very first holds the goal.
    quadrants: [Quadrant; 4],
    used: usize,
}

impl Sweep {
    pub(crate) fn new(isa: Isa) -> Self {
        Self { isa, quadrants: Default::default(), used: 0 }
    }

    /// Solves a maze whose ends are open and distinct, or gives up after `levels` levels.
    pub(crate) fn solve_within(
        &mut self,
        levels: usize,
        maze: &Maze,
        order: MoveOrder,
        path: &mut Path,
    ) -> Option<Outcome> {
        self.isa.run(Job { sweep: self, levels, maze, order, path })
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        self.quadrants.iter().map(Quadrant::heap_bytes).sum()
    }

    #[inline(always)]
    fn load(&mut self, maze: &Maze) {
        let (start, goal, last) = (maze.start(), maze.goal(), maze.size().last_cell());
        // Along one axis: the side with the goal, and whether there are cells on the other.
        let sides = |start: usize, goal: usize, last: usize| {
            let is_after = goal > start || (goal == start && start < last);
            (is_after, if is_after { start > 0 } else { start < last })
        };
        let (is_below, row_is_shared) = sides(start.row, goal.row, last.row);
        let (is_right, col_is_shared) = sides(start.col, goal.col, last.col);
        self.used = 0;
        for flip_row in 0..1 + usize::from(row_is_shared) {
            for flip_col in 0..1 + usize::from(col_is_shared) {
                let vertical = if is_below == (flip_row == 0) { Move::Down } else { Move::Up };
                let horizontal = if is_right == (flip_col == 0) { Move::Right } else { Move::Left };
                let quadrant = &mut self.quadrants[self.used];
                quadrant.load(maze.grid(), start, vertical, horizontal);
                (quadrant.row_is_shared, quadrant.col_is_shared) = (row_is_shared, col_is_shared);
                self.used += 1;
            }
        }
        self.quadrants[0].seed(goal);
    }

    /// Lets each quadrant see what the others found on the start's row and column.
    fn share_axes(&mut self, level: usize) {
        for from in 0..self.used {
            for to in 0..self.used {
                if let Ok([from, to]) = self.quadrants.get_disjoint_mut([from, to]) {
                    to.copy_axis(from, level);
                }
            }
        }
    }

    /// Whether `cell` was reached at a level of the same parity as `level`.
    #[inline(always)]
    fn has_parity(&self, cell: Cell, level: usize) -> bool {
        let mut quadrants = self.quadrants[..self.used].iter();
        quadrants
            .find(|quadrant| quadrant.holds(cell))
            .is_some_and(|quadrant| quadrant.has_parity(cell, level))
    }

    /// Neighbours differ in distance by exactly one, so the parity of their levels tells which is
    /// nearer the goal: one farther from the start at the same level, or one closer at the last.
    #[inline(always)]
    fn walk(&self, maze: &Maze, order: MoveOrder, mut level: usize, path: &mut Path) {
        let (start, home) = (maze.start(), &self.quadrants[0]);
        let distance = |cell: Cell| cell.row.abs_diff(start.row) + cell.col.abs_diff(start.col);
        // Filled with the move that `stride` takes in runs, so that it need not write those.
        path.0.resize(distance(maze.goal()) + 2 * level, home.horizontal);
        let moves = path.0.as_mut_slice();
        let (mut cell, mut made) = (start, 0);
        loop {
            (cell, made) = home.stride(cell, level, order, moves, made);
            if made == moves.len() {
                return;
            }
            for direction in order.moves() {
                let next = cell.step(direction);
                if !maze.size().contains(next) {
                    continue;
                }
                let next_level = level.wrapping_sub(usize::from(distance(next) < distance(cell)));
                if self.has_parity(next, next_level) {
                    (cell, level) = (next, next_level);
                    moves[made] = direction;
                    break;
                }
            }
            made += 1;
        }
    }
}

impl Solver for Sweep {
    fn solve(&mut self, maze: &Maze, order: MoveOrder, path: &mut Path) -> Outcome {
        without_search(maze, path)
            .or_else(|| self.solve_within(usize::MAX, maze, order, path))
            .expect("the budget has no end")
    }

    fn scratch_bytes(&self) -> Option<usize> {
        Some(self.heap_bytes())
    }
}

struct Job<'a> {
    sweep: &'a mut Sweep,
    levels: usize,
    maze: &'a Maze,
    order: MoveOrder,
    path: &'a mut Path,
}

impl Kernel for Job<'_> {
    type Output = Option<Outcome>;

    /// The code is scalar, but gains from the newer bit instructions, and from vectors to mirror.
    #[inline(always)]
    fn run<L: Lanes>(self, _: L) -> Option<Outcome> {
        let Self { sweep, levels, maze, order, path } = self;
        sweep.load(maze);
        for level in 0..levels {
            let mut grew = false;
            for quadrant in &mut sweep.quadrants[..sweep.used] {
                grew |= quadrant.sweep(level);
            }
            if sweep.used > 1 {
                sweep.share_axes(level);
            }
            let mut quadrants = sweep.quadrants[..sweep.used].iter();
            if quadrants.any(|quadrant| quadrant.has_parity(maze.start(), level)) {
                sweep.walk(maze, order, level, path);
                return Some(Outcome::Found);
            }
            if !grew {
                return Some(Outcome::NoPath);
            }
        }
        None
    }
}
