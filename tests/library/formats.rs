//! What is written reads back the same, however it was saved, and no bytes cause a panic.

use std::io::Read;

use mazebench::{
    Cell, Grid, Maze, Size,
    formats::{Cases, Format, ReadOptions, Reader},
};
use proptest::{
    collection::vec,
    prelude::*,
    test_runner::{RngAlgorithm, RngSeed, TestRng},
};

fn read_with(input: impl Read, options: ReadOptions) -> Result<(Vec<Maze>, String), String> {
    let mut reader = Reader::new(input, options).map_err(|error| error.to_string())?;
    let mazes = std::iter::from_fn(|| reader.read().transpose()).collect::<Result<_, _>>();
    let notes = reader.take_notes().iter().map(ToString::to_string).collect();
    Ok((mazes.map_err(|error| error.to_string())?, notes))
}

fn read_from(input: impl Read, format: Option<Format>) -> Result<Vec<Maze>, String> {
    let mut options = ReadOptions::default();
    options.format = format;
    read_with(input, options).map(|(mazes, _)| mazes)
}

fn read(text: &str) -> Result<Vec<Maze>, String> {
    read_from(text.as_bytes(), None)
}

fn written_formats() -> impl Iterator<Item = Format> {
    Format::all().filter(|format| format.layout().is_some())
}

/// Input that arrives a byte at a time.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        (&mut self.0).take(1).read(buffer)
    }
}

fn any_maze() -> impl Strategy<Value = Maze> {
    let cols = prop_oneof![1..8usize, 60..70usize, 127..130usize];
    (1..7usize, cols, vec(any::<bool>(), 6 * 130), any::<[usize; 4]>()).prop_map(
        |(rows, cols, open, ends)| {
            let size = Size::new(rows, cols).unwrap();
            let (start, goal) = (
                Cell::new(ends[0] % rows, ends[1] % cols),
                Cell::new(ends[2] % rows, ends[3] % cols),
            );
            Maze::new(
                Grid::from_fn(size, |cell| open[size.index(cell)] || cell == start || cell == goal),
                start,
                goal,
            )
            .unwrap()
        },
    )
}

/// Those of `mazes` that `format` can hold, moved to the corners if need be, and their text.
fn written(format: Format, mazes: &[Maze]) -> (Vec<Maze>, String) {
    let layout = format.layout().unwrap();
    let held = |maze: &Maze| {
        let (mut grid, size) = (maze.grid().clone(), maze.size());
        grid.set_open(Cell::new(0, 0), true);
        grid.set_open(Cell::new(size.rows() - 1, size.cols() - 1), true);
        if layout.holds(maze) { maze.clone() } else { Maze::corner_to_corner(grid) }
    };
    let mazes: Vec<Maze> = mazes
        .iter()
        .take(if layout.cases == Cases::One { 1 } else { usize::MAX })
        .map(held)
        .collect();
    let text = layout.text(&mazes);
    (mazes, text)
}

