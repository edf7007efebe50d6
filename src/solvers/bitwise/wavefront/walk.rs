//! From the start to the goal, along the moves that each tile chose for all its nodes at once.
//! The turns of a path cannot be predicted, so a step is all arithmetic and no branch.

use super::{
    mosaic::Mosaic,
    shape::{LEVELS, SIDE, Shape},
};
use crate::{Cell, Move, MoveOrder, Path};

/// A byte for each move: what it adds to the column.
const COLUMN_STEPS: u32 = u32::from_le_bytes([0, 0, u8::MAX, 1]);

/// Adds the moves to `path`. `start` may be a level nearer than the node that was searched for.
#[inline(always)]
pub(super) fn walk<S: Shape>(
    lanes: S::Lanes,
    mosaic: &mut Mosaic,
    [start, goal]: [Cell; 2],
    order: MoveOrder,
    path: &mut Path,
) {
    let (next_slots, [down, across]) = (&const { next_slots::<S>() }, mosaic.spans::<S>());
    let (earlier, moves_per_step) = (path.len(), 1 + usize::from(S::HAS_DOORS));
    // The start was reached in the last batch of levels, which bounds the length both ways.
    let fewest = mosaic.levels.saturating_sub(LEVELS);
    path.0.resize(earlier + moves_per_step * (mosaic.levels + 1), Move::Up);
    let (mut node, mut made) = (start, 0);

    while node != goal {
        // As many steps as can neither pass the goal nor leave the tile.
        let to_goal = node.row.abs_diff(goal.row) + node.col.abs_diff(goal.col);
        let in_tile = down.room_around(node.row).min(across.room_around(node.col));
        let steps = to_goal.max(fewest.saturating_sub(made)).min(in_tile);

        let tile = mosaic.owner_of::<S>(node).expect("the search came this way");
        let origin = tile.origin;
        let [low, high] = tile.moves::<S>(lanes, order);
        let (low, high) = (low.as_flattened(), high.as_flattened());
        let (row, mut col) = (node.row - origin.row, (node.col - origin.col) as u32);
        // Its top bit is the colour.
        let mut slot = const { &S::SLOTS }[row] + (SIDE * ((row + col as usize) % 2)) as u8;
        for step in
            path.0[earlier + moves_per_step * made..].chunks_exact_mut(moves_per_step).take(steps)
        {
            let (word, bit) = S::word_and_bit(usize::from(slot), col as usize);
            let word = if S::FOLD == 2 { word + (word & (SIDE / 2)) } else { word };
            let bit = |plane: &[u64]| plane[word].wrapping_shr(bit as u32) as u32 & 1;
            let direction = bit(high) * 2 + bit(low);
            step.fill(Move::from_bits(direction as usize));
            slot = (next_slots[usize::from(slot)] >> (direction * 8)) as u8;
            // Only the low byte of `col` means anything.
            col = col.wrapping_add(COLUMN_STEPS >> (direction * 8));
        }
        made += steps;
        node = Cell::new(
            origin.row + S::row_of(usize::from(slot) % SIDE),
            origin.col + usize::from(col as u8),
        );
    }
    path.0.truncate(earlier + moves_per_step * made);
}

/// For each slot of a pair of planes, a byte for each move: the slot that the move leads to.
const fn next_slots<S: Shape>() -> [u32; 2 * SIDE] {
    let mut table = [0; 2 * SIDE];
    let mut row = 0;
    while row < S::ROWS {
        let here = S::SLOTS[row];
        let (above, below) =
            (S::SLOTS[(row + S::ROWS - 1) % S::ROWS], S::SLOTS[(row + 1) % S::ROWS]);
        let slots = u32::from_le_bytes([above, below, here, here]);
        table[here as usize] = slots + u32::from_le_bytes([SIDE as u8; 4]);
        table[SIDE + here as usize] = slots;
        row += 1;
    }
    table
}
