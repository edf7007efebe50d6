//! From the start to the goal, a row at a time.
//!
//! Neighbours differ in distance by exactly one, so the parity of their levels tells which is
//! nearer the goal: an earlier row or a lower bit at the same level, or else a later row or a higher
//! bit at the level before.

use super::{
    planes::LevelPlanes,
    window::{OVERLAP, PITCH, Place, Window},
};
use crate::{Move, MoveOrder, Path};

/// The start must have been reached within `levels` levels.
#[inline(always)]
pub(super) fn walk(
    planes: &LevelPlanes,
    window: &Window,
    levels: usize,
    order: MoveOrder,
    path: &mut Path,
) {
    let (vertical, horizontal) = window.moves_to_goal();
    let (vertical_detour, horizontal_detour) = (vertical.opposite(), horizontal.opposite());
    // For each move a bit, higher for those that come first in the order.
    let (moves_by_rank, mut priorities) = (order.moves(), [0u64; 4]);
    (0..4).for_each(|rank| priorities[moves_by_rank[rank] as usize] = 8 >> rank);
    let priority = |direction: Move| priorities[direction as usize];
    let if_vertical_first = u64::from(priority(vertical) > priority(horizontal)).wrapping_neg();
    // Filled with the move that is taken in runs, so that those need not be written.
    path.0.resize(window.distance + 2 * levels, horizontal);
    let (moves, mut made) = (path.0.as_mut_slice(), 0);

    let Place { mut strip, mut row, mut bit } = window.start;
    let goal = (window.goal.row, window.goal.strip * PITCH + window.goal.bit);
    let is_even = planes.even[strip * planes.height + row] >> bit & 1;
    let mut if_odd = is_even.wrapping_sub(1);
    loop {
        // At either end of a strip, a neighbour is out of sight.
        let unseen = u64::from(strip > 0) | u64::from(strip + 1 < window.strips) << 63;
        let words = strip * planes.height..strip * planes.height + row + 2;
        let (reached, even) = (&planes.reached[words.clone()], &planes.even[words]);
        // A row's cells whose level has the walker's parity, and its other reached cells.
        let same = |row: usize| reached[row] & (even[row] ^ if_odd);
        let (mut here, mut other_below) = (same(row), reached[row + 1] ^ same(row + 1));
        // Runs and single steps towards the goal, up to a cell from which a detour may be the move.
        let (above, other_here) = loop {
            let (above, other_here) = (same(row - 1), reached[row] ^ here);
            let may_detour = other_below | other_here >> 1 | unseen;
            let stops = !(here << 1) | may_detour | above & if_vertical_first;
            let run = (stops << (63 - bit)).leading_zeros() as usize;
            (bit, made) = (bit - run, made + run);
            if (above & !may_detour) >> bit & 1 == 0 {
                break (above, other_here);
            }
            moves[made] = vertical;
            (made, row, here, other_below) = (made + 1, row - 1, above, other_here);
        };

        if (row, strip * PITCH + bit) == goal {
            return path.0.truncate(made);
        } else if unseen >> bit & 1 == 1 {
            (strip, bit) = if bit == 0 { (strip - 1, PITCH) } else { (strip + 1, OVERLAP - 1) };
        } else {
            let ways = [
                (vertical, above),
                (horizontal, here << 1),
                (vertical_detour, other_below),
                (horizontal_detour, other_here >> 1),
            ];
            let candidates = ways.into_iter().fold(1, |candidates, (direction, nearer)| {
                candidates | ((nearer >> bit & 1) * priority(direction))
            });
            let chosen = moves_by_rank[(candidates.leading_zeros() % 4) as usize];
            let is = |direction: Move| usize::from(chosen == direction);
            (row, bit) = (
                row + is(vertical_detour) - is(vertical),
                bit + is(horizontal_detour) - is(horizontal),
            );
            if_odd ^= ((is(vertical_detour) + is(horizontal_detour)) as u64).wrapping_neg();
            moves[made] = chosen;
            made += 1;
        }
    }
}
