//! A bare rectangle of 0 and 1, one row a line, as typed or as a spreadsheet saves it.

use crate::formats::{
    Layout,
    scanner::{ReadError, Scanner, is_blank, is_separator, quoted, words},
    spec::{Case, Spec},
};
use crate::{Grid, Size};

pub(in crate::formats) static SPEC: Spec = Spec {
    name: "matrix",
    about: "one row a line, 0 open; packed, or split by spaces, tabs, commas or semicolons",
    order: "UDLR",
    layout: || Layout::new("", "1", "0", " "),
    read: Some(read),
};

fn read(scanner: &mut Scanner, open_digit: u8) -> Result<Option<Case>, ReadError> {
    let (mut bits, mut read_so_far) = (Vec::new(), None::<(Size, usize)>);
    while let Some((line, text)) = scanner.next_filled_line()? {
        let row = digits(&text).map_err(|cause| ReadError::at(line, cause))?;
        let (rows, cols, first_line) = read_so_far
            .map_or((0, row.len(), line), |(size, first)| (size.rows(), size.cols(), first));
        if row.len() != cols {
            let cause =
                format!("expected {cols} cells, as on line {first_line}, found {}", row.len());
            return Err(ReadError::at(line, cause));
        }
        read_so_far = Some((
            Size::new(rows + 1, cols).map_err(|error| ReadError::at(line, error))?,
            first_line,
        ));
        bits.extend(row.chunks(64).map(|cells| {
            cells.iter().rfold(0, |word, &digit| word << 1 | u64::from(digit == open_digit))
        }));
    }
    Ok(read_so_far.map(|(size, _)| Grid::from_rows(size, bits).into()))
}

/// The cells of one line.
pub(in crate::formats) fn digits(line: &str) -> Result<Vec<u8>, String> {
    let line = line.trim_start_matches(is_blank).trim_end_matches(is_separator);
    if let Some(gap) = line.split([',', ';']).position(|field| field.chars().all(is_blank)) {
        return Err(format!("expected 0 or 1 in column {}, found it empty", gap + 1));
    }
    // Doubled tabs may be alignment, but not among single ones.
    let tab_gaps = || line.split(|symbol| symbol != '\t').map(str::len);
    if tab_gaps().any(|tabs| tabs == 1) && tab_gaps().any(|tabs| tabs > 1) {
        return Err("expected 0 or 1 between two tabs, found the cell empty".to_owned());
    }
    if line.contains(';') && line.split(';').any(|field| words(field).count() > 1) {
        return Err("expected one row a line, with one kind of separator".to_owned());
    }
    let packed = line.trim_matches('"');
    if !packed.is_empty() && packed.bytes().all(|byte| matches!(byte, b'0' | b'1')) {
        return Ok(packed.bytes().map(|byte| byte - b'0').collect());
    }
    words(line)
        .map(|word| {
            digit(word).ok_or_else(|| format!("expected a cell, 0 or 1, found {}", quoted(word)))
        })
        .collect()
}

/// A cell as typed, as a spreadsheet quotes it, or as numpy writes it.
pub(in crate::formats) fn digit(word: &str) -> Option<u8> {
    match word.trim_matches('"') {
        "0" => Some(0),
        "1" => Some(1),
        decimal if decimal.contains(['.', 'e', 'E']) => {
            [0, 1].into_iter().find(|&digit| decimal.parse() == Ok(f64::from(digit)))
        }
        _ => None,
    }
}
