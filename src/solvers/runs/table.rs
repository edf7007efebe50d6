//! From the 32 distances of each cell to a distance field for each goal, which is a transposition.

use wide::i16x8;

use super::{
    Runs,
    scanline::{GOALS, Labels, Scanline, UNREACHED},
};
use crate::{
    Distances, Size,
    solvers::{
        buffers::{at_least, heap_bytes, refill},
        simd::{Kernel, Lanes},
    },
};

/// Takes part of a distance field: the field's position among the goals, the index of the part's first
/// cell, and the distances. The parts of each field come in order.
pub(crate) type FieldSink<'a> = &'a mut dyn FnMut(usize, usize, &[u32]);

/// The distances are transposed in squares of this many cells by this many goals.
pub(super) const BLOCK: usize = 8;
/// About this many cells of each field are made at a time, so that all of them stay in the cache.
const CELLS_AT_ONCE: usize = 2048;

/// The buffers for a few rows of every field.
#[derive(Default)]
pub(super) struct Rows {
    /// A stretch for each goal. What it holds for a wall means nothing.
    narrow: Vec<u16>,
    /// All ones for a wall, and 0 for an open cell.
    walls: Vec<u16>,
    wide: Vec<u32>,
}

impl Rows {
    pub(super) fn heap_bytes(&self) -> usize {
        heap_bytes(&self.narrow) + heap_bytes(&self.walls) + heap_bytes(&self.wide)
    }
}

impl Scanline {
    /// Gives `sink` the fields of the first `goals` goals of the last search, a few rows at a time.
    pub(in crate::solvers) fn write_fields(
        &mut self,
        runs: &Runs,
        size: Size,
        goals: usize,
        sink: FieldSink,
    ) {
        self.isa.run(WriteFields { scanline: self, runs, size, goals, sink });
    }
}

struct WriteFields<'a> {
    scanline: &'a mut Scanline,
    runs: &'a Runs,
    size: Size,
    goals: usize,
    sink: FieldSink<'a>,
}

impl Kernel for WriteFields<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, _: L) {
        let Self { scanline: Scanline { labels, rows: buffers, .. }, runs, size, goals, sink } =
            self;
        let (rows, cols) = (size.rows(), size.cols());
        let rows_at_once = (CELLS_AT_ONCE / cols).max(1);
        // A block may run past the last cell. An odd number of cache lines also keeps the goals'
        // stretches from falling into the same few sets of the cache.
        let stride = 32 * ((rows_at_once * cols + BLOCK).div_ceil(32) | 1);
        let narrow = at_least(&mut buffers.narrow, GOALS * stride, 0);
        for top in (0..rows).step_by(rows_at_once) {
            let band = top..rows.min(top + rows_at_once);
            let walls = refill(&mut buffers.walls, band.len() * cols, u16::MAX);
            for row in band {
                for run in &runs.all[runs.of_row(row)] {
                    let first = (row - top) * cols + run.col as usize;
                    walls[first..][..run.cells().len()].fill(0);
                    for (at, index) in (first..).step_by(BLOCK).zip(run.cells().step_by(BLOCK)) {
                        let block = labels[index..].first_chunk().expect("there are spare labels");
                        transpose(block, &mut narrow[at..], stride);
                    }
                }
            }
            let wide = at_least(&mut buffers.wide, walls.len(), 0);
            for (goal, narrow) in narrow.chunks_exact(stride).take(goals).enumerate() {
                for ((wide, label), wall) in wide.iter_mut().zip(narrow).zip(&*walls) {
                    let label = label | wall;
                    *wide = if label >= UNREACHED { Distances::NONE } else { label.into() };
                }
                sink(goal, top * cols, wide);
            }
        }
    }
}

/// Writes each goal's distances for the cells of `block`, with the goals `stride` apart.
#[inline(always)]
fn transpose(block: &[Labels; BLOCK], stretches: &mut [u16], stride: usize) {
    for first_goal in (0..GOALS).step_by(BLOCK) {
        let square = std::array::from_fn(|cell| {
            i16x8::from(bytemuck::cast::<_, [i16; BLOCK]>(
                block[cell].0.as_chunks::<BLOCK>().0[first_goal / BLOCK],
            ))
        });
        for (goal, distances) in (first_goal..).zip(i16x8::transpose(square)) {
            stretches[goal * stride..][..BLOCK]
                .copy_from_slice(bytemuck::cast_slice(distances.as_array()));
        }
    }
}
