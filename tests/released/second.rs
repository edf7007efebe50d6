//! What the second release added to the API.

use std::{error::Error, fs::File, num::NonZeroUsize, time::Duration};

use mazebench::{
    Cell, Distances, Grid, Maze,
    generators::Series,
    race::{Estimate, Explanation, Race, Record},
    verify::Oracle,
};

#[test]
fn distances_keep_their_types_and_meaning() -> Result<(), Box<dyn Error>> {
    let maze = Maze::corner_to_corner(".#  ..".parse::<Grid>()?);
    let field: Distances = mazebench::distances(&maze);
    assert_eq!(field.as_slice(), [2, Distances::NONE, 1, 0]);
    let each: Vec<Option<u32>> = field.size().all_cells().map(|cell| field.get(cell)).collect();
    assert_eq!(each, [Some(2), None, Some(1), Some(0)]);
    assert_eq!(mazebench::distances_all(&[maze])[0].get(Cell::new(0, 0)), Some(2));
    Ok(())
}

#[test]
fn a_race_keeps_its_settings_and_its_estimates() -> Result<(), Box<dyn Error>> {
    let race = Race::new(["ring".parse()?, "auto".parse()?]).threads([1]).baseline("ring");
    let race = race.verify(Oracle::Certificate).precision(1000.0, Duration::from_secs(1)).explain();
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("record.json");
    race.run(&Series::new("random".parse()?, "12".parse()?), 0..64)?.save(&file)?;

    let record = Record::read(File::open(&file)?)?;
    assert!(record.is_verified() && !record.interrupted && Record::open(&file).is_ok());
    let [ring, auto] = &record.results[..] else { panic!("two solvers raced") };
    let speed: Estimate = auto.speed().unwrap();
    let _: (Option<(f64, f64)>, Option<f64>, bool) =
        (speed.interval(), speed.margin(), speed.differs_from_one());
    assert!((auto.speed_against(ring).unwrap().value / speed.value - 1.0).abs() < 1e-9);
    let Explanation {
        expanded_per_maze,
        setup_ns,
        median_ns,
        p99_ns,
        slowest_ns,
        slowest_index,
        ..
    } = ring.explanation.clone().unwrap();
    let _: ([Option<f64>; 4], f64) = ([expanded_per_maze, setup_ns, median_ns, p99_ns], slowest_ns);
    assert!(slowest_index < ring.mazes);
    Ok(())
}

#[test]
fn the_reader_keeps_its_options_and_its_messages() -> Result<(), Box<dyn Error>> {
    use mazebench::formats::{BlankLines, Format, Note, ReadError, ReadOptions, Reader};

    let mut options = ReadOptions::default();
    let ReadOptions { start, goals, open_digit, threshold, cell_size, .. } = options.clone();
    let _: (Option<Cell>, Vec<Cell>, [Option<u8>; 2], Option<NonZeroUsize>) =
        (start, goals, [open_digit, threshold], cell_size);
    let ReadOptions { floor, start_mark, goal_mark, width_first, scale_map, .. } = options.clone();
    let _: ([Option<String>; 3], [bool; 2]) =
        ([floor, start_mark, goal_mark], [width_first, scale_map]);
    (options.format, options.wall) = (Some(Format::Ascii), Some("x".to_owned()));
    (options.blank_lines, options.skip_lines) = (Some(BlankLines::Skip), Some(1));

    let mut reader = Reader::new(&b"title\n.x.\n\n...\n"[..], options)?;
    reader.ask_queries(&b"0,0,0,2\n"[..])?;
    assert_eq!(mazebench::solve(&reader.read()?.unwrap()).unwrap().to_string(), "DRRU");
    let _: (Option<usize>, Vec<Note>) = (reader.line(), reader.take_notes());
    let _ = |Note { line, text, is_warning, .. }| -> (Option<usize>, String, bool) {
        (line, text, is_warning)
    };

    let mut reader =
        Reader::from_file(File::open("tests/cases/ascii-wide.txt")?, ReadOptions::default())?;
    let refusal =
        reader.ask_scenario(&b"version 1\nnonsense\n"[..], None).and_then(|()| reader.read());
    let ReadError { line, cause, .. } = refusal.unwrap_err();
    assert!(line == Some(2) && !cause.is_empty());

    use Format::{Corners, Endpoints, Fence, Image, Matrix, MovingAi, Npy, Npz};
    let cells =
        [Corners, Endpoints, Matrix, Fence, MovingAi, Image, Npy, Npz].map(Format::cells_per_move);
    assert_eq!(cells, [1, 1, 1, 2, 1, 1, 1, 1]);
    let _ = [BlankLines::Floor, BlankLines::Split];
    Ok(())
}
