//! `report`, `compare` and `merge`.

use serde_json::{Value, json};

use crate::shell::Shell;

/// Saved by the first release. It must open in every later one, so it is never regenerated.
const FORMAT_1: &str = include_str!("../records/format-1.json");

/// A folder with the fixture as `old.json`, and a changed copy as `new.json`.
fn with_changed(change: impl FnOnce(&mut Value)) -> Shell {
    let (shell, mut record) = (Shell::new(), FORMAT_1.parse().unwrap());
    change(&mut record);
    shell.write("old.json", FORMAT_1);
    shell.write("new.json", record.to_string());
    shell
}

fn rows(record: &mut Value) -> impl Iterator<Item = &mut Value> {
    record["results"].as_array_mut().unwrap().iter_mut()
}

fn slow_down(record: &mut Value, factor: f64, is_chosen: impl Fn(&Value) -> bool) {
    for row in rows(record).filter(|row| is_chosen(row)) {
        row["ns_per_maze"] = json!(row["ns_per_maze"].as_f64().unwrap() * factor);
    }
}

#[test]
fn a_format_1_record_opens_whole_and_its_run_gives_the_same_answers_today() {
    let record: mazebench::race::Record = serde_json::from_str(FORMAT_1).unwrap();
    assert_eq!(serde_json::to_value(&record).unwrap(), FORMAT_1.parse::<Value>().unwrap());
    let shell = with_changed(|_| {});
    let command = record
        .config
        .command
        .unwrap()
        .replace("mazebench", "")
        .replace("format-1.json", "new.json");
    shell.run(&command).ok();
    let comparison = shell.run("compare old.json new.json").ok();
    assert_eq!(
        comparison.lines().filter(|line| line.contains(" thread")).count(),
        record.results.len()
    );
    assert!(!comparison.contains("only in"));
}

#[test]
fn the_page_has_every_part_in_order_and_loads_nothing() {
    let shell = with_changed(|_| {});
    shell.run("report old.json --out page.html").ok();
    let page = shell.read("page.html");
    let parts = [
        "<h2>Which queue?",
        "<h2>Which is fastest?",
        "class=\"intervals\"",
        "class=\"map\"",
        "class=\"bars\"",
        "<figure><svg",
        "axis=\"size\"",
        "axis=\"density\"",
        "axis=\"threads\"",
        "<code>mazebench run",
    ];
    assert!(parts.map(|part| page.find(part).expect(part)).is_sorted());
    assert!(
        ["src=", "href=", "url(", "@import", "<script", "NaN"]
            .iter()
            .all(|bad| !page.contains(bad))
    );
}

#[test]
fn names_stay_text() {
    const NAME: &str = "=1+1;@x<script>|*a*[b](c)\u{1b}[2J";
    let shell = with_changed(|record| {
        record["machine"]["cpu"] = json!(NAME);
        record["config"]["command"] = json!(NAME);
        rows(record).for_each(|row| row["workload"] = json!(NAME));
        rows(record)
            .filter(|row| row["solver"] == "auto")
            .for_each(|row| row["solver"] = json!(NAME));
    });
    let report = |form| shell.run(&format!("report new.json --as {form}")).ok();
    assert!(!report("html").contains("<script") && !report("table").contains('\u{1b}'));
    assert!(
        report("markdown").contains(r"&lt;script&gt;\|\*a\*\[b\](c)")
            && !report("markdown").contains("<script")
    );
    let csv = report("csv");
    assert!(
        csv.contains(",'=1+1;'@x")
            && csv
                .split([',', ';', '\n'])
                .all(|cell| !cell.trim_start_matches('"').starts_with(['=', '@', '+', '-']))
    );
}

