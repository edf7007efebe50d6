//! Chooses how to read a text. Unless its first line announces a format, each dialect that the flags
//! allow is tried on its first rows, and the candidates are ranked. The user gets a note if the best one
//! skips a title or guesses at labels, and a refusal if another ranks as well but gives another grid.

use std::{collections::HashSet, sync::Arc};

use super::{
    delimiter::Delimiter::{self, *},
    dialect::{Dialect, SAMPLE_ROWS},
    header::announced,
    labels::Labels,
    title::{is_title, may_be_row},
};
use crate::{
    Grid,
    formats::{
        BlankLines, Format, ReadError, ReadOptions,
        legend::{Kind, is_long, number},
        notes::Notes,
        scanner::{Line, PEEK_BYTES, Scanner, is_blank, mismatch, quoted},
    },
};

/// The dialects to try. Of two that rank alike, the earlier is taken.
const DIALECTS: [(Format, Delimiter); 8] = [
    (Format::Matrix, Char(',')),
    (Format::Matrix, Char(';')),
    (Format::Matrix, Char('\t')),
    (Format::Matrix, Whitespace),
    (Format::Matrix, Packed),
    (Format::Ascii, Char('\t')),
    (Format::Ascii, Drawn),
    (Format::Ascii, Quoted),
];
const MOST_TITLE_LINES: usize = 11;
/// A text of mostly unknown cells may be a maze in other symbols only if it has at most this many kinds.
const MOST_UNKNOWN_SYMBOLS: usize = 4;

/// What a dialect makes of the first rows.
struct Candidate {
    dialect: Dialect,
    /// Roughly, how many kinds of cell its legend does not know. The candidate with the fewest wins.
    unknown_symbols: usize,
    /// Whether it may count as a rival in a tie: it is not `Packed`, and no row needed another separator.
    is_strict: bool,
    /// Whether most cells are unknown, and too varied for `--wall` to make a maze of them.
    is_not_a_maze: bool,
    /// The grid of the first rows. `None` if they do not parse, or a line is too long to be seen whole.
    grid: Option<Arc<Grid>>,
}

/// Chooses the dialect, and consumes the title and the column labels above the maze, if there are any.
pub(super) fn detect(
    scanner: &mut Scanner,
    options: &ReadOptions,
    notes: &mut Notes,
) -> Result<Dialect, ReadError> {
    let dialect = best(scanner, options, notes)?;
    let title = (0..dialect.title).filter_map(|_| scanner.next_filled_line().transpose());
    let title: Vec<Line> = title.collect::<Result<_, _>>()?;
    let is_guess = !title.is_empty() && !dialect.is_announced;
    let below = if is_guess { scanner.peek_lines(0..SAMPLE_ROWS, true)? } else { Vec::new() };
    if let Some((line, _)) = title.last().filter(|(_, text)| may_be_row(text, &below, &dialect)) {
        let cause =
            format!("this may be a title or a row; say which with --skip-lines {line} or 0");
        return Err(ReadError::at(*line, cause));
    } else if let (Some((line, text)), Some((last, _))) = (title.first(), title.last()) {
        let text = quoted(text);
        notes.note(*line, format!("{text} is skipped as a title, which ends on line {last}; --skip-lines N says otherwise"));
    }
    if let Some(guess) = dialect.labels.guess {
        notes.note(scanner.peek_line(0)?.map(|(line, _)| line), guess);
    }
    if dialect.labels.has_header {
        scanner.next_filled_line()?;
    }
    Ok(dialect)
}

fn best(
    scanner: &mut Scanner,
    options: &ReadOptions,
    notes: &mut Notes,
) -> Result<Dialect, ReadError> {
    let allows = |format| options.format.is_none_or(|given| given == format);
    let dialects = DIALECTS.map(|(format, delimiter)| Dialect::new(format, delimiter, options));
    // A title ends before the first line that some dialect would take for a row.
    let may_be_title =
        |(_, text): &Line| dialects.iter().all(|dialect| is_title(text, &[], dialect));
    let most_title = if options.skip_lines.is_some() { 0 } else { MOST_TITLE_LINES };
    let mut tops: Vec<Line> = Vec::new();
    while tops.len() <= most_title
        && tops.last().is_none_or(may_be_title)
        && let Some(line) = scanner.peek_line(tops.len())?
    {
        let dialect = announced(scanner, tops.len(), options)?;
        if let Some(dialect) = dialect.filter(|dialect| allows(dialect.format)) {
            return Ok(Dialect { is_announced: true, title: tops.len(), ..dialect });
        }
        tops.push(line);
    }

    let splits = options.blank_lines == Some(BlankLines::Split);
    let below = (0..tops.len()).map(|title| scanner.peek_lines(title..title + SAMPLE_ROWS, splits));
    let below: Vec<Vec<Line>> = below.collect::<Result<_, _>>()?;
    let allowed = dialects.into_iter().filter(|dialect| allows(dialect.format));
    let mut candidates =
        Vec::from_iter(allowed.filter_map(|dialect| Candidate::of(dialect, &below, options)));
    // How well the cells are understood counts for more than whether the rows fit together, so that
    // a damaged file is refused as what it is, and not read as something else.
    let rank = |candidate: &Candidate| (candidate.unknown_symbols, candidate.dialect.title);
    candidates.sort_by_key(|candidate| (rank(candidate), candidate.grid.is_none()));
    let Some(best) = candidates.first() else {
        // The reader of that format will say what it misses.
        return Ok(Dialect::new(options.format.unwrap_or(Format::Ascii), Drawn, options));
    };

    let (Dialect { delimiter, .. }, (line, text)) = (&best.dialect, &tops[0]);
    // Tabs leave no doubt where the cells are.
    let is_settled = *delimiter == Char('\t') || options.format.is_some();
    let mut tied = candidates.iter().filter(|other| rank(other) == rank(best) && other.is_strict);
    let rival = tied.find(|other| other.grid.is_some() && other.grid != best.grid);
    if best.is_not_a_maze {
        let names = Format::all().map(Format::name).collect::<Vec<_>>().join("|");
        return Err(ReadError::at(*line, mismatch(&format!("a maze in --format {names}"), text)));
    } else if let Some(rival) = rival.filter(|_| !is_settled) {
        if (*delimiter, rival.dialect.delimiter) != (Char(','), Whitespace) {
            let cause = "this may be a table or a drawing; say which with --format matrix or ascii";
            return Err(ReadError::at(*line, cause));
        }
        // With decimal commas, the maze would be a single column.
        notes.note(*line, "the commas are taken to part cells, and not for decimal ones");
    }
    Ok(candidates.swap_remove(0).dialect)
}

