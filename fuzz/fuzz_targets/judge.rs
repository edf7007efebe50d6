//! Any text, as a program's output. What passes exactly must also pass leniently.
#![no_main]
// These modules are the command's, and only part of each is fuzzed.
#![allow(dead_code, unused_imports)]

#[path = "../../src/bin/mazebench/check/judge.rs"]
mod judge;
#[path = "../../src/bin/mazebench/pictures/mod.rs"]
mod pictures;
#[path = "../../src/bin/mazebench/print.rs"]
mod print;
#[path = "../../src/bin/mazebench/check/verdict.rs"]
mod verdict;

use judge::{Problem, judge_output};
use libfuzzer_sys::fuzz_target;
use mazebench::{Grid, Maze, MoveOrder, formats::Format};
use print::Print;
use verdict::Verdict;

fuzz_target!(|output: &str| {
    let mazes =
        [".. ..", ".#.", "."].map(|grid| Maze::corner_to_corner(grid.parse::<Grid>().unwrap()));
    let paths = mazes.each_ref().map(mazebench::solve);
    for print in [Print::Coords, Print::Moves, Print::Steps, Print::YesNo, Print::Json] {
        let [lenient, exact] = [false, true].map(|exact| {
            let problem = Problem {
                format: Format::DEFAULT,
                print,
                order: MoveOrder::UDLR,
                exact,
                solvable: false,
            };
            judge_output(problem, &mazes, &paths, output).is_ok()
        });
        assert!(lenient || !exact);
    }
});
