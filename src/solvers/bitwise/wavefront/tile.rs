//! Up to 128x128 cells, packed so that a level of the search takes three operations a vector.
//!
//! **Colours.** On a chessboard every move changes colour, so a level reads one colour and writes
//! the other. One colour of a row of 128 cells fits a 64-bit lane. Bit `j` is column `2j` or
//! `2j + 1`, whichever has that colour, so a cell's neighbours are bit `j` of the rows above and
//! below, and in its own row bit `j` and one bit beside it.
//!
//! **Rows.** With `V` vectors, row `r` is lane `r / V` of vector `r % V`:
//!
//! ```text
//! vector 0:  row 0    row V     row 2V    ...     Up and down are the neighbouring
//! vector 1:  row 1    row V+1   row 2V+1  ...     vectors. Only the first and the
//! ...                                             last need their lanes moved.
//! ```
//!
//! **Distances.** Neighbours differ in distance by exactly one, so the distance modulo 4 tells
//! which way is down. The colour is its low bit, and the `late` planes hold the other.

use crate::{
    Cell, Grid, MoveOrder,
    solvers::simd::{Lanes, Vector},
};

pub(super) const SIDE: usize = 128;
/// Levels in one call of [`Tile::advance`].
pub(super) const LEVELS: usize = 8;

/// One colour of a tile: a word for each row.
pub(super) type Plane = [u64; SIDE];
/// A plane in registers, as far as they go. Two lanes is the fewest that a vector has.
type Vectors<L> = [Vector<L>; SIDE / 2];

/// Each pair of planes is indexed by colour. Only the first `ROWS` words of a plane are in use.
#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Tile {
    open: [Plane; 2],
    pub(super) reached: [Plane; 2],
    /// The cells first reached at a level of 2 or 3, modulo 4.
    pub(super) late: [Plane; 2],
    /// The top left cell, on an even row and column.
    pub(super) origin: Cell,
    pub(super) is_awake: bool,
    has_moves: bool,
}

/// Where the cells found by [`Tile::advance`] lie.
#[derive(Clone, Copy, Default)]
pub(super) struct Growth {
    /// The words of all rows, of the top lane's rows and of the bottom lane's, each ORed together.
    pub(super) anywhere: u64,
    pub(super) top: u64,
    pub(super) bottom: u64,
}

/// The index of a row's word in a plane.
#[inline(always)]
pub(super) const fn slot<L: Lanes, const ROWS: usize>(row: usize) -> usize {
    let vectors = ROWS / L::COUNT;
    row % vectors * L::COUNT + row / vectors
}

/// The inverse of [`slot`].
#[inline(always)]
pub(super) const fn row_of<L: Lanes, const ROWS: usize>(slot: usize) -> usize {
    slot % L::COUNT * (ROWS / L::COUNT) + slot / L::COUNT
}

/// The colour, word and bit of a cell.
#[inline(always)]
pub(super) const fn place<L: Lanes, const ROWS: usize>(
    cell: Cell,
    origin: Cell,
) -> (usize, usize, u64) {
    let (row, col) = (cell.row - origin.row, cell.col - origin.col);
    ((row + col) % 2, slot::<L, ROWS>(row), 1 << (col / 2))
}

/// A loop written out, 32 turns at a time. Only an array whose every index is a constant can live
/// in registers, and the compiler does not unroll this far by itself. A debug build keeps the
/// loop, as with its checks written out too it would take minutes to compile.
macro_rules! unrolled {
    ($index:ident < $count:expr => $body:expr) => {
        if cfg!(debug_assertions) {
            for $index in 0..$count {
                $body;
            }
        } else {
            for block in 0..$count.div_ceil(32) {
                unrolled!(@ block, $index < $count => $body;
                    0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31);
            }
        }
    };
    (@ $block:ident, $index:ident < $count:expr => $body:expr; $($turn:literal)*) => {$(
        let $index: usize = $block * 32 + $turn;
        if $index < $count {
            $body;
        }
    )*};
}

impl Tile {
    pub(super) const BLANK: Self = Self {
        open: [[0; SIDE]; 2],
        reached: [[0; SIDE]; 2],
        late: [[0; SIDE]; 2],
        origin: Cell::new(0, 0),
        is_awake: false,
        has_moves: false,
    };

