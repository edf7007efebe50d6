//! Why an entrant takes the time that it does: its counters, and the trials behind an [`Explanation`].

use std::collections::BTreeMap;

use super::{
    Dropout, Explanation,
    pool::Pool,
    round::{Faults, Round},
    schedule::Plan,
    trials::run_trials,
};
use crate::{Error, Maze, Move, solvers::Counters};

/// Times within this ratio of each other share a bucket, so that memory does not grow.
const BUCKET_RATIO: f64 = 1.01;

/// The same walls and start, with the goal one move away, so that a search has nothing to do but
/// set up. A start with no way out is such a maze already.
pub(super) fn with_goal_beside_start(maze: &Maze) -> Maze {
    let mut neighbours = Move::ALL.into_iter().map(|direction| maze.start().step(direction));
    let goal = neighbours.find(|&cell| maze.grid().is_open(cell));
    maze.with_goal(goal.unwrap_or(maze.goal()))
}

/// The counters for each of the first `mazes` of the round, or none if the entrant keeps none. This
/// is not timed.
pub(super) fn count_cells(
    pool: &mut Pool,
    round: &Round,
    entrant: usize,
    mazes: usize,
) -> Result<Vec<Counters>, Error> {
    let parts = pool.deal_blocks(round, |worker, blocks| {
        let positions = blocks.iter().cloned().flatten().take_while(|&position| position < mazes);
        let runner = worker.runner(entrant, round);
        positions.map_while(|at| Some((at, runner.count(&round.mazes[at])?))).collect::<Vec<_>>()
    })?;
    let counted: BTreeMap<usize, Counters> = parts.into_iter().flatten().collect();
    Ok((0..).map_while(|position| counted.get(&position).copied()).collect())
}

/// What one entrant's explaining trials found in a round.
pub(super) struct Explained {
    /// The time of each maze, solved alone.
    ns: Vec<u64>,
    /// The total time with each goal beside its start, or `None` if any such answer was wrong.
    setup_ns: Option<u64>,
    pub(super) faults: Faults,
}

/// `setup` is `round` with each goal beside its start. An entrant goes over them by itself, so that
/// it need not warm up again for each single maze.
pub(super) fn explain(
    pool: &mut Pool,
    round: &Round,
    setup: &Round,
    entrant: usize,
) -> Result<Explained, Error> {
    let mut time = |round: &Round, slice: usize| {
        let plan = Plan { entrant, slice: slice as f64, passes: round.repeats_per_slice };
        run_trials(pool, round, &[plan]).map(|mut timings| timings.swap_remove(entrant))
    };
    let (alone, setup, mazes) = (time(round, 1)?, time(setup, round.block)?, round.mazes.len());
    Ok(Explained {
        ns: (0..mazes).map(|position| alone.ns_in(position..position + 1, round)).collect(),
        setup_ns: setup.faults.indices.is_empty().then(|| setup.ns_in(0..mazes, round)),
        // A maze with its goal moved is not the one of that index.
        faults: Faults {
            dropout: alone
                .faults
                .dropout
                .or(setup.faults.dropout.map(|dropout| Dropout { index: None, ..dropout })),
            ..alone.faults
        },
    })
}

/// One entrant's explaining trials over a whole race.
#[derive(Default)]
pub(super) struct Evidence {
    mazes: u64,
    /// How many mazes fell into each bucket of time.
    buckets: BTreeMap<i32, u64>,
    /// The time and the index of the slowest maze.
    slowest: Option<(u64, u64)>,
    setup: Mean,
    expanded: Mean,
}

#[derive(Default)]
struct Mean {
    sum: u64,
    count: u64,
}

impl Mean {
    fn add(&mut self, sum: u64, count: usize) {
        (self.sum, self.count) = (self.sum + sum, self.count + count as u64);
    }

    /// The mean, or `None` unless every one of the `mazes` was counted.
    fn over(&self, mazes: u64) -> Option<f64> {
        (self.count == mazes).then(|| self.sum as f64 / mazes as f64)
    }
}

impl Evidence {
    /// Takes in a round whose first maze has the index `first`.
    pub(super) fn add(&mut self, first: u64, explained: &Explained, counters: &[Counters]) {
        self.mazes += explained.ns.len() as u64;
        for (index, &ns) in (first..).zip(&explained.ns) {
            let bucket = (ns.max(1) as f64).log(BUCKET_RATIO).round() as i32;
            *self.buckets.entry(bucket).or_default() += 1;
            self.slowest = self.slowest.max(Some((ns, index)));
        }
        if let Some(ns) = explained.setup_ns {
            self.setup.add(ns, explained.ns.len());
        }
        self.expanded.add(counters.iter().map(|one| one.expanded as u64).sum(), counters.len());
    }

    pub(super) fn explanation(&self) -> Option<Explanation> {
        let (slowest_ns, slowest_index) = self.slowest?;
        let quantile = |share: f64| {
            let mut left = (self.mazes as f64 * share).ceil() as u64;
            let (&bucket, _) = self.buckets.iter().find(|&(_, &mazes)| {
                left = left.saturating_sub(mazes);
                left == 0
            })?;
            Some(BUCKET_RATIO.powi(bucket).min(slowest_ns as f64))
        };
        Some(Explanation {
            expanded_per_maze: self.expanded.over(self.mazes),
            setup_ns: self.setup.over(self.mazes),
            median_ns: quantile(0.5),
            p99_ns: quantile(0.99),
            slowest_ns: slowest_ns as f64,
            slowest_index,
        })
    }
}
