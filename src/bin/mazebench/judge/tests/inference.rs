//! What is worked out from a sample, and what is left open.

use mazebench::{Grid, Maze};

use crate::judge::{Exception, Inferred, Problem, Sample, Solved, infer};

/// One case of three moves, which shows what is a wall and that rows come first.
const ONE_CASE: &str = "2 3\n..#\n#..\n";
/// That case, one with no path, and one of four moves.
const THREE_CASES: &str = "3\n2 3\n..#\n#..\n1 3\n.#.\n2 4\n.###\n....\n";

fn inferred(input: &str, output: &str) -> anyhow::Result<Inferred> {
    infer(&[Sample { input: input.to_owned(), output: output.to_owned() }], None)
}

fn fits(input: &str, output: &str) -> bool {
    inferred(input, output).is_ok_and(|found| found.doubt.is_none())
}

fn refusal(output: &str) -> String {
    inferred(ONE_CASE, output).err().expect(output).to_string()
}

/// The settings that `check` reports under `table`.
fn settings(input: &str, output: &str, table: &str) -> String {
    let Inferred { judge, doubt, .. } = inferred(input, output).expect(output);
    assert_eq!(doubt, None, "{input}{output}");
    let summary = judge.summary();
    let line = summary.lines().find_map(|line| line.strip_prefix(&format!("  {table}: ")));
    line.unwrap().replace('"', "'")
}

#[test]
fn the_form_of_an_answer_is_worked_out() {
    for (input, output, answer) in [
        (ONE_CASE, "3", "found = '{steps}'"),
        (ONE_CASE, "4 cells", "found = '{cells} cells'"),
        (ONE_CASE, "Yes", "found = 'Yes'"),
        (ONE_CASE, "e s e", "found = '{moves}', letters = 'nswe', separator = ' '"),
        (ONE_CASE, "3\nR\nD\nR", r"found = '{steps}\n{moves}', separator = '\n'"),
        (ONE_CASE, "3 [R, D, R]", "found = '{steps} [{moves}]', separator = ', '"),
        (ONE_CASE, "3 RDR.", "found = '{steps} {moves}.'"),
        (ONE_CASE, "Route: >v>.", "found = 'Route: {moves}.', letters = '^v<>'"),
        (ONE_CASE, "1 1\n2 1\n2 2\n3 2", "found = '{path}', cell = '{col} {row}', count_from = 1"),
        (ONE_CASE, "0-0 0-1 1-1 1-2", "found = '{path}', cell = '{row}-{col}', separator = ' '"),
        (
            ONE_CASE,
            "3: [0,0]->[0,1]->[1,1]->[1,2]",
            "found = '{steps}: {path}', cell = '[{row},{col}]', separator = '->'",
        ),
        (THREE_CASES, "3\n-1\n4", "found = '{steps}', no_path = '-1'"),
        (THREE_CASES, "1\n0\n1", "found = '1', no_path = '0'"),
        (THREE_CASES, "#1 3\n#2 0\n#3 4", "prefix = '#{case} ', found = '{steps}', no_path = '0'"),
        (THREE_CASES, "1) 3\n2) no\n3) 4", "found = '{case}) {steps}', no_path = '{case}) no'"),
        (
            THREE_CASES,
            "Maze 1\nRDR\nMaze 2\nnone\nMaze 3\nDRRR",
            r"prefix = 'Maze {case}\n', found = '{moves}', no_path = 'none'",
        ),
        (
            "1 3\n.#.\n2 3\n..#\n#..\n0 0\n",
            "Case #1\nno way\n\nCase #2\n3 sec",
            r"prefix = 'Case #{case}\n', found = '{steps} sec', no_path = 'no way\n', free_spacing = true",
        ),
    ] {
        assert_eq!(settings(input, output, "answer"), answer);
    }
}

#[test]
fn an_output_that_says_nothing_true_of_the_path_fits_no_form() {
    for output in ["5", "hello", "yes 7", "yes RD", "DRR", "XRDR", "RDRX", "3 R->D->R", "#3", "\n3"]
    {
        assert!(!fits(ONE_CASE, output), "{output:?}");
    }
    for output in ["3\nRR\n4", "3\n7\n4", "3\nno\nway\n4"] {
        assert!(!fits(THREE_CASES, output), "{output:?}");
    }
}

#[test]
fn moves_in_an_unknown_spelling_are_not_taken_for_fixed_text() {
    for route in ["right down right", "East->South->East", "OSO", "→↓→", "→ ↓ →", "a\nb\na"]
    {
        for output in [format!("3\n{route}"), format!("Yes: {route}.")] {
            assert!(refusal(&output).contains("spells its moves"), "{output:?}");
            // A judge's file has one character for each move.
            let is_lettered = !route.contains("th") && !route.contains("right");
            assert_eq!(refusal(&output).contains("--judge"), is_lettered, "{output:?}");
        }
    }
    // These are as long as the path, but do not follow it.
    for words in ["all", "very very far", "a way out"] {
        let answer = settings(ONE_CASE, &format!("3 {words}"), "answer");
        assert_eq!(answer, format!("found = '{{steps}} {words}'"));
    }
}

#[test]
fn a_drawing_of_the_path_is_not_taken_for_fixed_text() {
    for output in ["3\n**#\n#**", "YES\n* * #\n# * *", "RDR\nooX\nXoo"] {
        assert!(refusal(output).contains("draws its maze"), "{output:?}");
    }
    assert!(fits(ONE_CASE, "3\n---\nEND"));
}

