//! Memory stays in bounds on answers that never end, and on many long paths.

use crate::shell::Shell;

#[test]
#[cfg(target_os = "linux")]
fn an_endless_answer_is_wrong_at_once_and_fits_in_little_memory() {
    let shell = Shell::new();
    shell.run("gen --workload open --size 800 --count 2 --out mazes").ok();
    for (answers, form) in [
        ("yes R | tr -d '\\n'", "moves"),
        ("cat /dev/zero", "moves"),
        ("cat /dev/zero", "json"),
        ("yes 1,1", "coords"),
        ("yes", "coords"),
    ] {
        // Each thread reserves addresses of its own, so their number must not depend on the machine.
        let verify = format!("RAYON_NUM_THREADS=2 mazebench verify --json --print {form} mazes -");
        let report = shell.sh(&format!("ulimit -v 700000; {answers} | {verify}")).json(1);
        let detail = report["failures"][0]["detail"].as_str().unwrap();
        assert!(detail.contains("far too long") && report["mazes"] == 1, "{answers}: {report}");
    }
}

#[test]
fn endless_empty_lines_after_the_right_answers_do_not_pass() {
    let shell = Shell::new();
    shell.write("maze", "S.G\n");
    let report = shell.sh("(echo RR; yes '') | mazebench verify --json maze -").json(1);
    assert_eq!(report["failures"][0]["detail"], "a flood of output follows the last answer");
}

#[test]
fn a_flood_does_not_pass_for_an_empty_answer() {
    let shell = Shell::new();
    shell.write("maze", "1 1 0 0 0 0\n1\n");
    shell.write("answer", "R".repeat(3 << 19));
    assert_eq!(shell.run("verify --json maze answer").json(1)["counts"]["bad-output"], 1);
}

#[test]
fn a_long_right_answer_passes_even_if_the_one_before_it_looks_ahead() {
    let shell = Shell::new();
    let input =
        "cases = 'many'\nheader = '{rows} {cols} {start_row} {start_col} {goal_row} {goal_col}'";
    let answer = "found = '{moves}'\nfree_spacing = true\nno_path = '-1'";
    let cells = "wall = '0'\nfloor = '1'\nseparator = ' '";
    shell.write("mine.toml", format!("[input]\n{input}\n{cells}\n[answer]\n{answer}"));
    let gen_and_solve = |flags: &str| {
        let maze = shell.run(&format!("gen {flags}")).ok();
        (shell.feed("solve - --print moves", maze.clone()).ok(), maze)
    };
    let (none, dot) = gen_and_solve("--workload open --size 1");
    let (long, winding) = gen_and_solve("--workload serpentine --size 1501");
    assert!(long.len() > (1 << 20) + 100);
    shell.write("mazes", format!("{dot}{dot}{winding}"));
    shell.write("answers", format!("{none}{none}{long}"));
    assert_eq!(shell.run("verify --judge mine.toml mazes answers").ok(), "3 mazes: 3 ok\n");
}

#[test]
#[cfg(target_os = "linux")]
fn many_long_paths_are_not_all_held_at_once() {
    let shell = Shell::new();
    shell.run("gen --workload serpentine --size 3001 --format ascii --out map").ok();
    shell.write("queries", "0,0,3000,3000\n".repeat(160));
    let solve = "RAYON_NUM_THREADS=2 mazebench solve map --queries queries --print steps";
    assert_eq!(shell.sh(&format!("ulimit -v 700000; {solve}")).ok(), "4506000\n".repeat(160));
}
