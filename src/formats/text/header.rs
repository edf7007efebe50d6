//! The formats that a first line announces. Such a line settles the dialect at once, so that a case
//! is answered as soon as it has been typed.

use super::{
    delimiter::Delimiter,
    dialect::{Dialect, SAMPLE_ROWS},
    fence,
    labels::counts_up,
    lists,
    movingai::is_size_line,
};
use crate::formats::{
    Format::{self, *},
    ReadError, ReadOptions,
    legend::{Legend, is_long},
    scanner::{Line, Scanner, is_separator, words},
};

/// The dialect that the `nth` line announces, or `None` if it announces no format.
pub(super) fn announced(
    scanner: &mut Scanner,
    nth: usize,
    options: &ReadOptions,
) -> Result<Option<Dialect>, ReadError> {
    let [drawing, values] = [Ascii, Matrix].map(|format| Legend::of(format, options));
    let of = |format: Format| Ok(Some(Dialect::new(format, Delimiter::Drawn, options)));
    let (number, line) = scanner.peek_line(nth)?.unwrap_or_default();
    let fields: Vec<&str> = words(&line).take(7).collect();
    let is_whole = |word: &&str| word.trim_start_matches('-').bytes().all(|c| c.is_ascii_digit());
    let are_cells = fields.iter().all(|field| values.named(field).is_some());
    let format = match (&fields[..], options.format) {
        ([word] | [word, _], _) if word.eq_ignore_ascii_case("type") => return of(MovingAi),
        _ if is_size_line(&line)
            && scanner.peek_line(nth + 1)?.is_some_and(|(_, next)| is_size_line(&next)) =>
        {
            return of(MovingAi);
        }
        _ if drawing.others.is_none() && fence::is_line_of_posts(&line) => return of(Fence),
        _ if lists::start(&line).is_some() && drawing.symbol('[').is_none() => return of(Matrix),
        _ if !fields.iter().all(is_whole) => return Ok(None),
        // A judge's header may be spread over lines in any way.
        (_, Some(given @ (Corners | Endpoints))) => return of(given),
        (["-1"] | ["-1", _], _) if !are_cells => return of(Corners),
        _ if counts_up(&fields) && line.starts_with(['0', ',', ';', '\t']) => return Ok(None),
        ([_, _], _) => Corners,
        ([_, _, _, _, _, _], _) if !counts_up(&fields) || line.contains(' ') => Endpoints,
        _ => return Ok(None),
    };
    if are_cells && !fields.starts_with(&["1", "1"]) || fields[0].starts_with("00") {
        return Ok(None);
    }

    let names_cells = options.names_cells();
    let lines_up = |other: &str| {
        let delimiters: &[char] = if line.contains(' ') { &[',', ';'] } else { &[',', ';', '\t'] };
        let [ours, theirs] = [&line, other].map(|text| text.matches(delimiters).count());
        words(other).count() == fields.len() || ours == theirs && ours > 0
    };
    let next = scanner.peek_line(nth + 1)?.map(|(_, text)| text);
    if are_cells && next.as_deref().is_none_or(lines_up) && options.format != Some(Ascii) {
        return Ok(None);
    }
    let next = next.unwrap_or_default();
    let is_parted_by = |delimiter| {
        next.contains(delimiter) && next.split(delimiter).all(|cell| !is_long(cell.trim()))
    };
    let symbols = next.matches(|symbol| !is_separator(symbol) && symbol != '-').count();
    let is_packed = words(&next).count() == 1 && values.named(next.trim()).is_none();
    let is_drawn = !is_parted_by(',')
        && !is_parted_by(';')
        && (2 * next.matches(char::is_numeric).count() < symbols
            || names_cells && is_packed && !line.contains([',', ';']));
    let is_like_header = |(_, row): &Line| {
        lines_up(row) && row.trim().matches([',', ';', '\t']).all(|parting| line.contains(parting))
    };
    if format == Corners && (is_drawn || options.format == Some(Ascii)) {
        let delimiter = if is_parted_by('\t') { Delimiter::Char('\t') } else { Delimiter::Drawn };
        return Ok(Some(Dialect::new(Ascii, delimiter, options)));
    } else if names_cells && line.contains([',', ';']) {
        return Ok(None);
    } else if !names_cells
        || !scanner.peek_lines(nth..nth + SAMPLE_ROWS, false)?.iter().all(is_like_header)
    {
        return of(format);
    } else if options.format.is_none() && !line.contains('\t') && !fields[..2].contains(&"0") {
        let cause = format!(
            "this may be a header or a row; say which with --format {format} or --format matrix"
        );
        return Err(ReadError::at(number, cause));
    }
    Ok(None)
}
