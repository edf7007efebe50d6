//! A perfect maze by Kruskal's algorithm: visit the walls between rooms in random order, and open
//! each one whose rooms are not yet connected.

use super::lattice::Lattice;
use crate::{Cell, Grid, Move, Size, support::Rng};

pub(super) fn draw(size: Size, rng: &mut Rng) -> Grid {
    let mut lattice = Lattice::new(size);
    let rooms = lattice.rooms;
    // A wall is its cell on the grid: an odd row lies below a room, and an odd column beside one.
    let mut walls: Vec<[u32; 2]> = Vec::with_capacity(2 * rooms.cells());
    for room in rooms.all_cells() {
        for direction in [Move::Down, Move::Right] {
            if rooms.contains(room.step(direction)) {
                let wall = Cell::new(room.row * 2, room.col * 2).step(direction);
                walls.push([wall.row as u32, wall.col as u32]);
            }
        }
    }
    for last in (1..walls.len()).rev() {
        walls.swap(last, rng.below(last + 1));
    }
    let mut regions = Regions::new(rooms.cells());
    for wall in walls {
        let [row, col] = wall.map(|coordinate| coordinate as usize);
        let before = rooms.index(Cell::new(row / 2, col / 2));
        let after = rooms.index(Cell::new(row.div_ceil(2), col.div_ceil(2)));
        lattice.grid.set_open(Cell::new(row, col), regions.unite(before, after));
    }
    lattice.grid
}

/// Union-find, by size and with path halving.
struct Regions {
    parent: Vec<u32>,
    members: Vec<u32>,
}

impl Regions {
    fn new(rooms: usize) -> Self {
        Self { parent: (0..rooms as u32).collect(), members: vec![1; rooms] }
    }

    #[inline]
    fn root(&mut self, mut room: usize) -> usize {
        // Two hops at once nearly always arrive, which makes the loop's branch predictable.
        loop {
            let grandparent = self.parent[self.parent[room] as usize];
            self.parent[room] = grandparent;
            room = grandparent as usize;
            if self.parent[room] == grandparent {
                return room;
            }
        }
    }

    /// Returns whether the two were apart. That is a coin toss, so nothing here branches on it.
    #[inline]
    fn unite(&mut self, one: usize, other: usize) -> bool {
        let (one, other) = (self.root(one), self.root(other));
        let one_is_smaller = self.members[one] < self.members[other];
        let small = std::hint::select_unpredictable(one_is_smaller, one, other);
        let large = one ^ other ^ small;
        self.parent[small] = large as u32;
        self.members[large] += self.members[small] * u32::from(one != other);
        one != other
    }
}
