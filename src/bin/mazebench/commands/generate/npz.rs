//! Mazes with their answers, as numpy's archive of arrays.

use std::io::{self, BufWriter, Seek, Write};

use mazebench::{Maze, Size};
use npyz::{DType, WriteOptions, WriterBuilder};
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use super::batches::Batches;

const BOOL: &str = "|b1";
const INTEGER: &str = "<i4";

/// An archive's arrays come one after another. So the small ones wait in temporary files, and the
/// mazes are drawn a second time for their distances.
pub(super) fn write(
    out: impl Write,
    batches: &Batches,
    size: Size,
    has_distances: bool,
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
    batches.for_each(
        |maze| (bools(maze), labels(maze)),
        |(open, labels)| {
            archive.write_all(&open)?;
            small.iter_mut().zip(labels).try_for_each(|((.., file), bytes)| file.write_all(&bytes))
        },
    )?;
    for (name, shape, file) in small {
        begin(&mut archive, name, INTEGER, shape)?;
        let mut file = file.into_inner()?;
        file.rewind()?;
        io::copy(&mut file, &mut archive)?;
    }
    if has_distances {
        begin(&mut archive, "distances", INTEGER, &grids)?;
        // `Distances::NONE` reads as -1.
        let field = |maze: &Maze| bytes(mazebench::distances(maze).as_slice());
        batches.for_each(field, |field| archive.write_all(&field))?;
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
    let dtype = DType::Plain(dtype.parse().map_err(io::Error::other)?);
    WriteOptions::new_header_only()
        .dtype(dtype)
        .shape(shape)
        .writer(archive)
        .write_header_only()
        .map(drop)
}

/// A byte for each cell.
fn bools(maze: &Maze) -> Vec<u8> {
    let mut cells = Vec::with_capacity(maze.size().cells() + 64);
    for row in 0..maze.size().rows() {
        for bits in maze.grid().row_bits(row).iter().flat_map(|word| word.to_le_bytes()) {
            cells.extend(std::array::from_fn::<u8, 8, _>(|bit| bits >> bit & 1));
        }
        cells.truncate((row + 1) * maze.size().cols());
    }
    cells
}

/// The start, the goal, and the moves between them or -1.
fn labels(maze: &Maze) -> [Vec<u8>; 3] {
    let [start, goal] =
        [maze.start(), maze.goal()].map(|end| bytes(&[end.row as u32, end.col as u32]));
    [start, goal, bytes(&[mazebench::solve(maze).map_or(u32::MAX, |path| path.len() as u32)])]
}

fn bytes(numbers: &[u32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}
