//! Distances to 32 goals at once, on one map, with a goal in each SIMD lane.
//!
//! Every open cell holds 32 distances of 16 bits. The map is cut into *runs*, which are the stretches
//! of open cells along its rows. A run that has changed is *relaxed* from left to right and back, with
//! `distance = min(distance, neighbour + 1)`. It then lowers the cells above and below it in the same
//! way, and marks the runs that this changes. Passes go down and up the map until no run is marked.
//!
//! That is a label-correcting search, so it has no queue, and no branch depends on any one goal. On
//! game and city maps it visits each cell about five times, for all 32 goals together. In a maze every
//! turn of a path needs another pass, and it is slower than 32 queues.

mod runs;
mod table;

use bytemuck::{Pod, Zeroable};
use runs::{Contact, Runs};

use super::{
    Isa,
    budget::Work,
    buffers::{heap_bytes, refill},
    simd::{Kernel, Lanes},
};
use crate::{Cell, Distances, Grid};

/// The goals of one search.
pub(super) const GOALS: usize = 32;
/// Adding 1 to this does not wrap, so a cell that has it can be relaxed like any other.
const UNREACHED: u16 = u16::MAX - 1;
/// The search holds 64 bytes for each open cell, so it leaves larger maps to the queue.
const MOST_OPEN_CELLS: usize = 2 << 20;

/// How often a search is expected to visit each cell.
const USUAL_VISITS: usize = 5;
/// The work of a visit to a cell is this, and as much again for each vector that the cell takes.
const WORK_PER_CELL: Work = 4;
const WORK_PER_RUN: Work = 60;
/// On a map that suits the search, the first pass down and up reaches at least one open cell in so
/// many. In a maze it reaches far fewer.
const FIRST_PASSES_REACH_ONE_IN: usize = 2;

/// One cell's distance from each goal.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Labels([u16; GOALS]);

pub(super) struct Scanline {
    isa: Isa,
    runs: Runs,
    /// One for each open cell in reading order, and then a few spare ones.
    labels: Vec<Labels>,
    is_marked: Vec<bool>,
    rows: table::Rows,
}

/// A map as the search knows it. The map is cut into runs only when it is first searched.
pub(super) struct Map<'a> {
    grid: &'a Grid,
    open_cells: usize,
    /// The work of one search. It is an estimate, until a search has been made.
    pub(super) work: Work,
    is_cut: bool,
}

impl Scanline {
    pub(super) fn new(isa: Isa) -> Self {
        let (runs, rows) = Default::default();
        Self { isa, runs, labels: Vec::new(), is_marked: Vec::new(), rows }
    }

    /// Sizes a map up, unless it is too large.
    #[inline(always)]
    pub(super) fn survey<'a>(&self, grid: &'a Grid) -> Option<Map<'a>> {
        let open_cells = grid.count_open();
        let work = USUAL_VISITS * work_of(self.isa, open_cells, Runs::count(grid));
        (open_cells <= MOST_OPEN_CELLS).then_some(Map { grid, open_cells, work, is_cut: false })
    }

    /// Finds the distances from up to [`GOALS`] goals. It gives up, with `None`, on a maze, if it needs
    /// more than `most_work` or more memory than there is, or if a distance does not fit in 16 bits.
    pub(super) fn search(&mut self, map: &mut Map, goals: &[Cell], most_work: Work) -> Option<()> {
        if !std::mem::replace(&mut map.is_cut, true) {
            self.runs.cut(map.grid);
        }
        self.labels.clear();
        self.labels.try_reserve_exact(map.open_cells + table::BLOCK).ok()?;
        map.work = self.isa.run(Search { scanline: self, map, goals, most_work })?;
        // A distance that is too long has a neighbour that just fits.
        let is_longest = |labels: &Labels| labels.0.contains(&(UNREACHED - 1));
        (map.open_cells < UNREACHED.into() || !self.labels.iter().any(is_longest)).then_some(())
    }

    /// The distance of `cell` from the goal in `lane`, in the last search.
    #[inline(always)]
    pub(super) fn distance(&self, map: &Map, lane: usize, cell: Cell) -> u32 {
        match map.grid.is_open(cell) {
            true => widened(self.labels[self.runs.index_of(map.grid, cell)].0[lane]),
            false => Distances::NONE,
        }
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.runs.heap_bytes()
            + heap_bytes(&self.labels)
            + heap_bytes(&self.is_marked)
            + self.rows.heap_bytes()
    }
}

