//! Shortest paths on grid mazes, fast, and a fair race between ways of finding them.
//!
//! ```
//! use mazebench::{Cell, Grid, Maze};
//!
//! let grid: Grid = "..#.
//!                   #...
//!                   ..#.".parse()?;
//! let maze = Maze::new(grid, Cell::new(0, 0), Cell::new(2, 3))?;
//! assert_eq!(mazebench::solve(&maze).unwrap().to_string(), "RDRRD");
//! # Ok::<(), mazebench::Error>(())
//! ```
//!
//! | To | Use | Example |
//! |---|---|---|
//! | solve one maze | [`solve`] | above |
//! | solve many, in parallel | [`solve_all`], [`generators`] | `examples/batch.rs` |
//! | know every cell's distance | [`distances`], [`distances_all`] | its page |
//! | know them for many goals on one map | [`distance_table`] | its page |
//! | head for the nearest of many goals | [`distances_to`], [`Distances::direction`] | its page |
//! | read a maze file | `formats`, with the feature of that name | its page |
//! | race your own search | [`solvers::Entrant::from_fn`], [`race::Race`] | `examples/own_bench.rs` |
//! | test it for wrong answers and overflow | [`stress::Stress`] | its page |
//! | race a solver that keeps its buffers | [`solvers::Solver`] | `examples/own_solver.rs` |
//! | race your own queue | [`solvers::Queue`] | `examples/own_queue.rs` |
//! | benchmark it with criterion | [`verify::check_solver`] | `examples/own_queue.rs` |
//!
//! The default `cli` feature is only for the `mazebench` command. Turn it off with
//! `default-features = false`.

#![forbid(unsafe_code)]

mod error;
#[cfg(feature = "formats")]
pub mod formats;
#[path = "../generators/mod.rs"]
pub mod generators;
mod maze;
pub mod race;
pub mod solvers;
pub mod stress;
pub mod verify;

pub mod support;

/// Runs the README's example as a doctest.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../docs/rust.md")]
struct RustPage;

pub use error::Error;
pub use maze::{
    Cell, Distance, Distances, Goals, Grid, Maze, Move, MoveOrder, Path, Size, write_directions,
};
pub use solvers::convenience::{
    distance_table, distances, distances_all, distances_to, solve, solve_all,
};
