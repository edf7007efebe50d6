//! One call of `solve_batch`: what its mazes can share, and the order in which they are taken.

use std::ptr;

use super::{Auto, ledger::Ledger};
use crate::{
    Grid, Maze, MoveOrder,
    solvers::{
        Answer, Outcome,
        bitwise::{AnswerCursor, without_search},
        budget::Work,
        queue::Tree,
        simd::{Kernel, Lanes},
    },
};

/// A sheet searches several small mazes in one tile. In a smaller batch it would be too empty to pay.
const FEWEST_ON_A_SHEET: usize = 4;
/// A grid of up to this many words is fetched ahead of its turn. A search of a larger one may need
/// little of it.
const MOST_WORDS_FETCHED: usize = 256;

pub(super) struct Batch<'a> {
    auto: &'a mut Auto,
    mazes: &'a [Maze],
    order: MoveOrder,
    cursor: AnswerCursor<'a>,
    ledger: Ledger,
    map: SharedMap,
}

/// A run of mazes that share one grid.
#[derive(Default)]
struct SharedMap {
    first: usize,
    end: usize,
    /// What climbing a tree would have saved on its mazes so far.
    saving: Work,
    /// `Some(None)` once the grid is known to be no tree.
    tree: Option<Option<Tree>>,
}

impl<'a> Batch<'a> {
    #[inline(always)]
    pub(super) fn new(
        auto: &'a mut Auto,
        mazes: &'a [Maze],
        order: MoveOrder,
        answers: &'a mut [Answer],
    ) -> Self {
        let count = mazes.len().min(answers.len());
        let cursor = AnswerCursor { answers: &mut answers[..count], position: 0 };
        let (ledger, map) = Default::default();
        Self { auto, mazes: &mazes[..count], order, cursor, ledger, map }
    }

    /// Solves one maze. If the savings so far, projected over the rest of the mazes on this grid, would
    /// pay for rooting the grid as a tree, it tries that first, and later mazes only climb the tree.
    #[inline(always)]
    fn solve(&mut self, maze: &Maze) -> Outcome {
        let Self { auto, mazes, order, cursor, ledger, map } = self;
        let position = cursor.position;
        if position >= map.end {
            let shares = |other: &&Maze| ptr::eq(other.grid(), maze.grid());
            let end = position + 1 + mazes[position + 1..].iter().take_while(shares).count();
            *map = SharedMap { first: position, end, saving: 0, tree: None };
        } else if map.tree.is_none()
            && map.saving / (position - map.first) * (map.end - position)
                > maze.size().cells() * Tree::WORK_PER_CELL
        {
            map.tree = Some(auto.queue.root(maze));
        }
        if let Some(Some(tree)) = &mut map.tree {
            auto.queue.climb(tree, maze, cursor.path());
            return Outcome::Found;
        }
        let bill = auto.choose(ledger, maze, *order, cursor);
        map.saving += bill.spent.saturating_sub(bill.moves * Tree::WORK_PER_MOVE);
        bill.outcome
    }

    /// Prefetches the coming mazes in two stages: the `Grid` four mazes ahead, and the words two ahead.
    /// The address of the words is in the `Grid`, so that has to arrive first.
    #[inline(always)]
    fn fetch_ahead(&self, lanes: impl Lanes) {
        if let Some(later) = self.mazes.get(self.cursor.position + 4) {
            lanes.prefetch(later.grid());
        }
        if let Some(words) =
            self.mazes.get(self.cursor.position + 2).map(|next| next.grid().words())
            && words.len() <= MOST_WORDS_FETCHED
        {
            words.iter().step_by(Grid::WORDS_PER_CACHE_LINE).for_each(|word| lanes.prefetch(word));
            words.last().into_iter().for_each(|word| lanes.prefetch(word));
        }
    }
}

impl Kernel for &mut Batch<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let (mazes, order) = (self.mazes, self.order);
        for (position, maze) in mazes.iter().enumerate() {
            self.cursor.position = position;
            self.fetch_ahead(lanes);
            if let Some(outcome) = without_search(maze, self.cursor.path()) {
                self.cursor.answers[position].outcome = outcome;
            } else if mazes.len() < FEWEST_ON_A_SHEET
                || !self.auto.wavefront.put_on_sheet(maze, order, &mut self.cursor)
            {
                self.cursor.answers[position].outcome = self.solve(maze);
            }
        }
        self.auto.wavefront.finish(order, self.cursor.answers);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::{Cell, generators::Series, solvers::Isa};

    /// Whether this many queries on one grid end by climbing a tree.
    fn is_rooted(workload: &str, queries: usize) -> bool {
        let series = Series::new(workload.parse().unwrap(), "301".parse().unwrap());
        let grid = Arc::new(series.maze(0).unwrap().grid().clone());
        let query = |at: usize| {
            Maze::new(Arc::clone(&grid), Cell::new(at % 50 * 2, 0), Cell::new(300, 300)).unwrap()
        };
        let mazes: Vec<Maze> = (0..queries).map(query).collect();
        let (auto, answers) =
            (&mut Auto::new(Isa::default()), &mut vec![Answer::default(); queries]);
        let mut batch = Batch::new(auto, &mazes, MoveOrder::UDLR, answers);
        Isa::default().run(&mut batch);
        matches!(batch.map.tree, Some(Some(_)))
    }

    #[test]
    fn a_shared_tree_is_rooted_only_if_enough_queries_are_left_to_repay_it() {
        assert!(is_rooted("kruskal", 200));
        assert!(!is_rooted("kruskal", 2));
        assert!(!is_rooted("braid", 200));
    }
}
