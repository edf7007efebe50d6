//! How an answer is written.

use std::io::Write;

use anyhow::{Result, ensure};
use mazebench::{
    Cell, Move, MoveOrder,
    formats::Format,
    support::{Piece, Slot, Spelled, Template},
};
use serde::{Deserialize, Serialize};

use super::Solved;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// The number of the case, from 1.
    Case,
    /// How many moves.
    Steps,
    /// How many cells.
    Cells,
    Moves,
    /// Each cell.
    Path,
}

impl Slot for Part {
    const NAMES: &[(&str, Self)] = &[
        ("case", Self::Case),
        ("steps", Self::Steps),
        ("cells", Self::Cells),
        ("moves", Self::Moves),
        ("path", Self::Path),
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    Row,
    Col,
}

impl Slot for Axis {
    const NAMES: &[(&str, Self)] = &[("row", Self::Row), ("col", Self::Col)];
}

/// The `[answer]` table of a judge. A line break ends each answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Form {
    pub prefix: Template<Part>,
    pub found: Template<Part>,
    pub no_path: Option<Template<Part>>,
    pub letters: String,
    pub cell: Template<Axis>,
    pub count_from: u8,
    pub separator: Option<String>,
    pub order: Spelled<MoveOrder>,
    pub free_spacing: bool,
    /// Whether each line is a JSON object, which may be spelled in any way.
    #[serde(skip)]
    pub is_json: bool,
}

impl Default for Form {
    fn default() -> Self {
        Self {
            prefix: Template::default(),
            found: Template::known("{moves}"),
            no_path: None,
            letters: "UDLR".to_owned(),
            cell: Template::known("{row},{col}"),
            count_from: 0,
            separator: None,
            order: Spelled::default(),
            free_spacing: false,
            is_json: false,
        }
    }
}

impl Form {
    /// What the two classic problems say.
    pub const NO_FOUND: &str = "NO FOUND";

    pub fn new(found: &str, no_path: &str) -> Self {
        let no_path = Some(Template::known(no_path));
        Self { found: Template::known(found), no_path, ..Self::default() }
    }

    pub fn moves() -> Self {
        Self::new("{moves}", Self::NO_FOUND)
    }

    pub fn coords() -> Self {
        Self { count_from: 1, ..Self::new("{path}\n", Self::NO_FOUND) }
    }

    /// How the problem that a format comes from prints its answers.
    pub fn usual_for(format: Format) -> Self {
        let form = if format == Format::Corners { Self::coords() } else { Self::moves() };
        Self { order: Spelled(format.order()), ..form }
    }

    /// Makes `words`, as they stand, the answer for no path.
    pub fn set_no_path(&mut self, words: &str) {
        self.no_path = Some(Template(vec![Piece::Text(words.to_owned())]));
    }

    /// Refuses a maze with no path, if there are no words for that. `case` counts from 1.
    pub fn check_answerable(&self, case: u64, solved: &Solved) -> Result<()> {
        ensure!(
            solved.path.is_some() || self.no_path.is_some(),
            "case {case} has no path, though the judge promises one; --no-path TEXT gives the words for that"
        );
        Ok(())
    }

    /// Whether an answer shows which path was taken.
    pub fn shows_route(&self) -> bool {
        self.found.has(Part::Moves) || self.found.has(Part::Path)
    }

    /// What stands between two moves, or between two cells.
    pub(super) fn separator(&self, list: Part) -> &str {
        self.separator.as_deref().unwrap_or(if list == Part::Path { "\n" } else { "" })
    }

    pub(super) fn letters(&self) -> impl Iterator<Item = (char, Move)> {
        self.letters.chars().zip(MoveOrder::UDLR.moves())
    }

    /// Appends the answer to the case numbered `case`.
    pub fn write(&self, case: u64, solved: &Solved, out: &mut Vec<u8>) {
        let (steps, path) = (solved.path.as_ref().map_or(0, |path| path.len()), solved.path.iter());
        let fill = |part, out: &mut Vec<u8>| {
            let separator = self.separator(part).as_bytes();
            match part {
                Part::Case => append(out, case),
                Part::Steps => append(out, steps),
                Part::Cells => append(out, steps + 1),
                Part::Moves => {
                    let mut letters = self.letters.split_inclusive(|_| true);
                    let letters = [(); 4].map(|()| letters.next().unwrap_or_default());
                    for (at, &direction) in path.clone().flat_map(|path| path.moves()).enumerate() {
                        out.extend(separator.iter().filter(|_| at > 0));
                        out.extend(letters[direction as usize].bytes());
                    }
                }
                Part::Path => {
                    let cells = path.clone().flat_map(|path| path.cells(solved.start()));
                    for (at, cell) in cells.enumerate() {
                        out.extend(separator.iter().filter(|_| at > 0));
                        self.write_cell(cell, out);
                    }
                }
            }
        };
        self.prefix.write(out, fill);
        let body = if solved.path.is_some() { Some(&self.found) } else { self.no_path.as_ref() };
        body.inspect(|body| body.write(out, fill));
        out.push(b'\n');
    }

    /// The answers to a whole input.
    pub fn text(&self, cases: &[Solved]) -> String {
        let mut text = Vec::new();
        (1..).zip(cases).for_each(|(case, solved)| self.write(case, solved, &mut text));
        String::from_utf8_lossy(&text).into_owned()
    }

    pub(super) fn write_cell(&self, cell: Cell, out: &mut Vec<u8>) {
        self.cell.write(out, |axis, out| {
            let at = if axis == Axis::Row { cell.row } else { cell.col };
            append(out, at.wrapping_add(self.count_from.into()).cast_signed());
        });
    }

    pub(super) fn validate(&self) -> Result<()> {
        let letters: Vec<char> = self.letters.chars().collect();
        let is_new = |at: usize| !letters[..at].contains(&letters[at]);
        ensure!(
            letters.len() == 4 && (0..4).all(is_new) && !self.letters.contains(char::is_whitespace),
            "letters must be four different characters, for up, down, left and right"
        );
        ensure!(
            matches!(
                &self.cell.0[..],
                [.., Piece::Slot(_), Piece::Text(_), Piece::Slot(_)]
                    | [.., Piece::Slot(_), Piece::Text(_), Piece::Slot(_), Piece::Text(_)]
            ) && self.cell.has(Axis::Row)
                && self.cell.has(Axis::Col),
            "cell needs {{row}} and {{col}}, with something between them"
        );
        ensure!(
            self.found.slots().filter(|part| [Part::Moves, Part::Path].contains(part)).count() <= 1,
            "found may show the path only once, as {{moves}} or as {{path}}"
        );
        let mut pathless = self.no_path.iter().chain([&self.prefix]).flat_map(Template::slots);
        ensure!(
            pathless.all(|part| part == Part::Case),
            "prefix and no_path may have no slot but {{case}}"
        );
        Ok(())
    }
}

fn append(out: &mut Vec<u8>, number: impl std::fmt::Display) {
    write!(out, "{number}").expect("a vector takes any write");
}
