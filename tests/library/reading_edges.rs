//! Small files on either side of a reader's rule, and exactly what is made of each.

use std::io::{self, Read};

use mazebench::formats::{Cases, Format, Layout, ReadOptions, Reader};

type Flags = fn(&mut ReadOptions);

const NO_FLAGS: Flags = |_| {};
const SPLIT: Flags = |options| options.blank_lines = "split".parse().ok();
const CORNERS: Flags = |options| options.format = Some(Format::Corners);
const HASH_WALLS: Flags = |options| options.wall = Some("#".into());

/// Each maze as its rows and its ends, and then all that was said: the notes, or the error.
fn outcome(input: impl Read, flags: Flags) -> (String, String) {
    let (mut options, mut mazes) = (ReadOptions::default(), Vec::new());
    flags(&mut options);
    let said = Reader::new(input, options).and_then(|mut reader| {
        while let Some(maze) = reader.read()? {
            let rows = maze.grid().to_string().replace('\n', " ");
            mazes.push(format!("{rows} {} {}", maze.start(), maze.goal()));
        }
        Ok(reader.take_notes().iter().map(ToString::to_string).collect())
    });
    (mazes.join("; "), said.unwrap_or_else(|error| error.to_string()))
}

/// Each file must give those mazes, and a message with those words, or none if there are none.
#[track_caller]
fn assert_outcomes(files: &[(&str, Flags, &str, &str)]) {
    let wrong = files.iter().filter_map(|&(text, flags, mazes, saying)| {
        let (found, said) = outcome(text.as_bytes(), flags);
        let is_right =
            found == mazes && said.contains(saying) && said.is_empty() == saying.is_empty();
        (!is_right).then(|| format!("{text:?} gave {found:?}, and said {said:?}\n"))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
#[rustfmt::skip]
fn a_case_is_held_to_its_header() {
    assert_outcomes(&[
        ("\n2 3\n0 0\n0 1\n0 0\n", NO_FLAGS, "", "line 3: these lines fit the header only"),
        ("2 3\n0 0\n0 1\n0 0\n", CORNERS, "... #.. 0,0 1,2", ""),
        ("2 3\n0 0\n0 1\n0 0\n", |options| options.width_first = true, ".. .# .. 0,0 2,1", ""),
        ("4,3\n0010\n1000\n1110\n", NO_FLAGS, "", "--width-first"),
        ("3,4\n001\n100\n110\n000\n", NO_FLAGS, "", "--width-first"),
        ("2 3\n110\n011\n", NO_FLAGS, "", "--open 1"),
        ("2 3\n110\n011\n", CORNERS, "##. .## 0,0 1,2", "is a wall"),
        ("2 3\n0\n0 0\n1 0 0\n", NO_FLAGS, "... #.. 0,0 1,2", ""),
        ("2 3\n0 0\n0 1 0 0\n", NO_FLAGS, "... #.. 0,0 1,2", ""),
        ("2 2\n0 0\n0 0 1\n", NO_FLAGS, "", "line 3: there are more cells"),
        ("2 2\n0\n0 0 0 1 1\n0\n", CORNERS, ".. .. 0,0 1,1; . 0,0 0,0", ""),
        ("2 2\n0 x7\n0 0\n", CORNERS, "", "expected a cell, 0 or 1, found \"x7\""),
        ("1 3\n0\n000\n", CORNERS, "", "run past the end"),
        ("2 2.5\n", CORNERS, "", "expected the number of columns, found \"2.5\""),
        ("1 2\n0 0\nnext 1\n", CORNERS, ".. 0,0 0,1", "the number of rows, or -1 -1, found \"next\""),
        ("2 2 0 0 1", |options| options.format = Some(Format::Endpoints), "", "where the goal's column should"),
        ("1 2\n0 0\n-1\n1 1\n0\n", NO_FLAGS, ".. 0,0 0,1; . 0,0 0,0", ""),
        ("1 2\n0 0\n-1\n1 1\n0\n", |options| options.is_typed = true, ".. 0,0 0,1", ""),
        ("1 2\n0 0\n-1 -1\nS.G\n", NO_FLAGS, ".. 0,0 0,1", "line 4"),
        ("-1\n", NO_FLAGS, "", ""),
        ("3 3\nS#\n\n #G\n", HASH_WALLS, ".#. ... .#. 0,0 2,2", ""),
        ("3 3\n\nS# \n   \n #G\n\n", NO_FLAGS, ".#. ... .#. 0,0 2,2", ""),
        ("3 3\nS#.\n\n.#G\n", NO_FLAGS, "", "expected 3 rows, found 2"),
        ("2 3\nS# \n #G\n", NO_FLAGS, ".#. .#. 0,0 1,2", ""),
        ("2 3\nS# \n   \n   \n", NO_FLAGS, ".#. ... 0,0 1,2", ""),
        ("2 3\nS.\n#.\n.G\n", NO_FLAGS, ".. #. .. 0,0 2,1", "width first"),
        ("2 3\nS#\n G\n\n2 2\nS.\n.G\n", |options| (options.wall, options.blank_lines) = (Some("#".into()), "split".parse().ok()),
            ".#. ... 0,0 1,1; .. .. 0,0 1,1", ""),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_judges_layout_is_obeyed() {
    fn judge(options: &mut ReadOptions, header: &str, cases: Cases, terminator: &str) {
        let terminator = terminator.to_owned();
        options.layout = Some(Layout { cases, terminator, ..Layout::new(header, "#", ".", "") });
    }
    let counted: Flags = |options| judge(options, "({rows}x{cols})", Cases::Counted, "");
    let until_zero: Flags = |options| judge(options, "{rows} {cols}", Cases::Many, "0 0");
    let until_one: Flags = |options| judge(options, "{rows} {cols}", Cases::Many, "1 1");
    let spaced: Flags = |options| options.layout = Some(Layout::new("{rows} {cols}", "#", " ", ""));
    let titled: Flags = |options| judge(options, "P1 {rows} {cols}", Cases::One, "");
    assert_outcomes(&[
        ("1\n(1x2)\n..\n", counted, ".. 0,0 0,1", ""),
        ("2\n(1x2)\n..\n", counted, ".. 0,0 0,1", "ends with 1 of its cases to come"),
        ("1\n(1+2)\n..\n", counted, "", "expected \"x\", found \"+2)\""),
        ("1 2\n..\n0\n", until_zero, ".. 0,0 0,1", ""),
        ("1 2\n..\n1 1\n", until_one, ".. 0,0 0,1", ""),
        ("1 3  \n # \n", spaced, ".#. 0,0 0,2", ""),
        ("P1 1 2\n..\n", titled, ".. 0,0 0,1", ""),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_flag_that_would_do_nothing_is_refused() {
    assert_outcomes(&[
        ("01\n00", |options| options.open_digit = Some(2), "", "must be 0 or 1"),
        ("10\n11", |options| options.open_digit = Some(1), ".# .. 0,0 1,1", ""),
        ("1 2\n1 1", |options| options.open_digit = Some(1), ".. 0,0 0,1", ""),
        (".#\n..", |options| options.open_digit = Some(1), "", "cells that are 0 and 1, but this is ascii"),
        ("01\n00", |options| options.threshold = Some(9), "", "are for images, but this is matrix"),
        ("01\n00", |options| options.cell_size = 1.try_into().ok(), "", "are for images"),
        ("P2 1 1 1 1", HASH_WALLS, "", "are for text and arrays"),
    ]);
}

#[test]
#[rustfmt::skip]
fn an_end_that_is_not_named_is_a_gap_or_a_corner() {
    assert_outcomes(&[
        ("+-+-+-+\n|     |\n+ + + +\n|      \n+ + + +\n|     |\n+-+-+ +\n", NO_FLAGS,
            "..... .#.#. ..... .#.#. ..... 2,4 4,4", "outer wall, 1,2 and 2,2"),
        ("#.#\n#S#\n#.#", NO_FLAGS, "#.# #.# #.# 1,1 2,2", "the goal 2,2 is a wall, so there is no path; --start"),
        (".####\n....#\n###..", NO_FLAGS, ".#### ....# ###.. 0,0 2,4", ""),
        ("..###\n....#\n#.###", NO_FLAGS, "..### ....# #.### 0,0 2,1", "outer wall, 0,0 and 2,1"),
        ("type octile\nheight 1\nwidth 2\nmap\n.W", NO_FLAGS, ".# 0,0 0,1", "or water"),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_fence_must_keep_its_posts_in_line() {
    let fence: Flags = |options| options.format = Some(Format::Fence);
    assert_outcomes(&[
        ("+-+-+\n|. .|\n+-+-+", NO_FLAGS, "... 0,0 0,2", ""),
        ("+-+-+-+\n|G   S|\n+-+-+-+", NO_FLAGS, "..... 0,4 0,0", ""),
        ("+S+-+\n|   |\n+-+G+", NO_FLAGS, "... 0,0 0,2", ""),
        ("+-+-+\n| S |\n+-+-+", NO_FLAGS, "", "line 2: column 3 is out of line"),
        ("+-+\n| |\n+S+\n| |\n+-+", NO_FLAGS, "", "line 3: column 2 is out of line"),
        ("+-+\n+-+\n| |\n+-+", NO_FLAGS, "", "line 2: expected lines of posts and of rooms"),
        (" +--+---+\n |      |\n +--+---+", NO_FLAGS, "", "line 1: expected posts in evenly"),
        (" +-+\n|  |\n +-+", NO_FLAGS, "", "line 2: expected posts in evenly"),
        ("+-+\n|  |\n+-+", NO_FLAGS, "", "line 2: expected posts in evenly"),
        ("++\n||\n++", fence, "", "line 1: expected posts in evenly"),
        ("+\n|\n+", fence, "", "line 1: expected posts in evenly"),
    ]);
}

#[test]
#[rustfmt::skip]
fn tables_and_lists_lose_only_their_labels_and_comments() {
    assert_outcomes(&[
        ("0,0,1\n1,0,0\n2,1,0", NO_FLAGS, ".# .. #. 0,0 2,1", "the first column is skipped"),
        ("0,0,1\n1,0,0\n2,1,0", |options| options.skip_lines = Some(0), "", "\"2\" is not known"),
        (",0\n0,0\n1,1\n2,0", NO_FLAGS, ". # . 0,0 2,0", ""),
        ("[[., #], # top\n [., .]]", NO_FLAGS, ".# .. 0,0 1,1", ""),
        ("[[0, [1]]]", NO_FLAGS, "", "expected a cell, found a list"),
        ("maze = array([[0, 1], [0, 0]], dtype=int)", NO_FLAGS, ".# .. 0,0 1,1", ""),
        ("((0, 1), (0, 0))", NO_FLAGS, ".# .. 0,0 1,1", ""),
        ("[0, 1]\n\n[0, 0]\n[1, 0]", NO_FLAGS, "", "line 2: this empty line"),
        ("[0, 0]\n\n[0]", SPLIT, ".. 0,0 0,1; . 0,0 0,0", ""),
        ("0 0 1;\n1 0 0;", NO_FLAGS, "..# #.. 0,0 1,2", ""),
        ("..\n#.\n\n0,0\n1,0", SPLIT, ".. #. 0,0 1,1", "line 4"),
    ]);
}

#[test]
#[rustfmt::skip]
fn spaces_are_margin_or_floor() {
    assert_outcomes(&[
        (" S . #\n # . G", NO_FLAGS, "..# #.. 0,0 1,2", ""),
        ("S #\n# G", NO_FLAGS, "..# #.. 0,0 1,2", ""),
        ("S #\n# #\n# G", NO_FLAGS, "..# #.# #.. 0,0 2,2", ""),
        ("S.\n\n#G\n..", |options| options.blank_lines = "floor".parse().ok(), ".. .. #. .. 0,0 2,1", ""),
        ("S.\n\n G", |options| (options.floor, options.blank_lines) = (Some(".".into()), "floor".parse().ok()),
            ".. .. #. 0,0 2,1", ""),
        ("S.\n\n#.\n\n.G", NO_FLAGS, ".. #. .. 0,0 2,1", ""),
        ("S.\n\n#G", NO_FLAGS, "", "line 2: this empty line"),
        ("S.\n#.\n\n..\n.G", NO_FLAGS, "", "line 3: this empty line"),
        ("S..\n...\n.G\n", NO_FLAGS, "", "line 3: expected 3 cells, as on line 1, found 2"),
    ]);
}

#[test]
#[rustfmt::skip]
fn terrain_is_known_or_named() {
    const MAP: &str = "height 1\nwidth 4\nmap\n.TE@";
    assert_outcomes(&[
        ("Height 1\nWidth 3\nmap\n.T.", NO_FLAGS, ".#. 0,0 0,2", ""),
        (MAP, NO_FLAGS, "", "line 4: 'E' is no terrain of this format; say what it is with --floor E"),
        (MAP, |options| options.floor = Some("E".into()), ".#.# 0,0 0,3", "is a wall"),
        (MAP, |options| options.wall = Some("E".into()), ".### 0,0 0,3", "is a wall"),
        (MAP, |options| options.floor = Some("T".into()), "#.## 0,0 0,3", "is a wall"),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_row_that_the_flags_explain_is_no_title() {
    let letters: Flags = |options| (options.floor, options.goal_mark) = (Some("F".into()), Some("H".into()));
    assert_outcomes(&[
        ("SWH\nFFF", letters, ".#. ... 0,0 0,2", ""),
        ("S,W,H\nF,F,F", letters, ".#. ... 0,0 0,2", ""),
        ("SWK\nFFH", letters, "", "line 1: this may be a title or a row; say which with --skip-lines 1 or 0"),
        ("Hall\nFWWH", letters, ".##. 0,0 0,3", "title"),
    ]);
}

#[test]
fn a_character_is_one_cell_however_many_bytes_it_takes() {
    let damage_is_wall: Flags = |options| options.wall = Some("\u{fffd}".into());
    for wall in [&b"\xdb"[..], b"\xe2\x96", "\u{fffd}".as_bytes()] {
        for (before, after) in
            [("2 3\n0 0 0\n0 0 ", ""), ("[[0, 0, 0], [0, 0, ", "]]"), ("000\n00", "\n")]
        {
            let file = [before.as_bytes(), wall, after.as_bytes()].concat();
            assert_eq!(outcome(&file[..], damage_is_wall).0, "... ..# 0,0 1,2", "{file:?}");
        }
    }
    assert_eq!(outcome(&b"l\xe4byrinth = [[0, 1]]"[..], NO_FLAGS).0, ".# 0,0 0,1");
    // Only the beginning of a long line is looked at, and that may end within a character.
    for padding in ["", " ", "  "] {
        let list = format!("[{padding}{}]", format!("'{}', ", "█".repeat(40)).repeat(40));
        assert_eq!(outcome(list.as_bytes(), NO_FLAGS).0.matches('#').count(), 1600);
    }
}

#[test]
fn each_maze_has_its_line() {
    let mut reader = Reader::new(&b"\n1 1\n0\n1 2\n0 0\n"[..], ReadOptions::default()).unwrap();
    let lines = std::iter::from_fn(|| reader.read().unwrap().map(|_| reader.line()));
    assert_eq!(lines.collect::<Vec<_>>(), [Some(2), Some(4)]);
}

#[test]
fn an_interrupted_read_is_tried_again_and_a_failed_one_is_an_error() {
    struct FailsOnce(Option<io::ErrorKind>);
    impl Read for FailsOnce {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            self.0.take().map_or(Ok(0), |kind| Err(kind.into()))
        }
    }
    // The break falls within a character.
    let (before, after) = "S..\n...\n.█G\n".as_bytes().split_at(10);
    let failing = |kind| outcome(before.chain(FailsOnce(Some(kind))).chain(after), NO_FLAGS);
    assert_eq!(failing(io::ErrorKind::Interrupted), ("... ... .#. 0,0 2,2".into(), String::new()));
    assert!(failing(io::ErrorKind::TimedOut).1.contains("timed out"));
}
