//! Many queries on one map, which can share work in three ways.
//!
//! 1. Queries that have the same goal share its distance field.
//! 2. If the map is a tree or nearly one, one search gives every cell's parent, and each query climbs
//!    from its ends.
//! 3. A map with few obstacles is cut into runs once, and each query then searches those.
//!
//! Each of these has a cost before the first answer. So the first queries are solved alone, and what
//! they cost shows whether the rest would repay it.

use super::{Auto, Savings};
use crate::{
    Distances, Grid, Maze, MoveOrder,
    solvers::{
        Answer,
        bitwise::{Wavefront, without_search},
        budget::Work,
        descent::descend,
        queue::Tree,
        runs::Survey,
        simd::{Kernel, Lanes},
    },
};

/// A survey reads every word of a grid, so none is made until the queries have cost this much a word.
const WORK_PER_WORD_TO_SURVEY: Work = 8;
/// They must also have cost this much in all, which is many times the fixed cost of a review.
const LEAST_WORK_TO_REVIEW: Work = 20_000;
/// A search of runs saves about half of the work. So the map is cut into runs only if the remaining
/// queries would cost this many times as much as cutting it.
const CUTS_TO_REPAY: Work = 2;
/// A map suits a search of runs if it has this many open cells for each run, and this many more for each loop.
/// Otherwise, as among scattered walls, the bitwise searches are faster.
const CELLS_PER_RUN: usize = 3;
const CELLS_PER_LOOP: usize = 96;
/// One costly query says little about others if its ends are near, so this is added to their distance.
const FIRST_DISTANCE: usize = 128;
/// The work to read one move of a path off a field.
const WORK_TO_DESCEND: Work = 12;
/// A prime, so that the goals of one column fall into different buckets.
const GOAL_BUCKETS: usize = 251;

/// What some queries on one map have cost.
#[derive(Clone, Copy, Default)]
pub(super) struct Cost {
    queries: usize,
    work: Work,
    /// The moves of their paths. A query with no path counts for the distance between its ends.
    moves: usize,
    /// The Manhattan distances between their ends.
    distance: usize,
}

impl Cost {
    #[inline(always)]
    pub(super) fn add(&mut self, maze: &Maze, work: Work, moves: usize) {
        self.queries += 1;
        self.work += work;
        self.moves += moves.max(maze.manhattan_distance());
        self.distance += maze.manhattan_distance();
    }

    /// Returns the next threshold if it is time to consider sharing. That is once the work has passed
    /// `threshold`, and is large beside the cost of counting the map's cells and runs.
    #[inline(always)]
    pub(super) fn review(self, threshold: Work, grid: &Grid) -> Option<Work> {
        let least =
            threshold.max(grid.words().len() * WORK_PER_WORD_TO_SURVEY).max(LEAST_WORK_TO_REVIEW);
        (self.work > least).then_some(2 * self.work)
    }

    /// The work that so many more queries are likely to take.
    fn projected(self, queries: usize) -> Work {
        (self.work / self.queries).saturating_mul(queries)
    }
}

/// Mazes that all have the same grid, and room for their answers.
pub(super) struct SharedMap<'a> {
    pub(super) auto: &'a mut Auto,
    pub(super) mazes: &'a [Maze],
    pub(super) order: MoveOrder,
    pub(super) answers: &'a mut [Answer],
    /// Of the earlier queries, which were solved alone.
    pub(super) alone: Cost,
    /// The first review of the map fills this in.
    pub(super) survey: &'a mut Option<Survey>,
}

impl Kernel for SharedMap<'_> {
    /// The positions of the queries that are left to be solved alone, in order. `None` if that is all of them.
    type Output = Option<Vec<usize>>;

    #[inline(always)]
    fn run<L: Lanes>(mut self, _: L) -> Option<Vec<usize>> {
        let survey = *self.survey.get_or_insert_with(
            #[inline(always)]
            || Survey::of(self.mazes[0].grid()),
        );
        let mut pending = Vec::with_capacity(self.mazes.len());
        for (at, (maze, answer)) in self.mazes.iter().zip(&mut *self.answers).enumerate() {
            match without_search(maze, &mut answer.path) {
                Some(outcome) => answer.outcome = outcome,
                None => pending.push(at),
            }
        }
        let searches = pending.len();
        let climbing = self.cost_of_climbing(searches);
        self.share_fields(survey, climbing.unwrap_or(self.alone), &mut pending);
        if climbing.is_some_and(|cost| self.repays_rooting(cost, pending.len())) {
            self.climb_tree(&mut pending);
        }
        self.search_runs(survey, &mut pending);
        (pending.len() < searches).then_some(pending)
    }
}

