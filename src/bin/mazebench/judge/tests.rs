use mazebench::{
    Cell, Grid, Maze, MoveOrder, Size,
    formats::{Cases, Layout, ReadOptions, Reader},
    generators::{Ends, Series},
    support::{Spelled, Template},
};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

use super::{promises::Paths, *};
use crate::print::Print;

/// The verdict on answers to a maze with the paths DR and RD, then one with none.
fn judged(print: Print, exact: bool, output: &str) -> Result<(), Wrong> {
    let mazes = [".. ..", ".#."].map(|grid| Maze::corner_to_corner(grid.parse::<Grid>().unwrap()));
    let cases = Solved::all(&mazes, MoveOrder::UDLR);
    print.form().unwrap().judge(&cases, output, exact).map_err(|(_, wrong)| wrong)
}

fn verdict(print: Print, exact: bool, output: &str) -> String {
    judged(print, exact, output)
        .map_or_else(|wrong| wrong.verdict.to_string(), |()| "ok".to_owned())
}

#[test]
fn planted_faults_are_caught_in_every_form_of_answer() {
    use Print::*;
    let json = |first: &str| format!("{first}\n{{\"moves\": null, \"steps\": null}}\n");
    for (print, output, lenient, exact) in [
        (Moves, "DR\nNO FOUND\n", "ok", "ok"),
        (Moves, "DR \r\nNO FOUND\n\n\n", "ok", "bad-output"),
        (Moves, "RD\nNO FOUND\n", "ok", "tie-break"),
        (Moves, "RLRD\nNO FOUND\n", "not-shortest", "not-shortest"),
        (Moves, "UR\nNO FOUND\n", "illegal-path", "illegal-path"),
        (Moves, "NO FOUND\nNO FOUND\n", "missed-path", "missed-path"),
        (Moves, "DR\nU\n", "false-path", "false-path"),
        (Moves, "DR\n", "bad-output", "bad-output"),
        (Moves, "DR\nNO FOUND\nDR\n", "bad-output", "bad-output"),
        (Coords, "1,1\n2,1\n2,2\n\nNO FOUND\n", "ok", "ok"),
        (Coords, "1,1\n2,1\n2,2\nNO FOUND\n", "bad-output", "bad-output"),
        (Coords, "0,0\n1,0\n1,1\n\nNO FOUND\n", "illegal-path", "illegal-path"),
        (Coords, "1,1\n2,2\n\nNO FOUND\n", "illegal-path", "illegal-path"),
        (Coords, "1,1\n2,1\n2,2\n\n1,1\n1,3\n\n", "false-path", "false-path"),
        (Coords, "1,1\n2,1\n2,2\n1,1\n1,3\n", "bad-output", "bad-output"),
        (Steps, "2\n-1\n", "ok", "ok"),
        (Steps, "3\n-1\n", "not-shortest", "not-shortest"),
        (Steps, "1\n-1\n", "illegal-path", "illegal-path"),
        (YesNo, "YES\n2\nRD\nNO\n", "ok", "tie-break"),
        (YesNo, "YES\n3\nDR\nNO\n", "bad-output", "bad-output"),
        (Json, &json(r#"{"steps": 2, "moves": "DR"}"#), "ok", "bad-output"),
        (Json, &json(r#"{"steps": 1, "moves": "DR"}"#), "bad-output", "bad-output"),
    ] {
        assert_eq!(
            [verdict(print, false, output), verdict(print, true, output)],
            [lenient, exact],
            "{output:?}"
        );
    }
}

#[test]
fn a_message_names_the_fault() {
    use Print::*;
    for (print, output, detail) in [
        (Moves, "DDR\n", "move 2, down from 1,0, leaves the grid"),
        (Moves, "D\n", "ends at 1,0, and not at the goal, 1,1"),
        (Moves, "DR\nRR\n", "gave one, in which move 1, right from 0,0, walks into a wall"),
        (Moves, "\u{feff}DR\nNO FOUND\n", "byte-order mark"),
        (Moves, "DR\r\nNO FOUND\r\n", r#"found "DR\r\n" (it has a carriage return)"#),
        (Moves, "\nDR\nNO FOUND\n", "an empty line comes before the first answer"),
        (Moves, "DR\nNO FOUND", r#"expected "NO FOUND\n", found "NO FOUND""#),
        (Moves, "hello\n", r#"expected moves or "NO FOUND", found "hello""#),
        (Coords, "2,2\n2,1\n1,1\n\n", "begins at 2,2, and not at the start, 1,1"),
        (Coords, "1,1\n2,2\n\n", "move 1 jumps from 1,1 to 2,2"),
        (Steps, "1\n-1\n", "the program says 1 move, but the answer is 2"),
        (Steps, "2\n0\n", "there is no path, but the program says 0 moves"),
    ] {
        let wrong = judged(print, true, output).unwrap_err();
        assert!(wrong.detail.contains(detail), "{output:?}: {}", wrong.detail);
    }
}

#[test]
fn an_answer_that_cannot_be_read_spoils_no_other() {
    let maze = Maze::corner_to_corner(".. ..".parse::<Grid>().unwrap());
    let solved = &Solved::all(&[maze], MoveOrder::UDLR)[0];
    for print in [Print::Coords, Print::Moves, Print::Steps, Print::YesNo, Print::Json] {
        let form = print.form().unwrap();
        let right = form.text(std::slice::from_ref(solved));
        for spoilt in 0..right.trim_end().lines().count() {
            let mut lines: Vec<&str> = right.lines().collect();
            lines[spoilt] = "oops";
            let output = format!("{0}\n{0}\n{right}", lines.join("\n"));
            let mut answers = Answers::new(&form, output.as_bytes(), false);
            let verdicts = [(); 3].map(|()| answers.judge(solved).err().map(|wrong| wrong.verdict));
            assert_eq!(
                verdicts,
                [Some(Verdict::BadOutput), Some(Verdict::BadOutput), None],
                "{output}"
            );
        }
    }
}

#[test]
fn a_judge_that_contradicts_itself_is_refused() {
    let base = "[answer]\nno_path = \"-1\"\n[input]\n";
    for (rest, cause) in [
        ("", "give the size once"),
        ("header = \"{rows} {colls}\"", "unknown slot"),
        ("header = \"{side} {start_row}\"", "both its row and its column"),
        ("header = \"{side}\"\nwalls = \"x\"", "unknown field"),
        ("header = \"{side}\"\nwall = \".\"", "different"),
        ("header = \"{side}\"\n[promises]\nframed = true", "inner_corners"),
        ("header = \"{side}\"\n[promises]\nsmallest = \"9\"\nlargest = \"5\"", "no size"),
    ] {
        let error = Judge::parse(&format!("{base}{rest}")).unwrap_err().to_string();
        assert!(error.contains(cause), "{rest}: {error}");
    }
}

fn maze(judge: &Judge, seed: u64) -> Maze {
    let size = judge.nearest_size(1 + seed as usize % 7, 1 + (seed >> 8) as usize % 7).unwrap();
    let series = |size| Series::new("random".parse().unwrap(), size).ends(Ends::Random);
    judge.draw(size, |size| series(size).maze(seed)).unwrap()
}

fn input(judge: &Judge, seeds: &[u64]) -> Vec<Maze> {
    let is_single = judge.most_cases() == Some(1);
    seeds
        .iter()
        .take(if is_single { 1 } else { usize::MAX })
        .map(|&seed| maze(judge, seed))
        .collect()
}

fn read(layout: &Layout, text: &str) -> Vec<Maze> {
    let mut options = ReadOptions::default();
    options.layout = Some(layout.clone());
    let mut reader = Reader::new(text.as_bytes(), options).expect(text);
    std::iter::from_fn(|| reader.read().expect(text)).collect()
}

/// What a correct program prints, if it breaks ties in another order.
fn correct_output(judge: &Judge, text: &str) -> String {
    judge.answer.text(&Solved::all(&read(&judge.input, text), "RDLU".parse().unwrap()))
}

/// The lengths of all the paths that visit no cell twice.
fn path_lengths(grid: &mut Grid, from: Cell, goal: Cell) -> Vec<usize> {
    if from == goal {
        return vec![0];
    }
    grid.set_open(from, false);
    let next: Vec<Cell> = neighbours(from).filter(|&cell| grid.is_open(cell)).collect();
    let lengths =
        next.into_iter().flat_map(|cell| path_lengths(grid, cell, goal)).map(|n| n + 1).collect();
    grid.set_open(from, true);
    lengths
}

fn any_layout() -> impl Strategy<Value = Layout> {
    const ENDS: [&str; 2] = [
        "{start_row} {start_col}\n{goal_row} {goal_col}",
        "{start_col} {start_row} {goal_col} {goal_row}",
    ];
    let counts =
        select(&[(Cases::One, ""), (Cases::Counted, ""), (Cases::Many, ""), (Cases::Many, "0 0")]);
    let sizes = select(&["{rows} {cols}", "{cols} {rows}", "{rows}\n{cols}", "{side}", ""]);
    let grounds = select(&[
        ["#", ".", ""],
        ["0", "1", " "],
        ["1", "0", ""],
        [".", "x", ","],
        ["█", "_", ""],
        ["*", " ", ""],
    ]);
    (counts, sizes, grounds, 0..7usize, 0..2u8).prop_map(
        |(counts, size, ground, ends, count_from)| {
            let (above, below) = match ends {
                0 | 1 => (format!("{size}\n{}", ENDS[ends]), ""),
                2 | 3 => (size.to_owned(), ENDS[ends - 2]),
                _ => (size.to_owned(), ""),
            };
            // Only a header keeps a first row of spaces from being lost.
            let floor = if size.is_empty() && ground[1] == " " { "o" } else { ground[1] };
            Layout {
                cases: counts.0,
                terminator: if size.is_empty() { "" } else { counts.1 }.to_owned(),
                footer: Template::known(below),
                size: size.is_empty().then(|| Spelled(Size::new(4, 6).unwrap())),
                count_from,
                start: (ends == 4).then_some('s'),
                goal: (ends == 4).then_some('E'),
                inner_corners: ends == 5,
                ..Layout::new(above.trim_start(), ground[0], floor, ground[2])
            }
        },
    )
}

fn any_form() -> impl Strategy<Value = Form> {
    let found = select(&[
        "{moves}",
        "{steps}",
        "{cells}",
        "Yes",
        "YES\n{steps}\n{moves}",
        "{path}",
        "{path}\n",
        "{cells}\n{path}",
        "Escaped in {steps} minutes.",
    ]);
    let no_path = select(&["-1", "NO FOUND", "Trapped!"]);
    let cell = select(&["{row},{col}", "({col}, {row})", "{row} {col}"]);
    let separator = select(&[None, Some(" ")]);
    let prefix = select(&["", "", "Case #{case}: "]);
    (found, no_path, cell, separator, prefix, select(&["UDLR", "NSWE"]), 0..2u8).prop_map(
        |(found, no_path, cell, separator, prefix, letters, count_from)| Form {
            prefix: Template::known(prefix),
            cell: Template::known(cell),
            separator: separator.map(str::to_owned),
            letters: letters.to_owned(),
            count_from,
            ..Form::new(found, no_path)
        },
    )
}

fn any_judge() -> impl Strategy<Value = Judge> {
    let paths = select(&[Paths::Any, Paths::Any, Paths::OneShortest, Paths::Single]);
    (any_layout(), any_form(), any::<[bool; 3]>(), paths).prop_map(
        |(input, answer, promised, paths)| {
            let [framed, solvable, different_ends] = promised;
            let framed = framed && (input.inner_corners || input.names_ends() == [true; 2]);
            let promises =
                Promises { framed, solvable, different_ends, paths, ..Promises::default() };
            Judge { about: String::new(), input, answer, promises }
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn what_is_written_reads_back(judge in any_judge(), seeds in any::<[u64; 3]>()) {
        prop_assert_eq!(&Judge::parse(&judge.to_toml()).unwrap(), &judge);
        let mazes = input(&judge, &seeds);
        prop_assert_eq!(&read(&judge.input, &judge.input.text(&mazes)), &mazes);
        let cases = Solved::all(&mazes, MoveOrder::UDLR);
        let judged = judge.answer.judge(&cases, &judge.answer.text(&cases), true);
        prop_assert!(judged.is_ok(), "{judged:?}");
    }

    #[test]
    fn a_drawn_maze_keeps_the_promises(judge in any_judge(), seed in any::<u64>()) {
        let (maze, Promises { framed, solvable, different_ends, paths, .. }) = (maze(&judge, seed), &judge.promises);
        prop_assert!(judge.allows(&maze) && maze.has_open_ends());
        prop_assert!(!framed || repair::border(maze.size()).all(|cell| !maze.grid().is_open(cell)));
        prop_assert!(!different_ends || maze.start() != maze.goal());
        prop_assert!(!solvable || mazebench::solve(&maze).is_some());
        if *paths != Paths::Any {
            let mut lengths = path_lengths(&mut maze.grid().clone(), maze.start(), maze.goal());
            lengths.sort();
            prop_assert!(lengths.len() < 2 || *paths == Paths::OneShortest && lengths[0] < lengths[1]);
        }
    }

    #[test]
    fn inference_never_fails_a_correct_program(judge in any_judge(), seeds in any::<[u64; 3]>(), cases in 1..=3usize) {
        let text = judge.input.text(&input(&judge, &seeds[..cases]));
        let sample = Sample { output: correct_output(&judge, &text), input: text };
        if let Ok(Inferred { judge: guess, doubt: None, .. }) = infer(std::slice::from_ref(&sample), None) {
            for round in 1..30 {
                let mazes = input(&guess, &seeds.map(|seed| seed / round));
                let output = correct_output(&judge, &guess.input.text(&mazes));
                let judged = guess.answer.judge(&Solved::all(&mazes, MoveOrder::UDLR), &output, false);
                prop_assert!(judged.is_ok(), "{judged:?}\n{}\n{}\n{}", sample.input, sample.output, guess.to_toml());
            }
        }
    }
}

#[test]
fn a_few_samples_settle_nearly_any_judge() {
    use proptest::{strategy::ValueTree, test_runner::TestRunner};
    let mut runner = TestRunner::deterministic();
    let is_settled = |round: &u64| {
        let judge = any_judge().new_tree(&mut runner).unwrap().current();
        let samples = [0x405, 0x603, 0x304].map(|sides| {
            let text = judge
                .input
                .text(&input(&judge, &[sides, sides + 9].map(|seed| seed + ((round * 7) << 16))));
            Sample { output: correct_output(&judge, &text), input: text }
        });
        infer(&samples, None).is_ok_and(|inferred| inferred.doubt.is_none())
    };
    let settled = (0..100).filter(is_settled).count();
    assert!(settled >= 90, "{settled}");
}
