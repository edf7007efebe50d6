//! Many queries on one map, which can share a search in three ways.
//!
//! If the map is a tree, one search gives every cell's parent, and each query climbs from its ends. If
//! not, the scanline search gives the distances to 32 goals at once. Where that does not suit the map,
//! the queries that have the same goal can still share its distance field.

use super::{Account, Auto};
use crate::{
    Cell, Distances, Maze, MoveOrder,
    solvers::{
        Answer, Outcome,
        bitwise::without_search,
        budget::Work,
        queue::Tree,
        scanline::GOALS,
        simd::{Kernel, Lanes},
    },
};

/// One query in so many is first solved alone, to learn what a query costs, up to `MOST_SAMPLES`.
const QUERIES_PER_SAMPLE: usize = 8;
const MOST_SAMPLES: usize = 8;

/// How many of the first queries on a map are solved alone.
#[inline(always)]
pub(super) fn samples(queries: usize) -> usize {
    queries.div_ceil(QUERIES_PER_SAMPLE).min(MOST_SAMPLES)
}

/// Mazes that all have the same grid, and room for their answers.
pub(super) struct Queries<'a> {
    pub(super) mazes: &'a [Maze],
    pub(super) order: MoveOrder,
    pub(super) answers: &'a mut [Answer],
}

impl Auto {
    /// Solves those queries for which sharing costs less than `work_alone` each. Returns a flag for each
    /// query that says if it was solved, or an empty list if none was.
    pub(super) fn solve_together(&mut self, queries: Queries, work_alone: Work) -> Vec<bool> {
        // No way of sharing costs less than a unit of work for each cell.
        if work_alone * queries.mazes.len() < queries.mazes[0].size().cells() {
            return Vec::new();
        }
        self.isa.run(Together { auto: self, queries, work_alone })
    }
}

struct Together<'a> {
    auto: &'a mut Auto,
    queries: Queries<'a>,
    work_alone: Work,
}

impl Kernel for Together<'_> {
    type Output = Vec<bool>;

    #[inline(always)]
    fn run<L: Lanes>(self, _: L) -> Vec<bool> {
        let Self { auto, mut queries, work_alone } = self;
        let (mazes, grid) = (queries.mazes, queries.mazes[0].grid());
        let mut is_solved = vec![false; mazes.len()];
        let mut pending = Vec::from_iter(
            (0..mazes.len())
                .filter(|&at| without_search(&mazes[at], &mut queries.answers[at].path).is_none()),
        );

        if work_alone * pending.len() > grid.size().cells() * Tree::WORK_PER_CELL
            && let Some(mut tree) = auto.queue.root(&mazes[pending[0]])
        {
            for at in pending {
                auto.queue.climb(&mut tree, &mazes[at], &mut queries.answers[at].path);
                (queries.answers[at].outcome, is_solved[at]) = (Outcome::Found, true);
            }
            return is_solved;
        }

        pending.sort_unstable_by_key(|&at| mazes[at].goal());
        let groups = Vec::from_iter(
            pending.chunk_by(|&one, &other| mazes[one].goal() == mazes[other].goal()),
        );
        let (mut map, work_per_field) = (auto.scanline.survey(grid), Auto::work_per_field(grid));
        let account = &mut Account::default();
        for groups in groups.chunks(GOALS) {
            let goals = Vec::from_iter(groups.iter().map(|group| mazes[group[0]].goal()));
            let work_of = |group: &&[usize]| work_per_field.min(work_alone * group.len());
            let most_work: Work = groups.iter().map(work_of).sum();
            if let Some(usable) = map.as_mut().filter(|map| map.work < most_work) {
                if auto.scanline.search(usable, &goals, 2 * most_work).is_some() {
                    for (lane, group) in groups.iter().enumerate() {
                        for &at in *group {
                            queries.descend(
                                at,
                                #[inline(always)]
                                |cell| auto.scanline.distance(usable, lane, cell),
                            );
                            is_solved[at] = true;
                        }
                    }
                    continue;
                }
                map = None;
            }
            for (group, goal) in groups.iter().zip(goals) {
                if group.len() > 1 && work_per_field < work_alone * group.len() {
                    let (field, size) = (auto.field_of(account, grid, goal).0, grid.size());
                    let distance = |cell| {
                        if size.contains(cell) { field[size.index(cell)] } else { Distances::NONE }
                    };
                    for &at in *group {
                        queries.descend(at, distance);
                        is_solved[at] = true;
                    }
                }
            }
        }
        is_solved
    }
}

impl Queries<'_> {
    /// Answers one query from each cell's `distance` to its goal. Each move is the first in the order that
    /// leads nearer, which gives the canonical path.
    #[inline(always)]
    fn descend(&mut self, at: usize, distance: impl Fn(Cell) -> u32) {
        let (answer, mut cell) = (&mut self.answers[at], self.mazes[at].start());
        let (moves, [first, second, third, fourth]) = (distance(cell), self.order.moves());
        if moves == Distances::NONE {
            answer.outcome = Outcome::NoPath;
            return;
        }
        answer.outcome = Outcome::Found;
        for left in (0..moves).rev() {
            let mut chosen = fourth;
            for direction in [first, second, third] {
                if distance(cell.step(direction)) == left {
                    chosen = direction;
                    break;
                }
            }
            answer.path.push(chosen);
            cell = cell.step(chosen);
        }
    }
}
