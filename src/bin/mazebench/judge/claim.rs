//! One answer, read by its form.

use std::io::BufRead;

use mazebench::{
    Cell, Move, Path,
    support::{Piece, Template},
};

use super::{
    Form, Part, Solved,
    form::Axis,
    output::{Miss, Output},
    repair::move_between,
};

/// What a program says of a maze's path.
#[derive(Default)]
pub(super) struct Claim {
    pub(super) steps: Option<u64>,
    pub(super) cells: Option<u64>,
    pub(super) moves: Option<Path>,
    /// A cell that is off the grid is well formed, and so makes an illegal path.
    pub(super) path: Option<Vec<Cell>>,
}

impl Form {
    /// Reads the prefix, `body`, and the end of the line.
    pub(super) fn read(
        &self,
        body: &Template<Part>,
        case: u64,
        solved: &Solved,
        output: &mut Output<impl BufRead>,
    ) -> Result<Claim, Miss> {
        let mut claim = Claim::default();
        let pieces: Vec<&Piece<Part>> = self.prefix.0.iter().chain(&body.0).collect();
        for (at, piece) in pieces.iter().enumerate() {
            let is_last = at + 1 == pieces.len();
            match piece {
                Piece::Text(text) => {
                    let text = if is_last && self.free_spacing { text.trim_end() } else { text };
                    let is_after_one = match pieces[..at].last() {
                        Some(Piece::Slot(Part::Steps)) => claim.steps == Some(1),
                        Some(Piece::Slot(Part::Cells)) => claim.cells == Some(1),
                        _ => false,
                    };
                    let singular = is_after_one.then(|| singular(text)).flatten();
                    output.attempt(|output| output.take(text)).or_else(|miss| {
                        singular.and_then(|text| output.take(&text).ok()).ok_or(miss)
                    })?;
                }
                Piece::Slot(Part::Case) => output.take(&case.to_string())?,
                Piece::Slot(Part::Steps) => claim.steps = Some(count(output, "a number of moves")?),
                Piece::Slot(Part::Cells) => claim.cells = Some(count(output, "a number of cells")?),
                Piece::Slot(Part::Moves) => claim.moves = Some(self.read_moves(solved, output)?),
                Piece::Slot(Part::Path) => {
                    let is_delimited = !is_last && !self.free_spacing;
                    claim.path = Some(self.read_cells(solved, is_delimited, output)?);
                }
            }
        }
        output.take("\n")?;
        Ok(claim)
    }

    fn read_moves(&self, solved: &Solved, output: &mut Output<impl BufRead>) -> Result<Path, Miss> {
        let (mut path, mut cell, first) = (Path::new(), solved.start(), output.place);
        let separator = self.separator(Part::Moves);
        // With a move on each line, only the goal shows where an answer ends.
        while !(separator.contains('\n') && cell == solved.goal()) {
            let gap = if path.is_empty() { "" } else { separator };
            let Ok(direction) = output.attempt(|output| self.read_move(gap, output)) else { break };
            path.push(direction);
            cell = cell.step(direction);
        }
        let is_other = first.column == 0 && !output.rest().is_empty();
        if path.is_empty() && solved.start() != solved.goal() && (output.has_ended() || is_other) {
            Err(output.miss("moves"))
        } else {
            Ok(path)
        }
    }

    fn read_move(&self, gap: &str, output: &mut Output<impl BufRead>) -> Result<Move, Miss> {
        output.take(gap)?;
        let next = output.rest().chars().next();
        let (letter, direction) = self
            .letters()
            .find(|&(letter, _)| Some(letter) == next)
            .ok_or_else(|| output.miss(""))?;
        output.place.column += letter.len_utf8();
        Ok(direction)
    }

    /// A path that has reached the goal may run on only if something shows where it ends.
    fn read_cells(
        &self,
        solved: &Solved,
        is_delimited: bool,
        output: &mut Output<impl BufRead>,
    ) -> Result<Vec<Cell>, Miss> {
        let mut cells = vec![self.read_cell(output)?];
        loop {
            let (last, before) = (cells[cells.len() - 1], output.place);
            let has_arrived = (cells[0], last) == (solved.start(), solved.goal());
            let next = output.attempt(|output| {
                output.take(self.separator(Part::Path))?;
                self.read_cell(output)
            });
            let is_beside = |cell: Cell| move_between(last, cell).is_some();
            match next {
                Ok(cell) if !has_arrived || is_delimited && is_beside(cell) => cells.push(cell),
                // A line that began as a cell and went wrong.
                Err(miss)
                    if !has_arrived && miss.place.line > before.line && miss.place.column > 0 =>
                {
                    return Err(miss);
                }
                _ => {
                    output.place = before;
                    return Ok(cells);
                }
            }
        }
    }

    fn read_cell(&self, output: &mut Output<impl BufRead>) -> Result<Cell, Miss> {
        let mut cell = Cell::new(0, 0);
        for piece in &self.cell.0 {
            let taken = match piece {
                Piece::Text(text) => output.take(text),
                Piece::Slot(axis) => output.take_number("").map(|number| {
                    let at = (number as usize).wrapping_sub(self.count_from.into());
                    *if *axis == Axis::Row { &mut cell.row } else { &mut cell.col } = at;
                }),
            };
            taken.map_err(|_| output.miss(format!("a cell as {}", self.cell)))?;
        }
        Ok(cell)
    }
}

/// `text` with no `s` at the end of its first word. A sample seldom shows which a problem wants after 1.
fn singular(text: &str) -> Option<String> {
    let after = text.strip_prefix(' ')?.trim_start_matches(char::is_alphabetic);
    Some([text.strip_suffix(after)?.strip_suffix('s')?, after].concat())
}

fn count(output: &mut Output<impl BufRead>, wanted: &str) -> Result<u64, Miss> {
    let miss = output.miss(wanted);
    u64::try_from(output.take_number(wanted)?).map_err(|_| miss)
}
