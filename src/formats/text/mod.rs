//! The formats that are text. `detect` ranks the dialects of a file's start. The best one turns its
//! lines into cells, `table` gathers those, and `margins` cuts a grid out of them.

pub(super) mod delimiter;
mod detect;
mod dialect;
mod fence;
mod header;
mod labels;
mod lists;
mod margins;
mod movingai;
mod table;
mod title;

use dialect::Dialect;

use super::{
    BlankLines, Format, ReadError, ReadOptions,
    case::{Next, Source},
    cases,
    notes::Notes,
    scanner::{Scanner, mismatch, parse_number, words},
};
use crate::Size;

/// Reads as far as it takes to know the format.
pub(super) fn open<'a>(
    mut scanner: Scanner<'a>,
    options: &ReadOptions,
    notes: &mut Notes,
) -> Result<(Format, Source<'a>), ReadError> {
    let mut skipped = 0..options.skip_lines.unwrap_or(0);
    while skipped.next().is_some() && scanner.next_line()?.is_some() {}
    if scanner.peek_line(0)?.is_none() {
        return Err(scanner.error("expected a maze, but the input is empty"));
    } else if let Some(layout) = options.layout.clone() {
        return Ok((Format::default(), cases::open(scanner, layout, options)?));
    }
    let first = detect::detect(&mut scanner, options, notes)?;
    let format = first.format;
    if let (Format::Corners | Format::Endpoints, Some(layout)) = (format, format.layout()) {
        return Ok((format, cases::open(scanner, layout, options)?));
    } else if format == Format::Matrix && first.is_announced {
        return Ok((format, lists::open(scanner, options)));
    }
    let mut first = Some(first);
    let source: Source = Box::new(move |options, notes| {
        if let Some(dialect) = first.take() {
            return read(&mut scanner, dialect, options, notes);
        }
        let Some((line, text)) = scanner.peek_line(0)? else { return Ok(None) };
        if options.blank_lines != Some(BlankLines::Split) {
            let cause = mismatch("no more rows than the header gives", &text);
            return Err(ReadError::at(line, cause + "; --blank-lines split reads several mazes"));
        }
        let options = &ReadOptions { format: Some(format), ..options.clone() };
        let dialect = detect::detect(&mut scanner, options, notes)?;
        read(&mut scanner, dialect, options, notes)
    });
    Ok((format, source))
}

fn read(scanner: &mut Scanner, dialect: Dialect, options: &ReadOptions, notes: &mut Notes) -> Next {
    let size = match dialect.format {
        Format::MovingAi => return movingai::read(scanner, options, notes),
        Format::Ascii if dialect.is_announced => {
            let (line, text) = scanner.next_filled_line()?.unwrap_or_default();
            Some(size(&text, options.width_first).map_err(|cause| ReadError::at(line, cause))?)
        }
        _ => None,
    };
    dialect.parse(|| scanner.next_line(), size, options, notes)
}

/// The size that a `rows cols` line gives, or a `cols rows` line if `width_first`.
fn size(header: &str, width_first: bool) -> Result<Size, String> {
    let side = |nth: usize| words(header).nth(nth ^ usize::from(width_first)).unwrap_or_default();
    let (rows, cols) = (parse_number(side(0), "the rows")?, parse_number(side(1), "the columns")?);
    Size::new(rows, cols).map_err(|error| error.to_string())
}
