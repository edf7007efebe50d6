//! Mazes as a layout writes them.

use std::io::Write;

use super::{Cases, Field, Layout};
use crate::{Cell, Grid, Maze, support::Template};

impl Layout {
    /// What comes before the first of `count` cases.
    pub fn opening(&self, count: u64) -> String {
        if self.cases == Cases::Counted { format!("{count}\n") } else { String::new() }
    }

    /// What follows the last case.
    pub fn closing(&self) -> String {
        if self.terminator.is_empty() { String::new() } else { format!("{}\n", self.terminator) }
    }

    /// A whole input.
    pub fn text(&self, mazes: &[Maze]) -> String {
        let mut text = self.opening(mazes.len() as u64).into_bytes();
        mazes.iter().for_each(|maze| self.write(maze, &mut text));
        String::from_utf8_lossy(&text).into_owned() + &self.closing()
    }

    /// Appends a maze that it [`holds`](Self::holds).
    pub fn write(&self, maze: &Maze, text: &mut Vec<u8>) {
        self.write_lines(&self.header, maze, text);
        let symbols = [&self.wall, &self.floor].map(|all| all.chars().next().unwrap_or_default());
        let marks = [(maze.goal(), self.goal), (maze.start(), self.start)];
        let is_ascii = symbols.into_iter().chain(self.start).chain(self.goal).all(|c| c.is_ascii());
        if is_ascii && self.separator.len() <= 1 {
            let (begin, separator) = (text.len(), self.separator.bytes().next());
            let line = write_rows(maze.grid(), symbols.map(|c| c as u8), separator, text);
            for (end, mark) in marks.into_iter().filter_map(|(end, mark)| Some((end, mark?))) {
                text[begin + end.row * line + end.col * (1 + self.separator.len())] = mark as u8;
            }
        } else {
            for cell in maze.size().all_cells() {
                let mark = marks.iter().rev().find_map(|&(end, mark)| mark.filter(|_| end == cell));
                let symbol = mark.unwrap_or(symbols[usize::from(maze.grid().is_open(cell))]);
                let after = if cell.col + 1 < maze.size().cols() { &self.separator } else { "\n" };
                text.extend(symbol.encode_utf8(&mut [0; 4]).bytes().chain(after.bytes()));
            }
        }
        self.write_lines(&self.footer, maze, text);
    }

    fn write_lines(&self, lines: &Template<Field>, maze: &Maze, text: &mut Vec<u8>) {
        let first = usize::from(self.count_from);
        let [start, goal] =
            [maze.start(), maze.goal()].map(|end| Cell::new(end.row + first, end.col + first));
        let (rows, cols) = (maze.size().rows(), maze.size().cols());
        // In the order of the fields.
        let numbers = [rows, cols, rows, start.row, start.col, goal.row, goal.col];
        lines.write(text, |field, text| {
            write!(text, "{}", numbers[field as usize]).expect("a vector takes any write");
        });
        if !lines.0.is_empty() && !text.ends_with(b"\n") {
            text.push(b'\n');
        }
    }
}

/// Appends a line for each row, in the `symbols` for a wall and an open cell. Returns the bytes in a line.
fn write_rows(grid: &Grid, symbols: [u8; 2], separator: Option<u8>, text: &mut Vec<u8>) -> usize {
    let spaced = separator.is_some();
    let (cols, pitch) = (grid.size().cols(), 1 + usize::from(spaced));
    // The text of every four cells, of which the first `4 * pitch` bytes count.
    let fours: [[u8; 8]; 16] = std::array::from_fn(|bits| {
        let symbol = |at: usize| symbols[bits >> (at / pitch) & 1];
        std::array::from_fn(|at| separator.filter(|_| at % 2 == 1).unwrap_or(symbol(at)))
    });
    let (mut begin, line) = (text.len(), cols * pitch + 1 - usize::from(spaced));
    text.resize(begin + grid.size().rows() * line + 8, 0);
    for row in 0..grid.size().rows() {
        let (words, out) = (grid.row_bits(row), &mut text[begin..begin + line + 8]);
        for col in (0..cols).step_by(4) {
            out[col * pitch..][..8]
                .copy_from_slice(&fours[(words[col / 64] >> (col % 64)) as usize % 16]);
        }
        out[line - 1] = b'\n';
        begin += line;
    }
    text.truncate(begin);
    line
}
