//! The system's allocator, with a clear error in place of an abort when memory runs out, and a
//! meter for `stress stack`.
//!
//! This is the command's only `unsafe`. It is sound because each method hands its arguments to
//! `System` unchanged and returns what `System` returned, and nothing here allocates or unwinds.
#![allow(unsafe_code)]

use std::{
    alloc::{GlobalAlloc, Layout, System},
    io::{self, Write},
    process,
    sync::atomic::{AtomicBool, AtomicIsize, Ordering::Relaxed},
};

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

/// Off unless asked for, so that threads in a race share nothing that is written.
static IS_METERING: AtomicBool = AtomicBool::new(false);
static HELD: AtomicIsize = AtomicIsize::new(0);
static PEAK: AtomicIsize = AtomicIsize::new(0);

/// Runs `work`, and returns the most that the heap grew meanwhile.
pub fn peak_heap<T>(work: impl FnOnce() -> T) -> (T, usize) {
    HELD.store(0, Relaxed);
    PEAK.store(0, Relaxed);
    IS_METERING.store(true, Relaxed);
    let result = work();
    IS_METERING.store(false, Relaxed);
    (result, PEAK.load(Relaxed) as usize)
}

fn meter(change: isize) {
    if IS_METERING.load(Relaxed) {
        PEAK.fetch_max(HELD.fetch_add(change, Relaxed) + change, Relaxed);
    }
}

fn granted(block: *mut u8, bytes: usize) -> *mut u8 {
    if block.is_null() {
        let _ = writeln!(
            io::stderr(),
            "error: out of memory, asking for {bytes} bytes; use smaller mazes, or fewer solvers or threads"
        );
        process::exit(2);
    }
    meter(bytes as isize);
    block
}

struct Allocator;

unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, bytes: usize) -> *mut u8 {
        meter(-(layout.size() as isize));
        granted(unsafe { System.realloc(block, layout, bytes) }, bytes)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        meter(-(layout.size() as isize));
        unsafe { System.dealloc(block, layout) }
    }
}