impl SharedMap<'_> {
    /// What the earlier queries would have cost on a rooted map, if so many more would repay rooting it.
    #[inline(always)]
    fn cost_of_climbing(&self, queries: usize) -> Option<Cost> {
        let cost_with = |loops: usize| {
            let work = self.alone.moves.saturating_mul(Tree::work_per_move(loops));
            Some(Cost { work, ..self.alone }).filter(|&cost| self.repays_rooting(cost, queries))
        };
        // Counting the loops reads the whole grid, so first suppose that there are none.
        cost_with(0)?;
        cost_with(Tree::count_loops(self.mazes[0].grid())?)
    }

    fn repays_rooting(&self, climbing: Cost, queries: usize) -> bool {
        let saving = self.alone.projected(queries).saturating_sub(climbing.projected(queries));
        saving > self.mazes[0].size().cells() * Tree::WORK_PER_CELL
    }
}

/// Each method solves the `pending` queries for which it pays, and takes them off that list.
impl SharedMap<'_> {
    fn climb_tree(&mut self, pending: &mut Vec<usize>) {
        let first = &self.mazes[pending[0]];
        if let Some(mut tree) = Tree::root(&mut self.auto.queue, first, self.order) {
            for at in pending.drain(..) {
                let answer = &mut self.answers[at];
                answer.outcome = tree.solve(&self.mazes[at], &mut answer.path);
            }
        }
    }

    /// `otherwise` is what the earlier queries would cost by the best of the other methods.
    fn share_fields(&mut self, survey: Survey, otherwise: Cost, pending: &mut Vec<usize>) {
        let (mazes, grid) = (self.mazes, self.mazes[0].grid());
        let (size, savings) = (grid.size(), &mut Savings::default());
        let descending = otherwise.moves * WORK_TO_DESCEND;
        let saving = Cost { work: otherwise.work.saturating_sub(descending), ..otherwise };
        let repays = |queries: usize| {
            queries > 1 && saving.projected(queries) >= Auto::work_per_field(grid, survey)
        };
        // Sorting would add a tenth to the time of short queries, so first count the goals by buckets.
        let mut buckets = [0; GOAL_BUCKETS];
        pending.iter().for_each(|&at| buckets[size.index(mazes[at].goal()) % GOAL_BUCKETS] += 1);
        if !buckets.into_iter().max().is_some_and(repays) {
            return;
        }
        let mut by_goal = std::mem::take(pending);
        by_goal.sort_unstable_by_key(|&at| mazes[at].goal());
        for group in by_goal.chunk_by(|&one, &other| mazes[one].goal() == mazes[other].goal()) {
            if !repays(group.len()) {
                pending.extend(group);
                continue;
            }
            let (field, _) = self.auto.field_of(savings, grid, mazes[group[0]].goal());
            let distance =
                |cell| if size.contains(cell) { field[size.index(cell)] } else { Distances::NONE };
            for &at in group {
                let answer = &mut self.answers[at];
                answer.outcome = descend(mazes[at].start(), self.order, &mut answer.path, distance);
            }
        }
        pending.sort_unstable();
    }

    #[inline(always)]
    fn search_runs(&mut self, survey: Survey, pending: &mut Vec<usize>) {
        let (grid, alone) = (self.mazes[0].grid(), self.alone);
        let Some(work_to_cut) = survey.work_to_cut() else { return };
        let distance: usize = pending.iter().map(|&at| self.mazes[at].manhattan_distance()).sum();
        let projected = distance.saturating_mul(alone.work / (alone.distance + FIRST_DISTANCE));
        if Wavefront::fits_one_tile(grid.size())
            || survey.open_cells < CELLS_PER_RUN * survey.runs + CELLS_PER_LOOP * survey.loops
            || projected < CUTS_TO_REPAY * work_to_cut
        {
            return;
        }
        self.auto.runs.cut(grid);
        self.auto.intervals.prepare(&self.auto.runs);
        let (mut cost, most_work) = (Cost::default(), Auto::work_per_field(grid, survey));
        let work_per_move = alone.work / alone.moves.max(1);
        let mut next_review = most_work;
        while let Some(&at) = pending.last() {
            let Auto { runs, intervals, .. } = &mut *self.auto;
            let (maze, answer) = (&self.mazes[at], &mut self.answers[at]);
            let solved = intervals.solve(runs, maze, self.order, most_work, &mut answer.path);
            let Some((outcome, work)) = solved else { return };
            answer.outcome = outcome;
            pending.pop();
            cost.add(maze, work, answer.path.len());
            // It stops if it turns out to be far slower than the queries that were solved alone.
            if cost.work > work_to_cut + 2 * work_per_move * cost.moves {
                return;
            }
            // The first queries may have been cheap by chance, and so have hidden that a field would pay.
            if cost.work > next_review {
                next_review = 2 * cost.work;
                self.share_fields(survey, cost, pending);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::{
        Cell,
        generators::Series,
        solvers::{Isa, Solver},
    };

    /// Many queries on one map, with so many distinct goals, and so many of its walls knocked out.
    fn queries(workload: &str, goals: usize, holes: usize) -> Vec<Maze> {
        let series = Series::new(workload.parse().unwrap(), "301".parse().unwrap());
        let mut grid = series.maze(0).unwrap().grid().clone();
        let (open, walls): (Vec<Cell>, Vec<Cell>) =
            grid.size().all_cells().partition(|&cell| grid.is_open(cell));
        walls.iter().step_by(97).take(holes).for_each(|&wall| grid.set_open(wall, true));
        let (grid, end) = (Arc::new(grid), |number: usize| open[number * 7919 % open.len()]);
        let query = |at| Maze::new(Arc::clone(&grid), end(1000 + at), end(at % goals)).unwrap();
        (0..400).map(query).collect()
    }

    fn after_solving(mazes: &[Maze]) -> Auto {
        let mut auto = Auto::new(Isa::default());
        auto.solve_batch(mazes, MoveOrder::UDLR, &mut vec![Answer::default(); mazes.len()]);
        auto
    }

    #[test]
    fn queries_share_a_field_only_if_they_share_a_goal() {
        assert!(!after_solving(&queries("braid", 2, 0)).field.is_empty());
        assert!(after_solving(&queries("braid", 400, 0)).field.is_empty());
    }

    #[test]
    fn queries_share_a_field_where_climbing_would_pay_but_cost_more() {
        assert!(!after_solving(&queries("backtracker", 1, 100)).field.is_empty());
    }

    #[test]
    fn queries_share_a_field_though_the_first_ones_made_it_seem_too_costly() {
        let (mazes, auto) = (&queries("caves", 1, 0), &mut Auto::new(Isa::default()));
        let answers = &mut vec![Answer::default(); mazes.len()];
        let alone = Cost { queries: 100, work: 10_000, moves: 100, distance: 100 };
        let map =
            SharedMap { auto, mazes, order: MoveOrder::UDLR, answers, alone, survey: &mut None };
        assert_eq!(Isa::default().run(map), Some(Vec::new()));
        assert!(auto.runs.heap_bytes() > 0 && !auto.field.is_empty());
    }

    #[test]
    fn a_maze_is_climbed_if_it_has_few_loops_and_enough_queries() {
        let is_climbed = |mazes: &[Maze]| {
            let (auto, answers) = (&mut Auto::new(Isa::default()), &mut []);
            let alone = Cost { queries: 1, work: 200_000, moves: 1000, distance: 200 };
            let map = SharedMap {
                auto,
                mazes,
                order: MoveOrder::UDLR,
                answers,
                alone,
                survey: &mut None,
            };
            map.cost_of_climbing(mazes.len()).is_some()
        };
        assert!(is_climbed(&queries("kruskal", 400, 0)) && is_climbed(&queries("kruskal", 400, 9)));
        assert!(!is_climbed(&queries("kruskal", 400, 0)[..2]));
        assert!(!is_climbed(&queries("braid", 400, 0)));
    }

    #[test]
    fn only_a_map_with_long_runs_and_few_loops_is_cut_into_runs() {
        assert_eq!(after_solving(&queries("random:density=0.08", 400, 0)).runs.heap_bytes(), 0);
        assert!(after_solving(&queries("caves", 400, 0)).runs.heap_bytes() > 0);
        assert_eq!(after_solving(&queries("braid", 400, 0)).runs.heap_bytes(), 0);
    }
}
