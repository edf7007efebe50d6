//! A queue of your own, in the same search and the same table as ours, then under criterion.
//!
//!     cargo run --release --example own_queue

use std::{collections::LinkedList, error::Error, time::Duration};

use criterion::{Criterion, Throughput};
use mazebench::{
    Maze, MoveOrder, Size,
    generators::Series,
    race::Race,
    solvers::{Answer, Entrant, Queue, QueueFull},
    verify::check_solver,
};

#[derive(Default)]
struct Linked(LinkedList<u32>);

impl Queue for Linked {
    fn reset(&mut self, _: Size) {
        self.0.clear();
    }

    fn push(&mut self, cell: u32) -> Result<(), QueueFull> {
        self.0.push_back(cell);
        Ok(())
    }

    fn pop(&mut self) -> Option<u32> {
        self.0.pop_front()
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let entrants =
        [Entrant::with_queue("linked", Linked::default), "vecdeque".parse()?, "ring".parse()?];
    let series = Series::new("random".parse()?, "100x100".parse()?);
    let record = Race::new(entrants.clone()).run(&series, 0..500)?;
    println!("{record}");
    assert!(record.is_verified());

    // Many distinct mazes, as a branch predictor would learn a single one.
    let mazes: Vec<Maze> = (0..100).map(|index| series.maze(index)).collect::<Result<_, _>>()?;
    let mut answers = vec![Answer::default(); mazes.len()];
    let second = Duration::from_secs(1);
    let mut criterion =
        Criterion::default().sample_size(10).warm_up_time(second / 4).measurement_time(second);
    let mut group = criterion.benchmark_group("own-queue");
    group.throughput(Throughput::Elements(mazes.len() as u64));
    for entrant in entrants {
        let mut solver = entrant.solver();
        check_solver(&mut *solver, &mazes, MoveOrder::UDLR)?;
        group.bench_function(entrant.name(), |bencher| {
            bencher.iter(|| solver.solve_batch(&mazes, MoveOrder::UDLR, &mut answers))
        });
    }
    group.finish();
    Ok(())
}
