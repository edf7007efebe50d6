//! A map of the Moving AI benchmarks: perhaps `type`, then `height` and `width` lines, `map`, then terrain.

use super::table::{Row, Table};
use crate::{
    Size,
    formats::{
        Format, ReadError, ReadOptions,
        case::Next,
        legend::Legend,
        notes::Notes,
        scanner::{Scanner, is_blank, mismatch, parse_number, words},
    },
};

const HEADER: &str = "`type`, `height N`, `width N`, then `map`";

pub(super) fn read(scanner: &mut Scanner, options: &ReadOptions, notes: &mut Notes) -> Next {
    let (header, legend) = (Some(header(scanner)?), Legend::of(Format::MovingAi, options));
    let next_row = || {
        let Some((line, text)) = scanner.next_filled_line()? else { return Ok(None) };
        let terrain = text.trim_matches(is_blank);
        if !terrain.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(ReadError::at(line, mismatch("terrain such as . @ or T", terrain)));
        }
        let kind = |letter| {
            legend.symbol(letter).or(legend.others).ok_or_else(|| {
                let flags = format!("--floor {letter} or --wall {letter}");
                let cause =
                    format!("{letter:?} is no terrain of this format; say what it is with {flags}");
                ReadError::at(line, cause)
            })
        };
        Ok(Some(Row { line, cells: terrain.chars().map(kind).collect::<Result<_, _>>()? }))
    };
    Table { header, ..Table::default() }.fill(next_row, options)?.into_case(notes)
}

/// Whether a line is one of the two that give a map's size.
pub(super) fn is_size_line(line: &str) -> bool {
    let line = line.trim_start_matches(is_blank).to_ascii_lowercase();
    line.starts_with("height") || line.starts_with("width")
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
