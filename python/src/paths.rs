//! `steps` and `path`.

use std::ops::Range;

use mazebench::{
    Cell, Distances, Maze, Move, MoveOrder, Path, Size,
    solvers::{Answer, Solver},
};
use pyo3::{IntoPyObjectExt, prelude::*, types::PyList};

use crate::{
    arguments::{Ends, Mask, broadcast, parse, thread_count, value_error},
    batch::{Batch, reserved},
    output::Output,
    workspace,
};

#[pyfunction]
pub fn steps<'py>(
    open: &Bound<'py, PyAny>,
    start: &Bound<'py, PyAny>,
    goal: &Bound<'py, PyAny>,
    threads: Option<i64>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, queries) = (open.py(), Queries::new(open, start, goal, threads)?);
    let len = |path: Option<&Path>| Ok(path.map_or(Distances::NONE, |path| path.len() as u32));
    let Some(count) = queries.batch_len else {
        let mut steps = [0];
        queries.solve(MoveOrder::UDLR, &mut steps, len)?;
        return steps[0].cast_signed().into_bound_py_any(py);
    };
    let mut steps = Output::new(py, &[count])?;
    queries.solve(MoveOrder::UDLR, steps.items(), len)?;
    Ok(steps.finish())
}

/// Arrays can be made only with the GIL, and only once their lengths are known. So all the moves
/// are found first, then the arrays are made, and then they are filled.
#[pyfunction]
pub fn path<'py>(
    open: &Bound<'py, PyAny>,
    start: &Bound<'py, PyAny>,
    goal: &Bound<'py, PyAny>,
    order: &str,
    threads: Option<i64>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, queries) = (open.py(), Queries::new(open, start, goal, threads)?);
    let count = queries.batch_len.unwrap_or(1);
    let mut paths = reserved(count)?;
    paths.resize(count, None);
    queries.solve(parse(order)?, &mut paths, |path| path.map(copy_moves).transpose())?;

    let mut arrays = reserved(count)?;
    for moves in &paths {
        py.check_signals()?;
        arrays
            .push(moves.as_ref().map(|moves| Output::new(py, &[moves.len() + 1, 2])).transpose()?);
    }
    let mut rooms = reserved(count)?;
    rooms.extend(arrays.iter_mut().map(|array| array.as_mut().map(Output::items)));
    let (batch, starts) = (&queries.batch, &queries.starts);
    batch.run(py, batch.parts(&mut rooms, 1), |indices, rooms| {
        for (index, room) in indices.zip(rooms) {
            if let (Some(moves), Some(room)) = (&paths[index], room) {
                write_cells(starts.get(index), moves, room);
            }
        }
        Ok(())
    })?;

    let mut arrays = arrays.into_iter().map(|array| array.map(Output::finish));
    if queries.batch_len.is_none() {
        return arrays.next().flatten().into_bound_py_any(py);
    }
    // `PyList::new` panics when memory runs out.
    let list = PyList::empty(py);
    arrays.try_for_each(|array| list.append(array))?;
    Ok(list.into_any())
}

fn copy_moves(path: &Path) -> PyResult<Vec<Move>> {
    let mut moves = reserved(path.len())?;
    moves.extend_from_slice(path.moves());
    Ok(moves)
}

fn write_cells(start: Cell, moves: &[Move], room: &mut [u32]) {
    let (pairs, mut cell) = (room.as_chunks_mut().0, start);
    pairs[0] = [cell.row as u32, cell.col as u32];
    for (pair, &direction) in pairs[1..].iter_mut().zip(moves) {
        cell = cell.step(direction);
        *pair = [cell.row as u32, cell.col as u32];
    }
}

/// The mazes of a call, with their ends.
struct Queries<'py> {
    py: Python<'py>,
    open: Mask<'py>,
    size: Size,
    starts: Ends,
    goals: Ends,
    /// `None` for a single query, whose answer is not in an array or a list.
    batch_len: Option<usize>,
    batch: Batch,
}

impl<'py> Queries<'py> {
    fn new(
        open: &Bound<'py, PyAny>,
        start: &Bound<'py, PyAny>,
        goal: &Bound<'py, PyAny>,
        threads: Option<i64>,
    ) -> PyResult<Self> {
        let (py, open) = (open.py(), Mask::of_open(open)?);
        let size = open.size()?;
        let (starts, goals) = (Ends::new("start", start, &open)?, Ends::new("goal", goal, &open)?);
        let batch_len = broadcast([
            ("open", open.batch_len()),
            ("start", starts.batch_len()),
            ("goal", goals.batch_len()),
        ])?;
        let batch = Batch::to_solve(
            batch_len.unwrap_or(1),
            size,
            open.is_one_map(),
            thread_count(threads)?,
        );
        Ok(Self { py, open, size, starts, goals, batch_len, batch })
    }

    /// Sets each of `outputs` to what `keep` makes of its maze's path.
    fn solve<T: Send>(
        &self,
        order: MoveOrder,
        outputs: &mut [T],
        keep: impl Fn(Option<&Path>) -> PyResult<T> + Sync,
    ) -> PyResult<()> {
        let (grids, starts, goals) = (self.open.grids(self.size), &self.starts, &self.goals);
        let solve_chunk = |indices: Range<usize>, outputs: &mut [T]| {
            let mazes = indices.map(|at| Maze::new(grids.get(at), starts.get(at), goals.get(at)));
            let mazes = mazes.collect::<Result<Vec<_>, _>>().map_err(value_error)?;
            workspace::with(|workspace| {
                workspace.answers.resize_with(mazes.len(), Answer::default);
                workspace.solver.solve_batch(&mazes, order, &mut workspace.answers);
                for (output, answer) in outputs.iter_mut().zip(&workspace.answers) {
                    *output = keep(answer.found())?;
                }
                Ok(())
            })
        };
        self.batch.run(self.py, self.batch.parts(outputs, 1), solve_chunk)
    }
}
