//! A grid unpacked into one byte a cell, in its [`Frame`].

use super::frame::Frame;
use crate::{
    Grid,
    solvers::buffers::{at_least, heap_bytes},
};

/// The byte of an open cell. A wall's is 0.
pub(super) const OPEN: u8 = 1;

#[derive(Default)]
pub(super) struct Board {
    pub(super) cells: Vec<u8>,
    pub(super) frame: Frame,
}

impl Board {
    /// Returns the number of bytes in use.
    pub(super) fn load(&mut self, grid: &Grid) -> usize {
        self.frame = Frame::around(grid.size());
        let (Frame { stride, cells: len }, cols) = (self.frame, grid.size().cols());
        // Eight cells are written at once, and may run over into bytes that are written later.
        let cells = at_least(&mut self.cells, len + 8, 0);
        cells[..stride].fill(0);
        let spread = |bits: u64| BITS_AS_BYTES[usize::from(bits as u8)];
        if cols < 8 {
            for (row, &bits) in grid.words().iter().enumerate() {
                cells[(row + 1) * stride..][..8].copy_from_slice(&spread(bits));
            }
        } else {
            for (row, words) in grid.words().chunks_exact(grid.words_per_row()).enumerate() {
                let line = &mut cells[(row + 1) * stride..][..cols + 8];
                let (whole_words, rest) = line[..cols + 7].as_chunks_mut().0.as_chunks_mut::<8>();
                for (groups, word) in whole_words.iter_mut().zip(words) {
                    *groups = std::array::from_fn(|group| spread(word >> (8 * group)));
                }
                let mut last_word = words[words.len() - 1];
                for group in rest {
                    (*group, last_word) = (spread(last_word), last_word >> 8);
                }
                line[cols] = 0;
            }
        }
        cells[len - stride..len].fill(0);
        len
    }

    pub(super) fn heap_bytes(&self) -> usize {
        heap_bytes(&self.cells)
    }
}

static BITS_AS_BYTES: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut entry = 0;
    while entry < 256 * 8 {
        table[entry / 8][entry % 8] = ((entry / 8) >> (entry % 8)) as u8 & OPEN;
        entry += 1;
    }
    table
};
