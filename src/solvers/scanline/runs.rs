//! A map cut into runs of open cells along its rows, with the places where runs touch.
//!
//! The open cells are numbered in reading order, so the cells of a run have consecutive indices.

use std::ops::Range;

use crate::{Cell, Grid, solvers::buffers::heap_bytes};

#[derive(Clone, Copy)]
pub(super) struct Run {
    /// The index of its first cell.
    first: u32,
    pub(super) col: u32,
    len: u32,
}

/// A stretch along which a run touches one in the row above or below.
#[derive(Clone, Copy)]
pub(super) struct Contact {
    /// The index of the first cell of the stretch, in this run and in the other.
    pub(super) own: u32,
    pub(super) other: u32,
    pub(super) len: u32,
    /// The position of the other run.
    pub(super) run: u32,
}

#[derive(Default)]
pub(super) struct Runs {
    /// In reading order.
    pub(super) all: Vec<Run>,
    /// For each row, the position of its first run; and then the number of runs.
    row_starts: Vec<u32>,
    contacts: Vec<Contact>,
    /// For each run, the position of its first contact; and then the number of contacts.
    contact_starts: Vec<u32>,
    /// For each word of the grid, the open cells that come before it.
    open_before: Vec<u32>,
}

impl Run {
    #[inline(always)]
    pub(super) fn cells(self) -> Range<usize> {
        self.first as usize..(self.first + self.len) as usize
    }

    fn end_col(self) -> u32 {
        self.col + self.len
    }
}

impl Runs {
    /// About how many runs a grid has. One that crosses into another word counts again.
    #[inline(always)]
    pub(super) fn count(grid: &Grid) -> usize {
        grid.words().iter().map(|word| (word & !(word << 1)).count_ones() as usize).sum()
    }

    pub(super) fn cut(&mut self, grid: &Grid) {
        self.find_runs(grid);
        self.find_contacts();
    }

    fn find_runs(&mut self, grid: &Grid) {
        let Self { all, row_starts, open_before, .. } = self;
        all.clear();
        row_starts.clear();
        open_before.clear();
        let mut open_cells = 0;
        for row in grid.words().chunks_exact(grid.words_per_row()) {
            let row_start = all.len();
            row_starts.push(row_start as u32);
            for (first_col, &word) in (0..).step_by(64).zip(row) {
                open_before.push(open_cells);
                let mut rest = word;
                while rest != 0 {
                    let bit = rest.trailing_zeros();
                    let (col, len) = (first_col + bit, (rest >> bit).trailing_ones());
                    match all[row_start..].last_mut() {
                        Some(last) if last.end_col() == col => last.len += len,
                        _ => all.push(Run { first: open_cells, col, len }),
                    }
                    open_cells += len;
                    // The carry clears the lowest run of ones.
                    rest &= rest.wrapping_add(1 << bit);
                }
            }
        }
        row_starts.push(all.len() as u32);
    }

    fn find_contacts(&mut self) {
        self.contacts.clear();
        self.contact_starts.clear();
        for row in 0..self.row_starts.len() - 1 {
            // The runs of the rows above and below that the rest of this row may touch.
            let mut neighbours = [row.wrapping_sub(1), row + 1].map(|row| self.of_row(row));
            for own in &self.all[self.of_row(row)] {
                self.contact_starts.push(self.contacts.len() as u32);
                for others in &mut neighbours {
                    for at in others.clone().take_while(|&at| self.all[at].col < own.end_col()) {
                        let other = self.all[at];
                        let (left, right) =
                            (own.col.max(other.col), own.end_col().min(other.end_col()));
                        self.contacts.extend((left < right).then(|| Contact {
                            own: own.first + left - own.col,
                            other: other.first + left - other.col,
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
    pub(super) fn of_row(&self, row: usize) -> Range<usize> {
        match self.row_starts.get(row..) {
            Some(&[first, end, ..]) => first as usize..end as usize,
            _ => 0..0,
        }
    }

    #[inline(always)]
    pub(super) fn contacts_of(&self, run: usize) -> &[Contact] {
        &self.contacts[self.contact_starts[run] as usize..self.contact_starts[run + 1] as usize]
    }

    /// The index of an open cell.
    #[inline(always)]
    pub(super) fn index_of(&self, grid: &Grid, cell: Cell) -> usize {
        let word = grid.word_of(cell);
        let earlier = grid.words()[word] & !(u64::MAX << (cell.col % 64));
        (self.open_before[word] + earlier.count_ones()) as usize
    }

    /// The position of the run that holds the cell with this index.
    pub(super) fn holding(&self, index: usize) -> usize {
        self.all.partition_point(|run| run.cells().end <= index)
    }

    pub(super) fn heap_bytes(&self) -> usize {
        let indices = [&self.row_starts, &self.contact_starts, &self.open_before];
        heap_bytes(&self.all)
            + heap_bytes(&self.contacts)
            + indices.map(heap_bytes).iter().sum::<usize>()
    }
}
