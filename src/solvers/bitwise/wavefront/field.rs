//! Every cell's distance, for a maze that fits one tile.
//!
//! The tile keeps the level modulo 4. The rest is the number of the batch of four levels in which a
//! cell was reached, kept in Gray code as planes of bits. Only one digit of that changes from batch
//! to batch, so a batch costs one XOR with all that has been reached. Numbers are made at the end.

use super::{
    Patience, Wavefront,
    graph::{Graph, Plane},
    mosaic::Mosaic,
    shape::{SIDE, Shape, TileKernel, on_cells},
    tile::Tile,
};
use crate::{Cell, Grid, solvers::simd::Lanes};

const BATCH: usize = 4;
/// Enough for a path through every cell of a tile.
const DIGITS: usize = 13;

/// For each digit of the batch number, a plane of each colour.
#[repr(align(64))]
pub(super) struct Digits([[Plane; 2]; DIGITS]);

impl Wavefront {
    /// Writes the distances from an open `goal`, with rows `stride` apart, unless the maze does not
    /// suit. What lies between rows is left as it is, or else set to no distance.
    pub(crate) fn measure(
        &mut self,
        grid: &Grid,
        goal: Cell,
        field: &mut [u32],
        stride: usize,
    ) -> Option<()> {
        let size = Some(grid.size()).filter(|size| size.rows().max(size.cols()) <= SIDE)?;
        let digits = self.digits.get_or_insert_with(|| Box::new(Digits([[[0; SIDE]; 2]; DIGITS])));
        on_cells(
            self.isa,
            size,
            Job { mosaic: &mut self.mosaic, digits: &mut digits.0, grid, goal, field, stride },
        )
    }
}

struct Job<'a> {
    mosaic: &'a mut Mosaic,
    digits: &'a mut [[Plane; 2]; DIGITS],
    grid: &'a Grid,
    goal: Cell,
    field: &'a mut [u32],
    stride: usize,
}

impl TileKernel for Job<'_> {
    type Output = Option<()>;

    #[inline(always)]
    fn run<S: Shape>(self, lanes: S::Lanes) -> Option<()> {
        let Self { mosaic, digits, grid, goal, field, stride } = self;
        mosaic.begin::<S>(lanes, &Graph::of_cells(grid), goal);
        let tile = mosaic.owner_of::<S>(goal)?;
        let batches = flood::<S>(lanes, tile, digits, Patience::for_grid(grid.size()))?;
        let digits = &mut digits[..=batches.ilog2() as usize];
        to_binary::<S>(lanes, tile, digits, batches);

        // A goal of the odd colour is level -1.
        let goal_colour = ((goal.row + goal.col) % 2) as i16;
        for (row, &slot) in const { &S::SLOTS }[..grid.size().rows()].iter().enumerate() {
            for first in (0..grid.size().cols()).step_by(64) {
                let place = (usize::from(slot) % SIDE, first / 2);
                let even = numbers::<S>(lanes, tile, digits, row % 2, place, goal_colour);
                let odd = numbers::<S>(lanes, tile, digits, 1 - row % 2, place, goal_colour);
                // Joining each pair in one number is an interleaving that the compiler vectorises well.
                let mut pairs = [0u32; 32];
                for (pair, (even, odd)) in pairs.iter_mut().zip(even.into_iter().zip(odd)) {
                    *pair = (u32::from(even as u16) | u32::from(odd as u16) << 16)
                        .rotate_left(if cfg!(target_endian = "big") { 16 } else { 0 });
                }
                let cells: [i16; 64] = bytemuck::cast(pairs);
                // A whole chunk may run into later rows, which are yet to be written.
                let rest = &mut field[row * stride + first..];
                match rest.first_chunk_mut::<64>() {
                    Some(chunk) => widen(chunk, &cells),
                    None => widen(rest, &cells),
                }
            }
        }
        field[goal.row * stride + goal.col] = 0;
        Some(())
    }
}

/// Runs the search to its end, and returns the number of batches.
#[inline(always)]
fn flood<S: Shape>(
    lanes: S::Lanes,
    tile: &mut Tile,
    digits: &mut [[Plane; 2]; DIGITS],
    mut patience: Patience,
) -> Option<usize> {
    let mut batch = 0usize;
    loop {
        batch += 1;
        let if_used = lanes.splat(u64::from(!batch.is_power_of_two()).wrapping_neg());
        for (digit, reached) in
            digits[batch.trailing_zeros() as usize].iter_mut().zip(&tile.reached)
        {
            for index in 0..S::VECTORS {
                (lanes.load(digit, index) & if_used ^ lanes.load(reached, index))
                    .store(digit, index);
            }
        }
        if tile.advance::<S>(lanes, BATCH).anywhere == 0 {
            return Some(batch);
        } else if patience.is_review_due::<S>(BATCH) {
            patience.review::<S>(tile.count_reached::<S>(), 1)?;
        }
    }
}

/// A cell holds the changes from its own batch to the last. This leaves it its own, in binary.
#[inline(always)]
fn to_binary<S: Shape>(lanes: S::Lanes, tile: &Tile, digits: &mut [[Plane; 2]], batches: usize) {
    for (colour, reached) in tile.reached.iter().enumerate() {
        for index in 0..S::VECTORS {
            let (reached, mut parity) = (lanes.load(reached, index), lanes.splat(0));
            for (digit, planes) in digits.iter_mut().enumerate().rev() {
                parity = parity ^ lanes.load(&planes[colour], index);
                let last = lanes.splat(((batches >> digit & 1) as u64).wrapping_neg());
                ((parity ^ last) & reached).store(&mut planes[colour], index);
            }
        }
    }
}

/// The distances of 32 cells of one colour, from this word and bit on, with -1 for none.
#[inline(always)]
fn numbers<S: Shape>(
    lanes: S::Lanes,
    tile: &Tile,
    digits: &[[Plane; 2]],
    colour: usize,
    (word, bit): (usize, usize),
    goal_colour: i16,
) -> [i16; 32] {
    let bits = |planes: &[Plane; 2]| (planes[colour][word] >> bit) as u32;
    // Batch n has the levels 4n - 3 to 4n, of which the middle two are late.
    let (early, later_by) = if colour == 0 { (0, -2) } else { (-3, 2) };
    let mut numbers = lanes.add_where([-1; 32], bits(&tile.reached), 1 + early + goal_colour);
    numbers = lanes.add_where(numbers, bits(&tile.late), later_by);
    for (digit, planes) in digits.iter().enumerate() {
        numbers = lanes.add_where(numbers, bits(planes), (BATCH as i16) << digit);
    }
    numbers
}

/// -1 becomes "no distance".
#[inline(always)]
fn widen(field: &mut [u32], numbers: &[i16; 64]) {
    for (cell, &number) in field.iter_mut().zip(numbers) {
        *cell = number as u32;
    }
}
