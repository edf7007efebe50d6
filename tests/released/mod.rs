//! The two promises: a program written against a release still builds, and a record that it saved
//! still opens whole.
//!
//! `batch`, `own_queue` and `own_solver` are the examples of both releases, `starter-c` is a folder that
//! the second wrote, and `tests/records/` holds records of each. None is ever to be edited.

#[allow(dead_code)]
mod batch;
#[allow(dead_code)]
mod own_queue;
#[allow(dead_code)]
mod own_solver;
#[cfg(feature = "formats")]
mod second;

use std::{fs, ops::Range};

use mazebench::{
    Cell, Error, Grid, Maze, Move, MoveOrder, Path, Size,
    generators::{Ends, Series, Workload},
    race::{Config, Machine, Race, Record, Row, Shard},
    solvers::{Answer, Counters, Entrant, Isa, Outcome},
    verify::{Fault, Mismatch},
};
use serde_json::Value;

/// What those examples leave out of the API of 0.1.0.
#[test]
fn the_rest_of_the_api_keeps_its_types_and_meaning() -> Result<(), Error> {
    let size = Size::new(2, 3)?;
    let mut grid = Grid::from_fn(size, |_| true);
    grid.set_open(Cell { row: 0, col: 1 }, false);
    assert_eq!(
        (grid.row_bits(0), Size::MAX_SIDE, Size::MAX_CELLS),
        (&[0b101][..], 1 << 20, 1 << 28)
    );
    let maze = Maze::new(grid, Cell::new(0, 0), Cell::new(0, 2))?;
    let path: Path = mazebench::solve(&maze).unwrap();
    assert_eq!(path.moves(), [Move::Down, Move::Right, Move::Right, Move::Down.opposite()]);
    assert!(maze.has_open_ends() && !path.is_empty() && MoveOrder::all().count() == 24);

    let workload: Workload = Workload::all().swap_remove(0);
    let series = Series::new(workload, size).ends(Ends::Random).seed(Series::DEFAULT_SEED);
    assert_eq!((series.workload().about(), series.size()), ("no walls", size));

    let (isa, mut answer): (Isa, _) = (Isa::available().next().unwrap(), Answer::default());
    let ring: Entrant = "ring".parse()?;
    answer.outcome = ring.solver_on(isa).solve(&maze, MoveOrder::UDLR, &mut answer.path);
    let Counters { expanded, peak_queue, .. } =
        ring.solver().count(&maze, MoveOrder::UDLR).unwrap();
    assert_eq!(
        (answer.outcome, answer.found(), expanded, peak_queue),
        (Outcome::Found, Some(&path), 5, 1)
    );
    assert!(ring.about().is_some() && Entrant::named().len() < Entrant::all().len());

    let race = Race::new(["ring:capacity=1".parse()?]).threads([1]).order(MoveOrder::UDLR).isa(isa);
    let open = Maze::corner_to_corner(Grid::from_fn(size, |_| true));
    let Record { format, machine, config, results, .. } =
        race.on_round(|_: u64| {}).run_mazes("mine", &[open])?;
    let Machine { cpu, cores, isa, os, rustc, version, debug, .. } = machine;
    let _: ([String; 5], usize, bool, u32) = ([cpu, isa, os, rustc, version], cores, debug, format);
    let Config { seed, ends, order, shard, command, .. } = config;
    let _: (u64, [String; 2], Option<Shard>, Option<String>) =
        (seed, [ends, order], shard, command);
    let Row { workload, source, rows, cols, indices, threads, solver, canonical, .. } =
        results[1].clone();
    let _: ([String; 3], [usize; 3], Range<u64>, bool) =
        ([workload, source, solver], [rows, cols, threads], indices, canonical);
    let Row { mazes, solved, mismatches, digest, ns_per_maze, mazes_per_second, .. } = results[1];
    let _: ([u64; 4], [f64; 2]) =
        ([mazes, solved, mismatches, digest], [ns_per_maze, mazes_per_second]);
    let _: [Option<usize>; 3] =
        [results[1].peak_expanded, results[1].peak_queue, results[1].scratch_bytes];
    let Mismatch { index, fault, expected, actual, .. } =
        results[1].first_mismatch.clone().unwrap();
    assert_eq!((index, fault, &*expected, &*actual), (0, Fault::QueueFull, "DRR", "queue full"));
    assert_eq!("2/2".parse::<Shard>()?.part_of(0..10), 5..10);
    Ok(())
}

/// Whether all that `old` says is in `new`.
fn is_within(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Object(old), _) => {
            old.iter().all(|(key, old)| new.get(key).is_some_and(|new| is_within(old, new)))
        }
        (Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| is_within(old, new))
        }
        _ => old == new,
    }
}

#[test]
fn every_record_of_a_release_opens_whole() {
    let files: Vec<_> =
        fs::read_dir("tests/records").unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(files.len() >= 5);
    for file in files {
        let saved: Value = fs::read_to_string(&file).unwrap().parse().unwrap();
        let opened = serde_json::to_value(Record::open(&file).unwrap()).unwrap();
        // Only format 1 gains fields as it opens.
        let has_gained = !is_within(&opened, &saved);
        assert!(
            is_within(&saved, &opened) && has_gained == (saved["format"] == 1),
            "{}",
            file.display()
        );
    }
}
