//! The rows of cells that make one maze: how many there are, and what the empty lines among them are.

use crate::{
    Size,
    formats::{BlankLines, ReadError, ReadOptions, frame::span, legend::Kind},
};

pub(super) struct Row {
    pub(super) line: usize,
    pub(super) cells: Vec<Kind>,
}

impl Row {
    /// The columns from the first cell that is not a space to the last. `None` if all are spaces.
    pub(super) fn drawn(&self) -> Option<std::ops::Range<usize>> {
        span(0..self.cells.len(), |col| self.cells[col] != Kind::Space)
    }

    /// Past its end, a row is spaces.
    pub(super) fn at(&self, col: usize) -> Kind {
        self.cells.get(col).copied().unwrap_or(Kind::Space)
    }
}

#[derive(Default)]
pub(super) struct Table {
    pub(super) rows: Vec<Row>,
    pub(super) header: Option<Size>,
    /// Whether spaces are cells as a rule, as in a drawing. In a table, empty cells are a last resort.
    pub(super) is_drawing: bool,
    /// What the flags make of a space.
    pub(super) space: Option<Kind>,
    /// Whether a blank row or column may be no more than stray separators.
    pub(super) may_have_stray_separators: bool,
    /// Whether floor has a symbol of its own here.
    pub(super) has_floor: bool,
    /// One past the last column in which anything is drawn.
    pub(super) extent: usize,
}

impl Table {
    /// Takes the rows of one maze, and no more. There are none if nothing is drawn.
    pub(super) fn fill(
        mut self,
        mut next_row: impl FnMut() -> Result<Option<Row>, ReadError>,
        options: &ReadOptions,
    ) -> Result<Self, ReadError> {
        let (mut drawn, mut widest) = (0, 1);
        while self.header.is_none_or(|header| drawn < self.rows_to_read(header, widest))
            && let Some(row) = next_row()?
        {
            if let Some(columns) = row.drawn() {
                (drawn, widest) = (drawn + 1, widest.max(columns.len()));
                self.extent = self.extent.max(columns.end);
                self.has_floor |= row.cells.contains(&Kind::Floor);
                // Half of a drawing's columns may turn out to be the spaces between its cells.
                let cols = self.extent.div_ceil(2);
                Size::new(drawn, cols).map_err(|error| ReadError::at(row.line, error))?;
            } else if self.rows.len() > 2 * Size::MAX_SIDE {
                let cause = format!("these lines are past the limit of {} rows", Size::MAX_SIDE);
                return Err(ReadError::at(row.line, cause));
            } else if drawn > 0
                && options.blank_lines == Some(BlankLines::Split)
                && !self.is_row(&row)
            {
                break;
            }
            self.rows.push(row);
        }
        match self.header {
            None if drawn == 0 => self.rows.clear(),
            Some(header) => self.keep_rows_for(header, drawn),
            None => self.settle_empty_lines(options)?,
        }
        Ok(self)
    }

    /// The rows that the header gives, or its columns if the rows so far suggest that the width came first.
    fn rows_to_read(&self, header: Size, widest: usize) -> usize {
        let is_full = |row: &Row| row.drawn().is_none_or(|drawn| drawn.len() == header.rows());
        let looks_width_first = widest == header.rows()
            && header.cols() > widest
            && self.rows.last().is_some_and(is_full);
        if looks_width_first { header.cols() } else { header.rows() }
    }

    /// A line of spaces is a row if it is as wide as the maze.
    fn is_row(&self, row: &Row) -> bool {
        row.drawn().is_some()
            || (self.is_drawing || !self.has_floor) && row.cells.len() >= self.extent.max(1)
    }

    /// Lines of spaces, and then empty ones, are rows if the header needs them to be.
    fn keep_rows_for(&mut self, header: Size, drawn: usize) {
        let mut rows = std::mem::take(&mut self.rows);
        let with_spaces = rows.iter().filter(|row| self.is_row(row)).count();
        let wants_empty = with_spaces < header.rows()
            && rows.len() >= header.rows()
            && self.is_drawing
            && !self.has_floor;
        rows.retain(|row| {
            row.drawn().is_some() || drawn < header.rows() && (wants_empty || self.is_row(row))
        });
        while rows.len() > header.rows() && rows.pop_if(|row| row.drawn().is_none()).is_some() {}
        self.rows = rows;
    }

    fn settle_empty_lines(&mut self, options: &ReadOptions) -> Result<(), ReadError> {
        let mut rows = std::mem::take(&mut self.rows);
        let places: Vec<usize> = (0..rows.len()).filter(|&at| self.is_row(&rows[at])).collect();
        let (first, last) = (places[0], places[places.len() - 1]);
        let steps = || places.windows(2).map(|pair| pair[1] - pair[0]);
        let follows_every_row =
            steps().min() == steps().max() && (places.len() > 2 || last + 1 < rows.len());
        let inner =
            (first..last).find(|&at| !self.is_row(&rows[at])).filter(|_| !follows_every_row);
        if let (Some(at), None) = (inner, options.blank_lines) {
            let cause = "this empty line may be nothing, a row of floor, or the end of a maze; say \
                which with --blank-lines skip|floor|split";
            return Err(ReadError::at(rows[at].line, cause));
        }
        rows.truncate(last + 1);
        rows.drain(..first);
        if options.blank_lines != Some(BlankLines::Floor) {
            rows.retain(|row| self.is_row(row));
        }
        self.rows = rows;
        Ok(())
    }
}
