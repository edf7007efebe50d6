//! A maze drawn in characters, with an optional `rows cols` line.

use super::sheet::{Row, Sheet};
use crate::{
    Size,
    formats::{
        ReadError, ReadOptions,
        case::Next,
        legend::{Kind, Legend},
        notes::Notes,
        scanner::{NextLine, Scanner, is_blank, parse_number, words},
    },
};

const TAB: &str =
    "a tab could stand for any number of cells; put one between all the cells, or none";

/// Whether a line is a row, though perhaps a damaged one, and not a title.
pub(in crate::formats) fn claims(
    line: &str,
    next: &mut NextLine,
    legend: &Legend,
) -> Result<bool, ReadError> {
    let mut symbols: Vec<char> = line.chars().filter(|&symbol| !is_blank(symbol)).collect();
    let kinds: Vec<Kind> = symbols.iter().filter_map(|&symbol| legend.symbol(symbol)).collect();
    let is_mostly_ground =
        2 * kinds.iter().filter(|kind| kind.end().is_none()).count() >= symbols.len();
    let is_readable = legend.others.is_some() || kinds.len() == symbols.len();
    symbols.retain(|symbol| symbol.is_alphanumeric());
    symbols.sort_unstable();
    symbols.dedup();
    let is_wordy = symbols.len() >= 3;
    let width = |text: &str| text.trim_end().chars().count();
    Ok(is_mostly_ground
        || is_readable && (!is_wordy || next()?.is_none_or(|next| width(&next) == width(line))))
}

pub(super) fn read(scanner: &mut Scanner, options: &ReadOptions, notes: &mut Notes) -> Next {
    let legend = Legend::of_drawing(options);
    let header = header(scanner, options)?;
    Sheet::new(header, true, legend.space())
        .fill(rows(scanner, &legend), options, notes)?
        .into_case(notes)
}

fn header(scanner: &mut Scanner, options: &ReadOptions) -> Result<Option<Size>, ReadError> {
    let Some((line, text)) = scanner.peek_filled_line(0)? else { return Ok(None) };
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let mut sides: Vec<&str> = words(&text).take(3).collect();
    if sides.len() != 2 || !sides.iter().copied().all(is_number) {
        return Ok(None);
    }
    sides.rotate_left(usize::from(options.width_first));
    let size = || {
        let (rows, cols) =
            (parse_number(sides[0], "the rows")?, parse_number(sides[1], "the columns")?);
        Size::new(rows, cols).map_err(|error| error.to_string())
    };
    let size = size().map_err(|cause| ReadError::at(line, cause))?;
    scanner.next_filled_line()?;
    Ok(Some(size))
}

/// Each line as a cell for each character, or for each stretch between tabs.
pub(super) fn rows(
    scanner: &mut Scanner,
    legend: &Legend,
) -> impl FnMut() -> Result<Option<Row>, ReadError> {
    let mut has_tabs = None;
    move || {
        let Some((line, text)) = scanner.next_line()? else { return Ok(None) };
        let drawn = text.trim_matches(is_blank);
        let is_tabbed = drawn.contains('\t') || drawn.is_empty() && text.contains('\t');
        if drawn.chars().nth(1).is_some() && *has_tabs.get_or_insert(is_tabbed) != is_tabbed {
            return Err(ReadError::at(line, TAB));
        }
        let cells: Result<Vec<Kind>, String> = if is_tabbed {
            let cell = |field: &str| match field.trim_matches(is_blank) {
                "" => Ok(Kind::Space),
                cell if cell.chars().count() == 1 => legend.kind(cell),
                _ => Err(TAB.to_owned()),
            };
            text.split('\t').map(cell).collect()
        } else {
            let is_seen = |&symbol: &char| symbol.is_whitespace() || !is_blank(symbol);
            let cell = |symbol: char| match symbol.is_whitespace() {
                true => Ok(Kind::Space),
                false => legend.kind(symbol.encode_utf8(&mut [0; 4])),
            };
            text.trim_end_matches('\t').chars().filter(is_seen).map(cell).collect()
        };
        Ok(Some(Row { line, cells: cells.map_err(|cause| ReadError::at(line, cause))? }))
    }
}
