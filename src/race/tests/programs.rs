//! Races of a made-up outside program.

use std::{collections::HashSet, sync::Mutex, thread};

use super::*;
use crate::{
    race::{Contestant, MazeSummary, Runner, Stop, Timing, machine::cores},
    solvers::Answer,
};

/// It is slow to load, and slow until it has been warmed on other mazes.
#[derive(Clone, Default)]
struct Program {
    warmed_on: Option<u64>,
    /// Asked of the index of each maze that it solves.
    fails_on: Option<Arc<dyn Fn(u64) -> bool + Send + Sync>>,
    /// Whether it fails by dying, and not by a wrong answer.
    dies: bool,
}

impl Runner for Program {
    fn warm_up(&mut self, _: usize, mazes: &[Maze]) {
        NOW.set(NOW.get() + NS);
        self.warmed_on = mazes.first().map(index_of);
    }

    fn solve(&mut self, mazes: &[Maze], answers: &mut [Answer]) -> Timing {
        let mut stop = None;
        let is_warm = self.warmed_on.is_some_and(|index| index != index_of(&mazes[0]));
        let ns = mazes.len() as u64 * if is_warm { NS } else { 9 * NS };
        NOW.set(NOW.get() + 7 * NS + ns);
        Reference::default().solve_batch(mazes, MoveOrder::UDLR, answers);
        for (maze, answer) in mazes.iter().zip(answers) {
            if self.fails_on.as_ref().is_some_and(|fails_on| fails_on(index_of(maze))) {
                (answer.outcome, answer.path) = (Outcome::Found, Path::new());
                let (detail, culprit) = ("it died".to_owned(), Some(maze.clone()));
                stop = self.dies.then_some(Stop {
                    failure: crate::verify::Fault::Crash,
                    detail,
                    culprit,
                });
            }
        }
        Timing { ns, stop, ..Timing::default() }
    }
}

fn race_of(make: impl Fn() -> Program + Send + Sync + 'static) -> Race {
    let entrants = ["a", "b"].map(|name| timed(name, |_, now| noisy(NS, now)));
    race(&entrants).enter(Contestant::new("program", move |_| Box::new(make())))
}

fn failing(dies: bool, fails_on: impl Fn(u64) -> bool + Send + Sync + 'static) -> Race {
    let program = Program { fails_on: Some(Arc::new(fails_on)), dies, ..Program::default() };
    race_of(move || program.clone())
}

#[test]
fn a_program_is_warmed_and_loaded_off_the_clock() {
    let row = last_row(race_of(Program::default), 500);
    assert_eq!((row.ns_per_maze, row.mazes_per_second), (NS as f64, 10_000.0));
    assert_eq!(row.peak_queue, None);
}

#[test]
fn a_fault_has_the_index_of_its_maze_and_counts_once_however_often_it_is_raced() {
    let (all, mut summary) = (mazes(300), MazeSummary::default());
    all.iter().for_each(|maze| summary.add(maze));
    let run = |dies| {
        let race = failing(dies, |index| index == 234).precision(1e-6, Duration::from_secs(3));
        let record = race.run_stream("", &summary, 100..300, || Ok(all.iter().cloned().map(Ok)));
        record.unwrap().results.pop().unwrap()
    };
    let (wrong, dead) = (run(false), run(true));
    assert_eq!((wrong.mismatches, wrong.first_mismatch.unwrap().index), (1, 234));
    assert!(dead.speed().is_none() && dead.ns_per_maze == 0.0 && dead.mismatches > 0);
    assert_eq!(dead.dropout.unwrap().to_string(), "crash on maze 234: it died");

    let shortened = || Ok(all[..299].iter().cloned().map(Ok));
    let error = race(&[timed("a", |_, _| NS)]).run_stream("", &summary, 0..300, shortened);
    assert!(error.unwrap_err().to_string().contains("the input changed"));
}

#[test]
fn one_failure_in_any_pass_is_caught() {
    let met = Arc::new(AtomicU64::new(0));
    let failing_once = |nth: u64, dies: bool| {
        let met = met.clone();
        met.store(0, Relaxed);
        let race = failing(dies, move |index| index == 5 && met.fetch_add(1, Relaxed) == nth);
        last_row(race.explain().threads([2]), 100)
    };
    // Once to learn its pace, and then thrice each: in trials, alone, and with its goal moved.
    assert!(failing_once(10, false).is_verified() && met.load(Relaxed) == 10);
    for nth in 0..10 {
        let (wrong, dead) = (failing_once(nth, false), failing_once(nth, true));
        let index = (nth < 7).then_some(5);
        assert_eq!(wrong.first_mismatch.map(|first| first.index), index, "{nth}");
        assert_eq!(dead.dropout.map(|dropout| dropout.index), Some(index), "{nth}");
        assert!(index.is_some() || wrong.explanation.unwrap().setup_ns.is_none());
    }
}

#[test]
fn a_long_race_counts_each_maze_once_and_finds_the_faults_of_every_round() {
    let done = Arc::new(AtomicU64::new(0));
    let counted = done.clone();
    let race = failing(false, |index| index % 1000 == 7)
        .on_round(move |mazes| _ = counted.fetch_add(mazes, Relaxed));
    let row = last_row(race, 20_000);
    assert_eq!((row.mazes, done.load(Relaxed), row.mismatches), (20_000, 20_000, 20));
}

#[test]
fn a_race_uses_the_threads_that_it_is_given_if_each_has_a_core() {
    let threads_seen = |threads: usize| {
        let seen = Arc::new(Mutex::new(HashSet::new()));
        let noted = seen.clone();
        let race = race_of(move || {
            noted.lock().unwrap().insert(thread::current().id());
            Program::default()
        });
        last_row(race.threads([threads]), 100);
        seen.lock().unwrap().len()
    };
    assert!(threads_seen(1) == 1 && threads_seen(3) >= cores().min(3));
}
