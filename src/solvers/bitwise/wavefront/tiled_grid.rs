//! The tiles of one maze, and the search that runs those that are awake.
//!
//! ```text
//! tile 0:  0 ............. 112 ... 120 ... 128
//! tile 1:                  112 ... 120 ... 128 ............. 240
//!          <------- owned by 0 -----><------- owned by 1 ------>
//! ```

use std::ops::Range;

use super::{
    graph::Graph,
    shape::{LEVELS, LEVELS_PER_LOAD, OVERLAP, SIDE, Shape},
    tile::{Growth, Tile},
};
use crate::{
    Cell, Move,
    solvers::{
        Outcome,
        budget::{Budget, Work},
        buffers::{heap_bytes, refill},
        simd::Lanes,
    },
};

const NOT_LOADED: u32 = u32::MAX;
/// Copying what a tile has reached in its overlaps to its neighbours costs as much as this many levels.
const LEVELS_PER_MEETING: usize = 3;
/// What each meeting costs however small the tiles are: the bookkeeping, and later the walk back over its levels.
const WORK_PER_MEETING: Work = 160;

/// The tiles along one side of the maze.
#[derive(Clone, Copy)]
pub(super) struct Span {
    tiles: usize,
    /// The nodes from the origin of one tile to that of the next.
    pitch: usize,
}

impl Span {
    /// The tile that owns row or column `at`, and so is exact there.
    #[inline(always)]
    fn owner(self, at: usize) -> usize {
        (at.saturating_sub(LEVELS) / self.pitch).min(self.tiles - 1)
    }

    /// Whether the tile that begins at `origin` owns row or column `at`.
    #[inline(always)]
    pub(super) fn owns(self, origin: usize, at: usize) -> bool {
        self.owner(at) * self.pitch == origin
    }

    /// How many moves can be made from `at` before another tile might own the node.
    #[inline(always)]
    pub(super) fn steps_within_tile(self, at: usize) -> usize {
        let tile = self.owner(at);
        let at = at - tile * self.pitch;
        let before = if tile == 0 { usize::MAX } else { at + 1 - LEVELS };
        let after = if tile + 1 == self.tiles { usize::MAX } else { self.pitch + LEVELS - at };
        before.min(after)
    }

    /// The tiles that hold row or column `at`: two in an overlap, and otherwise one.
    #[inline(always)]
    fn holders(self, at: usize) -> Range<usize> {
        at.saturating_sub(OVERLAP) / self.pitch..(at / self.pitch + 1).min(self.tiles)
    }
}

#[derive(Default)]
pub(super) struct TiledGrid {
    /// Tiles down and across.
    counts: [usize; 2],
    /// The first `loaded` are this maze's, in the order that the search came to them.
    tiles: Vec<Box<Tile>>,
    loaded: usize,
    /// For each position, row after row, the index of its tile.
    directory: Vec<u32>,
    awake: Vec<usize>,
    grown: Vec<(usize, Growth)>,
    /// The levels run so far.
    pub(super) levels: usize,
}

/// The pitch of tiles, down and across.
const fn pitches<S: Shape>() -> [usize; 2] {
    [S::ROWS - OVERLAP, SIDE - OVERLAP]
}

impl TiledGrid {
    /// The tiles down and across. A folded shape is only for a maze that fits one tile.
    #[inline(always)]
    pub(super) fn spans<S: Shape>(&self) -> [Span; 2] {
        let ([down, across], [height, width]) =
            (if S::FOLD == 2 { [1, 1] } else { self.counts }, pitches::<S>());
        [Span { tiles: down, pitch: height }, Span { tiles: across, pitch: width }]
    }

