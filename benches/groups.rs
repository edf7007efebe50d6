//! The long criterion groups: `queue`, `visited`, `solvers`, `threads`, `generators` and `unwind`.
//!
//!     cargo bench --bench groups [-- FILTER]

mod batches;

use std::hint::black_box;

use batches::{bench_solvers, cores, group, series};
use criterion::{Criterion, criterion_group, criterion_main};
use mazebench::{
    Maze, Path,
    generators::Workload,
    solvers::Entrant,
    stress::{ParentLinks, Unwinding},
};

fn on_one_thread(criterion: &mut Criterion, name: &str, workloads: &[&str], solvers: &[&str]) {
    for workload in workloads {
        bench_solvers(criterion, &format!("{name}/{workload}"), workload, 1, solvers);
    }
}

fn queues(criterion: &mut Criterion) {
    let queues = ["vecdeque+bytes", "ring+bytes", "array+bytes", "levels+bytes"];
    on_one_thread(criterion, "queue", &["open", "random", "backtracker"], &queues);
}

fn visited_sets(criterion: &mut Criterion) {
    let sets = ["ring+bytes", "ring+bitset", "ring+stamps", "ring+separate"];
    on_one_thread(criterion, "visited", &["open", "random", "backtracker"], &sets);
}

fn solvers(criterion: &mut Criterion) {
    let named = Entrant::named();
    let names: Vec<&str> = named.iter().map(Entrant::name).collect();
    let workloads =
        ["open", "sparse", "random", "critical", "kruskal", "backtracker", "serpentine"];
    on_one_thread(criterion, "solvers", &workloads, &names);
}

fn threads(criterion: &mut Criterion) {
    let powers_of_two = (0..).map(|power| 1 << power).take_while(|&count| count < cores());
    for threads in powers_of_two.chain([cores()]) {
        let name = format!("threads/{threads}");
        bench_solvers(criterion, &name, "random", threads, &["ring", "auto"]);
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
        let series = series(workload);
        let mazes: Vec<Maze> = (0..30).map(|index| series.maze(index).unwrap()).collect();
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

criterion_group!(name = benches; config = batches::settings(); targets = queues, visited_sets, solvers, threads, generators, unwinding);
criterion_main!(benches);
