//! An archive of numpy arrays: `open`, and perhaps `start` and `goal`.

use std::{
    fs::File,
    io::{BufReader, Read},
};

use zip::ZipArchive;

use super::array::{Array, Mazes, broken};
use crate::{
    Cell,
    formats::{
        Format, ReadOptions,
        case::Source,
        legend::Legend,
        notes::{Notes, unplaced},
    },
};

type Archive = ZipArchive<BufReader<File>>;

/// The most array names that a message lists.
const MOST_NAMED: usize = 8;
const KNOWN: [&str; 6] =
    ["open.npy", "start.npy", "goal.npy", "steps.npy", "distances.npy", "directions.npy"];
/// An array with one of these in its name is likely to hold ends, whatever its shape.
const WORDS_FOR_ENDS: [&str; 7] = ["start", "goal", "source", "target", "src", "dst", "dest"];
/// More than any header takes.
const HEADER_BYTES: u64 = 1 << 16;

pub(super) fn open(
    file: BufReader<File>,
    options: &ReadOptions,
    notes: &mut Notes,
) -> Result<Source<'static>, String> {
    let mut archive = ZipArchive::new(file)
        .map_err(|error| format!("the archive is cut off or corrupt: {error}"))?;
    let names: Vec<String> = archive.file_names().flatten().map(String::from).collect();
    let (name, open_digit) = match &names[..] {
        _ if archive.index_for_name("open.npy").is_some() => ("open.npy", Some(1)),
        [only] if only.ends_with(".npy") => {
            notes.note(None, "there is no array named open, so the only one is read, with 0 open unless --open says otherwise");
            (only.as_str(), None)
        }
        _ if names.iter().any(|name| name.ends_with(".npy")) => {
            return Err(format!(
                "expected an array named open, true where there is no wall, found {:?}",
                &names[..names.len().min(MOST_NAMED)]
            ));
        }
        _ => {
            return Err("this archive has no arrays; if it is a spreadsheet, save it as CSV".into());
        }
    };
    let legend = Legend::of_values(options, open_digit);
    // The header alone shows whether the mazes are within the limits, and so worth unpacking.
    let count = {
        let mazes = Mazes::new(member(&mut archive, name)?, legend.clone())?;
        if open_digit.is_none() && options.format.is_none() {
            mazes.refuse_picture(Format::Npz)?;
        }
        mazes.count
    };
    let mut ends = [ends(&mut archive, "start", count)?, ends(&mut archive, "goal", count)?];
    let lacks_an_end = ends[0].is_none() && options.start.is_none() && options.start_mark.is_none()
        || ends[1].is_none() && options.goals.is_empty() && options.goal_mark.is_none();
    for other in names.iter().filter(|other| *other != name && !KNOWN.contains(&other.as_str())) {
        if lacks_an_end && may_hold_ends(&mut archive, other) {
            return Err(format!(
                "{other:?} may hold ends, but those are read only from arrays named start and goal; \
                 rename it, or name the ends with --start and --goal"
            ));
        }
        notes.note(None, format!("{other:?} is not read; the ends are the arrays start and goal"));
    }

    let mut mazes = Mazes::new(unpacked(&mut archive, name)?, legend)?;
    Ok(Box::new(move |_, _| {
        let Some(mut case) = mazes.next().map_err(unplaced)? else { return Ok(None) };
        for (ends, named) in ends.iter_mut().zip(&mut case.ends) {
            if let Some(next) = ends {
                *named = vec![next().map_err(unplaced)?];
            }
        }
        Ok(Some(case))
    }))
}

fn may_hold_ends(archive: &mut Archive, name: &str) -> bool {
    let array = member(archive, name).and_then(Array::new);
    array.is_ok_and(|array| matches!(array.shape[..], [.., 2] | [4] | [_, 4]))
        || WORDS_FOR_ENDS.iter().any(|word| name.to_lowercase().contains(word))
}

fn member<'a>(archive: &'a mut Archive, name: &str) -> Result<BufReader<impl Read + 'a>, String> {
    let member = archive.by_name(name);
    member.map(BufReader::new).map_err(|error| format!("the archive is corrupt at {name}: {error}"))
}

/// A copy of an array in a temporary file, so that several can be read side by side. Making the copy
/// also verifies its checksum, before any maze is answered.
fn unpacked(archive: &mut Archive, name: &str) -> Result<BufReader<File>, String> {
    let Array { shape, bytes_per_value, .. } = Array::new(member(archive, name)?)?;
    let bytes = shape.into_iter().fold(bytes_per_value as u64, u64::saturating_mul);
    let copy = super::copied(member(archive, name)?.take(bytes.saturating_add(HEADER_BYTES)));
    Ok(BufReader::with_capacity(64 << 10, copy.map_err(broken)?))
}

/// The starts or the goals, if there are any.
fn ends(
    archive: &mut Archive,
    name: &str,
    count: u64,
) -> Result<Option<impl FnMut() -> Result<Cell, String> + use<>>, String> {
    let file = format!("{name}.npy");
    if archive.index_for_name(&file).is_none() {
        return Ok(None);
    }
    let Array { shape, is_fortran, .. } = Array::new(member(archive, &file)?)?;
    if shape != [count, 2] && (shape != [2] || count > 1) {
        return Err(format!("expected {name} to have the shape [{count}, 2], found {shape:?}"));
    }
    let mut copy = || Array::new(unpacked(archive, &file)?);
    // In Fortran's order all the rows come first, so the columns need a reader of their own.
    let (mut values, mut later) = (copy()?, is_fortran.then(copy).transpose()?);
    if let Some(later) = &mut later {
        (0..count).try_for_each(|_| later.fill(&mut [0.0]))?;
    }
    Ok(Some(move || {
        let mut pair = [0.0; 2];
        values.fill(&mut pair[..1])?;
        later.as_mut().unwrap_or(&mut values).fill(&mut pair[1..])?;
        if pair.iter().any(|at| *at < 0.0 || at.fract() != 0.0) {
            return Err(format!("expected an end as a row and a column from 0, found {pair:?}"));
        }
        Ok(Cell::new(pair[0] as usize, pair[1] as usize))
    }))
}
