//! How a stress test ended.

use std::fmt;

use super::{Case, Counterexample, QueueUse, trial::Wrong};
use crate::{
    Maze, Size,
    maze::Literal,
    support::units::{bytes, counted},
    verify::Fault,
};

/// A stress test that passed. `Debug` prints what `Display` does.
#[derive(Clone)]
pub struct Report {
    pub(super) name: String,
    pub(super) mazes: u64,
    pub(super) largest: Size,
    pub(super) stack_bytes: Option<usize>,
    pub(super) stack_limit: usize,
}

impl Report {
    /// The most stack that the search used, in bytes. It is `None` where that cannot be measured,
    /// which is on every system but Linux. The limit on the stack has then not been tested.
    pub fn stack_bytes(&self) -> Option<usize> {
        self.stack_bytes
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, largest, .. } = self;
        write!(f, "{name} was right on {}, up to {largest}. ", counted(self.mazes, "maze"))?;
        let limit = bytes(self.stack_limit as u64);
        match self.stack_bytes.map(|used| bytes(used as u64)) {
            Some(used) => write!(f, "It needs {used} of stack, and the limit is {limit}."),
            None => {
                write!(f, "Its stack cannot be measured on this system, and may be over {limit}.")
            }
        }
    }
}

/// A stress test that failed. Its text opens with the verdict, and ends with the maze as Rust code
/// that can be pasted into a test. `Debug` prints the same, so that it reads well after `unwrap`.
#[derive(Clone)]
pub struct Failure {
    fault: Fault,
    /// One line or more about the fault, and how it was found.
    story: String,
    /// The mazes that one solver was given in turn, and the position of the one at fault.
    mazes: Vec<Maze>,
    at_fault: usize,
}

impl Failure {
    pub(super) fn new(name: &str, found: Counterexample<Wrong>) -> Self {
        let Wrong { fault, case, detail, .. } = found.failure;
        let mazes = Case::mazes(&found.cases);
        let shrinking = match (fault, found.is_minimal) {
            (Fault::Timeout, _) => "",
            (_, true) => ", and shrunk until nothing more could go",
            (_, false) => ", and shrunk until time ran out",
        };
        let advice = match fault {
            Fault::StackOverflow => Some(
                "Larger mazes may need more. To learn how much, raise the limit with `.stack(bytes)` \
                 and print the report."
                    .to_owned(),
            ),
            _ => QueueUse::overflow_hint(&mazes[case]),
        };
        let in_turn = (mazes.len() > 1).then(|| {
            format!(
                "It was given these {} mazes in turn, and failed on number {}.",
                mazes.len(),
                case + 1
            )
        });
        let found = format!("Found in {}{shrinking}.", counted(found.run + 1, "run"));
        let lines = [format!("{name} {detail}"), found].into_iter().chain(advice).chain(in_turn);
        Self { fault, story: lines.collect::<Vec<_>>().join("\n"), mazes, at_fault: case }
    }

    /// How the search failed.
    pub fn fault(&self) -> Fault {
        self.fault
    }

    /// The shrunk maze on which it failed.
    pub fn maze(&self) -> &Maze {
        &self.mazes[self.at_fault]
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.fault, self.story)?;
        self.mazes.iter().try_for_each(|maze| write!(f, "\n\n{}", Literal(maze)))
    }
}

impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Failure {}
