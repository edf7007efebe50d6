//! A solver under criterion, on a batch of mazes. Its answers are verified before it is timed.

use std::{
    hint::black_box,
    thread,
    time::{Duration, Instant},
};

use criterion::{
    Bencher, BenchmarkGroup, Criterion, SamplingMode, Throughput, measurement::WallTime,
};
use mazebench::{
    Maze, MoveOrder,
    generators::Series,
    solvers::{Answer, Entrant, Solver},
    verify::check_solver,
};
use rayon::{ThreadPool, ThreadPoolBuilder, prelude::*};

/// The mazes that one thread solves. They are too many for a branch predictor to learn.
const BATCH: u64 = 320;
const ORDER: MoveOrder = MoveOrder::UDLR;

pub fn settings() -> Criterion {
    Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        // With the default of 100,000, the statistics and charts take longer than the measuring.
        .nresamples(10_000)
        .configure_from_args()
}

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

pub fn series(workload: &str) -> Series {
    Series::new(workload.parse().unwrap(), "100x100".parse().unwrap())
}

pub fn group<'a>(
    criterion: &'a mut Criterion,
    name: &str,
    mazes: u64,
) -> BenchmarkGroup<'a, WallTime> {
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(mazes)).sampling_mode(SamplingMode::Flat);
    group
}

/// Benchmarks each solver on `threads` threads, and returns those that criterion's filter let through.
pub fn bench_solvers(
    criterion: &mut Criterion,
    name: &str,
    workload: &str,
    threads: usize,
    solvers: &[&str],
) -> Vec<Entrant> {
    let mut group = group(criterion, name, BATCH * threads as u64);
    let mut timed = Vec::new();
    for &solver in solvers {
        // The batch is made on first use, so that what a filter leaves out costs nothing.
        let (entrant, mut batch) = (solver.parse().unwrap(), None);
        group.bench_function(solver, |bencher| {
            batch.get_or_insert_with(|| Batch::new(&entrant, workload, threads)).time(bencher);
        });
        timed.extend(batch.map(|_| entrant));
    }
    timed
}

struct Batch {
    pool: ThreadPool,
    shares: Vec<Share>,
}

/// One thread's solver and mazes.
struct Share {
    solver: Box<dyn Solver>,
    mazes: Vec<Maze>,
    answers: Vec<Answer>,
}

impl Batch {
    fn new(entrant: &Entrant, workload: &str, threads: usize) -> Self {
        let series = series(workload);
        let share = |thread: u64| {
            let indices = thread * BATCH..(thread + 1) * BATCH;
            let mazes = indices.map(|index| series.maze(index).unwrap()).collect();
            let answers = vec![Answer::default(); BATCH as usize];
            let mut share = Share { solver: entrant.solver(), mazes, answers };
            share.for_each_placement(|solver, mazes, _| {
                check_solver(solver, mazes, ORDER).unwrap();
            });
            share
        };
        let pool = ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let shares = pool.install(|| (0..threads as u64).into_par_iter().map(share).collect());
        Self { pool, shares }
    }

    /// The threads are woken once for each sample, and not once for each batch.
    fn time(&mut self, bencher: &mut Bencher) {
        bencher.iter_custom(|repeats| {
            let began = Instant::now();
            let solve = |share: &mut Share| (0..repeats).for_each(|_| share.solve());
            self.pool.install(|| self.shares.par_iter_mut().for_each(solve));
            began.elapsed()
        });
    }
}

impl Share {
    fn solve(&mut self) {
        self.for_each_placement(|solver, mazes, answers| {
            solver.solve_batch(black_box(mazes), ORDER, answers);
        });
    }

    /// Gives each placement of the solver's code an equal part of the mazes, as a race does.
    fn for_each_placement(&mut self, work: impl Fn(&mut dyn Solver, &[Maze], &mut [Answer])) {
        let part = self.mazes.len().div_ceil(self.solver.placements());
        let parts = self.mazes.chunks(part).zip(self.answers.chunks_mut(part));
        for (placement, (mazes, answers)) in parts.enumerate() {
            self.solver.place(placement);
            work(&mut *self.solver, mazes, answers);
        }
    }
}
