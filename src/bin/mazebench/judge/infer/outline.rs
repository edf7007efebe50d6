//! Working out, from a sample's input alone, how to make more inputs like it.

use std::{cmp::Reverse, collections::HashMap};

use anyhow::{Result, bail, ensure};
use mazebench::{
    Cell, Size,
    formats::{Field, Layout},
    support::Spelled,
};

use super::{
    layouts::LIKELY_STARTS,
    prefer,
    shapes::{self, GAPS, Shape, Table, has_cell},
    shown_by,
};
use crate::judge::{
    Alphabet, Case, Constraints, FLOOR, Judge, Presence, Problem, Symbol, SymbolUse,
    alphabet::Reading, repair::border,
};

const MOST_SYMBOLS: usize = 1000;

const NO_SHAPE: &str = "the sample's input, which is its first file, is not sizes and a grid \
    of symbols in any known order, as even --survive and --against need. If it is a plain maze under a \
    header with words or brackets, a judge's file can describe it: start from `mazebench list --judge \
    cses1193`, and pass the file to --judge";

/// A shape, the number of its first row and column, and the cases of each sample.
struct Fit<'a> {
    shape: &'a Shape,
    count_from: u8,
    samples: &'a [Vec<Table<'a>>],
}

/// The problem whose inputs look like these, and the cases of each.
pub fn outline(inputs: &[&str]) -> Result<(Problem, Vec<Vec<Case>>)> {
    let shapes: Vec<_> = shapes::fitting(inputs).collect();
    let fits = likeliest(&shapes);
    let Some(fit) = fits.first() else { bail!(NO_SHAPE) };
    let mut alphabet = fit.alphabet()?;
    for other in &fits {
        let is_transposed = other.has_rows_first() != fit.has_rows_first();
        let reading =
            Reading { is_transposed, shift: usize::from(fit.count_from - other.count_from) };
        if (is_transposed || reading.shift > 0) && !alphabet.readings.contains(&reading) {
            alphabet.readings.push(reading);
        }
    }
    let input = Layout {
        count_from: fit.count_from,
        start: alphabet.ends[0].map(|_| 'S'),
        goal: alphabet.ends[1].map(|_| 'G'),
        inner_corners: alphabet.frame.is_some(),
        ..fit.shape.layout.clone()
    };
    let samples = fit.cases(&alphabet, &input);
    let by_sample: Vec<_> = samples.iter().map(|cases| Case::mazes(cases)).collect();
    let mazes = by_sample.concat();
    let has_two_ends = input.names_ends() == [true; 2];
    let mut constraints = Constraints {
        framed: alphabet.frame.is_some(),
        different_ends: has_two_ends,
        solvable: (has_two_ends || alphabet.open_corners)
            && mazes.iter().all(|maze| mazebench::solve(maze).is_some()),
        square: mazes.iter().all(|maze| maze.size().rows() == maze.size().cols())
            || alphabet.readings.iter().any(|reading| reading.is_transposed),
        ..shown_by(&input, &by_sample)
    };
    // An unexplained number may be a row or a column, which must stay on the grid.
    if let (Some(most), Some(Spelled(least))) =
        (alphabet.unexplained.iter().max(), constraints.smallest)
    {
        let side = |least: usize, first: usize| most.saturating_add(1).min(first).max(least);
        let first = mazes[0].size();
        let size = Size::new(side(least.rows(), first.rows()), side(least.cols(), first.cols()))?;
        constraints.smallest = Some(Spelled(size));
    }
    if input.size.is_some() {
        constraints.square = false;
        alphabet.readings.retain(|reading| !reading.is_transposed);
    }
    let judge = Judge { input, constraints, ..Judge::default() };
    Ok((Problem { judge, alphabet: Some(alphabet) }, samples))
}

