//! The cells of one case. Line breaks among them are free, and a row's cells may be packed.

use crate::{
    Cell, Grid, Size,
    formats::{
        ReadError,
        legend::{Kind, Legend},
        scanner::{Scanner, is_separator, mismatch, words},
    },
};

const WIDTH_FIRST: &str = "; if the header gives the width first, say so with --width-first";

/// Reads one maze's cells and no more, allocating only as they arrive. Also returns its marked ends.
/// If the format `is_guessed`, lines that fit the size only when it is transposed are refused.
pub(super) fn read_cells(
    scanner: &mut Scanner,
    size: Size,
    legend: &Legend,
    is_guessed: bool,
) -> Result<(Grid, [Option<Cell>; 2]), ReadError> {
    let mut cells = Cells::new(size, legend);
    let mut lengths = LineLengths { line: scanner.line, ..LineLengths::default() };
    while cells.count < size.cells() {
        while scanner.next_if(|symbol| cells.is_gap(symbol))?.is_some() {}
        if scanner.peek()?.is_none() {
            lengths.enter(lengths.line, cells.count, size);
            let (count, all) = (cells.count, size.cells());
            let cause = format!("the file ends after {count} of the {all} cells of a {size} maze");
            return Err(lengths.error(cause, size));
        }
        if scanner.line != lengths.line {
            lengths.enter(scanner.line, cells.count, size);
        }
        if let Some(bytes) = cells.take_spaced_row(scanner.buffered()) {
            scanner.consume(bytes);
        } else {
            cells.take_word(scanner, &lengths)?;
        }
    }

    // With a row on each line, cells left over on the last are no header, but a row that is too long.
    let has_row_a_line = lengths.lines + 1 == size.rows() && lengths.shortest >= Some(size.cols());
    if has_row_a_line && !matches!(scanner.peek()?, None | Some('\n')) {
        let rest = scanner.peek_rest_of_line()?;
        let is_cell = |word: &str| word.parse().is_ok_and(|symbol| cells.symbol(symbol).is_some());
        if words(&rest).next().is_some() && words(&rest).all(is_cell) {
            return Err(lengths.error(format!("there are more cells than a {size} maze has"), size));
        }
    }
    lengths.enter(lengths.line, cells.count, size);
    let is_width_first = lengths.lines == size.cols() && lengths.shortest == Some(size.rows());
    if is_guessed && is_width_first && size.rows() != size.cols() {
        let cause = format!(
            "these lines fit the header only if it gives the width first, as --width-first says; to \
             read them as a {size} maze with free line breaks, name the format with --format"
        );
        return Err(ReadError::at(lengths.line + 1 - lengths.lines, cause));
    }
    let is_missing = |kind: Kind| kind.end().is_some_and(|end| cells.marks[end].is_none());
    if let Some((mark, _)) = legend.named.iter().find(|(_, kind)| is_missing(*kind)) {
        return Err(scanner.error(format!("the maze that ends here has no '{mark}'")));
    }
    Ok((Grid::from_rows(size, cells.words), cells.marks))
}

/// How cells were spread over lines. Any spread is legal, but it explains an error.
#[derive(Default)]
struct LineLengths {
    line: usize,
    /// The cells that came before this line.
    began_at: usize,
    /// The first line that was not one row, and its cells.
    ragged: Option<(usize, usize)>,
    /// The earlier lines that had cells, and the fewest on one of them.
    lines: usize,
    shortest: Option<usize>,
}

impl LineLengths {
    fn enter(&mut self, line: usize, cells: usize, size: Size) {
        let length = cells - self.began_at;
        if length > 0 {
            self.ragged = self.ragged.or((length != size.cols()).then_some((self.line, length)));
            self.shortest = Some(self.shortest.unwrap_or(length).min(length));
            self.lines += 1;
        }
        (self.line, self.began_at) = (line, cells);
    }

    fn error(&self, cause: String, size: Size) -> ReadError {
        let hint = self.ragged.map(|(line, cells)| {
            let advice = if cells == size.rows() { WIDTH_FIRST } else { "" };
            format!("; line {line} has {cells} cells, where a row has {}{advice}", size.cols())
        });
        ReadError::at(self.line, cause + &hint.unwrap_or_default())
    }
}

struct Cells<'a> {
    size: Size,
    legend: &'a Legend,
    /// If the cells are 0 and 1, what to XOR with digits to give open cells.
    invert: Option<u64>,
    words: Vec<u64>,
    col: usize,
    count: usize,
    marks: [Option<Cell>; 2],
}

