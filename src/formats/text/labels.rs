//! The numbers that pandas or a spreadsheet puts above a table's columns, and beside its rows.

use std::collections::HashSet;

use super::delimiter::Delimiter;
use crate::formats::{
    ReadOptions,
    frame::span,
    legend::{Legend, number},
};

const HEADER: &str =
    "this is skipped as the numbers of the columns; --skip-lines 0 reads it as cells";
const NO_HEADER: &str = "this is read as cells, but may be a header that numbers the columns; say so with --skip-lines 1, or 0 if not";
const INDEX: &str =
    "the first column is skipped as the numbers of the rows; --skip-lines 0 reads it as cells";
const BOTH: &str = "this and the first column are skipped as the numbers of the columns and rows; --skip-lines 0 reads them as cells";

#[derive(Clone, Copy, Default)]
pub(super) struct Labels {
    pub(super) has_header: bool,
    /// The columns up to and including the index.
    pub(super) columns: usize,
    /// The columns after those, where a header and an index leave no doubt of them.
    pub(super) width: Option<usize>,
    /// The note for the user, if it was a guess whether these are labels or cells.
    pub(super) guess: Option<&'static str>,
}

impl Labels {
    /// Finds them in the first rows of a table, and removes them.
    pub(super) fn take_from(
        rows: &mut Vec<Vec<&str>>,
        delimiter: Delimiter,
        legend: &Legend,
        options: &ReadOptions,
    ) -> Self {
        let is_cell = |cell: &&str| legend.named(cell).is_some();
        let is_name = |cell: &&str| number(cell).is_none() && !is_cell(cell);
        let filled = span(0..rows[0].len(), |col| !rows[0][col].is_empty()).unwrap_or_default();
        let corner = filled.start + usize::from(rows[0].get(filled.start).is_some_and(is_name));
        let header = rows[0].get(corner..filled.end).unwrap_or_default();
        let is_run = header.len() > 1 || filled.start > 0 && header == ["0"];
        let is_header =
            options.skip_lines.is_none() && rows.len() > 1 && is_run && counts_up(header);
        let (are_cells, below) = (header.iter().all(is_cell), &rows[usize::from(is_header)..]);
        let is_spelled_otherwise =
            below.iter().flatten().all(|cell| cell.len() > 2 && is_cell(cell));

        // An index lies under the header's corner, or else makes each row one longer than the header.
        let col = below[0].iter().position(|cell| !cell.is_empty()).unwrap_or(0);
        let index: Vec<&str> = below.iter().map(|row| *row.get(col).unwrap_or(&"")).collect();
        let is_index = |row: &Vec<&str>| {
            let is_longer = row.len() == header.len() + 1 && !row[header.len()].is_empty();
            row.iter().position(|cell| !cell.is_empty()) == Some(col)
                && (corner == col + 1 || corner == 0 && is_longer)
        };
        let has_index =
            below.iter().all(is_index) && HashSet::<&_>::from_iter(&index).len() == index.len();
        let is_counted =
            index.len() > 2 && rows[0].len() > 1 && counts_up(&index) && !index.iter().all(is_cell);
        let has_commas = matches!(delimiter, Delimiter::Char(',' | ';'));

        let (has_header, columns, guess) = match is_header {
            true if has_index => (true, col + 1, None),
            true if are_cells && is_spelled_otherwise && header[0].len() == 1 => (true, 0, None),
            true if is_counted => (true, col + 1, Some(BOTH)),
            true if !are_cells && header.len() > 2 => (true, 0, Some(HEADER)),
            true if has_commas && header[0] == "0" => (false, 0, Some(NO_HEADER)),
            false if is_counted && options.skip_lines != Some(0) => (false, col + 1, Some(INDEX)),
            _ => (false, 0, None),
        };
        let width = (is_header && has_index).then_some(header.len());
        rows.drain(..usize::from(has_header));
        rows.iter_mut().for_each(|row| _ = row.drain(..columns.min(row.len())));
        Self { has_header, columns, width, guess }
    }
}

/// Whether the labels are consecutive numbers that begin at 0 or at 1.
pub(super) fn counts_up(labels: &[&str]) -> bool {
    let counts =
        |first| labels.iter().zip(first..).all(|(label, n)| number(label) == Some(n as f64));
    counts(0) || counts(1)
}