/// The readings that explain the most. They differ only in how the numbers of an end are read.
fn likeliest<'a>(shapes: &'a [(Shape, Vec<Vec<Table<'a>>>)]) -> Vec<Fit<'a>> {
    let fits = shapes.iter().flat_map(|(shape, samples)| {
        let origins = 0..=u8::from(shape.layout.has(Field::StartRow));
        origins.map(move |count_from| Fit { shape, count_from, samples })
    });
    let mut fits: Vec<Fit> = fits.filter(Fit::is_plausible).collect();
    let best = fits.iter().map(Fit::oddity).min();
    fits.retain(|fit| Some(fit.oddity()) == best);
    // No one puts an end on a #. In a grid of two symbols, all the ends are on the same one.
    prefer(&mut fits, |fit| !fit.under_ends().contains(&"#"));
    prefer(&mut fits, |fit| {
        fit.counts().len() != 2 || fit.under_ends().windows(2).all(|pair| pair[0] == pair[1])
    });
    fits.sort_by_key(|fit| Reverse(fit.count_from));
    fits
}

impl<'a> Fit<'a> {
    fn tables(&self) -> impl Iterator<Item = &'a Table<'a>> + use<'a> {
        self.samples.iter().flatten()
    }

    /// The ends that numbers give. `None` if one is off the grid.
    fn numbered_ends(&self, table: &Table) -> Option<Vec<Cell>> {
        let ends = [[Field::StartRow, Field::StartCol], [Field::GoalRow, Field::GoalCol]];
        let cell = |[row, col]: [Field; 2]| {
            let at = |field| table.number(field)?.checked_sub(self.count_from.into());
            Some(Cell::new(at(row)?, at(col)?)).filter(|&cell| table.size.contains(cell))
        };
        ends.into_iter().filter(|[row, _]| self.shape.layout.has(*row)).map(cell).collect()
    }

    fn under_ends(&self) -> Vec<&'a str> {
        let under = |table: &'a Table<'a>| {
            let ends = self.numbered_ends(table).into_iter().flatten();
            ends.map(|end| table.cells[table.size.index(end)])
        };
        self.tables().flat_map(under).collect()
    }

    fn has_rows_first(&self) -> bool {
        let mut roles = self.shape.roles.iter().flatten().flatten().flatten();
        roles.find(|field| [Field::StartRow, Field::StartCol].contains(field))
            != Some(&Field::StartCol)
    }

    fn is_plausible(&self) -> bool {
        let (layout, mut lines) = (&self.shape.layout, self.shape.roles.iter().flatten());
        // Two numbers are taken for a start only if they have a line to themselves.
        let is_start = |line: &Vec<_>| {
            line.len() == 2
                && line.contains(&Some(Field::StartRow))
                && line.contains(&Some(Field::StartCol))
        };
        let is_positive = |word: &str| word.parse().is_ok_and(|number: usize| number > 0);
        (layout.has(Field::StartRow) == layout.has(Field::GoalRow) || lines.any(is_start))
            && !layout.terminator.split(GAPS).any(is_positive)
            && layout.size.is_none_or(|Spelled(size)| size.rows().min(size.cols()) > 1)
            && self.tables().all(|table| self.numbered_ends(table).is_some())
    }

    /// How much is left unexplained; less is likelier. A start with no goal loses a tie, as `0 0` under
    /// a grid more often ends the input.
    fn oddity(&self) -> (bool, bool, usize, bool) {
        let Shape { layout, unexplained, .. } = self.shape;
        let has_lone_start = layout.has(Field::StartRow) && !layout.has(Field::GoalRow);
        (layout.size.is_some(), has_cell(self.samples, &GAPS), unexplained.len(), has_lone_start)
    }

    /// For each symbol, how often it comes in each case that has it.
    fn counts(&self) -> HashMap<&'a str, Vec<usize>> {
        let mut counts: HashMap<&str, Vec<usize>> = HashMap::new();
        for table in self.tables() {
            let mut here: HashMap<&str, usize> = HashMap::new();
            table.cells.iter().for_each(|cell| *here.entry(cell).or_default() += 1);
            here.into_iter().for_each(|(text, count)| counts.entry(text).or_default().push(count));
        }
        counts
    }

    /// The symbol that is on all these cells of every case, if there is one.
    fn always_on<I: Iterator<Item = Cell>>(&self, cells: impl Fn(Size) -> I) -> Option<&'a str> {
        let mut symbols = self
            .tables()
            .flat_map(|table| cells(table.size).map(|cell| table.cells[table.size.index(cell)]));
        symbols.next().filter(|first| symbols.all(|symbol| symbol == *first))
    }

    /// The commonest first, but those that come once last.
    fn entries(&self) -> Vec<SymbolUse> {
        let cases = self.tables().count();
        let entry = |(text, counts): (&str, Vec<usize>)| {
            let count = counts.iter().sum();
            let presence = match (counts.len() == cases, count == cases) {
                (true, true) => Presence::Once,
                (true, false) => Presence::Always,
                (false, _) => Presence::Optional,
            };
            SymbolUse { text: text.to_owned(), count, presence }
        };
        let mut entries: Vec<SymbolUse> = self.counts().into_iter().map(entry).collect();
        // Something must fill the rest of a larger grid.
        if entries.iter().all(|entry| entry.presence == Presence::Once) {
            entries.iter_mut().for_each(|entry| entry.presence = Presence::Optional);
        }
        entries.sort_by_cached_key(|SymbolUse { text, count, presence }| {
            (
                *presence == Presence::Once,
                Reverse(*count),
                !LIKELY_STARTS.contains(text.as_str()),
                text.clone(),
            )
        });
        entries
    }

    fn alphabet(&self) -> Result<Alphabet> {
        let mut entries = self.entries();
        ensure!(
            entries.len() <= MOST_SYMBOLS,
            "the sample's grids are past the limit of {MOST_SYMBOLS} different symbols"
        );
        let has_inside = self.tables().all(|table| table.size.rows().min(table.size.cols()) > 2);
        let frame = self.always_on(border).filter(|_| has_inside);
        let corners = self.always_on(|size| Layout::default().corners(size).into_iter());
        let (under_ends, many) =
            (self.under_ends(), entries.partition_point(|entry| entry.presence != Presence::Once));
        // Of the two commonest, the one that looks more like floor comes first.
        entries[..many.min(2)].sort_by_key(|entry| {
            let text = entry.text.as_str();
            (
                text == "#",
                text != ".",
                !under_ends.contains(&text),
                frame == Some(text),
                corners != Some(text),
            )
        });
        let symbol =
            |text| entries.iter().position(|entry| entry.text == text).map(|at| at as Symbol);
        let once =
            |at: usize| (at < entries.len() && under_ends.is_empty()).then_some(at as Symbol);
        let has_no_ends = under_ends.is_empty() && many == entries.len();
        Ok(Alphabet {
            wall: (many > 1).then_some(1),
            ends: [many, many + 1].map(once),
            frame: frame.and_then(symbol),
            open_corners: has_no_ends && frame.is_none() && corners.and_then(symbol) == Some(FLOOR),
            readings: Vec::new(),
            unexplained: self.shape.unexplained.clone(),
            entries,
        })
    }

    fn cases(&self, alphabet: &Alphabet, layout: &Layout) -> Vec<Vec<Case>> {
        let known: HashMap<&str, Symbol> =
            alphabet.symbols().map(|(symbol, entry)| (entry.text.as_str(), symbol)).collect();
        let case = |table: &Table| {
            let (size, numbered) = (table.size, self.numbered_ends(table)?);
            let symbols: Vec<Symbol> = table.cells.iter().map(|cell| known[cell]).collect();
            let ends = [0, 1].map(|end| {
                let marked = size
                    .all_cells()
                    .find(|&cell| Some(symbols[size.index(cell)]) == alphabet.ends[end]);
                numbered.get(end).copied().or(marked).unwrap_or(layout.corners(size)[end])
            });
            alphabet.case(size, symbols, ends)
        };
        self.samples.iter().map(|tables| tables.iter().filter_map(case).collect()).collect()
    }
}
