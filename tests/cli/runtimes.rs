//! `check`'s verdicts, against the ways in which real runtimes die and limits are set.

use serde_json::Value;

use crate::shell::Shell;

/// One run, on the smallest maze, whose answer is an empty line.
const CHECK: &str = "check --json --count 1 --size 1 --timeout 60";

fn report(shell: &Shell, rest: &str) -> Value {
    let done = shell.run(&format!("{CHECK} {rest}"));
    serde_json::from_str(&done.out).unwrap_or_else(|_| panic!("{done:?}"))
}

fn verdict(shell: &Shell, rest: &str) -> Value {
    report(shell, rest)["verdict"].take()
}

#[test_with::executable(javac)]
#[test]
fn java_overflows_on_any_thread_and_gets_the_stack_that_is_asked_for() {
    let shell = Shell::new();
    shell.write("Deep.java", include_str!("../programs/Deep.java"));
    shell.sh("javac Deep.java").ok();
    let overflow = report(&shell, "-- java Deep main");
    assert_eq!(overflow["verdict"], "stack-overflow");
    assert!(overflow["stack_needed_bytes"].as_u64().unwrap() > 8 << 20, "{overflow}");
    assert!(overflow["notes"][0].as_str().unwrap().contains("our choice"), "{overflow}");
    assert_eq!(verdict(&shell, "-- java Deep worker"), "stack-overflow");
    assert_eq!(verdict(&shell, "--stack 200M -- java Deep main"), "ok");
    assert_eq!(verdict(&shell, "-- java -Xmx16m Deep heap"), "memory");
    shell
        .run(&format!("{CHECK} --stack 200M -- env java Deep main"))
        .fails(2, "does not reach java");
    shell.run(&format!("{CHECK} --stack 2G -- java Deep main")).fails(2, "limit of 1 GiB");
    shell.run(&format!("{CHECK} -- java -Xss2g Deep main")).fails(2, "Could not create");
    shell.run(&format!("{CHECK} -- java Absent")).fails(2, "cannot run");
}

#[test_with::executable(python3)]
#[test]
fn python_overflows_and_crashes_on_a_worker_thread() {
    let shell = Shell::new();
    for (body, expected) in [("work()", "stack-overflow"), ("[][1]", "crash")] {
        let script = "import threading\nprint('partial')\nthreading.Thread(target=work).start()";
        shell.write("deep.py", format!("def work(): {body}\n{script}"));
        assert_eq!(verdict(&shell, "-- python3 deep.py"), expected);
    }
    shell.run(&format!("{CHECK} -- python3 absent.py")).fails(2, "cannot run");
}

#[test_with::executable(python3)]
#[test]
fn pythons_recursion_limit_is_blamed_only_if_raising_it_helps() {
    let shell = Shell::new();
    let check = |script: &str| {
        shell.write("deep.py", format!("import sys\nsys.setrecursionlimit(2000)\n{script}"));
        report(&shell, "-- python3 deep.py")
    };
    let cured = check("def down(n): return n and down(n - 1)\ndown(5000)\nprint()");
    assert!((5000..6000).contains(&cured["recursion_limit_needed"].as_u64().unwrap()), "{cured}");
    // It stands for a limit that nothing raises, which only some versions have.
    let fixed = check("raise RecursionError");
    let detail = fixed["detail"].as_str().unwrap();
    assert!(detail.contains("lru_cache") && !detail.contains("setrecursionlimit"), "{fixed}");
}

#[test]
fn the_recursion_error_of_python_3_14_is_an_overflow_of_the_systems_stack() {
    let shell = Shell::new();
    // It stands for a recursion through C that needs 20 MiB.
    let words = "RecursionError: Stack overflow (used 8156 kB) while calling a Python object";
    let script =
        format!("[ $(ulimit -S -s) -ge 20480 ] || {{ echo '{words}' >&2; exit 1; }}; echo");
    shell.write("deep.sh", script);
    let overflow = report(&shell, "-- sh deep.sh");
    let needed = overflow["stack_needed_bytes"].as_u64().unwrap();
    assert!((20 << 20..25 << 20).contains(&needed), "{overflow}");
    assert_eq!(verdict(&shell, &format!("--stack {needed} -- sh deep.sh")), "ok");
}

