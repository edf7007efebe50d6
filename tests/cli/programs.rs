//! `run --program`, `new` and `serve`.

use serde_json::{Value, json};

use crate::shell::Shell;

const MAZES: &str = "--workload random --size 20x30 --ends random --count 40 --order RULD";

/// A starter in the folder `mine`, whose search begins with `code`.
fn starter(language: &str, code: &str) -> Shell {
    let (file, line) = match language {
        "c" => ("bfs.c", "    int rows = maze->rows"),
        "cpp" => ("bfs.cpp", "    auto index ="),
        "rust" => ("bfs.rs", "    let index ="),
        "python" => ("bfs.py", "    rows, cols ="),
        _ => ("Bfs.java", "        int rows ="),
    };
    let (shell, file) = (Shell::new(), format!("mine/{file}"));
    shell.run(&format!("new {language} mine")).ok();
    assert!(shell.read(&file).contains(line));
    shell.write(&file, shell.read(&file).replace(line, &format!("    {code}\n{line}")));
    shell
}

fn row<'a>(record: &'a Value, solver: &str) -> &'a Value {
    record["results"].as_array().unwrap().iter().find(|row| row["solver"] == solver).expect(solver)
}

/// The failure of `mine`, once it is seen that the others finished and that the record opens.
fn failure(shell: &Shell, line: &str) -> (Value, String) {
    let done = shell.sh(&format!("{line} --json --out saved.json"));
    let (err, record) = (done.err.clone(), done.json(1));
    assert!(row(&record, "vecdeque")["mismatches"] == 0 && row(&record, "mine")["speed"].is_null());
    for form in ["table", "html", "csv"] {
        let failure = row(&record, "mine")["failure"].as_str().unwrap_or_default();
        assert!(shell.run(&format!("report saved.json --as {form}")).ok().contains(failure));
    }
    (row(&record, "mine").clone(), err)
}

