//! Whole races on a made-up clock, which only the solvers here advance.

mod programs;

use std::{
    cell::Cell,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use super::{Race, Row, clock::Clock};
use crate::{
    Grid, Maze, MoveOrder, Path, Size,
    generators::Series,
    solvers::{Counters, Entrant, Outcome, Reference, Solver},
    support::Hash,
    verify::Oracle,
};

thread_local! {
    static NOW: Cell<u64> = const { Cell::new(0) };
    static WAITED: Cell<u64> = const { Cell::new(0) };
}

const NS: u64 = 100_000;

/// The reference, taking the time that `cost` gives for a maze's index and the present moment.
struct Timed<Cost>(Cost, Reference);

impl<Cost: FnMut(u64, u64) -> u64 + Send> Solver for Timed<Cost> {
    fn solve(&mut self, maze: &Maze, order: MoveOrder, path: &mut Path) -> Outcome {
        let is_setup = maze.goal() != maze.size().last_cell();
        let cost = (self.0)(index_of(maze), NOW.get());
        NOW.set(NOW.get() + if is_setup { NS / 4 } else { cost });
        self.1.solve(maze, order, path)
    }

    fn count(&mut self, maze: &Maze, _: MoveOrder) -> Option<Counters> {
        let index = index_of(maze) as usize;
        Some(Counters { expanded: index, peak_queue: index % 600 })
    }

    fn scratch_bytes(&self) -> Option<usize> {
        Some(77)
    }
}

fn timed(name: &str, cost: impl Fn(u64, u64) -> u64 + Clone + Send + Sync + 'static) -> Entrant {
    Entrant::new(name, move || Timed(cost.clone(), Reference::default()))
}

/// Each holds its index in the bits of its second row.
fn mazes(count: u64) -> Vec<Maze> {
    let size = Size::new(2, 16).unwrap();
    let maze = |index: u64| Grid::from_fn(size, |cell| cell.row == 0 || index >> cell.col & 1 == 1);
    (0..count).map(|index| Maze::corner_to_corner(maze(index))).collect()
}

fn index_of(maze: &Maze) -> u64 {
    maze.grid().row_bits(1)[0]
}

/// Against the first, on one thread.
fn race(entrants: &[Entrant]) -> Race {
    let mut race = Race::new(entrants.to_vec()).threads([1]).baseline(entrants[0].name());
    race.rules.clock = Clock { now: || NOW.get(), waited: || WAITED.get() };
    race
}

fn last_row(race: Race, count: u64) -> Row {
    race.run_mazes("made up", &mazes(count)).unwrap().results.pop().unwrap()
}

/// A machine whose speed wanders by a third every few milliseconds, and that sometimes stalls.
fn noisy(ns: u64, now: u64) -> u64 {
    let stall = if Hash(now).word(1).0.is_multiple_of(500) { 5_000_000 } else { 0 };
    ns + ns * (Hash(now >> 22).word(0).0 % 33) / 100 + stall
}

#[test]
fn steady_times_are_read_exactly() {
    let row = last_row(race(&[timed("a", |_, _| NS), timed("b", |_, _| NS / 80)]), 2000);
    assert_eq!((row.ns_per_maze, row.mazes_per_second), (1250.0, 800_000.0));
    assert!(row.speed().is_some_and(|speed| speed.value == 80.0 && speed.margin() < Some(1e-9)));
}

#[test]
fn three_percent_is_found_through_noise_and_a_twin_is_not() {
    let mut alarms = 0;
    for run in 0..40 {
        // Each race's clock starts at 0, so each is given another stretch of the noise.
        let at = move |ns| move |_, now| noisy(ns, now + (run << 40));
        let entrants = [timed("a", at(NS)), timed("a", at(NS)), timed("slow", at(NS * 103 / 100))];
        let record = race(&entrants).run_mazes("made up", &mazes(2000)).unwrap();
        let [twin, slow] = [2, 3].map(|at| record.results[at].speed().unwrap());
        assert_eq!(record.results[2].solver, "a#2");
        assert!((twin.value - 1.0).abs() < 0.02 && (1.015..1.045).contains(&slow.value.recip()));
        alarms += usize::from(twin.differs_from_one());
    }
    assert!(alarms <= 5, "{alarms}");
}

#[test]
fn a_solvers_slow_mazes_are_part_of_its_cost() {
    let rare = timed("rare", |index, _| if index % 100 == 7 { 50 * NS } else { NS });
    assert_eq!(last_row(race(&[timed("a", |_, _| NS), rare]), 2000).ns_per_maze, 1.49 * NS as f64);
}

#[test]
fn no_one_instance_decides() {
    let made = AtomicU64::new(0);
    let lucky = Entrant::new("lucky", move || {
        // The first is made only to ask whether it is canonical.
        let ns = if made.fetch_add(1, Relaxed) == 1 { NS / 2 } else { NS };
        Timed(move |_, _| ns, Reference::default())
    });
    assert!(last_row(race(&[lucky]), 2000).ns_per_maze > 0.97 * NS as f64);
}

#[test]
fn what_a_solver_spends_on_its_first_mazes_is_off_the_clock() {
    let cold = Entrant::new("cold", || {
        let mut solved = 0;
        let cost = move |_, _| {
            solved += 1;
            if solved == 10 { 100 * NS } else { NS / 20 }
        };
        Timed(cost, Reference::default())
    });
    let row = last_row(race(&[cold]), 100);
    assert_eq!((row.ns_per_maze, row.mazes_per_second), (5000.0, 200_000.0));
}

#[test]
fn a_solver_is_warmed_again_after_another_has_had_the_core() {
    let chilly = Entrant::new("chilly", || {
        let mut left_at = 0;
        let cost = move |_, now| {
            left_at = now + if now == left_at { NS / 20 } else { NS / 5 };
            left_at - now
        };
        Timed(cost, Reference::default())
    });
    assert_eq!(last_row(race(&[timed("a", |_, _| NS), chilly]), 2000).ns_per_maze, 5000.0);
}

#[test]
fn peaks_are_of_the_first_thousand_mazes_and_the_mean_is_of_all() {
    let race = race(&[timed("a", |_, _| 20 * NS)]);
    for row in [last_row(race.clone(), 1500), last_row(race.explain(), 1500)] {
        assert_eq!((row.peak_expanded, row.peak_queue), (Some(999), Some(599)));
        assert_eq!(row.scratch_bytes, Some(77));
        assert!(row.explanation.is_none_or(|why| why.expanded_per_maze == Some(749.5)));
    }
}

#[test]
fn an_explanation_finds_the_median_the_tail_and_the_cost_of_setting_up() {
    let row = last_row(race(&[timed("a", |index, _| NS + index % 777 * 1000)]).explain(), 1000);
    let why = row.explanation.unwrap();
    assert_eq!((why.slowest_index, why.slowest_ns, why.setup_ns), (776, 876_000.0, Some(25_000.0)));
    for (found, truth) in [(why.median_ns, 376_000.0), (why.p99_ns, 866_000.0)] {
        assert!((found.unwrap() / truth - 1.0).abs() < 0.01, "{why:?}");
    }
}

#[test]
fn a_race_that_grows_for_precision_is_not_repeated_as_a_short_one_is() {
    let solved = Arc::new(AtomicU64::new(0));
    let counter = Arc::clone(&solved);
    let counted = timed("counted", move |_, _| counter.fetch_add(1, Relaxed).min(1) + NS / 100);
    let series = Series::new("random".parse().unwrap(), "2x3".parse().unwrap());
    let race = race(&[timed("a", |_, _| NS / 100), counted]).precision(5.0, Duration::MAX);
    let mazes = race.verify(Oracle::Certificate).run(&series, 0..5).unwrap().results[0].mazes;
    assert!(mazes > 5000 && solved.load(Relaxed) < 20 * mazes, "{solved:?} for {mazes}");
}

#[test]
fn precision_goes_on_until_it_is_reached_or_time_is_up() {
    let entrants = [timed("a", |_, now| noisy(NS, now)), timed("b", |_, now| noisy(NS, now))];
    let margin = |row: &Row| row.speed().unwrap().margin().unwrap();
    let hour = Duration::from_secs(3600);
    let (once, again) =
        (last_row(race(&entrants), 192), last_row(race(&entrants).precision(0.3, hour), 192));
    assert!(margin(&once) > 0.3 && margin(&again) <= 0.3);
    assert_eq!((again.mazes, again.digest), (192, once.digest));
    assert_eq!(again.samples.len(), super::stats::MOST_SAMPLES);

    // The race has a thread of its own, whose clock starts at 0.
    static ENDED: AtomicU64 = AtomicU64::new(0);
    let hopeless = race(&entrants).precision(1e-6, Duration::from_secs(2));
    let hopeless = last_row(hopeless.on_record(|_| ENDED.store(NOW.get(), Relaxed)), 192);
    assert!(margin(&hopeless) > 1e-6 && (2e9..3e9).contains(&(ENDED.load(Relaxed) as f64)));

    // A series has more mazes to give, and five are too few for any interval.
    let series = Series::new("random".parse().unwrap(), "2x3".parse().unwrap());
    let longer = race(&entrants).precision(5.0, hour).run(&series, 5..10).unwrap();
    assert!(longer.results.iter().all(|row| row.indices.start == 5 && row.mazes > 5));
}

#[test]
fn the_record_so_far_holds_exactly_the_rounds_that_finished() {
    let (entrants, first) = ([timed("a", |_, _| 10 * NS)], Arc::new(OnceLock::new()));
    let kept = first.clone();
    last_row(race(&entrants).on_record(move |record| _ = kept.set(record.clone())), 20_000);
    let part = &first.get().unwrap().results[1];
    let whole = last_row(race(&entrants), part.mazes);
    assert!(part.mazes < 20_000 && part.digest == whole.digest);
}

/// `ns` of work, which another program interrupts for 9 ms once in `every`.
fn interrupted(ns: u64, now: u64, every: u64) -> u64 {
    let wait = if Hash(now).word(2).0.is_multiple_of(every) { 9_000_000 } else { 0 };
    WAITED.set(WAITED.get() + wait);
    ns + wait
}

#[test]
fn a_preempted_trial_is_run_again() {
    let busy = |name, ns| timed(name, move |_, now| interrupted(ns, now, 25));
    let row = last_row(race(&[busy("a", NS), busy("slow", NS * 103 / 100)]), 2000);
    assert_eq!((row.ns_per_maze, row.was_too_busy()), (103_000.0, false));
    assert!((0.2..0.4).contains(&row.pooling.unwrap().rerun), "{:?}", row.pooling);
}

#[test]
fn a_machine_that_is_too_busy_gives_no_verdict_and_takes_a_bounded_time() {
    let busy = |name, ns| timed(name, move |_, now| interrupted(ns, now, 1));
    let began = NOW.get();
    let record = race(&[busy("a", NS), busy("slow", 2 * NS)]).run_mazes("", &mazes(200)).unwrap();
    let (slow, text) = (&record.results[2], record.to_string());
    assert!(slow.was_too_busy() && slow.ns_per_maze == 2.0 * NS as f64);
    assert!(!slow.speed().unwrap().differs_from_one() && NOW.get() - began < 40_000_000_000);
    assert!(text.contains("too busy to time a, slow") && !text.contains("faster"), "{text}");
}

/// Its placements cost from 86% to 114% of `NS`, and `NS` on average.
struct Placed(Reference, u64);

impl Solver for Placed {
    fn solve(&mut self, maze: &Maze, order: MoveOrder, path: &mut Path) -> Outcome {
        NOW.set(NOW.get() + NS * (86 + 4 * self.1) / 100);
        self.0.solve(maze, order, path)
    }

    fn placements(&self) -> usize {
        8
    }

    fn place(&mut self, placement: usize) {
        self.1 = placement as u64 % 8;
    }
}

#[test]
fn placements_are_pooled_and_more_mazes_do_not_narrow_their_spread() {
    let entrants =
        [timed("a", |_, _| NS), Entrant::new("placed", || Placed(Reference::default(), 0))];
    let patient = race(&entrants).precision(3.0, Duration::MAX);
    for row in [last_row(race(&entrants), 1600), last_row(patient, 1600)] {
        assert!(row.placements() == 8 && (row.ns_per_maze / NS as f64 - 1.0).abs() < 0.005);
        // t(7) times a deviation of 9.8%, over the root of 8.
        assert!((8.0..9.0).contains(&row.speed().unwrap().margin().unwrap()));
    }
}

#[test]
fn many_repeats_count_as_the_least_of_three() {
    // At half speed for half of the time, which is a third of its slices. One in 27 is slow thrice.
    let moody = timed("moody", |_, now| 1000 + 1000 * (Hash(now >> 21).word(0).0 % 2));
    let ns = last_row(race(&[moody]), 2000).ns_per_maze;
    assert!((1020.0..1070.0).contains(&ns), "{ns}");
}
