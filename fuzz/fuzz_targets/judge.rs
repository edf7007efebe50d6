//! Any text, as a program's output. What passes exactly must also pass leniently.
#![no_main]

use libfuzzer_sys::fuzz_target;
use mazebench::{
    Grid, Maze, MoveOrder,
    formats::{Format, Print},
    stress::check::{Problem, judge_output},
};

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
