//! Solvers timed against each other on the same mazes, with every answer verified.
//!
//! ```
//! use mazebench::{generators::Series, race::Race};
//!
//! let series = Series::new("kruskal".parse()?, "30x30".parse()?);
//! let record = Race::new(["ring".parse()?, "auto".parse()?]).run(&series, 0..200)?;
//! assert!(record.is_verified());
//! println!("{record}");
//! # Ok::<(), mazebench::Error>(())
//! ```

mod heat;
mod machine;
mod maze_summary;
mod record;
mod settings;
mod stats;
mod team;

pub use machine::Machine;
#[doc(hidden)]
pub use maze_summary::MazeSummary;
#[doc(hidden)]
pub use record::table;
pub use record::{Config, Record, Row, Shard};
pub use settings::Race;
pub use stats::Estimate;
use stats::Samples;
