//! What a file's characters or values stand for.

use super::{Format, Layout, ReadOptions};
use crate::support::quoted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Wall,
    /// A 1 that is a wall only because nothing says which digit is open.
    AssumedWall,
    /// Where the walls of a fence meet.
    Post,
    Floor,
    /// A space, or an empty cell of a table. It may be a cell, or only margin.
    Space,
    Start,
    Goal,
}

impl Kind {
    #[inline]
    pub(super) fn is_wall(self) -> bool {
        matches!(self, Self::Wall | Self::AssumedWall | Self::Post)
    }

    /// 0 for a start, and 1 for a goal.
    #[inline]
    pub(super) fn end(self) -> Option<usize> {
        (self as usize).checked_sub(Self::Start as usize)
    }
}

/// Characters that all mean the same.
type Symbols<'a> = (&'a str, Kind);

pub(super) const MARKS: [Symbols; 2] = [("SAsa", Kind::Start), ("GEBTgebt", Kind::Goal)];
const DRAWN: [Symbols; 2] = [("#█", Kind::Wall), (".", Kind::Floor)];
const FENCE: [Symbols; 3] = [("+o", Kind::Post), ("-|", Kind::Wall), (".", Kind::Floor)];
/// Ground and swamp can be walked on. Water cannot be entered from them.
const TERRAIN: [Symbols; 2] = [(".GS", Kind::Floor), ("@OTW", Kind::Wall)];

#[derive(Clone)]
pub(super) struct Legend {
    /// The first that matches counts.
    pub(super) named: Vec<(String, Kind)>,
    /// How many of those, at the front, the flags gave.
    given: usize,
    /// Those of `named` that are numbers.
    numbers: Vec<(f64, Kind)>,
    /// What `named` says of each ASCII character, as most cells are one.
    ascii: [Option<Kind>; 128],
    /// What anything else is.
    pub(super) others: Option<Kind>,
}

impl Legend {
    /// For the rows of a text.
    pub(super) fn of(format: Format, options: &ReadOptions) -> Self {
        let usual = match format {
            Format::Matrix => return Self::of_values(options, None),
            Format::Fence => [&MARKS[..], &FENCE].concat(),
            Format::MovingAi => return Self::of_terrain(options),
            _ => [MARKS, DRAWN].concat(),
        };
        Self::new(options, &usual, characters)
    }

    /// Flags that name only terrain which the format does not define add to that which it does.
    fn of_terrain(options: &ReadOptions) -> Self {
        let given = [(&options.floor, Kind::Floor), (&options.wall, Kind::Wall)];
        let given =
            Vec::from_iter(given.iter().filter_map(|(text, kind)| Some((text.as_deref()?, *kind))));
        let is_defined = |letter| TERRAIN.iter().any(|(letters, _)| letters.contains(letter));
        if given.iter().any(|(text, _)| text.contains(is_defined)) {
            return Self::new(options, &TERRAIN, characters);
        }
        let marks_only = ReadOptions { wall: None, floor: None, ..options.clone() };
        Self::new(&marks_only, &[&TERRAIN[..], &given].concat(), characters)
    }

    /// For a table or an array. The flags say which digit is open, or else `open_digit` does.
    pub(super) fn of_values(options: &ReadOptions, open_digit: Option<u8>) -> Self {
        let digits = match options.open_digit.or(open_digit) {
            None if !options.names_cells() => [("1", Kind::AssumedWall), ("0", Kind::Floor)],
            digit => digits(digit.unwrap_or(0)),
        };
        let usual = [MARKS, DRAWN, digits].concat();
        Self::new(options, &usual, |values| {
            values.split(',').map(|value| value.trim().to_owned()).collect()
        })
    }

    /// For the cells of a judge's input. They are characters, though a flag may put commas between them.
    pub(super) fn of_layout(options: &ReadOptions, layout: &Layout) -> Self {
        let [start, goal] = [layout.start, layout.goal].map(String::from_iter);
        let ground = [(&*layout.wall, Kind::Wall), (&layout.floor, Kind::Floor)];
        let usual = [
            [(&*start, Kind::Start), (&goal, Kind::Goal)],
            options.open_digit.map_or(ground, digits),
        ];
        Self::new(options, &usual.concat(), |symbols| characters(&symbols.replace(',', "")))
    }

