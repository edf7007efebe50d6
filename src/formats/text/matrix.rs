//! A table of values, one row a line, as typed or as a spreadsheet or pandas saves it.

use std::borrow::Cow;

use super::{
    fields,
    sheet::{Row, Sheet},
};
use crate::formats::{
    ReadError, ReadOptions,
    case::Next,
    legend::{Kind, Legend, number},
    notes::Notes,
    scanner::{Scanner, is_blank},
};

/// No more of a line's cells than these decide what it is, as its end may be cut off.
const TELLING_CELLS: usize = 64;

/// Whether a line is a row, though perhaps a damaged one, and not a title or a drawing.
pub(in crate::formats) fn claims(line: &str, legend: &Legend) -> bool {
    let all = fields::split(line);
    let cells: Vec<&str> = all
        .iter()
        .map(|cell| &**cell)
        .filter(|cell| !cell.is_empty())
        .take(TELLING_CELLS)
        .collect();
    let is_most = |count: usize, of: usize| count > 0 && 2 * count >= of;
    if let ([cell], 1) = (&cells[..], all.len())
        && legend.named(cell).is_none()
    {
        // Under --wall, packed digits are characters like any others.
        let digits = cell.bytes().filter(u8::is_ascii_digit).count();
        return is_most(digits, cell.len()) && legend.others.is_none();
    }
    let has_commas = matches!(fields::delimiter(line), Some(',' | ';'));
    let is_value = |cell: &&&str| {
        let is_symbol = cell.chars().count() == 1;
        cell.split(is_blank)
            .all(|word| number(word).is_some() || word.bytes().all(|byte| byte.is_ascii_digit()))
            || legend.named(cell).is_some() && (has_commas || !is_symbol)
            || legend.others.is_some() && has_commas && is_symbol
    };
    let values = cells.iter().filter(is_value).count();
    is_most(values, cells.len()) && (values == cells.len() || cells.len() > 2)
}

/// The cells in a line that is a row, or else 0.
pub(in crate::formats) fn width(line: &str, legend: &Legend) -> usize {
    let cells = kinds(&fields::split(line), legend).unwrap_or_default();
    cells.into_iter().filter(|&kind| kind != Kind::Space).count()
}

/// Whether a line counts up from `first`, as the header of a table may, after any name for its index.
pub(in crate::formats) fn numbers_columns(line: &str, first: usize) -> bool {
    counts_up(column_labels(line).iter().take(TELLING_CELLS), first)
}

fn column_labels(line: &str) -> Vec<Cow<'_, str>> {
    let mut labels = fields::split(line);
    let is_named = labels.len() > 2 && labels[0].len() > 1 && number(&labels[0]).is_none();
    labels.drain(..usize::from(is_named));
    labels.retain(|label| !label.is_empty());
    labels
}

/// Whether a line gives each column a letter of its own, as a spreadsheet does.
pub(in crate::formats) fn names_columns(line: &str, legend: &Legend) -> bool {
    let labels = column_labels(line);
    let is_letter =
        |(label, letter): (&Cow<str>, char)| label.eq_ignore_ascii_case(&letter.to_string());
    labels.len() > 2
        && labels.iter().zip('a'..='z').all(is_letter)
        && legend.named(&labels[2]).is_none()
}

fn counts_up<'a>(cells: impl Iterator<Item = &'a Cow<'a, str>>, first: usize) -> bool {
    cells.zip(first..).all(|(cell, count)| number(cell) == Some(count as f64))
}

pub(super) fn read(scanner: &mut Scanner, options: &ReadOptions, notes: &mut Notes) -> Next {
    let legend = Legend::of_values(options, 0);
    let has_header_for_index =
        options.skip_lines.is_none() && skip_header(scanner, &legend, notes)?;
    let has_index = has_header_for_index || finds_index(scanner, &legend, options, notes)?;
    // Doubled tabs are alignment if they are all doubled, and otherwise empty cells.
    let first = scanner.peek_filled_line(0)?.map(|(_, text)| text).unwrap_or_default();
    let is_aligned = first.trim().split(|symbol| symbol != '\t').all(|tabs| tabs.len() != 1);
    let next_row = || {
        let Some((line, text)) = scanner.next_line()? else { return Ok(None) };
        // A row with one cell filled does not show by itself that its tabs part cells.
        let is_sparse = !is_aligned && fields::delimiter(&text).is_none() && text.starts_with('\t');
        let text = if is_aligned || is_sparse {
            text.replace('\t', if is_aligned { " " } else { ";" })
        } else {
            text
        };
        let fields = fields::split(&text);
        let cells = kinds(fields.get(usize::from(has_index)..).unwrap_or_default(), &legend);
        let is_many_rows = fields::delimiter(&text) == Some(';')
            && cells.as_ref().is_ok_and(|cells| cells.len() > fields.len());
        let cells = if is_many_rows {
            Err("expected one row a line, with one kind of separator".to_owned())
        } else {
            cells
        };
        Ok(Some(Row { line, cells: cells.map_err(|cause| ReadError::at(line, cause))? }))
    };
    Sheet::new(None, false, legend.space()).fill(next_row, options, notes)?.into_case(notes)
}

