//! `solve` and `gen`.

use std::{
    fs,
    io::{BufRead, BufReader, Read, Write},
    process::Stdio,
};

use serde::Deserialize;

use crate::shell::Shell;

#[derive(Deserialize)]
struct Case {
    file: String,
    why: String,
    args: Vec<String>,
    exit: i32,
    stdout: String,
    stderr_matches: Option<String>,
}

#[test]
fn the_cases_get_their_answers_from_every_named_solver() {
    let shell = Shell::new();
    for entry in fs::read_dir("tests/cases").unwrap().flatten() {
        fs::copy(entry.path(), shell.path(entry.file_name().to_str().unwrap())).unwrap();
    }
    for case in serde_json::from_str::<Vec<Case>>(&shell.read("cases.json")).unwrap() {
        for solver in mazebench::solvers::Entrant::named() {
            let done = shell.run(&format!(
                "solve {} {} --solver {}",
                case.file,
                case.args.join(" "),
                solver.name()
            ));
            assert_eq!((done.code, &done.out), (case.exit, &case.stdout), "{}: {done:?}", case.why);
            let pattern =
                regex_lite::Regex::new(case.stderr_matches.as_deref().unwrap_or_default()).unwrap();
            assert!(pattern.is_match(&done.err.replace(&case.file, "")), "{}: {done:?}", case.why);
        }
    }
}

#[test]
fn each_way_of_printing_has_its_form_with_a_path_and_without() {
    for (print, expected) in [
        ("coords", "1,1\n2,1\n2,2\n\nNO FOUND\n"),
        ("moves", "DR\nNO FOUND\n"),
        ("steps", "2\n-1\n"),
        ("yesno", "YES\n2\nDR\nNO\n"),
        ("json", "{\"steps\":2,\"moves\":\"DR\"}\n{\"steps\":null,\"moves\":null}\n"),
        ("picture", "S█\n└G\n2 moves\nS█G\nno path\n"),
    ] {
        assert_eq!(
            Shell::new()
                .feed(&format!("solve --print {print}"), "2 2\n0 1\n0 0\n1 3\n0 1 0\n")
                .ok(),
            expected
        );
    }
}

