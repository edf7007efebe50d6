//! `distances` and `directions`.

use std::{ops::Range, sync::Arc};

use mazebench::{
    Cell, Distance, Error, Goals, Grid, Size, distance_table,
    solvers::{Auto, FieldTask},
    write_directions,
};
use numpy::{PyArrayDescr, PyArrayDescrMethods, PyUntypedArray, PyUntypedArrayMethods, dtype};
use pyo3::{
    exceptions::{PyOverflowError, PyTypeError},
    prelude::*,
};

use crate::{
    arguments::{Ends, Goal, Mask, broadcast, parse, thread_count},
    batch::{Batch, FIELDS_AT_ONCE, reserved},
    grids::Grids,
    output::{Destination, Item, Slot},
    workspace::{self, Workspace},
};

/// Fields are made this many cells at a time, so that the next step finds them in the cache.
const CELLS_IN_CACHE: usize = 1 << 17;
/// A table gains more from many fields at once than from the cache, so it takes up to this many cells.
const CELLS_OF_TABLE: usize = 1 << 23;

#[pyfunction]
pub fn distances<'py>(
    open: &Bound<'py, PyAny>,
    goal: &Bound<'py, PyAny>,
    number_type: &Bound<'py, PyAny>,
    out: Option<&Bound<'py, PyUntypedArray>>,
    threads: Option<i64>,
) -> PyResult<Bound<'py, PyAny>> {
    let py = open.py();
    let number_type =
        out.map_or_else(|| PyArrayDescr::new(py, number_type), |out| Ok(out.dtype()))?;
    if number_type.is_equiv_to(&dtype::<i32>(py)) {
        make_fields(
            open,
            goal,
            out,
            threads,
            |fields, workspace, indices, slots: &mut [Slot<u32>]| {
                fields.write_table(indices.clone(), slots).unwrap_or_else(|| {
                    fields.in_pieces(indices, slots, |indices, slots| {
                        fields.measure(&mut workspace.solver, indices, Slot::zeroed(slots));
                        Ok(())
                    })
                })
            },
        )
    } else if number_type.is_equiv_to(&dtype::<i16>(py)) {
        make_fields(
            open,
            goal,
            out,
            threads,
            |fields, workspace, indices, slots: &mut [Slot<i16>]| {
                fields.write_table(indices.clone(), slots).unwrap_or_else(|| {
                    fields.in_pieces(indices, slots, |indices, slots| {
                        Slot::convert(fields.buffered(workspace, indices)?, slots).map_err(overflow)
                    })
                })
            },
        )
    } else {
        Err(PyTypeError::new_err(format!("distances must be int32 or int16, not {number_type}")))
    }
}

#[pyfunction]
pub fn directions<'py>(
    open: &Bound<'py, PyAny>,
    goal: &Bound<'py, PyAny>,
    order: &str,
    out: Option<&Bound<'py, PyUntypedArray>>,
    threads: Option<i64>,
) -> PyResult<Bound<'py, PyAny>> {
    let order = parse(order)?;
    make_fields(open, goal, out, threads, |fields, workspace, indices, slots: &mut [Slot<i8>]| {
        fields.in_pieces(indices, slots, |indices, slots| {
            let (distances, cells) = (fields.buffered(workspace, indices)?, fields.size.cells());
            for (distances, slots) in distances.chunks(cells).zip(slots.chunks_mut(cells)) {
                write_directions(distances, fields.size, order, Slot::zeroed(slots));
            }
            Ok(())
        })
    })
}

/// The goals and the table's length were checked, so only a distance can be at fault.
fn overflow(error: Error) -> PyErr {
    PyOverflowError::new_err(format!("{error}; use numpy.int32"))
}

