//! Seeded maze generators.
//!
//! A maze is a pure function of its workload, size, ends, seed and index. Threads and order never
//! change it, and neither will a later release.
//!
//! ```
//! use mazebench::generators::Series;
//!
//! let series = Series::new("random:density=0.35:solvable".parse()?, "40x60".parse()?).seed(7);
//! assert_eq!(series.maze(123)?, series.maze(123)?);
//! assert_ne!(series.maze(123)?, series.maze(124)?);
//! # Ok::<(), mazebench::Error>(())
//! ```

mod backtracker;
mod braid;
mod caves;
mod ends;
mod families;
mod flood;
mod frontier;
mod halls;
mod htree;
mod kruskal;
mod lattice;
mod marks;
mod prim;
mod random;
mod random_choices;
mod rooms;
mod series;
mod serpentine;
mod staircase;
#[cfg(test)]
mod tests;
mod wilson;
mod winding;
mod workload;

pub use ends::Ends;
pub use series::Series;
pub use workload::Workload;
