//! How a race is cut up, and the order of its trials. All of it is a pure function of its arguments.
//! The comment in `mod.rs` defines round, block, slice, trial and pass.

use std::ops::Range;

use super::stats::ENOUGH_SAMPLES;
use crate::{Size, support::Hash};

/// A race aims at a multiple of this many blocks, so that placements get about equal shares.
const BLOCKS_PER_CYCLE: u64 = 16;
/// A block should stay in a core's own cache: this is 300 kB of walls.
const BLOCK_CELLS: usize = 2_500_000;
/// A block may hold this many mazes however large they are, and no more than the second however small.
const LARGE_MAZES_PER_BLOCK: usize = 32;
const SMALL_MAZES_PER_BLOCK: usize = 4096;
/// The time that one pass over a round aims at. A slice is timed again a pass later, and by then a branch
/// predictor should have forgotten it.
const PASS_NS: f64 = 800_000_000.0;
/// A round stops growing at these, even if its pass is still short, unless a thread would lack blocks.
const ROUND_CELLS: usize = 1 << 26;
const ROUND_MAZES: usize = 1 << 14;
const BLOCKS_PER_THREAD: usize = 4;
/// A slice aims at about this time, unless its whole block takes less. That is long beside the clock, and short
/// beside the changes in a shared machine's speed.
const SLICE_NS: f64 = 500_000.0;
/// A solver that works on several mazes at once needs at least this many to show its speed.
pub(super) const SHORTEST_SLICE: usize = 8;
/// An entrant that would finish the whole race sooner than this makes more passes.
const LEAST_RACE_NS: f64 = 120_000_000.0;
/// Extra passes over a small round would let the branch predictor learn its mazes. So the passes are
/// multiplied by at most the square of `round_mazes / MAZES_TO_FORGET`, which is soon no limit at all.
const MAZES_TO_FORGET: usize = 128;
const MOST_EXTRA_PASSES: usize = 64;

/// The mazes in a block, for a race of `count` mazes of up to `cells` cells. It ignores the number of
/// threads, so that one thread's figure is the same whatever other thread counts are raced.
pub(super) fn block_length(count: u64, cells: usize) -> usize {
    let fits = (BLOCK_CELLS / cells).clamp(LARGE_MAZES_PER_BLOCK, SMALL_MAZES_PER_BLOCK);
    let fits = fits.min(Size::MAX_CELLS / cells / BLOCKS_PER_THREAD).max(1) as u64;
    // Use the fewest multiples of `BLOCKS_PER_CYCLE` blocks in which each block fits the cache.
    let length = count.div_ceil(BLOCKS_PER_CYCLE).div_ceil(count.div_ceil(fits * BLOCKS_PER_CYCLE));
    length.min(count / ENOUGH_SAMPLES as u64).max(1) as usize
}

/// How many of the `left` mazes the next round takes, if all the entrants together spend
/// `ns_per_maze`. The rounds come out about equal, with as many blocks for each thread.
pub(super) fn round_length(
    left: u64,
    block: usize,
    cells: usize,
    threads: usize,
    ns_per_maze: f64,
) -> u64 {
    let for_time = (PASS_NS * threads as f64 / ns_per_maze) as usize;
    let most = for_time.min(ROUND_CELLS / cells).min(ROUND_MAZES);
    let most = most.max(BLOCKS_PER_THREAD * threads * block).min(Size::MAX_CELLS / cells);
    let (blocks, most_blocks) = (left.div_ceil(block as u64), (most / block).max(1) as u64);
    let even = blocks.div_ceil(blocks.div_ceil(most_blocks)).next_multiple_of(threads as u64);
    left.min(even.min((Size::MAX_CELLS / cells / block).max(1) as u64) * block as u64)
}

/// A slice's time is the least of this many repeats. Two let more noise through than three, but a long race
/// has enough slices to average that out.
pub(super) fn repeats_per_slice(race_mazes: u64) -> usize {
    if race_mazes < 5000 { 3 } else { 2 }
}

/// How one entrant goes over a round.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    pub(super) entrant: usize,
    /// The mazes that a slice aims at.
    pub(super) slice: f64,
    pub(super) passes: usize,
}

impl Plan {
    pub(super) fn new(
        entrant: usize,
        ns_per_maze: f64,
        race_mazes: u64,
        round_mazes: usize,
    ) -> Self {
        let wanted = (LEAST_RACE_NS / (ns_per_maze * race_mazes as f64)) as usize;
        let unlearnable = (round_mazes / MAZES_TO_FORGET).saturating_pow(2);
        // A power of two, so that entrants of nearly the same speed are treated alike.
        let multiple = 1 << wanted.min(unlearnable).clamp(1, MOST_EXTRA_PASSES).ilog2();
        let slice = (SLICE_NS / ns_per_maze).max(SHORTEST_SLICE as f64);
        Self { entrant, slice, passes: repeats_per_slice(race_mazes) * multiple }
    }

    /// Cuts `block` into even slices, with the wanted length rounded at random to a power of two. All
    /// entrants share the `seed`, so those of nearly the same speed nearly always get the same slices.
    fn slices(self, block: &Range<usize>, seed: Hash) -> impl Iterator<Item = Range<usize>> {
        let length = 1 << (self.slice.log2() + fraction(seed)).min(20.0) as u32;
        let (first, mazes, count) = (block.start, block.len(), (block.len() / length).max(1));
        (0..count).map(move |nth| first + mazes * nth / count..first + mazes * (nth + 1) / count)
    }
}

