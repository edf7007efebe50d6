//! `check`, on a small C program with planted faults.

use std::{fs, process::Command};

use serde_json::Value;

use crate::shell::{MAZEBENCH, Shell};

fn shell() -> Shell {
    Shell::with_program("solver")
}

fn failure(shell: &Shell, flags: &str, arguments: &str) -> Value {
    shell.run(&format!("check --json {flags} -- ./solver {arguments}")).json(1)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

#[test]
fn correct_programs_pass() {
    let shell = shell();
    for line in [
        "--exact -- ./solver endpoints",
        "--exact --format corners -- ./solver corners",
        "--solvable -- ./solver endpoints stray-move",
    ] {
        let checked = shell.run(&format!("check --json --count 120 {line}")).json(0);
        assert_eq!((&checked["verdict"], &checked["runs"]), (&"ok".into(), &120.into()));
    }
    for flags in [
        "--format ascii --print yesno",
        "--format matrix --print steps",
        "--format movingai --print json",
        "--print coords --order LURD",
    ] {
        shell
            .run(&format!(
                "check --exact --count 60 --size 9x70 {flags} -- {MAZEBENCH} solve {flags}"
            ))
            .ok();
    }
}

#[test]
fn another_tie_break_or_trailing_space_fails_only_if_exact() {
    let shell = shell();
    for (fault, verdict) in [("other-order", "tie-break"), ("trailing-space", "bad-output")] {
        shell.run(&format!("check --count 100 -- ./solver endpoints {fault}")).ok();
        assert_eq!(failure(&shell, "--exact", &format!("endpoints {fault}"))["verdict"], verdict);
    }
}

#[test]
fn each_fault_gets_its_verdict_and_a_smallest_input() {
    let shell = shell();
    for (fault, flags, verdict, most_cells) in [
        ("through-walls", "--solvable", "illegal-path", 6),
        ("stack-for-queue", "", "not-shortest", 12),
        ("give-up", "", "missed-path", 4),
        ("stray-move", "", "false-path", 4),
        ("chatty", "", "bad-output", 1),
        ("flood", "", "bad-output", 1),
        ("null", "", "crash", 3),
        ("hang", "--timeout 0.3", "timeout", 1),
        ("hog", "--memory 64M", "memory", 1),
    ] {
        let failure = failure(&shell, flags, &format!("endpoints {fault}"));
        let cells = text(&failure["input"]).split_whitespace().count() - 6;
        assert!(
            failure["verdict"] == verdict && cells <= most_cells && failure["minimal"] == true,
            "{fault}: {failure}"
        );
    }
}

#[test]
fn a_dirty_queue_is_shrunk_to_two_small_cases() {
    let shell = shell();
    for seed in 1..=4 {
        let failure =
            failure(&shell, &format!("--format corners --seed {seed}"), "corners dirty-queue");
        let pictures =
            shell.feed("solve --format corners --print picture", text(&failure["input"])).ok();
        let (answers, rows): (Vec<&str>, Vec<&str>) =
            pictures.lines().partition(|line| line.contains("move") || *line == "no path");
        assert!(answers.len() == 2 && rows.concat().chars().count() <= 20, "{failure}");
    }
    shell.run("check --format corners --cases 1 --count 100 -- ./solver corners dirty-queue").ok();
}

#[test]
fn a_ring_of_400_is_caught_by_a_wide_frontier() {
    let shell = shell();
    let centred = failure(&shell, "--shrink-time 0.5 --count 60", "endpoints ring-400");
    assert_eq!(centred["verdict"], "missed-path", "{centred}");
    assert!(text(&centred["notes"][0]).contains("A fixed queue is the likely cause"), "{centred}");
    let led = failure(
        &shell,
        "--shrink-time 0.5 --format corners --cases 1 --count 70",
        "corners ring-400",
    );
    assert_eq!(led["verdict"], "missed-path", "{led}");
    // It is the ring that fails on this input, and nothing else in the program.
    shell.write("shrunk", text(&led["input"]));
    assert_eq!(shell.sh("./solver corners < shrunk").ok(), text(&led["expected"]));
}

#[test]
fn recursion_is_told_from_runaway_recursion_and_its_need_is_found() {
    let shell = shell();
    let deep = failure(
        &shell,
        "--shrink-time 0.5 --count 40 --stack 64K --workload serpentine,staircase",
        "endpoints recursive",
    );
    assert_eq!(deep["verdict"], "stack-overflow");
    let replay = |command: &str| {
        Command::new("sh")
            .args(["-c", command])
            .current_dir(shell.path("."))
            .output()
            .unwrap()
            .status
            .success()
    };
    let enough = format!("ulimit -S -s {}", deep["stack_needed_bytes"].as_u64().unwrap() / 1024);
    assert!(
        !replay(text(&deep["replay"]))
            && replay(&text(&deep["replay"]).replace("ulimit -S -s 64", &enough))
    );
    // What it names serves the largest input too, and not just the shrunk one. It is not far over.
    let needed = deep["stack_needed_bytes"].as_u64().unwrap();
    assert!(text(&deep["detail"]).ends_with(&format!("100x100 need --stack {}K", needed >> 10)));
    let with_stack = |stack: u64| {
        let flags = format!("--count 2 --shrink-time 0.1 --workload staircase --stack {stack}");
        shell.run(&format!("check --json {flags} -- ./solver endpoints recursive"))
    };
    assert_eq!(with_stack(needed).json(0)["verdict"], "ok");
    assert_eq!(with_stack(needed * 2 / 3).json(1)["verdict"], "stack-overflow");

    let runaway = failure(&shell, "--shrink-time 0.5 --count 40", "endpoints no-base-case");
    assert!(
        runaway["verdict"] == "stack-overflow"
            && text(&runaway["detail"]).contains("runaway recursion"),
        "{runaway}"
    );
}

#[test]
fn a_drawn_maze_always_has_both_its_ends() {
    let failure = Shell::new().run("check --format ascii --json -- false").json(1);
    assert_eq!(
        (text(&failure["verdict"]), text(&failure["input"]).matches(['A', 'B']).count()),
        ("crash", 2)
    );
}

#[test]
fn a_failure_is_shown_and_saved() {
    let shell = shell();
    let shown = shell.run("check --save kept -- ./solver endpoints chatty").fails(1, "").out;
    for part in ["bad-output", "Case 1: 1x1", "Enter the maze:", "debugging", "< kept/input.txt"] {
        assert!(shown.contains(part), "{part}: {shown}");
    }
    assert_eq!(
        (shell.read("kept/input.txt").as_str(), shell.read("kept/expected.txt").as_str()),
        ("1 1 0 0 0 0\n1\n", "\n")
    );
}

#[test]
fn a_program_that_cannot_run_is_bad_usage() {
    let shell = shell();
    shell.run("check -- ./absent").fails(2, "cannot run ./absent");
    shell.run("check -- solver").fails(2, "put ./ before");
    shell.run("check --format ascii --cases 2 -- ./solver").fails(2, "only one maze");
}

#[cfg(target_os = "linux")]
fn solvers_running(shell: &Shell) -> usize {
    let solver = shell.path("solver").canonicalize().unwrap();
    fs::read_dir("/proc")
        .unwrap()
        .flatten()
        .filter(|process| process.path().join("exe").read_link().is_ok_and(|exe| exe == solver))
        .count()
}

#[test]
#[cfg(target_os = "linux")]
fn no_process_is_left_behind_by_a_check_or_by_ctrl_c() {
    let shell = shell();
    shell.run("check --count 20 -- ./solver endpoints leave-children").ok();
    assert_eq!(solvers_running(&shell), 0);

    let mut check = shell
        .command("check --timeout 100 -- sh -c")
        .arg("setsid ./solver endpoints hang & ./solver endpoints hang")
        .spawn()
        .unwrap();
    while solvers_running(&shell) < 2 {
        assert!(check.try_wait().unwrap().is_none());
    }
    rustix::process::kill_process(
        rustix::process::Pid::from_child(&check),
        rustix::process::Signal::INT,
    )
    .unwrap();
    assert_eq!((check.wait().unwrap().code(), solvers_running(&shell)), (Some(130), 0));
}
