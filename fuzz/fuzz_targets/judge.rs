//! Any text, as a program's output and as a sample. What passes exactly must also pass leniently, and
//! a judge that is worked out must pass its own sample.
#![no_main]
// These modules are the command's, and only part of each is fuzzed.
#![allow(dead_code, unused_imports)]

#[path = "../../src/bin/mazebench/judge/mod.rs"]
mod judge;
#[path = "../../src/bin/mazebench/pictures/mod.rs"]
mod pictures;
#[path = "../../src/bin/mazebench/print.rs"]
mod print;

use clap::ValueEnum;
use judge::{Judge, Sample, Solved, infer};
use libfuzzer_sys::fuzz_target;
use mazebench::{Grid, Maze, MoveOrder};
use print::Print;

fuzz_target!(|text: &str| {
    let mazes =
        [".. ..", ".#.", "."].map(|grid| Maze::corner_to_corner(grid.parse::<Grid>().unwrap()));
    let cases = Solved::all(&mazes, MoveOrder::UDLR);
    for form in Print::value_variants().iter().filter_map(|print| print.form()) {
        let [lenient, exact] = [false, true].map(|exact| form.judge(&cases, text, exact).is_ok());
        assert!(lenient || !exact);
    }
    if let Ok(judge) = Judge::parse(text) {
        assert_eq!(Judge::parse(&judge.to_toml()).unwrap().input, judge.input);
    }
    if let Some((input, output)) = text.split_once("\n=\n")
        && let Ok(inferred) = infer(&[Sample { input: input.into(), output: output.into() }], None)
        && inferred.doubt.is_none()
    {
        let cases = Solved::all(&inferred.mazes[0], MoveOrder::UDLR);
        assert!(inferred.judge.answer.judge(&cases, output, false).is_ok());
    }
});