#[inline(always)]
fn widened(label: u16) -> u32 {
    if label >= UNREACHED { Distances::NONE } else { label.into() }
}

#[inline(always)]
fn work_of(isa: Isa, cells: usize, runs: usize) -> Work {
    let vectors = size_of::<Labels>() / size_of::<u64>() / isa.lanes();
    cells * WORK_PER_CELL * (1 + vectors) + runs * WORK_PER_RUN
}

struct Search<'a> {
    scanline: &'a mut Scanline,
    map: &'a Map<'a>,
    goals: &'a [Cell],
    most_work: Work,
}

impl Kernel for Search<'_> {
    /// The work that it took.
    type Output = Option<Work>;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> Option<Work> {
        let Self { scanline: Scanline { isa, runs, labels, is_marked, .. }, map, goals, most_work } =
            self;
        labels.resize(map.open_cells + table::BLOCK, Labels([UNREACHED; GOALS]));
        let is_marked = refill(is_marked, runs.all.len(), false);
        for (lane, &goal) in goals.iter().enumerate().filter(|&(_, &goal)| map.grid.is_open(goal)) {
            let index = runs.index_of(map.grid, goal);
            labels[index].0[lane] = 0;
            is_marked[runs.holding(index)] = true;
        }

        let (mut cells_visited, mut runs_visited) = (0, 0);
        for pass in 0.. {
            let visited_before = runs_visited;
            for nth in 0..runs.all.len() {
                let at = if pass % 2 == 0 { nth } else { runs.all.len() - 1 - nth };
                if !std::mem::take(&mut is_marked[at]) {
                    continue;
                }
                let run = &runs.all[at];
                relax_along(lanes, &mut labels[run.cells()]);
                for &Contact { own, other, len, run } in runs.contacts_of(at) {
                    let [own, other] =
                        [own, other].map(|first| first as usize..(first + len) as usize);
                    let [own, other] = labels.get_disjoint_mut([own, other]).expect("two rows");
                    is_marked[run as usize] |= relax_across(lanes, own, other);
                }
                (cells_visited, runs_visited) =
                    (cells_visited + run.cells().len(), runs_visited + 1);
            }
            let work = work_of(*isa, cells_visited, runs_visited) + pass * runs.all.len();
            let is_maze = pass == 1 && FIRST_PASSES_REACH_ONE_IN * cells_visited < map.open_cells;
            if runs_visited == visited_before {
                return Some(work);
            } else if work > most_work || is_maze {
                break;
            }
        }
        None
    }
}

/// Makes the distances of one run agree with each other.
#[inline(always)]
fn relax_along<L: Lanes>(lanes: L, run: &mut [Labels]) {
    let mut previous = run[0];
    for labels in &mut run[1..] {
        previous = relaxed(lanes, *labels, previous);
        *labels = previous;
    }
    for labels in run.iter_mut().rev().skip(1) {
        previous = relaxed(lanes, *labels, previous);
        *labels = previous;
    }
}

/// Relaxes each of `others` from the cell of `own` beside it. Returns whether any changed.
#[inline(always)]
fn relax_across<L: Lanes>(lanes: L, own: &[Labels], others: &mut [Labels]) -> bool {
    let (one, mut changes) = (lanes.splat_u16s(1), lanes.splat_u16s(0));
    let own: &[L::u16s] = bytemuck::cast_slice(own);
    for (&own, other) in own.iter().zip(bytemuck::cast_slice_mut::<_, L::u16s>(others)) {
        let lowered = lanes.min_u16s(*other, lanes.add_u16s(own, one));
        changes = lanes.or_u16s(changes, lanes.xor_u16s(lowered, *other));
        *other = lowered;
    }
    bytemuck::cast_slice::<_, u64>(&[changes]).iter().fold(0, |any, word| any | word) != 0
}

#[inline(always)]
fn relaxed<L: Lanes>(lanes: L, mut labels: Labels, neighbour: Labels) -> Labels {
    let neighbours: &[L::u16s] = bytemuck::cast_slice(std::slice::from_ref(&neighbour));
    let own: &mut [L::u16s] = bytemuck::cast_slice_mut(std::slice::from_mut(&mut labels));
    for (own, &neighbour) in own.iter_mut().zip(neighbours) {
        *own = lanes.min_u16s(*own, lanes.add_u16s(neighbour, lanes.splat_u16s(1)));
    }
    labels
}
