//! The levels of a window, found a vector's worth at a time.
//!
//! A row of a level grows from its *seeds*: the row before it, and what is one detour from the last
//! level. One addition then fills each run of open cells, from its first seed up to the wall:
//!
//! ```text
//! open            0 1 1 1 1 0 1 1
//! seeds           0 0 0 1 0 0 0 0
//! their sum       1 0 0 0 1 0 1 1
//! open & !sum     0 1 1 1 0 0 0 0
//! ```
//!
//! Each row waits for the one before, so rows cannot share a vector. But levels can: a row needs
//! the last level only as far as the next row. So each lane works on a level of its own, three rows
//! behind the lane above it, and the rows of the window flow down through the lanes. Two rows would
//! do, but with a third no step waits for a move between lanes.

use std::ops::Range;

use super::window::{OVERLAP, PITCH, Place, Window};
use crate::{
    Grid,
    solvers::{
        buffers::{at_least, heap_bytes, refill},
        simd::{Lanes, Vector},
    },
};

/// The rows past the last strip that the top lane reads before the bottom lane has finished.
const RUN_OUT: usize = 3 * OVERLAP + 2;
/// Beginning and ending a pass take as long as this many steps.
const STEPS_PER_PASS: usize = 8;
const OWNED: u64 = u64::MAX >> OVERLAP;

/// Each plane is strip after strip, a word for each row.
#[derive(Default)]
pub(super) struct LevelPlanes {
    /// The words in a strip, with its row of wall.
    pub(super) height: usize,
    open: Vec<u64>,
    pub(super) reached: Vec<u64>,
    /// The reached cells of even levels. It is the XOR of `reached` as it stood after each level.
    pub(super) even: Vec<u64>,
    /// For each strip, the rows in which the last pass found cells.
    live: Vec<Range<usize>>,
    /// A vector for each step of a pass: the runs that cross from one strip into the next.
    carries: Vec<u64>,
}

/// What a pass over one strip did.
#[derive(Default)]
struct Pass {
    steps: Range<usize>,
    changed_rows: Range<usize>,
    changed_bits: u64,
}

impl LevelPlanes {
    #[inline(always)]
    pub(super) fn load(&mut self, grid: &Grid, window: &Window) {
        self.height = window.rows() + 1;
        let words = window.strips * self.height;
        refill(&mut self.reached, words + RUN_OUT, 0);
        refill(&mut self.even, words + RUN_OUT, 0);
        refill(&mut self.live, window.strips, 0..0);
        let open = at_least(&mut self.open, words + RUN_OUT, 0);
        for strip in 0..window.strips {
            open[strip * self.height] = 0;
            window.read_strip(grid, strip, &mut open[strip * self.height + 1..][..window.rows()]);
        }
        open[words] = 0;
    }

