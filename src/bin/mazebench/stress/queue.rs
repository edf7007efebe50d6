//! How large a fixed ring must be.

use std::{collections::BTreeMap, ops::Range};

use mazebench::{
    Error, Maze, MoveOrder, Path,
    generators::Series,
    solvers::{Entrant, Outcome, Solver},
};
use rayon::prelude::*;
use serde::Serialize;

/// The queue that a batch of mazes needs.
#[derive(Clone, Debug, Serialize)]
pub struct QueueUse {
    /// The workload, as it was spelled.
    pub workload: String,
    /// The rows of each maze.
    pub rows: usize,
    /// The columns of each maze.
    pub cols: usize,
    /// The size of the batch.
    pub mazes: u64,
    /// The longest queue of the median maze.
    pub median: usize,
    /// The longest queue of the maze at the 99th percentile.
    pub p99: usize,
    /// The longest queue of all.
    pub peak: usize,
    /// The smallest `ring:capacity` that solves the batch, found by running it.
    pub min_capacity: usize,
    /// 2 x (rows + cols), which is often said to be enough.
    pub folk_bound: usize,
}

/// Measures each maze's longest queue, then runs a real ring at the largest and at one below.
pub fn measure(series: &Series, indices: Range<u64>, order: MoveOrder) -> Result<QueueUse, Error> {
    let peaks = tally(series, indices.clone(), "vecdeque", |solver, maze| {
        solver.count(maze, order).unwrap_or_default().peak_queue
    })?;
    let mazes: u64 = peaks.values().sum();
    let percentile = |percent: u128| {
        let (rank, mut seen) = ((u128::from(mazes) * percent).div_ceil(100) as u64, 0);
        let reaches_rank = |&(_, count): &(&usize, &u64)| {
            seen += count;
            seen >= rank
        };
        peaks.iter().find(reaches_rank).map_or(0, |(&peak, _)| peak)
    };

    let suffices = |capacity: usize| {
        let is_full = |solver: &mut dyn Solver, maze: &Maze| {
            solver.solve(maze, order, &mut Path::new()) == Outcome::QueueFull
        };
        Ok::<_, Error>(
            !tally(series, indices.clone(), &format!("ring:capacity={capacity}"), is_full)?
                .contains_key(&true),
        )
    };
    let peak = percentile(100);
    let mut min_capacity = peak.max(1);
    while !suffices(min_capacity)? {
        min_capacity += 1;
    }
    while min_capacity > 1 && suffices(min_capacity - 1)? {
        min_capacity -= 1;
    }

    let (rows, cols) = (series.size().rows(), series.size().cols());
    Ok(QueueUse {
        workload: series.workload().to_string(),
        rows,
        cols,
        mazes,
        median: percentile(50),
        p99: percentile(99),
        peak,
        min_capacity,
        folk_bound: 2 * (rows + cols),
    })
}

/// How many mazes give each value.
fn tally<T: Ord + Send>(
    series: &Series,
    indices: Range<u64>,
    solver: &str,
    value: impl Fn(&mut dyn Solver, &Maze) -> T + Sync,
) -> Result<BTreeMap<T, u64>, Error> {
    let entrant: Entrant = solver.parse()?;
    let one = |solver: &mut Box<dyn Solver>, index| {
        Ok(BTreeMap::from([(value(solver.as_mut(), &series.maze(index)?), 1)]))
    };
    indices.into_par_iter().map_init(|| entrant.solver(), one).try_reduce(
        BTreeMap::new,
        |mut all, more| {
            more.into_iter().for_each(|(value, count)| *all.entry(value).or_default() += count);
            Ok(all)
        },
    )
}
