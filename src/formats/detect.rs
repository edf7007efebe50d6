//! Which format a file is in, from its first two lines.

use super::{
    Format, ascii,
    format::{CORNERS, ENDPOINTS},
    matrix, movingai,
    scanner::{ReadError, Scanner, is_blank, quoted, words},
};

/// `first` is the first line that holds anything, and `line` its number.
pub(super) fn detect(scanner: &mut Scanner, line: usize, first: &str) -> Result<Format, ReadError> {
    let fields: Vec<&str> = words(first).collect();
    let is_number = |word: &&str| {
        word.strip_prefix('-').unwrap_or(word).bytes().all(|byte| byte.is_ascii_digit())
    };
    let is_header =
        matches!(fields.len(), 2 | 6) && fields.iter().all(is_number) && !first.starts_with("00");
    let are_cells = |words: &[&str]| words.iter().all(|word| matrix::digit(word).is_some());
    // A very long line comes cut short, perhaps in the middle of a cell.
    let is_row = matrix::digits(first).is_ok()
        || are_cells(if fields.len() > 2 { &fields[..fields.len() - 1] } else { &fields });
    let mut second = || Ok(scanner.peek_filled_line(1)?.map(|(_, text)| text));

    let spec = match fields[..] {
        [word, ..] if word.eq_ignore_ascii_case("type") => &movingai::SPEC,
        _ if is_drawing(first) => &ascii::SPEC,
        ["-1"] | ["-1", _] => &CORNERS,
        [_, _] if is_header && second()?.is_some_and(|text| is_drawing(&text)) => &ascii::SPEC,
        // Only the header of a maze of one cell can pass for a row. The next line tells them apart.
        ["1", "1", ..]
            if is_header && second()?.is_some_and(|text| !is_row_of(fields.len(), &text)) =>
        {
            by_header(fields.len())
        }
        _ if is_header && !are_cells(&fields) => by_header(fields.len()),
        _ if is_row => &matrix::SPEC,
        _ => {
            let names: Vec<&str> = Format::all().map(Format::name).collect();
            let cause = format!(
                "expected a header or a row of a maze, found {}; remove any title, or choose --format {}",
                quoted(first),
                names.join("|")
            );
            return Err(ReadError::at(line, cause));
        }
    };
    Ok(Format(spec))
}

fn by_header(numbers: usize) -> &'static super::spec::Spec {
    if numbers == 2 { &CORNERS } else { &ENDPOINTS }
}

fn is_drawing(line: &str) -> bool {
    line.starts_with(['#', '.'])
        || line.chars().all(|symbol| ascii::is_symbol(symbol) || is_blank(symbol))
}

fn is_row_of(cells: usize, line: &str) -> bool {
    matrix::digits(line).is_ok_and(|row| row.len() == cells)
}