/// A starter races in two commands, and is not broken by the stray output of `print`.
fn races_despite(language: &str, print: &str) {
    let shell = starter(language, print);
    let done = shell.sh(&format!(r#"mv mine "my c++'s"; "my c++'s/race" {MAZES} --json"#));
    assert!(done.err.contains("stray") && !done.err.contains("error"), "{done:?}");
    let record = done.json(0);
    let (mine, vecdeque) = (row(&record, "my c++'s"), row(&record, "vecdeque"));
    assert!(mine["digest"] == vecdeque["digest"] && mine["speed_low"].is_f64(), "{mine}");
    let commands = mine["commands"].as_array().unwrap().len();
    assert!(mine["placements"] == commands.min(14), "{mine}");
    assert_eq!(commands >= 4, ["c", "cpp", "rust"].contains(&language));
}

#[test]
fn copies_that_the_linker_did_not_move_are_one_placement() {
    let shell = Shell::new();
    shell.run("new c mine").ok();
    // This compiler leaves the padding out, which moves the search no more than putting it last would.
    shell.write(
        "cc",
        "#!/bin/sh\ncase $* in *padding.o?p*) exec cc -o \"$4\" \"$6\" ;; esac\nexec cc \"$@\"\n",
    );
    let done = shell.sh(&format!("chmod +x cc; CC=$PWD/cc mine/race {MAZES}"));
    assert!(done.ok().contains("One placement only: mine"));
}

#[test]
fn the_c_starter_races() {
    races_despite("c", r#"static int said; if (!said++) printf("stray\n");"#);
}

#[test_with::executable("c++")]
#[test]
fn the_cpp_starter_races() {
    races_despite("cpp", r#"static int said; if (!said++) std::cout << "stray" << std::endl;"#);
}

#[test]
fn the_rust_starter_races() {
    let once = "static ONCE: std::sync::Once = std::sync::Once::new();";
    races_despite("rust", &format!(r#"{once} ONCE.call_once(|| println!("stray"));"#));
}

#[test_with::executable(python3)]
#[test]
fn the_python_starter_races() {
    races_despite("python", r#"start[0] == 3 and print("stray")"#);
}

#[test_with::executable(javac)]
#[test]
fn the_java_starter_races() {
    races_despite("java", r#"if (start[0] == 3) System.out.println("stray");"#);
}

/// A folder whose `build` is this script.
fn folder(shell: &Shell, name: &str, script: &str) {
    std::fs::create_dir(shell.path(name)).unwrap();
    shell.write("script", format!("#!/bin/sh\n{script}\n"));
    // Another process writes it, as a file that this one holds open cannot be run.
    shell.sh(&format!("install script '{name}/build'")).ok();
}

#[test]
fn folders_race_each_other_and_nothing_else() {
    let shell = Shell::new();
    folder(
        &shell,
        "my queue",
        "echo built >&2; echo 'exec mazebench serve auto' > go; echo sh go; echo sh ./go; echo sh go",
    );
    folder(&shell, "ring", "echo mazebench serve ring");
    let done =
        shell.sh(&format!("mazebench run {MAZES} --dir 'my queue' --dir ring/ --out r.json"));
    let lead = done.out.lines().find(|line| line.starts_with("Fastest:")).unwrap();
    assert!(done.err.contains("built") && lead.contains("my queue") && lead.contains("ring"));
    assert!(!done.ok().contains("One placement"));

    let record: Value = shell.read("r.json").parse().unwrap();
    let facts =
        |row: &Value| json!([row["solver"], row["baseline"], row["placements"], row["commands"]]);
    assert_eq!(
        record["results"].as_array().unwrap().iter().map(facts).collect::<Value>(),
        json!([
            ["my queue", "my queue", 2, ["sh go", "sh ./go"]],
            ["ring", "my queue", 14, ["mazebench serve ring"]],
        ])
    );
}

#[test]
fn a_build_that_fails_or_gives_no_command_is_bad_usage() {
    for (script, saying) in [
        (
            "echo mazebench serve ring; echo no such file >&2; exit 3",
            "no such file\nerror: my dir/build: it failed",
        ),
        ("echo", "printed nothing"),
        ("echo \"'open\"", "open quote"),
        ("exec yes", "limit of 64"),
        ("echo ./missing", "cannot run ./missing"),
    ] {
        let shell = Shell::new();
        folder(&shell, "my dir", script);
        shell.sh("mazebench run --dir 'my dir'").fails(2, saying);
    }
    let shell = Shell::new();
    folder(&shell, "stuck", "sleep 600 & sleep 600");
    shell.run("run --dir stuck --build-timeout 0.2").fails(2, "stopped after 200ms");
    Shell::new().run("run --dir .").fails(2, "no script ./build");
    Shell::new().run("run --dir nowhere").fails(2, "not a folder");
}

#[test]
fn the_race_script_of_the_last_release_still_works() {
    let shell = Shell::new();
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/starter-c");
    let record = shell.sh(&format!("cp -R '{folder}' mine; mine/race {MAZES} --json")).json(0);
    assert_eq!(row(&record, "mine")["digest"], row(&record, "vecdeque")["digest"]);
}

#[test]
fn a_program_that_sends_microseconds_gets_no_speed_even_on_tiny_mazes() {
    let shell = starter("c", "");
    let (driver, time) = (shell.read("mine/driver.c"), "driver_now() - began");
    shell.write("mine/driver.c", driver.replace(time, &format!("({time}) / 1000")));
    for size in [3, 100] {
        let (row, err) = failure(&shell, &format!("mine/race --workload open --size {size}"));
        assert!(row["failure"] == "bad-output" && err.contains("in nanoseconds"), "{err}");
    }
}

#[test]
fn new_leaves_a_folder_in_use_alone() {
    let shell = Shell::new();
    shell.write("bfs.c", "my work");
    shell.run("new c .").fails(2, "not empty");
    assert_eq!(shell.read("bfs.c"), "my work");
}

#[test]
fn a_failure_is_named_and_pinned_to_its_maze() {
    // Only maze 17 has these ends.
    let culprit =
        Shell::new().run("gen --workload random --size 20x30 --ends random --first 17").ok();
    let ends: Vec<&str> = culprit.split_whitespace().skip(2).take(3).collect();
    let is_it = format!(
        "maze->start_row == {} && maze->start_col == {} && maze->goal_row == {}",
        ends[0], ends[1], ends[2]
    );
    for (code, wanted) in [
        ("abort();", "crash"),
        ("int raise(int); raise(11);", "crash"),
        ("exit(0);", "crash"),
        (
            "volatile char big[64 << 20]; for (int i = sizeof big; i > 0; i -= 512) big[i - 1] = 1;",
            "stack-overflow",
        ),
        ("for (;;) pause();", "timeout"),
        (
            "if (!fork()) { setsid(); execlp(\"sleep\", \"sleep\", \"777\", NULL); } abort();",
            "crash",
        ),
    ] {
        let shell = starter("c", &format!("void planted(void); if ({is_it}) planted();"));
        let planted = format!("__attribute__((noinline)) void planted(void) {{ {code} }}\n");
        shell.write("mine/bfs.c", shell.read("mine/bfs.c") + &planted);
        let (row, err) =
            failure(&shell, &format!("ulimit -Ss 8192; mine/race {MAZES} --timeout 2"));
        assert_eq!((&row["failure"], &row["failure_index"]), (&wanted.into(), &17.into()), "{err}");
        let write = err.split("write the maze with: ").nth(1).unwrap().lines().next().unwrap();
        assert_eq!(shell.sh(write).ok(), culprit);
    }
    assert_eq!(Shell::new().sh("grep -lsx '777' /proc/[0-9]*/cmdline -z").out, "");
}

#[test_with::executable(python3)]
#[test]
fn python_that_runs_out_of_stack_is_called_so() {
    let shell = starter("python", "solve(grid, start, goal, order)");
    assert_eq!(failure(&shell, &format!("mine/race {MAZES}")).0["failure"], "stack-overflow");
}

#[test_with::executable(javac)]
#[test]
fn java_that_runs_out_of_stack_is_called_so() {
    let shell = starter("java", "if (open.length > 0) solve(open, start, goal, order);");
    assert_eq!(failure(&shell, &format!("mine/race {MAZES}")).0["failure"], "stack-overflow");
}

#[test]
fn a_wrong_answer_comes_with_a_command_that_reproduces_it() {
    let shell = starter("c", "if (maze->start_row > 15) return -1;");
    let (row, err) = failure(&shell, &format!("mine/race {MAZES}"));
    assert!(row["first_mismatch"]["fault"] == "missed-path" && row["failure"].is_null());
    shell.sh(err.split("reproduce with: ").nth(1).unwrap()).fails(1, "failed on 1 of 1");
}

#[test]
fn a_program_that_breaks_the_protocol_gets_a_named_failure() {
    for (script, wanted, saying) in [
        ("echo hello", "bad-output", "mazebench 1 canonical"),
        ("exit 3", "crash", "before its greeting"),
        ("exec sleep 60", "timeout", "flush"),
        ("echo mazebench 1 any; exec sleep 60", "timeout", "flush"),
        ("mazebench serve auto | sed ''", "timeout", "flush"),
        ("echo mazebench 1 any; exec yes", "bad-output", "y"),
        ("exec cat /dev/zero", "bad-output", "far longer"),
        (
            "mazebench serve auto | while read -r l; do case $l in [0-9]*) l=9${l}000000;; esac; echo \"$l\"; done",
            "bad-output",
            "claimed",
        ),
    ] {
        let shell = Shell::new();
        shell.write("mine.sh", script);
        let (row, err) = failure(
            &shell,
            &format!("mazebench run {MAZES} --program 'mine=sh mine.sh' --timeout 1"),
        );
        assert!(
            row["failure"] == wanted && row["failure_index"].is_null() && err.contains(saying),
            "{script}: {err}"
        );
    }
}

#[test]
fn a_program_that_cannot_be_started_is_bad_usage() {
    let shell = Shell::new();
    shell.run("run --program mine=./missing").fails(2, "cannot run ./missing");
    shell.run("run --program ./mine").fails(2, "NAME=COMMAND");
    shell.run("run --program mine='open").fails(2, "open quote");
}

#[test]
fn serve_speaks_the_protocol_and_refuses_what_is_not_it() {
    let shell = Shell::new();
    let mazes = "load 3 RLDU\n2 2 0 0 1 1\n11\n11\n1 3 0 0 0 2\n101\n1 1 0 0 0 0\n1\n";
    let replies = shell.feed("serve ring", format!("{mazes}solve 0 3\n")).ok();
    let mut lines: Vec<&str> = replies.lines().collect();
    assert!(lines.remove(2).parse::<u64>().is_ok());
    assert_eq!(lines, ["mazebench 1 canonical", "ready", "RD", "NO FOUND", ""]);
    for (requests, saying) in [
        (format!("{mazes}solve 2 2\n"), "not loaded"),
        (mazes.replace("101", "1x1"), "digits"),
        ("load 1 UDLR\n99999999 9 0 0 0 0\n".to_owned(), "limit"),
        ("hello\n".to_owned(), "expected `load"),
    ] {
        shell.feed("serve ring", requests).fails(2, saying);
    }
}

#[test]
fn the_paired_gate_fails_the_slower_of_two_programs_and_only_that() {
    // On open ground `auto` is tens of times faster than a queue, whatever the machine is doing.
    let gate = |old: &str, new: &str| {
        let programs =
            format!("--program 'old=mazebench serve {old}' --program 'new=mazebench serve {new}'");
        Shell::new().sh(&format!(
            "mazebench run --workload sparse --size 30 --count 100 {programs} --baseline old --fail-above 5"
        ))
    };
    assert!(!gate("auto", "ring").fails(1, "new is").err.contains("vecdeque is"));
    gate("ring", "auto").ok();
}

#[test]
fn a_gate_judges_every_folder_and_will_not_guess_its_baseline() {
    let shell = Shell::new();
    folder(&shell, "old", "echo mazebench serve auto");
    folder(&shell, "slow ", "echo mazebench serve reference");
    let gate = |entrants: &str| {
        shell.sh(&format!("mazebench run --workload open --count 20 --fail-above 5 {entrants}"))
    };
    gate("--dir old --dir old --dir 'slow '").fails(1, "slow is").fails(1, "old#2");
    gate("--program old=true --program new=true").fails(2, "--baseline");
    gate("--dir old --solver ring").fails(2, "--baseline");
}

#[test]
#[cfg(target_os = "linux")]
fn no_process_outlives_an_interrupted_race() {
    let shell = Shell::new();
    shell.write(
        "mine.sh",
        "sleep 600 & echo $! >> pids; echo $$ >> pids; exec mazebench serve ring",
    );
    let race =
        "mazebench run --size 9 --count 1000000000000 --program 'mine=sh mine.sh' > /dev/null";
    let wait = "until [ $(cat pids | wc -l) -ge 4 ]; do sleep 0.05; done";
    let done = shell.sh(&format!(": > pids; {race} & {wait}; kill -INT $!; wait $!"));
    assert_eq!(done.code, 130, "{done:?}");
    assert!(
        shell.read("pids").lines().all(|pid| !std::path::Path::new("/proc").join(pid).exists())
    );
}
