//! Images and arrays give the maze that they hold, and a broken or huge one gives an error.

use std::io::{Cursor, Write};

use image::{DynamicImage, GrayImage, ImageBuffer, ImageFormat, Luma, Rgb, Rgba, RgbaImage};
use mazebench::{
    Cell, Grid, Maze,
    formats::{ReadOptions, Reader},
};
use zip::{ZipWriter, write::SimpleFileOptions};

fn grid() -> Grid {
    "..#. #... .##.".parse().unwrap()
}

fn read(bytes: &[u8], set: impl FnOnce(&mut ReadOptions)) -> Result<(Vec<Maze>, String), String> {
    let mut options = ReadOptions::default();
    set(&mut options);
    let mut reader = Reader::new(bytes, options).map_err(|error| error.to_string())?;
    let mazes: Result<_, _> = std::iter::from_fn(|| reader.read().transpose()).collect();
    let notes = reader.take_notes().iter().map(ToString::to_string).collect();
    Ok((mazes.map_err(|error| error.to_string())?, notes))
}

fn clean() -> Result<(Vec<Maze>, String), String> {
    Ok((vec![Maze::corner_to_corner(grid())], String::new()))
}

fn picture(side: u32, [wall, floor]: [u8; 2]) -> DynamicImage {
    let is_open =
        |x: u32, y: u32| grid().is_open(Cell::new((y / side) as usize, (x / side) as usize));
    GrayImage::from_fn(4 * side, 3 * side, |x, y| Luma([if is_open(x, y) { floor } else { wall }]))
        .into()
}

fn saved(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn npy(descr: &str, is_fortran: bool, shape: &str, data: &[u8]) -> Vec<u8> {
    let order = if is_fortran { "True" } else { "False" };
    let header =
        format!("{{'descr': '{descr}', 'fortran_order': {order}, 'shape': ({shape}), }}\n");
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data]
        .concat()
}

