//! Nothing of ours recurses, or keeps much on the stack.

use std::thread;

use mazebench::{
    MoveOrder, Path,
    generators::{Series, Workload},
    solvers::{Entrant, Outcome},
};

#[test]
fn every_generator_and_solver_gets_through_1024x1024_on_128_kib() {
    let work = || {
        for workload in Workload::all() {
            let maze = Series::new(workload.clone(), "1024".parse().unwrap()).maze(0).unwrap();
            if ["staircase", "critical"].contains(&workload.to_string().as_str()) {
                for entrant in Entrant::distinct() {
                    let outcome = entrant.solver().solve(&maze, MoveOrder::UDLR, &mut Path::new());
                    assert_eq!(outcome, Outcome::Found, "{} on {workload}", entrant.name());
                }
            }
        }
    };
    thread::Builder::new().stack_size(128 << 10).spawn(work).unwrap().join().unwrap();
}
