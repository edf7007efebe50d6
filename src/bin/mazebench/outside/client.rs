//! Our side of the protocol, with one running copy of a program.

use std::{
    ops::Range,
    time::{Duration, Instant},
};

use mazebench::{
    Maze, MoveOrder,
    solvers::{Answer, Outcome},
    support::{quoted, units::duration},
};

use super::protocol::{NO_PATH, READY, greeting, maze_layout};
use crate::{
    process::{Breakdown, Dialogue, Program},
    signals::Signal,
};

/// The most bytes in a line that is not a path.
const SHORT_LINE: usize = 4096;
/// A program's clock may tick more coarsely than ours.
const CLOCK_SLACK: Duration = Duration::from_millis(1);

pub(super) struct Client {
    dialogue: Dialogue,
    pub(super) is_canonical: bool,
    request: Vec<u8>,
}

impl Client {
    /// Its stderr goes to ours if it `is_heard`.
    pub(super) fn start(program: &Program, is_heard: bool) -> Result<Self, Breakdown> {
        let mut dialogue = Dialogue::start(program, is_heard, Signal::is_overdue)?;
        let wanted = format!("{:?} or {:?}", greeting(true), greeting(false));
        let greeted = |line: &str| {
            [true, false].into_iter().find(|&is_canonical| line == greeting(is_canonical))
        };
        let is_canonical = expect(&mut dialogue, SHORT_LINE, &wanted, greeted)?;
        Ok(Self { dialogue, is_canonical, request: Vec::new() })
    }

    pub(super) fn load(&mut self, mazes: &[Maze], order: MoveOrder) -> Result<(), Breakdown> {
        self.request.clear();
        self.request.extend(format!("load {} {order}\n", mazes.len()).bytes());
        let layout = maze_layout();
        mazes.iter().for_each(|maze| layout.write(maze, &mut self.request));
        self.dialogue.send(&self.request)?;
        expect(&mut self.dialogue, SHORT_LINE, READY, |line| (line == READY).then_some(()))
    }

    /// Returns the nanoseconds that the program says it took.
    pub(super) fn solve(
        &mut self,
        loaded: &[Maze],
        slice: Range<usize>,
        answers: &mut [Answer],
    ) -> Result<u64, Breakdown> {
        let asked = Instant::now();
        self.dialogue.send(format!("solve {} {}\n", slice.start, slice.len()).as_bytes())?;
        let ns = expect(&mut self.dialogue, SHORT_LINE, "a whole number of nanoseconds", |line| {
            line.parse().ok()
        })?;
        if Duration::from_nanos(ns) > asked.elapsed() + CLOCK_SLACK {
            let (claimed, seen) =
                (duration(ns as f64), duration(asked.elapsed().as_nanos() as f64));
            return Err(Breakdown::Garbled(format!(
                "it claimed {claimed}, but replied within {seen}"
            )));
        }
        for (maze, answer) in loaded[slice].iter().zip(answers) {
            // A wrong path that wanders is still a path, and is judged as one.
            let longest = SHORT_LINE + 4 * maze.size().cells();
            let read =
                |line: &str| if line == NO_PATH { Some(None) } else { line.parse().ok().map(Some) };
            let path = expect(&mut self.dialogue, longest, "moves or NO FOUND", read)?;
            answer.outcome = if path.is_some() { Outcome::Found } else { Outcome::NoPath };
            answer.path = path.unwrap_or_default();
        }
        Ok(ns)
    }

    /// Loads and solves one maze.
    pub(super) fn attempt(&mut self, maze: &Maze, order: MoveOrder) -> Result<(), Breakdown> {
        let mazes = std::slice::from_ref(maze);
        self.load(mazes, order)?;
        self.solve(mazes, 0..1, &mut [Answer::default()]).map(drop)
    }
}

fn expect<T>(
    dialogue: &mut Dialogue,
    longest: usize,
    wanted: &str,
    read: impl Fn(&str) -> Option<T>,
) -> Result<T, Breakdown> {
    let line = String::from_utf8_lossy(dialogue.line(longest)?);
    read(&line)
        .ok_or_else(|| Breakdown::Garbled(format!("expected {wanted}, found {}", quoted(&line))))
}
