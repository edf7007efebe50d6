//! Whether a maze has a path, for `solvable`. It floods a word of cells at a time and keeps no
//! distances, so a redraw costs little.

use crate::Maze;

pub(super) fn has_path(maze: &Maze) -> bool {
    let grid = maze.grid();
    let width = grid.words_per_row();
    let (goal_word, goal_bit) = (grid.word_of(maze.goal()), 1 << (maze.goal().col % 64));
    let mut dry = grid.words().to_vec();
    let mut pending = vec![(grid.word_of(maze.start()), 1u64 << (maze.start().col % 64))];
    while let Some((word, seeds)) = pending.pop() {
        let wet = runs_holding(seeds, dry[word]);
        if word == goal_word && wet & goal_bit != 0 {
            return true;
        }
        dry[word] &= !wet;
        let across = word % width;
        // The last pushed is tried first, so the flood heads down and to the right.
        for (next, seeds) in [
            (word.wrapping_sub(width), wet),
            (word.wrapping_sub(1), if across > 0 { wet << 63 } else { 0 }),
            (word + 1, if across + 1 < width { wet >> 63 } else { 0 }),
            (word + width, wet),
        ] {
            if dry.get(next).is_some_and(|dry| dry & seeds != 0) {
                pending.push((next, seeds));
            }
        }
    }
    false
}

/// The runs of set bits in `open` that hold a bit of `seeds`, by doubling strides.
fn runs_holding(seeds: u64, open: u64) -> u64 {
    let (mut wet, mut from_below, mut from_above) = (seeds & open, open, open);
    for stride in [1, 2, 4, 8, 16, 32] {
        wet |= wet << stride & from_below | wet >> stride & from_above;
        from_below &= from_below << stride;
        from_above &= from_above >> stride;
    }
    wet
}
