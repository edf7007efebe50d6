//! Generates mazes and solves them, both in parallel.
//!
//!     cargo run --release --example batch

use mazebench::{Error, Maze, MoveOrder, generators::Series};
use rayon::prelude::*;

fn main() -> Result<(), Error> {
    let series = Series::new("random:solvable".parse()?, "100x100".parse()?).seed(7);
    let mazes: Vec<Maze> =
        (0..10_000).into_par_iter().map(|index| series.maze(index)).collect::<Result<_, _>>()?;

    let paths = mazebench::solve_all(&mazes, MoveOrder::UDLR);
    let longest = paths.iter().flatten().map(|path| path.len()).max().unwrap_or(0);
    println!(
        "solved {} mazes; the longest path has {longest} moves",
        paths.iter().flatten().count()
    );
    assert!(paths.iter().all(Option::is_some));
    Ok(())
}
