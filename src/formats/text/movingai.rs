//! A map of the Moving AI benchmarks: `type`, `height` and `width` lines, `map`, then terrain.

use crate::formats::{
    Layout,
    layout::parse_number,
    scanner::{ReadError, Scanner, is_blank, quoted, words},
    spec::{Case, Spec},
};
use crate::{Grid, Size};

pub(in crate::formats) static SPEC: Spec = Spec {
    name: "movingai",
    about: "a Moving AI .map, with . G and S open; --scen FILE gives the queries",
    order: "UDLR",
    layout: || Layout::new("type octile\nheight {rows}\nwidth {cols}\nmap", "@", ".", ""),
    read: Some(read),
};

fn read(scanner: &mut Scanner, _: u8) -> Result<Option<Case>, ReadError> {
    let size = header(scanner)?;
    let mut bits = Vec::new();
    for row in 0..size.rows() {
        let last_line = scanner.line;
        let Some((line, text)) = scanner.next_filled_line()? else {
            return Err(ReadError::at(
                last_line,
                format!("the file ends after {row} of {} rows", size.rows()),
            ));
        };
        let terrain = text.trim_matches(is_blank);
        if !terrain.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(ReadError::at(
                line,
                format!("expected terrain such as . @ or T, found {}", quoted(terrain)),
            ));
        } else if terrain.len() != size.cols() {
            return Err(ReadError::at(
                line,
                format!("expected {} cells, found {}", size.cols(), terrain.len()),
            ));
        }
        let is_open = |cell: &u8| u64::from(matches!(cell, b'.' | b'G' | b'S'));
        bits.extend(
            terrain
                .as_bytes()
                .chunks(64)
                .map(|cells| cells.iter().rfold(0, |word, cell| word << 1 | is_open(cell))),
        );
    }
    Ok(Some(Grid::from_rows(size, bits).into()))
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
            _ => {
                let cause = format!(
                    "expected `type`, `height N`, `width N`, then `map`, found {}",
                    quoted(&text)
                );
                return Err(ReadError::at(line, cause));
            }
        }
    }
    Err(scanner.error("the file ends before the line `map`"))
}
