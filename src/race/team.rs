//! A pool of threads, each with its own solvers, and the clock around them.

use std::{
    any::Any,
    hint,
    ops::Range,
    panic::{AssertUnwindSafe, catch_unwind},
    slice,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicUsize, Ordering},
    },
    time::Instant,
};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::{machine::cores, stats::Sample};
use crate::{
    Error, Maze, MoveOrder,
    solvers::{Answer, Counters, Entrant, Isa, Solver},
};

/// The mazes that a solver sees before its first timed one, to size its buffers.
const WARM_UP_MAZES: usize = 4;
/// Beyond this many cells a search takes seconds, and allocating is nothing beside it.
const WARM_UP_CELLS: usize = 1 << 24;
const PIECES_PER_THREAD: usize = 8;

/// The position of a maze in its round, and the message of the panic that it caused.
pub(super) type Panic = (usize, String);

pub(super) struct Team {
    pub(super) pool: ThreadPool,
    order: MoveOrder,
    isa: Isa,
    has_a_core_each: bool,
    /// For each thread, a solver for each entrant. A thread makes its own, so that the allocator
    /// keeps the buffers of different threads apart.
    solvers: Vec<Vec<Option<Box<dyn Solver>>>>,
}

/// One thread's part of a round.
struct Share<'a> {
    solver: &'a mut Option<Box<dyn Solver>>,
    positions: Range<usize>,
    answers: &'a mut [Answer],
}

impl Team {
    pub(super) fn new(
        threads: usize,
        entrants: usize,
        order: MoveOrder,
        isa: Isa,
    ) -> Result<Self, Error> {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build().map_err(|error| {
            Error::Unavailable(format!("cannot start {threads} threads: {error}; ask for fewer"))
        })?;
        let solvers = (0..threads).map(|_| (0..entrants).map(|_| None).collect()).collect();
        Ok(Self { pool, order, isa, has_a_core_each: threads <= cores(), solvers })
    }

    pub(super) fn threads(&self) -> usize {
        self.solvers.len()
    }

    /// Times entrant number `seat` over `mazes`. Each thread solves a share of its own, then
    /// a few small pieces of the last quarter, so that none idles while another is still at work.
    pub(super) fn time(
        &mut self,
        seat: usize,
        entrant: &Entrant,
        mazes: &[Maze],
        answers: &mut [Answer],
    ) -> (Sample, Vec<Panic>) {
        let Self { order, isa, has_a_core_each, .. } = *self;
        let absent = AtomicUsize::new(self.threads().min(mazes.len()));
        let spare = if self.threads() > 1 && mazes.len() >= 4 * self.threads() {
            mazes.len() / 4
        } else {
            0
        };
        let (owned, piece) =
            (mazes.len() - spare, (spare / (PIECES_PER_THREAD * self.threads())).max(1));
        let (answers, spare) = answers.split_at_mut(owned);
        spare.iter_mut().for_each(Answer::reset);
        let pieces = Mutex::new((owned..).step_by(piece).zip(spare.chunks_mut(piece)));
        let next_piece = || pieces.lock().unwrap_or_else(PoisonError::into_inner).next();

        let laps = self.for_each_share(seat, answers, |Share { solver, positions, answers }| {
            // A panic here comes again on the clock, where it is traced to its maze.
            let _ = guarded(|| {
                let mazes = &mazes[positions.clone()];
                solver.get_or_insert_with(|| {
                    let is_small = |maze: &&Maze| maze.size().cells() <= WARM_UP_CELLS;
                    let few = mazes.iter().take(WARM_UP_MAZES).take_while(is_small).count();
                    let mut solver = entrant.solver_on(isa);
                    solver.solve_batch(&mazes[..few], order, &mut answers[..few]);
                    solver
                });
            });
            // Or a solver that wrote nothing would be credited with the last one's answers.
            answers.iter_mut().for_each(Answer::reset);

            // Waking a thread can take longer than a fast solver's whole share, so start together.
            absent.fetch_sub(1, Ordering::SeqCst);
            while has_a_core_each && absent.load(Ordering::SeqCst) > 0 {
                hint::spin_loop();
            }
            let (began, mut panics) = (Instant::now(), Vec::new());
            let mut solve = |first: usize, answers: &mut [Answer]| {
                let (mazes, make) = (&mazes[first..][..answers.len()], || entrant.solver_on(isa));
                if let Err(message) =
                    guarded(|| solver.get_or_insert_with(make).solve_batch(mazes, order, answers))
                {
                    *solver = None;
                    let mut found = find_panics(make, mazes, order, answers);
                    if found.is_empty() {
                        found.push((
                            0,
                            format!(
                                "{message} (in the batch that begins here; no maze does it alone)"
                            ),
                        ));
                    }
                    panics.extend(found.into_iter().map(|(at, message)| (first + at, message)));
                }
            };
            solve(positions.start, answers);
            while let Some((first, answers)) = next_piece() {
                solve(first, answers);
            }
            (began..Instant::now(), panics)
        });

        let (laps, panics): (Vec<Range<Instant>>, Vec<Vec<Panic>>) = laps.into_iter().unzip();
        let ns = |lap: Range<Instant>| (lap.end - lap.start).as_nanos() as u64;
        let whole =
            laps.iter().cloned().reduce(|all, lap| all.start.min(lap.start)..all.end.max(lap.end));
        let sample = Sample {
            rounds: 1,
            mazes: mazes.len() as u64,
            wall_ns: whole.map_or(0, ns),
            worker_ns: laps.into_iter().map(ns).sum(),
        };
        let mut panics = panics.concat();
        panics.sort();
        (sample, panics)
    }