/// One entrant, to be timed on one slice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Trial {
    pub(super) entrant: usize,
    /// Positions in the round.
    pub(super) slice: Range<usize>,
}

/// One thread's trials, in order.
///
/// Each entrant's passes are spread evenly over the same stretch of time, and a block's trials are
/// shuffled. So rivals meet the same mazes within moments of each other, and whatever slows the
/// machine slows them alike.
pub(super) fn trials(blocks: &[Range<usize>], plans: &[Plan], seed: Hash) -> Vec<Trial> {
    let mut trials = Vec::new();
    for &plan in plans {
        let visits = blocks.iter().cycle().take(plan.passes * blocks.len());
        for (visit, block) in visits.enumerate() {
            for slice in plan.slices(block, seed.word(block.start as u64)) {
                let jitter =
                    fraction(seed.words([plan.entrant, visit, slice.start].map(|n| n as u64)));
                let moment = (visit as f64 + jitter) / plan.passes as f64;
                trials.push((moment, Trial { entrant: plan.entrant, slice }));
            }
        }
    }
    trials.sort_by(|one, other| one.0.total_cmp(&other.0));
    trials.into_iter().map(|(_, trial)| trial).collect()
}

/// A number in `0.0..1.0`, made from the top 53 bits of the hash.
fn fraction(seed: Hash) -> f64 {
    (seed.0 >> 11) as f64 / (1u64 << 53) as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    fn trials_of(mazes: usize, ns_per_maze: &[f64], seed: u64) -> Vec<Trial> {
        let blocks = Vec::from_iter((0..mazes).step_by(96).map(|at| at..mazes.min(at + 96)));
        let plans = (0..).zip(ns_per_maze).map(|(entrant, &ns)| Plan::new(entrant, ns, 2000, 2000));
        trials(&blocks, &Vec::from_iter(plans), Hash(seed))
    }

    #[test]
    fn ten_mazes_are_enough_for_an_interval_and_copies_get_equal_shares() {
        let blocks = |count: u64| count.div_ceil(block_length(count, 10_000) as u64);
        assert!((1..3000).all(|count| blocks(count) >= count.min(ENOUGH_SAMPLES as u64)));
        assert_eq!([500, 1000, 2000, 10_000].map(blocks), [16, 16, 16, 48]);
    }

    #[test]
    fn a_round_is_as_long_as_time_and_memory_allow_but_keeps_its_threads_busy() {
        let blocks = |left, threads, ns| round_length(left, 250, 10_000, threads, ns) / 250;
        assert_eq!([blocks(1 << 40, 1, 4e5), blocks(1 << 40, 3, 4e5)], [8, 24]);
        assert_eq!([blocks(1 << 40, 1, 1.0), blocks(1 << 60, 3, 1e12)], [26, 12]);
        assert_eq!([blocks(2500, 1, 4e5), blocks(4500, 2, 4e5)], [5, 10]);
        for cells in [1, 10_000, 1_000_000, 1 << 27, Size::MAX_CELLS] {
            let mazes =
                round_length(u64::MAX, block_length(u64::MAX, cells), cells, 2, 1.0) as usize;
            assert!(mazes <= 2 * ROUND_MAZES && (1..=Size::MAX_CELLS / cells).contains(&mazes));
        }
    }

    #[test]
    fn only_a_fast_entrant_in_a_short_race_of_many_mazes_makes_more_passes() {
        let passes = |ns, mazes: usize| Plan::new(0, ns, mazes as u64, mazes).passes;
        let found = [passes(1e3, 2000), passes(1e5, 2000), passes(1e3, 100_000), passes(1e3, 100)];
        assert_eq!(found, [96, 3, 2, 3]);
    }

    #[test]
    fn every_pass_has_the_same_slices_which_cover_every_maze_once() {
        for (mazes, seed) in (1..700).step_by(13).zip(0..) {
            let mut all = trials_of(mazes, &[1e12, 2e4, 1e3], seed);
            all.sort_by_key(|trial| (trial.entrant, trial.slice.start));
            for own in all.chunk_by(|one, other| one.entrant == other.entrant) {
                let repeats = own.chunk_by(|one, other| one == other);
                assert!(repeats.clone().all(|repeats| repeats.len() == [3, 6, 96][own[0].entrant]));
                assert!(repeats.flat_map(|repeats| repeats[0].slice.clone()).eq(0..mazes));
            }
            let is_whole = |trial: &Trial| trial.slice.len() >= 8 || trial.slice.end == mazes;
            assert!(all.iter().all(is_whole));
        }
    }

    #[test]
    fn each_entrant_follows_each_other_equally_often_and_all_keep_in_step() {
        let mut follows = [[0.0f64; 3]; 3];
        for pair in (0..50)
            .map(|seed| trials_of(1920, &[1e5; 3], seed))
            .collect::<Vec<_>>()
            .concat()
            .windows(2)
        {
            follows[pair[0].entrant][pair[1].entrant] += 1.0;
        }
        let others = [follows[0][2], follows[1][0], follows[1][2], follows[2][0], follows[2][1]];
        assert!(
            others.iter().all(|count| (count / follows[0][1] - 1.0).abs() < 0.1),
            "{follows:?}"
        );

        let mixed = trials_of(1920, &[1e5, 1e3], 0);
        let fast =
            |trials: &[Trial]| trials.iter().filter(|trial| trial.entrant == 1).count() as f64;
        assert!((fast(&mixed[..mixed.len() / 4]) / fast(&mixed) - 0.25).abs() < 0.02);
    }
}
