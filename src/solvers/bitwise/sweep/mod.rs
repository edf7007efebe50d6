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

use planes::LevelPlanes;
use window::Window;

use super::without_search;
use crate::{
    Maze, MoveOrder, Path,
    solvers::{
        Isa, Outcome, Solver,
        budget::{Budget, Work},
        simd::{Kernel, Lanes},
    },
};

/// The least margin of a window: as many levels as the widest vector finds in one pass.
const FIRST_MARGIN: usize = 8;
/// Ends that are further apart need more detours, so the first window gets one `FIRST_MARGIN` for about
/// every this many moves between them.
const MOVES_PER_FIRST_MARGIN: usize = 48;
/// A window that proves too small is given up for one with this many times the margin, so that the
/// wasted work is a small part of the whole.
const MARGIN_GROWTH: usize = 5;

/// The work to load one word of a window and find level 0 in it.
const WORK_PER_WORD: Work = 8;
/// The work of one step of a pass, which takes one vector over one word.
const WORK_PER_STEP: Work = 10;

pub(crate) struct Sweep {
    isa: Isa,
    planes: LevelPlanes,
}

impl Sweep {
    pub(crate) fn new(isa: Isa) -> Self {
        Self { isa, planes: LevelPlanes::default() }
    }

    /// Solves a maze whose ends are open and distinct, or gives up.
    #[inline(always)]
    pub(crate) fn solve_within(
        &mut self,
        budget: &mut Budget,
        maze: &Maze,
        order: MoveOrder,
        path: &mut Path,
    ) -> Option<Outcome> {
        self.isa.run(&mut SweepSearch { sweep: self, budget, maze, order, path })
    }

    #[inline(always)]
    fn search<L: Lanes>(
        &mut self,
        lanes: L,
        budget: &mut Budget,
        maze: &Maze,
        order: MoveOrder,
        path: &mut Path,
    ) -> Option<Outcome> {
        let (planes, distance) = (&mut self.planes, maze.manhattan_distance());
        let mut margin = FIRST_MARGIN * ((distance + FIRST_MARGIN) / MOVES_PER_FIRST_MARGIN).max(1);
        // Until there is a window whose cells can be counted, the distance is the only lower bound.
        let mut reached = distance;
        loop {
            let window = Window::around_ends(maze, margin);
            budget.spend(window.strips * window.rows() * WORK_PER_WORD, distance);
            budget.review(|| reached)?;
            planes.load(maze.grid(), &window);
            planes.find_level_0(&window);
            let (mut level, mut is_growing) = (0, true);
            while !planes.has_reached(window.start)
                && is_growing
                && level + L::COUNT <= window.exact_levels
            {
                budget.review(
                    #[inline(always)]
                    || planes.count_reached(),
                )?;
                let steps;
                (steps, is_growing) = planes.find_next_levels(lanes);
                level += L::COUNT;
                budget.spend(steps * WORK_PER_STEP, distance + 2 * level);
            }
            if planes.has_reached(window.start) {
                budget.close(
                    #[inline(always)]
                    || planes.count_reached(),
                );
                walk::walk(planes, &window, level, order, path);
                return Some(Outcome::Found);
            } else if window.is_whole_grid() {
                return Some(Outcome::NoPath);
            }
            budget.spend(0, distance + 2 * margin);
            (margin, reached) = (margin * MARGIN_GROWTH, planes.count_reached());
        }
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        self.planes.heap_bytes()
    }
}

impl Solver for Sweep {
    fn solve(&mut self, maze: &Maze, order: MoveOrder, path: &mut Path) -> Outcome {
        without_search(maze, path)
            .or_else(|| self.solve_within(&mut { Budget::ENDLESS }, maze, order, path))
            .expect("its budget has no end")
    }

    fn is_canonical(&self) -> bool {
        true
    }

    fn scratch_bytes(&self) -> Option<usize> {
        Some(self.heap_bytes())
    }
}

struct SweepSearch<'a> {
    sweep: &'a mut Sweep,
    budget: &'a mut Budget,
    maze: &'a Maze,
    order: MoveOrder,
    path: &'a mut Path,
}

impl Kernel for &mut SweepSearch<'_> {
    type Output = Option<Outcome>;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> Option<Outcome> {
        self.sweep.search(lanes, self.budget, self.maze, self.order, self.path)
    }
}
