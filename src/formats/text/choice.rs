//! Chooses how to read a text. Unless its first line announces a format, each reading that the flags
//! allow is tried on its first rows, and the candidates are ranked. The user gets a note if the best one
//! skips a title or guesses at labels, and a warning if another ranks as well but gives another grid.

use std::{collections::HashSet, sync::Arc};

use super::{
    header::announced,
    labels::Labels,
    reading::Reading,
    spelling::Spelling::{self, *},
    title::is_title,
};
use crate::{
    Grid,
    formats::{
        BlankLines, Format, ReadError, ReadOptions,
        legend::{Kind, is_long, number},
        notes::Notes,
        scanner::{GLANCE, Line, Scanner, is_blank, mismatch, quoted},
    },
};

/// The readings to try. Of two that rank alike, the earlier is taken.
const READINGS: [(Format, Spelling); 8] = [
    (Format::Matrix, Delimited(',')),
    (Format::Matrix, Delimited(';')),
    (Format::Matrix, Delimited('\t')),
    (Format::Matrix, Words),
    (Format::Matrix, Packed),
    (Format::Ascii, Delimited('\t')),
    (Format::Ascii, Drawn),
    (Format::Ascii, Quoted),
];
/// How many rows are looked at to tell how a maze is written.
pub(super) const TELLING_ROWS: usize = 32;
const MOST_TITLE_LINES: usize = 11;
/// A text of mostly unknown cells may be a maze in other symbols only if it has at most this many kinds.
const MOST_STRANGERS: usize = 4;

/// What a reading makes of the first rows.
struct Candidate {
    reading: Reading,
    /// Roughly, how many kinds of cell its legend does not know. The candidate with the fewest wins.
    strangers: usize,
    /// Whether it may count as a rival in a tie: it is not `Packed`, and no row needed another separator.
    is_strict: bool,
    /// Whether most cells are unknown, and too varied for `--wall` to make a maze of them.
    is_hopeless: bool,
    /// The grid of the first rows. `None` if they do not parse, or a line is too long to be seen whole.
    grid: Option<Arc<Grid>>,
}

/// Chooses the reading, and consumes the title and the column labels above the maze, if there are any.
pub(super) fn choose(
    scanner: &mut Scanner,
    options: &ReadOptions,
    notes: &mut Notes,
) -> Result<Reading, ReadError> {
    let reading = best(scanner, options, notes)?;
    let title = (0..reading.title).filter_map(|_| scanner.next_filled_line().transpose());
    let title: Vec<Line> = title.collect::<Result<_, _>>()?;
    if let (Some((line, text)), Some((last, _))) = (title.first(), title.last()) {
        let text = quoted(text);
        notes.note(*line, format!("{text} is skipped as a title, which ends on line {last}; --skip-lines N says otherwise"));
    }
    if let Some(guess) = reading.labels.guess {
        notes.note(scanner.peek_line(0)?.map(|(line, _)| line), guess);
    }
    if reading.labels.has_header {
        scanner.next_filled_line()?;
    }
    Ok(reading)
}

fn best(
    scanner: &mut Scanner,
    options: &ReadOptions,
    notes: &mut Notes,
) -> Result<Reading, ReadError> {
    let allows = |format| options.format.is_none_or(|given| given == format);
    let readings = READINGS.map(|(format, spelling)| Reading::new(format, spelling, options));
    // A title ends before the first line that some reading would take for a row.
    let may_be_title =
        |(_, text): &Line| readings.iter().all(|reading| is_title(text, &[], reading));
    let most_title = if options.skip_lines.is_some() { 0 } else { MOST_TITLE_LINES };
    let mut tops: Vec<Line> = Vec::new();
    while tops.len() <= most_title
        && tops.last().is_none_or(may_be_title)
        && let Some(line) = scanner.peek_line(tops.len())?
    {
        let reading = announced(scanner, tops.len(), options, notes)?;
        if let Some(reading) = reading.filter(|reading| allows(reading.format)) {
            return Ok(Reading { is_announced: true, title: tops.len(), ..reading });
        }
        tops.push(line);
    }

    let splits = options.blank_lines == Some(BlankLines::Split);
    let below =
        (0..tops.len()).map(|title| scanner.peek_lines(title..title + TELLING_ROWS, splits));
    let below: Vec<Vec<Line>> = below.collect::<Result<_, _>>()?;
    let allowed = readings.into_iter().filter(|reading| allows(reading.format));
    let mut candidates =
        Vec::from_iter(allowed.filter_map(|reading| Candidate::of(reading, &below, options)));
    // How well the cells are understood counts for more than whether the rows fit together, so that
    // a damaged file is refused as what it is, and not read as something else.
    let merit = |candidate: &Candidate| (candidate.strangers, candidate.reading.title);
    candidates.sort_by_key(|candidate| (merit(candidate), candidate.grid.is_none()));
    let Some(best) = candidates.first() else {
        // The reader of that format will say what it misses.
        return Ok(Reading::new(options.format.unwrap_or(Format::Ascii), Drawn, options));
    };

    let (Reading { format, spelling, .. }, (line, text)) = (&best.reading, &tops[0]);
    // Tabs leave no doubt where the cells are.
    let is_settled = *spelling == Delimited('\t') || options.format.is_some();
    let mut tied = candidates.iter().filter(|other| merit(other) == merit(best) && other.is_strict);
    let rival = tied.find(|other| other.grid.is_some() && other.grid != best.grid);
    if best.is_hopeless {
        let names = Format::all().map(Format::name).collect::<Vec<_>>().join("|");
        return Err(ReadError::at(*line, mismatch(&format!("a maze in --format {names}"), text)));
    } else if let Some(rival) = rival.filter(|_| !is_settled) {
        let doubt = match (spelling, rival.reading.spelling) {
            (Delimited(','), Words) => "the commas may be decimal ones, but are taken to part cells; write points instead, or say so with --format matrix".into(),
            _ => format!("this may be a table or a drawing, and is read as {format}; --format matrix or ascii says which"),
        };
        notes.warn(*line, doubt);
    }
    Ok(candidates.swap_remove(0).reading)
}

