//! How much stack something needs. An overflow aborts a Rust process and cannot be caught, so each
//! try is a child process, which runs its subject on a thread with the stack in question.

use std::{fmt, hint::black_box, io, process::Command, str::FromStr};

use mazebench::{Error, MoveOrder, Path, generators::Series, solvers::Entrant};
use serde::{Deserialize, Serialize};

use super::unwind::{Links, Unwinding};

const PAGE: u64 = 4 << 10;
/// Threads are given at least this much, whatever they ask for.
const SMALLEST_STACK: u64 = if cfg!(all(target_os = "linux", target_arch = "aarch64")) {
    128 << 10
} else if cfg!(windows) {
    64 << 10
} else {
    16 << 10
};
/// The stacks that judges and thread libraries commonly give.
pub const COMMON_STACKS: [u64; 4] = [256 << 10, 1 << 20, 2 << 20, 8 << 20];

/// Something whose stack can be measured.
#[derive(Clone, Debug)]
pub enum Subject {
    /// A way from parent links to a path.
    Unwinding(Unwinding),
    /// A solver.
    Solver(Entrant),
    /// The maze's generator.
    Generate,
}

impl Subject {
    /// The subjects that are not solvers.
    pub fn besides_solvers() -> impl Iterator<Item = Self> {
        Unwinding::ALL.map(Self::Unwinding).into_iter().chain([Self::Generate])
    }

    /// Whether an overflow is a finding, rather than a fault of ours.
    pub fn recurses(&self) -> bool {
        matches!(self, Self::Unwinding(Unwinding::Recursive))
    }

    /// Does what is not to be measured, and returns what is. That returns the bytes by which it
    /// recursed.
    pub fn prepare(
        self,
        series: Series,
        index: u64,
    ) -> Result<Box<dyn FnOnce() -> usize + Send>, Error> {
        let maze = series.maze(index)?;
        Ok(match self {
            Self::Unwinding(way) => {
                let links = Links::new(&maze);
                Box::new(move || links.unwind(way, black_box(&mut Path::new())))
            }
            Self::Solver(entrant) => Box::new(move || {
                let _ = black_box(entrant.solver().solve(&maze, MoveOrder::UDLR, &mut Path::new()));
                0
            }),
            Self::Generate => Box::new(move || {
                drop(black_box(series.maze(index)));
                0
            }),
        })
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unwinding(way) => way.fmt(f),
            Self::Solver(entrant) => f.pad(entrant.name()),
            Self::Generate => f.pad("generate"),
        }
    }
}

impl FromStr for Subject {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::besides_solvers()
            .find(|subject| subject.to_string() == name)
            .map_or_else(|| name.parse().map(Self::Solver), Ok)
            .map_err(|error| {
                Error::Invalid(format!(
                    "a subject is recursive, stack, iterative, generate or a solver: {error}"
                ))
            })
    }
}

/// What a child prints if it survives.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Survival {
    /// The most heap that the subject held at once.
    pub heap_bytes: usize,
    /// The stack that its recursion took.
    pub recursion_bytes: usize,
}

/// What one subject needs on one maze.
#[derive(Clone, Debug, Serialize)]
pub struct StackUse {
    /// The moves in the maze's path, or 0 if it has none.
    pub steps: usize,
    /// `ok` or `stack-overflow`, at the stack that was asked about.
    pub verdict: &'static str,
    /// The smallest stack that survives.
    pub min_stack_bytes: u64,
    /// Whether that is merely the smallest stack that a thread can have.
    pub is_platform_minimum: bool,
    /// The size of a frame if it recurses, or else the stack beyond that minimum over the steps.
    pub bytes_per_step: f64,
    /// The most heap held at once.
    pub heap_bytes: usize,
    /// If it recurses, the longest path that each of the common stacks holds.
    pub longest_paths: Vec<LongestPath>,
}