fn as_saved(text: &str) -> Vec<Vec<u8>> {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
    };
    let texts = [
        text.to_owned(),
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace('\n', "\n\n"),
        text.replace('\n', " \t\n"),
        text.replace(' ', "\t"),
        text.replace(' ', "\u{a0}\u{3000}"),
        format!("\u{feff}\n{text}\n \n"),
        text.trim_end().to_owned(),
    ];
    texts
        .map(String::into_bytes)
        .into_iter()
        .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
        .collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_format_reads_back_however_it_was_saved(mazes in vec(any_maze(), 1..4)) {
        for format in written_formats() {
            let (mazes, text) = written(format, &mazes);
            prop_assert_eq!(read_from(Trickle(text.as_bytes()), Some(format)), Ok(mazes.clone()));
            for bytes in as_saved(&text) {
                prop_assert_eq!(read_from(&bytes[..], None), Ok(mazes.clone()), "{:?}", String::from_utf8_lossy(&bytes));
            }
        }
    }

    #[test]
    fn a_clean_file_draws_no_note(maze in any_maze()) {
        for format in written_formats() {
            let (_, text) = written(format, std::slice::from_ref(&maze));
            prop_assert_eq!(read_with(text.as_bytes(), ReadOptions::default()).unwrap().1, "", "{}", text);
        }
    }

    #[test]
    fn line_breaks_are_free_in_the_judge_formats(mazes in vec(any_maze(), 1..4), breaks in vec(0..4u8, 1..30)) {
        for format in [Format::Corners, Format::Endpoints] {
            let (mazes, text) = written(format, &mazes);
            let gaps = breaks.iter().cycle().map(|&gap| if gap == 0 { "\n" } else { " " });
            let rewrapped: String = text.split_whitespace().zip(gaps).flat_map(|(word, gap)| [word, gap]).collect();
            prop_assert_eq!(read_from(rewrapped.as_bytes(), Some(format)), Ok(mazes));
        }
    }

    #[test]
    fn damage_never_panics_and_an_error_has_a_line(maze in any_maze(), edits in vec((any::<usize>(), any::<u8>()), 1..4), junk in vec(any::<u8>(), 0..60)) {
        for format in written_formats() {
            let mut bytes = written(format, std::slice::from_ref(&maze)).1.into_bytes();
            for &(at, byte) in &edits {
                let at = at % bytes.len();
                bytes[at] = if byte < 128 { b"019 \n-,#.S"[usize::from(byte) % 10] } else { byte };
            }
            for (bytes, format) in [(&bytes, None), (&bytes, Some(format)), (&junk, None), (&junk, Some(format))] {
                prop_assert!(read_from(&bytes[..], format).err().is_none_or(|error| error.starts_with("line ")));
            }
        }
        let mut reader = Reader::new(&b"..."[..], ReadOptions::default()).unwrap();
        prop_assert!(reader.ask_scenario(&junk[..], None).and_then(|()| reader.read()).is_err());
    }
}

#[test]
fn other_spellings_give_the_clean_result_and_no_note() {
    for (clean, spellings) in [
        (
            "0 0 1\n1 0 0\n",
            &[
                "0,0,1,\n1,0,0,\n,,,\n",
                ",,,\n,0,0,1\n,1,0,0\n",
                "\"0\";\"0\";\"1\"\n\"1\";\"0\";\"0\"",
                "0.0 0.0 1.0\n1.000e+00 0E+00 0",
                "001\n100",
                "0,0,1\n1 0 0",
                "0 0 1\n100",
                " 0, 0, 1\n 1, 0, 0",
                "0,\t0,\t1\n1,\t0,\t0",
                "0\t\t0\t\t1\n1\t\t0\t\t0",
                "0,0;0,0;1,0\n1,0;0,0;0,0",
                "0,0 0,0 1,0\n1,0 0,0 0,0",
                "\"0,0\",\"0,0\",\"1,0\"\n\"1,0\",\"0,0\",\"0,0\"",
                "FALSE\tFALSE\tTRUE\nTRUE\tFALSE\tFALSE",
                ",0,1,2\n0,0,0,1\n1,1,0,0",
                "\t0\t1\t2\n0\t0\t0\t1\n1\t1\t0\t0",
                "   0  1  2\n0  0  0  1\n1  1  0  0",
                ".,.,#\n#,.,.",
                "row,0,1,2\n0,0,0,1\n1,1,0,0",
                "```text\n..#\n#..\n```",
                "```\n[[0,0,1],[1,0,0]]\n```",
                "```\n2 3\n0 0 1\n1 0 0\n```",
                "[[0,0,1],[1,0,0]]",
                "[\n [\n  0,\n  0,\n  1\n ],\n [\n  1,\n  0,\n  0\n ]\n]",
                "[[0 0 1]\n [1 0 0]]",
                "[0, 0, 1]\n[1, 0, 0]",
                "[0 0 1; 1 0 0]",
                "array([[0., 0., 1.],\n       [1., 0., 0.]], dtype=float32)",
                "maze = [\n  (False, False, True),  # top\n  (True, False, False),\n]",
                "int maze[2][3] = {{0,0,1}, // top\n{1,0,0}};",
                "[\"..#\",\n \"#..\"]",
                "[[' ', ' ', '#'], ['#', ' ', ' ']]",
            ][..],
        ),
        ("0 1\n0 0\n", &[",0,1\n0,0,1\n1,0,0", "0,1\nFalse,True\nFalse,False"]),
        ("1 0 1\n1 0 1\n1 0 1\n", &["1,,1\n1,,1\n1,,1"]),
        (
            "010\n000",
            &[",0,1,2\n0,,1,\n1,,,", ",0,1,2,\n0,,1,,\n1,,,,", ",0,1,2\n0,,1,\n1,,,\n,,,"],
        ),
        ("#.#\n#.#\n###", &["1,,1,\n1,,1,\n1,1,1,\n,,,"]),
        ("001000\n100000", &[",1,2,3,4,5,6\n1,0,0,1,0,0,0\n2,1,0,0,0,0,0"]),
        (
            "2 4\n0 1 0 0\n0 0 1 0\n",
            &[
                "2 4\n0100\n0010",
                "2,4,\n0,1,0,0,\n0,0,1,0,",
                "2 4\n01000010",
                "2 4\n01\n00\n00\n1\n0\n-1",
            ],
        ),
        (
            "S.#\n#.G\n",
            &[
                "  S.#\n  #.G",
                "s #\n# e",
                "S.#  \n#.G \n   \n",
                "2 3\nA\u{a0}#\n#.b",
                "\tS.#\n\t#.G",
                "S . █\n█ . T",
                "2 3\nS . #\n# . G",
                "S\t\t#\n#\t\tG",
                "S.#\n\n#.G\n\n",
            ],
        ),
        (
            "###\nS.#\n#E#\n",
            &["### \nS # \n#E# \n", "  ###\n  S #\n  #E#\n     \n", "# # #\nS   #\n# E #"],
        ),
        ("S#.\n...\n.#G\n", &["S# \n   \n #G", "3 3\nS# \n   \n #G\n", "S#.\n   \n.#G"]),
        (
            "#S###\n#.#.#\n#.#..\n#####\n",
            &["#S###\n# # #\n# #  \n#####", "# S # # #\n#   #   #\n#   #    \n# # # # #"],
        ),
    ] {
        let clean = read_with(clean.as_bytes(), ReadOptions::default()).unwrap();
        for text in spellings {
            assert_eq!(
                read_with(text.as_bytes(), ReadOptions::default()),
                Ok(clean.clone()),
                "{text:?}"
            );
        }
    }
}

