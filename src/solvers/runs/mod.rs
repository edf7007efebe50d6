//! Searches that see a map as *runs*, which are the stretches of open cells along its rows.
//!
//! A game or city map has ten or twenty times fewer runs than open cells. Cutting it into runs costs
//! about as much as a few queries, so these searches are for many queries or goals on one map.
//!
//! | File | Job |
//! |---|---|
//! | this one | The runs, and the places where they touch |
//! | `intervals.rs`, `dead_ends.rs` | One path, by A* over the runs that are in no dead end |
//! | `scanline.rs`, `table.rs` | The distance fields of 32 goals at once |

mod dead_ends;
mod intervals;
mod scanline;
mod table;

use std::ops::Range;

pub(super) use intervals::Intervals;
pub(super) use scanline::{GOALS, Scanline};
pub(super) use table::FieldSink;

use super::{budget::Work, buffers::heap_bytes};
use crate::{Cell, Grid};

/// The work to find one run and its contacts.
const WORK_TO_CUT: Work = 60;
/// The scanline search holds 64 bytes for each open cell, so larger maps are left to other methods.
const MOST_OPEN_CELLS: usize = 2 << 20;

#[derive(Clone, Copy)]
struct Run {
    /// The open cells are numbered in reading order. This is the number of the run's first.
    first: u32,
    col: u32,
    len: u32,
}

/// A stretch of columns in which a run touches another, in the row above or below.
#[derive(Clone, Copy)]
struct Contact {
    col: u32,
    len: u32,
    /// The position of the other run, and its row.
    run: u32,
    row: u32,
}

#[derive(Default)]
pub(super) struct Runs {
    /// In reading order.
    all: Vec<Run>,
    /// For each row, the position of its first run; and then the number of runs.
    row_starts: Vec<u32>,
    contacts: Vec<Contact>,
    /// For each run, the position of its first contact; and then the number of contacts.
    contact_starts: Vec<u32>,
    /// For each word of the grid, a bit for each run that begins in it, and the runs before those.
    beginnings: Vec<(u64, u32)>,
}

/// What can be learned of a map without cutting it.
#[derive(Clone, Copy)]
pub(super) struct Survey {
    pub(super) open_cells: usize,
    /// A run that crosses into another word of its row counts again.
    pub(super) runs: usize,
    /// About how many obstacles a path could go round on either side. It is counted as the contacts beyond one
    /// for each run, so it is too low by the number of separate areas.
    pub(super) loops: usize,
}

impl Survey {
    #[inline(always)]
    pub(super) fn of(grid: &Grid) -> Self {
        let count_stretches = |word: u64| (word & !(word << 1)).count_ones() as usize;
        let (words, mut open_cells, mut runs, mut contacts) = (grid.words(), 0, 0, 0);
        for &word in words {
            open_cells += word.count_ones() as usize;
            runs += count_stretches(word);
        }
        for (above, below) in words.iter().zip(&words[grid.words_per_row()..]) {
            contacts += count_stretches(above & below);
        }
        Self { open_cells, runs, loops: contacts.saturating_sub(runs) }
    }

    /// The work to cut the map into runs, unless it is too large.
    pub(super) fn work_to_cut(self) -> Option<Work> {
        (self.open_cells <= MOST_OPEN_CELLS).then_some(self.runs * WORK_TO_CUT)
    }
}

impl Run {
    #[inline(always)]
    fn cells(self) -> Range<usize> {
        self.first as usize..(self.first + self.len) as usize
    }

    /// The number of its cell in this column.
    #[inline(always)]
    fn cell_at(self, col: u32) -> usize {
        (self.first + col - self.col) as usize
    }

    fn end_col(self) -> u32 {
        self.col + self.len
    }
}

impl Runs {
    pub(super) fn cut(&mut self, grid: &Grid) {
        self.find_runs(grid);
        self.find_contacts();
    }

    /// A run begins or ends wherever a cell differs from the one before it.
    fn find_runs(&mut self, grid: &Grid) {
        let Self { all, row_starts, beginnings, .. } = self;
        all.clear();
        row_starts.clear();
        beginnings.clear();
        let mut open_cells = 0;
        for row in grid.words().chunks_exact(grid.words_per_row()) {
            row_starts.push(all.len() as u32);
            // The column at which a run has begun and not yet ended.
            let mut begun = None;
            let mut change_at =
                |col, begun: &mut Option<u32>, all: &mut Vec<Run>| match begun.take() {
                    Some(first_col) => {
                        all.push(Run { first: open_cells, col: first_col, len: col - first_col });
                        open_cells += col - first_col;
                    }
                    None => *begun = Some(col),
                };
            for (first_col, &word) in (0..).step_by(64).zip(row) {
                let mut changes = word ^ (word << 1 | u64::from(begun.is_some()));
                beginnings.push((changes & word, all.len() as u32 + u32::from(begun.is_some())));
                while changes != 0 {
                    change_at(first_col + changes.trailing_zeros(), &mut begun, all);
                    changes &= changes - 1;
                }
            }
            change_at(64 * row.len() as u32, &mut begun, all);
        }
        row_starts.push(all.len() as u32);
    }

