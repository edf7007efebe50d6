//! The time that a program claims, checked against our own clock.

use std::time::{Duration, Instant};

use mazebench::{Maze, MoveOrder, solvers::Answer, support::units::duration};

use super::client::Client;
use crate::process::Breakdown;

/// A program's clock may tick more coarsely than ours.
const CLOCK_SLACK: Duration = Duration::from_millis(1);
/// Printing the answers may take much longer than finding them, but not this many times as long. A
/// time in microseconds is a thousand times too small.
const MOST_OVERHEAD: u32 = 200;
/// The batch that tests a clock grows to these limits, and is tried for at least this long.
const MOST_MAZES: usize = 1 << 13;
const MOST_CELLS: usize = 1 << 23;
const PATIENCE: Duration = Duration::from_secs(1);

/// How long a program took over one request.
#[derive(Clone, Copy)]
pub(super) struct Times {
    claimed: Duration,
    /// By our clock, from the request to the first line of the reply.
    seen: Duration,
}

impl Times {
    pub(super) fn new(claimed: Duration, seen: Duration) -> Result<Self, Breakdown> {
        let times = Self { claimed, seen };
        if claimed > seen + CLOCK_SLACK { Err(times.impossible()) } else { Ok(times) }
    }

    /// No search takes no time. A clock that is too coarse to see it gives way to ours.
    pub(super) fn counted_ns(self) -> u64 {
        (if self.claimed.is_zero() { self.seen } else { self.claimed }).as_nanos() as u64
    }

    fn impossible(self) -> Breakdown {
        let [claimed, seen] =
            [self.claimed, self.seen].map(|time| duration(time.as_nanos() as f64));
        Breakdown::Garbled(format!(
            "it claimed {claimed} for a reply that took {seen}; its time must be in nanoseconds, and \
             cover the whole search"
        ))
    }
}

/// Fails a program that always claims far less time than its replies take. `loaded` are the mazes that
/// it holds. A pipe or a busy machine can delay a short reply, so they are doubled until that cannot
/// be the cause. An honest program nearly always passes at the first try.
pub(super) fn check_clock(
    client: &mut Client,
    loaded: &[Maze],
    order: MoveOrder,
) -> Result<(), Breakdown> {
    let (began, mut mazes) = (Instant::now(), loaded.to_vec());
    loop {
        let times = client.solve(&mazes, &mut vec![Answer::default(); mazes.len()])?;
        let cells: usize = mazes.iter().map(|maze| maze.size().cells()).sum();
        if times.claimed * MOST_OVERHEAD >= times.seen {
            return Ok(());
        } else if times.seen < PATIENCE && mazes.len() < MOST_MAZES && cells < MOST_CELLS {
            mazes.extend_from_within(..);
            client.load(&mazes, order, 0)?;
        } else if began.elapsed() > PATIENCE {
            return Err(times.impossible());
        }
    }
}
