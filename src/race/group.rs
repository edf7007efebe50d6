//! The contestants on one number of threads, and the passes that they make over a round.

use super::{
    Row,
    explain::explain,
    lineup::Lineup,
    machine::cores,
    passes::{Sliced, count_cells, time_slices, time_wall},
    pool::Pool,
    record::COUNTED_MAZES,
    round::{Faults, Round},
    runner::Clock,
    schedule::{Pace, shuffled, visits},
    source::Source,
    tally::{Measured, Tally, Walled},
};
use crate::{Error, solvers::Answer};

pub(super) struct Group<'a> {
    lineup: &'a Lineup,
    pool: Pool<'a>,
    /// For each contestant.
    tallies: Vec<Tally>,
    race_mazes: u64,
}

/// A group's round so far. Each list has a place for each contestant.
struct Progress {
    paces: Vec<Pace>,
    walled: Vec<Walled>,
    sliced: Vec<Sliced>,
}

/// Makes every pass and tallies them, unless the round is abandoned. Returns whether it was not.
/// `setup` is for explaining, if that is wanted.
pub(super) fn race_round(
    groups: &mut [Group],
    round: &Round,
    setup: Option<&Round>,
) -> Result<bool, Error> {
    let mut answers = vec![Answer::default(); round.mazes.len()];
    let begun = groups.iter_mut().map(|group| Ok((group.begin(round, &mut answers)?, group)));
    let mut groups: Vec<(Progress, &mut Group)> = begun.collect::<Result<_, Error>>()?;
    for repeat in 0..round.repeats {
        // A contestant's passes on each number of threads lie together, under the same weather.
        for contestant in shuffled(0..groups[0].1.tallies.len(), round.seed.word(repeat as u64)) {
            for (progress, group) in &mut groups {
                group.time_wall(round, repeat, contestant, progress, &mut answers)?;
            }
        }
        for (progress, group) in &mut groups {
            let visits = visits(&round.blocks(), &progress.paces, round.seed, repeat);
            time_slices(&mut group.pool, round, repeat, &visits, &mut progress.sliced)?;
        }
    }
    let finished = groups
        .into_iter()
        .map(|(progress, group)| Ok((group.finish(round, setup, progress)?, group)));
    let finished: Vec<(Vec<Measured>, &mut Group)> = finished.collect::<Result<_, Error>>()?;
    if (round.is_abandoned)() {
        return Ok(false);
    }
    for (measured, group) in finished {
        group
            .tallies
            .iter_mut()
            .zip(measured)
            .for_each(|(tally, measured)| tally.add(round, measured));
    }
    Ok(true)
}

impl<'a> Group<'a> {
    pub(super) fn new(lineup: &'a Lineup, source: &Source, threads: usize, clock: Clock) -> Self {
        Self {
            lineup,
            pool: Pool::new(threads, &lineup.contestants, clock),
            tallies: lineup
                .contestants
                .iter()
                .map(|one| Tally::new(source, threads, one))
                .collect(),
            race_mazes: source.indices.end - source.indices.start,
        }
    }

    pub(super) fn rows(&self) -> Vec<Row> {
        let mut rows: Vec<Row> = self.tallies.iter().map(|tally| tally.row.clone()).collect();
        Row::rank_against(&mut rows, self.lineup.baseline);
        rows
    }

    /// Whether every speed is known to within `percent`.
    pub(super) fn is_within(&self, percent: f64) -> bool {
        let mut speeds = self.rows().into_iter().filter_map(|row| row.speed());
        speeds.all(|speed| speed.margin().is_some_and(|margin| margin <= percent))
    }

    /// Learns each contestant's pace, from earlier rounds or else from a trial on one block.
    fn begin(&mut self, round: &Round, answers: &mut [Answer]) -> Result<Progress, Error> {
        let mut progress = Progress { paces: Vec::new(), walled: Vec::new(), sliced: Vec::new() };
        let mazes = round.mazes.len();
        for (contestant, Tally { row, .. }) in self.tallies.iter().enumerate() {
            let (mut ns_per_maze, mut faults) = (row.ns_per_maze, Faults::default());
            if row.mazes == 0 {
                let answers = &mut answers[..round.block.min(mazes)];
                let trial = time_wall(&mut self.pool, round, 0, contestant, answers)?;
                (ns_per_maze, faults) = (trial.busy_ns as f64 / answers.len() as f64, trial.faults);
            }
            let pace = Pace::new(ns_per_maze, self.race_mazes, mazes);
            let walled = pace.wall_mazes(self.pool.threads(), round.block).min(mazes);
            progress.paces.push(pace);
            progress.walled.push(Walled { mazes: walled, least_ns: u64::MAX, faults });
            progress.sliced.push(Sliced::default());
        }
        Ok(progress)
    }

    fn time_wall(
        &mut self,
        round: &Round,
        repeat: usize,
        contestant: usize,
        progress: &mut Progress,
        answers: &mut [Answer],
    ) -> Result<(), Error> {
        // Threads that outnumber the cores take longer to start than laps are worth.
        let laps = if self.pool.threads() > cores() { 1 } else { progress.paces[contestant].laps };
        let walled = &mut progress.walled[contestant];
        let mut ns = 0;
        for _ in 0..laps {
            let pass =
                time_wall(&mut self.pool, round, repeat, contestant, &mut answers[..walled.mazes])?;
            ns += pass.wall_ns;
            walled.faults.add(pass.faults);
        }
        walled.least_ns = walled.least_ns.min(ns / laps as u64);
        Ok(())
    }

    /// Makes the passes that count and explain.
    fn finish(
        &mut self,
        round: &Round,
        setup: Option<&Round>,
        progress: Progress,
    ) -> Result<Vec<Measured>, Error> {
        let (pool, mazes) = (&mut self.pool, round.mazes.len());
        let all = progress.sliced.into_iter().zip(progress.walled).enumerate();
        all.map(|(contestant, (sliced, walled))| {
            let uncounted =
                COUNTED_MAZES.saturating_sub(self.tallies[contestant].row.mazes) as usize;
            let counted = if setup.is_some() { mazes } else { uncounted.min(mazes) };
            let setup = setup.filter(|_| sliced.faults.indices.is_empty());
            Ok(Measured {
                sliced,
                walled,
                scratch_bytes: pool.scratch_bytes(contestant),
                counters: count_cells(pool, round, contestant, counted)?,
                explained: setup
                    .map(|setup| explain(pool, round, setup, contestant))
                    .transpose()?,
            })
        })
        .collect()
    }
}