#[test]
fn a_guess_is_never_silent_and_its_flag_settles_it() {
    type Settle = fn(&mut ReadOptions);
    let guesses: [(&str, &str, &str, Settle); 12] = [
        ("Test\n..#.\n#...", "..#.\n#...", "title", |options| options.skip_lines = Some(1)),
        ("Maze\n====\n..#.", "..#.", "title", |options| options.skip_lines = Some(2)),
        ("My maze\n\nS.\n#G", "S.\n#G", "title", |options| options.skip_lines = Some(2)),
        ("# saved by numpy\n0 1\n0 0", "0 1\n0 0", "title", |options| options.skip_lines = Some(1)),
        ("A,B,C\n0,0,1\n1,0,0", "001\n100", "title", |options| options.skip_lines = Some(1)),
        ("Stage\nS.\n#G", "S.\n#G", "title", |options| options.skip_lines = Some(1)),
        ("3\n0 0 1\n1 0 0\n1 1 0", "001\n100\n110", "title", |options| {
            options.skip_lines = Some(1)
        }),
        ("0,1,2\n0,0,1\n1,0,0", "001\n100", "columns", |options| options.skip_lines = Some(1)),
        ("0,1\n0,0\n1,0", "01\n00\n10", "--skip-lines", |options| options.skip_lines = Some(0)),
        ("S ##\n#\n## G", "S.##\n#...\n##.G", "lost spaces", |options| {
            options.wall = Some("#".into())
        }),
        (" S#\n ##\n  G", ".S#\n.##\n..G", "taken for floor", |options| {
            options.wall = Some("#".into())
        }),
        ("3 2\nS.#\n#.G", "S.#\n#.G", "width first", |options| options.width_first = true),
    ];
    for (text, clean, saying, settle) in guesses {
        let mut options = ReadOptions::default();
        let (mazes, notes) = read_with(text.as_bytes(), options.clone()).expect(text);
        assert!(
            mazes == read(clean).unwrap() && notes.contains(saying),
            "{text:?}: {mazes:?} {notes}"
        );
        settle(&mut options);
        assert_eq!(read_with(text.as_bytes(), options), Ok((mazes, String::new())), "{text:?}");
    }
}

