//! The solvers, and the traits for adding your own.
//!
//! Every built-in solver returns the canonical path (see [`MoveOrder`](crate::MoveOrder)), and
//! none recurses. Keep one to solve many mazes without allocating:
//!
//! ```
//! use mazebench::solvers::{Entrant, Outcome};
//! use mazebench::{Grid, Maze, Path};
//!
//! let mut solver = "auto".parse::<Entrant>()?.solver();
//! let maze = Maze::corner_to_corner("...  .#.  ...".parse::<Grid>()?);
//! let mut path = Path::new();
//! assert_eq!(solver.solve(&maze, "RLDU".parse()?, &mut path), Outcome::Found);
//! assert_eq!(path.to_string(), "RRDD");
//! # Ok::<(), mazebench::Error>(())
//! ```

mod auto;
mod bitwise;
mod budget;
mod buffers;
mod closure;
pub(crate) mod convenience;
mod descent;
mod entrant;
pub(crate) mod guard;
mod queue;
mod reference;
mod runs;
mod simd;
mod solver;

pub(crate) use auto::Savings;
pub use auto::{Auto, FieldTask};
pub use closure::Route;
pub use entrant::Entrant;
pub use guard::Panic;
pub use queue::{Queue, QueueFull};
pub(crate) use reference::Reference;
pub use simd::Isa;
pub use solver::{Answer, Counters, Outcome, Solver};
