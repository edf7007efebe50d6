//! The threads of a race, each with a runner of its own for each entrant.

use std::{ops::Range, panic, sync::OnceLock, thread};

use super::{
    clock::Clock,
    lineup::Contestant,
    machine::cores,
    round::{Faults, Round},
    rules::Rules,
    runner::{Runner, Timing},
};
use crate::{Error, Path, solvers::Answer};

pub(super) struct Pool<'a> {
    pub(super) workers: Vec<Worker<'a>>,
    stack_bytes: usize,
}

impl<'a> Pool<'a> {
    pub(super) fn new(
        threads: usize,
        entries: &'a [Contestant],
        &Rules { clock, stack_bytes, .. }: &Rules,
    ) -> Self {
        let runners = || entries.iter().map(|_| None).collect();
        let worker = |_| Worker { entries, clock, runners: runners(), warm: None };
        Self { workers: (0..threads).map(worker).collect(), stack_bytes }
    }

    /// Runs `work` on `threads` numbered threads at once, or on none if one cannot be started. Between
    /// calls no thread exists, so an idle pool costs nothing.
    pub(super) fn broadcast<T: Send>(
        &mut self,
        threads: usize,
        work: impl Fn(&mut Worker, usize) -> T + Sync,
    ) -> Result<Vec<T>, Error> {
        self.workers.iter_mut().for_each(|worker| worker.warm = None);
        let Some((own, others)) = self.workers[..threads].split_first_mut() else {
            return Ok(Vec::new());
        };
        let (all_started, stack_bytes) = (OnceLock::<bool>::new(), self.stack_bytes);
        thread::scope(|scope| {
            let (work, all_started) = (&work, &all_started);
            let spawn = |(worker, number)| {
                thread::Builder::new()
                    .stack_size(stack_bytes)
                    .spawn_scoped(scope, move || all_started.wait().then(|| work(worker, number)))
            };
            let others: Result<Vec<_>, _> = others.iter_mut().zip(1..).map(spawn).collect();
            all_started.get_or_init(|| others.is_ok());
            let others = others.map_err(|error| no_threads(threads, error))?;
            let mut done = vec![work(own, 0)];
            for other in others {
                done.extend(other.join().unwrap_or_else(|payload| panic::resume_unwind(payload)));
            }
            Ok(done)
        })
    }

    /// The threads that work on a round. There is at most one for each core, since any more would
    /// preempt each other.
    pub(super) fn busy_threads(&self, round: &Round) -> usize {
        self.workers.len().min(cores()).min(round.blocks().count())
    }

    /// Deals the round's blocks out in turn, and has each thread `work` on its own.
    pub(super) fn deal_blocks<T: Send>(
        &mut self,
        round: &Round,
        work: impl Fn(&mut Worker, &[Range<usize>]) -> T + Sync,
    ) -> Result<Vec<T>, Error> {
        let threads = self.busy_threads(round);
        self.broadcast(threads, |worker, thread| {
            work(worker, &Vec::from_iter(round.blocks().skip(thread).step_by(threads)))
        })
    }

    /// The most memory that any runner for this entrant has held.
    pub(super) fn scratch_bytes(&self, entrant: usize) -> Option<usize> {
        let runners = self.workers.iter().filter_map(|worker| worker.runners[entrant].as_ref());
        runners.filter_map(|runner| runner.scratch_bytes()).max()
    }
}

pub(super) fn no_threads(threads: usize, cause: impl std::fmt::Display) -> Error {
    Error::Unavailable(format!("cannot start {threads} threads: {cause}; ask for fewer"))
}

/// One thread's runners. It makes its own, so that the allocator keeps threads' buffers apart.
pub(super) struct Worker<'a> {
    pub(super) entries: &'a [Contestant],
    pub(super) clock: Clock,
    runners: Vec<Option<Box<dyn Runner>>>,
    /// The entrant that last had this thread, and its placement.
    warm: Option<(usize, usize)>,
}

impl Worker<'_> {
    pub(super) fn runner(&mut self, entrant: usize, round: &Round) -> &mut dyn Runner {
        &mut **self.runners[entrant]
            .get_or_insert_with(|| (self.entries[entrant].start)(round.order))
    }

    /// Readies the entrant's placement for the maze at `position`, unless that has just run.
    pub(super) fn warm_up(&mut self, entrant: usize, round: &Round, position: usize) {
        let placement = round.sample_of(position);
        if self.warm.replace((entrant, placement)) != Some((entrant, placement)) {
            self.runner(entrant, round).warm_up(placement, round.far_from(position));
        }
    }

    /// Times the entrant on a slice, and judges its answers.
    pub(super) fn solve(
        &mut self,
        entrant: usize,
        round: &Round,
        slice: Range<usize>,
        faults: &mut Faults,
    ) -> (Timing, Vec<Answer>) {
        // Each answer gets room for its path, so that no solver allocates it on the clock.
        let blank = |expected: &Answer| Answer {
            path: Path(Vec::with_capacity(expected.path.len())),
            ..Answer::default()
        };
        let mut answers = Vec::from_iter(round.expected[slice.clone()].iter().map(blank));
        let timing = self.runner(entrant, round).solve(&round.mazes[slice.clone()], &mut answers);
        faults.add(round.judge(slice.start, &answers, &timing, self.entries[entrant].is_canonical));
        (timing, answers)
    }
}
