//! Time per maze: short slices in shuffled turns, each timed again long after.
//!
//! What differs between the repeats of one slice is the machine, so the least of them is kept.
//! What differs between slices is the solver, so they are all added up.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

use crate::{
    Error,
    race::{
        pool::{Pool, Worker},
        record::digest_term,
        round::{Faults, Round},
        schedule::{Turn, Visit},
    },
    solvers::Answer,
};

/// One contestant's slices of a round.
#[derive(Default)]
pub(in crate::race) struct Sliced {
    /// By the position of a slice's first maze, and its lap.
    least_ns: BTreeMap<(usize, usize), u64>,
    laps: BTreeSet<usize>,
    pub(in crate::race) solved: u64,
    pub(in crate::race) digest: u64,
    pub(in crate::race) faults: Faults,
}

impl Sliced {
    /// The time for one lap of the slices that begin in `positions`.
    pub(in crate::race) fn ns_in(&self, positions: Range<usize>) -> u64 {
        let slices = self.least_ns.range((positions.start, 0)..(positions.end, 0));
        slices.map(|(_, ns)| ns).sum::<u64>() / self.laps.len().max(1) as u64
    }

    fn add(&mut self, slice: TimedSlice) {
        let least = self.least_ns.entry((slice.position, slice.lap)).or_insert(slice.ns);
        *least = slice.ns.min(*least);
        self.laps.insert(slice.lap);
        self.solved += slice.solved;
        self.digest = self.digest.wrapping_add(slice.digest);
        self.faults.add(slice.faults);
    }
}

#[derive(Default)]
struct TimedSlice {
    position: usize,
    lap: usize,
    ns: u64,
    solved: u64,
    digest: u64,
    faults: Faults,
}

/// Makes one repeat's `visits`, and adds each contestant's slices to its place in `sliced`.
pub(in crate::race) fn time_slices(
    pool: &mut Pool,
    round: &Round,
    repeat: usize,
    visits: &[Visit],
    sliced: &mut [Sliced],
) -> Result<(), Error> {
    let timed = pool.share_out(visits.len(), round, |worker, visit| {
        let Visit { lap, turns } = &visits[visit];
        for turn in turns.iter().filter(|turn| turn.slice.start == turn.block.start) {
            worker.make_ready(turn.contestant, round, turn.block.start, repeat);
            worker.instance(turn.contestant).runner.load(&round.mazes[turn.block.clone()]);
        }
        let mut answers = vec![Answer::default(); round.block];
        let take = |turn: &Turn| {
            let answers = &mut answers[..turn.slice.len()];
            let mut timed = TimedSlice { lap: *lap, ..take_turn(worker, round, turn, answers) };
            if (repeat, *lap) == (0, 0) {
                for (index, answer) in (round.first + timed.position as u64..).zip(&*answers) {
                    timed.solved += u64::from(answer.found().is_some());
                    timed.digest = timed.digest.wrapping_add(digest_term(index, answer));
                }
            }
            (turn.contestant, timed)
        };
        turns.iter().take_while(|_| !(round.is_abandoned)()).map(take).collect::<Vec<_>>()
    })?;
    timed.into_iter().flatten().for_each(|(contestant, slice)| sliced[contestant].add(slice));
    Ok(())
}

fn take_turn(
    worker: &mut Worker,
    round: &Round,
    turn: &Turn,
    answers: &mut [Answer],
) -> TimedSlice {
    let Turn { contestant, block, slice } = turn.clone();
    let (position, exact) = (slice.start, worker.contestants[contestant].is_canonical);
    round.prepare(position, answers);
    let (instance, in_block) =
        (worker.instance(contestant), position - block.start..slice.end - block.start);
    let timing = instance.runner.solve(&round.mazes[block], in_block, answers);
    instance.used_ns += timing.ns;
    let faults = round.judge(position, answers, &timing, exact);
    TimedSlice { position, ns: timing.ns, faults, ..TimedSlice::default() }
}
