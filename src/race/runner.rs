//! The seam between a race and what it times: "solve this slice, and say how long it took".

use std::{hint::black_box, ptr};

use super::clock::Clock;
use crate::{
    Grid, Maze, MoveOrder,
    solvers::{
        Answer, Counters, Entrant, Isa, Panic, Solver,
        guard::{catch_panic, trace_panic},
    },
    verify::Fault,
};

/// An entrant at work on one thread.
pub trait Runner: Send {
    /// Switches to this placement of the entrant's code, modulo the number that it has. Then solves some of
    /// `mazes`, off the clock, until it is as fast as it will get.
    fn warm_up(&mut self, placement: usize, mazes: &[Maze]);

    /// Solves `mazes` into `answers`, which holds one blank answer for each.
    fn solve(&mut self, mazes: &[Maze], answers: &mut [Answer]) -> Timing;

    /// As [`Solver::count`].
    fn count(&mut self, _maze: &Maze) -> Option<Counters> {
        None
    }

    /// The most that [`Solver::scratch_bytes`] has been.
    fn scratch_bytes(&self) -> Option<usize> {
        None
    }
}

/// How one slice went.
#[derive(Debug, Default)]
pub struct Timing {
    /// The time spent solving.
    pub ns: u64,
    /// How much of that it waited for a core.
    pub waited_ns: u64,
    /// For each maze that caused a panic, its position in the slice and that panic.
    pub panics: Vec<(usize, Panic)>,
    /// Why there are no answers, now or for the rest of the race.
    pub stop: Option<Stop>,
}

/// How an outside program ended its race early.
#[derive(Clone, Debug)]
pub struct Stop {
    /// What kind of end it was.
    pub failure: Fault,
    /// A clause about it, such as `it was silent for 30s`.
    pub detail: String,
    /// The maze that causes it, if one does.
    pub culprit: Option<Maze>,
}

/// After another solver has had the core, this long restores its caches and wakes its vector units.
const WARM_UP_NS: u64 = 60_000;
/// Beside a maze that takes this long, a cold core costs nothing.
const LONG_MAZE_NS: u64 = 1_000_000;
/// A new solver sizes its buffers on at least this many mazes.
const FEWEST_FIRST_MAZES: usize = 4;
/// Beyond this many cells a search takes seconds, and allocating is nothing beside it.
const MOST_WARM_UP_CELLS: usize = 1 << 24;
/// Where a solver's buffers happen to lie changes its speed, so no one instance may decide a race.
/// Each is replaced once it has been timed for this many times what it cost to start.
const USE_PER_START: u64 = 8;

/// A [`Solver`] in this process.
pub(super) struct SolverRunner {
    entrant: Entrant,
    isa: Isa,
    order: MoveOrder,
    clock: Clock,
    /// `None` until it is needed, and after a panic, which may have left it in any state.
    solver: Option<Box<dyn Solver>>,
    placement: usize,
    /// How much longer this solver is to be timed before it is replaced.
    life_ns: u64,
    last_ns_per_maze: u64,
    most_bytes: Option<usize>,
}

impl SolverRunner {
    pub(super) fn new(entrant: Entrant, isa: Isa, order: MoveOrder, clock: Clock) -> Self {
        let (placement, life_ns, last_ns_per_maze) = (0, 0, 0);
        Self {
            entrant,
            isa,
            order,
            clock,
            solver: None,
            placement,
            life_ns,
            last_ns_per_maze,
            most_bytes: None,
        }
    }

    /// Runs `work` on the solver, and catches a panic.
    fn guarded<T>(
        &mut self,
        work: impl FnOnce(&Entrant, &mut dyn Solver) -> T,
    ) -> Result<T, Panic> {
        let make = || self.entrant.solver_on(self.isa);
        let done = catch_panic(|| work(&self.entrant, &mut **self.solver.get_or_insert_with(make)));
        done.inspect_err(|_| self.solver = None)
    }

    /// Solves `mazes`, with only the search on the clock.
    fn time(&mut self, mazes: &[Maze], answers: &mut [Answer]) -> Result<Timing, Panic> {
        let (order, Clock { now, waited }, placement) = (self.order, self.clock, self.placement);
        let mut timing = Timing::default();
        self.guarded(|entrant, solver| {
            solver.place(placement);
            entrant.solve_measured(solver, mazes, order, answers, &mut |search| {
                let (asked, waited_before) = (now(), waited());
                let began = now();
                search();
                let ns = now() - began;
                // The thread may well lose its core while it reads the wait. Such time is not the solver's.
                let (all_waits, off_clock) =
                    (waited().saturating_sub(waited_before), now() - asked - ns);
                (timing.ns, timing.waited_ns) = (ns, all_waits.saturating_sub(off_clock).min(ns));
            });
        })?;
        Ok(timing)
    }
}

impl Runner for SolverRunner {
    fn warm_up(&mut self, placement: usize, mut mazes: &[Maze]) {
        self.placement = placement;
        // While the old solver lives, the new one cannot be given the same addresses.
        let _old = self.solver.take_if(|_| self.life_ns == 0);
        let (is_new, began) = (self.solver.is_none(), (self.clock.now)());
        if !is_new && self.last_ns_per_maze > LONG_MAZE_NS {
            return;
        }
        let (mut batch, mut spent) = (if is_new { FEWEST_FIRST_MAZES } else { 1 }, 0);
        while spent < WARM_UP_NS && !mazes.is_empty() {
            let next = mazes.split_off(..batch.min(mazes.len())).unwrap_or_default();
            if next.iter().any(|maze| maze.size().cells() > MOST_WARM_UP_CELLS) {
                self.life_ns = u64::MAX;
                return;
            }
            // A panic here comes again on the clock, where it is traced to its maze.
            let Ok(timing) = self.time(next, &mut vec![Answer::default(); next.len()]) else {
                return;
            };
            (batch, spent) = (2 * batch, spent + timing.ns);
        }
        if is_new {
            self.life_ns = USE_PER_START * ((self.clock.now)() - began);
        }
    }

    fn solve(&mut self, mazes: &[Maze], answers: &mut [Answer]) -> Timing {
        fetch(mazes);
        match self.time(mazes, answers) {
            Ok(timing) => {
                self.life_ns = self.life_ns.saturating_sub(timing.ns);
                self.last_ns_per_maze = (timing.ns - timing.waited_ns) / mazes.len() as u64;
                let bytes = self.guarded(|_, solver| solver.scratch_bytes());
                self.most_bytes = self.most_bytes.max(bytes.unwrap_or(None));
                timing
            }
            Err(panic) => {
                let panics = trace_panic(panic, mazes, answers, |maze, answer| {
                    self.solver = None;
                    self.time(maze, answer).map(drop)
                });
                Timing { panics, ..Timing::default() }
            }
        }
    }

    fn count(&mut self, maze: &Maze) -> Option<Counters> {
        let order = self.order;
        self.guarded(|_, solver| solver.count(maze, order)).ok()?
    }

    fn scratch_bytes(&self) -> Option<usize> {
        self.most_bytes
    }
}

/// Brings the mazes into the cache. Otherwise the first entrant to meet them would pay for all.
fn fetch(mazes: &[Maze]) {
    for sharing in mazes.chunk_by(|one, other| ptr::eq(one.grid(), other.grid())) {
        let lines = sharing[0].grid().words().iter().step_by(Grid::WORDS_PER_CACHE_LINE);
        black_box(lines.fold(0, |all, word| all | word));
    }
}
