//! What is written reads back the same, however it was saved, and no bytes cause a panic.
#![cfg(feature = "formats")]

use std::io::Read;

use mazebench::{
    Cell, Grid, Maze, Size,
    formats::{Cases, Format, ReadOptions, Reader, Scenario},
};
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

fn read_from(input: impl Read, format: Option<Format>) -> Result<Vec<Maze>, String> {
    let mut options = ReadOptions::default();
    options.format = format;
    let mut reader = Reader::new(input, options).map_err(|error| error.to_string())?;
    std::iter::from_fn(|| reader.read().transpose())
        .map(|read| read.map(|(_, maze)| maze).map_err(|error| error.to_string()))
        .collect()
}

fn read(text: &str) -> Result<Vec<Maze>, String> {
    read_from(text.as_bytes(), None)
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
        for format in Format::all() {
            let (mazes, text) = written(format, &mazes);
            prop_assert_eq!(read_from(Trickle(text.as_bytes()), Some(format)), Ok(mazes.clone()));
            for bytes in as_saved(&text) {
                prop_assert_eq!(read_from(&bytes[..], None), Ok(mazes.clone()), "{:?}", String::from_utf8_lossy(&bytes));
            }
        }
    }

    #[test]
    fn line_breaks_are_free_in_the_judge_formats(mazes in vec(any_maze(), 1..4), breaks in vec(0..4u8, 1..30)) {
        for format in [Format::CORNERS, Format::DEFAULT] {
            let (mazes, text) = written(format, &mazes);
            let gaps = breaks.iter().cycle().map(|&gap| if gap == 0 { "\n" } else { " " });
            let rewrapped: String = text.split_whitespace().zip(gaps).flat_map(|(word, gap)| [word, gap]).collect();
            prop_assert_eq!(read_from(rewrapped.as_bytes(), Some(format)), Ok(mazes));
        }
    }

    #[test]
    fn damage_never_panics_and_an_error_has_a_line(maze in any_maze(), edits in vec((any::<usize>(), any::<u8>()), 1..4), junk in vec(any::<u8>(), 0..60)) {
        for format in Format::all() {
            let mut bytes = written(format, std::slice::from_ref(&maze)).1.into_bytes();
            for &(at, byte) in &edits {
                let at = at % bytes.len();
                bytes[at] = if byte < 128 { b"019 \n-,#.S"[usize::from(byte) % 10] } else { byte };
            }
            for (bytes, format) in [(&bytes, None), (&bytes, Some(format)), (&junk, None), (&junk, Some(format))] {
                prop_assert!(read_from(&bytes[..], format).err().is_none_or(|error| error.starts_with("line ")));
            }
        }
        prop_assert!(Scenario::new(&junk[..], maze.grid().clone()).read().is_err());
    }
}

#[test]
fn other_spellings_give_the_clean_result() {
    for (clean, spellings) in [
        (
            "0 1\n0 0\n",
            &[
                "0,1,\n0,0,\n,,\n",
                "\"0\";\"1\"\n\"0\";\"0\"",
                "0.0 1.0\n0.000e+00 0E+00",
                "01\n00",
                " 0, 1\n 0, 0",
            ][..],
        ),
        (
            "2 4\n0 1 0 0\n0 0 1 0\n",
            &[
                "2 4\n0100\n0010",
                "2,4,\n0,1,0,0,\n0,0,1,0,",
                "2 4\n01000010",
                "2 4\n01\n00\n00\n10\n-1",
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
            ],
        ),
        ("###\nS.#\n#E#\n", &["### \nS # \n#E# \n", "  ###\n  S #\n\n  #E#\n     \n"]),
        ("S#.\n...\n.#G\n", &["S# \n   \n #G", "3 3\nS# \n   \n #G\n"]),
    ] {
        for text in spellings {
            assert_eq!(read(text), Ok(read(clean).unwrap()), "{text:?}");
        }
    }
}

#[test]
fn a_first_line_of_zeros_and_ones_is_a_header_only_if_no_rectangle_follows() {
    for (text, size) in [
        ("1 1\n0\n", "1x1"),
        ("1 1\n0 0\n", "2x2"),
        ("1 1\n", "1x2"),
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
        ("\nMy maze\n0 1\n0 0\n", 2, "title"),
        ("# my maze\n0 1\n0 0\n", 1, "'m'"),
        ("0 0\n0 10\n", 2, "\"10\""),
        ("0,0,0\n0,,0\n", 2, "column 2"),
        ("2 3\n0 10\n0 0 0\n", 2, "2 together"),
        ("2 3\n00\n000\n", 3, "line 2 has 2 cells"),
        ("3 2\n0 0\n0 0 1\n0 0\n", 4, "line 3 has 3 cells"),
        ("2 3\n0 0\n0 0 0\n2 2\n0 0\n0 0\n", 4, "line 2 has 2 cells"),
        ("2 2\n0 0\n0 0\n-2 -2\n", 4, "-1"),
        ("0,,0\n0,0,0\n", 1, "column 2"),
        ("0\t\t0\t0\n0\t0\t\t0\n", 1, "two tabs"),
        ("0 0 0; 1 1 0\n", 1, "one row a line"),
        ("00000 00000\n11111 11110\n", 1, "--format"),
        ("# # # #\n# S   #\n# # E #\n", 1, "between the cells"),
        ("S  #\n## #\n\n ###\n   E\n", 3, "could be a row"),
        ("0 5\n", 1, "no cells"),
        ("1048577 1\n", 1, "limit of 1048576"),
        ("99999999999999999999999 1\n", 1, "limit of 1048576"),
        ("16385 16384 0 0 0 0\n", 1, "limit of 268435456"),
        ("S..\n..\n..G\n", 2, "expected 3 cells"),
        ("S . .\n. # G\n", 1, "between the cells"),
        ("S\t.\n..G\n", 1, "tab"),
        ("S.G\n..E\n", 2, "one goal"),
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

#[test]
fn a_scenario_gives_x_before_y_and_must_be_for_its_map() {
    let query = |text: &str| {
        Scenario::new(text.as_bytes(), "... ...".parse().unwrap())
            .read()
            .map(|query| query.unwrap().1)
    };
    for text in [
        "version 1\n0\tmy map.map\t3\t2\t2\t0\t0\t1\t2.4\n",
        "version 1.0\r\n0 a/b.map 3 2 2 0 0 1 2,4",
    ] {
        let maze = query(text).unwrap();
        assert_eq!((maze.start(), maze.goal()), (Cell::new(0, 2), Cell::new(1, 0)));
    }
    assert!(query("0 m 2 3 0 0 1 1 2").unwrap_err().cause.contains("3 wide"));
    assert!(query("0 m 3 2 0 0 1 2 2").unwrap_err().cause.contains("goal"));
}
