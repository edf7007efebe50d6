//! Up to 128x128 nodes, packed so that a level of the search takes a few operations a vector.
//!
//! **Colours.** On a chessboard every move changes colour, so a level reads one colour and writes
//! the other. One colour of a row of 128 nodes fits a 64-bit lane. Bit `j` is column `2j` or
//! `2j + 1`, whichever has that colour, so a node's neighbours are bit `j` of the rows above and
//! below, and in its own row bit `j` and one bit beside it.
//!
//! **Distances.** Neighbours differ in distance by exactly one, so the distance modulo 4 tells
//! which neighbour is nearer the goal. The colour is its low bit, and the `level_bit_1` planes hold the other.

use super::{
    graph::{Graph, Plane},
    shape::{OVERLAP, SIDE, Shape},
};
use crate::{
    Cell, Move, MoveOrder,
    solvers::simd::{Lanes, Vector},
};

/// Up to this many vectors, a plane is kept in registers.
const MOST_UNROLLED: usize = 16;

/// Each pair of planes is indexed by colour. Only the first words of a plane may be in use.
#[repr(align(64))]
pub(super) struct Tile {
    /// The open cells, or the open doors between rooms, as [`Graph::load`] writes them.
    ways: [Plane; 4],
    pub(super) reached: [Plane; 2],
    /// The nodes first reached at a level of 2 or 3, modulo 4.
    pub(super) level_bit_1: [Plane; 2],
    /// The low bit of each node's move, once `moves` has chosen them.
    low_bits: [Plane; 2],
    /// In a tile of rooms whose moves have been chosen, the rooms that had more than one to choose from.
    pub(super) ties: [Plane; 2],
    /// The top left node, on an even row and column.
    pub(super) origin: Cell,
    pub(super) is_awake: bool,
    has_moves: bool,
}

/// Planes on the stack. Unless they are aligned, up to every vector of them lies across two cache lines.
#[repr(align(64))]
struct Aligned([Plane; 2]);

/// Where the nodes found by [`Tile::advance`] lie.
#[derive(Clone, Copy, Default)]
pub(super) struct Growth {
    /// The words of all rows, of the top lanes' rows and of the bottom lanes', each ORed together.
    pub(super) anywhere: u64,
    pub(super) top: u64,
    pub(super) bottom: u64,
}

/// A loop over the pairs of vectors in a plane, written out if there are few. Only an array whose
/// every index is a constant can live in registers, and the compiler does not unroll this far itself.
macro_rules! for_each_pair {
    ($index:ident < $count:expr => $body:expr) => {
        if const { $count > MOST_UNROLLED } {
            for pair in 0..$count / 2 {
                let $index = 2 * pair;
                $body;
            }
        } else {
            for_each_pair!(@ $index < $count => $body; 0 2 4 6 8 10 12 14);
        }
    };
    (@ $index:ident < $count:expr => $body:expr; $($turn:literal)*) => {$(
        if const { $turn < $count } {
            let $index: usize = $turn;
            $body;
        }
    )*};
}

impl Tile {
    pub(super) const BLANK: Self = Self {
        ways: [[0; SIDE]; 4],
        reached: [[0; SIDE]; 2],
        level_bit_1: [[0; SIDE]; 2],
        low_bits: [[0; SIDE]; 2],
        ties: [[0; SIDE]; 2],
        origin: Cell::new(0, 0),
        is_awake: false,
        has_moves: false,
    };

    /// Takes its walls from `graph`, with nothing reached.
    #[inline(always)]
    pub(super) fn load<S: Shape>(&mut self, lanes: S::Lanes, graph: &Graph, origin: Cell) {
        (self.origin, self.is_awake, self.has_moves) = (origin, false, false);
        graph.load::<S>(lanes, origin, &mut self.ways);
        for plane in self.reached.iter_mut().chain(&mut self.level_bit_1) {
            plane[..S::WORDS].fill(0);
        }
    }

