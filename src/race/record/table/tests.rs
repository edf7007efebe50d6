//! What is said of made-up times.

use serde_json::{Value, json};

use super::{comparison, lead, ratio, setting};
use crate::race::record::tests::{read, row, with};

fn queue(name: &str, ns: i64, spread: i64) -> Value {
    with(row(name, ns, spread), json!({"queue": name, "visited": "bytes"}))
}

fn wrong(row: Value) -> Value {
    let first = json!({"index": 4, "fault": "not-shortest", "expected": "R", "actual": "RLR"});
    with(row, json!({"mismatches": 2, "first_mismatch": first}))
}

#[test]
fn a_speed_keeps_three_digits_however_small() {
    assert_eq!([0.000_412, 0.0123, 0.5, 1.0].map(ratio), ["0.000412", "0.0123", "0.500", "1.000"]);
}

#[test]
fn a_comparison_claims_no_more_than_its_interval_allows() {
    // A spread of 30 in 1,000 gives a margin of t(9) * 0.03 / 3, or 2.3%.
    for (ns, said) in [
        (1100, "a is 10.0% faster than b (7.5% to 12.5%)"),
        (800, "a is 25.0% slower than b (22.2% to 27.9%)"),
        (2000, "a is 2.00 times faster than b (1.955 to 2.05)"),
        (250, "a is 4.00 times slower than b (3.91 to 4.09)"),
        (1020, "a is within 4.3% of b"),
        (990, "a is within 3.3% of b"),
    ] {
        let rows = read(&[row("a", 1000, 30), row("b", ns, 0)]).unwrap().results;
        assert_eq!(comparison(&rows[0], &rows[1]), said);
    }
}

#[test]
fn a_wide_interval_that_holds_one_is_too_noisy_to_tell() {
    let rows = read(&[row("a", 1000, 300), row("b", 1050, 0)]).unwrap().results;
    assert_eq!(comparison(&rows[0], &rows[1]), "a against b is too noisy to tell");
}

#[test]
fn each_question_compares_rows_that_differ_in_one_thing_and_nothing_is_said_twice() {
    let (base, ring) = (|| queue("vecdeque", 2000, 0), || queue("ring", 1600, 0));
    let pair = |queue: &str, visited: &str, ns| {
        with(row(&format!("{queue}+{visited}"), ns, 0), json!({"queue": queue, "visited": visited}))
    };
    let by_a_quarter = "Which queue? ring is 25.0% faster than vecdeque (25.0% to 25.0%).";
    let twins =
        (1..=5).map(|number| with(ring(), row(&format!("ring#{number}"), 1600 + number, 48)));
    for (rows, said) in [
        (vec![base()], &[][..]),
        (vec![base(), ring(), wrong(row("auto", 20, 0))], &[by_a_quarter, "Fastest: ring."]),
        (
            vec![base(), ring(), row("auto", 20, 0), row("sweep", 20, 1)],
            &[
                by_a_quarter,
                "Fastest: auto is 100 times faster than vecdeque (100 to 100).",
                "  auto is within 3.8% of sweep.",
            ],
        ),
        (
            vec![base(), row("slow", 4000, 0), row("next", 3000, 0)],
            &["Fastest: vecdeque is 50.0% faster than next (50.0% to 50.0%)."],
        ),
        (
            vec![base(), queue("ring", 1990, 60)],
            &["Which queue? ring is within 2.8% of vecdeque.", "Fastest: ring or vecdeque."],
        ),
        (
            [base(), ring()].into_iter().chain(twins).collect(),
            &[by_a_quarter, "Fastest: ring, ring#1, ring#2 or 3 more."],
        ),
        // These two differ in both parts, so they answer neither question.
        (
            vec![base(), pair("ring", "bitset", 1000)],
            &["Fastest: ring+bitset is 2.00 times faster than vecdeque (2.00 to 2.00)."],
        ),
        (
            vec![
                pair("ring", "bitset", 1000),
                base(),
                ring(),
                pair("vecdeque", "separate", 3000),
                pair("vecdeque", "bitset", 2200),
            ],
            &[
                by_a_quarter,
                "Which visited set? bytes is 10.0% faster than bitset (10.0% to 10.0%).",
                "  bytes is 50.0% faster than separate (50.0% to 50.0%).",
                "Fastest: ring+bitset is 2.00 times faster than vecdeque (2.00 to 2.00).",
            ],
        ),
    ] {
        assert_eq!(lead(&read(&rows).unwrap().results), said);
    }
}

#[test]
fn the_tables_show_each_figure_and_no_time_for_a_wrong_answer() {
    let counted = json!({
        "peak_queue": 1200, "scratch_bytes": 2048, "expanded_per_maze": 50, "setup_ns": 500,
        "median_ns": 1900, "p99_ns": 2500, "slowest_ns": 2600, "slowest_index": 8,
    });
    let idle =
        json!({"expanded_per_maze": 0, "setup_ns": 150, "slowest_ns": 103, "slowest_index": 2});
    let crashed = json!({
        "failure": "crash", "failure_index": 6, "failure_detail": "it died", "ns_per_maze": 0,
    });
    let rows = [
        with(queue("vecdeque", 2000, 0), counted),
        with(row("auto", 100, 3), idle),
        wrong(row("hasty", 10, 0)),
        with(row("mine", 10, 0), crashed),
    ];
    assert_eq!(
        read(&rows).unwrap().to_string(),
        "\
abacus, scalar; order UDLR, ends corners, seed 5

open 3x4, 1 thread: 10 mazes, 7 with a path
Fastest: auto is 20.0 times faster than vecdeque (19.6 to 20.5).
solver    vs vecdeque  95% interval  per maze     mazes/s  peak queue  scratch  verified
auto            20.0x     19.6-20.5    100 ns  10,000,000           -        -        10
vecdeque       1.000x      baseline   2.00 µs     500,000       1,200    2 KiB        10
mine                -             -         -           -           -        -    FAILED
  crash on maze 6: it died
hasty               -             -         -           -           -        -   2 WRONG
  first fault: not-shortest on maze 4

solver    cells a maze  per cell  setting up   median  99th pct  slowest  its index
auto              0.00         -        100%        -         -   103 ns          2
vecdeque          50.0   40.0 ns         25%  1.90 µs   2.50 µs  2.60 µs          8

One placement only: vecdeque, auto. An interval leaves out where the linker put such code,
which can move a speed by several percent.
"
    );
}

#[test]
fn the_setting_warns_of_a_part_and_of_a_debug_build() {
    let mut record = read(&[row("a", 100, 0)]).unwrap();
    (record.config.ends, record.config.shard) = ("given".to_owned(), "2/3".parse().ok());
    (record.machine.debug, record.interrupted) = (true, true);
    let said = "abacus, scalar; order UDLR, shard 2/3 (debug build); INTERRUPTED";
    assert!(setting(&record).starts_with(said), "{}", setting(&record));
}