    fn new(options: &ReadOptions, usual: &[Symbols], split: fn(&str) -> Vec<String>) -> Self {
        let ReadOptions { wall, floor, start_mark, goal_mark, .. } = options;
        let flags = [
            (start_mark, Kind::Start),
            (goal_mark, Kind::Goal),
            (wall, Kind::Wall),
            (floor, Kind::Floor),
        ];
        let given = flags.iter().filter_map(|&(text, kind)| Some((split(text.as_ref()?), kind)));
        let given_count = given.clone().map(|(symbols, _)| symbols.len()).sum();
        let others = match (wall, floor) {
            (Some(_), None) => Some(Kind::Floor),
            (None, Some(_)) => Some(Kind::Wall),
            _ => None,
        };
        let is_replaced =
            |kind: Kind| flags.iter().any(|(text, named)| text.is_some() && *named == kind);
        let usual = usual.iter().filter(|(_, kind)| !is_replaced(*kind));
        let named: Vec<(String, Kind)> = given
            .chain(usual.map(|&(text, kind)| (characters(text), kind)))
            .flat_map(|(all, kind)| all.into_iter().map(move |one| (one, kind)))
            .collect();
        let numbers =
            named.iter().filter_map(|(name, kind)| Some((number(name)?, *kind))).collect();
        let mut legend = Self { named, given: given_count, numbers, ascii: [None; 128], others };
        // A digit may equal a number that is spelled otherwise, as 1 does 1.0.
        let names = legend.named.iter().map(|(name, _)| name.as_str());
        for cell in names.chain("0123456789".matches(|_| true)).filter(|cell| cell.len() == 1) {
            legend.ascii[usize::from(cell.as_bytes()[0])] = legend.search(cell);
        }
        legend
    }

    /// What a cell is, if it is one that is named.
    #[inline]
    pub(super) fn named(&self, cell: &str) -> Option<Kind> {
        if let &[byte] = cell.as_bytes() {
            self.ascii[usize::from(byte)]
        } else {
            self.search(cell)
        }
    }

    /// Whether a flag names this very cell.
    pub(super) fn is_given(&self, cell: &str) -> bool {
        self.named[..self.given].iter().any(|(name, _)| name == cell)
    }

    fn search(&self, cell: &str) -> Option<Kind> {
        let by_name = self.named.iter().find(|(name, _)| name == cell).map(|&(_, kind)| kind);
        by_name.or_else(|| self.numbered(number(cell)?))
    }

    #[inline]
    pub(super) fn symbol(&self, symbol: char) -> Option<Kind> {
        self.named(symbol.encode_utf8(&mut [0; 4]))
    }

    #[inline]
    pub(super) fn numbered(&self, value: f64) -> Option<Kind> {
        self.numbers.iter().find(|(number, _)| *number == value).map(|&(_, kind)| kind)
    }

    /// What a cell is, or why that is not known.
    #[inline]
    pub(super) fn kind(&self, cell: &str) -> Result<Kind, String> {
        self.named(cell).or(self.others).ok_or_else(|| unknown(cell))
    }

    /// What a space or an empty cell is, where it is not margin, if a flag names it.
    pub(super) fn space(&self) -> Option<Kind> {
        self.named(" ").or(self.named(""))
    }
}

pub(super) fn unknown(cell: &str) -> String {
    format!(
        "{} is not known as a wall, floor or an end; name all the walls with --wall or all the floor \
         with --floor, and the ends with --start-mark and --goal-mark",
        quoted(cell)
    )
}

fn digits<'a>(open_digit: u8) -> [Symbols<'a>; 2] {
    let [floor, wall] = if open_digit == 0 { ["0", "1"] } else { ["1", "0"] };
    [(wall, Kind::Wall), (floor, Kind::Floor)]
}

fn characters(text: &str) -> Vec<String> {
    text.chars().map(String::from).collect()
}

/// Whether a cell is more than one character.
pub(super) fn is_long(cell: &str) -> bool {
    cell.chars().nth(1).is_some()
}

/// A number or a truth value, as a person, a spreadsheet or numpy writes it. `01` and `1,` are two cells.
pub(super) fn number(cell: &str) -> Option<f64> {
    let truth = ["false", "true"].iter().position(|word| cell.eq_ignore_ascii_case(word));
    let is_several = matches!(cell.as_bytes(), [b'0', b'0'..=b'9', ..] | [b',', ..] | [.., b',']);
    let parsed = || cell.replace(',', ".").parse().ok().filter(|value: &f64| value.is_finite());
    truth.map(|truth| truth as f64).or_else(parsed).filter(|_| !is_several)
}
