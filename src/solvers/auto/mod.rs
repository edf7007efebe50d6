//! The fastest method for the maze at hand, chosen by what each has cost in this batch.
//!
//! | file | decides |
//! |---|---|
//! | `batch.rs` | what mazes share: a sheet if they are small, a tree if they are on one map |
//! | `choice.rs` | which methods to try on a maze |
//! | `ledger.rs` | whether a method has paid so far |
//! | `pocket.rs` | whether an end is walled in, so that no search is needed |
//! | `sample.rs` | whether a maze is mostly corridors |
//! | `../budget.rs` | when a method gives up |

mod batch;
mod choice;
mod ledger;
mod pocket;
mod sample;

use std::{mem, slice};

use batch::Batch;
pub(crate) use ledger::Account;
use ledger::{Class, allowance};

use super::{
    Answer, Isa, Outcome, Solver,
    bitwise::{Sweep, Wavefront},
    budget::{Budget, Price},
    queue::{Branchless, PlainSearch},
};
use crate::{Goals, Grid, Maze, MoveOrder, Path};

/// The solver `auto`. It also makes distance fields: each cell's distance to the nearest goal.
pub struct Auto {
    isa: Isa,
    sweep: Sweep,
    wavefront: Wavefront,
    queue: Branchless,
    plain: PlainSearch,
}

/// One field of a batch.
pub struct FieldTask<'a> {
    /// The walls, which several tasks may share.
    pub grid: &'a Grid,
    /// The cells that distances are measured to.
    pub goals: Goals<'a>,
    /// Room for each cell's distance, row after row. What it holds beforehand does not matter.
    pub field: &'a mut [u32],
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
        }
    }

    /// Writes one field, with rows `stride` apart: by the wavefront if that can, or else by the queue.
    /// `account` holds what the wavefront has saved or wasted on the batch's earlier fields.
    pub(crate) fn write_field(
        &mut self,
        account: &mut Account,
        grid: &Grid,
        goals: Goals,
        (field, stride): (&mut [u32], usize),
    ) {
        let (size, queue) = (grid.size(), Branchless::price(grid.size(), false));
        if let Some(credit) = account.credit(Class::FIELD) {
            let budget = &mut Budget::new(Price::PROHIBITIVE, queue, allowance(credit, size));
            if self.wavefront.write_field(budget, grid, goals, field, stride).is_some() {
                return account.record(Class::FIELD, budget.saving());
            }
            account.record(Class::FIELD, -(budget.spent as isize));
        }
        self.queue.write_field(grid, goals, field, stride);
        // About half of most grids is open.
        account.repay(Class::FIELD, queue.of(size.cells() / 2));
    }

    /// Writes the field of each task, on this thread. It is to fields what `solve_batch` is to paths.
    pub fn measure_batch(&mut self, tasks: &mut [FieldTask]) {
        let account = &mut Account::default();
        for FieldTask { grid, goals, field } in tasks {
            self.write_field(account, grid, *goals, (field, grid.size().cols()));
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
                + self.queue.heap_bytes(),
        )
    }
}
