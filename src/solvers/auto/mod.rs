//! The fastest method for the maze at hand, chosen from the maze and from how the search goes.
//!
//! A grid only a few cells wide goes to the queue, and a tiny one to the wavefront. Otherwise, an
//! end walled into a pocket means no path, and a sample of the walls decides the rest. Open ground
//! between distant ends goes to the sweep, for a few levels. Corridors go to the queue. All else
//! goes to the wavefront, until it has spent about what the queue would.

mod pocket;
mod sample;

use pocket::is_walled_in;
use sample::Sample;

use super::{
    Counters, Isa, Outcome, Solver,
    bitwise::{Lanes, Sweep, Wavefront, without_search},
    isa::Kernel,
    queue::Branchless,
};
use crate::{Maze, MoveOrder, Path};

/// Up to this many columns, most of a vector would be empty.
const NARROW: usize = 6;
/// Up to this many cells, choosing would cost more than it saves.
const TINY: usize = 400;

pub(crate) struct Auto {
    isa: Isa,
    sweep: Sweep,
    wavefront: Wavefront,
    queue: Branchless,
}

impl Auto {
    pub(crate) fn new(isa: Isa) -> Self {
        Self {
            isa,
            sweep: Sweep::new(isa),
            wavefront: Wavefront::new(isa),
            queue: Branchless::default(),
        }
    }

    /// `None` leaves the maze to the queue.
    fn solve_bitwise(&mut self, maze: &Maze, order: MoveOrder, path: &mut Path) -> Option<Outcome> {
        if maze.size().cols() <= NARROW {
            return None;
        }
        let Some(plan) = self.isa.run(Survey(maze)) else {
            return Some(Outcome::NoPath);
        };
        (plan.sweep_levels.and_then(|levels| self.sweep.solve_within(levels, maze, order, path)))
            .or_else(|| self.wavefront.solve_within(plan.wavefront_levels?, maze, order, path))
    }
}

impl Solver for Auto {
    fn solve(&mut self, maze: &Maze, order: MoveOrder, path: &mut Path) -> Outcome {
        without_search(maze, path)
            .or_else(|| self.solve_bitwise(maze, order, path))
            .unwrap_or_else(|| self.queue.solve_nearby_first(maze, order, path))
    }

    fn count(&mut self, maze: &Maze, order: MoveOrder) -> Counters {
        let _ = self.solve(maze, order, &mut Path::new());
        Counters::scratch(
            self.sweep.heap_bytes() + self.wavefront.heap_bytes() + self.queue.heap_bytes(),
        )
    }
}

/// How long each method may try, in this order, before the queue takes over.
struct Plan {
    sweep_levels: Option<usize>,
    wavefront_levels: Option<usize>,
}

/// Makes a plan, or finds that there is no path. It is a kernel for the sake of bit counting.
struct Survey<'a>(&'a Maze);

impl Kernel for Survey<'_> {
    type Output = Option<Plan>;

    #[inline(always)]
    fn run<L: Lanes>(self, _: L) -> Option<Plan> {
        let (grid, start, goal) = (self.0.grid(), self.0.start(), self.0.goal());
        let (rows, cols, cells) = (grid.size().rows(), grid.size().cols(), grid.size().cells());
        // With this few vectors a level costs less than the queue spends on one cell, so the
        // wavefront wins even in a corridor. A single row is the exception.
        let level_is_cheap = (2..=8 * L::COUNT).contains(&rows);
        if cells <= TINY && level_is_cheap {
            return Some(Plan { sweep_levels: None, wavefront_levels: Some(usize::MAX) });
        }
        if is_walled_in(grid, start, goal) || is_walled_in(grid, goal, start) {
            return None;
        }

        let sample = Sample::of(grid);
        let (down, across) = (start.row.abs_diff(goal.row), start.col.abs_diff(goal.col));
        let ends_are_distant = 2 * (down + 1) * (across + 1) >= cells;
        // Along a strip, every few walls force a detour.
        let is_strip = rows.max(cols) > 8 * rows.min(cols);
        let suits_sweep =
            ends_are_distant && (sample.has_no_walls() || !is_strip && sample.is_open_ground());
        Some(Plan {
            sweep_levels: suits_sweep.then_some(6 + (down + across) / 32),
            wavefront_levels: match (level_is_cheap, sample.is_corridors()) {
                (true, _) => Some(usize::MAX),
                (false, false) => Some(cells / 3),
                (false, true) => None,
            },
        })
    }
}