#[test]
fn ends_are_gaps_or_the_nearest_goal_and_no_path_goes_round_a_frame() {
    for (text, ends, steps) in [
        ("#  ##\n## ##\n## ##", "0,1 2,2", Some(3)),
        ("#.#\n#.#\n#..", "0,1 2,1", Some(2)),
        ("G.S.G", "0,2 0,0", Some(2)),
        ("G#S..G", "0,2 0,5", Some(3)),
        ("  S\n## ##\n# ## G\n#####", "0,2 2,5", None),
        ("+--+--+\n      |\n+--+  +\n|     |\n+--+  +", "0,0 2,2", Some(4)),
        ("  o---o---o\n  | G     |\n  o---o   o\n  | S     |\n  o---o---o", "2,0 0,0", Some(6)),
    ] {
        let maze = &read(text).expect(text)[0];
        let found = (
            format!("{} {}", maze.start(), maze.goal()),
            mazebench::solve(maze).map(|path| path.len()),
        );
        assert_eq!(found, (ends.to_owned(), steps), "{text:?}");
    }
}

#[test]
fn several_mazes_come_from_deeper_lists_or_from_split_lines() {
    let mut options = ReadOptions::default();
    options.blank_lines = "split".parse().ok();
    let both = [read("00\n10").unwrap(), read("000").unwrap()].concat();
    for text in [
        "[[[0,0],[1,0]],[[0,0,0]]]",
        "00\n10\n\n\n000\n\n",
        "One\n..\n#.\n\nTwo\n...",
        "2 2\n..\n#.\n1 3\n...",
    ] {
        assert_eq!(read_with(text.as_bytes(), options.clone()).expect(text).0, both, "{text:?}");
    }
}

#[test]
fn a_first_line_of_zeros_and_ones_is_a_header_only_if_no_rectangle_follows() {
    for (text, size) in [
        ("1 1\n0\n", "1x1"),
        ("1 1\n0 0\n", "2x2"),
        ("1 0\n", "1x2"),
        ("1 1 0 0 0 0\n1\n", "1x1"),
        ("1 1 0 0 0 0\n0 0 0 0 0 0", "2x6"),
    ] {
        assert_eq!(read(text).unwrap()[0].size().to_string(), size, "{text:?}");
    }
    assert_eq!(read(&format!("10 1\n{}", "0\n".repeat(10))).unwrap()[0].size().to_string(), "10x1");
}

#[test]
fn what_cannot_be_read_is_refused_with_its_line_and_cause() {
    for (text, line, cause) in [
        ("\nhello\nworld\n", 2, "--format"),
        ("#..x.#\n#....#\n", 1, "--wall"),
        ("0 0\n0 10\n", 2, "\"10\""),
        ("0,0,0\n0,,0\n", 2, "column 2"),
        ("2 3\n0 10\n0 0 0\n", 2, "2 together"),
        ("2 3\n00\n000\n", 3, "line 2 has 2 cells"),
        ("3 2\n0 0\n0 0 1\n0 0\n", 4, "line 3 has 3 cells"),
        ("2 3\n0 0\n0 0 0\n2 2\n0 0\n0 0\n", 4, "line 2 has 2 cells"),
        ("2 2\n0 0\n0 0\n-2 -2\n", 4, "-1"),
        ("0,,0\n0,0,0\n", 1, "column 2"),
        ("0\t\t0\t0\n0\t0\t\t0\n", 1, "column 2"),
        ("0 0 0; 1 1 0\n", 1, "one row a line"),
        ("0,0,1\n0,about 1,0\n", 2, "\"about 1\""),
        ("00000 00000\n11111 11110\n", 1, "one kind of separator"),
        (".XXX\n....\n###.\n", 1, "--wall"),
        (",,x\n1,,1\n", 1, "--wall"),
        (",,NaN\n1,,1\n", 1, "--wall"),
        ("Maze 1\nSXX.\n....\n", 2, "--wall"),
        ("[[0, 1], [0,", 1, "ends inside a list"),
        ("[[0, 1],\n[0]]", 2, "expected 2 cells"),
        ("[[0, 1]]\nstart = (0, 0)", 2, "no more"),
        ("+--+--+\n|S  | |\n+--+--+", 2, "out of line"),
        ("+--+--+\n|S   G|\n", 2, "posts first and last"),
        ("0 5\n", 1, "no cells"),
        ("1048577 1\n", 1, "limit of 1048576"),
        ("99999999999999999999999 1\n", 1, "limit of 1048576"),
        ("16385 16384 0 0 0 0\n", 1, "limit of 268435456"),
        ("S..\n..\n..G\n", 2, "expected 3 cells"),
        ("0,0,255\n0,0,0\n", 1, "--wall"),
        ("S\t.\n..G\n", 2, "tab"),
        ("S.G\n..A\n", 1, "one start"),
        ("2 2\nS.\n", 2, "expected 2 rows"),
        ("1 2\nSG\n..\n", 3, "no more rows"),
        ("type octile\nheight 2\nwidth 2\nmap\n..\n...\n", 6, "expected 2 cells"),
        ("type octile\nheight 2\nmap\n", 3, "width"),
        ("0\x00 \x001\x00", 1, "UTF-16"),
        (" \n,,\n", 1, "empty"),
    ] {
        let error = read(text).unwrap_err();
        assert!(
            error.starts_with(&format!("line {line}: ")) && error.contains(cause),
            "{text:?}: {error}"
        );
    }
}

