//! Running a round's trials, and what they say of each entrant's time.
//!
//! Each slice is timed several times. The repeats of one slice differ only by the machine's noise, so the least
//! is kept. Slices differ in the solver's own work, so their times are added up.

use std::{
    collections::{BTreeMap, VecDeque},
    ops::Range,
};

use super::{
    pool::{Pool, Worker},
    record::digest_term,
    round::{Faults, Round},
    schedule::{Plan, Trial, trials},
};
use crate::Error;

/// A trial counts as preempted if it waited for a core for more than one part in this many of its time.
const PARTS_IF_PREEMPTED: u64 = 50;
/// Preempted trials are run again until as much time has passed as all the trials took, plus this much.
const SPARE_NS: u64 = 500_000_000;

/// One entrant's trials in a round.
#[derive(Default)]
pub(super) struct Timings {
    /// By the position of a slice's first maze.
    slices: BTreeMap<usize, Repeats>,
    pub(super) trials: u64,
    /// How many trials were run again. Each counts once, however many reruns it needed.
    pub(super) rerun: u64,
    pub(super) solved: u64,
    pub(super) digest: u64,
    pub(super) faults: Faults,
}

/// The times of one slice.
#[derive(Default)]
struct Repeats {
    /// The times of the repeats that were not preempted, in ascending order.
    clean: Vec<u64>,
    /// The least time of the preempted repeats, each without its wait for a core.
    preempted: Option<u64>,
}

impl Repeats {
    /// The expected minimum of `so_many` timings, drawn from these without replacement. So extra repeats
    /// make the figure steadier without making it smaller. `chance` is that of a timing being the minimum.
    fn least_of(&self, so_many: usize) -> f64 {
        let (mut mean, mut chance_left) = (0.0, 1.0);
        for (earlier, &ns) in self.clean.iter().enumerate() {
            let chance =
                chance_left * (so_many as f64 / (self.clean.len() - earlier) as f64).min(1.0);
            (mean, chance_left) = (mean + chance * ns as f64, chance_left - chance);
        }
        if self.clean.is_empty() { self.preempted.unwrap_or(0) as f64 } else { mean }
    }
}

impl Timings {
    /// The time of the slices that begin in `positions`.
    pub(super) fn ns_in(&self, positions: Range<usize>, round: &Round) -> u64 {
        let slices = self.slices.range(positions);
        slices.map(|(_, repeats)| repeats.least_of(round.repeats_per_slice)).sum::<f64>().round()
            as u64
    }

    /// The time of the slices that never had a clean repeat.
    pub(super) fn preempted_ns(&self) -> u64 {
        self.slices
            .values()
            .filter(|repeats| repeats.clean.is_empty())
            .flat_map(|repeats| repeats.preempted)
            .sum()
    }

    fn add(&mut self, more: Self) {
        self.slices.extend(more.slices);
        (self.trials, self.rerun) = (self.trials + more.trials, self.rerun + more.rerun);
        self.solved += more.solved;
        self.digest = self.digest.wrapping_add(more.digest);
        self.faults.add(more.faults);
    }

    /// Runs one trial, and says whether it was clean.
    pub(super) fn run(&mut self, worker: &mut Worker, round: &Round, trial: &Trial) -> bool {
        let start = trial.slice.start;
        worker.warm_up(trial.entrant, round, start);
        let (timing, answers) =
            worker.solve(trial.entrant, round, trial.slice.clone(), &mut self.faults);
        let repeats = self.slices.entry(start).or_insert_with(|| {
            for (index, answer) in (round.first + start as u64..).zip(&answers) {
                self.solved += u64::from(answer.length().is_some());
                self.digest = self.digest.wrapping_add(digest_term(index, answer));
            }
            Repeats::default()
        });
        let is_clean = timing.waited_ns <= timing.ns / PARTS_IF_PREEMPTED;
        if is_clean {
            repeats.clean.insert(repeats.clean.partition_point(|&ns| ns < timing.ns), timing.ns);
        } else {
            let ns = timing.ns.saturating_sub(timing.waited_ns);
            repeats.preempted = Some(repeats.preempted.map_or(ns, |least| least.min(ns)));
        }
        is_clean
    }
}

/// Carries out the plans, and returns what was found of every entrant.
pub(super) fn run_trials(
    pool: &mut Pool,
    round: &Round,
    plans: &[Plan],
) -> Result<Vec<Timings>, Error> {
    let blank = |count: usize| Vec::from_iter((0..count).map(|_| Timings::default()));
    let parts = pool.deal_blocks(round, |worker, blocks| {
        let (mut timings, now) = (blank(worker.entries.len()), worker.clock.now);
        let (began, mut preempted) = (now(), VecDeque::new());
        for trial in trials(blocks, plans, round.seed) {
            let own = &mut timings[trial.entrant];
            own.trials += 1;
            if !own.run(worker, round, &trial) {
                preempted.push_back((trial, true));
            }
        }
        let deadline = now() + (now() - began) + SPARE_NS;
        while let Some((trial, is_first_rerun)) = preempted.pop_front().filter(|_| now() < deadline)
        {
            let own = &mut timings[trial.entrant];
            own.rerun += u64::from(is_first_rerun);
            if !own.run(worker, round, &trial) {
                preempted.push_back((trial, false));
            }
        }
        timings
    })?;
    let mut all = blank(parts[0].len());
    for part in parts {
        all.iter_mut().zip(part).for_each(|(all, part)| all.add(part));
    }
    Ok(all)
}

#[cfg(test)]
mod tests {
    use super::Repeats;

    #[test]
    fn many_repeats_give_the_mean_of_the_least_of_every_few() {
        let least = |clean: &[u64], so_many| {
            Repeats { clean: clean.to_vec(), preempted: Some(1) }.least_of(so_many)
        };
        assert_eq!([least(&[], 3), least(&[7, 9], 3), least(&[5, 6, 9], 3)], [1.0, 7.0, 5.0]);
        // Of the four groups of three, only one lacks the 4. Of the six pairs, three have it and two the 8.
        assert_eq!([least(&[4, 8, 20, 99], 3), least(&[4, 8, 20, 99], 2)], [5.0, 8.0]);
    }
}
