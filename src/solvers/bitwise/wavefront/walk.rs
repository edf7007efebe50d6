//! From the start to the goal, along the moves that each tile chose for all its cells at once.
//! The turns of a path cannot be predicted, so a step is all arithmetic and no branch.

use super::{
    mosaic::Mosaic,
    tile::{LEVELS, SIDE, place, row_of, slot},
};
use crate::{Cell, Maze, Move, MoveOrder, Path, solvers::simd::Lanes};

/// A byte for each move: what it adds to the column.
const COLUMN_STEPS: u32 = u32::from_le_bytes([0, 0, u8::MAX, 1]);

#[inline(always)]
pub(super) fn walk<L: Lanes, const ROWS: usize>(
    lanes: L,
    mosaic: &mut Mosaic,
    maze: &Maze,
    order: MoveOrder,
    path: &mut Path,
) {
    let next_words = &const { next_words::<L, ROWS>() };
    // The start was reached in the last batch of levels, which bounds the length both ways.
    let fewest = mosaic.levels.saturating_sub(LEVELS);
    path.0.resize(mosaic.levels + 1, Move::Up);
    let (mut cell, goal, mut made) = (maze.start(), maze.goal(), 0);

    while cell != goal {
        // As many steps as can neither pass the goal nor leave the tile.
        let to_goal = cell.row.abs_diff(goal.row) + cell.col.abs_diff(goal.col);
        let in_tile = mosaic.down.room_around(cell.row).min(mosaic.across.room_around(cell.col));
        let steps = to_goal.max(fewest.saturating_sub(made)).min(in_tile);

        let tile = mosaic.owner_of(cell).expect("the search came this way");
        let origin = tile.origin;
        let [low, high] = tile.moves::<L, ROWS>(lanes, order);
        let (low, high) = (low.as_flattened(), high.as_flattened());
        let (colour, slot, _) = place::<L, ROWS>(cell, origin);
        let (mut word, mut col) = ((colour * SIDE + slot) as u8, (cell.col - origin.col) as u32);
        for step in &mut path.0[made..made + steps] {
            let bit = |plane: &[u64]| plane[usize::from(word)].wrapping_shr(col / 2) as u32 & 1;
            let direction = bit(high) * 2 + bit(low);
            *step = Move::from_bits(direction as usize);
            word = (next_words[usize::from(word)] >> (direction * 8)) as u8;
            // Only the low byte of `col` means anything.
            col = col.wrapping_add(COLUMN_STEPS >> (direction * 8));
        }
        made += steps;
        let row = row_of::<L, ROWS>(usize::from(word) % SIDE);
        cell = Cell::new(origin.row + row, origin.col + usize::from(col as u8));
    }
    path.0.truncate(made);
}

/// For each word of a pair of planes, a byte for each move: the word that the move leads to.
const fn next_words<L: Lanes, const ROWS: usize>() -> [u32; 2 * SIDE] {
    let mut table = [0; 2 * SIDE];
    let mut row = 0;
    while row < ROWS {
        let here = slot::<L, ROWS>(row);
        let (above, below) =
            (slot::<L, ROWS>((row + ROWS - 1) % ROWS), slot::<L, ROWS>((row + 1) % ROWS));
        let slots = u32::from_le_bytes([above as u8, below as u8, here as u8, here as u8]);
        table[here] = slots + u32::from_le_bytes([SIDE as u8; 4]);
        table[SIDE + here] = slots;
        row += 1;
    }
    table
}
