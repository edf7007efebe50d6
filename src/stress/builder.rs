//! A stress test of an entrant.

use std::{
    convert::Infallible,
    sync::{Mutex, PoisonError},
    time::Duration,
};

use rayon::ThreadPoolBuilder;

use super::{
    Case, Counterexample, Failure, Plan, Report,
    domain::AnyMaze,
    trial::{Trial, Wrong},
};
use crate::{
    Error, Size,
    generators::Series,
    solvers::{
        Entrant,
        guard::{USUAL_STACK, ample_stack},
    },
    verify::Fault,
};

const USUAL_SIDE: usize = 100;
/// The default time for one input is this, with so much more for each of its cells. It is generous,
/// as a debug build on a busy machine must not be taken for a search that never ends.
const LEAST_TIMEOUT: Duration = Duration::from_secs(10);
const TIMEOUT_PER_CELL: Duration = Duration::from_micros(100);
const SHRINK_TIME: Duration = Duration::from_secs(3);
/// An overflow is shrunk only to this far past the limit, so that the maze still overflows a real
/// stack when the search is called from a slightly shallower place.
const STACK_MARGIN: usize = 16 << 10;

/// A test of whether a search is right, and whether it overflows its stack or its queue.
///
/// It runs the search on about 2,500 mazes: small ones first, then edge shapes and growing sizes, and
/// last every workload at full size, with the longest path and the widest frontier among them. It
/// shrinks the first maze on which the search fails. A panic is a failure too.
///
/// ```
/// use mazebench::{Maze, solvers::Entrant, stress::Stress};
///
/// // This search keeps its length in a byte.
/// let length = |maze: &Maze| Some(mazebench::solve(maze)?.len() as u8 as usize);
/// let failure = Stress::new(Entrant::from_fn("mine", Maze::clone, length)).run().unwrap_err();
/// assert_eq!(mazebench::solve(failure.maze()).unwrap().len(), 256);
/// ```
///
/// The stack is [measured](super::measure_stack) and not overflowed, so a deep recursion does not
/// abort your tests. Only a recursion that never ends does that. Frames are larger in a debug build,
/// so test with `--release` to learn what a release build needs.
#[derive(Clone, Debug)]
#[must_use]
pub struct Stress {
    entrant: Entrant,
    size: Size,
    stack: usize,
    seed: u64,
    timeout: Option<Duration>,
    shrink_time: Duration,
}

impl Stress {
    /// A test of `entrant` with the default settings.
    pub fn new(entrant: Entrant) -> Self {
        let size = Size::new(USUAL_SIDE, USUAL_SIDE).expect("it is within the limits");
        Self {
            entrant,
            size,
            stack: USUAL_STACK,
            seed: Series::DEFAULT_SEED,
            timeout: None,
            shrink_time: SHRINK_TIME,
        }
    }

    /// Sets the size of the largest mazes. By default it is 100x100.
    pub fn size(self, size: Size) -> Self {
        Self { size, ..self }
    }

    /// Sets the stack that the search may use, in bytes. By default it is 2 MiB, as a Rust thread has.
    pub fn stack(self, bytes: usize) -> Self {
        Self { stack: bytes, ..self }
    }

    /// Sets the seed of the mazes. The same seed always gives the same test.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets how long the search may take for one run, which has up to four mazes. By default that is
    /// 10 seconds, and one more for every 10,000 cells. A search that takes longer cannot be stopped,
    /// so it is reported at once, and left running until the process ends.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Sets how long a failing maze is shrunk for, at most. By default that is 3 seconds.
    pub fn shrink_time(self, shrink_time: Duration) -> Self {
        Self { shrink_time, ..self }
    }

    /// Runs the test, on all cores.
    ///
    /// # Errors
    ///
    /// The first failure, shrunk.
    ///
    /// # Panics
    ///
    /// If the system refuses to start a thread.
    pub fn run(&self) -> Result<Report, Failure> {
        // Our threads wait for the search. If it used the same pool, it would wait for them in turn.
        let pool = ThreadPoolBuilder::new().build().expect("the system refused a thread");
        pool.install(|| self.run_plan()).expect("any maze can be drawn at any size")
    }

    fn run_plan(&self) -> Result<Result<Report, Failure>, Error> {
        let mut plan = Plan::new(&AnyMaze, self.size);
        plan.seed = self.seed;
        let ample_stack = ample_stack(self.size.cells(), self.stack);
        let run = |cases: &[Case]| {
            let cells: usize = cases.iter().map(|case| case.maze.size().cells()).sum();
            let timeout = self.timeout.unwrap_or(LEAST_TIMEOUT + TIMEOUT_PER_CELL * cells as u32);
            Trial { entrant: self.entrant.clone(), stack_limit: self.stack, ample_stack, timeout }
                .run(cases)
        };

        let report = Mutex::new(Report {
            name: self.entrant.name().to_owned(),
            mazes: 0,
            largest: self.size,
            stack_bytes: Some(0),
            stack_limit: self.stack,
        });
        let found = plan.first_failure(0, |cases| {
            let passed = run(cases).map(|stack_bytes| {
                let mut report = report.lock().unwrap_or_else(PoisonError::into_inner);
                report.mazes += cases.len() as u64;
                report.stack_bytes = report.stack_bytes.zip(stack_bytes).map(|(a, b)| a.max(b));
            });
            Ok::<_, Error>(passed.err())
        })?;
        let Some(found) = found else {
            return Ok(Ok(report.into_inner().unwrap_or_else(PoisonError::into_inner)));
        };
        Ok(Err(Failure::new(self.entrant.name(), self.shrunk(&plan, found, run))))
    }

    fn shrunk(
        &self,
        plan: &Plan,
        found: Counterexample<Wrong>,
        run: impl Fn(&[Case]) -> Result<Option<usize>, Wrong> + Sync,
    ) -> Counterexample<Wrong> {
        let (fault, stack_bytes) = (found.failure.fault, found.failure.stack_bytes);
        let least_stack = match fault {
            // Each try would leave another thread running.
            Fault::Timeout => return found,
            Fault::StackOverflow => stack_bytes.min(Some(self.stack.saturating_add(STACK_MARGIN))),
            _ => None,
        };
        let is_alike = |wrong: &Wrong| wrong.fault == fault && wrong.stack_bytes >= least_stack;
        let test = |cases: &[Case]| Ok::<_, Infallible>(run(cases).err().filter(is_alike));
        let Ok(shrunk) = plan.shrink(found, self.shrink_time, test);
        shrunk
    }
}