/// The path length at which a stack gives out.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct LongestPath {
    /// The stack.
    pub stack_bytes: u64,
    /// The most moves.
    pub steps: u64,
}

/// Measures a subject. `child` makes the command that runs it on a stack of so many bytes.
pub fn measure(child: impl Fn(u64) -> Command, stack: u64, steps: usize) -> io::Result<StackUse> {
    let verdict = if try_stack(child(stack))?.is_some() { "ok" } else { "stack-overflow" };
    let (mut too_small, mut enough) = (SMALLEST_STACK - PAGE, SMALLEST_STACK);
    let survival = loop {
        match try_stack(child(enough))? {
            Some(survival) => break survival,
            None => (too_small, enough) = (enough, enough * 4),
        }
    };
    let min_stack_bytes =
        smallest_stack(too_small, enough, |stack| Ok(try_stack(child(stack))?.is_some()))?;

    let recursion = survival.recursion_bytes as u64;
    let growth = if recursion > 0 { recursion } else { min_stack_bytes - SMALLEST_STACK };
    let bytes_per_step =
        if steps == 0 { 0.0 } else { (growth as f64 / steps as f64 * 10.0).round() / 10.0 };
    let overhead = min_stack_bytes.saturating_sub(recursion);
    let longest = |stack_bytes: u64| LongestPath {
        stack_bytes,
        steps: (stack_bytes.saturating_sub(overhead) as f64 / bytes_per_step) as u64,
    };
    Ok(StackUse {
        steps,
        verdict,
        min_stack_bytes,
        is_platform_minimum: min_stack_bytes == SMALLEST_STACK,
        bytes_per_step,
        heap_bytes: survival.heap_bytes,
        longest_paths: if recursion > 0 && steps > 0 {
            COMMON_STACKS.map(longest).into()
        } else {
            Vec::new()
        },
    })
}

/// Bisects to a page, or to a thousandth of a large stack.
pub fn smallest_stack(
    mut too_small: u64,
    mut enough: u64,
    mut survives: impl FnMut(u64) -> io::Result<bool>,
) -> io::Result<u64> {
    while enough - too_small > PAGE.max(enough / 1024) {
        let middle = too_small.midpoint(enough).next_multiple_of(PAGE).min(enough - 1);
        *(if survives(middle)? { &mut enough } else { &mut too_small }) = middle;
    }
    Ok(enough)
}

/// `None` is an overflow. Any other death is an error, so that it cannot pass for one.
fn try_stack(mut child: Command) -> io::Result<Option<Survival>> {
    let output = child.output()?;
    let stderr = String::from_utf8_lossy(&output.stderr);
    if output.status.success() {
        Ok(Some(serde_json::from_slice(&output.stdout)?))
    } else if stderr.contains("has overflowed its stack") {
        Ok(None)
    } else {
        Err(io::Error::other(format!(
            "the probe died, but not of a stack overflow ({}): {}",
            output.status,
            stderr.trim()
        )))
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn shell(script: String) -> Command {
        let mut command = Command::new("sh");
        command.args(["-c", &script]);
        command
    }

    #[test]
    fn bisection_finds_a_planted_need() {
        let child = |stack| {
            shell(match stack >= 300 << 10 {
                true => r#"echo '{"heap_bytes": 7, "recursion_bytes": 288000}'"#.to_owned(),
                false => "echo 'thread has overflowed its stack' >&2; exit 134".to_owned(),
            })
        };
        let need = measure(child, 256 << 10, 6000).unwrap();
        assert_eq!(
            (need.verdict, need.min_stack_bytes, need.bytes_per_step),
            ("stack-overflow", 300 << 10, 48.0)
        );
        assert_eq!(need.longest_paths[0].steps, 5061);
    }

    #[test]
    fn another_death_is_not_taken_for_an_overflow() {
        let error = measure(|_| shell("kill -KILL $$".to_owned()), 1 << 20, 1).unwrap_err();
        assert!(error.to_string().contains("not of a stack overflow"));
    }
}
