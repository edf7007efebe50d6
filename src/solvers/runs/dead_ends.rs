//! The runs that are on no loop, and lead to none but by the way that they were entered.
//!
//! About half the runs of a game map are in such dead ends: its bays, alcoves and side rooms. A path goes
//! into one only to get to an end that lies in it.

use super::Runs;
use crate::solvers::buffers::{heap_bytes, refill};

/// The parent of a run that is in no dead end.
const NO_PARENT: u32 = u32::MAX;
/// Set in the parent of a run that a search may enter nonetheless. No run's position has this bit.
const LET_IN: u32 = 1 << 31;

#[derive(Default)]
pub(super) struct DeadEnds {
    /// For each run in a dead end, the next run on the way out.
    parents: Vec<u32>,
    /// While they are being found, the number of each run's neighbours that are left, and the XOR of their
    /// positions. Once only one is left, that XOR is its position.
    neighbours: Vec<(u32, u32)>,
}

impl DeadEnds {
    /// Takes away runs that have one neighbour, for as long as there are any.
    pub(super) fn find(&mut self, runs: &Runs) {
        let parents = refill(&mut self.parents, runs.all.len(), NO_PARENT);
        let neighbours = &mut self.neighbours;
        neighbours.clear();
        neighbours.extend((0..parents.len()).map(|run| {
            let contacts = runs.contacts_of(run);
            (contacts.len() as u32, contacts.iter().fold(0, |all, contact| all ^ contact.run))
        }));
        for mut run in 0..parents.len() {
            while let (1, parent) = neighbours[run] {
                (parents[run], neighbours[run]) = (parent, (0, 0));
                let (count, positions) = &mut neighbours[parent as usize];
                (*count, *positions) = (*count - 1, *positions ^ run as u32);
                run = parent as usize;
            }
        }
    }

    /// Opens the way into `run`, or closes it again if it is open.
    #[inline(always)]
    pub(super) fn toggle_way_to(&mut self, mut run: usize) {
        while self.parents[run] != NO_PARENT {
            self.parents[run] ^= LET_IN;
            run = (self.parents[run] & !LET_IN) as usize;
        }
    }

    /// Whether going from one run to its neighbour leads deeper into a dead end that is closed.
    #[inline(always)]
    pub(super) fn bars(&self, from: u32, to: u32) -> bool {
        self.parents[to as usize] == from
    }

    pub(super) fn heap_bytes(&self) -> usize {
        heap_bytes(&self.parents) + heap_bytes(&self.neighbours)
    }
}
