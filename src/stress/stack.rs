//! How much stack a function uses, measured without overflowing any.
//!
//! The function runs on a new thread whose stack is far larger than it should need. Linux gives a
//! stack its memory a page at a time, when the page is first touched, and Rust touches every page of
//! a large frame. So the lowest page that has memory is as deep as the function went.

use std::hint::black_box;

use crate::solvers::guard::{ample_stack, on_stack};

/// What a thread uses of its stack before it calls the function: its thread-local variables, and the
/// frames that start it.
const THREAD_OVERHEAD: usize = 8 << 10;

/// Runs `work`, and returns its result with the size of the smallest stack on which a thread could
/// run it, in bytes, to within a page or two. That size is `None` on other systems than Linux.
///
/// `work` runs on a thread with 256 MiB of stack, and 2 KiB more for each of `cells`, so that it may
/// recurse once for each cell of a maze. A recursion that never ends overflows that stack too, and
/// Rust then aborts the process.
///
/// ```
/// let (_, bytes) = mazebench::stress::measure_stack(0, || {
///     std::hint::black_box(&[1u8; 1 << 20]).len() + std::hint::black_box([0u8; 1 << 20]).len()
/// });
/// assert!(bytes.is_none_or(|bytes| bytes > 1 << 20));
/// ```
pub fn measure_stack<T: Send>(cells: usize, work: impl FnOnce() -> T + Send) -> (T, Option<usize>) {
    measure_on(ample_stack(cells, 0), work)
}

/// `stack_bytes` comes from `ample_stack`. The C library keeps smaller stacks for the next thread,
/// with their pages, but it gives one so large back to the system.
pub(super) fn measure_on<T: Send>(
    stack_bytes: usize,
    work: impl FnOnce() -> T + Send,
) -> (T, Option<usize>) {
    on_stack(stack_bytes, || {
        let top = stack_position();
        let result = in_own_frame(work);
        let bottom = top.saturating_sub(stack_bytes - THREAD_OVERHEAD);
        (result, pages::lowest_used(bottom..top).map(|lowest| top - lowest + THREAD_OVERHEAD))
    })
}

/// If `work` were inlined into its caller, its frame would lie above where the measurement begins.
#[inline(never)]
fn in_own_frame<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// An address just below the caller's frame.
#[inline(never)]
pub(super) fn stack_position() -> usize {
    let marker = 0u8;
    black_box(&raw const marker).addr()
}

#[cfg(not(target_os = "linux"))]
mod pages {
    pub fn lowest_used(_: std::ops::Range<usize>) -> Option<usize> {
        None
    }
}

#[cfg(target_os = "linux")]
mod pages {
    use std::{fs::File, ops::Range, os::unix::fs::FileExt};

    /// The stack is taken to end at a stretch of this many bytes of which no page has memory.
    const LONGEST_GAP: usize = 1 << 20;
    /// In an entry of `/proc/self/pagemap`, these bits say that the page is in memory or in swap.
    const HAS_MEMORY: u64 = 0b11 << 62;

    /// The lowest address that the thread has used of this range of its stack.
    pub fn lowest_used(stack: Range<usize>) -> Option<usize> {
        let (page, pagemap) = (page_size::get(), File::open("/proc/self/pagemap").ok()?);
        let mut lowest = None;
        loop {
            let end = lowest.unwrap_or(stack.end.div_ceil(page));
            let first = end.saturating_sub(LONGEST_GAP / page).max(stack.start.div_ceil(page));
            let mut entries = vec![0u64; end.saturating_sub(first)];
            let offset = (first * size_of::<u64>()) as u64;
            pagemap.read_exact_at(bytemuck::cast_slice_mut(&mut entries), offset).ok()?;
            match entries.iter().position(|entry| entry & HAS_MEMORY != 0) {
                Some(position) => lowest = Some(first + position),
                None => return within_huge_page(lowest? * page, page),
            }
        }
    }

    /// A huge page gets all its memory at once, and its lower part may never have been touched. That
    /// part is still zero, and the deepest call left its return address just above it.
    fn within_huge_page(address: usize, page: usize) -> Option<usize> {
        // A huge page takes the place of one page of page-table entries.
        let huge_page = page * (page / size_of::<u64>());
        if !address.is_multiple_of(huge_page) {
            return Some(address);
        }
        let mut bytes = vec![0u8; huge_page];
        // The read stops short at the top of the stack.
        let length = File::open("/proc/self/mem").ok()?.read_at(&mut bytes, address as u64).ok()?;
        let zeros = bytes[..length].iter().position(|&byte| byte != 0).unwrap_or(0);
        Some(address + zeros / page * page)
    }
}