    /// The counters of entrant number `seat` for each of `mazes`.
    pub(super) fn count(
        &mut self,
        seat: usize,
        mazes: &[Maze],
        answers: &mut [Answer],
    ) -> Vec<Counters> {
        let order = self.order;
        let counters = self.for_each_share(seat, &mut answers[..mazes.len()], |share| {
            let Some(solver) = share.solver else { return Vec::new() };
            let mazes = mazes[share.positions].iter();
            guarded(|| mazes.map_while(|maze| solver.count(maze, order)).collect())
                .unwrap_or_default()
        });
        counters.concat()
    }

    /// The most memory that any thread's solver for entrant number `seat` holds.
    pub(super) fn scratch_bytes(&self, seat: usize) -> Option<usize> {
        self.solvers.iter().filter_map(|solvers| solvers[seat].as_ref()?.scratch_bytes()).max()
    }

    /// Splits a round evenly, and runs `work` on each thread that gets any of it.
    fn for_each_share<T: Send>(
        &mut self,
        seat: usize,
        mut answers: &mut [Answer],
        work: impl Fn(Share) -> T + Sync,
    ) -> Vec<T> {
        let (len, threads) = (answers.len(), self.threads().min(answers.len()));
        let shares: Vec<Mutex<Option<Share>>> = (self.solvers.iter_mut().take(threads).enumerate())
            .map(|(thread, solvers)| {
                let positions = len * thread / threads..len * (thread + 1) / threads;
                let answers = answers.split_off_mut(..positions.len()).unwrap_or_default();
                Mutex::new(Some(Share { solver: &mut solvers[seat], positions, answers }))
            })
            .collect();
        let done = self.pool.broadcast(|thread| {
            let share =
                shares.get(thread.index())?.lock().unwrap_or_else(PoisonError::into_inner).take();
            share.map(&work)
        });
        done.into_iter().flatten().collect()
    }
}

/// Solves each maze alone, with a new solver, to learn which of them cause a panic.
fn find_panics(
    make: impl Fn() -> Box<dyn Solver>,
    mazes: &[Maze],
    order: MoveOrder,
    answers: &mut [Answer],
) -> Vec<Panic> {
    let alone = mazes.iter().zip(answers).enumerate().filter_map(|(position, (maze, answer))| {
        answer.reset();
        let solved =
            guarded(|| make().solve_batch(slice::from_ref(maze), order, slice::from_mut(answer)));
        Some((position, solved.err()?))
    });
    alone.collect()
}

fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|payload: Box<dyn Any + Send>| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("a panic").to_owned()
    })
}