/// The first query's maze, and the notes so far.
fn query(text: &str, is_scenario: bool, scale_map: bool) -> Result<(Maze, String), String> {
    let mut options = ReadOptions::default();
    options.scale_map = scale_map;
    let mut reader = Reader::new(&b"...\n.#."[..], options).unwrap();
    let asked = match is_scenario {
        true => reader.ask_scenario(text.as_bytes(), Some("maps/My map.map")),
        false => reader.ask_queries(text.as_bytes()),
    };
    let maze = asked.and_then(|()| reader.read()).map_err(|error| error.cause)?.unwrap();
    Ok((maze, reader.take_notes().iter().map(ToString::to_string).collect()))
}

#[test]
fn a_fence_of_another_size_than_its_scenario_is_not_advised_to_stretch() {
    let fence = &b"+--+--+\n|     |\n+--+--+\n"[..];
    let mut reader = Reader::new(fence, ReadOptions::default()).unwrap();
    let asked = reader.ask_scenario(&b"0 m 4 2 0 0 1 0 1"[..], None).and_then(|()| reader.read());
    assert!(asked.unwrap_err().cause.ends_with("a fence cannot be stretched"));
}

#[test]
fn a_scenario_gives_x_before_y_and_must_be_for_its_map() {
    let right =
        Maze::new("... .#.".parse::<Grid>().unwrap(), Cell::new(0, 2), Cell::new(1, 0)).unwrap();
    for text in [
        "version 1\n0\tmy map.map\t3\t2\t2\t0\t0\t1\t2.4\n",
        "version 1.0\r\n0 a\\my map.map 3 2 2 0 0 1 2,4",
        "0 my map.map 2 0 0 1 3",
    ] {
        assert_eq!(query(text, true, false), Ok((right.clone(), String::new())));
    }
    assert!(query("0 arena.map 3 2 2 0 0 1 2", true, false).unwrap_err().contains("arena"));
    assert!(query("0 m 2 3 0 0 1 1 2", true, false).unwrap_err().contains("--scale-map"));
    assert!(query("0 my map 3 2 0 0 1 2 2", true, false).unwrap_err().contains("goal"));
    assert!(query("0 m 3 2 0 0 1 1", true, false).unwrap_err().contains("9 fields"));
    let (stretched, _) = query("0 my map 6 4 0 0 5 3 9", true, true).unwrap();
    assert_eq!(stretched.grid().to_string(), "......\n......\n..##..\n..##..");

    for text in [
        "0,2,1,0",
        "My queries\nstart_row,start_col,goal_row,goal_col\n0,2,1,0",
        "0.000e+00 2.000e+00 1.000e+00 0.000e+00",
        "Goal row;Goal col;Start row;Start col\n1;0;0;2",
        ",start_row,start_col,goal_row,goal_col\n0,0.0,2.0,1.0,0.0",
    ] {
        assert_eq!(query(text, false, false), Ok((right.clone(), String::new())), "{text}");
    }
    assert!(query("x1,y1,x2,y2\n0,2,1,0", false, false).unwrap_err().contains("start_row"));
    for text in ["0,2,1,-1", "0,1.5,1,0"] {
        assert!(query(text, false, false).unwrap_err().starts_with("expected"), "{text}");
    }
    assert!(query("0,0,2,1,0", false, false).unwrap_err().contains("4 columns"));
}

