//! A program as one more kind of runner.

use std::{
    ops::Range,
    sync::{Arc, OnceLock},
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use mazebench::{
    Maze, MoveOrder,
    race::{Race, Runner, Stop, Timing},
    solvers::Answer,
};

use super::{Outsider, blame::blame, client::Client};
use crate::process::{Breakdown, Limits, Program};

/// A JIT compiler works in stages, with lulls between. So a program is warm only when this long has
/// passed, and three times as long as it took to make its last gain.
const WARM_UP: Range<Duration> = Duration::from_millis(200)..Duration::from_secs(3);
const SETTLED_AFTER: u32 = 3;
const LEAST_GAIN: f64 = 1.05;
/// Enough mazes to take most branches of a search, as far as they fit in this many cells.
const WARM_UP_MAZES: usize = 32;
const WARM_UP_CELLS: usize = 1 << 20;

/// What all the copies of a program share. The first to fail ends the race of all.
struct Shared {
    program: Program,
    stop: OnceLock<Stop>,
}

/// Starts the program once, to see that it can be, and what it promises.
pub fn enter(race: Race, outsider: &Outsider, timeout: Duration) -> Result<Race> {
    let command = outsider.command.iter().map(Into::into).collect();
    let shared = Arc::new(Shared {
        program: Program { command, limits: Limits::inherited(timeout) },
        stop: OnceLock::new(),
    });
    let is_canonical = match Client::start(&shared.program, true) {
        Ok(client) => client.is_canonical,
        Err(Breakdown::System(error)) => return Err(error).with_context(|| outsider.name.clone()),
        Err(breakdown) => {
            let stop = blame(&shared.program, breakdown, &[], MoveOrder::UDLR);
            shared.stop.get_or_init(|| Stop {
                detail: format!("before its greeting, {}", stop.detail),
                ..stop
            });
            true
        }
    };
    let start =
        move |order| Box::new(ProgramRunner { shared: shared.clone(), order, client: None }) as _;
    Ok(race.with_runner(&outsider.name, is_canonical, start))
}

struct ProgramRunner {
    shared: Arc<Shared>,
    order: MoveOrder,
    /// `None` until it is needed.
    client: Option<Client>,
}

impl ProgramRunner {
    /// Does `work` on `mazes`, unless the program has stopped or stops now.
    fn unless_stopped<T>(
        &mut self,
        mazes: &[Maze],
        work: impl FnOnce(&mut Client) -> Result<T, Breakdown>,
    ) -> Result<T, Stop> {
        let (Shared { program, stop }, client) = (&*self.shared, self.client.take());
        if let Some(stop) = stop.get() {
            return Err(stop.clone());
        }
        let started = client.map_or_else(|| Client::start(program, true), Ok);
        let done = started.and_then(|mut client| Ok((work(&mut client)?, client)));
        let (done, client) = done.map_err(|breakdown| {
            stop.get_or_init(|| blame(program, breakdown, mazes, self.order)).clone()
        })?;
        self.client = Some(client);
        Ok(done)
    }
}

// A failure while warming up or loading is reported by the next `solve`.
impl Runner for ProgramRunner {
    fn warm_up(&mut self, mazes: &[Maze]) {
        let cells =
            mazes.iter().take(WARM_UP_MAZES).map(|maze| maze.size().cells()).max().unwrap_or(1);
        let mazes = &mazes[..(WARM_UP_CELLS / cells).clamp(1, WARM_UP_MAZES).min(mazes.len())];
        let order = self.order;
        let _ = self.unless_stopped(mazes, |client| {
            client.load(mazes, order)?;
            let mut answers = vec![Answer::default(); mazes.len()];
            let (began, mut best, mut until) = (Instant::now(), f64::INFINITY, WARM_UP.start);
            while began.elapsed() < until {
                let ns = client.solve(mazes, 0..mazes.len(), &mut answers)? as f64;
                if ns * LEAST_GAIN < best {
                    (best, until) =
                        (ns, (began.elapsed() * SETTLED_AFTER).clamp(WARM_UP.start, WARM_UP.end));
                }
            }
            Ok(())
        });
    }

    fn load(&mut self, mazes: &[Maze]) {
        let order = self.order;
        let _ = self.unless_stopped(mazes, |client| client.load(mazes, order));
    }

    fn solve(&mut self, loaded: &[Maze], slice: Range<usize>, answers: &mut [Answer]) -> Timing {
        match self
            .unless_stopped(&loaded[slice.clone()], |client| client.solve(loaded, slice, answers))
        {
            Ok(ns) => Timing { ns, ..Timing::default() },
            Err(stop) => Timing { stop: Some(stop), ..Timing::default() },
        }
    }
}
