//! Bool arrays as the library's grids of bits.

use std::sync::{Arc, OnceLock};

use mazebench::{Grid, Size};
use wide::u8x16;

use crate::arrays::View;

/// One grid or many, which are packed as they are asked for.
pub struct Grids<'a> {
    view: View<'a>,
    size: Size,
    /// If every index gives the same grid, it is packed once.
    shared: OnceLock<Arc<Grid>>,
}

impl<'a> Grids<'a> {
    pub fn new(view: View<'a>, size: Size) -> Self {
        Self { view, size, shared: OnceLock::new() }
    }

    pub fn get(&self, index: usize) -> Arc<Grid> {
        if self.view.is_broadcast() {
            Arc::clone(self.shared.get_or_init(|| Arc::new(self.pack(0))))
        } else {
            Arc::new(self.pack(index))
        }
    }

    fn pack(&self, index: usize) -> Grid {
        #[cfg(target_arch = "x86_64")]
        if let Some(simd) = pulp::x86::V4::try_new() {
            return simd.vectorize(
                #[inline(always)]
                || self.pack_with(index, simd),
            );
        }
        self.pack_with(index, Baseline)
    }

    #[inline(always)]
    fn pack_with(&self, index: usize, packer: impl Packer) -> Grid {
        // With the width a constant, a row takes only a few instructions.
        match self.size.cols().div_ceil(64) {
            1 => self.pack_rows(index, 1, packer),
            2 => self.pack_rows(index, 2, packer),
            width => self.pack_rows(index, width, packer),
        }
    }

    /// `width` is the number of words in a row.
    #[inline(always)]
    fn pack_rows(&self, index: usize, width: usize, packer: impl Packer) -> Grid {
        let (view, cols) = (self.view, self.size.cols());
        let mut words = vec![0; self.size.rows() * width];
        let whole = view.bytes_from([index, 0, 0]);
        let is_contiguous = whole.len() >= self.size.cells();
        for (row, words) in words.chunks_exact_mut(width).enumerate() {
            let bytes =
                if is_contiguous { &whole[row * cols..] } else { view.bytes_from([index, row, 0]) };
            // The last word takes in the elements that follow the row, if any do.
            if let Some(bytes) = bytes.get(..64 * width) {
                for (word, bytes) in words.iter_mut().zip(bytes.as_chunks().0) {
                    *word = packer.nonzero(bytes);
                }
            } else {
                for (col, word) in (0..cols).step_by(64).zip(&mut *words) {
                    *word = packer.nonzero(&gather(&view, [index, row, col], cols - col));
                }
            }
        }
        Grid::from_rows(self.size, words)
    }
}

/// Up to 64 of the `count` elements of a row from `first` on, and then zeros.
#[inline(never)]
fn gather(view: &View, first: [usize; 3], count: usize) -> [u8; 64] {
    let mut gathered = [0; 64];
    view.copy_along_row(first, &mut gathered[..count.min(64)]);
    gathered
}

/// An instruction set's way from bytes to bits. Packing is a good part of the time of a search.
trait Packer: Copy {
    /// A bit for each of the bytes, set if it is not zero.
    fn nonzero(self, bytes: &[u8; 64]) -> u64;
}

/// What every CPU of the target has, such as SSE2 or NEON.
#[derive(Clone, Copy)]
struct Baseline;

impl Packer for Baseline {
    #[inline(always)]
    fn nonzero(self, bytes: &[u8; 64]) -> u64 {
        let zeros = |group: &[u8; 16]| u8x16::from_array(*group).simd_eq(u8x16::ZERO).to_bitmask();
        !bytes
            .as_chunks()
            .0
            .iter()
            .rev()
            .fold(0, |bits, group| bits << 16 | u64::from(zeros(group)))
    }
}

#[cfg(target_arch = "x86_64")]
impl Packer for pulp::x86::V4 {
    #[inline(always)]
    fn nonzero(self, bytes: &[u8; 64]) -> u64 {
        let bytes = bytemuck::cast(*bytes);
        self.avx512bw._mm512_test_epi8_mask(bytes, bytes)
    }
}
