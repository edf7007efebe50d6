//! The seam between a race and what it times: "solve this slice, and say how long it took".

use std::{
    any::Any,
    ops::Range,
    panic::{AssertUnwindSafe, catch_unwind},
    slice,
    sync::LazyLock,
    time::Instant,
};

use super::Failure;
use crate::{
    Maze, MoveOrder,
    solvers::{Answer, Counters, Entrant, Isa, Solver},
};

/// Nanoseconds since any fixed moment. Tests pass a made-up one.
pub(super) type Clock = fn() -> u64;

pub(super) fn steady_clock() -> u64 {
    static ORIGIN: LazyLock<Instant> = LazyLock::new(Instant::now);
    ORIGIN.elapsed().as_nanos() as u64
}

/// One instance of a contestant, used by one thread at a time.
pub trait Runner: Send {
    /// Solves some of `mazes`, off the clock, until it is as fast as it will get.
    fn warm_up(&mut self, mazes: &[Maze]);

    /// Takes `mazes` in place of the last ones. This is not timed.
    fn load(&mut self, _mazes: &[Maze]) {}

    /// Solves a slice of the loaded mazes into `answers`, which are blank and as many.
    fn solve(&mut self, loaded: &[Maze], slice: Range<usize>, answers: &mut [Answer]) -> Timing;

    /// As [`Solver::count`].
    fn count(&mut self, _maze: &Maze) -> Option<Counters> {
        None
    }

    /// As [`Solver::scratch_bytes`].
    fn scratch_bytes(&self) -> Option<usize> {
        None
    }
}

/// How one slice went.
#[derive(Debug, Default)]
pub struct Timing {
    /// The time spent solving.
    pub ns: u64,
    /// For each maze that caused a panic, its position in the slice and the message.
    pub panics: Vec<(usize, String)>,
    /// Why there are no answers, now or for the rest of the race.
    pub stop: Option<Stop>,
}

/// How an outside program ended its race early.
#[derive(Clone, Debug)]
pub struct Stop {
    /// What kind of end it was.
    pub failure: Failure,
    /// A clause about it, such as `it was silent for 30s`.
    pub detail: String,
    /// The maze that causes it, if one does.
    pub culprit: Option<Maze>,
}

/// A solver is warm after this long, which is time enough to size its buffers.
const WARM_UP_NS: u64 = 100_000;
const FEWEST_WARM_UP_MAZES: usize = 4;
/// Beyond this many cells a search takes seconds, and allocating is nothing beside it.
const MOST_WARM_UP_CELLS: usize = 1 << 24;

/// A [`Solver`] in this process.
pub(super) struct SolverRunner {
    entrant: Entrant,
    isa: Isa,
    order: MoveOrder,
    clock: Clock,
    /// `None` until it is needed, and after a panic, which may have left it in any state.
    solver: Option<Box<dyn Solver>>,
}

impl SolverRunner {
    pub(super) fn new(entrant: Entrant, isa: Isa, order: MoveOrder, clock: Clock) -> Self {
        Self { entrant, isa, order, clock, solver: None }
    }

    /// Runs `work` on the solver, and turns a panic into its message.
    fn guarded<T>(&mut self, work: impl FnOnce(&mut dyn Solver) -> T) -> Result<T, String> {
        let make = || self.entrant.solver_on(self.isa);
        let done =
            catch_unwind(AssertUnwindSafe(|| work(&mut **self.solver.get_or_insert_with(make))));
        done.map_err(|payload: Box<dyn Any + Send>| {
            self.solver = None;
            let text = payload.downcast_ref::<String>().map(String::as_str);
            text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("a panic").to_owned()
        })
    }

    fn time(&mut self, mazes: &[Maze], answers: &mut [Answer]) -> Result<u64, String> {
        let (order, clock) = (self.order, self.clock);
        self.guarded(|solver| {
            let began = clock();
            solver.solve_batch(mazes, order, answers);
            clock() - began
        })
    }

    /// Solves each maze alone, with a new solver, to learn which of them cause a panic.
    fn find_panics(&mut self, mazes: &[Maze], answers: &mut [Answer]) -> Vec<(usize, String)> {
        let alone =
            mazes.iter().zip(answers).enumerate().filter_map(|(position, (maze, answer))| {
                self.solver = None;
                answer.reset();
                Some((position, self.time(slice::from_ref(maze), slice::from_mut(answer)).err()?))
            });
        alone.collect()
    }
}

impl Runner for SolverRunner {
    fn warm_up(&mut self, mut mazes: &[Maze]) {
        let (mut batch, mut spent) = (FEWEST_WARM_UP_MAZES, 0);
        while spent < WARM_UP_NS && !mazes.is_empty() {
            let next = mazes.split_off(..batch.min(mazes.len())).unwrap_or_default();
            if next.iter().any(|maze| maze.size().cells() > MOST_WARM_UP_CELLS) {
                return;
            }
            // A panic here comes again on the clock, where it is traced to its maze.
            let Ok(ns) = self.time(next, &mut vec![Answer::default(); next.len()]) else { return };
            (batch, spent) = (2 * batch, spent + ns);
        }
    }

    fn solve(&mut self, loaded: &[Maze], slice: Range<usize>, answers: &mut [Answer]) -> Timing {
        let mazes = &loaded[slice];
        match self.time(mazes, answers) {
            Ok(ns) => Timing { ns, ..Timing::default() },
            Err(message) => {
                let mut panics = self.find_panics(mazes, answers);
                let unplaced =
                    || format!("{message} (in the batch that begins here; no maze does it alone)");
                panics.extend(panics.is_empty().then(|| (0, unplaced())));
                Timing { panics, ..Timing::default() }
            }
        }
    }

    fn count(&mut self, maze: &Maze) -> Option<Counters> {
        let order = self.order;
        self.guarded(|solver| solver.count(maze, order)).ok()?
    }

    fn scratch_bytes(&self) -> Option<usize> {
        self.solver.as_ref()?.scratch_bytes()
    }
}

#[cfg(test)]
mod tests {
    use std::{thread, time::Duration};

    #[test]
    fn the_clock_counts_nanoseconds() {
        let began = super::steady_clock();
        thread::sleep(Duration::from_millis(1));
        assert!(super::steady_clock() - began >= 1_000_000);
    }
}
