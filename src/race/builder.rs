//! Setting a race up.

use std::{fmt, ops::Range, sync::Arc, time::Duration};

use super::{
    MazeSummary, Record, Row,
    clock::Clock,
    lineup::{Contestant, Lineup},
    machine::cores,
    rounds::run_rounds,
    rules::{Precision, Rules, Until},
    source::Source,
};
use crate::{
    Error, Maze, MoveOrder,
    generators::Series,
    solvers::{
        Entrant, Isa,
        guard::{USUAL_STACK, ample_stack, on_stack},
    },
    verify::Oracle,
};

/// Solvers to race, and how. The reference solver takes part whenever it is the oracle.
#[derive(Clone)]
pub struct Race {
    entrants: Vec<Entrant>,
    /// The entrants that are not solvers in this process.
    others: Vec<Contestant>,
    baseline: Option<String>,
    pub(super) rules: Rules,
}

impl Race {
    /// A race on all cores, in the order `UDLR`, with the best instruction set. A name that comes
    /// twice races twice, the second time as `name#2`, which shows the error of the method itself.
    pub fn new(entrants: impl IntoIterator<Item = Entrant>) -> Self {
        let rules = Rules {
            threads: vec![cores()],
            order: MoveOrder::default(),
            isa: Isa::default(),
            oracle: Oracle::default(),
            is_led_by_contestants: false,
            precision: None,
            until: None,
            explains: false,
            clock: Clock::REAL,
            stack_bytes: USUAL_STACK,
            progress: Arc::new(|_| {}),
            so_far: Arc::new(|_| {}),
        };
        Self { entrants: entrants.into_iter().collect(), others: Vec::new(), baseline: None, rules }
    }

    /// Enters a contestant that keeps its own time, such as a program in another process.
    #[must_use]
    pub fn enter(mut self, contestant: Contestant) -> Self {
        self.others.push(contestant);
        self
    }

    /// Makes the first [`Contestant`] the default baseline, and leaves the reference out of the race unless
    /// it is named. It still checks the answers.
    #[must_use]
    pub fn led_by_contestants(mut self) -> Self {
        self.rules.is_led_by_contestants = true;
        self
    }

    /// Races on each of these numbers of threads, from 1 to 1,024.
    #[must_use]
    pub fn threads(mut self, counts: impl IntoIterator<Item = usize>) -> Self {
        self.rules.threads = counts.into_iter().collect();
        self.rules.threads.sort_unstable();
        self.rules.threads.dedup();
        self
    }

    /// Breaks ties between shortest paths in this order.
    #[must_use]
    pub fn order(mut self, order: MoveOrder) -> Self {
        self.rules.order = order;
        self
    }

    /// Runs the bit-parallel solvers on this instruction set.
    #[must_use]
    pub fn isa(mut self, isa: Isa) -> Self {
        self.rules.isa = isa;
        self
    }

    /// Holds the answers against this oracle.
    #[must_use]
    pub fn verify(mut self, oracle: Oracle) -> Self {
        self.rules.oracle = oracle;
        self
    }

    /// Gives speeds against the entrant of this name. By default that is `vecdeque`, or else the
    /// reference if it is timed, or else the first.
    #[must_use]
    pub fn baseline(mut self, name: &str) -> Self {
        self.baseline = Some(name.to_owned());
        self
    }

    /// Goes on past the mazes asked for until every speed's [margin](super::Estimate::margin) is
    /// at most `percent`, or until the race has taken `max_time`. A series gives its next mazes,
    /// and your own mazes are raced again. It also stops if what is left of a margin is the spread
    /// between a search's placements, which more mazes cannot narrow.
    #[must_use]
    pub fn precision(mut self, percent: f64, max_time: Duration) -> Self {
        self.rules.precision = Some(Precision { percent, max_time });
        self
    }

    /// Goes on past the mazes asked for, as [`precision`](Self::precision) does, until `is_done` holds
    /// for each [group](Record::groups) of rows, or until the race has taken `max_time`. A test for
    /// regressions can use this to measure until an interval lies on one side of its limit.
    #[must_use]
    pub fn until(
        mut self,
        is_done: impl Fn(&[Row]) -> bool + Send + Sync + 'static,
        max_time: Duration,
    ) -> Self {
        self.rules.until = Some(Until { is_done: Arc::new(is_done), max_time });
        self
    }

    /// Also times each maze alone, for each row's [`Explanation`](super::Explanation). The race
    /// takes about twice as long.
    #[must_use]
    pub fn explain(mut self) -> Self {
        self.rules.explains = true;
        self
    }

    /// Calls `progress` after each round, with the number of mazes in it.
    #[must_use]
    pub fn on_round(mut self, progress: impl Fn(u64) + Send + Sync + 'static) -> Self {
        self.rules.progress = Arc::new(progress);
        self
    }

    /// Calls `so_far` after each round, with the record of the rounds that have finished.
    #[must_use]
    pub fn on_record(mut self, so_far: impl Fn(&Record) + Send + Sync + 'static) -> Self {
        self.rules.so_far = Arc::new(so_far);
        self
    }

    /// Races over the mazes of `series` that have these indices. They are generated a round at a
    /// time, so memory does not grow with their number.
    ///
    /// # Errors
    ///
    /// If the settings make no sense, or a maze cannot be generated. A wrong answer is not an
    /// error: see [`Record::is_verified`].
    pub fn run(&self, series: &Series, indices: Range<u64>) -> Result<Record, Error> {
        self.with_stack_for(series.size().cells(), |race| {
            race.run_source(Source::generated(series, indices))
        })
    }

    /// Races over your own mazes. `name` stands for them in the record.
    ///
    /// # Errors
    ///
    /// If the settings make no sense, or there are no mazes.
    pub fn run_mazes(&self, name: &str, mazes: &[Maze]) -> Result<Record, Error> {
        let mut summary = MazeSummary::default();
        mazes.iter().for_each(|maze| summary.add(maze));
        self.with_stack_for(summary.cells, |race| {
            race.run_stream(name, &summary, 0..summary.count, || Ok(mazes.iter().cloned().map(Ok)))
        })
    }

    /// Races over part of a stream of mazes, which need not fit in memory. `summary` comes from an earlier
    /// pass over the stream, and `open` starts it afresh.
    pub fn run_stream<'a, Stream: Iterator<Item = Result<Maze, Error>> + 'a>(
        &self,
        name: &str,
        summary: &MazeSummary,
        indices: Range<u64>,
        open: impl FnMut() -> Result<Stream, Error> + 'a,
    ) -> Result<Record, Error> {
        self.run_source(Source::given(name, summary, indices, open))
    }

    /// A user's search may recurse once a cell, so a race with one runs on threads that have room.
    fn with_stack_for<T: Send>(&self, cells: usize, run: impl FnOnce(&Self) -> T + Send) -> T {
        if !self.entrants.iter().any(Entrant::may_recurse) {
            return run(self);
        }
        let mut race = self.clone();
        race.rules.stack_bytes = ample_stack(cells, 0);
        on_stack(race.rules.stack_bytes, || run(&race))
    }

    fn run_source(&self, source: Source) -> Result<Record, Error> {
        let lineup =
            Lineup::new(&self.entrants, &self.others, self.baseline.as_deref(), &self.rules)?;
        run_rounds(&self.rules, &lineup, source)
    }
}

impl fmt::Debug for Race {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Rules { threads, order, isa, .. } = &self.rules;
        let mut race = f.debug_struct("Race");
        race.field("entrants", &self.entrants).field("threads", threads);
        race.field("order", order).field("isa", isa).finish_non_exhaustive()
    }
}
