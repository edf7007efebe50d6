//! Nothing is lost: not a run to a signal, nor a file to `--out`.

use std::{
    fs,
    process::{Child, Stdio},
    thread,
    time::Duration,
};

use rustix::process::{Pid, Signal, kill_process};

use crate::shell::Shell;

const QUICK: &str = "run --workload prim --size 9 --count 20 --solver ring";
const ENDLESS: &str =
    "run --workload prim --size 9 --count 1000000000000 --solver ring --shard 1/1";

/// Waits until the child is catching SIGTERM, which shows that its race is under way.
#[cfg(target_os = "linux")]
fn under_way(child: Child) -> Child {
    let is_catching = || {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
        u64::from_str_radix(caught.trim(), 16).unwrap() >> (Signal::TERM.as_raw() - 1) & 1 == 1
    };
    while !is_catching() {
        thread::sleep(Duration::from_millis(5));
    }
    child
}

#[test]
#[cfg(target_os = "linux")]
fn a_signal_prints_and_saves_what_finished_and_it_is_not_taken_for_whole() {
    for signal in [Signal::INT, Signal::TERM] {
        let shell = Shell::new();
        let mut run = shell.command(&format!("{ENDLESS} --out part.json"));
        let child = under_way(run.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
        kill_process(Pid::from_child(&child), signal).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(128 + signal.as_raw()));
        assert!(String::from_utf8_lossy(&output.stdout).contains("INTERRUPTED"));

        let record = mazebench::race::Record::open(shell.path("part.json")).unwrap();
        assert!(record.interrupted && record.is_verified() && record.results[1].mazes > 0);
        shell.run("merge part.json").fails(2, "interrupted");
        shell.run("compare part.json part.json").fails(0, "interrupted");
        shell.run("compare part.json part.json --fail-above 5").fails(2, "interrupted");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_signal_does_not_wait_for_a_long_maze_and_keeps_the_races_before_it() {
    // Waiting for the second size would take minutes, and would end with both in the record.
    let shell = Shell::new();
    let mut run =
        shell.command("run --workload open --size 9,16384 --count 1 --solver ring --out part.json");
    let mut child = under_way(run.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    let record = mazebench::race::Record::open(shell.path("part.json")).unwrap();
    assert!(record.interrupted && record.results.iter().all(|row| row.rows == 9));
}

#[test]
#[cfg(target_os = "linux")]
fn a_hangup_stays_ignored_under_nohup() {
    let shell = Shell::new();
    let mut run = shell.script(&format!("exec nohup mazebench {ENDLESS} >/dev/null 2>&1"));
    let mut child = under_way(run.spawn().unwrap());
    for signal in [Signal::HUP, Signal::TERM] {
        kill_process(Pid::from_child(&child), signal).unwrap();
        thread::sleep(Duration::from_millis(20));
    }
    assert_eq!(child.wait().unwrap().code(), Some(143));
}

#[test]
#[cfg(target_os = "linux")]
fn a_run_that_is_killed_leaves_the_old_file_and_nothing_else() {
    let shell = Shell::new();
    shell.write("old.json", "old");
    let mut child = under_way(shell.command(&format!("{ENDLESS} --out old.json")).spawn().unwrap());
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(
        (&*shell.read("old.json"), fs::read_dir(shell.path(".")).unwrap().count()),
        ("old", 1)
    );
}

#[test]
fn no_output_replaces_an_input_by_any_name() {
    let shell = Shell::new();
    shell.write("m.svg", "S.G\n");
    shell
        .sh(&format!("ln m.svg hard; ln -s m.svg soft; mazebench {QUICK} --shard 1/1 --out r.json"))
        .ok();
    let record = shell.read("r.json");
    for line in [
        "run --input m.svg --out m.svg",
        "run --input m.svg --out hard",
        "run --input soft --out ./m.svg",
        "run --input - --out m.svg < m.svg",
        "run --input r.json --scen m.svg --out m.svg",
        "solve m.svg --image m.svg",
        "merge r.json --out r.json",
        "compare r.json r.json --out r.json",
    ] {
        shell.sh(&format!("mazebench {line}")).fails(2, "being read");
    }
    assert_eq!((&*shell.read("m.svg"), shell.read("r.json")), ("S.G\n", record));
}

#[test]
fn two_outputs_cannot_be_one_file_by_any_name() {
    let shell = Shell::new();
    shell.sh("echo S.G > maze; mkdir folder; ln -s x.png link").ok();
    for line in [
        "gen --out link --image x.png",
        "gen --out link --image folder/../x.png",
        "check --save folder --save-judge folder/actual.txt -- true",
        "gen --image y.png > y.png",
        "solve maze --image y.png > y.png",
    ] {
        shell.sh(&format!("mazebench {line}")).fails(2, "are one file");
    }
    assert!(!shell.path("x.png").exists());
    shell.sh("cp maze folder/input.txt; cp maze folder/expected.txt").ok();
    shell
        .run("check --sample folder/input.txt folder/expected.txt --save folder -- true")
        .fails(2, "being read");
}

#[test]
fn a_log_is_added_to() {
    let shell = Shell::new();
    for redirection in
        ["/dev/stdout >> log", "log >> log", "/dev/stderr 2>> log", "/dev/fd/3 3>> log"]
    {
        shell.sh(&format!("echo earlier > log; mazebench {QUICK} --out {redirection}")).ok();
        assert!(
            shell.read("log").starts_with("earlier\n") && shell.read("log").contains("{\"format\""),
            "{redirection}"
        );
    }
    shell.sh(&format!("mazebench {QUICK} --out /dev/stdout > log")).ok();
    assert!(shell.read("log").starts_with("{\"format\"") && shell.read("log").contains("verified"));
}

#[test]
fn a_named_pipe_is_written_to_or_refused() {
    let shell = Shell::new();
    shell
        .sh(&format!("mkfifo pipe; cat pipe > got.json & mazebench {QUICK} --out pipe && wait"))
        .ok();
    shell.run("report got.json").ok();
    shell.run(&format!("{QUICK} --out pipe")).fails(2, "nothing is reading");
}

#[test]
fn a_link_stays_a_link() {
    let shell = Shell::new();
    shell.sh(&format!("ln -s new.json link; ln -s loop loop; mazebench {QUICK} --out link")).ok();
    assert!(shell.path("link").is_symlink() && shell.read("new.json").starts_with('{'));
    shell.run(&format!("{QUICK} --out loop")).fails(2, "circle");
}

#[test]
#[cfg(target_os = "linux")]
fn a_command_that_is_killed_while_it_writes_leaves_no_draft() {
    let shell = Shell::new();
    shell.write("old.txt", "old");
    let killed = shell.sh("(ulimit -f 1; exec mazebench gen --count 9 --out old.txt); ls -A");
    assert_eq!((&*killed.ok(), &*shell.read("old.txt")), ("old.txt\n", "old"));
}
