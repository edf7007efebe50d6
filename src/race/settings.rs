//! A race's settings, and how they become rounds.

use std::{fmt, ops::Range, sync::Arc};

use rayon::{ThreadPool, prelude::*};

use super::{
    Config, Machine, MazeSummary, Record, Row, Samples, Shard, heat::Heat, machine::cores,
    stats::ENOUGH_SAMPLES, team::Team,
};
use crate::{
    Error, Maze, MoveOrder, Size,
    generators::Series,
    solvers::{Entrant, Isa},
};

const MOST_THREADS: usize = 1024;
/// A thread's share of a round: long enough to time, and small enough to stay in its cache.
const CELLS_PER_SHARE: usize = 4 << 20;
const MOST_MAZES_PER_SHARE: usize = 4096;

/// Solvers to race, and how. The reference solver always takes part.
#[derive(Clone)]
pub struct Race {
    entrants: Vec<Entrant>,
    threads: Vec<usize>,
    order: MoveOrder,
    isa: Isa,
    progress: Arc<dyn Fn(u64) + Send + Sync>,
}

/// What a record says of the mazes.
struct Label<'a> {
    name: &'a str,
    source: String,
    rows: usize,
    cols: usize,
    cells: usize,
    seed: u64,
    ends: String,
}

impl Race {
    /// A race on all cores, in the order `UDLR`, with the best instruction set. Entrants are told
    /// apart by name; [`run`](Self::run) refuses two of the same.
    pub fn new(entrants: impl IntoIterator<Item = Entrant>) -> Self {
        let reference = Entrant::reference();
        let others = entrants.into_iter().filter(|entrant| !entrant.is_reference());
        Self {
            entrants: std::iter::once(reference).chain(others).collect(),
            threads: vec![cores()],
            order: MoveOrder::default(),
            isa: Isa::default(),
            progress: Arc::new(|_| {}),
        }
    }

    /// Races on each of these numbers of threads, from 1 to 1,024.
    #[must_use]
    pub fn threads(self, counts: impl IntoIterator<Item = usize>) -> Self {
        let mut threads: Vec<usize> = counts.into_iter().collect();
        threads.sort_unstable();
        threads.dedup();
        Self { threads, ..self }
    }

    /// Breaks ties between shortest paths in this order.
    #[must_use]
    pub fn order(self, order: MoveOrder) -> Self {
        Self { order, ..self }
    }

    /// Runs the bit-parallel solvers on this instruction set.
    #[must_use]
    pub fn isa(self, isa: Isa) -> Self {
        Self { isa, ..self }
    }

    /// Calls `progress` after each round, with the number of mazes in it.
    #[must_use]
    pub fn on_round(self, progress: impl Fn(u64) + Send + Sync + 'static) -> Self {
        Self { progress: Arc::new(progress), ..self }
    }