impl Candidate {
    /// Tries a dialect. `below[n]` holds the first lines under a title of `n` lines. `None` if they show
    /// no sign of the dialect's delimiter.
    fn of(mut dialect: Dialect, below: &[Vec<Line>], options: &ReadOptions) -> Option<Self> {
        let (delimiter, legend) = (dialect.delimiter, &dialect.legend);
        let (title, mut rows) = (0..below.len()).rev().find_map(|title| {
            let rows: Vec<_> = below[title].iter().map(|(_, text)| delimiter.split(text)).collect();
            let mut above = below[..title].iter().map(|lines| &lines[0].1);
            above.all(|text| is_title(text, &rows, &dialect)).then_some((title, rows))
        })?;
        // The end of a long line is out of sight, and its last cell may be cut in two.
        let is_cut = below[title].iter().any(|(_, text)| text.len() >= PEEK_BYTES);
        rows.iter_mut().filter(|_| is_cut).for_each(|row| _ = row.pop());
        dialect.title = title;
        let is_value =
            |cell: &str| number(cell).is_some() || is_long(cell) && legend.named(cell).is_some();
        let has_values = rows.iter().flatten().any(|cell| is_value(cell));
        if dialect.format == Format::Matrix && delimiter != Packed {
            dialect.labels = Labels::take_from(&mut rows, delimiter, legend, options);
        }
        let lines = &below[title][usize::from(dialect.labels.has_header)..];

        let cells = || rows.iter().flatten().copied().filter(|cell| !cell.is_empty());
        let unknown: Vec<&str> = cells().filter(|cell| legend.named(cell).is_none()).collect();
        let has_floor = cells().any(|cell| legend.kind(cell) == Ok(Kind::Floor));
        let shows = |sign: &dyn Fn(&str) -> bool| lines.iter().any(|(_, text)| sign(text));
        let is_quoted = !shows(&|text| !text.trim_matches(is_blank).starts_with('"'));
        // Lines of one word are rows of characters, unless some word is a cell that is named.
        let is_unbroken = rows.iter().all(|row| row.len() <= 1) && unknown.len() == cells().count();
        let is_shown = match delimiter {
            Char(delimiter) if !shows(&|text| text.contains(delimiter)) => false,
            Char(',' | ';') => true,
            Quoted => is_quoted,
            Drawn => !shows(&|text| text.trim_matches(is_blank).contains('\t')),
            Packed if legend.others.is_some() && !(has_floor && unknown.is_empty()) => false,
            Whitespace if is_unbroken || shows(&has_lone_tab) => false,
            // Without commas, it is values or quotes that make a table, and other symbols a drawing.
            _ => {
                options.format.is_some()
                    || (has_values || is_quoted) == (dialect.format == Format::Matrix)
            }
        };
        if !is_shown {
            return None;
        }

        // All numbers count as one kind, since a table of costs has many.
        let kinds: HashSet<&str> =
            unknown.iter().map(|&cell| number(cell).map_or(cell, |_| "0")).collect();
        let has_hole = |row: &Vec<&str>| {
            row.split(|cell| cell.is_empty()).filter(|run| !run.is_empty()).count() > 1
        };
        let has_empty_floor_too = has_floor && rows.iter().any(has_hole);
        let repeats = 2 * HashSet::<&_>::from_iter(&unknown).len() <= unknown.len();
        let could_be_named =
            repeats && kinds.len() <= MOST_UNKNOWN_SYMBOLS && !kinds.contains("\0");
        let is_not_a_maze =
            legend.others.is_none() && 2 * unknown.len() > cells().count() && !could_be_named;
        let mut lines = lines.iter().filter(|_| !is_cut).cloned();
        let case = dialect.parse(|| Ok(lines.next()), None, options, &mut Notes::default());
        let grid = case.ok().flatten().map(|case| case.grid);
        // If it reads whole in spite of unknown cells, the table changes its separator midway.
        let is_mixed = title == 0 && grid.is_some() && legend.others.is_none() && !kinds.is_empty();
        let unknown_symbols =
            if is_mixed { 0 } else { kinds.len() } + usize::from(has_empty_floor_too);
        let (is_strict, is_not_a_maze) =
            (!is_mixed && delimiter != Packed, is_not_a_maze && !is_mixed);
        Some(Self { dialect, unknown_symbols, is_strict, is_not_a_maze, grid })
    }
}

/// Whether tabs separate the cells, and are not just padding: some tab stands alone, and no space is used.
fn has_lone_tab(line: &str) -> bool {
    let inner = line.trim_matches(is_blank);
    inner.split(|symbol| symbol != '\t').any(|tabs| tabs.len() == 1) && !inner.contains(' ')
}
