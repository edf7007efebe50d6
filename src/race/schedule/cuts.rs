//! How a race's mazes are cut into rounds and blocks.

use std::ops::Range;

use super::SHORTEST_SLICE;
use crate::{Size, race::stats::ENOUGH_SAMPLES};

/// A block should stay in a core's own cache: this is 300 kB of walls.
const BLOCK_CELLS: usize = 2_500_000;
const BLOCK_MAZES: Range<usize> = 32..4096;
/// The repeats of a slice lie a pass apart, which must be too long for a predictor to remember.
const PASS_NS: f64 = 800_000_000.0;
/// What a round may hold for the sake of a long pass. It holds more only to keep its threads busy.
const ROUND_CELLS: usize = 1 << 26;
const ROUND_MAZES: usize = 1 << 14;
const BLOCKS_PER_THREAD: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(in crate::race) struct Cuts {
    /// The mazes in a block. It does not depend on the threads, so one thread's figure does not.
    pub(in crate::race) block: usize,
    cells: usize,
    threads: usize,
}

impl Cuts {
    /// For `count` mazes of up to `cells` cells, on up to `threads` threads.
    pub(in crate::race) fn new(count: u64, cells: usize, threads: usize) -> Self {
        let per_sample =
            |samples: usize| usize::try_from(count / samples as u64).unwrap_or(usize::MAX);
        // Twice the samples that an interval needs, unless that would cut slices short.
        let wanted =
            per_sample(2 * ENOUGH_SAMPLES).max(per_sample(ENOUGH_SAMPLES).min(SHORTEST_SLICE));
        let fits = (BLOCK_CELLS / cells).clamp(BLOCK_MAZES.start, BLOCK_MAZES.end);
        let block = wanted.min(fits).min(Size::MAX_CELLS / cells / BLOCKS_PER_THREAD).max(1);
        let block = if block > SHORTEST_SLICE { block - block % SHORTEST_SLICE } else { block };
        Self { block, cells, threads }
    }

    /// How many of the `left` mazes the next round takes, if all the contestants together spend
    /// `ns_per_maze`. The rounds come out about equal.
    pub(in crate::race) fn next_round(self, left: u64, ns_per_maze: f64) -> u64 {
        let for_time = ((PASS_NS * self.threads as f64 / ns_per_maze) as usize)
            .min(ROUND_CELLS / self.cells)
            .min(ROUND_MAZES);
        let for_threads = BLOCKS_PER_THREAD * self.threads * self.block;
        let most_mazes = for_time.max(for_threads).min(Size::MAX_CELLS / self.cells);
        let (block, most_blocks) = (self.block as u64, (most_mazes / self.block).max(1) as u64);
        let blocks = left.div_ceil(block);
        left.min(blocks.div_ceil(blocks.div_ceil(most_blocks)) * block)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ten_mazes_are_enough_for_an_interval_and_slices_are_whole_where_they_can_be() {
        for count in (1..3000).chain([1 << 40]) {
            let block = Cuts::new(count, 10_000, 2).block as u64;
            assert!(count.div_ceil(block) >= count.min(ENOUGH_SAMPLES as u64), "{count}");
            assert!(count < 80 || block.is_multiple_of(8), "{count}");
        }
    }

    #[test]
    fn a_block_does_not_depend_on_the_threads() {
        for cells in [1, 10_000, 4_000_000, Size::MAX_CELLS] {
            assert_eq!(Cuts::new(5000, cells, 1).block, Cuts::new(5000, cells, 64).block);
        }
    }

    #[test]
    fn a_round_does_not_grow_with_the_count_and_shrinks_as_mazes_grow() {
        let round = |count, cells| Cuts::new(count, cells, 2).next_round(count, 1.0);
        assert_eq!(round(1 << 30, 10_000), round(1 << 60, 10_000));
        for cells in [1, 10_000, 1_000_000, 1 << 27, Size::MAX_CELLS] {
            let mazes = round(u64::MAX, cells) as usize;
            assert!(mazes <= 2 * ROUND_MAZES && (1..=Size::MAX_CELLS / cells).contains(&mazes));
        }
    }

    #[test]
    fn the_last_round_is_not_a_scrap() {
        let cuts = Cuts::new(2000, 10_000, 1);
        let first = cuts.next_round(2000, 420_000.0);
        assert_eq!((first, cuts.next_round(2000 - first, 420_000.0)), (1056, 944));
    }

    #[test]
    fn a_round_is_as_long_as_time_and_memory_allow_but_keeps_its_threads_busy() {
        // A block of these is 248 mazes.
        let blocks =
            |threads, ns| Cuts::new(1 << 40, 10_000, threads).next_round(1 << 40, ns) / 248;
        assert_eq!([blocks(1, 4e5), blocks(3, 4e5)], [8, 24]);
        assert_eq!([blocks(1, 1.0), blocks(3, 1e12)], [27, 12]);
    }
}
