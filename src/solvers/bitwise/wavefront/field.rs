//! Every cell's distance, for a maze that fits one tile.
//!
//! The tile keeps the level modulo 4. The rest is the number of the stage of four levels in which a
//! cell was reached, kept in Gray code as planes of bits. Only one digit of that changes from stage
//! to stage, so a stage costs one XOR with all that has been reached. Numbers are made at the end.
//!
//! **Many goals.** A tile's even levels are of the even colour, so goals of the odd colour begin at
//! level -1. A cell's distance is then its level if its nearest goal is even, and one more if that is
//! odd. With goals of both colours, a second search tells which: in it the even goals begin two levels
//! earlier, and just the cells that are nearest to them change their level. The number of goals plays
//! no part, as they are planes of bits too.

use super::{
    Wavefront,
    graph::{Graph, Plane},
    shape::{SIDE, Shape, TileKernel, on_cells},
    tile::Tile,
};
use crate::{
    Cell, Goals, Grid, Size,
    solvers::{budget::Budget, simd::Lanes},
};

const LEVELS_PER_STAGE: usize = 4;
/// Enough for a path through every cell of a tile.
const DIGITS: usize = 13;

/// The buffers for making a field. Each pair of planes is indexed by colour.
#[repr(C, align(64))]
pub(super) struct FieldPlanes {
    tile: Tile,
    /// The digits of the stage number.
    digits: [[Plane; 2]; DIGITS],
    /// The open goals, in the first two, as [`Graph::load`] writes them.
    goals: [Plane; 4],
    /// With goals of both colours, the cells whose nearest goal is odd.
    nearer_odd: [Plane; 2],
}

/// The colours that the open goals have.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Colours {
    Even,
    Odd,
    Both,
}

impl Wavefront {
    #[inline(always)]
    pub(crate) fn fits_one_tile(size: Size) -> bool {
        size.rows().max(size.cols()) <= SIDE
    }

    /// Writes the distances from the nearest of `goals`, with rows `stride` apart. What lies between rows
    /// is left as it is, or else set to no distance. `None` if the grid is larger than a tile, no goal is
    /// open, or the budget runs out.
    pub(crate) fn write_field(
        &mut self,
        budget: &mut Budget,
        grid: &Grid,
        goals: Goals,
        field: &mut [u32],
        stride: usize,
    ) -> Option<()> {
        let size = Some(grid.size()).filter(|&size| Self::fits_one_tile(size))?;
        let planes = self.field.get_or_insert_with(FieldPlanes::blank);
        on_cells(self.isa, size, FieldSearch { planes, budget, grid, goals, field, stride })
    }
}

struct FieldSearch<'a> {
    planes: &'a mut FieldPlanes,
    budget: &'a mut Budget,
    grid: &'a Grid,
    goals: Goals<'a>,
    field: &'a mut [u32],
    stride: usize,
}