    /// The colour, word and bit of a node.
    #[inline(always)]
    pub(super) fn place<S: Shape>(&self, node: Cell) -> (usize, usize, u64) {
        let (row, col) = (node.row - self.origin.row, node.col - self.origin.col);
        let (word, bit) = S::word_and_bit(usize::from(const { &S::SLOTS }[row]), col);
        ((row + col) % 2, word, 1 << bit)
    }

    /// Marks a node that a search begins at: one of the even colour as level 0, or else as level -1.
    #[inline(always)]
    pub(super) fn seed<S: Shape>(&mut self, node: Cell) {
        match self.place::<S>(node) {
            (0, word, bit) => self.reached[0][word] |= bit,
            (_, word, bit) => self.level_bit_1[1][word] |= bit,
        }
    }

    /// In a tile of cells, the open ones of one colour and vector.
    #[inline(always)]
    pub(super) fn open<L: Lanes>(&self, lanes: L, colour: usize, index: usize) -> Vector<L> {
        lanes.load(&self.ways[colour], index)
    }

    /// The open cells of one colour and vector that are next to a cell in `other`, a plane of the other
    /// colour.
    #[inline(always)]
    pub(super) fn open_beside<S: Shape, const COLOUR: usize>(
        &self,
        lanes: S::Lanes,
        other: &Plane,
        index: usize,
    ) -> Vector<S::Lanes> {
        let [up, down, left, right] = neighbours::<S, COLOUR>(lanes, other, index);
        (up | down | left | right) & self.open(lanes, COLOUR, index)
    }

    #[inline(always)]
    pub(super) fn has_reached<S: Shape>(&self, node: Cell) -> bool {
        let (colour, word, bit) = self.place::<S>(node);
        self.reached[colour][word] & bit != 0
    }

    /// Whether `neighbour` is a level nearer the goal than `node`, which has been reached.
    #[inline(always)]
    pub(super) fn is_nearer<S: Shape>(&self, neighbour: Cell, node: Cell) -> bool {
        (self.level_of::<S>(neighbour) + 1) % 4 == self.level_of::<S>(node)
    }

    /// The level of a reached node or of its neighbour, modulo 4.
    #[inline(always)]
    fn level_of<S: Shape>(&self, node: Cell) -> usize {
        let (colour, word, bit) = self.place::<S>(node);
        colour + 2 * usize::from(self.level_bit_1[colour][word] & bit != 0)
    }

    /// About how many cells have been reached: twice the nodes of the even colour, and twice that again
    /// for rooms, as each comes with a door.
    #[inline(always)]
    pub(super) fn count_cells<S: Shape>(&self) -> usize {
        let even: usize =
            self.reached[0][..S::WORDS].iter().map(|word| word.count_ones() as usize).sum();
        even * if S::HAS_DOORS { 4 } else { 2 }
    }

    /// Runs `levels` levels of the search, a multiple of 4. The planes are cumulative: a node that
    /// was reached is reached again through its neighbour, so there is no visited set to keep.
    #[inline(always)]
    pub(super) fn advance<S: Shape>(&mut self, lanes: S::Lanes, levels: usize) -> Growth {
        let Aligned([even, odd]) = &mut Aligned(self.reached);
        for _ in 0..levels / 4 {
            self.level::<S, 1>(lanes, even, odd);
            self.level::<S, 2>(lanes, odd, even);
            self.level::<S, 3>(lanes, even, odd);
            self.level::<S, 4>(lanes, odd, even);
        }
        let mut fresh = lanes.splat(0);
        for_each_pair!(pair < S::VECTORS => for index in [pair, pair + 1] {
            let (before, after) = (lanes.load(&self.reached[0], index), lanes.load(even, index));
            fresh = fresh | after & !before;
            // A node whose only neighbours are in the next tile has dropped out of `even`.
            (after | before).store(&mut self.reached[0], index);
            lanes.load(odd, index).store(&mut self.reached[1], index);
        });
        let (fresh, edge) = (fresh.words(), OVERLAP.div_ceil(S::VECTORS));
        let any = |words: &[u64]| words.iter().fold(0, |all, word| all | word);
        let edge = edge.min(fresh.len());
        Growth {
            anywhere: any(fresh),
            top: any(&fresh[..edge]),
            bottom: any(&fresh[fresh.len() - edge..]),
        }
    }

