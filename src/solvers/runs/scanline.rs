//! Distances to 32 goals at once, on one map, with a goal in each SIMD lane.
//!
//! Every open cell holds 32 distances of 16 bits. A run that has changed is *relaxed* from left to right and back, with
//! `distance = min(distance, neighbour + 1)`. It then lowers the cells above and below it in the same
//! way, and marks the runs that this changes. Passes go down and up the map until no run is marked.
//!
//! That is a label-correcting search, so it has no queue, and no branch depends on any one goal. On
//! game and city maps it visits each cell about five times, for all 32 goals together. In a maze every
//! turn of a path needs another pass, and it is slower than 32 queues.

use bytemuck::{Pod, Zeroable};

use super::{Contact, Run, Runs, Survey, table};
use crate::{
    Cell, Grid,
    solvers::{
        Isa,
        budget::Work,
        buffers::{heap_bytes, refill},
        simd::{Kernel, Lanes},
    },
};

/// The goals of one search.
pub(in crate::solvers) const GOALS: usize = 32;
/// Adding 1 to this does not wrap, so a cell that has it can be relaxed like any other.
pub(super) const UNREACHED: u16 = u16::MAX - 1;

/// How often a search is expected to visit each cell.
const USUAL_VISITS: usize = 5;
/// The work of a visit to a cell is this, and as much again for each vector that the cell takes.
const WORK_PER_CELL: Work = 4;
const WORK_PER_RUN: Work = 60;
/// On a map that suits the search, the first pass down and up makes at least one visit for so many
/// open cells. In a maze it makes far fewer.
const CELLS_PER_FIRST_VISIT: usize = 2;

/// One cell's distance from each goal.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Labels(pub(super) [u16; GOALS]);

pub(in crate::solvers) struct Scanline {
    pub(super) isa: Isa,
    /// One for each open cell in reading order, and then a few spare ones.
    pub(super) labels: Vec<Labels>,
    is_marked: Vec<bool>,
    pub(super) rows: table::Rows,
}

impl Scanline {
    pub(in crate::solvers) fn new(isa: Isa) -> Self {
        Self { isa, labels: Vec::new(), is_marked: Vec::new(), rows: table::Rows::default() }
    }

    /// The work that one search is likely to take.
    pub(in crate::solvers) fn estimate(&self, survey: Survey) -> Work {
        USUAL_VISITS * work_of(self.isa, survey.open_cells, survey.runs)
    }

    /// Finds the distances from up to [`GOALS`] goals, and returns the work that it took. `runs` are those
    /// of `grid`. It gives up, with `None`, on a maze, if it needs more than `most_work` or more memory than
    /// there is, or if a distance does not fit in 16 bits.
    pub(in crate::solvers) fn search(
        &mut self,
        runs: &Runs,
        grid: &Grid,
        goals: &[Cell],
        most_work: Work,
    ) -> Option<Work> {
        let open_cells = runs.all.last().map_or(0, |run| run.cells().end);
        self.labels.clear();
        self.labels.try_reserve_exact(open_cells + table::BLOCK).ok()?;
        self.isa.run(Search { scanline: self, runs, grid, open_cells, goals, most_work })
    }

    pub(in crate::solvers) fn heap_bytes(&self) -> usize {
        heap_bytes(&self.labels) + heap_bytes(&self.is_marked) + self.rows.heap_bytes()
    }
}

#[inline(always)]
fn work_of(isa: Isa, cells: usize, runs: usize) -> Work {
    let vectors = size_of::<Labels>() / size_of::<u64>() / isa.lanes();
    cells * WORK_PER_CELL * (1 + vectors) + runs * WORK_PER_RUN
}

struct Search<'a> {
    scanline: &'a mut Scanline,
    runs: &'a Runs,
    grid: &'a Grid,
    open_cells: usize,
    goals: &'a [Cell],
    most_work: Work,
}

impl Kernel for Search<'_> {
    /// The work that it took.
    type Output = Option<Work>;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> Option<Work> {
        let Self { scanline, runs, grid, open_cells, goals, most_work } = self;
        let Scanline { isa, labels, is_marked, .. } = scanline;
        labels.resize(open_cells + table::BLOCK, Labels([UNREACHED; GOALS]));
        let is_marked = refill(is_marked, runs.all.len(), false);
        for (lane, &goal) in goals.iter().enumerate().filter(|&(_, &goal)| grid.is_open(goal)) {
            let at = runs.holding(grid, goal);
            labels[runs.all[at].cell_at(goal.col as u32)].0[lane] = 0;
            is_marked[at] = true;
        }

        let (mut cells_visited, mut runs_visited) = (0, 0);
        for pass in 0.. {
            let visited_before = runs_visited;
            for nth in 0..runs.all.len() {
                let at = if pass % 2 == 0 { nth } else { runs.all.len() - 1 - nth };
                if !std::mem::take(&mut is_marked[at]) {
                    continue;
                }
                let own = runs.all[at];
                relax_along(lanes, &mut labels[own.cells()]);
                for &Contact { col, len, run, .. } in runs.contacts_of(at) {
                    let stretch = |run: Run| run.cell_at(col)..run.cell_at(col + len);
                    let stretches = [stretch(own), stretch(runs.all[run as usize])];
                    let [from, to] =
                        labels.get_disjoint_mut(stretches).expect("they are in two rows");
                    is_marked[run as usize] |= relax_across(lanes, from, to);
                }
                (cells_visited, runs_visited) =
                    (cells_visited + own.cells().len(), runs_visited + 1);
            }
            let work = work_of(*isa, cells_visited, runs_visited) + pass * runs.all.len();
            let is_maze = pass == 1 && CELLS_PER_FIRST_VISIT * cells_visited < open_cells;
            if runs_visited == visited_before {
                return (open_cells < UNREACHED.into() || !has_longest(labels)).then_some(work);
            } else if work > most_work || is_maze {
                break;
            }
        }
        None
    }
}

/// Whether any distance is the longest that fits, so that one beside it may have been too long.
#[inline(always)]
fn has_longest(labels: &[Labels]) -> bool {
    let mut has_longest = false;
    for &label in bytemuck::cast_slice::<_, u16>(labels) {
        has_longest |= label == UNREACHED - 1;
    }
    has_longest
}

/// Makes the distances of one run agree with each other. Each cell waits for the one before it, so the
/// two directions are taken in the same loop, to give the core two things to do.
#[inline(always)]
fn relax_along<L: Lanes>(lanes: L, run: &mut [Labels]) {
    let last = run.len() - 1;
    let (mut from_left, mut from_right) = (run[0], run[last]);
    for step in 1..run.len() {
        from_left = relaxed(lanes, run[step], from_left);
        run[step] = from_left;
        from_right = relaxed(lanes, run[last - step], from_right);
        run[last - step] = from_right;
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
