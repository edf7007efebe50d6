//! A maze with loops: a depth-first maze in which every dead end is given a second way out.

use super::{backtracker, lattice::Lattice};
use crate::{Grid, Move, Size, support::Rng};

pub(super) fn draw(size: Size, rng: &mut Rng) -> Grid {
    let mut lattice = Lattice::new(size);
    let rooms = lattice.rooms;
    backtracker::explore(rooms, rng, |room, direction| lattice.join(room, direction));
    for room in rooms.all_cells() {
        let is_exit = |direction| lattice.is_joined(room, direction);
        let could_be_exit = |direction| rooms.contains(room.step(direction)) && !is_exit(direction);
        if Move::ALL.into_iter().filter(|&direction| is_exit(direction)).count() == 1
            && let Some(direction) = rng.direction(could_be_exit)
        {
            lattice.join(room, direction);
        }
    }
    lattice.grid
}
