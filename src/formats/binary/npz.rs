//! An archive of numpy arrays: `open`, and perhaps `start` and `goal`.

use std::{
    fs::File,
    io::{BufReader, Read},
    sync::mpsc,
    thread,
};

use zip::ZipArchive;

use super::array::{Array, Mazes, broken};
use crate::{
    Cell,
    formats::{
        ReadOptions,
        case::{Case, Source},
        legend::Legend,
        notes::{Notes, unplaced},
    },
};

type Archive = ZipArchive<BufReader<File>>;

/// So many mazes are unpacked ahead of the reader.
const MAZES_AHEAD: usize = 4;
/// The most array names that a message lists.
const MOST_NAMED: usize = 8;
const KNOWN: [&str; 6] =
    ["open.npy", "start.npy", "goal.npy", "steps.npy", "distances.npy", "directions.npy"];

pub(super) fn open(
    file: BufReader<File>,
    options: &ReadOptions,
    notes: &mut Notes,
) -> Result<Source<'static>, String> {
    let mut archive = ZipArchive::new(file)
        .map_err(|error| format!("the archive is cut off or corrupt: {error}"))?;
    let names: Vec<String> =
        archive.file_names().flatten().take(MOST_NAMED).map(String::from).collect();
    let (name, open_digit) = match &names[..] {
        _ if archive.index_for_name("open.npy").is_some() => {
            if let Some(other) = names.iter().find(|name| !KNOWN.contains(&name.as_str())) {
                let text = format!("{other:?} is not read; the ends are the arrays start and goal");
                notes.note(None, text);
            }
            ("open.npy".to_owned(), 1)
        }
        [only] if only.ends_with(".npy") => {
            notes.note(None, "there is no array named open, so the only one is read, with 0 open unless --open says otherwise");
            (only.clone(), 0)
        }
        _ if names.iter().any(|name| name.ends_with(".npy")) => {
            return Err(format!(
                "expected an array named open, true where there is no wall, found {names:?}"
            ));
        }
        _ => {
            return Err("this archive has no arrays; if it is a spreadsheet, save it as CSV".into());
        }
    };
    // A member borrows its archive, so both live on a thread of their own.
    let (legend, (sender, receiver)) =
        (Legend::of_values(options, open_digit), mpsc::sync_channel(MAZES_AHEAD));
    let unpack = move || {
        let failure =
            unpack(&mut archive, &name, legend, |case| sender.send(Ok(Some(case))).is_ok());
        let _ = sender.send(failure.map(|()| None));
    };
    thread::Builder::new().spawn(unpack).map_err(|error| error.to_string())?;
    let lost = |_| Err("the archive could not be unpacked".to_owned());
    Ok(Box::new(move |_, _| receiver.recv().unwrap_or_else(lost).map_err(unplaced)))
}

/// Gives each case to `send`, for as long as that returns true.
fn unpack(
    archive: &mut Archive,
    name: &str,
    legend: Legend,
    send: impl Fn(Case) -> bool,
) -> Result<(), String> {
    let count = Mazes::new(member(archive, name)?, legend.clone())?.count;
    let mut ends = [ends(archive, "start", count)?, ends(archive, "goal", count)?];
    let mut mazes = Mazes::new(member(archive, name)?, legend)?;
    while let Some(mut case) = mazes.next()? {
        for (ends, named) in ends.iter_mut().zip(&mut case.ends) {
            ends.iter_mut().try_for_each(|next| next().map(|end| *named = vec![end]))?;
        }
        if !send(case) {
            break;
        }
    }
    Ok(())
}

fn member(archive: &mut Archive, name: &str) -> Result<impl Read, String> {
    let member = archive
        .by_name(name)
        .map_err(|error| format!("the archive is corrupt at {name}: {error}"))?;
    Ok(BufReader::with_capacity(64 << 10, member))
}

/// The starts or the goals, if there are any. They are read from copies, side by side with the mazes.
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
    let mut copy = || {
        let most = count.saturating_mul(16).saturating_add(1 << 16);
        let copy = super::copied(member(archive, &file)?.take(most)).map_err(broken)?;
        Array::new(BufReader::new(copy))
    };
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
