//! The fastest method for the maze at hand, chosen by what each has cost in this batch.
//!
//! Costs are counted as *work*, whose unit is about one cycle of the processor. No clock is read.
//!
//! | file | decides |
//! |---|---|
//! | `batch.rs` | the order in which mazes are taken, and whether small ones share a tile |
//! | `shared_map.rs` | whether queries on one map share a search |
//! | `fields.rs` | how distance fields are made |
//! | `choice.rs` | which methods to try on a maze |
//! | `near_ends.rs` | what to try first, and what to check, where the ends are near |
//! | `cost_model.rs` | whether a method has paid so far |
//! | `enclosed.rs` | whether an end is walled in, so that no search is needed |
//! | `sample.rs` | whether a maze is mostly corridors |
//! | `../budget.rs` | when a method gives up |

mod batch;
mod choice;
mod cost_model;
mod enclosed;
mod fields;
mod near_ends;
mod sample;
mod shared_map;

use std::{mem, slice};

use batch::Batch;
pub(crate) use cost_model::Savings;
pub use fields::FieldTask;

use super::{
    Answer, Isa, Outcome, Solver,
    bitwise::{Sweep, Wavefront},
    buffers::heap_bytes,
    queue::{Branchless, PlainSearch},
    runs::{Intervals, Runs, Scanline},
};
use crate::{Maze, MoveOrder, Path};

/// The solver `auto`. It also makes distance fields: each cell's distance to the nearest goal.
pub struct Auto {
    isa: Isa,
    sweep: Sweep,
    wavefront: Wavefront,
    queue: Branchless,
    plain: PlainSearch,
    runs: Runs,
    intervals: Intervals,
    scanline: Scanline,
    /// The field that queries with one goal share.
    field: Vec<u32>,
}

impl Auto {
    /// A solver for this instruction set. It allocates its buffers when it first needs them.
    pub fn new(isa: Isa) -> Self {
        Self {
            isa,
            sweep: Sweep::new(isa),
            wavefront: Wavefront::new(isa),
            queue: Branchless::default(),
            plain: PlainSearch::new(Default::default()),
            runs: Runs::default(),
            intervals: Intervals::default(),
            scanline: Scanline::new(isa),
            field: Vec::new(),
        }
    }
}

impl Solver for Auto {
    fn solve(&mut self, maze: &Maze, order: MoveOrder, path: &mut Path) -> Outcome {
        let mut answers = [Answer { outcome: Outcome::NoPath, path: mem::take(path) }];
        self.solve_batch(slice::from_ref(maze), order, &mut answers);
        let [answer] = answers;
        *path = answer.path;
        answer.outcome
    }

    fn solve_batch(&mut self, mazes: &[Maze], order: MoveOrder, answers: &mut [Answer]) {
        self.isa.run(&mut Batch::new(self, mazes, order, answers));
    }

    fn is_canonical(&self) -> bool {
        true
    }

    fn scratch_bytes(&self) -> Option<usize> {
        Some(
            self.plain.scratch_bytes()?
                + self.sweep.heap_bytes()
                + self.wavefront.heap_bytes()
                + self.queue.heap_bytes()
                + self.runs.heap_bytes()
                + self.intervals.heap_bytes()
                + self.scanline.heap_bytes()
                + heap_bytes(&self.field),
        )
    }
}
