//! A program as one more kind of runner.

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use mazebench::{
    Maze, MoveOrder,
    race::{Contestant, Runner, Stop, Timing},
    solvers::Answer,
};

use super::{Outsider, blame::blame, client::Client, clock::check_clock};
use crate::{
    console,
    process::{Breakdown, Limits, Program},
};

/// Where a process's buffers happen to lie changes its speed, so each process is only one sample.
const FEWEST_PROCESSES: usize = 8;
/// A long race needs new samples. So a process is replaced once it has been timed for this many times
/// what it took to start and warm.
const USE_PER_START: u32 = 4;
/// A JIT compiler works in stages, with lulls between. So a process is warm only when its share of
/// this has passed, and three times as long as it took to make its last gain.
const LEAST_WARM_UP: Duration = Duration::from_millis(800);
const MOST_WARM_UP: Duration = Duration::from_secs(3);
const SETTLED_AFTER: u32 = 3;
const LEAST_GAIN: f64 = 1.05;
/// Enough mazes to take most branches of a search, as far as they fit in this many cells.
const WARM_UP_MAZES: usize = 32;
const WARM_UP_CELLS: usize = 1 << 20;
/// A thread keeps its idle processes, unless the program has this many, or its mazes are large.
const MOST_KEPT: usize = 64;

/// What all the processes of a program share. The first to fail ends the race of all.
struct Shared {
    /// One for each placement.
    programs: Vec<Program>,
    stop: OnceLock<Stop>,
    /// Each live process holds a clone, so that they can be counted.
    alive: Arc<()>,
}

/// Starts the program once, to see that it can be, and what it promises.
pub fn entry(outsider: &Outsider, timeout: Duration) -> Result<Contestant> {
    let program = |words: &Vec<String>| Program {
        command: words.iter().map(Into::into).collect(),
        folder: outsider.folder.clone(),
        limits: Limits::inherited(timeout),
    };
    let shared = Arc::new(Shared {
        programs: outsider.commands.iter().map(program).collect(),
        stop: OnceLock::new(),
        alive: Arc::default(),
    });
    let (first, for_runners) = (&shared.programs[0], shared.clone());
    let mut entry = Contestant::new(&outsider.name, move |order| {
        let shared = for_runners.clone();
        Box::new(ProgramRunner {
            shared,
            order,
            placement: 0,
            clients: BTreeMap::new(),
            lives: BTreeMap::new(),
        })
    });
    entry.commands = outsider.commands.iter().map(console::shell_line).collect();
    (entry.placements, entry.processes) = (outsider.commands.len(), Some(shared.processes()));
    match Client::start(first, true) {
        Ok(client) => {
            entry.is_canonical = client.is_canonical;
            if entry.placements == 1 {
                entry.placements = client.placements.unwrap_or(1);
            }
        }
        Err(Breakdown::System(error)) => return Err(error).with_context(|| outsider.name.clone()),
        Err(breakdown) => {
            let stop = blame(first, breakdown, &[], MoveOrder::UDLR);
            let detail = format!("before its greeting, {}", stop.detail);
            shared.stop.get_or_init(|| Stop { detail, ..stop });
        }
    }
    Ok(entry)
}

impl Shared {
    /// How many processes to run. Each placement's program gets the same number of them.
    fn processes(&self) -> usize {
        FEWEST_PROCESSES.next_multiple_of(self.programs.len())
    }

    fn warm_up(&self, client: &mut Client, mazes: &[Maze]) -> Result<(), Breakdown> {
        let mut answers = vec![Answer::default(); mazes.len()];
        let least = LEAST_WARM_UP / self.processes() as u32;
        let (began, mut until, mut best_ns) = (Instant::now(), least, u64::MAX);
        while began.elapsed() < until {
            let ns = client.solve(mazes, &mut answers)?.counted_ns();
            if ns as f64 * LEAST_GAIN < best_ns as f64 {
                (best_ns, until) =
                    (ns, (began.elapsed() * SETTLED_AFTER).clamp(least, MOST_WARM_UP));
            }
        }
        Ok(())
    }
}

struct ProgramRunner {
    shared: Arc<Shared>,
    order: MoveOrder,
    placement: usize,
    /// By the number of the process.
    clients: BTreeMap<usize, (Client, Arc<()>)>,
    /// How much longer each process is to be timed before it is replaced.
    lives: BTreeMap<usize, Duration>,
}

impl ProgramRunner {
    fn process(&self) -> usize {
        self.placement % self.shared.processes()
    }

    /// Loads `mazes` and does `work` on them, unless the program has stopped or stops now.
    fn unless_stopped<T>(
        &mut self,
        mazes: &[Maze],
        work: impl FnOnce(&Shared, &mut Client) -> Result<T, Breakdown>,
    ) -> Result<T, Stop> {
        let (shared, process) = (&*self.shared, self.process());
        if let Some(stop) = shared.stop.get() {
            self.clients.clear();
            return Err(stop.clone());
        }
        let program = &shared.programs[process % shared.programs.len()];
        let kept = self.clients.remove(&process).map(|(client, _)| client);
        let done = kept.map_or_else(|| Client::start(program, true), Ok).and_then(|mut client| {
            client.load(mazes, self.order, self.placement)?;
            Ok((work(shared, &mut client)?, client))
        });
        let (done, client) = done.map_err(|breakdown| {
            shared.stop.get_or_init(|| blame(program, breakdown, mazes, self.order)).clone()
        })?;
        self.clients.insert(process, (client, shared.alive.clone()));
        Ok(done)
    }
}

impl Runner for ProgramRunner {
    fn warm_up(&mut self, placement: usize, mazes: &[Maze]) {
        self.placement = placement;
        let (process, began) = (self.process(), Instant::now());
        if self.lives.get(&process).is_some_and(Duration::is_zero) {
            self.clients.remove(&process);
        } else if self.clients.contains_key(&process) {
            return;
        }
        let cells =
            mazes.iter().take(WARM_UP_MAZES).map(|maze| maze.size().cells()).max().unwrap_or(1);
        if cells > WARM_UP_CELLS || Arc::strong_count(&self.shared.alive) > MOST_KEPT {
            self.clients.clear();
        }
        let mazes = &mazes[..(WARM_UP_CELLS / cells).clamp(1, WARM_UP_MAZES).min(mazes.len())];
        // A failure here is reported by the next `solve`.
        let order = self.order;
        let _ = self.unless_stopped(mazes, |shared, client| {
            shared.warm_up(client, mazes)?;
            check_clock(client, mazes, order)
        });
        self.lives.insert(process, began.elapsed() * USE_PER_START);
    }

    fn solve(&mut self, mazes: &[Maze], answers: &mut [Answer]) -> Timing {
        let timed = self.unless_stopped(mazes, |_, client| client.time(mazes, answers));
        let timing = timed.unwrap_or_else(|stop| Timing { stop: Some(stop), ..Timing::default() });
        let life = self.lives.entry(self.process()).or_default();
        *life = life.saturating_sub(Duration::from_nanos(timing.ns));
        timing
    }
}