    /// Takes its walls from `grid`, with nothing reached.
    #[inline(always)]
    pub(super) fn load<L: Lanes, const ROWS: usize>(
        &mut self,
        lanes: L,
        grid: &Grid,
        origin: Cell,
    ) {
        (self.origin, self.is_awake, self.has_moves) = (origin, false, false);
        let (vectors, width) = (ROWS / L::COUNT, grid.words_per_row());
        let [left, right] = &mut self.open;
        left[..ROWS].fill(0);
        right[..ROWS].fill(0);
        let slots = &const { slots::<L, ROWS>() }[..ROWS];
        let rows = grid.words()[origin.row * width..].chunks_exact(width).zip(slots);
        if origin.col == 0 && width > 1 {
            for (words, &slot) in rows {
                (left[slot as usize % SIDE], right[slot as usize % SIDE]) = (words[0], words[1]);
            }
        } else {
            let (first, shift) = (origin.col / 64, origin.col % 64);
            for (words, &slot) in rows {
                let word = |index| u128::from(words.get(first + index).copied().unwrap_or(0));
                left[slot as usize % SIDE] = ((word(0) | word(1) << 64) >> shift) as u64;
                right[slot as usize % SIDE] = ((word(1) | word(2) << 64) >> shift) as u64;
            }
        }

        let even_bits = lanes.splat(0x5555_5555_5555_5555);
        for index in 0..vectors {
            let (left, right) =
                (lanes.load(&self.open[0], index), lanes.load(&self.open[1], index));
            let even_columns = unzip(lanes, even_bits.select(left, right << 1));
            let odd_columns = unzip(lanes, even_bits.select(left >> 1, right));
            even_columns.store(&mut self.open[index % 2], index);
            odd_columns.store(&mut self.open[1 - index % 2], index);
        }
        for plane in self.reached.iter_mut().chain(&mut self.late) {
            plane[..ROWS].fill(0);
        }
    }

    /// Runs [`LEVELS`] levels of the search. The planes are cumulative: a cell that was reached
    /// is reached again through its neighbour, so there is no visited set to keep.
    #[inline(always)]
    pub(super) fn advance<L: Lanes, const ROWS: usize>(&mut self, lanes: L) -> Growth {
        let vectors = ROWS / L::COUNT;
        let mut even: Vectors<L> = [lanes.splat(0); _];
        let mut odd = even;
        unrolled!(index < vectors => even[index] = lanes.load(&self.reached[0], index));
        for _ in 0..LEVELS / 4 {
            self.level::<L, ROWS, 1>(lanes, &even, &mut odd);
            self.level::<L, ROWS, 2>(lanes, &odd, &mut even);
            self.level::<L, ROWS, 3>(lanes, &even, &mut odd);
            self.level::<L, ROWS, 4>(lanes, &odd, &mut even);
        }
        let mut fresh = lanes.splat(0);
        unrolled!(index < vectors => {
            let before = lanes.load(&self.reached[0], index);
            fresh = fresh | even[index] & !before;
            // A cell whose only neighbours are in the next tile has dropped out of `even`.
            (even[index] | before).store(&mut self.reached[0], index);
            odd[index].store(&mut self.reached[1], index);
        });
        let fresh = fresh.words();
        let anywhere = fresh.iter().fold(0, |all, word| all | word);
        Growth { anywhere, top: fresh[0], bottom: fresh[L::COUNT - 1] }
    }

    #[inline(always)]
    fn level<L: Lanes, const ROWS: usize, const LEVEL: usize>(
        &mut self,
        lanes: L,
        from: &Vectors<L>,
        to: &mut Vectors<L>,
    ) {
        let (vectors, colour) = (ROWS / L::COUNT, LEVEL % 2);
        // Or the compiler would try to keep the other planes in registers too, and spill them all.
        std::hint::black_box(&mut *self);
        let (above_first, below_last) = (from[vectors - 1].previous_lanes(), from[0].next_lanes());
        unrolled!(index < vectors => {
            let above = if index == 0 { above_first } else { from[index - 1] };
            let below = if index + 1 == vectors { below_last } else { from[index + 1] };
            let here = from[index];
            let beside = if (index + colour).is_multiple_of(2) { here << 1 } else { here >> 1 };
            let reached = (above | below | here | beside) & lanes.load(&self.open[colour], index);
            if LEVEL & 2 != 0 {
                let late = lanes.load(&self.late[colour], index) | reached & !to[index];
                late.store(&mut self.late[colour], index);
            }
            to[index] = reached;
        });
    }

