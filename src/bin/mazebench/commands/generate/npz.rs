//! Mazes with their answers, as numpy's archive of arrays.

use std::io::{self, BufWriter, Seek, Write};

use mazebench::{
    Goals, Maze, MoveOrder, Size,
    solvers::{Answer, Auto, FieldTask, Isa, Solver},
};
use npyz::{DType, WriteOptions, WriterBuilder};
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use super::batches::Batches;

const BOOL: &str = "|b1";
const BYTE: &str = "|i1";
const INTEGER: &str = "<i4";
/// Two ends and a number of moves.
const LABEL_BYTES: usize = 5 * size_of::<u32>();

/// Which of the arrays that give each cell an answer are wanted.
#[derive(Clone, Copy)]
pub(super) struct Fields {
    pub(super) distances: bool,
    pub(super) directions: bool,
}

/// An archive's arrays come one after another. So the small ones wait in temporary files, and the
/// mazes are drawn again for each field.
pub(super) fn write(
    out: impl Write,
    batches: &Batches,
    size: Size,
    fields: Fields,
) -> io::Result<()> {
    let (count, mut archive) = (batches.count(), ZipWriter::new_stream(out));
    let grids = [count, size.rows() as u64, size.cols() as u64];
    let waiting = || tempfile::tempfile().map(BufWriter::new);
    let mut small = [
        ("start", &[count, 2][..], waiting()?),
        ("goal", &[count, 2], waiting()?),
        ("steps", &[count], waiting()?),
    ];

    begin(&mut archive, "open", BOOL, &grids)?;
    batches.for_each(cells_and_labels, |batch| {
        batch.chunks(size.cells() + LABEL_BYTES).try_for_each(|bytes| {
            let (open, labels) = bytes.split_at(size.cells());
            archive.write_all(open)?;
            let mut files = small.iter_mut().zip(labels.chunks(8));
            files.try_for_each(|((.., file), bytes)| file.write_all(bytes))
        })
    })?;
    for (name, shape, file) in small {
        begin(&mut archive, name, INTEGER, shape)?;
        let mut file = file.into_inner()?;
        file.rewind()?;
        io::copy(&mut file, &mut archive)?;
    }
    if fields.distances {
        begin(&mut archive, "distances", INTEGER, &grids)?;
        batches.for_each(distances, |fields| archive.write_all(fields))?;
    }
    if fields.directions {
        begin(&mut archive, "directions", BYTE, &grids)?;
        batches.for_each(directions, |fields| archive.write_all(fields))?;
    }
    archive.finish()?.flush()
}

fn begin(
    archive: &mut ZipWriter<impl Write + Seek>,
    name: &str,
    dtype: &str,
    shape: &[u64],
) -> io::Result<()> {
    let options =
        SimpleFileOptions::default().compression_method(CompressionMethod::Stored).large_file(true);
    archive.start_file(format!("{name}.npy"), options)?;
    let dtype = DType::new_scalar(dtype.parse().map_err(io::Error::other)?);
    let header = WriteOptions::new_header_only().dtype(dtype).shape(shape);
    header.writer(archive).write_header_only().map(drop)
}

/// For each maze, a byte for each cell; then the start, the goal, and the moves between them or -1.
fn cells_and_labels(mazes: &[Maze], bytes: &mut Vec<u8>) {
    let mut answers = vec![Answer::default(); mazes.len()];
    Auto::new(Isa::default()).solve_batch(mazes, MoveOrder::UDLR, &mut answers);
    for (maze, answer) in mazes.iter().zip(answers) {
        maze.grid().write_bytes(room(bytes, maze.size()));
        let (start, goal) = (maze.start(), maze.goal());
        append(&[start.row, start.col, goal.row, goal.col].map(|at| at as u32), bytes);
        append(&[answer.found().map_or(u32::MAX, |path| path.len() as u32)], bytes);
    }
}

/// The field of each maze, one after another. The threads already have a batch each, so this stays on one.
fn fields(mazes: &[Maze]) -> Vec<u32> {
    let cells = mazes[0].size().cells();
    let mut all = vec![0; mazes.len() * cells];
    let tasks = mazes.iter().zip(all.chunks_mut(cells));
    let mut tasks: Vec<FieldTask> = tasks
        .map(|(maze, field)| FieldTask { grid: maze.grid(), goals: Goals::One(maze.goal()), field })
        .collect();
    Auto::new(Isa::default()).measure_batch(&mut tasks);
    all
}

/// `Distances::NONE` reads as -1.
fn distances(mazes: &[Maze], bytes: &mut Vec<u8>) {
    append(&fields(mazes), bytes);
}

fn directions(mazes: &[Maze], bytes: &mut Vec<u8>) {
    let size = mazes[0].size();
    for field in fields(mazes).chunks(size.cells()) {
        let directions = bytemuck::cast_slice_mut(room(bytes, size));
        mazebench::write_directions(field, size, MoveOrder::UDLR, directions);
    }
}

/// Appends a byte for each cell.
fn room(bytes: &mut Vec<u8>, size: Size) -> &mut [u8] {
    let first = bytes.len();
    bytes.resize(first + size.cells(), 0);
    &mut bytes[first..]
}

fn append(numbers: &[u32], bytes: &mut Vec<u8>) {
    bytes.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
}
