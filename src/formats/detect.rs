//! Which format a file is in: by its first bytes, or else by the first line that one lays claim to.

use std::io::{self, Read};

use super::{
    Format, ReadError, ReadOptions,
    legend::Legend,
    notes::Notes,
    scanner::{NextLine, Scanner, quoted, words},
    text::{ascii, fence, lists, matrix},
};

const MOST_TITLE_LINES: usize = 12;
const SIGNATURE_BYTES: usize = 10;

/// The bytes that were read, and the format if it is not text. It stops at the end of a line, which
/// may be all that has been typed.
pub(super) fn by_bytes(
    input: &mut impl Read,
    options: &ReadOptions,
) -> io::Result<(Vec<u8>, Option<Format>)> {
    let mut first = Vec::new();
    while first.len() < SIGNATURE_BYTES
        && (!matches!(first[..], [.., b'\n' | b'\r']) || first.starts_with(b"BM"))
        && input.take(1).read_to_end(&mut first)? > 0
    {}
    let format = options.format.or(match first[..] {
        _ if options.layout.is_some() => None,
        [0x89, b'P', b'N', b'G', ..]
        | [0xff, 0xd8, 0xff, ..]
        | [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..]
        | [b'B', b'M', _, _, _, _, 0, 0, ..]
        | [b'P', b'1'..=b'7', b' ' | b'\t' | b'\n' | b'\r', ..] => Some(Format::Image),
        // TIFF and WebP are not read, but should be refused as images.
        [b'I', b'I', b'*', 0, ..] | [b'R', b'I', b'F', b'F', _, _, _, 0, ..] => Some(Format::Image),
        [0x93, b'N', b'U', b'M', ..] => Some(Format::Npy),
        [b'P', b'K', 3 | 5, 4 | 6, ..] => Some(Format::Npz),
        _ => None,
    });
    Ok((first, format.filter(|format| matches!(format, Format::Image | Format::Npy | Format::Npz))))
}

/// Passes over any title, with a note. If the format is `known`, a title is only what no format
/// lays claim to.
pub(super) fn by_lines(
    scanner: &mut Scanner,
    known: Option<Format>,
    options: &ReadOptions,
    notes: &mut Notes,
) -> Result<Format, ReadError> {
    let legends = [Legend::of_drawing(options), Legend::of_values(options, 0)];
    let Some((line, first)) = scanner.peek_filled_line(0)? else {
        return Ok(known.unwrap_or_default());
    };
    // A judge's header may be spread over lines in any way.
    let is_free = matches!(known, Some(Format::Corners | Format::Endpoints))
        && words(&first).all(is_whole_number);
    let lines = if is_free {
        0
    } else if options.skip_lines.is_some() {
        1
    } else {
        MOST_TITLE_LINES
    };
    for nth in 0..lines {
        let Some((begins, text)) = scanner.peek_filled_line(nth)? else { break };
        let mut next = || Ok(scanner.peek_filled_line(nth + 1)?.map(|(_, text)| text));
        let Some(format) = claimant(&text, &mut next, &legends)? else { continue };
        for _ in 0..nth {
            scanner.next_filled_line()?;
        }
        if nth > 0 {
            let title = quoted(&first);
            notes.note(line, format!("{title} is skipped as a title, and the maze begins on line {begins}; --skip-lines N says otherwise"));
        }
        return Ok(known.unwrap_or(format));
    }
    known.ok_or_else(|| {
        let names: Vec<&str> = Format::all().map(Format::name).collect();
        let cause = format!(
            "expected a header or a row of a maze, found {}; name its walls with --wall, or choose --format {}",
            quoted(&first),
            names.join("|")
        );
        ReadError::at(line, cause)
    })
}

fn claimant(
    line: &str,
    next: &mut NextLine,
    [drawing, values]: &[Legend; 2],
) -> Result<Option<Format>, ReadError> {
    let fields: Vec<&str> = words(line).take(7).collect();
    let is_header = matches!(fields.len(), 2 | 6)
        && fields.iter().copied().all(is_whole_number)
        && !(0..=usize::from(line.starts_with([',', ';', '\t'])))
            .any(|first| matrix::numbers_columns(line, first));
    let are_cells = fields.iter().all(|field| values.named(field).is_some());
    let by_header = if fields.len() == 2 { Format::Corners } else { Format::Endpoints };
    let is_drawing = |line: &str| {
        let is_row = ascii::claims(line, &mut || Ok(None), drawing).unwrap_or(false);
        is_row && !matrix::claims(line, values)
    };
    Ok(Some(match fields[..] {
        [word, ..] if word.eq_ignore_ascii_case("type") && fields.len() <= 2 => Format::MovingAi,
        _ if drawing.others.is_none() && fence::claims(line) => Format::Fence,
        _ if lists::start(line).is_some() && drawing.symbol('[').is_none() => Format::Matrix,
        _ if matrix::names_columns(line, values) => return Ok(None),
        ["-1"] | ["-1", _] if !are_cells => Format::Corners,
        [_, _] if is_header && next()?.is_some_and(|text| is_drawing(&text)) => Format::Ascii,
        // Only the header of a maze of one cell can pass for a row. The next line tells them apart.
        ["1", "1", ..]
            if is_header
                && next()?.is_some_and(|text| matrix::width(&text, values) != fields.len()) =>
        {
            by_header
        }
        _ if is_header && !are_cells && !line.trim_start().starts_with("00") => by_header,
        // A side or a count, alone above the maze.
        [word]
            if is_whole_number(word)
                && word.len() <= 4
                && !word.starts_with('0')
                && !are_cells
                && next()?.is_some_and(|text| text.trim().len() > word.len())
                && word.contains(|c| c > '1') =>
        {
            return Ok(None);
        }
        _ if matrix::claims(line, values) => Format::Matrix,
        _ if ascii::claims(line, next, drawing)? => Format::Ascii,
        _ => return Ok(None),
    }))
}

fn is_whole_number(word: &str) -> bool {
    word.strip_prefix('-').unwrap_or(word).bytes().all(|byte| byte.is_ascii_digit())
}