    /// Measures distances from the goal until the start has one. `None` if the budget ran out.
    #[inline(always)]
    pub(super) fn search<S: Shape>(
        &mut self,
        lanes: S::Lanes,
        graph: &Graph,
        [start, goal]: [Cell; 2],
        budget: &mut Budget,
    ) -> Option<Outcome> {
        self.begin::<S>(lanes, graph, goal);
        let moves_per_level = 1 + usize::from(S::HAS_DOORS);
        // A lone tile has no neighbours to wake, so it gets a loop without the bookkeeping.
        if let (1, Some(tile)) = (self.directory.len(), self.tiles.first_mut()) {
            budget.spend(LEVELS_PER_LOAD * S::WORK, 0);
            let (colour, word, bit) = tile.place::<S>(start);
            loop {
                self.levels += LEVELS;
                let growth = tile.advance::<S>(lanes, LEVELS);
                budget.spend(LEVELS * S::WORK, self.levels * moves_per_level);
                if tile.reached[colour][word] & bit != 0 {
                    return Some(Outcome::Found);
                } else if growth.anywhere == 0 {
                    return Some(Outcome::NoPath);
                }
                budget.review(
                    #[inline(always)]
                    || tile.count_cells::<S>(),
                )?;
            }
        }
        let mut paid_for = 0;
        while S::FOLD == 1 && !self.awake.is_empty() {
            budget.review(
                #[inline(always)]
                || self.count_cells::<S>(),
            )?;
            self.levels += LEVELS;
            let levels = self.awake.len() * (LEVELS + LEVELS_PER_MEETING)
                + (self.loaded - paid_for) * LEVELS_PER_LOAD;
            budget.spend(levels * S::WORK + WORK_PER_MEETING, self.levels * moves_per_level);
            paid_for = self.loaded;
            self.grown.clear();
            for &index in &self.awake {
                let tile = &mut self.tiles[index];
                let growth = tile.advance::<S>(lanes, LEVELS);
                tile.is_awake = false;
                if growth.anywhere != 0 {
                    self.grown.push((index, growth));
                }
            }
            if self.owner_of::<S>(start).is_some_and(|tile| tile.has_reached::<S>(start)) {
                return Some(Outcome::Found);
            }
            self.awake.clear();
            for grown in 0..self.grown.len() {
                let (index, growth) = self.grown[grown];
                self.wake(index);
                self.share::<S>(lanes, graph, index, growth);
            }
        }
        Some(Outcome::NoPath)
    }

    /// About how many cells have been reached.
    #[inline(always)]
    pub(super) fn count_cells<S: Shape>(&self) -> usize {
        self.tiles[..self.loaded].iter().map(|tile| tile.count_cells::<S>()).sum()
    }

    /// The tiles that the search has come to.
    #[inline(always)]
    pub(super) fn loaded(&mut self) -> &mut [Box<Tile>] {
        &mut self.tiles[..self.loaded]
    }

    /// The tile, if one holds the whole maze.
    #[inline(always)]
    pub(super) fn lone_tile(&mut self) -> Option<&mut Tile> {
        self.tiles.first_mut().filter(|_| self.directory.len() == 1).map(|tile| &mut **tile)
    }

    /// The tile that is exact at `node`, if the search has come to it.
    #[inline(always)]
    pub(super) fn owner_of<S: Shape>(&mut self, node: Cell) -> Option<&mut Tile> {
        let [down, across] = self.spans::<S>();
        let position = down.owner(node.row) * across.tiles + across.owner(node.col);
        self.tiles.get_mut(self.directory[position] as usize).map(|tile| &mut **tile)
    }

    /// Loads and wakes the tiles around the goal. Level 0 is always of the even colour, so a goal of
    /// the odd colour counts as level -1, and its neighbours are level 0.
    #[inline(always)]
    fn begin<S: Shape>(&mut self, lanes: S::Lanes, graph: &Graph, goal: Cell) {
        let (sides, pitches) = ([graph.size.rows(), graph.size.cols()], pitches::<S>());
        let count =
            |axis: usize| sides[axis].saturating_sub(OVERLAP).div_ceil(pitches[axis]).max(1);
        self.counts = [count(0), count(1)];
        let [down, across] = self.spans::<S>();
        refill(&mut self.directory, down.tiles * across.tiles, NOT_LOADED);
        (self.loaded, self.levels) = (0, 0);
        self.awake.clear();

        let (mut seeds, mut count) = ([goal; 5], 1);
        if (goal.row + goal.col) % 2 == 1 {
            for direction in Move::ALL {
                seeds[count] = goal.step(direction);
                count += usize::from(graph.leads(goal, direction));
            }
        }
        for &node in &seeds[..count] {
            for row in down.holders(node.row) {
                for col in across.holders(node.col) {
                    let index = self.tile_at::<S>(lanes, graph, row, col);
                    self.tiles[index].seed::<S>(node);
                    self.wake(index);
                }
            }
        }
    }

