//! Our side of the protocol, with one running copy of a program.

use std::{
    fs,
    time::{Duration, Instant},
};

use mazebench::{
    Maze, MoveOrder, Path,
    formats::{Format, Layout},
    race::Timing,
    solvers::{Answer, Outcome},
    support::{
        protocol::{NO_PATH, READY, greeting},
        quoted,
    },
};
use procfs_core::{FromRead, process::Schedstat};

use super::{MOST_PLACEMENTS, clock::Times};
use crate::process::{Breakdown, Dialogue, Program};

/// The most bytes in a line that is not a path.
const SHORT_LINE: usize = 4096;

pub(super) struct Client {
    dialogue: Dialogue,
    pub(super) is_canonical: bool,
    /// The copies of its search that this one process holds, if it said.
    pub(super) placements: Option<usize>,
    request: Vec<u8>,
}

impl Client {
    /// Its stderr goes to ours if it `is_heard`.
    pub(super) fn start(program: &Program, is_heard: bool) -> Result<Self, Breakdown> {
        let mut dialogue = Dialogue::start(program, is_heard)?;
        let wanted = format!("{:?} or {:?}", greeting(true), greeting(false));
        let greeted = |line: &str| {
            let is_canonical = line.starts_with(greeting(true));
            let placements = match line.strip_prefix(greeting(is_canonical))? {
                "" => None,
                rest => Some(
                    rest.strip_prefix(' ')?
                        .parse()
                        .ok()
                        .filter(|n| (1..=MOST_PLACEMENTS).contains(n))?,
                ),
            };
            Some((is_canonical, placements))
        };
        let (is_canonical, placements) = expect(&mut dialogue, SHORT_LINE, &wanted, greeted)?;
        Ok(Self { dialogue, is_canonical, placements, request: Vec::new() })
    }

    pub(super) fn load(
        &mut self,
        mazes: &[Maze],
        order: MoveOrder,
        placement: usize,
    ) -> Result<(), Breakdown> {
        let suffix =
            self.placements.map(|count| format!(" {}", placement % count)).unwrap_or_default();
        self.request.clear();
        self.request.extend(format!("load {} {order}{suffix}\n", mazes.len()).bytes());
        let layout = maze_layout();
        mazes.iter().for_each(|maze| layout.write(maze, &mut self.request));
        self.dialogue.send(&self.request)?;
        expect(&mut self.dialogue, SHORT_LINE, READY, |line| (line == READY).then_some(()))
    }

    /// Solves the loaded mazes, and works out how much of its time the program spent without a core.
    pub(super) fn time(
        &mut self,
        loaded: &[Maze],
        answers: &mut [Answer],
    ) -> Result<Timing, Breakdown> {
        let [ran_before, waited_before] = self.scheduled();
        let ns = self.solve(loaded, answers)?.counted_ns();
        let [ran, waited] = self.scheduled();
        // It also waits before its clock starts, which does no harm if it ran for all that it claims.
        let unexplained = ns.saturating_sub(ran.saturating_sub(ran_before));
        let waited_ns = unexplained.min(waited.saturating_sub(waited_before));
        Ok(Timing { ns, waited_ns, ..Timing::default() })
    }

    /// The nanoseconds that its threads have run, and have waited for a core. Both are 0 without `/proc`.
    fn scheduled(&self) -> [u64; 2] {
        let threads = fs::read_dir(format!("/proc/{}/task", self.dialogue.process_id()));
        let threads = threads.into_iter().flatten().flatten();
        let counts =
            threads.flat_map(|thread| Schedstat::from_file(thread.path().join("schedstat")));
        counts
            .fold([0, 0], |[ran, waited], one| [ran + one.sum_exec_runtime, waited + one.run_delay])
    }

    /// Solves the loaded mazes into `answers`.
    pub(super) fn solve(
        &mut self,
        loaded: &[Maze],
        answers: &mut [Answer],
    ) -> Result<Times, Breakdown> {
        let asked = Instant::now();
        self.dialogue.send(format!("solve 0 {}\n", loaded.len()).as_bytes())?;
        let ns = expect(&mut self.dialogue, SHORT_LINE, "a whole number of nanoseconds", |line| {
            line.parse().ok()
        })?;
        let times = Times::new(Duration::from_nanos(ns), asked.elapsed())?;
        for (maze, answer) in loaded.iter().zip(answers) {
            // A wrong path that wanders is still a path, and is judged as one.
            let longest = SHORT_LINE + 4 * maze.size().cells();
            let read = |line: &str| match line.parse() {
                Ok(length) if !self.is_canonical => Some((Outcome::Length(length), Path::new())),
                _ if line == NO_PATH => Some((Outcome::NoPath, Path::new())),
                _ => Some((Outcome::Found, line.parse().ok()?)),
            };
            (answer.outcome, answer.path) =
                expect(&mut self.dialogue, longest, "moves or NO FOUND", read)?;
        }
        Ok(times)
    }

    /// Loads and solves one maze.
    pub(super) fn attempt(&mut self, maze: &Maze, order: MoveOrder) -> Result<(), Breakdown> {
        let mazes = std::slice::from_ref(maze);
        self.load(mazes, order, 0)?;
        self.solve(mazes, &mut [Answer::default()]).map(drop)
    }
}

/// A maze is sent as `endpoints` has it, with its cells packed.
fn maze_layout() -> Layout {
    Layout { separator: String::new(), ..Format::Endpoints.layout().expect("it is text") }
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