impl<'a> Cells<'a> {
    fn new(size: Size, legend: &'a Legend) -> Self {
        let invert = match ["0", "1", " "].map(|cell| legend.named(cell)) {
            [Some(Kind::Wall), Some(Kind::Floor), None] => Some(0),
            [Some(Kind::Floor), Some(Kind::Wall), None] => Some(u64::MAX),
            _ => None,
        };
        let marks = [None; 2];
        Self { size, legend, invert, words: Vec::new(), col: 0, count: 0, marks }
    }

    /// What the flags leave unnamed is a cell only if it is plainly no separator or damage.
    fn symbol(&self, symbol: char) -> Option<Kind> {
        let is_plain = |_: &Kind| symbol.is_ascii_graphic() && !is_separator(symbol);
        self.legend.symbol(symbol).or(self.legend.others.filter(is_plain))
    }

    fn is_gap(&self, symbol: char) -> bool {
        is_separator(symbol) && self.legend.symbol(symbol).is_none()
    }

    fn push(&mut self, is_open: bool) {
        self.words.extend(self.col.is_multiple_of(64).then_some(0));
        *self.words.last_mut().expect("one was begun") |= u64::from(is_open) << (self.col % 64);
        self.col = if self.col + 1 == self.size.cols() { 0 } else { self.col + 1 };
        self.count += 1;
    }

    /// Takes a whole row written as `0 1 1 0`, which is most of a large file, four cells at a time.
    /// Returns the bytes used, or `None` if the row is written in any other way.
    #[inline]
    fn take_spaced_row(&mut self, text: &[u8]) -> Option<usize> {
        const DIGIT_BITS: u64 = 0x0001_0001_0001_0001;
        let (cols, invert) = (self.size.cols(), self.invert?);
        let (after, row) = text.get(..2 * cols).filter(|_| self.col == 0)?.split_last()?;
        let (begin, mut strays) = (self.words.len(), u64::from(!after.is_ascii_whitespace()));
        for part in row.chunks(128) {
            let (groups, rest) = part.as_chunks::<8>();
            let mut last = *b"0 0 0 0 ";
            last[..rest.len()].copy_from_slice(rest);
            let mut word = 0;
            for group in [&last].into_iter().chain(groups.iter().rev()) {
                let digits = u64::from_le_bytes(*group) ^ u64::from_le_bytes(*b"0 0 0 0 ");
                strays |= digits & !DIGIT_BITS;
                // The product has a copy of each digit's bit in its top byte, side by side.
                word = word << 4 | digits.wrapping_mul(0x0100_0200_0400_0800) >> 56;
            }
            self.words.push((word ^ invert) & u64::MAX >> (64 - part.len().div_ceil(2)));
        }
        if strays != 0 {
            self.words.truncate(begin);
            return None;
        }
        self.count += cols;
        Some(row.len())
    }

    /// Takes one cell, or a run of packed ones.
    fn take_word(&mut self, scanner: &mut Scanner, lengths: &LineLengths) -> Result<(), ReadError> {
        let (size, first_col, mut packed) = (self.size, self.col, 0);
        let (starts_line, fail) =
            (self.count == lengths.began_at, |cause| Err(lengths.error(cause, size)));
        while let Some((symbol, meaning)) =
            scanner.peek()?.and_then(|symbol| Some((symbol, self.symbol(symbol)?)))
        {
            if self.count == size.cells() {
                return fail(format!("these packed cells run past the end of a {size} maze"));
            }
            if let Some(end) = meaning.end()
                && let cell = Cell::new(self.count / size.cols(), self.col)
                && let Some(first) = self.marks[end].replace(cell)
            {
                return fail(format!("expected one {symbol:?}, found it at {first} and {cell}"));
            }
            scanner.next_if(|_| true)?;
            self.push(!meaning.is_wall());
            packed += 1;
        }
        if scanner.peek()?.is_some_and(|symbol| !is_separator(symbol)) {
            let mut known: Vec<&str> = self.legend.named.iter().map(|(name, _)| &**name).collect();
            known.sort();
            let found = scanner.word_while(|symbol| !is_separator(symbol))?;
            return fail(mismatch(&format!("a cell, {}", known.join(" or ")), &found));
        }
        // A stray 10 or 11 must not pass for two cells.
        let (cols, is_whole_rows) = (size.cols(), first_col == 0 && self.col == 0);
        if packed == 1
            || is_whole_rows
            || starts_line
                && first_col + packed <= cols
                && words(&scanner.peek_rest_of_line()?).next().is_none()
        {
            return Ok(());
        }
        let advice =
            if packed == size.rows() && lengths.ragged.is_none() { WIDTH_FIRST } else { "" };
        fail(format!(
            "expected a cell, or a row of {cols} packed cells, found {packed} together{advice}"
        ))
    }
}
