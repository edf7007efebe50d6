//! Taking a round's trials, and what they say of each entrant's time.
//!
//! A *take* is one timing of a slice. Takes of one slice differ only by the machine's noise, so the least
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

/// A trial is spoilt if it waited for a core for more than one part in this many of its time.
const PARTS_TO_SPOIL: u64 = 50;
/// Spoilt trials are retaken until as much time has passed as all the trials took, plus this much.
const SPARE_NS: u64 = 500_000_000;

/// One entrant's trials in a round.
#[derive(Default)]
pub(super) struct Taken {
    /// By the position of a slice's first maze.
    slices: BTreeMap<usize, Takes>,
    pub(super) trials: u64,
    /// How many trials were retaken. Each counts once, however many retakes it needed.
    pub(super) retaken: u64,
    pub(super) solved: u64,
    pub(super) digest: u64,
    pub(super) faults: Faults,
}

/// The times of one slice.
#[derive(Default)]
struct Takes {
    /// The times of the takes that were not spoilt, in ascending order.
    clean: Vec<u64>,
    /// The least time of the spoilt takes, each without its wait for a core.
    spoilt: Option<u64>,
}

impl Takes {
    /// The least of `so_many` takes. If there are more, it is the mean of the least over every choice of
    /// `so_many` of them, so extra takes make the figure steadier without making it smaller.
    fn least_of(&self, so_many: usize) -> f64 {
        let (mut mean, mut chance_left) = (0.0, 1.0);
        for (earlier, &ns) in self.clean.iter().enumerate() {
            let chance =
                chance_left * (so_many as f64 / (self.clean.len() - earlier) as f64).min(1.0);
            (mean, chance_left) = (mean + chance * ns as f64, chance_left - chance);
        }
        if self.clean.is_empty() { self.spoilt.unwrap_or(0) as f64 } else { mean }
    }
}

impl Taken {
    /// The time of the slices that begin in `positions`.
    pub(super) fn ns_in(&self, positions: Range<usize>, round: &Round) -> u64 {
        let slices = self.slices.range(positions);
        slices.map(|(_, takes)| takes.least_of(round.takes_per_slice)).sum::<f64>().round() as u64
    }

    /// The time of the slices that never had a clean take.
    pub(super) fn spoilt_ns(&self) -> u64 {
        self.slices
            .values()
            .filter(|takes| takes.clean.is_empty())
            .flat_map(|takes| takes.spoilt)
            .sum()
    }

    fn add(&mut self, more: Self) {
        self.slices.extend(more.slices);
        (self.trials, self.retaken) = (self.trials + more.trials, self.retaken + more.retaken);
        self.solved += more.solved;
        self.digest = self.digest.wrapping_add(more.digest);
        self.faults.add(more.faults);
    }

    /// Takes one trial, and says whether it was clean.
    pub(super) fn take(&mut self, worker: &mut Worker, round: &Round, trial: &Trial) -> bool {
        let start = trial.slice.start;
        worker.warm_up(trial.entrant, round, start);
        let (timing, answers) =
            worker.solve(trial.entrant, round, trial.slice.clone(), &mut self.faults);
        let takes = self.slices.entry(start).or_insert_with(|| {
            for (index, answer) in (round.first + start as u64..).zip(&answers) {
                self.solved += u64::from(answer.length().is_some());
                self.digest = self.digest.wrapping_add(digest_term(index, answer));
            }
            Takes::default()
        });
        let is_clean = timing.waited_ns <= timing.ns / PARTS_TO_SPOIL;
        if is_clean {
            takes.clean.insert(takes.clean.partition_point(|&ns| ns < timing.ns), timing.ns);
        } else {
            let ns = timing.ns.saturating_sub(timing.waited_ns);
            takes.spoilt = Some(takes.spoilt.map_or(ns, |least| least.min(ns)));
        }
        is_clean
    }
}

/// Carries out the plans, and returns what was found of every entrant.
pub(super) fn take_trials(
    pool: &mut Pool,
    round: &Round,
    plans: &[Plan],
) -> Result<Vec<Taken>, Error> {
    let blank = |count: usize| Vec::from_iter((0..count).map(|_| Taken::default()));
    let parts = pool.deal_blocks(round, |worker, blocks| {
        let (mut taken, now) = (blank(worker.entries.len()), worker.clock.now);
        let (began, mut spoilt) = (now(), VecDeque::new());
        for trial in trials(blocks, plans, round.seed) {
            let own = &mut taken[trial.entrant];
            own.trials += 1;
            if !own.take(worker, round, &trial) {
                spoilt.push_back((trial, true));
            }
        }
        let deadline = now() + (now() - began) + SPARE_NS;
        while let Some((trial, is_first_retake)) = spoilt.pop_front().filter(|_| now() < deadline) {
            let own = &mut taken[trial.entrant];
            own.retaken += u64::from(is_first_retake);
            if !own.take(worker, round, &trial) {
                spoilt.push_back((trial, false));
            }
        }
        taken
    })?;
    let mut all = blank(parts[0].len());
    for part in parts {
        all.iter_mut().zip(part).for_each(|(all, part)| all.add(part));
    }
    Ok(all)
}

#[cfg(test)]
mod tests {
    use super::Takes;

    #[test]
    fn many_takes_give_the_mean_of_the_least_of_every_few() {
        let least = |clean: &[u64], so_many| {
            Takes { clean: clean.to_vec(), spoilt: Some(1) }.least_of(so_many)
        };
        assert_eq!([least(&[], 3), least(&[7, 9], 3), least(&[5, 6, 9], 3)], [1.0, 7.0, 5.0]);
        // Of the four threes, only the last lacks the 4. Of the six pairs, three have it and two the 8.
        assert_eq!([least(&[4, 8, 20, 99], 3), least(&[4, 8, 20, 99], 2)], [5.0, 8.0]);
    }
}