#[test]
fn a_table_with_numbered_rows_and_columns_reads_at_any_width() {
    for (cols, first) in (2..9).flat_map(|cols| [(cols, 0), (cols, 1)]) {
        let header: String = (first..first + cols).map(|col| format!(",{col}")).collect();
        let row = |row| format!("\n{row}{}", ",0".repeat(cols));
        let table = header + &(first..first + 3).map(row).collect::<String>();
        let clean = read(&format!("{}\n", "0".repeat(cols)).repeat(3)).unwrap();
        for table in [table.replace(',', ";"), table.replace(',', "\t"), table] {
            assert_eq!(read(&table).as_ref(), Ok(&clean), "{table}");
        }
    }
    let (mazes, notes) =
        read_with(&b"0,1,2\n1,0,1\n2,0,0\n3,1,0"[..], ReadOptions::default()).unwrap();
    assert!(mazes == read("01\n00\n10").unwrap() && notes.contains("columns and rows"), "{notes}");
}

/// A way in which people write a grid down.
struct Writing {
    /// A wall, and floor.
    symbols: [&'static str; 2],
    between: &'static [&'static str],
    /// Whether `--wall` must be given. Otherwise it may be.
    needs_flag: bool,
}

const IN_TABLES: &[&str] = &[",", ";", "\t", ", "];
const IN_ANY_WAY: &[&str] = &["", " ", ",", ";", "\t", ", "];

#[rustfmt::skip]
const WRITINGS: [Writing; 12] = [
    Writing { symbols: ["1", "0"], between: IN_ANY_WAY, needs_flag: false },
    Writing { symbols: ["#", "."], between: IN_ANY_WAY, needs_flag: false },
    Writing { symbols: ["█", " "], between: &[""], needs_flag: false },
    Writing { symbols: ["1", ""], between: IN_TABLES, needs_flag: false },
    Writing { symbols: ["#", ""], between: IN_TABLES, needs_flag: false },
    Writing { symbols: ["1.0", "0.0"], between: &[" ", ",", ";", "\t"], needs_flag: false },
    Writing { symbols: ["1,0", "0,0"], between: &[" ", ";", "\t"], needs_flag: false },
    Writing { symbols: ["True", "False"], between: IN_TABLES, needs_flag: false },
    Writing { symbols: ["\"1\"", "\"0\""], between: &[",", ";"], needs_flag: false },
    Writing { symbols: ["X", "O"], between: IN_ANY_WAY, needs_flag: true },
    Writing { symbols: ["x", ""], between: IN_TABLES, needs_flag: true },
    Writing { symbols: ["255", "0"], between: &[" ", ",", ";", "\t"], needs_flag: true },
];
const TITLES: [&str; 8] = [
    "Test",
    "Set",
    "Maze 1",
    "# saved by numpy",
    "My maze, v2",
    "Map\nby Annette",
    "2024-05-06",
    "迷宫",
];

/// A seeded grid with open corners and some wall, its text, the flags for it, and whether it has a title.
fn any_writing(seed: usize) -> (Grid, String, ReadOptions, bool) {
    let mut rng = TestRng::from_seed(
        RngAlgorithm::XorShift,
        &(seed as u128 * 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced + 1).to_le_bytes(),
    );
    let mut below = |count: usize| (rng.next_u32() >> 8) as usize % count;
    let size = Size::new(2 + below(7), 2 + below(9)).unwrap();
    let (ends, density) = ([0, size.cells() - 1], 15 + below(35));
    let sure_wall = 1 + below(size.cells() - 2);
    let grid = Grid::from_fn(size, |cell| {
        ends.contains(&size.index(cell)) || size.index(cell) != sure_wall && below(100) >= density
    });

    let Writing { symbols, between, needs_flag } = &WRITINGS[seed % WRITINGS.len()];
    let between = between[below(between.len())];
    let is_table = IN_TABLES.contains(&between);
    let has_labels = is_table && below(4) == 0;
    // Where floor has no symbol, a margin cannot be told from it.
    let has_margin = !has_labels && !symbols[1].trim().is_empty() && below(4) == 0;
    let margin = if !has_margin {
        ""
    } else if is_table {
        between
    } else {
        "  "
    };
    let header: String = (0..size.cols()).map(|col| format!("{between}{col}")).collect();
    let mut lines = vec![if has_labels { header } else { margin.repeat(size.cols()) }];
    lines.retain(|line| !line.is_empty());
    for row in 0..size.rows() {
        let symbol = |col| symbols[usize::from(grid.is_open(Cell::new(row, col)))];
        let cells = (0..size.cols()).map(symbol).collect::<Vec<_>>().join(between);
        let index = if has_labels { format!("{row}{between}") } else { String::new() };
        lines.push(format!("{index}{margin}{cells}{margin}"));
    }
    // A spreadsheet saves a title with an empty cell for each column beside it.
    let padding = between.repeat(if is_table && below(2) == 0 { size.cols() } else { 0 });
    let title = (below(3) == 0).then(|| format!("{}{padding}", TITLES[below(TITLES.len())]));
    let has_title = title.is_some();
    let text = title.into_iter().chain(lines).collect::<Vec<_>>().join(["\n", "\r\n"][below(2)]);

    let mut options = ReadOptions::default();
    let is_plain = symbols[0].chars().count() == 1;
    options.wall = (*needs_flag || is_plain && below(2) == 0).then(|| symbols[0].to_owned());
    (grid, text, options, has_title)
}