    #[inline(always)]
    fn level<S: Shape, const LEVEL: usize>(
        &mut self,
        lanes: S::Lanes,
        from: &Plane,
        to: &mut Plane,
    ) {
        let (colour, last) = (LEVEL % 2, S::VECTORS - 1);
        // Without this the compiler tries to keep the other planes in registers too, and spills them all.
        if S::VECTORS > 4 {
            std::hint::black_box(&mut *self);
        }
        // The first and the last vector wait for each other's lanes to be moved, which is slow. If the
        // loop is written out it begins in the middle, so that they have a whole level's time for that.
        let first = if S::VECTORS > MOST_UNROLLED { 0 } else { S::VECTORS / 4 * 2 };
        let before = (first + last) % S::VECTORS;
        let mut above = self.going_down::<S>(lanes, lanes.load(from, before), 1 - colour, before);
        let (mut here, below_last) = (lanes.load(from, first), S::below_last(lanes.load(from, 0)));
        if first == 0 {
            above = S::above_first(above);
        }
        for_each_pair!(turn < S::VECTORS => {
            let pair = if first == 0 { turn } else { (first + turn) % S::VECTORS };
            let next = lanes.load(from, pair + 1);
            let after = if pair + 1 == last { below_last } else { lanes.load(from, pair + 2) };
            self.spread::<S, LEVEL, 0>(lanes, pair, [above, here, next], to);
            above = self.going_down::<S>(lanes, here, 1 - colour, pair);
            self.spread::<S, LEVEL, 1>(lanes, pair + 1, [above, next, after], to);
            (above, here) = (self.going_down::<S>(lanes, next, 1 - colour, pair + 1), after);
            if first > 0 && pair + 1 == last {
                (above, here) = (S::above_first(above), lanes.load(from, 0));
            }
        });
        // When the loop is written out, its last turn's assignments are never read, which would warn.
        let _ = (above, here);
    }

    /// Those of these nodes, of one colour and vector, that no door stops from going down.
    #[inline(always)]
    fn going_down<S: Shape>(
        &self,
        lanes: S::Lanes,
        nodes: Vector<S::Lanes>,
        colour: usize,
        index: usize,
    ) -> Vector<S::Lanes> {
        if S::HAS_DOORS { nodes & lanes.load(&self.ways[2 + colour], index) } else { nodes }
    }

    /// Computes one vector of one level. `PARITY` is `index % 2`, as a constant.
    #[inline(always)]
    fn spread<S: Shape, const LEVEL: usize, const PARITY: usize>(
        &mut self,
        lanes: S::Lanes,
        index: usize,
        [above, here, below]: [Vector<S::Lanes>; 3],
        to: &mut Plane,
    ) {
        let (colour, is_on_even_columns) = (LEVEL % 2, LEVEL % 2 == PARITY);
        let reached = if S::HAS_DOORS {
            let (within_pairs, between_pairs) =
                (lanes.load(&self.ways[0], index), lanes.load(&self.ways[1], index));
            let beside = if is_on_even_columns {
                (here & between_pairs) << 1
            } else {
                here >> 1 & between_pairs
            };
            above | self.going_down::<S>(lanes, below, colour, index) | here & within_pairs | beside
        } else {
            let beside = if is_on_even_columns { here << 1 } else { here >> 1 };
            (above | below | here | beside) & lanes.load(&self.ways[colour], index)
        };
        if LEVEL & 2 != 0 {
            let level_bit_1 =
                lanes.load(&self.level_bit_1[colour], index) | reached & !lanes.load(to, index);
            level_bit_1.store(&mut self.level_bit_1[colour], index);
        }
        reached.store(to, index);
    }