#[test]
fn a_newer_cut_off_foreign_or_damaged_file_is_refused() {
    let shell = with_changed(|record| record["results"][1]["ns_per_maze"] = json!(0));
    shell.run("report new.json").fails(2, "result 2 has impossible figures");
    for (text, saying) in [
        (r#"{"format": 4, "results": "changed"}"#, "newer"),
        (&FORMAT_1[..FORMAT_1.len() / 2], "cut off"),
        ("", "empty"),
        ("0 1\n1 0\n", "not a mazebench record"),
        (r#"{"name": "package"}"#, "not a mazebench record"),
        (r#"{"format": 1}"#, "missing field"),
    ] {
        shell.write("bad.json", text);
        for command in
            ["report bad.json --out new.json", "compare old.json bad.json", "merge bad.json"]
        {
            shell.run(command).fails(2, saying).fails(2, "bad.json");
        }
    }
    shell.run("report old.json --out old.json").fails(2, "would replace");
    assert_eq!(shell.read("old.json"), FORMAT_1);
}

#[test]
fn a_record_redirected_by_powershell_opens() {
    let shell = with_changed(|_| {});
    shell.write(
        "new.json",
        format!("\u{feff}{FORMAT_1}\r\n")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<u8>>(),
    );
    assert_eq!(
        shell.run("report new.json").ok().replacen("new", "old", 1),
        shell.run("report old.json").ok()
    );
}

#[test]
fn compare_fails_for_a_planted_slowdown_but_not_for_a_slower_machine() {
    let planted = with_changed(|record| slow_down(record, 3.0, |row| row["solver"] == "ring"));
    let done =
        planted.run("compare old.json new.json --fail-above 20").fails(1, "slowed down by +200.0%");
    assert!(done.err.lines().all(|line| line.starts_with("error") == line.contains(": ring on")));
    planted.run("compare old.json new.json").ok();
    planted.run("compare old.json new.json --fail-above 900").ok();
    planted.run("compare old.json new.json --fail-above 200").fails(3, "undecided: ring on");
    planted.run("compare new.json old.json --fail-above 150").ok();
    with_changed(|record| slow_down(record, 3.0, |_| true))
        .run("compare old.json new.json --fail-above 150")
        .ok();
    let within_noise =
        with_changed(|record| slow_down(record, 1.0001, |row| row["solver"] == "ring"));
    within_noise.run("compare old.json new.json --fail-above 0").fails(3, "either side");
    let other_machine = with_changed(|record| record["machine"]["cpu"] = json!("Another"));
    other_machine.run("compare old.json new.json --fail-above 150").fails(3, "no interval");
}

#[test]
#[cfg(unix)]
fn a_program_that_slows_is_not_taken_for_drift_even_if_it_is_the_baseline() {
    let shell = Shell::new();
    let race = "mazebench run --workload open --size 30 --count 40 --verify certificate \
        --solver auto --program 'reference=mazebench serve ring' --baseline reference";
    let mut record = shell.sh(&format!("{race} --json")).json(0);
    rows(&mut record).for_each(|row| row["spoilt"] = json!(0));
    shell.write("old.json", record.to_string());
    slow_down(&mut record, 21.0, |row| row["solver"] == "reference");
    shell.write("new.json", record.to_string());
    shell.run("compare old.json new.json --fail-above 5").fails(1, "error: reference on");
    shell.run("compare old.json old.json --fail-above 5").fails(3, "add --solver reference");
    shell.run("compare old.json old.json --fail-above 50").ok();
}

#[test]
fn a_comparison_adds_up_and_a_busy_machine_leaves_a_gate_undecided() {
    let change = |record: &mut Value| {
        slow_down(record, 0.25, |_| true);
        slow_down(record, 3.0, |row| row["solver"] == "ring");
    };
    let table = with_changed(change).run("compare old.json new.json").ok();
    let line = table.lines().find(|line| line.contains("  ring  ")).unwrap();
    let cells: Vec<&str> =
        line.split("  ").map(str::trim).filter(|cell| !cell.is_empty()).collect();
    let ns = |cell: &str| {
        let (number, unit) = cell.split_once(' ').unwrap();
        number.parse::<f64>().unwrap() * if unit == "ns" { 1.0 } else { 1e3 }
    };
    assert_eq!([cells[4], cells[6]], ["-75.0%", "+200.0%"]);
    assert!((ns(cells[5]) / ns(cells[2]) - 3.0).abs() < 0.03 && ns(cells[3]) < ns(cells[2]));

    let busy = with_changed(|record| {
        change(record);
        for row in rows(record) {
            [row["placements"], row["retaken"], row["spoilt"]] = [json!(1), json!(0.9), json!(0.5)];
        }
    });
    busy.run("compare old.json new.json --fail-above 5").fails(3, "too busy");
    assert!(!busy.run("report new.json").ok().contains("faster"));
}

#[test]
fn compare_fails_for_a_changed_digest_only_on_the_same_mazes() {
    let changed = |record: &mut Value| record["results"][1]["digest"] = json!("00000000000000ff");
    with_changed(changed).run("compare old.json new.json").fails(1, "digest differs");
    let other_run = with_changed(|record| {
        changed(record);
        record["config"]["seed"] = json!(99);
        record["machine"]["isa"] = json!("neon");
        record["results"].as_array_mut().unwrap().pop();
    });
    let done = other_run
        .run("compare old.json new.json")
        .fails(0, "seed differs")
        .fails(0, "instruction set");
    assert_eq!(done.out.matches("only in old.json").count(), 1);
}

#[test]
fn shards_merge_into_the_whole_run_and_bad_sets_are_refused_by_name() {
    let shell = Shell::new();
    let run = "run --workload random,prim --size 15 --solver auto --first 7 --threads 2";
    for shard in 1..=3 {
        shell.run(&format!("{run} --count 100 --shard {shard}/3 --out {shard}.json")).ok();
    }
    let facts = |mut record: Value| -> Vec<Value> {
        rows(&mut record)
            .map(|row| {
                json!([
                    row["solver"],
                    row["indices"],
                    row["mazes"],
                    row["solved"],
                    row["digest"],
                    row["peak_queue"]
                ])
            })
            .collect()
    };
    assert_eq!(
        facts(shell.run("merge 3.json 1.json 2.json").json(0)),
        facts(shell.run(&format!("{run} --count 100 --json")).json(0))
    );

    shell.run("merge 1.json 3.json").fails(2, "missing shards: 2/3");
    shell.run("merge 1.json 2.json 2.json 3.json").fails(2, "shard 2/3 is repeated");
    for flags in [
        "--count 100 --shard 2/3 --seed 2",
        "--count 130 --shard 2/3",
        "--count 100 --shard 2/4",
        "--count 100 --shard 2/3 --solver ring",
    ] {
        shell.run(&format!("{run} {flags} --out odd.json")).ok();
        shell.run("merge 1.json odd.json 3.json").fails(2, "odd.json").fails(2, "does not match");
    }
    shell.write("far.json", shell.read("2.json").replacen("\"cpu\":\"", "\"cpu\":\"Another ", 1));
    let mixed = shell.run("merge 1.json far.json 3.json").fails(0, "different CPUs").json(0);
    assert!(mixed["machine"]["cpu"].as_str().unwrap().starts_with("mixed: "));
}

#[test]
fn merged_shards_have_the_peaks_of_the_whole_run() {
    let shell = Shell::new();
    for (count, shards) in [(4000, 4), (1700, 3)] {
        let run = format!(
            "run --workload random --size 12 --count {count} --seed 2 --solver ring --explain"
        );
        let mut names = String::new();
        for shard in 1..=shards {
            shell.run(&format!("{run} --shard {shard}/{shards} --out {shard}.json")).ok();
            names += &format!(" {shard}.json");
        }
        let [merged, whole] = [format!("merge {names}"), format!("{run} --json")]
            .map(|line| shell.run(&line).json(0)["results"][1].clone());
        assert_eq!(
            [&merged["peak_queue"], &merged["peak_expanded"]],
            [&whole["peak_queue"], &whole["peak_expanded"]]
        );
        let cells = |row: &Value| row["expanded_per_maze"].as_f64().unwrap();
        assert!((cells(&merged) - cells(&whole)).abs() < 1e-9 && merged["median_ns"].is_null());
    }
}

#[test]
fn shards_of_each_released_format_merge_with_each_other_and_with_new_ones() {
    let shell = Shell::new();
    let run = "run --workload random --size 12 --count 40 --solver ring --threads 1";
    shell.run(&format!("{run} --shard 2/2 --out new.json")).ok();
    let facts = |record: Value| {
        ["digest", "mazes", "peak_queue"].map(|field| record["results"][1][field].clone())
    };
    let whole = facts(shell.run(&format!("{run} --json")).json(0));
    for format in [1, 2] {
        for shard in [1, 2] {
            let saved = std::fs::read(format!("tests/records/format-{format}-shard-{shard}.json"));
            shell.write(&format!("{shard}.json"), saved.unwrap());
        }
        assert_eq!(facts(shell.run("merge 1.json 2.json").json(0)), whole);
        let warning = format!("format {format}");
        assert_eq!(facts(shell.run("merge 1.json new.json").fails(0, &warning).json(0)), whole);
        shell.run("compare 2.json new.json").fails(0, &warning);
    }
}

#[test]
fn samples_and_shards_that_no_race_could_give_are_refused() {
    let zeroed = json!([{"rounds": 1, "mazes": 0, "wall_ns": 0, "worker_ns": 0}]);
    for samples in [json!([]), zeroed] {
        let shell = with_changed(|record| record["results"][0]["samples"] = samples);
        shell.run("report new.json").fails(2, "result 1 has impossible figures");
    }
    let shell =
        with_changed(|record| record["config"]["shard"] = json!({"number": 1, "of": u64::MAX}));
    shell.run("report new.json").fails(2, "limit");
}

#[test]
fn a_gate_that_judged_nothing_does_not_pass() {
    let renamed = with_changed(|record| {
        for row in rows(record).filter(|row| row["solver"] != "reference") {
            row["solver"] = json!(format!("new-{}", row["solver"].as_str().unwrap()));
        }
    });
    renamed.run("compare old.json new.json --fail-above 5").fails(2, "judged nothing");
    renamed.run("compare old.json new.json").ok();
    let other_mazes =
        with_changed(|record| rows(record).for_each(|row| row["source"] = json!("htree")));
    other_mazes.run("compare old.json new.json --fail-above 5").fails(2, "judged nothing");
    other_mazes.run("run --size 9 --count 9 --out few.json").ok();
    other_mazes.run("compare few.json few.json --fail-above 5").fails(3, "10 mazes or more");

    let one_less = with_changed(|record| drop(record["results"].as_array_mut().unwrap().pop()));
    one_less.run("compare old.json new.json --fail-above 5").fails(3, "--strict");
    one_less.run("compare old.json new.json --strict").fails(1, "is missing from new.json");
    one_less.run("compare new.json old.json --strict").ok();
}

#[test]
fn a_comparison_comes_in_every_form() {
    let shell = with_changed(|record| slow_down(record, 3.0, |row| row["solver"] == "ring"));
    for (form, part) in [("markdown", "| +200.0% |"), ("csv", ",200.0"), ("html", ">+200.0%</td>")]
    {
        assert!(
            shell.run(&format!("compare old.json new.json --as {form}")).ok().contains(part),
            "{form}"
        );
    }
}

#[test]
fn the_page_shows_every_solver_in_every_view() {
    let shell = Shell::new();
    shell.run("run --workload random --size 9,12 --count 20 --solver all --out all.json").ok();
    shell.write("all.json", shell.read("all.json").replace("\"sweep\"", "\"myc++\""));
    let page = shell.run("report all.json --as html").ok();
    for name in ["myc++", "reference", "auto", "levels+stamps"] {
        // Intervals and bars for each of two sizes, and one line chart.
        assert_eq!(page.matches(&format!("<span>{name}</span>")).count(), 4, "{name}");
        assert_eq!(page.matches(&format!(">{name}</text>")).count(), 1, "{name}");
    }
}
