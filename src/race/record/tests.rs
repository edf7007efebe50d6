//! Records of made-up times, read and joined.

use serde_json::{Value, json};

use super::{Record, Row, Shard};
use crate::Error;

/// A row of ten mazes, which take `ns` each, and in turn `spread` more and less than that.
pub(super) fn row(solver: &str, ns: i64, spread: i64) -> Value {
    let sample = |sign: i64| json!({"rounds": 1, "mazes": 1, "wall_ns": ns, "worker_ns": ns + sign * spread});
    json!({
        "workload": "open", "source": "open", "rows": 3, "cols": 4, "threads": 1, "solver": solver,
        "indices": {"start": 0, "end": 10}, "canonical": true, "mazes": 10, "solved": 7,
        "mismatches": 0, "digest": "1", "ns_per_maze": ns, "mazes_per_second": 1e9 / ns as f64,
        "samples": ([1, -1].repeat(5).into_iter().map(sample).collect::<Value>()),
    })
}

/// `row`, with these fields added or replaced.
pub(super) fn with(mut row: Value, fields: Value) -> Value {
    row.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    row
}

pub(super) fn read(rows: &[Value]) -> Result<Record, Error> {
    let machine = json!({
        "cpu": "abacus", "cores": 1, "isa": "scalar", "os": "", "rustc": "", "version": "", "debug": false,
    });
    let config = json!({"seed": 5, "ends": "corners", "order": "UDLR"});
    let record = json!({"format": 2, "machine": machine, "config": config, "results": rows});
    Record::read(record.to_string().as_bytes())
}

/// The thirty mazes after those of [`row`].
fn next_row(ns: u64) -> Value {
    let samples = [json!({"rounds": 1, "mazes": 30, "wall_ns": 30 * ns, "worker_ns": 30 * ns})];
    let fields = json!({"indices": {"start": 10, "end": 40}, "mazes": 30, "samples": samples});
    with(row("a", ns as i64, 0), fields)
}

#[test]
fn each_impossible_figure_is_refused() {
    let samples = |rounds: u64, mazes: u64, wall_ns: u64, worker_ns: u64, count: usize| {
        let sample =
            json!({"rounds": rounds, "mazes": mazes, "wall_ns": wall_ns, "worker_ns": worker_ns});
        json!({"samples": vec![sample; count]})
    };
    let opens = |fields: Value| read(&[row("a", 100, 0), with(row("b", 100, 0), fields)]);
    assert!(opens(samples(1, 1, 1, 1, 256)).is_ok());
    for fields in [
        json!({"rows": 0}),
        json!({"cols": 1 << 21}),
        json!({"threads": 0}),
        json!({"mazes": 9}),
        json!({"solved": 11}),
        json!({"placements": 0, "retaken": 0, "spoilt": 0}),
        json!({"placements": 1, "retaken": 0, "spoilt": 1.5}),
        json!({"mismatches": 11}),
        json!({"ns_per_maze": 0}),
        json!({"mazes_per_second": 1e30}),
        json!({"ns_per_maze": -1, "failure": "crash", "failure_detail": ""}),
        samples(0, 10, 1, 1, 1),
        samples(1, 9, 1, 1, 1),
        samples(1, 10, 0, 1, 1),
        samples(1, 10, 1, 0, 1),
        samples(1, 1, 1, 1, 257),
    ] {
        let error = opens(fields.clone()).expect_err(&fields.to_string()).to_string();
        assert!(error.contains("result 2 has impossible figures"), "{fields}: {error}");
    }
}

#[test]
fn an_appended_record_adds_its_counts_and_weighs_its_times() {
    let first = json!({
        "mismatches": 2, "scratch_bytes": 9, "setup_ns": 20, "expanded_per_maze": 8,
        "median_ns": 100, "slowest_ns": 150, "slowest_index": 3,
    });
    let next = json!({
        "mismatches": 3, "scratch_bytes": 5, "setup_ns": 60, "expanded_per_maze": 4,
        "median_ns": 500, "p99_ns": 600, "slowest_ns": 700, "slowest_index": 33, "digest": "ffffffffffffffff",
    });
    let mut record = read(&[with(row("a", 100, 0), first)]).unwrap();
    let mut later = read(&[with(next_row(500), next)]).unwrap();
    (record.config.shard, later.interrupted) = ("1/2".parse().ok(), true);
    record.append(&later).unwrap();
    assert_eq!(record.config.shard, None);

    let (row, why) = (&record.results[0], record.results[0].explanation.as_ref().unwrap());
    assert!(record.interrupted && row.indices == (0..40) && row.scratch_bytes == Some(9));
    assert_eq!((row.mazes, row.solved, row.mismatches, row.digest), (40, 14, 5, 0));
    assert_eq!((row.ns_per_maze, row.mazes_per_second), (400.0, 2.5e6));
    assert_eq!([why.setup_ns, why.expanded_per_maze, why.median_ns], [Some(50.0), Some(5.0), None]);
    assert_eq!((why.p99_ns, why.slowest_ns, why.slowest_index), (None, 700.0, 33));
}

#[test]
fn a_record_that_does_not_go_on_from_another_is_not_appended() {
    let whole = read(&[row("a", 100, 0)]).unwrap();
    let changes: [fn(&mut Record); 8] = [
        |later| later.config.seed += 1,
        |later| later.config.ends = "random".to_owned(),
        |later| later.config.order = "RLDU".to_owned(),
        |later| later.results.push(later.results[0].clone()),
        |later| later.results[0].source = "random".to_owned(),
        |later| later.results[0].solver = "b".to_owned(),
        |later| later.results[0].threads = 2,
        |later| later.results[0].indices = 11..41,
    ];
    for (number, change) in changes.into_iter().enumerate() {
        let (mut record, mut later) = (whole.clone(), read(&[next_row(100)]).unwrap());
        change(&mut later);
        assert!(record.append(&later).is_err() && record == whole, "change {number}");
    }
}

#[test]
fn shards_cover_their_run_and_have_a_limit() {
    let shard = |text: &str| text.parse::<Shard>();
    let parts = ["1/3", "2/3", "3/3"].map(|text| shard(text).unwrap().part_of(5..15));
    assert_eq!(parts, [5..8, 8..11, 11..15]);
    assert!(shard("1/16777216").is_ok() && matches!(shard("1/16777217"), Err(Error::Limit(_))));
    assert!(["0/3", "4/3", "3"].into_iter().all(|text| shard(text).is_err()));
}

#[test]
fn speeds_are_worked_out_afresh_against_the_plainest_search() {
    let rows = read(&[row("b", 50, 0), row("vecdeque", 100, 0), row("c", 400, 0)]).unwrap().results;
    let speed = |row: &Row| row.speed().map(|speed| (speed.value * 100.0).round());
    assert_eq!([&rows[0], &rows[2]].map(speed), [Some(200.0), Some(25.0)]);
}
