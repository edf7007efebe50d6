//! Mazes a second: the whole pool on one contestant, by the clock on the wall.

use std::{
    iter,
    ops::Range,
    sync::{
        Barrier, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicUsize, Ordering},
    },
    thread,
};

use crate::{
    Error,
    race::{
        machine::cores,
        pool::Pool,
        round::{Faults, Round},
    },
    solvers::Answer,
};

/// A thread that has finished its own share helps with this many others.
const SHARES_HELPED: usize = 8;

/// How one pass went.
pub(in crate::race) struct WallPass {
    /// From the first thread's start to the last thread's end.
    pub(in crate::race) wall_ns: u64,
    /// Summed over the threads.
    pub(in crate::race) busy_ns: u64,
    pub(in crate::race) faults: Faults,
}

/// Times the first mazes of the round, as many as there are `answers`.
pub(in crate::race) fn time_wall(
    pool: &mut Pool,
    round: &Round,
    repeat: usize,
    contestant: usize,
    answers: &mut [Answer],
) -> Result<WallPass, Error> {
    let threads = pool.threads().min(answers.len());
    let (shares, line) = (Share::split(answers, threads), StartingLine::new(threads));
    let parts = pool.broadcast(threads, |worker, thread| {
        let (clock, exact) = (worker.clock, worker.contestants[contestant].is_canonical);
        let position = shares[thread].prepare(round);
        worker.make_ready(contestant, round, position, repeat);
        let runner = &mut worker.instance(contestant).runner;
        let helped = shares.iter().cycle().skip(thread).take(threads.min(1 + SHARES_HELPED));
        let pieces = helped.flat_map(|share| iter::from_fn(|| share.next_piece(round.block)));
        let (mut solved, mut untimed_ns) = (Vec::new(), 0);

        line.start_together();
        let began = clock();
        for (position, answers) in pieces.take_while(|_| !(round.is_abandoned)()) {
            let (mazes, asked) = (&round.mazes[position..][..answers.len()], clock());
            runner.load(mazes);
            let timing = runner.solve(mazes, 0..mazes.len(), answers);
            // Handing mazes over is no part of solving them.
            untimed_ns += (clock() - asked).saturating_sub(timing.ns);
            solved.push((position, answers, timing));
        }
        let span = began..clock() - untimed_ns;
        // Judging now would take a core from a thread that is still on the clock.
        line.barrier.wait();

        let (mut busy_ns, mut faults) = (0, Faults::default());
        for (position, answers, timing) in solved {
            busy_ns += timing.ns;
            faults.add(round.judge(position, answers, &timing, exact));
        }
        (span, busy_ns, faults)
    })?;

    let spans = parts.iter().map(|(span, ..)| span.clone());
    let whole: Option<Range<u64>> =
        spans.reduce(|all, span| all.start.min(span.start)..all.end.max(span.end));
    let mut pass = WallPass {
        wall_ns: whole.map_or(0, |span| span.end - span.start),
        busy_ns: 0,
        faults: Faults::default(),
    };
    for (_, busy_ns, faults) in parts {
        pass.busy_ns += busy_ns;
        pass.faults.add(faults);
    }
    Ok(pass)
}

/// What is left of one thread's mazes: the position of the next, and room for the answers.
struct Share<'a>(Mutex<(usize, &'a mut [Answer])>);

impl<'a> Share<'a> {
    fn split(mut answers: &'a mut [Answer], threads: usize) -> Vec<Self> {
        let all = answers.len();
        let share = |thread: usize| {
            let positions = all * thread / threads..all * (thread + 1) / threads;
            Self(Mutex::new((
                positions.start,
                answers.split_off_mut(..positions.len()).unwrap_or_default(),
            )))
        };
        (0..threads).map(share).collect()
    }

    /// Done by its own thread, so that the answers lie in that one's cache. Returns its position.
    fn prepare(&self, round: &Round) -> usize {
        let (position, answers) = &mut *self.lock();
        round.prepare(*position, answers);
        *position
    }

    /// Pieces shrink towards the end, so that threads finish together.
    fn next_piece(&self, longest: usize) -> Option<(usize, &'a mut [Answer])> {
        let (position, answers) = &mut *self.lock();
        let length = answers.len().div_ceil(2).min(longest);
        let piece = answers.split_off_mut(..length).filter(|_| length > 0)?;
        *position += length;
        Some((*position - length, piece))
    }

    fn lock(&self) -> MutexGuard<'_, (usize, &'a mut [Answer])> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Waking a thread can take longer than a fast solver's whole share, so threads start together.
struct StartingLine {
    barrier: Barrier,
    /// The threads that are yet to wake. None is waited for if they outnumber the cores.
    asleep: Option<AtomicUsize>,
}

impl StartingLine {
    fn new(threads: usize) -> Self {
        Self {
            barrier: Barrier::new(threads),
            asleep: (threads <= cores()).then(|| threads.into()),
        }
    }

    fn start_together(&self) {
        self.barrier.wait();
        if let Some(asleep) = &self.asleep {
            asleep.fetch_sub(1, Ordering::SeqCst);
            while asleep.load(Ordering::SeqCst) > 0 {
                thread::yield_now();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn threads_get_equal_shares_in_pieces_that_shrink() {
        let mut answers = vec![Answer::default(); 29];
        let pieces = |share: Share| -> Vec<Range<usize>> {
            let pieces = iter::from_fn(|| share.next_piece(4));
            pieces.map(|(position, answers)| position..position + answers.len()).collect()
        };
        let shares: Vec<_> = Share::split(&mut answers, 3).into_iter().map(pieces).collect();
        assert_eq!(shares[0], [0..4, 4..7, 7..8, 8..9]);
        assert_eq!(shares[1], [9..13, 13..16, 16..18, 18..19]);
        assert_eq!(shares[2], [19..23, 23..26, 26..28, 28..29]);
    }
}
