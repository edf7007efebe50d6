//! What is assumed from a sample's input alone.

use crate::judge::outline;

fn assumed(input: &str) -> String {
    let (problem, cases) = outline(&[input]).expect(input);
    assert_eq!(problem.text(&cases[0]).trim_end(), input.trim_end());
    assert!(problem.allows_input_of(&problem, &cases[0]), "{input}");
    problem.alphabet.unwrap().assumptions(&problem.judge).join("\n").replace('"', "'")
}

#[test]
fn the_layout_and_the_symbols_are_worked_out_and_write_the_sample_back() {
    for (input, points) in [
        (
            "3 2\n1 -1 0\n0 -1 0\n",
            &["'{cols} {rows}'", "'0' and '-1'", "exactly once in each case: '1'"][..],
        ),
        ("2 5\n#M.A#\n#M..#\n", &["'.' and '#'", "once in each case: 'A'", "sample's: 'M'"]),
        ("3\n011\n001\n110\n", &["'{side}'", "square"]),
        ("2 3 7\n.##\n...\n", &["'{rows} {cols} 7'", "never change", "bottom right are '.'"]),
        ("9\n2 3\n.##\n#..\n", &[r"'9\n{rows} {cols}'"]),
        ("2 3\n.##\n#..\n2 3\n", &["below each grid: '{start_row} {start_col}'", "from 1"]),
        ("2 3\n.##\n#..\n0 0\n", &["until '0 0'"]),
        (
            "2\n1 2\nab\n\n2 3\naab\nbcc\n",
            &["number of cases", "at least once in each case: 'a', 'b'"],
        ),
        ("3 4\n####\n#..#\n####\n", &["a frame of '#'"]),
        ("2 3\n\n0, 1, 1\n0, 0, 1\n", &["'0' and '1'"]),
        ("0 1 0\n0 1 0\n", &["every grid is 2x3", "'0' and '1'"]),
        ("2 3\n█ █\n█  \n", &["' ' and '█'"]),
        ("2 2\n10 20\n30 40\n", &["'10' and '20'", "sample's: '30', '40'"]),
        ("1 4\nS..G\n", &["nothing is a wall", "a path joins"]),
    ] {
        let assumed = assumed(input);
        assert!(points.iter().all(|point| assumed.contains(point)), "{input}{assumed}");
    }
}

#[test]
fn what_is_no_grid_is_refused() {
    let layers = &format!("5 3 2\n{}", "0 0 1 0 0\n".repeat(6));
    for input in [
        "hello\nworld, again\n",
        "5\n",
        "3 3\n...\n..\n...\n",
        "2 2\n..\n#.\n1 2 3\n4 5 6\n",
        layers,
    ] {
        assert!(outline(&[input]).is_err(), "{input}");
    }
    let numbers: Vec<String> = (0..1001).map(|number| number.to_string()).collect();
    let error = outline(&[&format!("1 1001\n{}\n", numbers.join(" "))]).unwrap_err();
    assert!(error.to_string().contains("limit of 1000"));
}