    fn find_contacts(&mut self) {
        self.contacts.clear();
        self.contact_starts.clear();
        for row in 0..self.row_starts.len() - 1 {
            // The runs of the rows above and below that the rest of this row may touch.
            let mut neighbours = [row.wrapping_sub(1), row + 1].map(|row| (row, self.of_row(row)));
            for own in &self.all[self.of_row(row)] {
                self.contact_starts.push(self.contacts.len() as u32);
                for (other_row, others) in &mut neighbours {
                    for at in others.clone().take_while(|&at| self.all[at].col < own.end_col()) {
                        let other = self.all[at];
                        let (left, right) =
                            (own.col.max(other.col), own.end_col().min(other.end_col()));
                        self.contacts.extend((left < right).then(|| Contact {
                            col: left,
                            row: *other_row as u32,
                            len: right - left,
                            run: at as u32,
                        }));
                        others.start = at;
                    }
                }
            }
        }
        self.contact_starts.push(self.contacts.len() as u32);
    }

    /// The positions of a row's runs. A row outside the grid has none.
    #[inline(always)]
    fn of_row(&self, row: usize) -> Range<usize> {
        match self.row_starts.get(row..) {
            Some(&[first, end, ..]) => first as usize..end as usize,
            _ => 0..0,
        }
    }

    #[inline(always)]
    fn contacts_of(&self, run: usize) -> &[Contact] {
        &self.contacts[self.contact_starts[run] as usize..self.contact_starts[run + 1] as usize]
    }

    /// The position of the run that holds an open cell.
    #[inline(always)]
    fn holding(&self, grid: &Grid, cell: Cell) -> usize {
        let (beginnings, before) = self.beginnings[grid.word_of(cell)];
        (before + (beginnings << (63 - cell.col % 64)).count_ones()) as usize - 1
    }

    pub(super) fn heap_bytes(&self) -> usize {
        heap_bytes(&self.all)
            + heap_bytes(&self.row_starts)
            + heap_bytes(&self.contacts)
            + heap_bytes(&self.contact_starts)
            + heap_bytes(&self.beginnings)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Maze, MoveOrder, Path,
        generators::{Ends, Series},
        solvers::{Isa, Outcome},
    };

    /// `auto` takes these searches only where they pay, so here they are run on all kinds of map.
    fn maps() -> impl Iterator<Item = Maze> {
        let workloads = ["open", "caves", "rooms", "random:density=0.2", "critical", "braid"];
        workloads.into_iter().flat_map(|workload| {
            ["9x12", "40x64", "23x130"].into_iter().flat_map(move |size| {
                let series = Series::new(workload.parse().unwrap(), size.parse().unwrap());
                let series = series.ends(Ends::Random);
                (0..24).map(move |index| series.maze(index).unwrap())
            })
        })
    }

    #[test]
    fn the_search_of_intervals_finds_the_canonical_path() {
        let (mut runs, mut intervals) = (Runs::default(), Intervals::default());
        for (maze, order) in maps().zip(MoveOrder::all().collect::<Vec<_>>().into_iter().cycle()) {
            let mut path = Path::new();
            if maze.has_open_ends() && maze.start() != maze.goal() {
                runs.cut(maze.grid());
                intervals.prepare(&runs);
                assert!(intervals.solve(&runs, &maze, order, 0, &mut path).is_none());
                let (outcome, _) =
                    intervals.solve(&runs, &maze, order, Work::MAX, &mut path).unwrap();
                let expected = crate::distances(&maze).path(maze.start(), order);
                assert_eq!(
                    (outcome == Outcome::Found).then_some(path),
                    expected,
                    "{order} {maze:?}"
                );
            }
        }
    }

    #[test]
    fn the_scanline_search_gives_each_goal_its_field_on_every_instruction_set() {
        for isa in Isa::available() {
            let (mut runs, mut scanline, mut searched) = (Runs::default(), Scanline::new(isa), 0);
            for maze in maps().step_by(4) {
                let (grid, size) = (maze.grid(), maze.size());
                let goals: Vec<Cell> =
                    size.all_cells().step_by(size.cells() / GOALS).take(GOALS).collect();
                runs.cut(grid);
                if scanline.search(&runs, grid, &goals, Work::MAX).is_none() {
                    continue;
                }
                let mut fields: Vec<Vec<u32>> = vec![Vec::new(); GOALS];
                scanline.write_fields(&runs, size, GOALS, &mut |goal, _, part| {
                    fields[goal].extend(part)
                });
                for (field, goal) in fields.iter().zip(goals) {
                    let expected = crate::distances_to(grid, [goal]).unwrap();
                    assert_eq!(field, expected.as_slice(), "{isa} {goal} {maze:?}");
                }
                searched += 1;
            }
            assert!(searched > 50, "it gave up on all but {searched}");
        }
    }
}