#[test]
fn every_spelling_reads_back_right_or_draws_a_message_and_nearly_all_are_right() {
    const FILES: usize = 2400;
    let mut missed = Vec::new();
    for seed in 0..FILES {
        let (grid, text, options, has_title) = any_writing(seed);
        let read = read_with(text.as_bytes(), options.clone());
        let is_right =
            read.as_ref().is_ok_and(|(mazes, _)| mazes.len() == 1 && *mazes[0].grid() == grid);
        let said = read.map_or_else(|error| error, |(_, notes)| notes);
        assert!(is_right || !said.is_empty(), "{text:?} {:?} is misread in silence", options.wall);
        assert!(!is_right || has_title == said.contains("title"), "{text:?}: {said}");
        missed.extend((!is_right).then_some((text, options.wall, said)));
    }
    assert!(missed.len() <= FILES / 100, "{} were missed: {missed:#?}", missed.len());
}

#[test]
fn a_flag_narrows_the_readings_and_a_tie_is_refused() {
    let with = |text: &str, wall: &str, format: Option<Format>| {
        let mut options = ReadOptions::default();
        (options.wall, options.format) = (Some(wall.to_owned()), format);
        match read_with(text.as_bytes(), options) {
            Ok((mazes, _)) => mazes[0].grid().to_string().replace('\n', " "),
            Err(error) => error[error.find("--format").expect(text)..][..8].to_owned(),
        }
    };
    for (text, wall, format, grid) in [
        (",,1,1\n1,,,\n,,,\n", "1", None, "..## #... ...."),
        ("2,3\n1,255\n", "1", None, ".. #."),
        ("0,0\n1,0\n", "1", None, ".. #."),
        ("0,0\n1,0\n", "1", Some(Format::Matrix), ".. #."),
        ("2 3\n0 0 1\n1 0 0\n", "1", None, "..# #.."),
        ("2 3\nO,O,X\nX,O,O\n", "X", None, "..# #.."),
        ("2 2\n5,9\n5,5\n", "9", None, ".# .."),
        ("2 2\n0 1\n0 0\n", "1", None, "--format"),
        ("2 2\n0 1\n0 0\n", "1", Some(Format::Matrix), ".. .# .."),
        ("2 2\n0 1\n0 0\n", "1", Some(Format::Corners), ".# .."),
        ("\t1\t\n\t\t\n", "1", Some(Format::Matrix), ".#. ..."),
        ("5731\n9218\n4866\n", "9", None, ".... #... ...."),
        ("0120\n3002\n", "12", None, ".##. ...#"),
        ("1 1\n1 1\n", "1", None, "--format"),
        ("1 1\n1 1\n", "1", Some(Format::Matrix), "## ##"),
    ] {
        assert_eq!(with(text, wall, format), grid, "{text:?} {format:?}");
    }
}

#[test]
fn walls_are_asked_for_only_where_naming_them_would_help() {
    for text in [
        "hello\nworld",
        "name,age\nAnn,31\nBob,45",
        "<html>\n<body>Hi</body>\n</html>",
        "\0\0\0\n\0\0\0",
    ] {
        let error = read(text).unwrap_err();
        assert!(error.contains("--format") && !error.contains("--wall"), "{text:?}: {error}");
    }
    for text in ["XOOX\nOOXO", "Level one\n%%%%\n%P.%\n%%%%", "wall,open\nopen,open"] {
        assert!(read(text).unwrap_err().contains("--wall"), "{text:?}");
    }
    // It is refused from its first line, without the rest being read.
    let mut zeros = std::io::repeat(0).take(100 << 20);
    assert!(read_from(&mut zeros, None).is_err() && zeros.limit() > 60 << 20);
}

