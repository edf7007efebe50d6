//! How long the queue of a search grows, and how long it can ever grow.

use std::collections::BTreeMap;

use crate::{Maze, MoveOrder, Size, solvers::Entrant, support::units::grouped};

/// The longest queues of a plain breadth-first search on some mazes.
///
/// What is measured is a lower bound, as another maze of the same size may need more. To size a fixed
/// queue, use [`always_enough`](Self::always_enough).
///
/// ```
/// use mazebench::{MoveOrder, generators::Series, stress::QueueUse};
///
/// let maze = Series::new("frontier".parse()?, "100x100".parse()?).maze(0)?;
/// let queue = QueueUse::of(&maze, MoveOrder::UDLR);
/// assert!(queue.peak() > 1300);
/// assert_eq!(queue.always_enough(), 6667);
/// # Ok::<(), mazebench::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct QueueUse {
    /// For each length of queue, the number of mazes in which that was the longest.
    peaks: BTreeMap<usize, u64>,
    largest: Option<Size>,
}

impl QueueUse {
    /// Measures one maze.
    pub fn of(maze: &Maze, order: MoveOrder) -> Self {
        let counters = Entrant::vecdeque().solver().count(maze, order).unwrap_or_default();
        Self { peaks: BTreeMap::from([(counters.peak_queue, 1)]), largest: Some(maze.size()) }
    }

    /// The mazes of both measurements.
    #[must_use]
    pub fn merge(mut self, other: Self) -> Self {
        for (peak, mazes) in other.peaks {
            *self.peaks.entry(peak).or_default() += mazes;
        }
        self.largest =
            self.largest.into_iter().chain(other.largest).max_by_key(|size| size.cells());
        self
    }

    /// The number of mazes.
    pub fn mazes(&self) -> u64 {
        self.peaks.values().sum()
    }

    /// The size of the maze with the most cells, if there are any mazes.
    pub fn largest_size(&self) -> Option<Size> {
        self.largest
    }

    /// The longest queue of all, in cells.
    pub fn peak(&self) -> usize {
        self.percentile(100)
    }

    /// The length of queue that is enough for this percentage of the mazes.
    pub fn percentile(&self, percent: u8) -> usize {
        let rank = (u128::from(self.mazes()) * u128::from(percent.min(100))).div_ceil(100) as u64;
        let mut seen = 0;
        let reaches_rank = |&(_, mazes): &(&usize, &u64)| {
            seen += mazes;
            seen >= rank
        };
        self.peaks.iter().find(reaches_rank).map_or(0, |(&peak, _)| peak)
    }

    /// A capacity that is proved enough for every maze with no more cells than the largest of these:
    /// (2 x cells + 2) / 3.
    ///
    /// It holds for a search from one cell that marks each cell as it pushes it, and that pops a cell
    /// before it pushes its neighbours. A ring that keeps one slot empty needs one slot more.
    pub fn always_enough(&self) -> usize {
        self.largest.map_or(0, Size::most_queued_cells)
    }

    /// If a search from either end of `maze` has an unusually long queue, a few sentences that say so.
    /// They are meant to stand beside a wrong answer on that maze.
    pub fn overflow_hint(maze: &Maze) -> Option<String> {
        let backwards = Maze::new(maze.grid().clone(), maze.goal(), maze.start()).ok()?;
        let queue = Self::of(maze, MoveOrder::UDLR).merge(Self::of(&backwards, MoveOrder::UDLR));
        // An open grid reaches this length at most, when it is searched from its centre.
        (queue.peak() > maze.size().rows() + maze.size().cols()).then(|| {
            format!(
                "A fixed queue is the likely cause: on this maze the queue grows to {} cells. A \
                 capacity of (2 x cells + 2) / 3 is always enough, which is {} for {}.",
                grouped(queue.peak() as u64),
                grouped(queue.always_enough() as u64),
                maze.size()
            )
        })
    }
}