    /// Copies the overlaps in which tile `from` has grown to the tiles around it.
    #[inline(always)]
    fn share<S: Shape>(&mut self, lanes: S::Lanes, graph: &Graph, from: usize, growth: Growth) {
        let ([down, across], origin) = (self.spans::<S>(), self.tiles[from].origin);
        let (row, col, bits) =
            (origin.row / down.pitch, origin.col / across.pitch, across.pitch as u64 / 2);
        // For each neighbour: its position, and how to line our rows and bits up with its own.
        let vertical = [
            (row.wrapping_sub(1), growth.top, 0, down.pitch),
            (row, growth.anywhere, 0, 0),
            (row + 1, growth.bottom, down.pitch, 0),
        ];
        let horizontal = [(col.wrapping_sub(1), bits, 0), (col, 0, 0), (col + 1, 0, bits)];
        for (to_row, fresh, our_first, their_first) in vertical {
            if to_row >= down.tiles || fresh == 0 {
                continue;
            }
            for (to_col, left, right) in horizontal {
                if to_col >= across.tiles
                    || fresh << left >> right == 0
                    || (to_row, to_col) == (row, col)
                {
                    continue;
                }
                let to = self.tile_at::<S>(lanes, graph, to_row, to_col);
                let [ours, theirs] = self.tiles.get_disjoint_mut([from, to]).expect("two tiles");
                let (ours, theirs) = (&ours.reached[0], &mut theirs.reached[0]);
                let mut has_grown = false;
                if to_row == row {
                    let mut new_nodes = lanes.splat(0);
                    for index in 0..S::VECTORS {
                        let (nodes, known) =
                            (lanes.load(ours, index) << left >> right, lanes.load(theirs, index));
                        new_nodes = new_nodes | nodes & !known;
                        (nodes | known).store(theirs, index);
                    }
                    has_grown = new_nodes.words().iter().any(|&word| word != 0);
                } else {
                    let all: &[u8] = const { &S::SLOTS };
                    let slots = |first: usize| {
                        all[first..][..OVERLAP].iter().map(|&slot| usize::from(slot) % SIDE)
                    };
                    for (our_slot, their_slot) in slots(our_first).zip(slots(their_first)) {
                        let nodes = ours[our_slot] << left >> right;
                        has_grown |= nodes & !theirs[their_slot] != 0;
                        theirs[their_slot] |= nodes;
                    }
                }
                if has_grown {
                    self.wake(to);
                }
            }
        }
    }

    #[inline(always)]
    fn tile_at<S: Shape>(
        &mut self,
        lanes: S::Lanes,
        graph: &Graph,
        row: usize,
        col: usize,
    ) -> usize {
        let [down, across] = self.spans::<S>();
        let entry = &mut self.directory[row * across.tiles + col];
        if *entry == NOT_LOADED {
            if self.loaded == self.tiles.len() {
                add_tile(&mut self.tiles);
            }
            self.tiles[self.loaded].load::<S>(
                lanes,
                graph,
                Cell::new(row * down.pitch, col * across.pitch),
            );
            *entry = self.loaded as u32;
            self.loaded += 1;
        }
        *entry as usize
    }

    #[inline(always)]
    fn wake(&mut self, index: usize) {
        if !std::mem::replace(&mut self.tiles[index].is_awake, true) {
            self.awake.push(index);
        }
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.tiles.len() * size_of::<Tile>()
            + heap_bytes(&self.tiles)
            + heap_bytes(&self.directory)
            + heap_bytes(&self.awake)
            + heap_bytes(&self.grown)
    }
}

#[cold]
#[inline(never)]
fn add_tile(tiles: &mut Vec<Box<Tile>>) {
    tiles.push(Box::new(Tile::BLANK));
}
