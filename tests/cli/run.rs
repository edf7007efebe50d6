//! `run` and `list`.

use crate::shell::Shell;

#[test]
fn the_table_is_ranked_verified_and_fits_100_columns() {
    let done = Shell::new().run("run --size 20 --count 200 --solver all");
    assert_eq!(done.err.contains("debug build"), env!("MAZEBENCH_PROFILE") == "debug");
    let table = done.ok();
    assert!(table.lines().skip(1).all(|line| line.chars().count() <= 100), "{table}");
    assert_eq!(
        table.lines().filter(|line| line.ends_with("  200")).count(),
        3 * mazebench::solvers::Entrant::distinct().len()
    );
    assert!(table.contains("vs vecdeque") && table.contains("backtracker 20x20"));
}

#[test]
fn the_record_has_its_documented_fields_and_the_spelling_given() {
    let shell = Shell::new();
    let line = "run --workload sparse --workload random:density=.1 --size 9x70 --count 30 --threads 1,2 --solver ring:capacity=99";
    let record = shell
        .run(&format!(
            "{line} --seed 7 --ends random --order rldu --isa baseline --json --out run.json"
        ))
        .json(0);
    assert_eq!(record, shell.read("run.json").parse::<serde_json::Value>().unwrap());
    assert_eq!((&record["format"], &record["machine"]["isa"]), (&3.into(), &"baseline".into()));
    assert_eq!(
        (&record["config"]["seed"], &record["config"]["order"]),
        (&7.into(), &"RLDU".into())
    );
    let rows = record["results"].as_array().unwrap();
    assert_eq!(
        (rows.len(), &rows[7]["workload"], &rows[7]["solver"]),
        (8, &"random:density=.1".into(), &"ring:capacity=99".into())
    );
    for row in rows {
        assert_eq!([&row["rows"], &row["cols"], &row["mazes"], &row["mismatches"]], [9, 70, 30, 0]);
        assert!(row["digest"] == rows[0]["digest"] && row["mazes_per_second"].as_f64() > Some(0.0));
    }
}

#[test]
fn a_failure_comes_with_a_command_that_reproduces_it() {
    let shell = Shell::new();
    let first = shell
        .run("run --workload random --size 30 --count 50 --ends random --solver ring:capacity=35")
        .fails(1, "ring:capacity=N");
    let again = shell
        .sh(first.err.split("reproduce with: ").nth(1).unwrap().lines().next().unwrap())
        .fails(1, "1 of 1");
    let mismatch = |err: &str| err.split("first with").nth(1).unwrap().to_owned();
    assert_eq!(mismatch(&first.err), mismatch(&again.err));
    assert!(first.err.contains("expected:") && first.out.contains("WRONG"));
}

#[test]
fn bad_flags_get_a_clear_error() {
    let shell = Shell::new();
    for (flags, saying) in [
        ("--size 0", "no cells"),
        ("--size 16385x16384", "limit of 268435456"),
        ("--size 1x1048577", "limit of 1048576"),
        ("--workload random:density=2", "from 0 to 1"),
        ("--workload maze", "kruskal"),
        ("--workload open:min-steps=4 --size 2", "no path there is so long"),
        ("--workload kruskal,random:density=0.9:solvable", "no solvable"),
        ("--solver quick", "wavefront"),
        ("--order UDL", "move order"),
        ("--isa mmx", "baseline"),
        (if cfg!(target_arch = "aarch64") { "--isa avx2" } else { "--isa neon" }, "lacks"),
        ("--threads 0", "at least 1"),
        ("--count 0", "--count"),
        ("--solver ring --baseline auto", "not in the race"),
        ("--precision 0", "above 0%"),
        ("--max-time 5", "--precision"),
        ("--fail-above 5", "name them"),
        ("--shard 1/99999999999", "limit of 16777216"),
        ("--first 18446744073709551615", "limit"),
        ("--shard 3/2", "K from 1 to N"),
        ("--shard 1/9 --count 3", "cannot be split"),
        ("--scen x.scen", "--input"),
        ("--count 1000000000000 --out no/such/folder.json", "cannot write"),
        ("--count 1000000000000 --out .", "cannot write"),
    ] {
        assert_eq!(shell.run(&format!("run {flags}")).fails(2, saying).out, "");
    }
}

