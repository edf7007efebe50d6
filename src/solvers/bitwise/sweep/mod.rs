//! Search by the number of detours (Hadlock's rule), from the goal towards the start.
//!
//! Of the four moves, two lead from the goal towards the start, and the other two are *detours*. A
//! path with `k` detours is `2k` longer than the Manhattan distance, so ordering cells by detours
//! finds shortest paths just as ordering them by distance does. But one *level* is now all that can
//! be reached without another detour, and that takes a single pass over the rows: the carry of an
//! addition fills a whole run of open cells. A vector makes several such passes at once.
//!
//! A path with `k` detours also stays within `k` cells of the box around its ends. So only a
//! [`Window`] is loaded, and a short query costs little however large the map.
//!
//! Where walls are sparse, a level or two replace hundreds of breadth-first levels. In a winding
//! maze every other turn needs a level of its own.

mod planes;
mod walk;
mod window;

use planes::Planes;
use window::Window;

use super::without_search;
use crate::{
    Maze, MoveOrder, Path,
    solvers::{
        Isa, Outcome, Solver,
        simd::{Kernel, Lanes},
    },
};

/// The margin of the first window: as many levels as the widest vector finds in one pass.
pub(crate) const FIRST_MARGIN: usize = 8;
/// A window that proves too small is given up for one with this many times the margin, so that the
/// wasted work is a small part of the whole.
const MARGIN_GROWTH: usize = 5;

/// A step costs about half of what a queue spends on a cell, so at this rate little can be wasted.
const FEWEST_CELLS_PER_STEP: usize = 2;

pub(crate) struct Sweep {
    isa: Isa,
    planes: Planes,
}

/// How far a search may go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Reach {
    /// The margin of the first window.
    pub(crate) margin: usize,
    /// The most levels.
    pub(crate) detours: usize,
    /// The most steps, each of which is one vector on one row of a strip.
    pub(crate) steps: usize,
    /// The steps that it may take with nothing to show. Beyond them, it must keep finding cells.
    pub(crate) free_steps: usize,
}

impl Sweep {
    pub(crate) fn new(isa: Isa) -> Self {
        Self { isa, planes: Planes::default() }
    }

    /// Solves a maze whose ends are open and distinct, or gives up. Call it from within a kernel.
    #[inline(always)]
    pub(crate) fn solve_within<L: Lanes>(
        &mut self,
        lanes: L,
        reach: Reach,
        maze: &Maze,
        order: MoveOrder,
        path: &mut Path,
    ) -> Option<Outcome> {
        let (planes, Reach { mut margin, detours, steps, free_steps }) = (&mut self.planes, reach);
        let (mut spent, mut earned) = (0, free_steps);
        loop {
            let window = Window::around_ends(maze, margin);
            planes.load(maze.grid(), &window);
            planes.find_level_0(&window);
            let (mut level, mut is_growing) = (0, true);
            while !planes.has_reached(window.start)
                && is_growing
                && level + L::COUNT <= window.exact_levels
            {
                if spent > earned {
                    earned =
                        earned.max(free_steps + planes.count_reached() / FEWEST_CELLS_PER_STEP);
                }
                if level >= detours || spent > steps.min(earned) {
                    return None;
                }
                let taken;
                (taken, is_growing) = planes.find_next_levels(lanes);
                (level, spent) = (level + L::COUNT, spent + taken);
            }
            if planes.has_reached(window.start) {
                walk::walk(planes, &window, level, order, path);
                return Some(Outcome::Found);
            } else if window.is_whole_grid() {
                return Some(Outcome::NoPath);
            } else if margin >= detours || spent + planes.words() > steps {
                return None;
            }
            // The next window must find all that this one did before it can show anything new.
            earned = earned.saturating_add(spent);
            (margin, spent) = (margin * MARGIN_GROWTH, spent + planes.words() / 2);
        }
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        self.planes.heap_bytes()
    }
}

impl Solver for Sweep {
    fn solve(&mut self, maze: &Maze, order: MoveOrder, path: &mut Path) -> Outcome {
        let isa = self.isa;
        without_search(maze, path)
            .or_else(|| isa.run(Job { sweep: self, maze, order, path }))
            .expect("its reach has no end")
    }

    fn scratch_bytes(&self) -> Option<usize> {
        Some(self.heap_bytes())
    }
}

struct Job<'a> {
    sweep: &'a mut Sweep,
    maze: &'a Maze,
    order: MoveOrder,
    path: &'a mut Path,
}

impl Kernel for Job<'_> {
    type Output = Option<Outcome>;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> Option<Outcome> {
        let reach = Reach {
            margin: FIRST_MARGIN,
            detours: usize::MAX,
            steps: usize::MAX,
            free_steps: usize::MAX,
        };
        self.sweep.solve_within(lanes, reach, self.maze, self.order, self.path)
    }
}
