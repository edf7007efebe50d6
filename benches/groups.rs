//! Criterion groups: `queue`, `visited`, `solvers`, `threads`, `generators` and `unwind`.
//! `cargo bench -- queue` runs one. Throughput is in mazes, and answers are verified first.

use std::{cell::LazyCell, hint::black_box, thread, time::Duration};

use criterion::{
    BenchmarkGroup, Criterion, SamplingMode, Throughput, criterion_group, criterion_main,
    measurement::WallTime,
};
use mazebench::{
    Maze, MoveOrder, Path,
    generators::{Series, Workload},
    solvers::{Answer, Entrant, Solver},
    stress::{ParentLinks, Unwinding},
    verify::check_solver,
};
use rayon::{ThreadPoolBuilder, prelude::*};

/// Too many for a branch predictor to learn.
const BATCH: u64 = 320;
const ORDER: MoveOrder = MoveOrder::UDLR;

fn series(workload: &str) -> Series {
    Series::new(workload.parse().unwrap(), "100x100".parse().unwrap())
}

fn batch(workload: &str, count: u64) -> Vec<Maze> {
    let series = series(workload);
    (0..count).map(|index| series.maze(index).unwrap()).collect()
}

fn group<'a>(criterion: &'a mut Criterion, name: &str, mazes: u64) -> BenchmarkGroup<'a, WallTime> {
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(mazes)).sampling_mode(SamplingMode::Flat);
    group
}

fn verified(name: &str, mazes: &[Maze]) -> Box<dyn Solver> {
    let mut solver = name.parse::<Entrant>().unwrap().solver();
    let part = mazes.len().div_ceil(solver.placements());
    for (placement, mazes) in mazes.chunks(part).enumerate() {
        solver.place(placement);
        check_solver(&mut *solver, mazes, ORDER)
            .unwrap_or_else(|mismatch| panic!("{name}: {mismatch}"));
    }
    solver
}

/// Gives each placement of the solver's code an equal part of the batch, as a race does.
fn solve_pooled(solver: &mut dyn Solver, mazes: &[Maze], answers: &mut [Answer]) {
    let part = mazes.len().div_ceil(solver.placements());
    for (placement, (mazes, answers)) in
        mazes.chunks(part).zip(answers.chunks_mut(part)).enumerate()
    {
        solver.place(placement);
        solver.solve_batch(black_box(mazes), ORDER, answers);
    }
}

/// Set-up is lazy, so that what a filter leaves out costs nothing.
fn race(criterion: &mut Criterion, name: &str, workloads: &[&str], solvers: &[&str]) {
    for workload in workloads {
        let mazes = LazyCell::new(|| batch(workload, BATCH));
        let mut group = group(criterion, &format!("{name}/{workload}"), BATCH);
        for &name in solvers {
            let (mut solver, mut answers) = (None, vec![Answer::default(); BATCH as usize]);
            group.bench_function(name, |bencher| {
                let solver = solver.get_or_insert_with(|| verified(name, &mazes));
                bencher.iter(|| solve_pooled(&mut **solver, &mazes, &mut answers));
            });
        }
    }
}

fn queues(criterion: &mut Criterion) {
    let queues = ["vecdeque+bytes", "ring+bytes", "array+bytes", "levels+bytes"];
    race(criterion, "queue", &["open", "random", "backtracker"], &queues);
}

fn visited_sets(criterion: &mut Criterion) {
    race(
        criterion,
        "visited",
        &["open", "random", "backtracker"],
        &["ring+bytes", "ring+bitset", "ring+stamps", "ring+separate"],
    );
}

fn solvers(criterion: &mut Criterion) {
    let named = Entrant::named();
    let workloads =
        ["open", "sparse", "random", "critical", "kruskal", "backtracker", "serpentine"];
    race(criterion, "solvers", &workloads, &named.iter().map(Entrant::name).collect::<Vec<_>>());
}

fn threads(criterion: &mut Criterion) {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let counts = (0..).map(|power| 1 << power).take_while(|&count| count < cores).chain([cores]);
    for (threads, name) in counts.flat_map(|threads| [(threads, "ring"), (threads, "auto")]) {
        let (share, mut workers) = (BATCH as usize, None);
        let mazes = LazyCell::new(|| batch("random", BATCH * threads as u64));
        let mut answers = vec![Answer::default(); share * threads];
        group(criterion, &format!("threads/{name}"), answers.len() as u64).bench_function(
            threads.to_string(),
            |bencher| {
                let mazes: &[Maze] = &mazes;
                let (pool, solvers) = workers.get_or_insert_with(|| {
                    let solvers: Vec<Box<dyn Solver>> =
                        mazes.chunks(share).map(|mazes| verified(name, mazes)).collect();
                    (ThreadPoolBuilder::new().num_threads(threads).build().unwrap(), solvers)
                });
                // One wake-up for each sample, rather than for each batch.
                bencher.iter_custom(|turns| {
                    let began = std::time::Instant::now();
                    let shares = solvers
                        .par_iter_mut()
                        .zip(mazes.par_chunks(share))
                        .zip(answers.par_chunks_mut(share));
                    pool.install(|| {
                        shares.for_each(|((solver, mazes), answers)| {
                            (0..turns).for_each(|_| solve_pooled(&mut **solver, mazes, answers))
                        });
                    });
                    began.elapsed()
                });
            },
        );
    }
}

fn generators(criterion: &mut Criterion) {
    let mut group = group(criterion, "generators", 1);
    for name in Workload::all().iter().map(Workload::to_string) {
        let (series, mut indices) = (series(&name), 0..);
        group.bench_function(&name, |bencher| {
            bencher.iter(|| series.maze(indices.next().unwrap()).unwrap())
        });
    }
}

fn unwinding(criterion: &mut Criterion) {
    for workload in ["backtracker", "staircase"] {
        let mazes = batch(workload, 30);
        let links: Vec<ParentLinks> = mazes.iter().map(ParentLinks::new).collect();
        let mut group = group(criterion, &format!("unwind/{workload}"), mazes.len() as u64);
        for way in Unwinding::ALL {
            let unwind = |links: &ParentLinks, path: &mut Path| {
                path.clear();
                links.unwind(way, path);
            };
            let mut path = Path::new();
            for (maze, links) in mazes.iter().zip(&links) {
                unwind(links, &mut path);
                assert_eq!(mazebench::solve(maze).as_ref(), Some(&path));
            }
            group.bench_function(way.to_string(), |bencher| {
                bencher.iter(|| links.iter().for_each(|links| unwind(links, black_box(&mut path))))
            });
        }
    }
}

fn settings() -> Criterion {
    Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_millis(1500))
}

criterion_group!(name = benches; config = settings(); targets = queues, visited_sets, solvers, threads, generators, unwinding);
criterion_main!(benches);
