//! The registry of workloads.

use super::{
    backtracker, braid, caves, frontier, halls, htree, kruskal, prim, random, rooms, serpentine,
    staircase, wilson, winding,
};
use crate::{Grid, Maze, Size, support::Rng};

/// How a family makes a maze.
#[derive(Clone, Copy, Debug)]
pub(super) enum Recipe {
    /// Walls drawn at random.
    Drawn(fn(Size, &mut Rng) -> Grid),
    /// Walls drawn at random, at the workload's `density`.
    Scattered(fn(Size, f64, &mut Rng) -> Grid),
    /// One shape for each size. Odd indices get it turned by half a turn, which keeps its point.
    Fixed(fn(Size) -> Grid),
    /// A few shapes for each size, with ends of their own. The index chooses among them.
    WithEnds(fn(Size, u64) -> Maze),
    /// Another name for a workload.
    Alias(&'static str),
}

#[derive(Debug)]
pub(super) struct Family {
    pub(super) name: &'static str,
    pub(super) recipe: Recipe,
    pub(super) about: &'static str,
}

const fn family(name: &'static str, recipe: Recipe, about: &'static str) -> Family {
    Family { name, recipe, about }
}

#[rustfmt::skip]
pub(super) static FAMILIES: &[Family] = {
    use Recipe::*;
    &[
        family("open", Fixed(|size| Grid::from_words(size, |_, _| u64::MAX)), "no walls"),
        family("sparse", Alias("random:density=0.10"), "few walls: random:density=0.10"),
        family("random", Scattered(random::draw), "each cell a wall with probability :density=D (0.30)"),
        family("critical", Alias("random:density=0.38:solvable"), "barely connected: random:density=0.38:solvable"),
        family("backtracker", Drawn(backtracker::draw), "a perfect maze of long, winding corridors"),
        family("kruskal", Drawn(kruskal::draw), "a perfect maze with many short dead ends"),
        family("prim", Drawn(prim::draw), "a perfect maze that branches out from one room"),
        family("wilson", Drawn(wilson::draw), "a perfect maze, every tree equally likely"),
        family("braid", Drawn(braid::draw), "a maze with loops in place of dead ends"),
        family("rooms", Drawn(rooms::draw), "rooms of 9x9 cells, joined by doors"),
        family("caves", Drawn(caves::draw), "caves from a cellular automaton"),
        family("halls", Drawn(halls::draw), "small rooms, joined by long corridors"),
        family("winding", Fixed(winding::draw), "one corridor two cells wide, row by row"),
        family("serpentine", Fixed(serpentine::draw), "one corridor, row by row"),
        family("staircase", Fixed(staircase::draw), "one diagonal corridor: the longest path, for stacks"),
        family("htree", WithEnds(htree::draw), "an H-fractal entered at its centre: a long queue"),
        family("frontier", WithEnds(frontier::draw), "a dense tree with all its leaves at one depth: the longest queue"),
    ]
};
