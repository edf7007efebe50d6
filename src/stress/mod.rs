//! Finding the maze on which a search is wrong, or overflows its stack or its queue.
//!
//! [`Stress`] does all of that for an entrant, and is one line in a test:
//!
//! ```
//! use mazebench::stress::Stress;
//!
//! let failure = Stress::new("ring:capacity=40".parse()?).size("30x30".parse()?).run().unwrap_err();
//! assert!(failure.to_string().starts_with("queue-full"));
//! # Ok::<(), mazebench::Error>(())
//! ```
//!
//! Its parts can be used alone, as the `mazebench` command uses them.
//!
//! | To | Use |
//! |---|---|
//! | learn how much stack any function needs | [`measure_stack`] |
//! | learn how long a queue grows, and what capacity is always enough | [`QueueUse`] |
//! | send the same inputs to something else, and shrink its failure | [`Plan`], [`Domain`] |
//! | compare recursion with loops, as ways to turn parent links into a path | [`ParentLinks`] |

mod builder;
mod domain;
mod plan;
mod queue;
mod report;
mod search;
mod shrink;
mod stack;
mod trial;
mod unwind;

pub use builder::Stress;
pub use domain::{Case, Domain};
pub use plan::Plan;
pub use queue::QueueUse;
pub use report::{Failure, Report};
pub use search::Counterexample;
pub use stack::measure_stack;
pub use unwind::{ParentLinks, Unwinding};
