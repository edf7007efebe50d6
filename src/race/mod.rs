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

// A race has few parts:
//
//     round      the mazes that are in memory at one time, with the oracle's answers
//     block      a run of those: one sample, on one thread and one placement (copy) of each entrant
//     slice      as much of a block as an entrant solves in about half a millisecond
//     trial      one entrant timed on one slice; a pass over the round gives each slice one repeat
//
// `rounds.rs` draws each round. `schedule.rs` lists its trials, `trials.rs` runs them, and
// `tally.rs` folds them into an entrant's row.

mod builder;
mod clock;
mod explain;
mod lineup;
mod machine;
mod pool;
mod record;
mod round;
mod rounds;
mod rules;
mod runner;
mod schedule;
mod serve;
mod source;
mod stats;
mod tally;
#[cfg(test)]
mod tests;
mod trials;

pub use builder::Race;
pub use lineup::Contestant;
pub use machine::Machine;
pub use record::{Config, Explanation, Record, Row, Shard};
pub use record::{Dropout, table};
pub use runner::{Runner, Stop, Timing};
pub use source::MazeSummary;
pub use stats::Estimate;