impl Candidate {
    /// Tries a reading. `below[n]` holds the first lines under a title of `n` lines. `None` if they show
    /// no sign of the reading's spelling.
    fn of(mut reading: Reading, below: &[Vec<Line>], options: &ReadOptions) -> Option<Self> {
        let (spelling, legend) = (reading.spelling, &reading.legend);
        let (title, mut rows) = (0..below.len()).rev().find_map(|title| {
            let rows: Vec<_> = below[title].iter().map(|(_, text)| spelling.split(text)).collect();
            let mut above = below[..title].iter().map(|lines| &lines[0].1);
            above.all(|text| is_title(text, &rows, &reading)).then_some((title, rows))
        })?;
        // The end of a long line is out of sight, and its last cell may be cut in two.
        let is_cut = below[title].iter().any(|(_, text)| text.len() >= GLANCE);
        rows.iter_mut().filter(|_| is_cut).for_each(|row| _ = row.pop());
        reading.title = title;
        let is_value =
            |cell: &str| number(cell).is_some() || is_long(cell) && legend.named(cell).is_some();
        let has_values = rows.iter().flatten().any(|cell| is_value(cell));
        if reading.format == Format::Matrix && spelling != Packed {
            reading.labels = Labels::take_from(&mut rows, &reading, options);
        }
        let lines = &below[title][usize::from(reading.labels.has_header)..];

        let cells = || rows.iter().flatten().copied().filter(|cell| !cell.is_empty());
        let unknown: Vec<&str> = cells().filter(|cell| legend.named(cell).is_none()).collect();
        let has_floor = cells().any(|cell| legend.kind(cell) == Ok(Kind::Floor));
        let shows = |sign: &dyn Fn(&str) -> bool| lines.iter().any(|(_, text)| sign(text));
        let is_quoted = !shows(&|text| !text.trim_matches(is_blank).starts_with('"'));
        // Lines of one word are rows of characters, unless some word is a cell that is named.
        let is_unbroken = rows.iter().all(|row| row.len() <= 1) && unknown.len() == cells().count();
        let is_shown = match spelling {
            Delimited(delimiter) if !shows(&|text| text.contains(delimiter)) => false,
            Delimited(',' | ';') => true,
            Quoted => is_quoted,
            Drawn => !shows(&|text| text.trim_matches(is_blank).contains('\t')),
            Packed if legend.others.is_some() && !(has_floor && unknown.is_empty()) => false,
            Words if is_unbroken || shows(&has_lone_tab) => false,
            // Without commas, it is values or quotes that make a table, and other symbols a drawing.
            _ => {
                options.format.is_some()
                    || (has_values || is_quoted) == (reading.format == Format::Matrix)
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
        let could_be_named = repeats && kinds.len() <= MOST_STRANGERS && !kinds.contains("\0");
        let is_hopeless =
            legend.others.is_none() && 2 * unknown.len() > cells().count() && !could_be_named;
        let mut lines = lines.iter().filter(|_| !is_cut).cloned();
        let case = reading.parse(|| Ok(lines.next()), None, options, &mut Notes::default());
        let grid = case.ok().flatten().map(|case| case.grid);
        // If it reads whole in spite of unknown cells, the table changes its separator midway.
        let is_mixed = title == 0 && grid.is_some() && legend.others.is_none() && !kinds.is_empty();
        let strangers = if is_mixed { 0 } else { kinds.len() } + usize::from(has_empty_floor_too);
        let (is_strict, is_hopeless) = (!is_mixed && spelling != Packed, is_hopeless && !is_mixed);
        Some(Self { reading, strangers, is_strict, is_hopeless, grid })
    }
}

/// Whether tabs separate the cells, and are not just padding: some tab stands alone, and no space is used.
fn has_lone_tab(line: &str) -> bool {
    let inner = line.trim_matches(is_blank);
    inner.split(|symbol| symbol != '\t').any(|tabs| tabs.len() == 1) && !inner.contains(' ')
}
