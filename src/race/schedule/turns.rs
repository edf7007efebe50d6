//! The order in which contestants take their slices of a round.

use std::ops::Range;

use super::SHORTEST_SLICE;
use crate::support::Hash;

/// A slice aims at between half of this and twice this. That is long beside the clock and a cold
/// start, and short beside the changes in a shared machine's speed.
const SLICE_NS: f64 = 500_000.0;
/// A contestant that would finish the whole race sooner than this goes over it more than once.
const LEAST_RACE_NS: f64 = 120_000_000.0;
/// But not often over few mazes, whose branches a predictor would learn: the laps grow with the
/// square of the mazes, from one for this many.
const MAZES_FOR_ONE_LAP: usize = 128;
const MOST_LAPS: usize = 64;
/// A pass of the whole pool is long beside starting its threads, and beside one maze.
const WALL_NS: f64 = 15_000_000.0;

/// How fast a contestant is, roughly, and so how its work is cut.
#[derive(Clone, Copy, Debug)]
pub(in crate::race) struct Pace {
    pub(in crate::race) ns_per_maze: f64,
    /// How many times it goes over the round in each repeat: a power of two, so that those of
    /// nearly the same speed agree. Their times are averaged.
    pub(in crate::race) laps: usize,
}

impl Pace {
    pub(in crate::race) fn new(ns_per_maze: f64, race_mazes: u64, round_mazes: usize) -> Self {
        let wanted = (LEAST_RACE_NS / (ns_per_maze * race_mazes as f64)) as usize;
        let unlearned = (round_mazes / MAZES_FOR_ONE_LAP).saturating_pow(2);
        Self { ns_per_maze, laps: 1 << wanted.min(unlearned).clamp(1, MOST_LAPS).ilog2() }
    }

    /// The mazes that a pool needs for a pass by the clock on the wall, in whole blocks.
    pub(in crate::race) fn wall_mazes(self, threads: usize, block: usize) -> usize {
        let each = ((WALL_NS / self.ns_per_maze) as usize).clamp(SHORTEST_SLICE, 1 << 20);
        (each * threads / block).max(1) * block
    }

    /// The mazes in a slice. All contestants round to a power of two by the same `seed`, so those
    /// of nearly the same speed nearly always agree.
    fn slice_length(self, seed: Hash) -> usize {
        let power = (SLICE_NS / self.ns_per_maze).log2() + fraction(seed);
        (1 << power.clamp(0.0, 20.0) as u32).max(SHORTEST_SLICE)
    }
}

/// What one thread does at a stretch.
#[derive(Debug, Default)]
pub(in crate::race) struct Visit {
    pub(in crate::race) lap: usize,
    /// A contestant's turns all lie in one block, and cover it.
    pub(in crate::race) turns: Vec<Turn>,
}

/// One slice, solved by one contestant. The ranges are of positions in the round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::race) struct Turn {
    pub(in crate::race) contestant: usize,
    pub(in crate::race) block: Range<usize>,
    pub(in crate::race) slice: Range<usize>,
}

/// One repeat of a round. Every repeat has the same slices, in another order.
///
/// In a visit, each contestant's turns are spread evenly from first to last, so that all meet the
/// same weather, and jittered, so that each gets every neighbour. Each starts at a place of its
/// own, so that none finds the branches of a maze just learned by another with the same code.
pub(in crate::race) fn visits(
    blocks: &[Range<usize>],
    paces: &[Pace],
    seed: Hash,
    repeat: usize,
) -> Vec<Visit> {
    let mut visits = Vec::new();
    let most_laps = paces.iter().map(|pace| pace.laps).max().unwrap_or(0);
    for lap in 0..most_laps {
        let order = seed.words([repeat, lap].map(|number| number as u64));
        // Fewer laps are spread among the most, so that they meet the same weather.
        let takes_part = |&one: &usize| lap.is_multiple_of(most_laps / paces[one].laps);
        let racing = shuffled((0..paces.len()).filter(takes_part), order);
        for step in 0..blocks.len() {
            let mut timed = Vec::new();
            for (rank, &contestant) in racing.iter().enumerate() {
                let own_start = |parts: usize| rank * parts / racing.len();
                let pace = paces[contestant];
                // One that takes a block in a slice or two can only start in another block.
                let is_brief = pace.ns_per_maze * (blocks[0].len() as f64) < 2.0 * SLICE_NS;
                let block = &blocks
                    [(step + if is_brief { own_start(blocks.len()) } else { 0 }) % blocks.len()];
                let length = pace.slice_length(seed.word(!(block.start as u64)));
                let slices = block.len().div_ceil(length);
                for turn in 0..slices {
                    let jitter =
                        fraction(order.words([step, contestant, turn].map(|number| number as u64)));
                    let first = block.start + (turn + own_start(slices)) % slices * length;
                    let (block, slice) = (block.clone(), first..block.end.min(first + length));
                    timed.push((
                        (turn as f64 + jitter) / slices as f64,
                        Turn { contestant, block, slice },
                    ));
                }
            }
            timed.sort_by(|one, other| one.0.total_cmp(&other.0));
            visits.push(Visit { lap, turns: timed.into_iter().map(|(_, turn)| turn).collect() });
        }
    }
    visits
}