    /// For each colour, the move to make from each cell: two planes, the low and the high bit of a
    /// [`Move`](crate::Move). They take the place of `open` and `reached`, which ends the search.
    #[inline(always)]
    pub(super) fn moves<L: Lanes, const ROWS: usize>(
        &mut self,
        lanes: L,
        order: MoveOrder,
    ) -> [&[Plane; 2]; 2] {
        if !std::mem::replace(&mut self.has_moves, true) {
            let mut low = [[0; SIDE]; 2];
            self.choose_moves::<L, ROWS, 0>(lanes, order, &mut low[0]);
            self.choose_moves::<L, ROWS, 1>(lanes, order, &mut low[1]);
            self.open = low;
        }
        [&self.open, &self.reached]
    }

    #[inline(always)]
    fn choose_moves<L: Lanes, const ROWS: usize, const COLOUR: usize>(
        &mut self,
        lanes: L,
        order: MoveOrder,
        low: &mut Plane,
    ) {
        let vectors = ROWS / L::COUNT;
        let moves = order.moves().map(|direction| direction as usize);
        let mut bits = [[lanes.splat(0); 4]; 2];
        for (rank, direction) in moves.into_iter().enumerate() {
            bits[0][rank] = lanes.splat((direction as u64 & 1).wrapping_neg());
            bits[1][rank] = lanes.splat((direction as u64 >> 1).wrapping_neg());
        }
        for index in 0..vectors {
            let open = neighbours::<L, ROWS, COLOUR>(lanes, &self.open[1 - COLOUR], index);
            let late = neighbours::<L, ROWS, COLOUR>(lanes, &self.late[1 - COLOUR], index);
            // One level down, `late` flips from an even level and stays from an odd one.
            let own = lanes.load(&self.late[COLOUR], index);
            let unwanted = if COLOUR == 0 { own } else { !own };
            let mut nearer = open;
            for direction in 0..4 {
                nearer[direction] = open[direction] & (late[direction] ^ unwanted);
            }
            let [first, second, third] = [nearer[moves[0]], nearer[moves[1]], nearer[moves[2]]];
            for (bits, plane) in bits.iter().zip([&mut *low, &mut self.reached[COLOUR]]) {
                let chosen =
                    first.select(bits[0], second.select(bits[1], third.select(bits[2], bits[3])));
                chosen.store(plane, index);
            }
        }
    }
}

/// [`slot`] for every row, which spares a division.
const fn slots<L: Lanes, const ROWS: usize>() -> [u8; SIDE] {
    let mut slots = [0; SIDE];
    let mut row = 0;
    while row < ROWS {
        slots[row] = slot::<L, ROWS>(row) as u8;
        row += 1;
    }
    slots
}

/// For the cells of one vector, the bits of `other` colour that are up, down, left and right.
#[inline(always)]
fn neighbours<L: Lanes, const ROWS: usize, const COLOUR: usize>(
    lanes: L,
    other: &Plane,
    index: usize,
) -> [Vector<L>; 4] {
    let last = ROWS / L::COUNT - 1;
    let above = if index == 0 {
        lanes.load(other, last).previous_lanes()
    } else {
        lanes.load(other, index - 1)
    };
    let below = if index == last {
        lanes.load(other, 0).next_lanes()
    } else {
        lanes.load(other, index + 1)
    };
    let here = lanes.load(other, index);
    if (index + COLOUR).is_multiple_of(2) {
        [above, below, here << 1, here]
    } else {
        [above, below, here, here >> 1]
    }
}

/// Moves the even bits of each lane to its low half, and the odd bits to its high half.
#[inline(always)]
fn unzip<L: Lanes>(lanes: L, mut vector: Vector<L>) -> Vector<L> {
    for (distance, mask) in [
        (1, 0x2222_2222_2222_2222),
        (2, 0x0c0c_0c0c_0c0c_0c0c),
        (4, 0x00f0_00f0_00f0_00f0),
        (8, 0x0000_ff00_0000_ff00),
        (16, 0x0000_0000_ffff_0000),
    ] {
        let differing = (vector ^ vector >> distance) & lanes.splat(mask);
        vector = vector ^ differing ^ differing << distance;
    }
    vector
}
