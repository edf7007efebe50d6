//! Distance fields: one at a time by the wavefront or the queue, or a table of them by scanlines.

use super::{
    Auto,
    cost_model::{Savings, Solved},
};
use crate::{
    Cell, Goals, Grid,
    solvers::{
        Outcome,
        bitwise::Wavefront,
        budget::{Price, Work},
        buffers::at_least,
        queue::Branchless,
        runs::{FieldSink, GOALS, Survey},
    },
};

/// The work to turn the wavefront's planes of bits into one cell's number.
const WORK_TO_WRITE_CELL: Work = 2;

/// One distance field to make, for [`Auto::measure_batch`].
#[derive(Debug)]
pub struct FieldTask<'a> {
    /// The walls.
    pub grid: &'a Grid,
    /// The cells that distances are measured to.
    pub goals: Goals<'a>,
    /// Room for each cell's distance, row after row. What it holds beforehand does not matter.
    pub field: &'a mut [u32],
}

impl Auto {
    /// Writes the field of each task, on this thread, with [`Distances::NONE`](crate::Distances::NONE)
    /// where there is no path. For many goals on one grid, [`distance_table`](crate::distance_table) is faster.
    ///
    /// # Panics
    ///
    /// If a task's field or its grid of goals is not of the size of its grid.
    pub fn measure_batch(&mut self, tasks: &mut [FieldTask]) {
        let savings = &mut Savings::default();
        for FieldTask { grid, goals, field } in tasks {
            let size = grid.size();
            assert_eq!(field.len(), size.cells(), "a field needs one number for each cell");
            assert!(
                !matches!(goals, Goals::Marked(marks) if marks.size() != size),
                "the sizes differ"
            );
            self.write_field(savings, grid, *goals, (field, size.cols()));
        }
    }

    /// Writes one field, with rows `stride` apart: by the wavefront if that can, or else by the queue.
    /// `savings` holds what the wavefront has saved or wasted on earlier fields. Returns the work done.
    pub(crate) fn write_field(
        &mut self,
        savings: &mut Savings,
        grid: &Grid,
        goals: Goals,
        (field, stride): (&mut [u32], usize),
    ) -> Work {
        let (size, queue) = (grid.size(), Branchless::price(grid.size()));
        let by_wavefront = savings.attempt(size, 0, [Price::PROHIBITIVE, queue], |budget| {
            self.wavefront.write_field(budget, grid, goals, field, stride).map(|()| Outcome::NoPath)
        });
        if let Some(solved) = by_wavefront {
            return solved.work + size.cells() * WORK_TO_WRITE_CELL;
        }
        // A field has no path. With `NoPath`, an abandoned attempt counts as pure waste.
        let work = queue.of(self.queue.write_field(grid, goals, field, stride));
        savings.settle(Solved { work, ..Outcome::NoPath.into() }, 0).work
    }

    /// The field of one goal, in this solver's own buffer, and the work that it took.
    pub(super) fn field_of(
        &mut self,
        savings: &mut Savings,
        grid: &Grid,
        goal: Cell,
    ) -> (&[u32], Work) {
        let (mut buffer, size) = (std::mem::take(&mut self.field), grid.size());
        let field = at_least(&mut buffer, size.cells(), 0);
        let work = self.write_field(savings, grid, Goals::One(goal), (field, size.cols()));
        self.field = buffer;
        (&self.field[..size.cells()], work)
    }

    /// Gives `sink` the field of each of `goals`, which are on the grid.
    pub(crate) fn write_table(&mut self, grid: &Grid, goals: &[Cell], sink: FieldSink) {
        let (savings, survey) = (&mut Savings::default(), Survey::of(grid));
        // Both costs are guesses at first, and are then what each method last took.
        let mut work_per_field = Self::work_per_field(grid, survey);
        let mut work_to_scan = survey.work_to_cut().map(|_| self.scanline.estimate(survey));
        let mut is_cut = false;
        for (first, goals) in (0..).step_by(GOALS).zip(goals.chunks(GOALS)) {
            let most_work = goals.len() * work_per_field;
            if work_to_scan.is_some_and(|work| work < most_work) {
                if !std::mem::replace(&mut is_cut, true) {
                    self.runs.cut(grid);
                }
                work_to_scan = self.scanline.search(&self.runs, grid, goals, most_work);
                if work_to_scan.is_some() {
                    let mut sink = |lane, cell, part: &[u32]| sink(first + lane, cell, part);
                    self.scanline.write_fields(&self.runs, grid.size(), goals.len(), &mut sink);
                    continue;
                }
            }
            let mut work = 0;
            for (position, &goal) in (first..).zip(goals) {
                let (field, spent) = self.field_of(savings, grid, goal);
                sink(position, 0, field);
                work += spent;
            }
            work_per_field = work / goals.len();
        }
    }

    /// A guess at the work of one field. Where the wavefront fits, it is about three times as fast as the queue.
    pub(super) fn work_per_field(grid: &Grid, survey: Survey) -> Work {
        let by_queue = Branchless::price(grid.size()).of(survey.open_cells);
        if Wavefront::fits_one_tile(grid.size()) { by_queue / 3 } else { by_queue }
    }
}
