//! One shortest path, by A* over runs in place of cells. Each run is an interval of columns.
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

use std::hint::select_unpredictable;

use super::{Contact, Runs, dead_ends::DeadEnds};
use crate::{
    Cell, Distances, Grid, Maze, Move, MoveOrder, Path,
    solvers::{
        Outcome,
        budget::Work,
        buffers::{at_least, heap_bytes},
        descent::first_nearer,
    },
};

const WORK_PER_LABEL: Work = 55;
const WORK_PER_COMPARISON: Work = 6;
const WORK_PER_MOVE: Work = 5;
/// The moves along a run are written this many at a time, so that most runs need no loop.
const MOVES_AT_ONCE: usize = 32;
/// The end of a list of labels.
const NO_LABEL: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Label {
    run: u32,
    /// The run from which it was entered. Going straight back there can gain nothing.
    parent: u32,
    /// The first and the last column in which it touches that run.
    contact: [u32; 2],
    /// Whether another way into the run is as short in some columns.
    is_tied: bool,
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
    dead_ends: DeadEnds,
}

impl Label {
    #[inline(always)]
    fn distance_at(self, col: u32) -> u32 {
        self.distance + self.col.abs_diff(col)
    }
}

impl Intervals {
    /// Gets ready for queries on a map that has just been cut.
    pub(in crate::solvers) fn prepare(&mut self, runs: &Runs) {
        at_least(&mut self.on_run, runs.all.len(), NO_LABEL);
        self.dead_ends.find(runs);
    }

    /// Solves a maze whose ends are open, into an empty path, and returns the work that it took. `runs` are
    /// those that it was prepared for. It gives up, with `None`, once it has done more than `most_work`.
    #[inline(always)]
    pub(in crate::solvers) fn solve(
        &mut self,
        runs: &Runs,
        maze: &Maze,
        order: MoveOrder,
        most_work: Work,
        path: &mut Path,
    ) -> Option<(Outcome, Work)> {
        let start_run = runs.holding(maze.grid(), maze.start());
        self.dead_ends.toggle_way_to(start_run);
        let work = self.search(runs, maze, most_work);
        self.dead_ends.toggle_way_to(start_run);
        let outcome =
            if work.is_some() { self.walk(runs, maze, order, path) } else { Outcome::NoPath };
        for label in self.labels.drain(..) {
            self.on_run[label.run as usize] = NO_LABEL;
        }
        Some((outcome, work? + path.len() * WORK_PER_MOVE))
    }

    #[inline(always)]
    fn search(&mut self, runs: &Runs, maze: &Maze, most_work: Work) -> Option<Work> {
        let Self { labels, on_run, waiting, queue, dead_ends } = self;
        let (start, goal) = (maze.start(), maze.goal());
        let [start_run, run] = [start, goal].map(|end| runs.holding(maze.grid(), end));
        let (start_row, start_col) = (start.row as u32, start.col as u32);
        labels.push(Label {
            run: run as u32,
            parent: u32::MAX,
            contact: [0; 2],
            is_tied: false,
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
                if work(labels, comparisons) > most_work {
                    return None;
                }
                head += 1;
                let label = labels[index as usize];
                let mut earlier = on_run[label.run as usize];
                while let Some(&other) = labels.get(earlier as usize) {
                    if other.distance_at(label.col) <= label.distance {
                        labels[earlier as usize].is_tied |=
                            other.distance_at(label.col) == label.distance;
                        continue 'labels;
                    }
                    (earlier, comparisons) = (other.next, comparisons + 1);
                }
                labels[index as usize].next =
                    std::mem::replace(&mut on_run[label.run as usize], index);

                for &Contact { col, len, run, row } in runs.contacts_of(label.run as usize) {
                    if (run == label.parent) | dead_ends.bars(label.run, run) {
                        continue;
                    }
                    let contact = [col, col + len - 1];
                    let col = label.col.max(contact[0]).min(contact[1]);
                    let mut child = Label {
                        run,
                        parent: label.run,
                        contact,
                        is_tied: false,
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
    ///
    /// Most runs have only one way out, which is back to their parent, so they are crossed in one go. In
    /// the others, each step looks at the distances of the cells around it.
    #[inline(always)]
    fn walk(&self, runs: &Runs, maze: &Maze, order: MoveOrder, path: &mut Path) -> Outcome {
        let (grid, mut cell) = (maze.grid(), maze.start());
        let distance = |cell| self.distance(runs, grid, cell);
        let length = match distance(cell) {
            Distances::NONE => return Outcome::NoPath,
            length => length as usize,
        };
        let mut ranks = [0; 4];
        (0..4).for_each(|rank| ranks[order.moves()[rank] as usize] = rank);

        path.0.resize(length + MOVES_AT_ONCE, Move::Up);
        let (moves, mut made) = (path.0.as_mut_slice(), 0);
        let [mut run, goal_run] = [cell, maze.goal()].map(|end| runs.holding(grid, end));
        while run != goal_run {
            let label = self.labels[self.on_run[run] as usize];
            if label.is_tied || label.next != NO_LABEL {
                moves[made] = first_nearer(cell, (length - made - 1) as u32, order, &distance);
                cell = cell.step(moves[made]);
                (made, run) = (made + 1, runs.holding(grid, cell));
                continue;
            }
            let col = cell.col as u32;
            let across = select_unpredictable(label.parent < label.run, Move::Up, Move::Down);
            let along = select_unpredictable(label.col < col, Move::Left, Move::Right);
            // Every column of the contact leads nearer, and so does the way along the run to the label.
            let first_in_contact = col.max(label.contact[0]).min(label.contact[1]);
            let turns_early = ranks[across as usize] < ranks[along as usize];
            let turn = select_unpredictable(turns_early, first_in_contact, label.col);
            let steps = col.abs_diff(turn) as usize;
            for first in (made..=made + steps).step_by(MOVES_AT_ONCE) {
                moves[first..][..MOVES_AT_ONCE].fill(along);
            }
            moves[made + steps] = across;
            cell = Cell::new(cell.row, turn as usize).step(across);
            (made, run) = (made + steps + 1, label.parent as usize);
        }
        moves[made..].fill(if maze.goal().col < cell.col { Move::Left } else { Move::Right });
        path.0.truncate(length);
        Outcome::Found
    }

    /// The least distance that the labels give a cell.
    #[inline(always)]
    fn distance(&self, runs: &Runs, grid: &Grid, cell: Cell) -> u32 {
        let mut least = Distances::NONE;
        if grid.is_open(cell) {
            let mut next = self.on_run[runs.holding(grid, cell)];
            while let Some(label) = self.labels.get(next as usize) {
                (least, next) = (least.min(label.distance_at(cell.col as u32)), label.next);
            }
        }
        least
    }

    pub(in crate::solvers) fn heap_bytes(&self) -> usize {
        let lists = [&self.on_run, &self.waiting, &self.queue];
        heap_bytes(&self.labels)
            + lists.map(heap_bytes).iter().sum::<usize>()
            + self.dead_ends.heap_bytes()
    }
}
