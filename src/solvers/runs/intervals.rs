//! One shortest path, by A* over runs in place of cells.
//!
//! A way from the goal enters a run at some column, and from there the distance rises by one for each
//! cell to either side. So one *label*, of a column and a distance, gives the distance of a whole run:
//!
//! ```text
//! run          7 6 5 4 5 6 7 8      Its label is the 4. The run below is entered at the column of
//! run below    # # # # # 7 8 9      their contact that is nearest to that, so its label is the 7.
//! ```
//!
//! A run that can be reached round both sides of an obstacle gets several labels, and a cell's distance
//! is the least that they give. A label is dropped if another is as good in every column.
//!
//! Labels are taken in the order of A*, which is by their distance plus the Manhattan distance to the
//! start. That sum grows in steps of two, one for each detour, so the priority queue is a list for each
//! number of detours. All the labels with as few detours as the path are expanded, which gives every cell
//! of every shortest path its true distance.

use super::{Contact, Runs};
use crate::{
    Cell, Distances, Maze, MoveOrder, Path,
    solvers::{
        Outcome,
        budget::{Price, Work},
        buffers::{at_least, heap_bytes},
        descent::descend,
    },
};

const WORK_PER_LABEL: Work = 55;
const WORK_PER_COMPARISON: Work = 6;
const WORK_PER_MOVE: Work = 12;
/// The end of a list of labels.
const NO_LABEL: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Label {
    run: u32,
    /// The run from which it was entered. Going straight back there can gain nothing.
    parent: u32,
    col: u32,
    distance: u32,
    /// The next label with as many detours or, once this one is expanded, the next on its run.
    next: u32,
}

#[derive(Default)]
pub(in crate::solvers) struct Intervals {
    labels: Vec<Label>,
    /// For each run, the list of its expanded labels. Between searches, all are empty.
    on_run: Vec<u32>,
    /// For each number of detours, the list of labels that wait.
    waiting: Vec<u32>,
    /// The labels with the present number of detours, first in and first out.
    queue: Vec<u32>,
}

impl Label {
    #[inline(always)]
    fn distance_at(self, col: u32) -> u32 {
        self.distance + self.col.abs_diff(col)
    }
}

impl Intervals {
    /// What a path usually costs.
    pub(in crate::solvers) const PRICE: Price = Price { setup: 0, each: 80 };

    /// Solves a maze whose ends are open, into an empty path, and returns the work that it took. `runs` are
    /// those of its grid. It gives up, with `None`, once it has done more than `most_work`.
    #[inline(always)]
    pub(in crate::solvers) fn solve(
        &mut self,
        runs: &Runs,
        maze: &Maze,
        order: MoveOrder,
        most_work: Work,
        path: &mut Path,
    ) -> Option<(Outcome, Work)> {
        at_least(&mut self.on_run, runs.all.len(), NO_LABEL);
        let work = self.search(runs, maze, most_work);
        let outcome =
            if work.is_some() { self.walk(runs, maze, order, path) } else { Outcome::NoPath };
        for label in self.labels.drain(..) {
            self.on_run[label.run as usize] = NO_LABEL;
        }
        Some((outcome, work? + path.len() * WORK_PER_MOVE))
    }

    #[inline(always)]
    fn search(&mut self, runs: &Runs, maze: &Maze, most_work: Work) -> Option<Work> {
        let Self { labels, on_run, waiting, queue } = self;
        let (start, goal) = (maze.start(), maze.goal());
        let [start_run, run] = [start, goal].map(|end| runs.holding(maze.grid(), end));
        let (start_row, start_col) = (start.row as u32, start.col as u32);
        labels.push(Label {
            run: run as u32,
            parent: u32::MAX,
            col: goal.col as u32,
            distance: 0,
            next: NO_LABEL,
        });
        waiting.clear();
        waiting.push(0);

        let (mut detours, mut comparisons, straight) = (0, 0, maze.manhattan_distance() as u32);
        let work = |labels: &[Label], comparisons| {
            labels.len() * WORK_PER_LABEL + comparisons * WORK_PER_COMPARISON
        };
        while detours < waiting.len() && on_run[start_run] == NO_LABEL {
            queue.clear();
            let mut next = waiting[detours];
            while next != NO_LABEL {
                queue.push(next);
                next = labels[next as usize].next;
            }
            let mut head = 0;
            'labels: while let Some(&index) = queue.get(head) {
                head += 1;
                let label = labels[index as usize];
                let mut rival = on_run[label.run as usize];
                while let Some(other) = labels.get(rival as usize) {
                    if other.distance_at(label.col) <= label.distance {
                        continue 'labels;
                    } else if work(labels, comparisons) > most_work {
                        return None;
                    }
                    (rival, comparisons) = (other.next, comparisons + 1);
                }
                labels[index as usize].next =
                    std::mem::replace(&mut on_run[label.run as usize], index);

                for &Contact { col, len, run, row } in runs.contacts_of(label.run as usize) {
                    if run == label.parent {
                        continue;
                    }
                    let col = label.col.max(col).min(col + len - 1);
                    let mut child = Label {
                        run,
                        parent: label.run,
                        col,
                        distance: label.distance_at(col) + 1,
                        next: NO_LABEL,
                    };
                    let estimate = child.distance_at(start_col) + row.abs_diff(start_row);
                    let (needed, index) =
                        (((estimate - straight) / 2) as usize, labels.len() as u32);
                    if needed == detours {
                        queue.push(index);
                    } else {
                        if needed >= waiting.len() {
                            waiting.resize(needed + 1, NO_LABEL);
                        }
                        child.next = std::mem::replace(&mut waiting[needed], index);
                    }
                    labels.push(child);
                }
            }
            detours += 1;
        }
        Some(work(labels, comparisons))
    }

    /// Goes from the start to the goal, each time by the first move in the order that leads nearer.
    #[inline(always)]
    fn walk(&self, runs: &Runs, maze: &Maze, order: MoveOrder, path: &mut Path) -> Outcome {
        descend(
            maze.start(),
            order,
            path,
            #[inline(always)]
            |cell: Cell| {
                let mut least = Distances::NONE;
                if maze.grid().is_open(cell) {
                    let mut next = self.on_run[runs.holding(maze.grid(), cell)];
                    while let Some(label) = self.labels.get(next as usize) {
                        (least, next) = (least.min(label.distance_at(cell.col as u32)), label.next);
                    }
                }
                least
            },
        )
    }

    pub(in crate::solvers) fn heap_bytes(&self) -> usize {
        let lists = [&self.on_run, &self.waiting, &self.queue];
        heap_bytes(&self.labels) + lists.map(heap_bytes).iter().sum::<usize>()
    }
}
