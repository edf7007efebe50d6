//! What `stress stack` can measure, and the figures that it derives from a measurement.

use std::{fmt, hint::black_box, str::FromStr};

use mazebench::{
    Error, MoveOrder, Path,
    generators::Series,
    solvers::Entrant,
    stress::{ParentLinks, Unwinding, measure_stack},
};
use serde::Serialize;

use crate::allocator::peak_heap;

const PAGE: u64 = 4 << 10;
/// Threads are given at least this much, whatever they ask for.
const SMALLEST_STACK: u64 = if cfg!(target_arch = "aarch64") { 128 << 10 } else { 16 << 10 };
/// The stacks that judges and thread libraries commonly give.
const COMMON_STACKS: [u64; 4] = [256 << 10, 1 << 20, 2 << 20, 8 << 20];

#[derive(Clone, Debug)]
pub enum Subject {
    /// A way from parent links to a path.
    Unwinding(Unwinding),
    Solver(Entrant),
    /// The maze's generator.
    Generate,
}

/// What one subject needs on one maze.
#[derive(Clone, Debug, Serialize)]
pub struct StackUse {
    /// The moves in the maze's path, or 0 if it has none.
    pub steps: usize,
    /// `ok` or `stack-overflow`, at the stack that was asked about.
    pub verdict: &'static str,
    /// The smallest stack that is enough.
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

/// The most moves that a stack holds.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct LongestPath {
    pub stack_bytes: u64,
    pub steps: u64,
}

impl Subject {
    pub fn besides_solvers() -> impl Iterator<Item = Self> {
        Unwinding::ALL.map(Self::Unwinding).into_iter().chain([Self::Generate])
    }

    /// Whether an overflow is a finding, rather than a fault of ours.
    pub fn recurses(&self) -> bool {
        matches!(self, Self::Unwinding(Unwinding::Recursive))
    }

    /// Its use of stack and heap on one maze, with a verdict on a stack of `limit` bytes. `None` on a
    /// system where the stack cannot be measured.
    pub fn measure(
        &self,
        series: &Series,
        index: u64,
        limit: u64,
    ) -> Result<Option<StackUse>, Error> {
        let maze = series.maze(index)?;
        let (links, mut recursion_bytes) = (ParentLinks::new(&maze), 0);
        let work = || match self {
            Self::Unwinding(way) => {
                recursion_bytes = links.unwind(*way, black_box(&mut Path::new()))
            }
            Self::Solver(entrant) => {
                _ = black_box(entrant.solver().solve(&maze, MoveOrder::UDLR, &mut Path::new()));
            }
            Self::Generate => drop(black_box(series.maze(index))),
        };
        let (((), heap_bytes), stack_bytes) =
            measure_stack(maze.size().cells(), || peak_heap(work));
        let Some(stack_bytes) = stack_bytes else { return Ok(None) };

        let min_stack_bytes = (stack_bytes as u64).next_multiple_of(PAGE).max(SMALLEST_STACK);
        let (steps, recursion) =
            (mazebench::solve(&maze).map_or(0, |path| path.len()), recursion_bytes as u64);
        let growth = if recursion > 0 { recursion } else { min_stack_bytes - SMALLEST_STACK };
        let bytes_per_step =
            if steps == 0 { 0.0 } else { (growth as f64 / steps as f64 * 10.0).round() / 10.0 };
        let overhead = min_stack_bytes.saturating_sub(recursion);
        let longest = |stack_bytes: u64| LongestPath {
            stack_bytes,
            steps: (stack_bytes.saturating_sub(overhead) as f64 / bytes_per_step) as u64,
        };
        let has_depth = recursion > 0 && steps > 0;
        Ok(Some(StackUse {
            steps,
            verdict: if min_stack_bytes <= limit.max(SMALLEST_STACK) {
                "ok"
            } else {
                "stack-overflow"
            },
            min_stack_bytes,
            is_platform_minimum: min_stack_bytes == SMALLEST_STACK,
            bytes_per_step,
            heap_bytes,
            longest_paths: if has_depth { COMMON_STACKS.map(longest).into() } else { Vec::new() },
        }))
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
