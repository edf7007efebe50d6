//! Which queue is fastest? A bare `cargo bench` runs this, in under a minute.
//!
//! Criterion times one solver after another, so a machine's drift can pass for a difference. The
//! solvers that it timed therefore meet in a paired race at the end, which gives the answer.

mod batches;

use std::collections::BTreeSet;

use mazebench::race::Race;

const SOLVERS: [&str; 5] = ["vecdeque", "ring", "bitset", "array", "auto"];
const WORKLOADS: [&str; 2] = ["random", "kruskal"];
const RACED_MAZES: u64 = 1000;

fn main() {
    let (mut criterion, mut races) = (batches::settings(), Vec::new());
    for workload in WORKLOADS {
        for threads in BTreeSet::from([1, batches::cores()]) {
            let name = format!("queue/{workload}/threads={threads}");
            let timed = batches::bench_solvers(&mut criterion, &name, workload, threads, &SOLVERS);
            if timed.len() > 1 {
                races.push((Race::new(timed).threads([threads]), batches::series(workload)));
            }
        }
    }
    criterion.final_summary();

    for (race, series) in races {
        let record = race.run(&series, 0..RACED_MAZES).unwrap();
        assert!(record.is_verified(), "{record}");
        println!("{}", record.summary());
    }
}
