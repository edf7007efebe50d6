//! The ways in which a line may be split into cells.

use crate::{
    Size,
    formats::{
        legend::number,
        scanner::{is_blank, is_separator},
    },
};

#[derive(Clone, Copy, PartialEq)]
pub(in crate::formats) enum Delimiter {
    /// Values with this between them. One may be empty.
    Char(char),
    /// Values with any white space between them.
    Whitespace,
    /// A character for each cell, spaces included.
    Drawn,
    /// The same between quotes, as a spreadsheet may save a single column.
    Quoted,
    /// Digits with nothing between them.
    Packed,
}

use Delimiter::*;

impl Delimiter {
    pub(in crate::formats) const OF_TABLES: [Self; 4] =
        [Char(','), Char(';'), Char('\t'), Whitespace];

    /// The cells of `line`, without their quotes or the white space round them.
    pub(in crate::formats) fn split(self, line: &str) -> Vec<&str> {
        // A row of this many cells is past the size limit even without its margin, so splitting stops there.
        const MOST: usize = 4 * Size::MAX_SIDE;
        let unwrapped = |field| str::trim_matches(field, |c| is_blank(c) || c == '"');
        // A row may end with a semicolon, as in MATLAB.
        let row = line.trim_end_matches(|c| (is_blank(c) || c == ';') && self != Char(c));
        match self {
            Char(_) | Whitespace => {
                let mut is_quoted = false;
                let fields = row.split(|symbol| {
                    is_quoted ^= symbol == '"';
                    !is_quoted && (self == Char(symbol) || self == Whitespace && is_blank(symbol))
                });
                let is_cell =
                    |field: &&str| !field.is_empty() || self != Whitespace && !row.is_empty();
                fields.filter(is_cell).map(unwrapped).take(MOST).collect()
            }
            Drawn => {
                let is_seen = |symbol: char| symbol.is_whitespace() || !is_blank(symbol);
                line.trim_end_matches('\t').matches(is_seen).map(str::trim).take(MOST).collect()
            }
            Quoted => Drawn.split(line.trim_matches(is_blank).trim_matches('"')),
            Packed => {
                unwrapped(line.trim_matches(is_separator)).matches(|_| true).take(MOST).collect()
            }
        }
    }
}

/// Whether a field has separators within it, other than a decimal comma.
pub(in crate::formats) fn is_several(field: &str) -> bool {
    field.contains(is_separator) && number(field).is_none()
}
