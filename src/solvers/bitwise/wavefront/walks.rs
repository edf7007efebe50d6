//! Several paths at once, each within one tile.
//!
//! Each step of a walk waits for the last one's loads, which leaves the core mostly idle. So walks
//! are put off until a few tiles have been searched, and then take their steps in turn.

use std::{mem, ptr};

use super::{
    graph::Plane,
    move_planes::{ADDRESSES, MovePlanes, Strides, address_of, strides},
    shape::{SIDE, Shape},
    tile::Tile,
    walk::add_tail,
};
use crate::{
    Cell, Move, MoveOrder,
    solvers::{
        Answer, Isa,
        buffers::heap_bytes,
        simd::{Kernel, Lanes},
    },
};

/// The tiles whose moves are kept at once: as many as a 16-bit address can cover.
const TILES: usize = 4;
/// The walks that step in turn: enough to keep the core busy, and few enough for its registers.
const WALKERS: usize = 4;
/// The steps that a walker notes before they are added to its path.
const TRAIL: usize = 256;

#[derive(Clone, Copy)]
struct Walk {
    /// The position of its answer in the batch.
    answer: usize,
    start: u16,
    goal: u16,
    /// The moves that follow the last node.
    tail: [Option<Move>; 2],
}

#[repr(align(64))]
pub(super) struct Walks {
    /// The low and the high bits of the moves, a pair of planes for each tile.
    planes: [[Plane; 2 * TILES]; 2],
    tiles: usize,
    /// The tiles are all of one shape.
    strides: &'static Strides,
    has_doors: bool,
    waiting: Vec<Walk>,
}

impl Walks {
    #[cold]
    pub(super) fn blank() -> Box<Self> {
        Box::new(Self {
            planes: [[[0; SIDE]; 2 * TILES]; 2],
            tiles: 0,
            strides: &[0; ADDRESSES / 32],
            has_doors: false,
            waiting: Vec::new(),
        })
    }

    /// Keeps the moves of a tile that has been searched. To make room, it may finish earlier walks.
    #[inline(always)]
    pub(super) fn add_tile<S: Shape>(
        &mut self,
        (isa, lanes): (Isa, S::Lanes),
        tile: &mut Tile,
        order: MoveOrder,
        answers: &mut [Answer],
    ) {
        let strides = const { &strides::<S>() };
        if self.tiles == TILES || !ptr::eq(self.strides, strides) || self.has_doors != S::HAS_DOORS
        {
            self.finish(isa, answers);
        }
        for (planes, moves) in self.planes.iter_mut().zip(tile.moves::<S>(lanes, order)) {
            for (plane, moves) in planes[2 * self.tiles..].iter_mut().zip(moves) {
                plane[..S::WORDS].copy_from_slice(&moves[..S::WORDS]);
            }
        }
        (self.tiles, self.strides, self.has_doors) = (self.tiles + 1, strides, S::HAS_DOORS);
    }

    /// Puts off a walk between distinct nodes of the last tile, which will extend this answer's path.
    #[inline(always)]
    pub(super) fn add<S: Shape>(
        &mut self,
        answer: usize,
        ends: [Cell; 2],
        tail: [Option<Move>; 2],
    ) {
        let first = ((self.tiles - 1) * ADDRESSES) as u16;
        let [start, goal] = ends.map(|end| first + address_of::<S>(end.row, end.col));
        self.waiting.push(Walk { answer, start, goal, tail });
    }

    pub(super) fn finish(&mut self, isa: Isa, answers: &mut [Answer]) {
        if !self.waiting.is_empty() {
            isa.run(Finish(self, answers));
        }
        self.tiles = 0;
    }

    pub(super) fn heap_bytes(&self) -> usize {
        size_of::<Self>() + heap_bytes(&self.waiting)
    }
}

/// Makes the waiting walks. It uses no vectors, but is a `Kernel` so that it is compiled for the chosen
/// instruction set, where shifts may be cheaper.
struct Finish<'a>(&'a mut Walks, &'a mut [Answer]);

impl Kernel for Finish<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, _: L) {
        let Self(Walks { planes: [low, high], strides, has_doors, waiting, .. }, answers) = self;
        let move_planes = MovePlanes::new([low, high], strides);
        let team = &mut Team {
            trails: [[Move::Up; TRAIL]; WALKERS],
            walks: [None; WALKERS],
            began: [0; WALKERS],
            goals: [0; WALKERS],
            has_doors: *has_doors,
            waiting,
            answers,
        };
        let mut addresses = [0, 1, 2, 3].map(|walker| team.take_next(walker, 0).unwrap_or(0));
        loop {
            for time in 0..TRAIL {
                for (walker, address) in addresses.iter_mut().enumerate() {
                    team.trails[walker][time] = move_planes.step(address);
                    if *address as u16 == team.goals[walker] {
                        let Some(start) = team.take_next(walker, time + 1) else { return };
                        *address = start;
                    }
                }
            }
            for walker in 0..WALKERS {
                team.hand_in(walker, TRAIL);
                team.began[walker] = 0;
            }
        }
    }
}

/// The state of the walkers, except their addresses, which are kept apart so as to stay in registers.
struct Team<'a> {
    /// The move that each walker made at each time. Those from its `began` on are not yet in its path.
    trails: [[Move; TRAIL]; WALKERS],
    began: [usize; WALKERS],
    /// A walker with no walk wanders, which is harmless, as every address has a move.
    walks: [Option<Walk>; WALKERS],
    goals: [u16; WALKERS],
    has_doors: bool,
    waiting: &'a mut Vec<Walk>,
    answers: &'a mut [Answer],
}

impl Team<'_> {
    /// Appends a walker's moves up to `time` to its path. A step between rooms is two moves.
    #[inline(always)]
    fn hand_in(&mut self, walker: usize, time: usize) {
        let trail = &self.trails[walker][mem::replace(&mut self.began[walker], time)..time];
        let Some(walk) = self.walks[walker] else { return };
        let moves = &mut self.answers[walk.answer].path.0;
        if self.has_doors {
            let earlier = moves.len();
            moves.resize(earlier + 2 * trail.len(), Move::Up);
            moves[earlier..]
                .as_chunks_mut()
                .0
                .iter_mut()
                .zip(trail)
                .for_each(|(pair, &step)| *pair = [step; 2]);
        } else {
            moves.extend_from_slice(trail);
        }
    }

    /// Ends a walker's walk and gives it the next one that waits, if any. Returns the address that it goes
    /// on from, or `None` once all the walks are done.
    #[cold]
    #[inline(never)]
    fn take_next(&mut self, walker: usize, time: usize) -> Option<u32> {
        self.hand_in(walker, time);
        if let Some(Walk { answer, tail, .. }) =
            mem::replace(&mut self.walks[walker], self.waiting.pop())
        {
            add_tail(&mut self.answers[answer].path, tail);
        }
        let (start, goal) =
            self.walks[walker].map_or((0, u16::MAX), |walk| (walk.start, walk.goal));
        self.goals[walker] = goal;
        self.walks.iter().any(Option::is_some).then_some(u32::from(start))
    }
}