    #[inline(always)]
    pub(super) fn count_reached(&self) -> usize {
        self.reached.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub(super) fn has_reached(&self, place: Place) -> bool {
        self.reached[place.strip * self.height + place.row] >> place.bit & 1 == 1
    }

    /// All that the goal reaches with no detour. In open ground that is often the whole search.
    #[inline(always)]
    pub(super) fn find_level_0(&mut self, window: &Window) {
        let (Place { strip: first, row: top, bit }, height) = (window.goal, self.height);
        let mut last_end = top;
        for strip in first..window.strips {
            let (earlier, reached) = self.reached.split_at_mut(strip * height);
            let words = strip * height..(strip + 1) * height;
            let (open, even, reached) =
                (&self.open[words.clone()], &mut self.even[words], &mut reached[..height]);
            let earlier = &earlier[earlier.len().saturating_sub(height)..];
            let (mut row, mut seeds, mut run) = (top, u64::from(strip == first) << bit, 0);
            let rows = open[top..].iter().zip(reached[top..].iter_mut().zip(&mut even[top..]));
            let mut carried = earlier.get(top..last_end).unwrap_or_default().iter();
            for (&open, (reached, even)) in rows {
                seeds = match carried.next() {
                    Some(word) => (seeds | word >> PITCH | run) & open,
                    None if seeds == 0 => break,
                    None => (seeds | run) & open,
                };
                run = open & !open.wrapping_add(seeds);
                (*reached, *even, row) = (run | seeds, run | seeds, row + 1);
            }
            (self.live[strip], last_end) = (top..row, row);
        }
    }

    /// Finds a level for each lane. Returns the steps that took, and whether any cell was new.
    #[inline(always)]
    pub(super) fn find_next_levels<L: Lanes>(&mut self, lanes: L) -> (usize, bool) {
        // Looking at a strip takes as long as a step, even if it has nothing to do.
        let (mut steps, mut any_bits, mut last) = (self.live.len(), 0, Pass::default());
        for strip in 0..self.live.len() {
            let has_carries = last.changed_bits >> (PITCH - 1) & 1 == 1;
            let (carried_rows, carried_steps) =
                if has_carries { (last.changed_rows, last.steps) } else { (0..0, 0..0) };
            let rows = hull(self.live[strip].clone(), carried_rows);
            last = match self.live.len() {
                _ if rows.is_empty() => Pass::default(),
                1 => self.pass::<L, false>(lanes, strip, rows, carried_steps),
                _ => self.pass::<L, true>(lanes, strip, rows, carried_steps),
            };
            self.live[strip] = last.changed_rows.clone();
            if strip > 0 && last.changed_bits << PITCH != 0 {
                self.share_overlap(strip, last.changed_rows.clone());
            }
            steps += last.steps.len() + STEPS_PER_PASS * usize::from(!last.steps.is_empty());
            any_bits |= last.changed_bits;
        }
        (steps, any_bits != 0)
    }

    /// Goes down one strip, from the first row that the changes in `rows` can affect, until nothing
    /// more changes.
    #[inline(always)]
    fn pass<L: Lanes, const HAS_NEIGHBOURS: bool>(
        &mut self,
        lanes: L,
        strip: usize,
        rows: Range<usize>,
        carried_steps: Range<usize>,
    ) -> Pass {
        let (lag, first) = (3 * (L::COUNT - 1), rows.start.saturating_sub(L::COUNT).max(1));
        let (steps, word) = (self.height + lag - first, strip * self.height + first);
        let open = &self.open[word..][..steps];
        let (reached, even) =
            (&mut self.reached[word..][..steps + 2], &mut self.even[word..][..steps]);
        let room = if HAS_NEIGHBOURS { first * L::COUNT..(first + steps) * L::COUNT } else { 0..0 };
        let carries = &mut at_least(&mut self.carries, room.end, 0)[room];
        let (first_carry, carried) = (carried_steps.start.wrapping_sub(first), carried_steps.len());
        let last_live_step = rows.end - first + lag;

        let zero = lanes.splat(0);
        // As they were one step ago, two and three.
        let (mut opens, mut evens): ([Vector<L>; 3], [Vector<L>; 3]) = ([zero; 3], [zero; 3]);
        let mut cells = zero;
        let [mut prior_level_here, mut prior_level_after] =
            [zero.next_lanes(reached[0]), zero.next_lanes(reached[1])];
        let (mut unchanged, mut last_change, mut changed_bits) = (0, 0, 0);
        let mut step = 0;
        while step < steps {
            let mut seeds = prior_level_here | prior_level_here >> 1 | prior_level_after;
            if HAS_NEIGHBOURS && step.wrapping_sub(first_carry) < carried {
                seeds = seeds | lanes.load(carries, step);
            }
            (prior_level_here, prior_level_after) =
                (prior_level_after, cells.next_lanes(reached[step + 2]));
            let open = opens[2].next_lanes(open[step]);
            seeds = (seeds | cells) & open;
            cells = open & !(open + seeds) | seeds;
            opens = [open, opens[0], opens[1]];
            evens = [evens[2].next_lanes(even[step]) ^ cells, evens[0], evens[1]];
            if HAS_NEIGHBOURS {
                (cells >> (PITCH as u64 - 1) & lanes.splat(1)).store(carries, step);
            }

            if let Some(row) = step.checked_sub(lag) {
                let fresh = cells.words()[0] ^ reached[row];
                (reached[row], even[row]) = (cells.words()[0], evens[0].words()[0]);
                changed_bits |= fresh;
                unchanged += usize::from(changed_bits == 0);
                last_change = std::hint::select_unpredictable(fresh == 0, last_change, step);
                if step >= last_live_step && fresh == 0 {
                    step += 1;
                    break;
                }
            }
            step += 1;
        }
        let changed_rows =
            if changed_bits == 0 { 0..0 } else { first + unchanged..first + last_change + 1 - lag };
        Pass { steps: first..first + step, changed_rows, changed_bits }
    }

    /// Only the owner of an overlap is exact in it, so its bits in these rows are copied to the strip before.
    #[inline(always)]
    fn share_overlap(&mut self, owner: usize, rows: Range<usize>) {
        for plane in [&mut self.reached, &mut self.even] {
            let (before, own) = plane[(owner - 1) * self.height..].split_at_mut(self.height);
            for (before, own) in before[rows.clone()].iter_mut().zip(&own[rows.clone()]) {
                *before = *before & OWNED | own << PITCH;
            }
        }
        self.live[owner - 1] = hull(self.live[owner - 1].clone(), rows);
    }

    pub(super) fn heap_bytes(&self) -> usize {
        let planes = [&self.open, &self.reached, &self.even, &self.carries];
        planes.into_iter().map(heap_bytes).sum::<usize>() + heap_bytes(&self.live)
    }
}

/// The least range that holds both.
#[inline(always)]
fn hull(one: Range<usize>, other: Range<usize>) -> Range<usize> {
    match (one.is_empty(), other.is_empty()) {
        (true, _) => other,
        (_, true) => one,
        _ => one.start.min(other.start)..one.end.max(other.end),
    }
}
