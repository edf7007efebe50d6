//! What a race makes of made-up timings: on several threads, on a busy machine, and across shards.

use std::{ops::Range, thread};

use mazebench::{
    Maze, MoveOrder,
    generators::Series,
    race::{Contestant, Race, Record, Runner, Timing},
    solvers::{Answer, Entrant},
    verify::Oracle,
};
use serde_json::json;

const NS: u64 = 1_000_000;

/// It gives right answers, and the time and the wait of each maze that it is told to.
struct Claiming(Box<dyn FnMut() -> [u64; 2] + Send>);

impl Runner for Claiming {
    fn warm_up(&mut self, _: usize, _: &[Maze]) {}

    fn solve(&mut self, mazes: &[Maze], answers: &mut [Answer]) -> Timing {
        "ring".parse::<Entrant>().unwrap().solver().solve_batch(mazes, MoveOrder::UDLR, answers);
        let [ns, waited_ns] = self.0().map(|ns| ns * mazes.len() as u64);
        Timing { ns, waited_ns, ..Timing::default() }
    }
}

fn claiming(
    name: &str,
    claim: impl FnMut() -> [u64; 2] + Clone + Send + Sync + 'static,
) -> Contestant {
    Contestant::new(name, move |_| Box::new(Claiming(Box::new(claim.clone()))))
}

fn race(entries: &[Contestant], threads: usize, indices: Range<u64>) -> Record {
    let race = Race::new([]).verify(Oracle::Certificate).threads([threads]);
    let race = entries.iter().cloned().fold(race, Race::enter);
    race.run(&Series::new("open".parse().unwrap(), "3".parse().unwrap()), indices).unwrap()
}

#[test]
fn the_rate_is_that_of_one_thread_times_the_threads_that_have_a_core() {
    let cores = thread::available_parallelism().unwrap().get();
    for threads in [2, 2 * cores] {
        let row = race(&[claiming("a", || [NS, 0])], threads, 0..320).results.remove(0);
        let gain = row.mazes_per_second * row.ns_per_maze / 1e9;
        assert_eq!(row.ns_per_maze, NS as f64);
        assert!((gain - threads.min(cores).min(16) as f64).abs() < 0.001, "{threads}: {gain}");
    }
}

#[test]
fn the_least_take_counts_whenever_it_comes() {
    // With 16 blocks of one slice, after a first trial that only learns the pace.
    for quick_pass in 0..3 {
        let mut trials = 0;
        let claim = move || {
            trials += 1;
            [if (trials + 14) / 16 == quick_pass + 1 { NS } else { 3 * NS }, 0]
        };
        assert_eq!(race(&[claiming("a", claim)], 1, 0..128).results[0].ns_per_maze, NS as f64);
    }
}

#[test]
fn a_wait_of_one_part_in_fifty_spoils_nothing_and_one_busy_row_gives_no_verdict() {
    let entries = [claiming("calm", || [NS, NS / 50]), claiming("busy", || [4 * NS, NS])];
    let record = race(&entries, 1, 0..64);
    let ([calm, busy], text) = (&record.results[..], record.to_string()) else { panic!() };
    assert!(!calm.was_too_busy() && busy.was_too_busy() && busy.ns_per_maze == 3.0 * NS as f64);
    for speed in [calm.speed_against(busy), busy.speed_against(calm)] {
        assert!(!speed.unwrap().differs_from_one());
    }
    assert!(text.contains("too busy to compare calm with busy"), "{text}");
    assert!(text.lines().any(|line| line.starts_with("busy ") && line.contains("too busy")));
    assert_eq!(json!(record)["results"][1]["spoilt"], 1.0);
}

#[test]
fn shards_weigh_what_was_retaken_and_spoilt_by_their_mazes() {
    let shard = |indices, retaken: f64, spoilt: f64| {
        let mut saved = json!(race(&[claiming("a", || [NS, 0])], 1, indices));
        saved["results"][0]["retaken"] = retaken.into();
        saved["results"][0]["spoilt"] = spoilt.into();
        Record::read(saved.to_string().as_bytes()).unwrap()
    };
    let mut record = shard(0..30, 0.25, 0.5);
    record.append(&shard(30..40, 0.75, 0.25)).unwrap();
    let row = &json!(record)["results"][0];
    assert_eq!([&row["retaken"], &row["spoilt"]], [0.375, 0.4375]);
}

#[test]
fn the_luck_of_a_process_counts_once_however_many_blocks_it_solves() {
    struct Lucky(usize);
    impl Runner for Lucky {
        fn warm_up(&mut self, block: usize, _: &[Maze]) {
            self.0 = block % 8;
        }

        fn solve(&mut self, mazes: &[Maze], answers: &mut [Answer]) -> Timing {
            let mut solver = "reference".parse::<Entrant>().unwrap().solver();
            solver.solve_batch(mazes, MoveOrder::UDLR, answers);
            let percent = if self.0 < 2 { 90 } else { 100 };
            Timing { ns: mazes.len() as u64 * NS * percent / 100, ..Timing::default() }
        }
    }
    let differs = |processes| {
        let mut lucky = Contestant::new("lucky", |_| Box::new(Lucky(0)));
        lucky.processes = processes;
        let record = race(&[claiming("plain", || [NS, 0]), lucky], 1, 0..320);
        record.results[1].speed().unwrap().differs_from_one()
    };
    assert!(differs(None) && !differs(Some(8)));
}
