//! A map of the Moving AI benchmarks: `type`, `height` and `width` lines, `map`, then terrain.

use super::table::{Row, Table};
use crate::{
    Size,
    formats::{
        Format, ReadError, ReadOptions,
        case::Next,
        legend::{Kind, Legend},
        notes::Notes,
        scanner::{Scanner, is_blank, mismatch, parse_number, words},
    },
};

const HEADER: &str = "`type`, `height N`, `width N`, then `map`";

pub(super) fn read(scanner: &mut Scanner, options: &ReadOptions, notes: &mut Notes) -> Next {
    let (header, legend) = (Some(header(scanner)?), Legend::of(Format::MovingAi, options));
    let mut strange = None;
    let next_row = || {
        let Some((line, text)) = scanner.next_filled_line()? else { return Ok(None) };
        let terrain = text.trim_matches(is_blank);
        if !terrain.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(ReadError::at(line, mismatch("terrain such as . @ or T", terrain)));
        }
        let kind = |letter| {
            legend.symbol(letter).or(legend.others).unwrap_or_else(|| {
                strange.get_or_insert((line, letter));
                Kind::Wall
            })
        };
        Ok(Some(Row { line, cells: terrain.chars().map(kind).collect() }))
    };
    let table = Table { header, ..Table::default() }.fill(next_row, options, notes)?;
    if let Some((line, letter)) = strange {
        notes.warn(line, format!("{letter:?} is no terrain of this format, and is taken for a wall; --floor names what is open"));
    }
    table.into_case(notes)
}

fn header(scanner: &mut Scanner) -> Result<Size, ReadError> {
    let (mut height, mut width) = (None, None);
    while let Some((line, text)) = scanner.next_filled_line()? {
        let lower = text.to_ascii_lowercase();
        let number =
            |word, what| parse_number(word, what).map_err(|cause| ReadError::at(line, cause));
        match (&words(&lower).take(3).collect::<Vec<_>>()[..], height.zip(width)) {
            (["type", ..], _) => {}
            (["height", rows], _) => height = Some(number(rows, "the height")?),
            (["width", cols], _) => width = Some(number(cols, "the width")?),
            (["map"], Some((rows, cols))) => {
                return Size::new(rows, cols).map_err(|error| ReadError::at(line, error));
            }
            _ => return Err(ReadError::at(line, mismatch(HEADER, &text))),
        }
    }
    Err(scanner.error("the file ends before the line `map`"))
}