/// A lone field that means nothing by itself is a row of packed cells.
pub(super) fn kinds(fields: &[Cow<str>], legend: &Legend) -> Result<Vec<Kind>, String> {
    let kind = |cell: &str| legend.field(cell);
    let mut filled = fields.iter().filter(|field| !field.is_empty());
    if let (Some(packed), None, true) = (filled.next(), filled.next(), fields.len() <= 2)
        && legend.named(packed).is_none()
        && !packed.contains(['.', ','])
    {
        return packed.split_inclusive(|_| true).map(kind).collect();
    }
    let mut cells = Vec::with_capacity(fields.len());
    for field in fields {
        match legend.named(field) {
            Some(named) => cells.push(named),
            None if field.is_empty() => cells.push(Kind::Space),
            None => {
                let mut words = field.split(is_blank).filter(|word| !word.is_empty());
                words.try_for_each(|word| kind(word).map(|kind| cells.push(kind)))?;
            }
        }
    }
    Ok(cells)
}

/// Passes over a line that numbers the columns. Returns whether it leaves room for an index.
fn skip_header(
    scanner: &mut Scanner,
    legend: &Legend,
    notes: &mut Notes,
) -> Result<bool, ReadError> {
    let numbered =
        |(_, text): &(usize, String)| numbers_columns(text, 0) || numbers_columns(text, 1);
    if scanner.peek_filled_line(0)?.filter(numbered).is_none() {
        return Ok(false);
    }
    let (Some((line, first)), Some((_, second))) =
        (scanner.peek_whole_line(0)?, scanner.peek_whole_line(1)?)
    else {
        return Ok(false);
    };
    let filled =
        |text| fields::split(text).into_iter().filter(|cell| !cell.is_empty()).collect::<Vec<_>>();
    let (header, row) = (column_labels(&first), filled(&second));
    let are_cells = header.iter().all(|cell| legend.named(cell).is_some());
    let is_delimited = fields::delimiter(&first).is_some();
    let leaves_room = row.len() == header.len() + 1
        && (!are_cells || !first.starts_with(|symbol: char| symbol.is_ascii_digit()));
    let is_spelled_otherwise =
        row.iter().all(|cell| number(cell).is_some() && cell.len() > 2) && is_delimited;
    if leaves_room || are_cells && is_spelled_otherwise && header.iter().all(|cell| cell.len() == 1)
    {
        scanner.next_filled_line()?;
    } else if !are_cells && header.len() > 2 {
        notes.note(
            line,
            "this is skipped as the numbers of the columns; --skip-lines 0 reads it as cells",
        );
        scanner.next_filled_line()?;
    } else if are_cells
        && header.len() > 1
        && header[0] == "0"
        && fields::delimiter(&first).is_some_and(|c| c != '\t')
    {
        notes.note(line, "this is read as cells, but may be a header that numbers the columns; say so with --skip-lines 1, or 0 if not");
    }
    Ok(leaves_room)
}

/// Whether the first column numbers the rows.
fn finds_index(
    scanner: &mut Scanner,
    legend: &Legend,
    options: &ReadOptions,
    notes: &mut Notes,
) -> Result<bool, ReadError> {
    let (mut firsts, line) = (Vec::new(), scanner.peek_filled_line(0)?.map(|(line, _)| line));
    while firsts.len() < 3
        && let Some((_, text)) = scanner.peek_filled_line(firsts.len())?
    {
        let [first, _, ..] = &fields::split(&text)[..] else { return Ok(false) };
        firsts.push(Cow::from(first.to_string()));
    }
    let is_index = firsts.len() == 3
        && legend.named(&firsts[2]).is_none()
        && options.skip_lines != Some(0)
        && (0..2).any(|first| counts_up(firsts.iter(), first));
    if is_index {
        notes.note(line, "the first column is skipped as the numbers of the rows; --skip-lines 0 reads it as cells");
    }
    Ok(is_index)
}