fn npz(arrays: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in arrays {
        archive.start_file(format!("{name}.npy"), SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

const WALLS: [u8; 12] = [0, 0, 1, 0, 1, 0, 0, 0, 0, 1, 1, 0];
const WALLS_BY_COLUMN: [u8; 12] = [0, 1, 0, 0, 0, 1, 1, 0, 1, 0, 0, 0];

fn images() -> [Vec<u8>; 8] {
    let plain = picture(8, [0, 255]);
    [
        saved(plain.clone(), ImageFormat::Png),
        saved(plain.to_rgba16(), ImageFormat::Png),
        saved(plain.to_luma16(), ImageFormat::Png),
        saved(plain.to_luma_alpha8(), ImageFormat::Png),
        saved(plain.to_rgb8(), ImageFormat::Bmp),
        saved(plain.to_rgba8(), ImageFormat::Gif),
        saved(plain.clone(), ImageFormat::Jpeg),
        saved(plain, ImageFormat::Pnm),
    ]
}

#[test]
fn every_kind_of_image_gives_its_maze() {
    for bytes in images() {
        assert_eq!(read(&bytes, |options| options.cell_size = 8.try_into().ok()), clean());
    }
    assert_eq!(read(b"P2\n4 3\n1\n1 1 0 1\n0 1 1 1\n1 0 0 1\n", |_| {}), clean());
    assert_eq!(
        read(&saved(picture(1, [255, 0]), ImageFormat::Png), |options| options.open_digit =
            Some(0)),
        clean()
    );
    assert!(
        read(&images()[0], |options| options.cell_size = 5.try_into().ok())
            .unwrap_err()
            .contains("divide")
    );
}

#[test]
fn two_light_tones_are_refused_and_transparency_draws_a_note() {
    let grey = saved(picture(1, [200, 255]), ImageFormat::Png);
    assert!(read(&grey, |_| {}).unwrap_err().contains("--threshold"));
    assert_eq!(read(&grey, |options| options.threshold = Some(201)), clean());
    // Green is most of a colour's lightness, and 16 bits are rounded to the nearest of 8.
    let is_wall = |x: u32, y: u32| WALLS[(4 * y + x) as usize] == 1;
    let colours = [Rgb([0u8, 200, 0]), Rgb([255, 0, 255])];
    let coloured = ImageBuffer::from_fn(4, 3, |x, y| colours[usize::from(is_wall(x, y))]);
    let deep = ImageBuffer::from_fn(4, 3, |x, y| Luma([32_768 - u16::from(is_wall(x, y))]));
    for bytes in [saved(coloured, ImageFormat::Png), saved(deep, ImageFormat::Png)] {
        assert_eq!(read(&bytes, |options| options.threshold = Some(128)), clean());
    }
    let ink = RgbaImage::from_fn(4, 3, |x, y| Rgba([0, 0, 0, 255 * WALLS[(4 * y + x) as usize]]));
    let (mazes, notes) = read(&saved(ink, ImageFormat::Png), |_| {}).unwrap();
    assert!(mazes == clean().unwrap().0 && notes.contains("transparent"));
}

#[test]
fn a_margin_round_a_frame_is_cut_off_an_image_and_refused_in_an_array() {
    let as_image = |rows: &str| {
        let cells: Vec<&str> = rows.split(' ').collect();
        let pixels = rows.replace('.', "1 ").replace('#', "0 ");
        read(format!("P2 {} {} 1 {pixels}", cells[0].len(), cells.len()).as_bytes(), |_| {})
            .unwrap()
    };
    let in_margin = "........ ..#.###. ..#...#. ..###.#. ........";
    let (mazes, notes) = as_image(in_margin);
    assert_eq!(mazes, as_image("#.### #...# ###.#").0);
    assert!(notes.contains("count from the image's 1,2"), "{notes}");
    for other in ["..... .###. ..... .###. .....", "....... #.###.. #...#.. ###.#.. ......."] {
        let whole = Maze::corner_to_corner(other.parse::<Grid>().unwrap());
        assert_eq!(as_image(other), (vec![whole], String::new()));
    }
    // With a margin on only some sides, cells still count from the image's corner.
    let above = format!("....... #.##### {}#####.# .......", "#.....# ".repeat(5));
    let (mazes, _) = as_image(&above);
    assert_eq!([mazes[0].start(), mazes[0].goal()], [Cell::new(1, 1), Cell::new(7, 5)]);
    assert_eq!(mazes[0].grid().to_string().matches('.').count(), 27);

    let walls: Vec<u8> =
        in_margin.replace(' ', "").bytes().map(|cell| (cell == b'#').into()).collect();
    let array = npy("|u1", false, "5, 8", &walls);
    assert!(read(&array, |_| {}).unwrap_err().contains("round the outside"));
    let name_ends = |options: &mut ReadOptions| {
        (options.start, options.goals) = (Some(Cell::new(2, 3)), vec![Cell::new(2, 5)])
    };
    assert_eq!(read(&array, name_ends).unwrap().1, "");
}

#[test]
fn every_kind_of_array_gives_its_mazes() {
    let spread = |one: &[u8]| {
        WALLS.iter().flat_map(|wall| one.iter().map(move |byte| byte * wall)).collect::<Vec<u8>>()
    };
    for (descr, one) in [
        ("|b1", &[1][..]),
        ("|b1", &[255]),
        (">i2", &[0, 1]),
        ("<u8", &1u64.to_le_bytes()),
        ("<f2", &[0, 0x3c]),
        (">f4", &1f32.to_be_bytes()),
    ] {
        assert_eq!(read(&npy(descr, false, "3, 4", &spread(one)), |_| {}), clean(), "{descr}");
    }
    for (half, value) in [([0, 0xc1], "-2.5"), ([1, 0], "0.000000059"), ([0, 0x7c], "inf")] {
        let error = read(&npy("<f2", false, "3, 4", &spread(&half)), |_| {}).unwrap_err();
        assert!(error.starts_with(&format!("\"{value}")), "{error}");
    }
    for (descr, saying) in [("<U1", "<U1"), ("|O", "|O"), ("<c8", "<c8"), ("'", "corrupt")] {
        let error = read(&npy(descr, false, "3, 4", &[0; 96]), |_| {}).unwrap_err();
        assert!(error.contains(saying), "{error}");
    }
    let bytes = npy("|u1", false, "3, 4", &spread(&[255]));
    assert!(read(&bytes, |_| {}).unwrap_err().contains("--wall"));
    assert_eq!(read(&bytes, |options| options.wall = Some("255".into())), clean());

    let interleaved: Vec<u8> = WALLS_BY_COLUMN.iter().flat_map(|&wall| [0, wall]).collect();
    let (mazes, _) = read(&npy("|i1", true, "2, 3, 4", &interleaved), |_| {}).unwrap();
    assert_eq!(
        [mazes[0].grid(), mazes[1].grid()],
        [&Grid::from_fn(grid().size(), |_| true), &grid()]
    );
}

#[test]
fn an_archive_gives_its_ends_in_either_order() {
    let open = npy(
        "|b1",
        false,
        "2, 3, 4",
        &[WALLS, WALLS].concat().iter().map(|wall| 1 - wall).collect::<Vec<_>>(),
    );
    let (start, goal) =
        (npy("|i1", false, "2, 2", &[0, 1, 1, 2]), npy("|i1", true, "2, 2", &[2, 0, 3, 1]));
    let (mazes, _) =
        read(&npz(&[("open", open.clone()), ("start", start), ("goal", goal)]), |_| {}).unwrap();
    let ends: Vec<String> =
        mazes.iter().map(|maze| format!("{} {}", maze.start(), maze.goal())).collect();
    assert!(ends == ["0,1 2,3", "1,2 0,1"] && mazes[1].grid() == &grid());
    let short = npz(&[("open", open), ("start", npy("|i1", false, "1, 2", &[0, 0]))]);
    assert!(read(&short, |_| {}).unwrap_err().contains("shape"));
}

#[test]
fn an_archive_that_is_not_ours_is_read_with_a_note_or_refused_with_its_cause() {
    let walls = || npy("|u1", false, "3, 4", &WALLS);
    let (mazes, notes) = read(&npz(&[("arr_0", walls())]), |_| {}).unwrap();
    assert!(mazes == clean().unwrap().0 && notes.contains("the only one is read"), "{notes}");

    let starting = |count: usize, start: Vec<u8>| {
        let open = npy("|u1", false, &format!("{count}, 1, 2"), &vec![1; 2 * count]);
        npz(&[("open", open), ("start", start)])
    };
    let pair = |row: i8| npy("|i1", false, "2,", &[row as u8, 1]);
    assert_eq!(read(&starting(1, pair(0)), |_| {}).unwrap().0[0].start(), Cell::new(0, 1));
    let mut spreadsheet = ZipWriter::new(Cursor::new(Vec::new()));
    spreadsheet.start_file("sheet.xml", SimpleFileOptions::default()).unwrap();
    for (bytes, cause) in [
        (npz(&[("one", walls()), ("other", walls())]), "an array named open"),
        (spreadsheet.finish().unwrap().into_inner(), "save it as CSV"),
        (starting(2, pair(0)), "shape [2, 2]"),
        (starting(1, npy("|i1", false, "3,", &[0; 3])), "shape [1, 2]"),
        (starting(1, pair(-1)), "a row and a column from 0"),
        (starting(1, npy("<f2", false, "2,", &[0, 0, 0, 0x38])), "a row and a column from 0"),
        (npy("|u1", false, "3, 4", &WALLS[1..]), "is cut off"),
        (b"\x93NUMPY\x02\x00\xff\xff\xff\xff".to_vec(), "is cut off"),
        (b"II*\0\x08\0\0\0\0\0".to_vec(), "not a PNG"),
    ] {
        let error = read(&bytes, |_| {}).unwrap_err();
        assert!(error.contains(cause), "{cause}: {error}");
    }
}

#[test]
fn a_cell_is_the_mean_of_a_whole_square_of_pixels() {
    let in_twos =
        |text: &str| read(text.as_bytes(), |options| options.cell_size = 2.try_into().ok());
    let (mazes, _) = in_twos("P2 6 2 1  0 1 1 0 1 1  1 1 0 0 1 0").unwrap();
    assert_eq!(mazes[0].grid().to_string(), ".#.");
    for text in ["P2 3 2 1  1 1 1 1 1 1", "P2 2 3 1  1 1 1 1 1 1"] {
        assert!(in_twos(text).unwrap_err().contains("does not divide"));
    }
}

#[test]
fn a_file_that_is_cut_off_is_an_error_and_damage_never_panics() {
    let array = npy("|u1", false, "3, 4", &WALLS);
    for bytes in images().into_iter().chain([npz(&[("open", array.clone())]), array]) {
        // The last bytes of a PNG or a GIF hold no pixels.
        let spare = if bytes.starts_with(b"\x89") || bytes.starts_with(b"GIF") { 24 } else { 0 };
        for at in (10..bytes.len()).step_by(1 + bytes.len() / 300) {
            assert!(
                at + spare >= bytes.len() || read(&bytes[..at], |_| {}).is_err(),
                "{:?} at {at}",
                &bytes[..4]
            );
            let mut damaged = bytes.clone();
            damaged[at] ^= 0x11;
            drop(read(&damaged, |_| {}));
        }
    }
}

#[test]
fn a_size_past_the_limit_is_refused_from_the_header() {
    let huge = |shape| npy("|b1", false, shape, &[]);
    for bytes in [
        b"P5\n20000 20000\n255\n".to_vec(),
        b"P6\n16000 16000\n65535\n".to_vec(),
        huge("20000, 20000"),
        huge("4294967296, 4294967296, 4294967296"),
        npy("|b1", true, "1000000, 100, 100", &[]),
        npz(&[("open", huge("5, 2000000, 1"))]),
    ] {
        let error = read(&bytes, |_| {}).unwrap_err();
        assert!(error.contains("limit"), "{error}");
    }
}

#[test]
fn what_is_likely_to_be_meant_otherwise_is_refused_and_the_rest_draws_a_note() {
    let (open, pair) = (npy("|b1", false, "1, 1", &[1]), npy("|u1", false, "2,", &[0, 0]));
    let beside_open = |name, array: &Vec<u8>| npz(&[("open", open.clone()), (name, array.clone())]);
    let [png, .., pgm] = images();
    for (bytes, saying) in [
        (npy("|u1", false, "5, 5, 3", &[0; 75]), "in colour"),
        (npz(&[("arr_0", npy("|u1", false, "4, 4, 3", &[0; 48]))]), "--format npz"),
        (beside_open("end", &pair), "end.npy"),
        (beside_open("Goal_map", &open), "Goal_map.npy"),
        ([&npy("|u1", false, "3, 4", &WALLS)[..], b"more"].concat(), "more data come after"),
        (png.repeat(2), "a second picture"),
        (pgm.repeat(2), "a second picture"),
    ] {
        assert!(read(&bytes, |_| {}).unwrap_err().contains(saying), "{saying}");
    }
    for (bytes, saying) in [(png, "squares of 8"), (beside_open("level", &open), "level.npy")] {
        assert!(read(&bytes, |_| {}).unwrap().1.contains(saying), "{saying}");
    }
    assert_eq!(read(&npy("|u1", false, "3, 4", &WALLS).repeat(2), |_| {}).unwrap().0.len(), 2);
}

#[test]
fn ends_in_colour_must_be_named_and_are_never_walls() {
    let (start, goal) = (Cell::new(0, 1), Cell::new(1, 2));
    let picture = ImageBuffer::from_fn(4, 3, |x, y| match Cell::new(y as usize, x as usize) {
        cell if cell == start => Rgb([255, 0, 0]),
        cell if cell == goal => Rgb([0, 0, 255]),
        cell => Rgb([255 * u8::from(grid().is_open(cell)); 3]),
    });
    let bytes = saved(picture, ImageFormat::Png);
    assert!(read(&bytes, |_| {}).unwrap_err().contains("marked in colour"));
    let named = read(&bytes, |options| (options.start, options.goals) = (Some(start), vec![goal]));
    assert_eq!(named.unwrap().0, [Maze::new(grid(), start, goal).unwrap()]);
}

#[test]
fn the_greys_of_a_smoothed_edge_are_no_third_tone() {
    let smoothed = GrayImage::from_fn(9, 9, |x, y| {
        Luma([if y > 5 { 255 } else { [255, 255, 140, 0, 140, 255, 255, 255, 255][x as usize] }])
    });
    assert!(read(&saved(smoothed, ImageFormat::Png), |_| {}).is_ok());
}

#[test]
fn a_jpeg_that_claims_more_than_it_could_hold_is_refused() {
    let mut bytes = saved(picture(8, [0, 255]), ImageFormat::Jpeg);
    let frame = bytes.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    bytes[frame + 5..frame + 9].fill(0x20);
    assert!(read(&bytes, |_| {}).unwrap_err().contains("cut off"));
}

#[test]
fn what_follows_a_jpeg_is_ignored_and_a_thumbnail_is_not_its_end() {
    let jpeg = saved(picture(8, [0, 255]), ImageFormat::Jpeg);
    let in_cells = |options: &mut ReadOptions| options.cell_size = 8.try_into().ok();
    assert_eq!(read(&[&jpeg[..], &jpeg[..jpeg.len() - 9]].concat(), in_cells), clean());
    let length = (jpeg.len() as u16 + 2).to_be_bytes();
    let with_thumbnail = [&jpeg[..2], &[0xff, 0xe9], &length, &jpeg, &jpeg[2..]].concat();
    assert_eq!(read(&with_thumbnail, in_cells), clean());
    let cut_off = &with_thumbnail[..with_thumbnail.len() - 9];
    assert!(read(cut_off, in_cells).unwrap_err().contains("cut off"));
}

#[test]
fn a_robots_map_is_refused_with_the_threshold_that_shuts_its_unknown_ground() {
    let map = saved(picture(1, [205, 254]), ImageFormat::Pnm);
    assert!(read(&map, |_| {}).unwrap_err().contains("--threshold 206"));
    assert_eq!(read(&map, |options| options.threshold = Some(206)), clean());
}

/// A page of 100 pixels a side, with ink in boxes that are given as left, top, right and bottom.
fn page(boxes: &[[u32; 4]]) -> Vec<u8> {
    let is_inked = |x, y| {
        boxes.iter().any(|&[left, top, right, bottom]| {
            (left..=right).contains(&x) && (top..=bottom).contains(&y)
        })
    };
    saved(
        GrayImage::from_fn(100, 100, |x, y| Luma([if is_inked(x, y) { 0 } else { 255 }])),
        ImageFormat::Png,
    )
}

#[test]
fn a_picture_is_never_solved_round_the_outside() {
    // Lines three pixels thick, which end at the middle of those they meet, leave notches at the corners.
    let lines =
        [[30, 19, 80, 21], [79, 20, 81, 80], [20, 79, 70, 81], [19, 20, 21, 80], [20, 49, 60, 51]];
    let caption = [[40, 5, 42, 12], [46, 5, 55, 6], [2, 90, 8, 95]];
    for boxes in [lines.to_vec(), [&lines[..], &caption].concat()] {
        let (mazes, notes) = read(&page(&boxes), |_| {}).unwrap();
        assert_eq!([mazes[0].start(), mazes[0].goal()], [Cell::new(20, 22), Cell::new(80, 71)]);
        assert!(
            notes.contains("--start") && !mazes[0].grid().is_open(Cell::new(15, 50)),
            "{notes}"
        );
    }

    let closed = [&lines[..], &[[20, 19, 30, 21], [70, 79, 80, 81]]].concat();
    let axes = [&lines[..], &caption, &[[10, 2, 10, 88], [10, 88, 97, 88]]].concat();
    let on_diamond = |x: u32| {
        [50 - x.abs_diff(50).abs_diff(40), 50 + x.abs_diff(50).abs_diff(40)]
            .map(|y| [x, y, x, y + 1])
    };
    let diamond: Vec<[u32; 4]> = (10..=90).flat_map(on_diamond).collect();
    // A round maze may touch the middle of each side, and a scan has specks.
    let touches =
        [[0, 45, 10, 55], [90, 45, 99, 55], [45, 0, 55, 10], [45, 90, 55, 99], [5, 0, 5, 0]];
    for boxes in [closed, axes, [&diamond[..], &touches].concat(), diamond] {
        assert!(
            read(&page(&boxes), |_| {}).unwrap_err().contains("round the outside"),
            "{boxes:?}"
        );
    }
    let obstacles = [[20, 20, 40, 40], [60, 50, 62, 90]];
    assert_eq!(
        read(&page(&obstacles), |options| options.cell_size = 1.try_into().ok()).unwrap().1,
        ""
    );
}

#[test]
fn a_lone_maze_is_not_answered_if_its_archive_has_a_wrong_checksum() {
    let mut bytes = npz(&[("open", npy("|u1", false, "3, 4", &WALLS))]);
    let entry = bytes.windows(4).position(|signature| signature == b"PK\x01\x02").unwrap();
    for checksum in [14, entry + 16] {
        bytes[checksum] ^= 1;
    }
    let error = read(&bytes, |_| {}).unwrap_err();
    assert!(error.contains("corrupt"), "{error}");
}
