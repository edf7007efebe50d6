//! The ways to remember which cells a search has seen.

use bitvec::vec::BitVec;

use crate::solvers::buffers::{at_least, heap_bytes, refill};

pub(crate) trait Visited: Default + Send {
    /// Forgets every cell, and makes room for those below `cells`.
    fn reset(&mut self, cells: usize);
    fn contains(&self, cell: usize) -> bool;
    fn insert(&mut self, cell: usize);
    fn heap_bytes(&self) -> usize;
}

/// One byte a cell, cleared before each search.
#[derive(Default)]
pub(crate) struct Bytes(Vec<bool>);

impl Visited for Bytes {
    fn reset(&mut self, cells: usize) {
        refill(&mut self.0, cells, false);
    }

    #[inline]
    fn contains(&self, cell: usize) -> bool {
        self.0[cell]
    }

    #[inline]
    fn insert(&mut self, cell: usize) {
        self.0[cell] = true;
    }

    fn heap_bytes(&self) -> usize {
        heap_bytes(&self.0)
    }
}

/// One bit a cell: an eighth of the memory, for a shift and a mask on each access.
#[derive(Default)]
pub(crate) struct Bitset(BitVec);

impl Visited for Bitset {
    fn reset(&mut self, cells: usize) {
        self.0.resize(cells, false);
        self.0.fill(false);
    }

    #[inline]
    fn contains(&self, cell: usize) -> bool {
        self.0[cell]
    }

    #[inline]
    fn insert(&mut self, cell: usize) {
        self.0.set(cell, true);
    }

    fn heap_bytes(&self) -> usize {
        self.0.capacity() / 8
    }
}

/// The number of the last search that saw each cell, so nothing is cleared until the numbers run
/// out.
#[derive(Default)]
pub(crate) struct Stamps {
    stamps: Vec<u16>,
    search: u16,
}

impl Visited for Stamps {
    fn reset(&mut self, cells: usize) {
        at_least(&mut self.stamps, cells, 0);
        self.search = self.search.checked_add(1).unwrap_or_else(|| {
            self.stamps.fill(0);
            1
        });
    }

    #[inline]
    fn contains(&self, cell: usize) -> bool {
        self.stamps[cell] == self.search
    }

    #[inline]
    fn insert(&mut self, cell: usize) {
        self.stamps[cell] = self.search;
    }

    fn heap_bytes(&self) -> usize {
        heap_bytes(&self.stamps)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_old_stamp_is_not_mistaken_for_a_new_one_when_the_numbers_wrap() {
        let mut stamps = Stamps::default();
        stamps.reset(2);
        stamps.insert(1);
        for _ in 0..140_000 {
            stamps.reset(2);
            assert!(!stamps.contains(0) && !stamps.contains(1));
        }
    }
}