#[test]
fn a_word_after_a_count_may_be_singular_only_after_1() {
    let form = inferred(ONE_CASE, "3 steps.").unwrap().judge.answer;
    let passes = |grid: &str, output, exact| {
        let maze = Maze::corner_to_corner(grid.parse::<Grid>().unwrap());
        form.judge(&Solved::all(&[maze], form.order.0), output, exact).is_ok()
    };
    assert!(passes("..", "1 step.\n", false) && passes("..", "1 steps.\n", true));
    assert!(!passes("..", "1 step.\n", true) && !passes("...", "2 step.\n", false));
}

#[test]
fn the_layout_of_an_input_is_worked_out() {
    for (input, output, part) in [
        ("3,2\n0,0,1\n1,0,0\n", "3", r"header = '{cols},{rows}\n'"),
        ("2 3\n0\t0\t1\n1\t0\t0\n", "3", r"wall = '1', floor = '0', separator = '\t'"),
        ("2 3\nE.#\n#.S\n", "3", "start = 'S', goal = 'E'"),
        ("2 3\n..#\n#..\n1 2 2 3\n", "2", "footer = '{start_row} {start_col} {goal_row}"),
        ("..#\n#..\n", "3", "size = '2x3'"),
        ("2 3\n..#\n#..\n1 3\n.#.\n0 0\n", "3\n-1", "terminator = '0 0'"),
        ("2\n2 3\n..#\n#..\n\n1 3\n.#.\n", "3\n-1", r"footer = '\n'"),
        ("4 5\n#####\n#  ##\n##  #\n#####\n", "3", "floor = ' ', inner_corners = true"),
    ] {
        let layout = settings(input, output, "input");
        assert!(layout.contains(part), "{layout}");
    }
}

#[test]
fn a_sample_is_taken_to_promise_all_that_it_does_not_disprove() {
    let usual = ["smallest = '2x2'", "largest = '10x10'", "different_ends = true"];
    for (input, output, promised, open) in [
        (ONE_CASE, "3", "solvable = true", &["no path"][..]),
        (ONE_CASE, "RDR", "solvable = true", &["no path", "several shortest"]),
        (THREE_CASES, "3\n-1\n4", "smallest = '1x2'", &[]),
        ("2 2\n.#\n..\n", "2", "square = true, solvable = true", &["no path", "square"]),
        ("2 3\nS.#\n#.G\n", "3", "solvable = true, corner_ends = true", &["no path", "corners"]),
        ("2 3\nS.#\n#G.\n", "2", "solvable = true", &["no path"]),
        (
            "3 6\n######\n#G..S#\n######\n",
            "3",
            "framed = true, solvable = true",
            &["no path", "frame"],
        ),
        (
            "1\n2 3\n..#\n#..\n",
            "3",
            "most_cases = 1, solvable = true",
            &["no path", "second case", "empty lines"],
        ),
        ("2\n2 3\n..#\n#..\n2 3\n.#.\n.#.\n", "3\n-1", "", &["empty lines"]),
        ("2\n2 3\n..#\n#..\n2 4\n.###\n....\n", "3\n4", "solvable = true", &["no path"]),
    ] {
        let all = settings(input, output, "promises");
        let unusual: Vec<&str> = all.split(", ").filter(|one| !usual.contains(one)).collect();
        assert_eq!(unusual.join(", "), promised, "{input}");
        let said = inferred(input, output).unwrap().open;
        let is_said = |(words, point): (&&str, &&str)| point.contains(words);
        assert!(said.len() == open.len() && open.iter().zip(&said).all(is_said), "{input}{said:?}");
    }
}

#[test]
fn the_exceptions_are_the_constraints_that_were_only_seen_and_can_be_broken() {
    for (input, output, expected) in [
        ("2 3\nS.#\n#.G\n", "3", "larger several-cases other-ends smaller"),
        ("1\n3 5\n#####\n#S.G#\n#####\n", "2", "larger several-cases no-frame smaller"),
        ("4 5\n#####\n#..##\n##..#\n#####\n", "3", "larger several-cases smaller"),
    ] {
        let problem = crate::judge::Problem::from(inferred(input, output).unwrap().judge);
        let name = |exception| problem.name_and_words(exception).0;
        let names: Vec<String> = problem.exceptions().into_iter().map(name).collect();
        assert_eq!(names.join(" "), expected);
    }
}

#[test]
fn an_input_is_allowed_only_if_it_keeps_the_constraints_of_the_sample() {
    let problem = Problem::from(inferred(ONE_CASE, "3").unwrap().judge);
    let wider = problem.allowing(Exception::Larger).allowing(Exception::SeveralCases);
    for (grids, allowed) in [
        (&[".. .."][..], true),
        (&["........... ..........."], false),
        (&[".. ..", ".. .."], false),
    ] {
        let case = |grid: &&str| Maze::corner_to_corner(grid.parse::<Grid>().unwrap()).into();
        let cases: Vec<_> = grids.iter().map(case).collect();
        assert_eq!(problem.allows_input_of(&wider, &cases), allowed, "{grids:?}");
    }
}

#[test]
fn a_doubt_names_only_what_differs() {
    let doubt = inferred("2 3\n..#\n#..\n1 1 2 3\n", "3").unwrap().doubt.unwrap();
    assert!(doubt.contains("whether input.count_from is 1 or 0") && !doubt.contains("promises"));
}

#[test]
fn a_tall_maze_with_no_header_and_its_long_path_are_worked_out() {
    let path: String = (0..40).map(|row| format!("{row},0\n")).chain(["39,1".to_owned()]).collect();
    let input = ".#\n".repeat(39) + "..\n";
    assert!(settings(&input, &path, "input").contains("size = '40x2'"));
}