#[test]
#[cfg(target_os = "linux")]
fn an_overflow_of_a_threads_own_stack_is_told_from_another_fault_there() {
    let shell = Shell::with_program("threaded");
    shell.write("wrapper.sh", "./threaded deep; exit $?");
    for command in ["./threaded deep", "./threaded wide", "sh wrapper.sh"] {
        let overflow = report(&shell, &format!("-- {command}"));
        assert_eq!(overflow["verdict"], "stack-overflow", "{command}");
        assert!(overflow["detail"].as_str().unwrap().contains("Raise that size"), "{overflow}");
    }
    assert_eq!(verdict(&shell, "-- ./threaded null"), "crash");
}

#[test_with::executable(node)]
#[test]
fn node_runs_out_of_heap_and_gets_the_stack_that_is_asked_for() {
    let shell = Shell::new();
    shell.write("deep.js", "const down = n => n && 1 + down(n - 1); down(200000); console.log()");
    shell.write("hog.js", "for (const all = []; ; ) all.push(new Array(1000).fill(1.5))");
    assert_eq!(verdict(&shell, "-- node deep.js"), "stack-overflow");
    assert_eq!(verdict(&shell, "--stack 64M -- node deep.js"), "ok");
    assert_eq!(verdict(&shell, "-- node --max-old-space-size=16 hog.js"), "memory");
}

#[test]
fn a_sanitizers_summary_is_part_of_the_verdict() {
    let shell = Shell::new();
    shell.write("report.sh", "echo 'SUMMARY: AddressSanitizer: heap-buffer-overflow' >&2; exit 1");
    let failure = report(&shell, "-- sh report.sh");
    assert!(failure["detail"].as_str().unwrap().contains("heap-buffer-overflow"), "{failure}");
}

#[test]
fn a_low_hard_limit_is_named() {
    let shell = Shell::with_program("solver");
    let under_limit = |rest: &str| shell.sh(&format!("ulimit -s 4096; mazebench {CHECK} {rest}"));
    under_limit("--stack 16M -- ./solver endpoints").fails(2, "hard limit of 4 MiB");
    let failure = under_limit("-- ./solver endpoints no-base-case").fails(1, "hard limit").json(1);
    assert!(failure["detail"].as_str().unwrap().contains("may be a stack overflow"), "{failure}");
}

#[test]
#[cfg(target_os = "linux")]
fn the_replay_has_the_same_limits_and_the_same_kind_of_input() {
    let shell = Shell::new();
    shell.write("odd.toml", "[input]\nheader = '{side}'\nfloor = '%'\nstart = \"'\"\ngoal = '\\'\n[answer]\nno_path = '-1'");
    shell.write("look.sh", "ulimit -S -s; ulimit -H -s; test -f /dev/stdin && cat");
    let failure = shell.run("check --json --judge odd.toml --stack 1M -- sh look.sh").json(1);
    assert!(failure["actual"].as_str().unwrap().ends_with(failure["input"].as_str().unwrap()));
    assert_eq!(shell.sh(failure["replay"].as_str().unwrap()).ok(), failure["actual"]);
}

#[test]
#[cfg(target_os = "linux")]
fn memory_that_a_forked_child_shares_counts_once() {
    let shell = Shell::with_program("solver");
    let passed = shell.run(&format!("{CHECK} --memory 150M -- ./solver endpoints share")).json(0);
    assert!((100 << 20..150 << 20).contains(&passed["most_memory_bytes"].as_u64().unwrap()));
    assert_eq!(verdict(&shell, "--memory 80M -- ./solver endpoints share"), "memory");
}
