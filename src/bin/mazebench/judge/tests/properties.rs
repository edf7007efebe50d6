//! What holds for any judge.

use mazebench::{
    Cell, Grid, Maze, MoveOrder, Size,
    formats::{Cases, Layout, ReadOptions, Reader},
    generators::{Ends, Series},
    support::{Spelled, Template},
};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

use crate::judge::{constraints::Paths, repair::neighbours, *};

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
            let constraints =
                Constraints { framed, solvable, different_ends, paths, ..Constraints::default() };
            Judge { about: String::new(), input, answer, constraints }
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
    fn a_drawn_maze_keeps_the_constraints(judge in any_judge(), seed in any::<u64>()) {
        let (maze, Constraints { framed, solvable, different_ends, paths, .. }) = (maze(&judge, seed), &judge.constraints);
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
