//! The threads of a race, each with a runner of its own for each contestant.

use std::{
    panic,
    sync::{
        OnceLock,
        atomic::{AtomicUsize, Ordering},
    },
    thread,
};

use super::{
    lineup::Contestant,
    round::Round,
    runner::{Clock, Runner},
};
use crate::Error;

/// Where a runner's buffers happen to lie changes its speed, so no one instance may decide a race.
/// Every contestant has at least this many in the course of one.
const FEWEST_LIVES: f64 = 3.0;
/// It is also replaced whenever it has run for this many times what it cost to start.
const USE_PER_START: u64 = 4;
/// But on larger mazes than this, a new one would still meet fresh pages of memory on the clock.
const SMALL_MAZE_CELLS: usize = 1 << 16;

pub(super) struct Pool<'a> {
    workers: Vec<Worker<'a>>,
}

impl<'a> Pool<'a> {
    pub(super) fn new(threads: usize, contestants: &'a [Contestant], clock: Clock) -> Self {
        let worker = |_| Worker {
            contestants,
            clock,
            instances: contestants.iter().map(|_| None).collect(),
        };
        Self { workers: (0..threads).map(worker).collect() }
    }

    pub(super) fn threads(&self) -> usize {
        self.workers.len()
    }

    /// Runs `work` on `threads` numbered threads at once, or else on none. Between calls no thread exists,
    /// so an idle pool costs nothing.
    pub(super) fn broadcast<T: Send>(
        &mut self,
        threads: usize,
        work: impl Fn(&mut Worker, usize) -> T + Sync,
    ) -> Result<Vec<T>, Error> {
        let Some((own, others)) = self.workers[..threads].split_first_mut() else {
            return Ok(Vec::new());
        };
        let all_started = OnceLock::<bool>::new();
        thread::scope(|scope| {
            let (work, all_started) = (&work, &all_started);
            let spawn = |(worker, number)| {
                thread::Builder::new()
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

    /// Does the tasks numbered up to `tasks`, in about that order, each on the first thread that is
    /// free. The results come in any order.
    pub(super) fn share_out<T: Send>(
        &mut self,
        tasks: usize,
        round: &Round,
        work: impl Fn(&mut Worker, usize) -> T + Sync,
    ) -> Result<Vec<T>, Error> {
        let next = AtomicUsize::new(0);
        let claim = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&task| task < tasks);
        let done = self.broadcast(self.threads().min(tasks), |worker, _| {
            let tasks = std::iter::from_fn(claim).take_while(|_| !(round.is_abandoned)());
            tasks.map(|task| work(worker, task)).collect::<Vec<T>>()
        })?;
        Ok(done.into_iter().flatten().collect())
    }

    /// The most memory that any runner for this contestant has held.
    pub(super) fn scratch_bytes(&self, contestant: usize) -> Option<usize> {
        self.workers
            .iter()
            .filter_map(|worker| worker.instances[contestant].as_ref()?.most_bytes())
            .max()
    }
}

pub(super) fn no_threads(threads: usize, cause: impl std::fmt::Display) -> Error {
    Error::Unavailable(format!("cannot start {threads} threads: {cause}; ask for fewer"))
}

/// One thread's runners. It makes its own, so that the allocator keeps threads' buffers apart.
pub(super) struct Worker<'a> {
    pub(super) contestants: &'a [Contestant],
    pub(super) clock: Clock,
    instances: Vec<Option<Instance>>,
}

pub(super) struct Instance {
    pub(super) runner: Box<dyn Runner>,
    /// Its time on the clock so far.
    pub(super) used_ns: u64,
    start_ns: u64,
    life: u64,
    /// The most memory that those before it held.
    earlier_bytes: Option<usize>,
}

impl Instance {
    fn most_bytes(&self) -> Option<usize> {
        self.earlier_bytes.max(self.runner.scratch_bytes())
    }
}

impl Worker<'_> {
    /// Makes sure of a warm runner for work at `position`, in this repeat of the round.
    pub(super) fn make_ready(
        &mut self,
        contestant: usize,
        round: &Round,
        position: usize,
        repeat: usize,
    ) {
        let done = repeat as f64 / round.repeats as f64;
        let progress = round.span.start + done * (round.span.end - round.span.start);
        let life = (progress * FEWEST_LIVES).round() as u64;
        let is_small = round.mazes[position].size().cells() <= SMALL_MAZE_CELLS;
        let is_spent = |old: &mut Instance| {
            old.life < life || is_small && old.used_ns > USE_PER_START * old.start_ns
        };
        let old = self.instances[contestant].take_if(is_spent);
        let earlier_bytes = old.as_ref().and_then(Instance::most_bytes);
        // While the old one lives, the new one cannot be given the same addresses.
        let _old = old.filter(|_| is_small);
        self.instances[contestant].get_or_insert_with(|| {
            let began = (self.clock)();
            let mut runner = (self.contestants[contestant].start)(round.order);
            runner.warm_up(round.far_from(position));
            Instance { runner, used_ns: 0, start_ns: (self.clock)() - began, life, earlier_bytes }
        });
    }

    /// The one that was made ready.
    pub(super) fn instance(&mut self, contestant: usize) -> &mut Instance {
        self.instances[contestant].as_mut().expect("a runner is made ready before it is used")
    }
}
