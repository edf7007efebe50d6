//! Breadth-first search a whole level at a time: `reached = neighbours(reached) & open`.
//!
//! A level costs the same however few cells it finds. So this wins where the frontier is wide, as
//! among random walls and in branching mazes, and loses in a single corridor.
//!
//! A small maze is one [`Tile`]. A larger one is a mosaic of tiles that overlap by 16 cells. News
//! travels one cell a level, so each tile can run 8 levels alone and still be exact in the part
//! that it owns. It then passes what it found in the overlaps to its neighbours, and wakes them.
//! Only tiles that are awake cost anything, and a tile is not even loaded until it is woken.

mod mosaic;
mod tile;
mod walk;

use mosaic::Mosaic;

use super::without_search;
use crate::{
    Maze, MoveOrder, Path,
    solvers::{
        Isa, Outcome, Solver,
        simd::{Kernel, Lanes},
    },
};

pub(crate) struct Wavefront {
    isa: Isa,
    mosaic: Mosaic,
}

impl Wavefront {
    pub(crate) fn new(isa: Isa) -> Self {
        Self { isa, mosaic: Mosaic::default() }
    }

    /// Solves a maze whose ends are open and distinct, or gives up once a level of a tile has been
    /// run `budget` times.
    pub(crate) fn solve_within(
        &mut self,
        budget: usize,
        maze: &Maze,
        order: MoveOrder,
        path: &mut Path,
    ) -> Option<Outcome> {
        let (isa, mosaic) = (self.isa, &mut self.mosaic);
        let job = Job { mosaic, budget, maze, order, path };
        // A height known at compile time lets the planes live in registers.
        match maze.size().rows() {
            ..=16 => isa.run(WithRows::<16>(job)),
            17..=32 => isa.run(WithRows::<32>(job)),
            33..=64 => isa.run(WithRows::<64>(job)),
            65..=80 => isa.run(WithRows::<80>(job)),
            81..=112 => isa.run(WithRows::<112>(job)),
            _ => isa.run(WithRows::<128>(job)),
        }
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        self.mosaic.heap_bytes()
    }
}

impl Solver for Wavefront {
    fn solve(&mut self, maze: &Maze, order: MoveOrder, path: &mut Path) -> Outcome {
        without_search(maze, path)
            .or_else(|| self.solve_within(usize::MAX, maze, order, path))
            .expect("the budget has no end")
    }

    fn scratch_bytes(&self) -> Option<usize> {
        Some(self.heap_bytes())
    }
}

struct Job<'a> {
    mosaic: &'a mut Mosaic,
    budget: usize,
    maze: &'a Maze,
    order: MoveOrder,
    path: &'a mut Path,
}

struct WithRows<'a, const ROWS: usize>(Job<'a>);

impl<const ROWS: usize> Kernel for WithRows<'_, ROWS> {
    type Output = Option<Outcome>;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> Option<Outcome> {
        let Job { mosaic, budget, maze, order, path } = self.0;
        let outcome = mosaic.search::<L, ROWS>(lanes, maze, budget)?;
        if outcome == Outcome::Found {
            walk::walk::<L, ROWS>(lanes, mosaic, maze, order, path);
        }
        Some(outcome)
    }
}