    /// Races over the mazes of `series` that have these indices. They are generated a round at a
    /// time, so memory does not grow with their number.
    ///
    /// # Errors
    ///
    /// If the settings make no sense, or a maze cannot be generated. A wrong answer is not an
    /// error: see [`Record::is_verified`].
    pub fn run(&self, series: &Series, indices: Range<u64>) -> Result<Record, Error> {
        let label = Label {
            name: &series.workload.to_string(),
            source: series.workload.normalised(),
            rows: series.size.rows(),
            cols: series.size.cols(),
            cells: series.size.cells(),
            seed: series.seed,
            ends: series.ends.to_string(),
        };
        self.run_rounds(&label, indices, |round, pool| {
            pool.install(|| round.into_par_iter().map(|index| series.maze(index)).collect())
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
        self.run_stream(name, &summary, 0..summary.count, mazes.iter().cloned().map(Ok))
    }

    /// Races over part of a stream that was counted on an earlier pass.
    #[doc(hidden)]
    pub fn run_stream(
        &self,
        name: &str,
        summary: &MazeSummary,
        indices: Range<u64>,
        mazes: impl Iterator<Item = Result<Maze, Error>>,
    ) -> Result<Record, Error> {
        let &MazeSummary { rows, cols, cells, hash, .. } = summary;
        let source = format!("input:{:016x}", hash.0);
        let label = Label { name, source, rows, cols, cells, seed: 0, ends: "given".to_owned() };
        let mut mazes = mazes.skip(indices.start as usize);
        self.run_rounds(&label, indices, |round, _| mazes.by_ref().take(round.count()).collect())
    }

    fn run_rounds(
        &self,
        label: &Label,
        indices: Range<u64>,
        mut draw: impl FnMut(Range<u64>, &ThreadPool) -> Result<Vec<Maze>, Error>,
    ) -> Result<Record, Error> {
        self.check(&indices)?;
        let teams = self
            .threads
            .iter()
            .map(|&threads| Team::new(threads, self.entrants.len(), self.order, self.isa));
        let mut heat = Heat {
            entrants: &self.entrants,
            teams: teams.collect::<Result<_, _>>()?,
            rows: self.blank_rows(label, &indices),
            expected: Vec::new(),
            actual: Vec::new(),
        };
        let rounds =
            rounds(indices.end - indices.start, label.cells, self.threads[self.threads.len() - 1]);
        for round in 0..rounds {
            let part = Shard { number: round + 1, of: rounds }.part_of(indices.clone());
            let mazes = draw(part.clone(), &heat.teams[heat.teams.len() - 1].pool)?;
            heat.run_round(round, part.start, &mazes);
            (self.progress)(part.end - part.start);
        }

        heat.rows.iter_mut().for_each(Row::sum_up);
        let (seed, ends, order) = (label.seed, label.ends.clone(), self.order.to_string());
        Ok(Record {
            format: Record::FORMAT,
            machine: Machine::this(self.isa),
            config: Config { seed, ends, order, shard: None, command: None },
            results: heat.rows,
        })
    }

    fn check(&self, indices: &Range<u64>) -> Result<(), Error> {
        let names: Vec<&str> = self.entrants.iter().map(Entrant::name).collect();
        if let Some(at) = (0..names.len()).find(|&at| names[..at].contains(&names[at])) {
            return Err(Error::Invalid(format!(
                "two solvers are named {:?}; rename one",
                names[at]
            )));
        }
        match self.threads[..] {
            _ if indices.is_empty() => Err(Error::Invalid("there are no mazes to race".to_owned())),
            [] | [0, ..] => Err(Error::Invalid("a race needs at least 1 thread".to_owned())),
            [.., most] if most > MOST_THREADS => {
                Err(Error::Limit(format!("{most} threads are past the limit of {MOST_THREADS}")))
            }
            _ => Ok(()),
        }
    }

    fn blank_rows(&self, label: &Label, indices: &Range<u64>) -> Vec<Row> {
        let blank = |threads, entrant: &Entrant| Row {
            workload: label.name.to_owned(),
            source: label.source.clone(),
            rows: label.rows,
            cols: label.cols,
            indices: indices.clone(),
            threads,
            solver: entrant.name().to_owned(),
            canonical: entrant.solver_on(self.isa).is_canonical(),
            mazes: 0,
            solved: 0,
            mismatches: 0,
            first_mismatch: None,
            digest: 0,
            ns_per_maze: 0.0,
            mazes_per_second: 0.0,
            peak_expanded: None,
            peak_queue: None,
            scratch_bytes: None,
            samples: Samples::default(),
        };
        let teams = self.threads.iter();
        teams
            .flat_map(|&threads| self.entrants.iter().map(move |entrant| blank(threads, entrant)))
            .collect()
    }
}

/// Enough rounds for an interval, and enough that each fits in a fixed amount of memory.
fn rounds(mazes: u64, cells: usize, threads: usize) -> u64 {
    let share = (CELLS_PER_SHARE / cells).clamp(1, MOST_MAZES_PER_SHARE);
    let round = (share * threads).min((Size::MAX_CELLS / cells).max(1));
    mazes.div_ceil(round as u64).max(mazes.min(ENOUGH_SAMPLES as u64))
}

impl fmt::Debug for Race {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut race = f.debug_struct("Race");
        race.field("entrants", &self.entrants).field("threads", &self.threads);
        race.field("order", &self.order).field("isa", &self.isa).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::rounds;

    #[test]
    fn a_round_does_not_grow_with_the_count_and_shrinks_as_mazes_grow() {
        assert_eq!([1, 7, 10, 500].map(|mazes| rounds(mazes, 10_000, 2)), [1, 7, 10, 10]);
        let longest = |mazes: u64, cells| mazes.div_ceil(rounds(mazes, cells, 2));
        assert_eq!(longest(1_000_000, 10_000), 838);
        assert_eq!(longest(1_000_000_000_000, 10_000), 838);
        assert_eq!(longest(1_000_000, 1_000_000), 8);
        assert_eq!(longest(1_000_000, 1 << 28), 1);
    }
}
