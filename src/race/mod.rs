//! Solvers timed against each other on the same mazes, with every answer verified.
//! `docs/method.md` says how, and how well.
//!
//! ```
//! use mazebench::{generators::Series, race::Race};
//!
//! let series = Series::new("kruskal".parse()?, "30x30".parse()?);
//! let race = Race::new(["ring".parse()?, "auto".parse()?]).baseline("ring");
//! let record = race.run(&series, 0..200)?;
//! assert!(record.is_verified());
//! println!("{record}");
//!
//! let auto = record.results.iter().find(|row| row.solver == "auto").unwrap();
//! let (low, high) = auto.speed().and_then(|speed| speed.interval()).unwrap();
//! println!("auto is {low:.1} to {high:.1} times as fast as ring");
//! # Ok::<(), mazebench::Error>(())
//! ```

// A race, in the order that a maze meets its parts:
//
//     source -> round (with the oracle's answers) -> passes, by a schedule, on a pool of workers,
//     each with a runner for everyone in the lineup -> tally -> stats -> record

mod builder;
mod explain;
mod group;
mod lineup;
mod machine;
mod passes;
mod pool;
mod record;
mod round;
mod rounds;
mod rules;
mod runner;
mod schedule;
mod source;
mod stats;
mod tally;
#[cfg(test)]
mod tests;

pub use builder::Race;
pub use machine::Machine;
pub use record::{Config, Explanation, Record, Row, Shard};
#[doc(hidden)]
pub use record::{Dropout, Failure, table};
#[doc(hidden)]
pub use runner::{Runner, Stop, Timing};
#[doc(hidden)]
pub use source::MazeSummary;
pub use stats::Estimate;
