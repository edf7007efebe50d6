//! `stress stack` and `stress queue`.

use serde_json::Value;

use crate::shell::Shell;

#[test]
fn only_recursion_overflows_and_the_figures_predict_where() {
    let shell = Shell::new();
    let found = shell
        .run("stress stack --stack 128K --subject recursive,stack,iterative,auto,generate --json")
        .json(0);
    let [recursive, others @ ..] = &found["results"].as_array().unwrap()[..] else {
        panic!("no results")
    };
    assert!(
        recursive["verdict"] == "stack-overflow"
            && recursive["steps"] == 6534
            && recursive["bytes_per_step"].as_f64() >= Some(16.0)
    );
    assert!(
        others.len() == 4
            && others
                .iter()
                .all(|other| other["verdict"] == "ok" && other["heap_bytes"].as_u64() > Some(1000))
    );
    assert_eq!(others[1]["is_platform_minimum"], true);

    let verdict = |flags: String| {
        shell.run(&format!("stress stack --subject recursive --json {flags}")).json(0)["results"][0]
            ["verdict"]
            .clone()
    };
    let smallest = recursive["min_stack_bytes"].as_u64().unwrap();
    assert_eq!(
        [verdict(format!("--stack {smallest}")), verdict(format!("--stack {}", smallest - 4096))],
        ["ok", "stack-overflow"]
    );
    let longest = recursive["longest_paths"][1]["steps"].as_u64().unwrap();
    let on_1_mib = |steps| verdict(format!("--stack 1M --workload open --size 1x{steps}"));
    assert_eq!([on_1_mib(longest - 200), on_1_mib(longest + 200)], ["ok", "stack-overflow"]);
    assert_eq!(std::fs::read_dir(shell.path(".")).unwrap().count(), 0, "a core file was left");
}

#[test]
fn the_trees_break_the_folk_bound_and_a_ring_of_its_peak_is_just_enough() {
    let shell = Shell::new();
    let found = shell.run("stress queue --count 20 --json").json(0);
    let results = found["results"].as_array().unwrap();
    assert_eq!(results.len(), mazebench::generators::Workload::all().len());
    for need in results {
        let [median, p99, peak, capacity] =
            ["median", "p99", "peak", "min_capacity"].map(|name| need[name].as_u64().unwrap());
        assert!(median <= p99 && p99 <= peak && peak == capacity && peak < 2048, "{need}");
        assert_eq!(peak > 400, ["htree", "frontier"].map(Value::from).contains(&need["workload"]));
    }
    let capacity = results.last().unwrap()["min_capacity"].as_u64().unwrap();
    let ring = |capacity| {
        shell
            .run(&format!("run --workload frontier --count 20 --solver ring:capacity={capacity}"))
            .code
    };
    assert_eq!((ring(capacity), ring(capacity - 1)), (0, 1));
    let large = shell.run("stress queue --workload htree --size 1023 --count 1 --json").json(0);
    assert!((98_000..100_000).contains(&large["results"][0]["peak"].as_u64().unwrap()));
}

#[test]
fn the_queue_of_a_users_own_mazes_is_measured_beside_a_capacity_that_is_always_enough() {
    let shell = Shell::new();
    shell.write("mazes", "3 3 1 1 0 0\n1 1 1\n1 1 1\n1 1 1\n1 2 0 0 0 1\n1 1\n");
    let row = &shell.run("stress queue --input mazes --json").json(0)["results"][0];
    assert_eq!([&row["mazes"], &row["peak"], &row["always_enough"]], [2, 6, 6]);
    assert!(shell.run("stress queue --input mazes").ok().contains("lower bound"));
}

#[test]
fn a_maze_with_no_path_shows_nothing_about_the_stack() {
    Shell::new().run("stress stack --workload random:density=0.9").fails(3, "no path to follow");
}
