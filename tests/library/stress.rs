//! `Stress`, on searches with planted faults.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    thread,
    time::Duration,
};

use mazebench::{
    Maze, Path,
    solvers::{Entrant, Outcome, Solver},
    stress::{Failure, Stress},
    verify::Fault,
};

use crate::searches::{WhenFull, depth_first, entrant, recursive, right, with_ring};

fn stress(entrant: Entrant, size: &str) -> Stress {
    Stress::new(entrant).size(size.parse().unwrap())
}

/// Its text must open with the verdict, however it is printed.
fn failure(stress: Stress) -> Failure {
    let failure = stress.run().unwrap_err();
    assert!(format!("{failure:?}").starts_with(&format!("{}: ", failure.fault())), "{failure}");
    failure
}

fn moves(maze: &Maze) -> usize {
    mazebench::solve(maze).unwrap().len()
}

#[test]
fn a_right_search_passes_and_its_stack_is_measured() {
    for entrant in [entrant(right), "auto".parse().unwrap(), "ring".parse().unwrap()] {
        let report = stress(entrant, "40x70").run().unwrap();
        assert!(report.to_string().contains("up to 40x70"), "{report}");
        assert_eq!(report.stack_bytes().is_some(), cfg!(target_os = "linux"));
    }
}

#[test]
fn a_depth_first_search_is_shrunk_to_a_few_cells() {
    let failure = failure(Stress::new(entrant(depth_first)));
    assert_eq!(failure.fault(), Fault::NotShortest);
    assert!(failure.maze().size().cells() <= 12, "{failure}");
}

#[test]
fn a_length_in_a_byte_is_shrunk_to_256_moves() {
    let length = entrant(|board| Some(usize::from((right(board)?.len() - 1) as u8)));
    let failure = failure(Stress::new(length));
    assert!((256..300).contains(&moves(failure.maze())), "{failure}");
    assert!(failure.maze().size().cells() < 600, "{failure}");
}

#[test]
fn a_ring_that_overflows_in_silence_is_caught_and_named() {
    for (capacity, size, when_full) in [
        (256, "64", WhenFull::LookEmpty),
        (1024, "100", WhenFull::Overwrite),
        (1024, "100", WhenFull::Drop),
    ] {
        let ring = entrant(move |board| with_ring(board, capacity, when_full));
        let said = failure(stress(ring, size)).to_string();
        assert!(said.contains("A fixed queue is the likely cause"), "{said}");
    }
}

#[test]
fn a_queue_that_says_that_it_is_full_gets_its_own_verdict() {
    let failure = failure(stress("ring:capacity=6".parse().unwrap(), "20"));
    assert_eq!(failure.fault(), Fault::QueueFull);
}

#[test]
#[cfg(target_os = "linux")]
fn the_stack_that_is_reported_is_just_enough() {
    let with_stack = |bytes| stress(entrant(recursive), "50").stack(bytes);
    let needed = with_stack(1 << 30).run().unwrap().stack_bytes().unwrap();
    assert!(needed > 1600 * 256, "{needed}");
    with_stack(needed + (8 << 10)).run().unwrap();

    let failure = failure(with_stack(needed / 4));
    assert_eq!(failure.fault(), Fault::StackOverflow);
    assert!((300..600).contains(&moves(failure.maze())), "{failure}");
}

#[test]
fn a_panic_is_a_failure_with_its_message() {
    let failure = failure(Stress::new(entrant(|board| {
        assert!(board.open.len() < 5, "too many rows");
        right(board)
    })));
    assert_eq!((failure.fault(), failure.maze().size().to_string()), (Fault::Panic, "5x1".into()));
    assert!(failure.to_string().contains("too many rows"), "{failure}");
}

#[test]
fn a_search_that_never_ends_is_a_timeout() {
    static IS_OVER: AtomicBool = AtomicBool::new(false);
    let stuck = entrant(|board| {
        while !IS_OVER.load(Ordering::Relaxed) {
            thread::sleep(Duration::from_millis(10));
        }
        right(board)
    });
    let failure = failure(Stress::new(stuck).timeout(Duration::from_millis(50)));
    IS_OVER.store(true, Ordering::Relaxed);
    assert_eq!(failure.fault(), Fault::Timeout);
}

#[test]
fn state_that_is_left_over_is_shown_with_the_maze_that_left_it() {
    /// It never finds a path after a maze that had none.
    #[derive(Default)]
    struct Discouraged(bool);

    impl Solver for Discouraged {
        fn solve(&mut self, maze: &Maze, _: mazebench::MoveOrder, path: &mut Path) -> Outcome {
            let found = mazebench::solve(maze).filter(|_| !self.0);
            self.0 = found.is_none();
            found.map_or(Outcome::NoPath, |found| {
                *path = found;
                Outcome::Found
            })
        }
    }
    let said = failure(Stress::new(Entrant::new("mine", Discouraged::default))).to_string();
    assert!(said.contains("these 2 mazes in turn, and failed on number 2"), "{said}");
}