    /// For each colour, the move to make from each node: two planes, the low and the high bit of a
    /// [`Move`]. The second takes the place of `reached`, which ends the search.
    #[inline(always)]
    pub(super) fn moves<S: Shape>(
        &mut self,
        lanes: S::Lanes,
        order: MoveOrder,
    ) -> [&[Plane; 2]; 2] {
        if !std::mem::replace(&mut self.has_moves, true) {
            self.choose_moves::<S, 0>(lanes, order);
            self.choose_moves::<S, 1>(lanes, order);
        }
        self.chosen_moves()
    }

    /// What [`moves`](Self::moves) has returned.
    #[inline(always)]
    pub(super) fn chosen_moves(&self) -> [&[Plane; 2]; 2] {
        [&self.low_bits, &self.reached]
    }

    #[inline(always)]
    fn choose_moves<S: Shape, const COLOUR: usize>(&mut self, lanes: S::Lanes, order: MoveOrder) {
        let moves = order.moves().map(|direction| direction as usize);
        let mut bits = [[lanes.splat(0); 4]; 2];
        for (rank, direction) in moves.into_iter().enumerate() {
            bits[0][rank] = lanes.splat((direction as u64 & 1).wrapping_neg());
            bits[1][rank] = lanes.splat((direction as u64 >> 1).wrapping_neg());
        }
        for index in 0..S::VECTORS {
            let open = self.ways_out::<S, COLOUR>(lanes, index);
            let level_bit_1 = neighbours::<S, COLOUR>(lanes, &self.level_bit_1[1 - COLOUR], index);
            // One level nearer the goal, `level_bit_1` is flipped if this level is even, and the same if it is odd.
            let own = lanes.load(&self.level_bit_1[COLOUR], index);
            let unwanted = if COLOUR == 0 { own } else { !own };
            let mut nearer = open;
            for direction in 0..4 {
                nearer[direction] = open[direction] & (level_bit_1[direction] ^ unwanted);
            }
            if S::HAS_DOORS {
                let [up, down, left, right] = nearer;
                let has_two = up & down | left & right | (up | down) & (left | right);
                let ties = has_two & lanes.load(&self.reached[COLOUR], index);
                ties.store(&mut self.ties[COLOUR], index);
            }
            let [first, second, third] = [nearer[moves[0]], nearer[moves[1]], nearer[moves[2]]];
            for (bits, plane) in
                bits.iter().zip([&mut self.low_bits[COLOUR], &mut self.reached[COLOUR]])
            {
                let chosen =
                    first.select(bits[0], second.select(bits[1], third.select(bits[2], bits[3])));
                chosen.store(plane, index);
            }
        }
    }

    /// For the nodes of one vector, whether each move can be made.
    #[inline(always)]
    fn ways_out<S: Shape, const COLOUR: usize>(
        &self,
        lanes: S::Lanes,
        index: usize,
    ) -> [Vector<S::Lanes>; 4] {
        if !S::HAS_DOORS {
            return neighbours::<S, COLOUR>(lanes, &self.ways[1 - COLOUR], index);
        }
        let up = neighbours::<S, COLOUR>(lanes, &self.ways[3 - COLOUR], index)[Move::Up as usize];
        let down = lanes.load(&self.ways[2 + COLOUR], index);
        let (within_pairs, between_pairs) =
            (lanes.load(&self.ways[0], index), lanes.load(&self.ways[1], index));
        if index % 2 == COLOUR {
            [up, down, between_pairs << 1, within_pairs]
        } else {
            [up, down, within_pairs, between_pairs]
        }
    }
}

/// For the nodes of one vector, the bits of `other` colour that are up, down, left and right.
#[inline(always)]
fn neighbours<S: Shape, const COLOUR: usize>(
    lanes: S::Lanes,
    other: &Plane,
    index: usize,
) -> [Vector<S::Lanes>; 4] {
    let last = S::VECTORS - 1;
    let above = if index == 0 {
        S::above_first(lanes.load(other, last))
    } else {
        lanes.load(other, index - 1)
    };
    let below = if index == last {
        S::below_last(lanes.load(other, 0))
    } else {
        lanes.load(other, index + 1)
    };
    let here = lanes.load(other, index);
    if index % 2 == COLOUR {
        [above, below, here << 1, here]
    } else {
        [above, below, here, here >> 1]
    }
}
