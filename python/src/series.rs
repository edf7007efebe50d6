//! `generate`.

use mazebench::{Size, generators::Series};
use pyo3::prelude::*;

use crate::{
    arguments::{parse, thread_count, value_error},
    batch::Batch,
    output::Output,
};

/// The grids, the starts and the goals. `numbers` are the seed, the first index and the count, and the
/// last index must fit a `u64`.
#[pyfunction]
pub fn generate<'py>(
    py: Python<'py>,
    workload: &str,
    size: &str,
    ends: &str,
    numbers: (u64, u64, usize),
    threads: Option<i64>,
) -> PyResult<[Bound<'py, PyAny>; 3]> {
    let (seed, first, count) = numbers;
    let (size, threads): (Size, _) = (parse(size)?, thread_count(threads)?);
    let series = Series::new(parse(workload)?, size).ends(parse(ends)?).seed(seed);
    let mut open = Output::new(py, &[count, size.rows(), size.cols()])?;
    let (mut starts, mut goals) = (Output::new(py, &[count, 2])?, Output::new(py, &[count, 2])?);

    let batch = Batch::to_draw(count, size, threads);
    let ends = batch.parts(starts.items(), 2).zip(batch.parts(goals.items(), 2));
    let parts = batch.parts(open.items(), size.cells()).zip(ends);
    batch.run(py, parts, |indices, (open, (starts, goals))| {
        for (at, index) in indices.enumerate() {
            let maze = series.maze(first + index as u64).map_err(value_error)?;
            maze.grid().write_bytes(&mut open[at * size.cells()..][..size.cells()]);
            for (ends, end) in [(&mut *starts, maze.start()), (&mut *goals, maze.goal())] {
                ends.as_chunks_mut().0[at] = [end.row as u32, end.col as u32];
            }
        }
        Ok(())
    })?;
    Ok([open.finish(), starts.finish(), goals.finish()])
}
