//! Mazes a second on several threads: the whole pool on one entrant, by the clock on the wall.

use std::{
    iter,
    ops::Range,
    sync::{
        Barrier,
        atomic::{AtomicUsize, Ordering::SeqCst},
    },
    thread,
};

use super::{
    machine::cores,
    pool::Pool,
    round::{Faults, Round},
    schedule::SHORTEST_SLICE,
    trials::Taken,
};
use crate::Error;

/// Each thread's work in a pass is long beside one maze, and short enough to pass undisturbed.
const THREAD_PASS_NS: u64 = 8_000_000;
/// A round too short for that is gone over more often, up to this many times more.
const MOST_REPEATS: u64 = 4;

/// What turns an entrant's time in trials into time on the wall. On one thread the two are the same.
/// Answers are judged here too, and any faults join those `taken`.
pub(super) fn wall_ns_per_worker_ns(
    pool: &mut Pool,
    round: &Round,
    entrant: usize,
    taken: &mut Taken,
) -> Result<f64, Error> {
    let threads = pool.threads();
    if threads == 1 {
        return Ok(1.0);
    }
    // The first blocks that are enough work, or else all.
    let (wanted_ns, worker_ns) =
        (THREAD_PASS_NS * threads as u64, |end| taken.ns_in(0..end, round).max(1));
    let is_enough = |&end: &usize| end >= SHORTEST_SLICE * threads && worker_ns(end) >= wanted_ns;
    let mazes = round.blocks().map(|block| block.end).find(is_enough).unwrap_or(round.mazes.len());
    let (worker_ns, mut least_ns) = (worker_ns(mazes), u64::MAX);
    for _ in 0..round.takes_per_slice as u64 * (wanted_ns / worker_ns).clamp(1, MOST_REPEATS) {
        least_ns = least_ns.min(time_pass(pool, round, entrant, mazes, &mut taken.faults)?);
    }
    Ok(least_ns as f64 / worker_ns as f64)
}

/// Solves the first `mazes` of the round, and returns how long the last thread to finish
/// took. Handing mazes over and judging answers are left out.
fn time_pass(
    pool: &mut Pool,
    round: &Round,
    entrant: usize,
    mazes: usize,
    faults: &mut Faults,
) -> Result<u64, Error> {
    let threads = pool.threads().min(mazes);
    let (warmed, awake, claimed) =
        (Barrier::new(threads), AtomicUsize::new(0), AtomicUsize::new(0));
    let claim = || -> Option<Range<usize>> {
        // Slices shrink towards the end, so that threads finish together.
        let end = |first: usize| first + (mazes - first).div_ceil(2 * threads).min(round.block);
        let first =
            claimed.fetch_update(SeqCst, SeqCst, |at| (at < mazes).then(|| end(at))).ok()?;
        Some(first..end(first))
    };
    let parts = pool.broadcast(threads, |worker, thread| {
        worker.warm_up(entrant, round, thread * round.block % round.mazes.len());
        // Waking a thread can take longer than a fast solver's whole share, so all wait for the last.
        warmed.wait();
        awake.fetch_add(1, SeqCst);
        while awake.load(SeqCst) < threads {
            thread::yield_now();
        }
        let (mut ns, mut waited_ns, mut faults) = (0, 0, Faults::default());
        for slice in iter::from_fn(claim) {
            let (timing, _) = worker.solve(entrant, round, slice, &mut faults);
            (ns, waited_ns) = (ns + timing.ns, waited_ns + timing.waited_ns);
        }
        (ns, ns - waited_ns, faults)
    })?;
    let longest = parts.iter().map(|(ns, ..)| *ns).max().unwrap_or(0);
    // Threads that outnumber the cores may each have run undisturbed, but one after another.
    let per_core = parts.iter().map(|(_, ran_ns, _)| ran_ns).sum::<u64>() / cores() as u64;
    parts.into_iter().for_each(|(.., more)| faults.add(more));
    Ok(longest.max(per_core))
}
