//! A benchmark of your own search: first under criterion, and then in a race against `vecdeque`.
//! In your project, this file goes in `benches/`, with `harness = false`.
//!
//!     cargo run --release --example own_bench -- --bench

mod my_search;

use criterion::Criterion;
use mazebench::{Error, generators::Series, race::Race, solvers::Entrant};
use my_search::{my_bfs, to_my_grid};

fn main() -> Result<(), Error> {
    // A branch predictor would learn a single maze, so there are many.
    let series = Series::new("random".parse()?, "100x100".parse()?);
    let mazes: Vec<_> = (0..500).map(|index| series.maze(index)).collect::<Result<_, _>>()?;

    let grids: Vec<_> = mazes.iter().map(to_my_grid).collect();
    Criterion::default().configure_from_args().bench_function("mine", |bencher| {
        bencher.iter(|| grids.iter().filter_map(my_bfs).sum::<usize>())
    });

    let mine = Entrant::from_fn("mine", to_my_grid, my_bfs);
    let record = Race::new([mine, "vecdeque".parse()?]).run_mazes("random", &mazes)?;
    println!("{record}");
    assert!(record.is_verified());
    Ok(())
}