pub(in crate::race) fn shuffled<T>(items: impl IntoIterator<Item = T>, seed: Hash) -> Vec<T> {
    let mut keyed: Vec<(u64, T)> = (0..).map(|at| seed.word(at).0).zip(items).collect();
    keyed.sort_by_key(|&(key, _)| key);
    keyed.into_iter().map(|(_, item)| item).collect()
}

/// From 0 up to 1.
fn fraction(seed: Hash) -> f64 {
    (seed.0 >> 11) as f64 / (1u64 << 53) as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seeds(count: u64) -> impl Iterator<Item = Hash> {
        (0..count).map(|number| Hash::default().word(number))
    }

    fn pace(ns_per_maze: f64) -> Pace {
        Pace::new(ns_per_maze, 2000, 2000)
    }

    fn blocks(mazes: usize) -> Vec<Range<usize>> {
        (0..mazes).step_by(96).map(|first| first..mazes.min(first + 96)).collect()
    }

    fn turns(mazes: usize, paces: &[Pace], seed: Hash, repeat: usize) -> Vec<Turn> {
        visits(&blocks(mazes), paces, seed, repeat)
            .into_iter()
            .flat_map(|visit| visit.turns)
            .collect()
    }

    #[test]
    fn a_slice_is_long_for_a_fast_solver_and_never_under_eight_mazes() {
        for seed in seeds(100) {
            assert!([256, 512].contains(&pace(1000.0).slice_length(seed)));
            assert_eq!([1e5, 1e12].map(|ns| pace(ns).slice_length(seed)), [8, 8]);
        }
        let disagree =
            |&seed: &Hash| pace(970.0).slice_length(seed) != pace(980.0).slice_length(seed);
        assert!(seeds(1000).filter(disagree).count() < 30);
    }

    #[test]
    fn only_a_fast_solver_in_a_short_race_of_many_mazes_takes_laps() {
        let laps = |ns, mazes: usize| Pace::new(ns, mazes as u64, mazes).laps;
        assert_eq!(
            [laps(1e3, 2000), laps(1e5, 2000), laps(1e3, 100_000), laps(1e3, 100)],
            [32, 1, 1, 1]
        );
    }

    #[test]
    fn every_repeat_has_the_same_slices_which_cover_every_maze_once_a_lap() {
        let paces = [1e5, 2e4, 7e3, 1e3].map(pace);
        for (mazes, seed) in (1..700).step_by(13).zip(seeds(100)) {
            let [first, second] = [0, 1].map(|repeat| turns(mazes, &paces, seed, repeat));
            for (contestant, pace) in paces.iter().enumerate() {
                let slices = |turns: &[Turn]| {
                    let own = turns.iter().filter(|turn| turn.contestant == contestant);
                    let mut slices: Vec<Range<usize>> =
                        own.map(|turn| turn.slice.clone()).collect();
                    slices.sort_by_key(|slice| slice.start);
                    slices
                };
                assert_eq!(slices(&first), slices(&second));
                let solved = slices(&first).into_iter().step_by(pace.laps).flatten();
                assert!(solved.eq(0..mazes) && slices(&first).len().is_multiple_of(pace.laps));
            }
        }
    }

    #[test]
    fn each_contestant_follows_each_other_equally_often_and_seldom_on_the_same_mazes() {
        for ns_per_maze in [1e5, 1e3] {
            let (mut follows, mut same_mazes) = ([[0.0f64; 4]; 4], 0.0);
            for seed in seeds(200) {
                for pair in turns(1920, &[pace(ns_per_maze); 4], seed, 0).windows(2) {
                    follows[pair[0].contestant][pair[1].contestant] += 1.0;
                    same_mazes += f64::from(pair[0].slice == pair[1].slice);
                }
            }
            assert!(same_mazes < follows[0][1] / 50.0);
            for (one, other) in (0..16).map(|n| (n / 4, n % 4)).filter(|(one, other)| one != other)
            {
                assert!((follows[one][other] / follows[0][1] - 1.0).abs() < 0.1, "{follows:?}");
            }
        }
    }

    #[test]
    fn a_pass_on_the_wall_gives_each_thread_its_time_in_whole_blocks() {
        let mazes = |ns, threads| pace(ns).wall_mazes(threads, 32);
        assert_eq!([mazes(1e5, 1), mazes(1e5, 4), mazes(1e12, 1)], [128, 576, 32]);
    }

    #[test]
    fn few_turns_are_spread_among_many() {
        let visits =
            seeds(20).flat_map(|seed| visits(&blocks(96), &[1e5, 1.1e4].map(pace), seed, 0));
        for Visit { turns, .. } in visits.filter(|visit| visit.lap == 0) {
            let middle = turns.len() / 2;
            let has_few = |half: &[Turn]| half.iter().any(|turn| turn.contestant == 1);
            assert!(has_few(&turns[..middle + 2]) && has_few(&turns[middle - 2..]));
        }
    }
}