#[test]
fn corners_outside_a_frame_are_refused_in_every_format() {
    let rows = [".......", ".#####.", ".#...#.", ".#####.", "......."];
    let spelled =
        |wall: &str, floor: &str| rows.map(|row| row.replace('.', floor).replace('#', wall));
    for text in [
        rows.join("\n"),
        spelled("1,", "0,").join("\n"),
        format!("[[{}]]", spelled("1,", "0,").join("],[")),
        format!("type octile\nheight 5\nwidth 7\nmap\n{}", spelled("@", ".").join("\n")),
    ] {
        let mut options = ReadOptions::default();
        assert!(
            read_with(text.as_bytes(), options.clone()).unwrap_err().contains("--start"),
            "{text}"
        );
        (options.start, options.goals) = (Some(Cell::new(2, 2)), vec![Cell::new(2, 4)]);
        assert_eq!(read_with(text.as_bytes(), options).unwrap().1, "", "{text}");
    }
}

#[test]
fn small_walls_that_only_happen_to_stand_in_a_rectangle_draw_no_note() {
    for rows in [
        "...... ...... .###.. .####. .###.. ......",
        "....... .###### ....... .#####. .#..... .###### .......",
        "....... .#####. .#..... .###.#. .#.#.#. .#.#.#. .#...#.",
        "....... .###.#. .....#. .###.#. .....#. .#####. .......",
    ] {
        let (text, clean) =
            (rows.replace(' ', "\n"), Maze::corner_to_corner(rows.parse::<Grid>().unwrap()));
        assert_eq!(
            read_with(text.as_bytes(), ReadOptions::default()),
            Ok((vec![clean], String::new()))
        );
    }
}

#[test]
fn blanks_that_may_be_stray_separators_are_floor_with_a_note() {
    for (text, grid, saying) in [
        (",,1,\n1,,,", "..#. #...", "line 1: the blanks beside every row"),
        (",,1\n1,,\n,,", "..# #.. ...", "line 3: this blank row"),
        (",,1\n,,\n1,,", "..# ... #..", "line 2: this blank row"),
        (",,\n,1,\n,,", "... .#. ...", "line 1: this blank row"),
    ] {
        let clean = vec![Maze::corner_to_corner(grid.parse::<Grid>().unwrap())];
        for (separator, wall, is_named) in [(",", "1", false), (";", "1", true), ("\t", "x", true)]
        {
            let text = text.replace(',', separator).replace('1', wall);
            let mut options = ReadOptions::default();
            options.wall = is_named.then(|| wall.to_owned());
            let (mazes, notes) = read_with(text.as_bytes(), options.clone()).unwrap();
            assert!(mazes == clean && notes.contains(saying), "{text:?}: {mazes:?} {notes}");
            options.floor = Some(" ".to_owned());
            assert_eq!(read_with(text.as_bytes(), options), Ok((mazes, String::new())), "{text:?}");
        }
    }
}

#[test]
fn a_single_column_is_not_taken_apart_into_characters() {
    for (text, wall, grid) in [
        ("open\nwall\nopen", Some("wall"), ". # ."),
        ("Test\nfloor\nwall\nfloor", Some("wall"), ". # ."),
        ("False\nTrue\nFalse", None, ". # ."),
        ("0\n255\n64", Some("255"), ". # ."),
        ("\"o\"\n\"x\"\n\"o\"", Some("x"), ". # ."),
        ("\".\"\n\"#\"\n\".\"", None, ". # ."),
        ("\"0,0\"\n\"1,0\"\n\"0,0\"", None, ". # ."),
        ("\" # # \"\n\"#  # \"", Some("#"), ".#.#. #..#."),
        ("\"OXO\"\n\"XOO\"", Some("X"), ".#. #.."),
    ] {
        let mut options = ReadOptions::default();
        options.wall = wall.map(str::to_owned);
        let (mazes, notes) = read_with(text.as_bytes(), options).expect(text);
        assert_eq!(mazes, [Maze::corner_to_corner(grid.parse::<Grid>().unwrap())], "{text:?}");
        assert_eq!(notes.is_empty(), !text.starts_with("Test"), "{text:?}: {notes}");
    }
    let (_, notes) = read_with(&b"0,0\n1,0\n0,0"[..], ReadOptions::default()).unwrap();
    assert!(notes.contains("decimal"), "{notes}");
}