impl TileKernel for FieldSearch<'_> {
    type Output = Option<()>;

    #[inline(always)]
    fn run<S: Shape>(self, lanes: S::Lanes) -> Option<()> {
        let Self { planes, budget, grid, goals, field, stride } = self;
        let colours = planes.load::<S>(lanes, grid, goals)?;
        // One loop serves both searches, so that the search is compiled once.
        let mut is_early = colours == Colours::Both;
        let batches = loop {
            planes.seed::<S>(lanes, is_early);
            let batches = planes.flood::<S>(lanes, budget, colours, !is_early)?;
            if !std::mem::take(&mut is_early) {
                break batches;
            }
            planes.nearer_odd = planes.tile.level_bit_1;
        };
        let digits = batches.ilog2() as usize + 1;
        planes.settle::<S>(lanes, digits, batches);

        for (row, &slot) in const { &S::SLOTS }[..grid.size().rows()].iter().enumerate() {
            for first in (0..grid.size().cols()).step_by(64) {
                let place = (usize::from(slot) % SIDE, first / 2);
                let even = planes.numbers(lanes, digits, row % 2, place, colours);
                let odd = planes.numbers(lanes, digits, 1 - row % 2, place, colours);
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
        Some(())
    }
}

impl FieldPlanes {
    #[cold]
    fn blank() -> Box<Self> {
        Box::new(Self {
            tile: Tile::BLANK,
            digits: [[[0; SIDE]; 2]; DIGITS],
            goals: [[0; SIDE]; 4],
            nearer_odd: [[0; SIDE]; 2],
        })
    }

    /// Loads the walls and the goals. `None` if no goal is open.
    #[inline(always)]
    fn load<S: Shape>(&mut self, lanes: S::Lanes, grid: &Grid, goals: Goals) -> Option<Colours> {
        let origin = Cell::new(0, 0);
        self.tile.load::<S>(lanes, &Graph::of_cells(grid), origin);
        match goals {
            Goals::Marked(marks) => {
                Graph::of_cells(marks).load::<S>(lanes, origin, &mut self.goals)
            }
            Goals::One(goal) => {
                self.goals[..2].iter_mut().for_each(|plane| plane[..S::WORDS].fill(0));
                let (colour, word, bit) = self.tile.place::<S>(goal);
                self.goals[colour][word] = bit;
            }
        }
        let mut has_goals = [false; 2];
        for (colour, goals) in self.goals[..2].iter_mut().enumerate() {
            let mut all = lanes.splat(0);
            for index in 0..S::VECTORS {
                let open = lanes.load(goals, index) & self.tile.open(lanes, colour, index);
                open.store(goals, index);
                all = all | open;
            }
            has_goals[colour] = all.words().iter().any(|&word| word != 0);
        }
        match has_goals {
            [false, false] => None,
            [true, false] => Some(Colours::Even),
            [false, true] => Some(Colours::Odd),
            [true, true] => Some(Colours::Both),
        }
    }

    /// Sets the tile to level 0 of a search whose odd goals are level -1. The even ones are level 0,
    /// or level -2 if `is_early`.
    #[inline(always)]
    fn seed<S: Shape>(&mut self, lanes: S::Lanes, is_early: bool) {
        let (tile, [even_goals, odd_goals, ..]) = (&mut self.tile, &self.goals);
        let if_early = lanes.splat(u64::from(is_early).wrapping_neg());
        for index in 0..S::VECTORS {
            (lanes.load(even_goals, index) & if_early).store(&mut tile.level_bit_1[0], index);
            let beside = tile.open_beside::<S, 1>(lanes, even_goals, index) & if_early;
            let odd = lanes.load(odd_goals, index) | beside;
            odd.store(&mut tile.level_bit_1[1], index);
            odd.store(&mut tile.reached[1], index);
        }
        for index in 0..S::VECTORS {
            let beside = tile.open_beside::<S, 0>(lanes, &tile.reached[1], index);
            (lanes.load(even_goals, index) | beside).store(&mut tile.reached[0], index);
        }
    }

    /// Runs a search to its end, and returns the number of batches.
    #[inline(always)]
    fn flood<S: Shape>(
        &mut self,
        lanes: S::Lanes,
        budget: &mut Budget,
        colours: Colours,
        keeps_digits: bool,
    ) -> Option<usize> {
        // The first of two searches is charged for both, so that the budget compares the whole cost with
        // a queue's, which searches only once.
        let searches = if colours == Colours::Both { 2 * usize::from(!keeps_digits) } else { 1 };
        let (tile, mut stage) = (&mut self.tile, 0usize);
        loop {
            stage += 1;
            if keeps_digits {
                let if_used = lanes.splat(u64::from(!stage.is_power_of_two()).wrapping_neg());
                let digit = &mut self.digits[stage.trailing_zeros() as usize];
                for (digit, reached) in digit.iter_mut().zip(&tile.reached) {
                    for index in 0..S::VECTORS {
                        (lanes.load(digit, index) & if_used ^ lanes.load(reached, index))
                            .store(digit, index);
                    }
                }
            }
            if tile.advance::<S>(lanes, LEVELS_PER_STAGE).anywhere == 0 {
                budget.close(
                    #[inline(always)]
                    || tile.count_cells::<S>(),
                );
                return Some(stage);
            }
            // Ending a stage and noting its digit cost as much as one more level.
            budget.spend(searches * (LEVELS_PER_STAGE + 1) * S::WORK, 0);
            budget.review(
                #[inline(always)]
                || tile.count_cells::<S>(),
            )?;
        }
    }

    /// After the flood, a cell's digits are the Gray-code changes from its own stage to the last. This
    /// turns them into its stage number in binary, and sets `nearer_odd` by comparing the two searches.
    #[inline(always)]
    fn settle<S: Shape>(&mut self, lanes: S::Lanes, digits: usize, batches: usize) {
        for colour in 0..2 {
            for index in 0..S::VECTORS {
                // A goal with walls all round has dropped out of the tile on the way.
                let goals = lanes.load(&self.goals[colour], index);
                let reached = lanes.load(&self.tile.reached[colour], index) | goals;
                reached.store(&mut self.tile.reached[colour], index);

                let mut parity = lanes.splat(0);
                for (digit, planes) in self.digits[..digits].iter_mut().enumerate().rev() {
                    parity = parity ^ lanes.load(&planes[colour], index);
                    let last = lanes.splat(((batches >> digit & 1) as u64).wrapping_neg());
                    ((parity ^ last) & reached & !goals).store(&mut planes[colour], index);
                }

                let changed = lanes.load(&self.nearer_odd[colour], index)
                    ^ lanes.load(&self.tile.level_bit_1[colour], index);
                (reached & !changed).store(&mut self.nearer_odd[colour], index);
            }
        }
    }

    /// The distances of 32 cells of one colour, from this word and bit on, with -1 for none.
    #[inline(always)]
    fn numbers(
        &self,
        lanes: impl Lanes,
        digits: usize,
        colour: usize,
        (word, bit): (usize, usize),
        colours: Colours,
    ) -> [i16; 32] {
        let bits = |planes: &[Plane; 2]| (planes[colour][word] >> bit) as u32;
        // In stage n a cell of colour 0 is at level 4n, or 4n - 2 if bit 1 of its level is set. One of colour 1
        // is at 4n - 3, or 4n - 1 if that bit is set.
        let (base, bit_1_offset) = if colour == 0 { (0, -2) } else { (-3, 2) };
        let least = base + i16::from(colours == Colours::Odd);
        let mut numbers = lanes.add_where([-1; 32], bits(&self.tile.reached), 1 + least);
        numbers = lanes.add_where(numbers, bits(&self.tile.level_bit_1), bit_1_offset);
        if colours == Colours::Both {
            numbers = lanes.add_where(numbers, bits(&self.nearer_odd), 1);
        }
        for (digit, planes) in self.digits[..digits].iter().enumerate() {
            numbers = lanes.add_where(numbers, bits(planes), (LEVELS_PER_STAGE as i16) << digit);
        }
        numbers
    }
}

/// Widens distances to 32 bits. Sign extension turns -1 into `u32::MAX`, which means no distance.
#[inline(always)]
fn widen(field: &mut [u32], numbers: &[i16; 64]) {
    for (cell, &number) in field.iter_mut().zip(numbers) {
        *cell = number as u32;
    }
}
