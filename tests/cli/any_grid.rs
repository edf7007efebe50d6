//! `check --survive` and `--against`, on a C program for three problems that no judge describes.

use serde_json::Value;

use crate::shell::{Done, Shell};

const SAMPLES: [(&str, &str, &str); 3] = [
    ("islands", "4 2\n1 0 0 1\n1 0 0 1\n3 2\n0 1 1\n0 0 1\n0 0\n", "2\n1\n"),
    ("spread", "3 5\n*..#.\n.##..\n..#.*\n", "3\n"),
    ("diagonal", "4\n.S#.\n..#.\n.#..\n..G.\n", "3\n"),
];

fn shell() -> Shell {
    let shell = Shell::with_program("grids");
    for (problem, input, output) in SAMPLES {
        shell.write(&format!("{problem}.in"), input);
        shell.write(&format!("{problem}.out"), output);
    }
    shell
}

/// `program` is a problem, and any fault.
fn check(shell: &Shell, flags: &str, program: &str) -> Done {
    let problem = program.split(' ').next().unwrap();
    shell.sh(&format!(
        "mazebench check --sample {problem}.in {problem}.out {flags} -- ./grids {program}"
    ))
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

#[test]
fn a_right_program_passes_and_is_told_what_was_assumed_and_what_was_not_checked() {
    let shell = shell();
    for (problem, stated, assumed) in [
        ("islands", "", "cases go on until \"0 0\""),
        ("spread", "", "around the sample's: \"*\""),
        ("diagonal", "--forbid several:S --forbid several:G", "once in each case: \"S\", \"G\""),
    ] {
        let flags = format!("--timeout 60 --count 200 --size 30 {stated}");
        let said = check(&shell, &format!("{flags} --survive"), problem).fails(0, assumed).out;
        let parts = ["30x30, but its answers were not checked", "-fsanitize=address", "--against"];
        assert!(said.starts_with("ok: ") && parts.iter().all(|part| said.contains(part)), "{said}");
        let passed =
            check(&shell, &format!("{flags} --json --against './grids {problem}'"), problem)
                .json(0);
        assert!(
            passed["answers_checked"] == passed["runs"] && passed["beyond_sample"].is_null(),
            "{passed}"
        );
    }
}

#[test]
fn a_recursive_flood_fill_overflows_and_the_stack_that_is_named_is_enough() {
    let shell = shell();
    let with_stack = |stack: u64| {
        let flags =
            "--survive --json --timeout 60 --shrink-time 0.5 --count 4 --workload open --size 40";
        check(&shell, &format!("{flags} --stack {stack}"), "islands recursive")
    };
    let overflow = with_stack(48 << 10).json(1);
    assert!(
        overflow["verdict"] == "stack-overflow" && overflow["expected"].is_null(),
        "{overflow}"
    );
    let passed = with_stack(overflow["stack_needed_bytes"].as_u64().unwrap()).json(0);
    assert!(passed["beyond_sample"].is_null(), "{passed}");
}

#[test]
fn a_small_queue_and_a_search_that_never_ends_are_not_survived() {
    let shell = shell();
    for (flags, program, verdict) in [
        ("--timeout 60 --size 100 --workload htree", "diagonal small-queue", "crash"),
        ("--timeout 0.5 --size 1x4000 --workload open", "spread slow", "timeout"),
    ] {
        let failure = check(
            &shell,
            &format!("--survive --json --shrink-time 0.5 --count 8 {flags}"),
            program,
        )
        .json(1);
        assert_eq!(failure["verdict"], verdict, "{failure}");
    }
}

#[test]
fn a_wrong_answer_is_found_and_shrunk_within_the_rules() {
    let shell = shell();
    for (problem, fault, most_bytes) in [
        ("islands", "eight-ways", 16),
        ("spread", "one-at-a-time", 16),
        ("diagonal", "seven-ways", 8),
    ] {
        let flags = format!("--json --timeout 60 --size 30 --against './grids {problem}'");
        let failure = check(&shell, &flags, &format!("{problem} {fault}")).json(1);
        let input = text(&failure["input"]);
        assert!(failure["verdict"] == "differs" && input.len() <= most_bytes, "{failure}");
        shell.write("shrunk", input);
        assert_eq!(shell.sh(&format!("./grids {problem} < shrunk")).ok(), failure["expected"]);
        assert_eq!(shell.sh(text(&failure["replay"])).ok(), failure["actual"]);
        assert_ne!(failure["expected"], failure["actual"]);
    }
}

#[test]
fn where_the_trusted_program_fails_the_input_is_only_survived() {
    let shell = shell();
    let flags = "--json --timeout 60 --count 60 --size 30 --against './grids spread small-only'";
    let passed = check(&shell, flags, "spread").json(0);
    let [checked, runs] = ["answers_checked", "runs"].map(|key| passed[key].as_u64().unwrap());
    assert!(0 < checked && checked < runs, "{passed}");
    assert_eq!(check(&shell, flags, "spread small-only").json(1)["verdict"], "crash");
}

#[test]
fn the_sample_holds_both_programs_to_its_answer() {
    let shell = shell();
    let failure = check(&shell, "--json --survive", "spread eight-ways").json(1);
    assert!(
        text(&failure["detail"]).starts_with("on the sample itself, line 1 has \"2\""),
        "{failure}"
    );
    check(&shell, "--against './grids spread eight-ways'", "spread")
        .fails(2, "not give the sample's");
    check(&shell, "--against false", "spread").fails(2, "fails on the sample");
    check(&shell, "--against ./absent", "spread").fails(2, "cannot run ./absent");
    shell.run("check --count 4 --against false -- true").fails(2, "answered none");
}

#[test]
fn a_failure_on_what_the_sample_never_shows_is_neither_a_verdict_nor_ok() {
    let done = check(&shell(), "--survive --timeout 60 --count 400 --size 9", "islands needs-land");
    let said = done.fails(3, "--allow missing:1").out;
    assert!(said.starts_with("unsure: crash"), "{said}");
}

#[test]
fn a_symbol_that_the_sample_shows_once_is_repeated_last_and_a_flag_settles_it() {
    let shell = shell();
    shell.write("spread.in", "2 4\n*.#.\n#...\n");
    shell.write("spread.out", "5\n");
    let with = |flags: &str| {
        let flags =
            format!("--json --timeout 60 --count 300 --size 9 --against './grids spread' {flags}");
        check(&shell, &flags, "spread one-source")
    };
    let doubt = with("").json(3);
    let advice = text(&doubt["to_settle"][0]);
    assert!(doubt["verdict"] == "unsure" && advice.contains("--allow 'several:*'"), "{doubt}");
    assert_eq!(text(&with("--allow 'several:*'").json(1)["input"]).matches('*').count(), 2);
    assert_eq!(with("--forbid 'several:*'").json(0)["verdict"], "ok");
    with("--allow several:F").fails(2, "several:*");
    with("--allow smaller --forbid smaller").fails(2, "both");
}

#[test]
fn a_refusal_and_a_verdict_that_rests_on_four_directions_name_the_flags() {
    let shell = shell();
    for (problem, ..) in SAMPLES {
        let said = check(&shell, "", problem).fails(2, "--survive").fails(2, "--against").err;
        assert!(!said.contains("--judge"), "{said}");
    }
    // This sample does not show that a move may be diagonal.
    shell.write("diagonal.in", "3\nS.G\n##.\n...\n");
    shell.write("diagonal.out", "2\n");
    let failure = check(&shell, "--json", "diagonal").json(1);
    assert!(
        failure["verdict"] == "illegal-path"
            && text(&failure["notes"][0]).contains("four directions"),
        "{failure}"
    );
}