#[test]
fn all_skips_a_workload_that_cannot_be_drawn() {
    let done = Shell::new()
        .run("run --workload all --size 1x300 --count 2 --solver auto --json")
        .fails(0, "skipped: critical");
    assert_eq!(
        done.json(0)["results"].as_array().unwrap().len(),
        (mazebench::generators::Workload::all().len() - 1) * 2
    );
}

#[test]
fn a_file_of_generated_mazes_gives_the_same_digest_as_generating_them() {
    let shell = Shell::new();
    let mazes = "--workload caves --size 20x90 --count 40 --ends random";
    let text = shell.run(&format!("gen {mazes}")).ok();
    shell.write("mine.txt", &text);
    let generated = shell.run(&format!("run {mazes} --json")).json(0);
    let (read, piped) = (
        shell.run("run --input mine.txt --json").json(0),
        shell.feed("run --input - --json", text).json(0),
    );
    assert_eq!(
        (&read["results"][1]["workload"], &read["results"][1]["cols"]),
        (&"mine.txt".into(), &90.into())
    );
    for record in [read, piped] {
        assert_eq!(record["results"][1]["digest"], generated["results"][1]["digest"]);
    }
}

#[test]
fn list_shows_the_registries() {
    let list = Shell::new().run("list").ok();
    for name in ["wavefront", "levels+stamps", "htree", "density", "movingai", "baseline"] {
        assert!(list.contains(name), "{name}");
    }
}

#[test]
fn speeds_and_explanations_are_in_the_record() {
    let line = "run --workload kruskal --size 21 --count 60 --solver ring,ring,auto --baseline ring --explain";
    let record = Shell::new().run(&format!("{line} --json")).json(0);
    let (ring, twin, auto) = (&record["results"][1], &record["results"][2], &record["results"][3]);
    assert_eq!([&twin["solver"], &twin["baseline"], &twin["queue"]], ["ring#2", "ring", "ring"]);
    let number = |row: &serde_json::Value, field: &str| row[field].as_f64().expect(field);
    assert_eq!(number(twin, "speed"), number(ring, "ns_per_maze") / number(twin, "ns_per_maze"));
    assert!(["speed_low", "speed", "speed_high"].map(|field| number(twin, field)).is_sorted());
    assert!(["median_ns", "p99_ns", "slowest_ns"].map(|field| number(auto, field)).is_sorted());
    assert!(number(ring, "expanded_per_maze") > 1.0 && number(auto, "slowest_index") < 60.0);
    assert!(auto["expanded_per_maze"].is_null() && record["interrupted"] == false);
    assert!(Shell::new().run(line).ok().contains("setting up"));
}

#[test]
fn precision_says_whether_it_was_reached() {
    let line = "run --workload prim --size 15 --count 20 --solver ring --precision";
    Shell::new().run(&format!("{line} 1000")).fails(0, "reached a precision of 1000%");
    Shell::new().run(&format!("{line} 1e-9 --max-time 0.1")).fails(0, "stopped at --max-time");
}

#[test]
fn the_gate_judges_only_named_solvers_and_fails_if_it_cannot_judge() {
    // On open ground `auto` is tens of times faster than a queue, whatever the machine is doing.
    let run = |flags: &str| {
        Shell::new()
            .run(&format!("run --workload sparse --size 30 --threads 1 --fail-above 5 {flags}"))
    };
    run("--count 200 --solver auto,ring --baseline auto")
        .fails(1, "ring is")
        .fails(1, "slower than auto");
    run("--count 200 --solver auto,ring --baseline ring").fails(0, "faster than ring");
    run("--count 200 --solver ring --baseline ring").fails(2, "judged nothing");
    // Nine mazes give no interval, so the gate measures more if it has the time.
    run("--count 9 --solver auto,ring --baseline auto").fails(1, "slower than auto");
    run("--count 9 --solver auto,ring --baseline auto --max-time 0.000001").fails(3, "undecided");
}

#[test]
fn a_flag_for_reading_needs_a_file_and_queries_may_be_piped() {
    let shell = Shell::new();
    shell.run("run --wall X").fails(2, "--input");
    shell.write("map", "...\n");
    let record =
        shell.feed("run --input map --queries - --solver ring --json", "0,0,0,2\n0,1,0,1\n");
    assert_eq!(record.json(0)["results"][1]["solved"], 2);
}
