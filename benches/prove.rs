//! Checks `auto` on millions of mazes and fields, in mixed batches, on every instruction set of this machine.
//!
//!     cargo run --release --example prove [MAZES [FIELDS]]
//!
//! The tests do the same on far fewer. It stops at the first wrong answer.

use std::sync::Arc;

use mazebench::{
    Cell, Distances, Goals, Grid, Maze, Move, MoveOrder, Size, distance_table,
    generators::{Ends, Series, Workload},
    solvers::{Answer, Auto, FieldTask, Isa, Solver},
    support::{Hash, Rng},
    verify::Oracle,
};
use rayon::prelude::*;

const BATCH: usize = 500;
const LONGEST_SIDE: f64 = 300.0;

/// Runs of mazes, each of one workload and size. In half of the runs, all are queries on one grid.
/// That grid may have a few holes knocked in it, as no workload has just one loop or two.
fn mixed_batch(rng: &mut Rng) -> Vec<Maze> {
    let (workloads, mut batch) = (Workload::all(), Vec::new());
    while batch.len() < BATCH {
        let [rows, cols] =
            [(); 2].map(|()| LONGEST_SIDE.powf(rng.below(1000) as f64 / 999.0) as usize);
        let (workload, size) =
            (&workloads[rng.below(workloads.len())], Size::new(rows, cols).unwrap());
        // A thin grid of this kind is drawn thousands of times before it has a path.
        if workload.is_solvable() && rows.max(cols) > 3 * rows.min(cols) {
            continue;
        }
        let ends = [Ends::Corners, Ends::Random][rng.below(2)];
        let series = Series::new(workload.clone(), size).ends(ends).seed(rng.word());
        let mut drawn = (0..).map_while(|index| series.maze(index).ok());
        if rng.below(2) == 0 {
            batch.extend(drawn.take(1 + rng.below(100)));
        } else if let Some(first) = drawn.next() {
            let (holes, queries, goals) = (rng.below(4), 1 + rng.below(200), 1 + rng.below(200));
            let mut any_cell = || Cell::new(rng.below(rows), rng.below(cols));
            let mut grid = first.grid().clone();
            (0..holes).for_each(|_| grid.set_open(any_cell(), true));
            let grid = Arc::new(grid);
            let goals: Vec<Cell> = (0..goals).map(|_| any_cell()).collect();
            let query = |&goal| Maze::new(Arc::clone(&grid), any_cell(), goal).unwrap();
            batch.extend(goals.iter().cycle().take(queries).map(query));
        }
    }
    batch.truncate(BATCH);
    batch
}

fn check_paths(mazes: &[Maze], order: MoveOrder) {
    let expected = Oracle::Reference.answers(mazes, order, Isa::default()).unwrap();
    for isa in Isa::available() {
        let mut answers = vec![Answer::default(); mazes.len()];
        Auto::new(isa).solve_batch(mazes, order, &mut answers);
        for ((maze, answer), expected) in mazes.iter().zip(&answers).zip(&expected) {
            assert!(answer.found() == expected.found(), "{isa}, {order}: {answer} for {maze:?}");
        }
    }
}

/// Only the true field has its goal at 0, and every other open cell at one more than its least neighbour.
fn is_field_of(grid: &Grid, goal: Cell, field: &[u32]) -> bool {
    let size = grid.size();
    let at = |cell| if size.contains(cell) { field[size.index(cell)] } else { Distances::NONE };
    size.all_cells().all(|cell| {
        let least = Move::ALL.map(|direction| at(cell.step(direction))).into_iter().min().unwrap();
        at(cell)
            == match grid.is_open(cell) {
                false => Distances::NONE,
                true if cell == goal => 0,
                true => least.saturating_add(1),
            }
    })
}

fn check_fields(mazes: &[Maze]) {
    for run in mazes.chunk_by(|one, next| std::ptr::eq(one.grid(), next.grid())) {
        let (grid, goals) = (run[0].grid(), Vec::from_iter(run.iter().map(Maze::goal)));
        let (cells, mut table) = (grid.size().cells(), vec![0; goals.len() * grid.size().cells()]);
        distance_table(grid, &goals, &mut table).unwrap();
        for (&goal, field) in goals.iter().zip(table.chunks(cells)) {
            assert!(is_field_of(grid, goal, field), "a table, goal {goal} of {grid:?}");
        }
        for isa in Isa::available() {
            let mut fields = vec![0; table.len()];
            let task = |(&goal, field)| FieldTask { grid, goals: Goals::One(goal), field };
            let tasks = goals.iter().zip(fields.chunks_mut(cells)).map(task);
            Auto::new(isa).measure_batch(&mut tasks.collect::<Vec<_>>());
            assert!(fields == table, "{isa}, goals {goals:?} of {grid:?}");
        }
    }
}

fn main() {
    let count = |at, usual| {
        std::env::args().nth(at).map_or(usual, |word| word.parse().expect("give a number"))
    };
    let [mazes, fields] =
        [count(1, 10_000_000), count(2, 1_000_000)].map(|count: usize| count.div_ceil(BATCH));
    let orders: Vec<MoveOrder> = MoveOrder::all().collect();
    (0..mazes.max(fields)).into_par_iter().for_each(|number| {
        let batch = mixed_batch(&mut Rng::new(Hash::default().word(number as u64)));
        if number < mazes {
            check_paths(&batch, orders[number % orders.len()]);
        }
        if number < fields {
            check_fields(&batch);
        }
    });
    let sets = Vec::from_iter(Isa::available().map(|isa| isa.to_string())).join(", ");
    println!("{} paths and {} fields were right on each of {sets}.", mazes * BATCH, fields * BATCH);
}
