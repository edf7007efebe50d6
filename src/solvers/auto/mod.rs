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
    Isa, Outcome, Solver,
    bitwise::{Sweep, Wavefront, without_search},
    queue::Branchless,
    simd::{Kernel, Lanes},
};
use crate::{Maze, MoveOrder, Path};

/// Up to this many columns, most of a vector would be empty.
const NARROW: usize = 6;
/// Up to this many cells, choosing would cost more than it saves.
const TINY: usize = 400;
/// Up to this many columns, a search seldom has two ways to go, so its branches are predicted.
const SINGLE_FILE: usize = 3;
/// Up to this many vectors of rows, a level costs less than the queue spends on one cell.
const CHEAP_VECTORS: usize = 8;
/// Up to this many vectors of rows, both colours of a tile stay in registers.
const REGISTER_VECTORS: usize = 16;
/// Along a grid this many times longer than it is wide, every few walls force a detour.
const STRIP_ASPECT: usize = 8;
/// The wavefront needs a junction in this many open cells to pay for its levels. A depth-first
/// maze has one in 20, and Kruskal's one in 8, so the first pays only while levels are in registers.
const CELLS_PER_JUNCTION_IN_REGISTERS: u32 = 33;
const CELLS_PER_JUNCTION_IN_MEMORY: u32 = 14;
/// Bends at the edge of a grid look like junctions too, so a narrow one needs more of them.
const COLUMNS_PER_FALSE_JUNCTION: u32 = 3;
/// With fewer junctions than one in this many cells, the queue's branches are predicted.
const CELLS_PER_JUNCTION_IN_CORRIDORS: u32 = 50;
/// A level of a tile costs about what the queue spends on this many cells.
const CELLS_PER_LEVEL: usize = 3;
/// Open ground needs a few detours near the ends, and one more for this many moves between them.
const DETOURS_NEAR_ENDS: usize = 6;
const MOVES_PER_DETOUR: usize = 32;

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

    fn follow(&mut self, plan: Plan, maze: &Maze, order: MoveOrder, path: &mut Path) -> Outcome {
        (plan.sweep_levels.and_then(|levels| self.sweep.solve_within(levels, maze, order, path)))
            .or_else(|| self.wavefront.solve_within(plan.wavefront_levels?, maze, order, path))
            .unwrap_or_else(|| self.queue.solve_in_bands(plan.has_choices, maze, order, path))
    }
}

impl Solver for Auto {
    fn solve(&mut self, maze: &Maze, order: MoveOrder, path: &mut Path) -> Outcome {
        without_search(maze, path).unwrap_or_else(|| {
            let plan = match maze.size().cols() {
                cols @ ..=NARROW => {
                    Some(Plan { has_choices: cols > SINGLE_FILE, ..Plan::default() })
                }
                _ => self.isa.run(Survey(maze)),
            };
            plan.map_or(Outcome::NoPath, |plan| self.follow(plan, maze, order, path))
        })
    }

    fn scratch_bytes(&self) -> Option<usize> {
        Some(self.sweep.heap_bytes() + self.wavefront.heap_bytes() + self.queue.heap_bytes())
    }
}

/// How long each method may try, in this order, before the queue takes over.
#[derive(Clone, Copy, Default)]
struct Plan {
    sweep_levels: Option<usize>,
    wavefront_levels: Option<usize>,
    /// Whether the queue will often have more than one way to go.
    has_choices: bool,
}

/// Makes a plan, or finds that there is no path. It is a kernel for the sake of bit counting.
struct Survey<'a>(&'a Maze);

impl Kernel for Survey<'_> {
    type Output = Option<Plan>;

    #[inline(always)]
    fn run<L: Lanes>(self, _: L) -> Option<Plan> {
        let (grid, start, goal) = (self.0.grid(), self.0.start(), self.0.goal());
        let (rows, cols, cells) = (grid.size().rows(), grid.size().cols(), grid.size().cells());
        // The wavefront then wins even in a corridor. A single row is the exception.
        let level_is_cheap = (2..=CHEAP_VECTORS * L::COUNT).contains(&rows);
        if cells <= TINY && level_is_cheap {
            return Some(Plan { wavefront_levels: Some(usize::MAX), ..Plan::default() });
        }
        if is_walled_in(grid, start, goal) || is_walled_in(grid, goal, start) {
            return None;
        }

        let sample = Sample::of(grid);
        let (down, across) = (start.row.abs_diff(goal.row), start.col.abs_diff(goal.col));
        let ends_are_distant = 2 * (down + 1) * (across + 1) >= cells;
        let is_strip = rows.max(cols) > STRIP_ASPECT * rows.min(cols);
        let suits_sweep =
            ends_are_distant && (sample.has_no_walls() || !is_strip && sample.is_open_ground());
        let fits_registers = cols <= 128 && rows <= REGISTER_VECTORS * L::COUNT;
        let cells_per_junction =
            (cols as u32 / COLUMNS_PER_FALSE_JUNCTION).min(if fits_registers {
                CELLS_PER_JUNCTION_IN_REGISTERS
            } else {
                CELLS_PER_JUNCTION_IN_MEMORY
            });
        let wavefront_levels = if level_is_cheap {
            Some(usize::MAX)
        } else {
            sample.has_a_junction_in(cells_per_junction).then_some(cells / CELLS_PER_LEVEL)
        };
        Some(Plan {
            sweep_levels: suits_sweep
                .then_some(DETOURS_NEAR_ENDS + (down + across) / MOVES_PER_DETOUR),
            wavefront_levels,
            has_choices: sample.has_a_junction_in(CELLS_PER_JUNCTION_IN_CORRIDORS),
        })
    }
}