#[test]
fn a_case_is_answered_before_the_input_ends() {
    let shell = Shell::new();
    for (case, answer) in
        [("1 2 0 0 0 1\n1 1\n", "R\n"), ("1 1\n0\n", "1,1\n"), ("1 3\r\nA.B\r\n", "RR\n")]
    {
        let mut child =
            shell.command("solve").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        child.stdin.as_mut().unwrap().write_all(case.as_bytes()).unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        assert_eq!((line.as_str(), child.wait().unwrap().code()), (answer, Some(0)));
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let shell = Shell::new();
    let mut child = shell
        .command("gen --count 1000000000000")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let shell = Shell::new();
    shell.write("maze.txt", "AB");
    for line in ["gen", "solve maze.txt", "list", "run --count 1"] {
        let output =
            shell.command(line).stdout(fs::File::create("/dev/full").unwrap()).output().unwrap();
        assert!(
            output.status.code() == Some(2)
                && String::from_utf8_lossy(&output.stderr).contains("No space"),
            "{line}"
        );
    }
}

#[test]
fn queries_are_answered_in_order_up_to_a_broken_one() {
    let shell = Shell::new();
    shell.write("row.map", format!("type octile\nheight 1\nwidth 700\nmap\n{}\n", ".".repeat(700)));
    let queries: String = (0..700).map(|x| format!("0 row.map 700 1 0 0 {x} 0 1\n")).collect();
    shell.write("row.scen", format!("version 1\n{queries}oops\n"));
    let done =
        shell.run("solve row.map --scen row.scen --print steps").fails(2, "row.scen: line 702");
    assert_eq!(done.out, (0..700).map(|steps| format!("{steps}\n")).collect::<String>());
}

#[test]
fn gen_refuses_a_file_whose_name_promises_another_format() {
    let shell = Shell::new();
    for flags in ["maze.PNG", "maze.png --format ascii", "maze.csv", "maze.npz --format ascii"] {
        shell.run(&format!("gen --out {flags}")).fails(2, "--image");
    }
    assert_eq!(fs::read_dir(shell.path(".")).unwrap().count(), 0);
    for flags in ["--out maze.txt", "--out maze.map --format movingai"] {
        assert_eq!(shell.run(&format!("gen {flags}")).fails(0, "").err, "");
    }
}

#[test]
fn gen_refuses_a_format_that_cannot_hold_its_mazes() {
    for flags in [
        "corners --ends random",
        "corners --workload all",
        "matrix --count 2",
        "ascii --size 3,4",
        "movingai --workload htree",
    ] {
        assert_eq!(
            Shell::new().run(&format!("gen --format {flags}")).fails(2, "endpoints").out,
            ""
        );
    }
}

#[test]
fn a_full_ring_names_its_flag() {
    Shell::new().feed("solve --solver ring:capacity=1", "0 0\n0 0\n").fails(1, "ring:capacity=N");
}

#[test]
fn images_show_the_path_the_ends_and_the_walls() {
    let shell = Shell::new();
    shell.feed("solve --image maze.svg", "S..\n##.\nG..\n").ok();
    assert!(shell.read("maze.svg").contains(r#"d="M0.5 0h2v2h-2""#));
    shell.feed("solve --image maze.PNG", "S..\n##.\nG..\n").ok();
    let mut png =
        png::Decoder::new(BufReader::new(fs::File::open(shell.path("maze.PNG")).unwrap()))
            .read_info()
            .unwrap();
    let mut pixels = vec![0; png.output_buffer_size().unwrap()];
    let side = png.next_frame(&mut pixels).unwrap().width as usize;
    let middle_of = |row: usize, col: usize| {
        pixels[(2 * row + 3) * side / 10 * side + (2 * col + 3) * side / 10]
    };
    assert_eq!(
        [middle_of(0, 0), middle_of(0, 1), middle_of(1, 0), middle_of(1, 2), middle_of(2, 0)],
        [3, 2, 0, 2, 4]
    );
    shell.run("gen --image maze.gif").fails(2, ".svg or .png");
}

#[test]
fn distances_are_printed_a_row_a_line() {
    let printed = Shell::new().feed("solve --print distances", "S.#.\n#.G#\n").ok();
    assert_eq!(printed, "3 2 -1 -1\n-1 1 0 -1\n\n");
}

#[test]
fn a_field_counts_to_the_nearest_goal_and_asks_nothing_of_the_start() {
    let shell = Shell::new();
    for (maze, flags, expected) in [
        ("G...S.G\n", "distances", "0 1 2 3 2 1 0\n\n"),
        ("G...S.G\n", "directions", "*LLLRR*\n\n"),
        ("G...S.G\n", "directions --order RLDU", "*LLRRR*\n\n"),
        ("#..\n#.G\n", "distances", "-1 2 1\n-1 1 0\n\n"),
        ("S.#.\nS.G#\n", "directions", "DD#.\nRR*#\n\n"),
        ("#...\n", "distances --goal 0,0 --goal 0,1 --goal 0,1", "-1 0 1 2\n\n"),
    ] {
        let done = shell.feed(&format!("solve --print {flags}"), maze);
        assert_eq!((done.err.clone(), done.ok()), (String::new(), expected.to_owned()), "{maze}");
    }
    let walled = shell.feed("solve --print directions --goal 0,0", "#..\n");
    assert!(walled.err.contains("the goal 0,0 is a wall") && walled.ok() == "#..\n\n");
    let drawn = shell.feed("solve --print distances --image path.svg", "G...S.G\n").ok();
    shell.feed("solve --image same.svg", "G...S.G\n").ok();
    assert_eq!(drawn, "0 1 2 3 2 1 0\n\n");
    assert_eq!(
        fs::read(shell.path("path.svg")).unwrap(),
        fs::read(shell.path("same.svg")).unwrap()
    );
}

#[test]
fn a_fence_counts_rooms_in_every_flag_and_answer() {
    let shell = Shell::new();
    shell.write("fence", "+--+--+\n|S    |\n+--+  +\n|G    |\n+--+--+\n");
    shell.write("queries", "0,1,1,0\n");
    shell.write("answers", "D\n");
    for (flags, expected) in [
        ("--print coords", "1,1\n1,2\n2,2\n2,1\n\n"),
        ("--print distances", "3 2\n0 1\n\n"),
        ("--print directions", "RD\n*L\n\n"),
        ("--print distances --goal 0,0 --goal 1,0", "0 1\n0 1\n\n"),
        ("--print picture", "S─┐\n██│\nG─┘\n3 moves\n"),
        ("--start 1,1 --goal 0,0 --goal 0,1", "U\n"),
        ("--queries queries", "DL\n"),
    ] {
        assert_eq!(shell.run(&format!("solve fence {flags}")).ok(), expected);
    }
    shell.run("solve fence --goal 2,0").fails(2, "outside the 2x2 grid");
    assert!(
        shell
            .run("verify fence answers")
            .fails(1, "")
            .out
            .contains("down from 0,0, walks into a wall")
    );
}

#[test]
fn an_npz_is_written_whole_or_not_at_all_and_reads_back() {
    let (shell, mazes) =
        (Shell::new(), "gen --workload random,htree --ends random --size 9x70 --count 20");
    shell.run(&format!("{mazes} --out mazes.txt")).ok();
    shell.run(&format!("{mazes} --format npz --distances --directions --out mazes.npz")).ok();
    assert_eq!(shell.run("solve mazes.npz").ok(), shell.run("solve mazes.txt").ok());

    let mut archive =
        zip::ZipArchive::new(fs::File::open(shell.path("mazes.npz")).unwrap()).unwrap();
    // The Python module's tests have numpy itself read one.
    let mut array = |name: &str, header: &str| {
        let mut bytes = Vec::new();
        archive.by_name(&format!("{name}.npy")).unwrap().read_to_end(&mut bytes).unwrap();
        let values = bytes.split_off(10 + usize::from(bytes[8]));
        assert!(
            bytes.len() % 16 == 0 && String::from_utf8_lossy(&bytes).contains(header),
            "{name}"
        );
        values
    };
    for (name, shape) in [("steps", "(40,"), ("distances", "(40, 9, 70")] {
        let printed = shell.run(&format!("solve mazes.txt --print {name}")).ok();
        let numbers = printed.split_whitespace().map(|word| word.parse::<i32>().unwrap());
        assert_eq!(array(name, shape), numbers.flat_map(i32::to_le_bytes).collect::<Vec<_>>());
    }

    let printed = shell.run("solve mazes.npz --print directions");
    assert_eq!(printed.err, "");
    let index = |symbol| "UDLR".find(symbol).map_or(u8::MAX, |index| index as u8);
    let indices: Vec<u8> = printed.ok().replace('\n', "").chars().map(index).collect();
    assert_eq!(array("directions", "(40, 9, 70"), indices);
    shell.run("gen --directions").fails(2, "--format npz");

    let before = fs::read(shell.path("mazes.npz")).unwrap();
    shell
        .run("gen --workload critical:min-steps=36 --size 8x8 --count 5000 --out mazes.npz")
        .fails(2, "min-steps");
    assert!(
        fs::read(shell.path("mazes.npz")).unwrap() == before
            && fs::read_dir(shell.path(".")).unwrap().count() == 2
    );
    shell.run("gen --format npz").fails(2, "--out");
}

#[test]
fn every_kind_of_file_can_be_raced_and_is_noted_once() {
    let shell = Shell::new();
    shell.write("maze.pgm", "P2\n2 2\n255\n200 0\n200 200\n");
    shell.write("maze.txt", "Title\n+--+--+\n|S   G|\n+--+--+\n");
    shell.run("gen --size 2 --workload open --out maze.npz").ok();
    for (file, notes) in [("maze.pgm", 1), ("maze.txt", 1), ("maze.npz", 0)] {
        let done = shell.run(&format!("run --input {file} --solver ring --threads 1 --json"));
        assert_eq!(done.err.matches(&format!("note: {file}")).count(), notes, "{done:?}");
        assert_eq!(done.json(0)["results"][0]["solved"], 1);
    }
    shell.run("solve maze.pgm --image path.png --scale 3").ok();
    assert_eq!(image::image_dimensions(shell.path("path.png")).unwrap(), (12, 12));
}
