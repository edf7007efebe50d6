//! What tells a title from a row, even from one that has a symbol which is not known.

use std::collections::HashSet;

use super::{delimiter::Delimiter, dialect::Dialect};
use crate::formats::{
    legend::{Kind, Legend, is_long, number},
    scanner::{Line, words},
};

/// If the rows have more kinds of symbol than this, a line as wide as they are is never taken for a title.
const FEW_SYMBOLS: usize = 4;

/// Whether `line` is too unlike the `rows` below to be one of them.
pub(super) fn is_title(line: &str, rows: &[Vec<&str>], dialect: &Dialect) -> bool {
    let (delimiter, legend) = (dialect.delimiter, &dialect.legend);
    let is_mark = |cell: &str| legend.named(cell).and_then(Kind::end).is_some();
    let below: HashSet<&str> =
        rows.iter().flatten().copied().filter(|cell| !is_mark(cell)).collect();
    let is_usual = |cell: &str| is_ground(legend, cell) || below.contains(cell);

    let mut cells = delimiter.split(line);
    let is_as_wide = rows.iter().any(|row| row.len() == cells.len());
    let has_spaces = delimiter == Delimiter::Drawn && cells.contains(&"");
    let starts_long = cells.first().is_some_and(|cell| is_long(cell));
    cells.retain(|cell| !cell.is_empty());
    let may_have_costs = is_as_wide || rows.is_empty() && cells.len() > 1;
    let fits = |cell: &str| is_usual(cell) || may_have_costs && is_number(cell, delimiter);
    let usual = cells.iter().filter(|cell| fits(cell)).count();
    let is_mostly_usual = 2 * usual > cells.len();
    let unknown_symbols: HashSet<_> =
        cells.iter().filter(|cell| !is_usual(cell) && !is_mark(cell)).collect();
    let has_word = has_word(line, is_usual);
    if !is_as_wide {
        let is_count =
            matches!(cells[..], [cell] if is_number(cell, delimiter) && !is_ground(legend, cell));
        return has_word || is_count || !unknown_symbols.is_empty() && !is_mostly_usual;
    }
    let is_explained = legend.others.is_some() && cells.iter().any(|cell| legend.is_given(cell));
    if is_explained && !is_prose(line, rows.iter().flatten().copied()) {
        return false;
    }
    // Such as `x,y,z` above the columns of a table, or `====` under a title.
    let are_distinct = HashSet::<&_>::from_iter(&cells).len() == cells.len();
    let are_names = are_distinct && !has_spaces && (cells.len() > 1 || starts_long);
    let is_rule = line.trim().chars().all(|symbol| "=-_".contains(symbol));
    let is_foreign = !unknown_symbols.is_empty() && usual == 0 && (are_names || is_rule);
    let is_unlike = has_word || unknown_symbols.len() > 2 || is_foreign;
    let symbols = below.iter().filter(|cell| !cell.is_empty() && !is_number(cell, delimiter));
    is_unlike && !is_mostly_usual && symbols.count() <= FEW_SYMBOLS
}

/// Whether a line that was taken for the title of a drawing could as well be its first row. Once the
/// flags name the walls or the floor, any character is a cell.
pub(super) fn may_be_row(title: &str, below: &[Line], dialect: &Dialect) -> bool {
    let width = |line| dialect.delimiter.split(line).len();
    dialect.legend.others.is_some()
        && !Delimiter::OF_TABLES.contains(&dialect.delimiter)
        && below.first().is_some_and(|(_, row)| width(row) == width(title))
        && !is_prose(title, below.iter().map(|(_, row)| row.as_str()))
}

/// Whether a line has small letters that the rows lack, and several of them.
fn is_prose<'a>(line: &str, rows: impl Iterator<Item = &'a str> + Clone) -> bool {
    let is_foreign = |&letter: &char| !rows.clone().any(|row| row.contains(letter));
    line.chars().filter(|letter| letter.is_lowercase()).filter(is_foreign).count() > 1
}

/// Only a table's cells count as numbers. Digits packed together may be a date, or part of a title.
fn is_number(cell: &str, delimiter: Delimiter) -> bool {
    Delimiter::OF_TABLES.contains(&delimiter) && number(cell).is_some()
}

/// Whether the legend names `cell`. A one-letter mark of an end does not count: it may be part of a word.
fn is_ground(legend: &Legend, cell: &str) -> bool {
    legend.named(cell).is_some_and(|kind| kind.end().is_none() || is_long(cell))
}

/// Whether three different letters stand together, none of which is usual in a row.
fn has_word(line: &str, is_usual: impl Fn(&str) -> bool) -> bool {
    let is_break =
        |symbol: char| !symbol.is_alphabetic() || is_usual(symbol.encode_utf8(&mut [0; 4]));
    let unusual = words(line).filter(|word| !is_usual(word.trim_matches('"')));
    let mut runs = unusual.flat_map(|word| word.split(is_break));
    runs.any(|run| HashSet::<char>::from_iter(run.chars()).len() >= 3)
}