/// An array with an item for each cell of each field, of which `write` fills a chunk at a time.
fn make_fields<'py, T: Item + Send>(
    open: &Bound<'py, PyAny>,
    goal: &Bound<'py, PyAny>,
    out: Option<&Bound<'py, PyUntypedArray>>,
    threads: Option<i64>,
    write: impl Fn(&Fields, &mut Workspace, Range<usize>, &mut [Slot<T>]) -> PyResult<()> + Sync,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, open) = (open.py(), Mask::of_open(open)?);
    let (size, goal, threads) = (open.size()?, Goal::new(goal, &open)?, thread_count(threads)?);
    let batch_len = broadcast([("open", open.batch_len()), ("goal", goal.batch_len())])?;
    let (count, [rows, cols]) = (batch_len.unwrap_or(1), open.sides());
    let (goals, inputs) = match &goal {
        Goal::Cells(ends) => (GoalSource::Cells(ends), &[&open.0][..]),
        Goal::Marked(mask) => (GoalSource::Marked(mask.grids(size)), &[&open.0, &mask.0][..]),
    };
    let shape = &[count, rows, cols][usize::from(batch_len.is_none())..];
    let mut destination = Destination::new(py, out, shape, inputs)?;

    let is_table = open.is_one_map() && matches!(goal, Goal::Cells(_)) && count > 1;
    let fields = Fields { size, grids: open.grids(size), goals, is_table };
    let batch = Batch::to_solve(count, size, is_table, threads);
    batch.run(py, batch.parts(destination.slots(), size.cells()), |indices, part| {
        workspace::with(|workspace| write(&fields, workspace, indices, part))
    })?;
    Ok(destination.finish())
}

/// The grids and goals of a call, in a form that threads can share.
struct Fields<'a> {
    size: Size,
    grids: Grids<'a>,
    goals: GoalSource<'a>,
    /// Whether there are several fields on one map, each with one goal.
    is_table: bool,
}

enum GoalSource<'a> {
    Cells(&'a Ends),
    Marked(Grids<'a>),
}

impl Fields<'_> {
    /// Writes these fields as a table, or returns `None` if they are not one.
    fn write_table<T: Distance>(
        &self,
        indices: Range<usize>,
        table: &mut [T],
    ) -> Option<PyResult<()>> {
        let (GoalSource::Cells(ends), true) = (&self.goals, self.is_table) else { return None };
        let goals: Vec<Cell> = indices.map(|index| ends.get(index)).collect();
        Some(distance_table(&self.grids.get(0), &goals, table).map_err(overflow))
    }

    /// Calls `write` with a few of these fields at a time, and their part of `output`.
    fn in_pieces<T>(
        &self,
        indices: Range<usize>,
        output: &mut [T],
        mut write: impl FnMut(Range<usize>, &mut [T]) -> PyResult<()>,
    ) -> PyResult<()> {
        let cells = self.size.cells();
        let at_once = match self.is_table {
            true => CELLS_OF_TABLE.div_ceil(cells).min(FIELDS_AT_ONCE),
            false => CELLS_IN_CACHE.div_ceil(cells),
        };
        let mut pieces = indices.step_by(at_once).zip(output.chunks_mut(at_once * cells));
        pieces.try_for_each(|(first, piece)| write(first..first + piece.len() / cells, piece))
    }

    /// The distances of these fields, in the workspace's buffer.
    fn buffered<'a>(
        &self,
        workspace: &'a mut Workspace,
        indices: Range<usize>,
    ) -> PyResult<&'a [u32]> {
        let len = indices.len() * self.size.cells();
        if workspace.fields.len() < len {
            workspace.fields = reserved(len)?;
            workspace.fields.resize(len, 0);
        }
        let distances = &mut workspace.fields[..len];
        match self.write_table(indices.clone(), distances) {
            Some(written) => written?,
            None => self.measure(&mut workspace.solver, indices, distances),
        }
        Ok(distances)
    }

    /// Writes the distances of these fields, one after another.
    fn measure(&self, solver: &mut Auto, indices: Range<usize>, distances: &mut [u32]) {
        let pack = |grids: &Grids| indices.clone().map(|index| grids.get(index)).collect();
        let grids: Vec<Arc<Grid>> = pack(&self.grids);
        let marks: Vec<Arc<Grid>> = match &self.goals {
            GoalSource::Cells(_) => Vec::new(),
            GoalSource::Marked(marks) => pack(marks),
        };
        let task = |(at, field): (usize, _)| {
            let goals = match self.goals {
                GoalSource::Cells(ends) => Goals::One(ends.get(indices.start + at)),
                GoalSource::Marked(_) => Goals::Marked(&marks[at]),
            };
            FieldTask { grid: &grids[at], goals, field }
        };
        let fields = distances.chunks_mut(self.size.cells()).enumerate();
        solver.measure_batch(&mut fields.map(task).collect::<Vec<_>>());
    }
}
