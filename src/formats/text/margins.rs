//! Which of a sheet's spaces are cells.
//!
//! A space may be floor, but is also what editors and pasting leave around lines, and take off their
//! ends. Spaces round a frame of walls are margin. So are those round a maze that has a symbol for
//! floor and no space within. Those in every second column only set the cells apart.

use std::ops::Range;

use super::sheet::{Row, Sheet};
use crate::{
    Size,
    formats::{
        ReadError,
        case::{Case, Next},
        legend::Kind,
        notes::Notes,
    },
};

/// A frame is still one if up to one in so many of its cells are gaps.
const ONE_GAP_IN: usize = 3;

/// The part of a sheet that is the maze.
struct Window {
    top: usize,
    left: usize,
    size: Size,
    /// The columns from one cell to the next.
    step: usize,
    /// If the ends lie outside the frame, the spaces there are no way round.
    frame: Option<Area>,
}

#[derive(Clone)]
struct Area {
    rows: Range<usize>,
    cols: Range<usize>,
}

impl Area {
    fn contains(&self, row: usize, col: usize) -> bool {
        self.rows.contains(&row) && self.cols.contains(&col)
    }
}

impl Sheet {
    pub(super) fn into_case(self, notes: &mut Notes) -> Next {
        if self.rows.is_empty() && self.header.is_none() {
            return Ok(None);
        }
        let Window { top, left, size, step, frame } = self.window(notes)?;
        let space = self.space.unwrap_or(Kind::Floor);
        Ok(Some(Case::of_kinds(Some(self.rows[top].line), size, |cell| {
            let (row, col) = (top + cell.row, left + cell.col * step);
            let is_outside = || frame.as_ref().is_some_and(|frame| !frame.contains(row, col));
            match self.rows[row].at(col) {
                Kind::Space if is_outside() => Kind::Wall,
                Kind::Space if self.rows[row].cells.is_empty() => Kind::Floor,
                Kind::Space => space,
                kind => kind,
            }
        })))
    }

    fn window(&self, notes: &mut Notes) -> Result<Window, ReadError> {
        let drawn =
            self.area_of(|kind| kind != Kind::Space).unwrap_or(Area { rows: 0..0, cols: 0..0 });
        let step = if self.is_spaced_out(&drawn) { 2 } else { 1 };
        let columns = || drawn.cols.clone().step_by(step);
        let has_inner_spaces = self
            .rows
            .iter()
            .filter(|row| row.drawn().is_some())
            .any(|row| columns().any(|col| row.cells.get(col) == Some(&Kind::Space)));
        let frame = self.frame(step);
        let is_bare = self.has_floor && !has_inner_spaces;
        let is_cropped = frame.is_some() || is_bare || self.space == Some(Kind::Wall);

        let sides = |area: &Area| (area.rows.len(), area.cols.len().div_ceil(step));
        let area = match self.header {
            Some(header) if sides(&drawn) == (header.rows(), header.cols()) => drawn,
            Some(header)
                if sides(&drawn) == (header.cols(), header.rows()) && !self.fits(header) =>
            {
                notes.warn(self.rows[0].line, "the rows fit the header only if it gives the width first, so they are read that way; --width-first says so");
                drawn
            }
            Some(header) => Area { rows: 0..self.rows.len(), cols: 0..header.cols() * step },
            None if is_cropped => drawn,
            None => self.with_outer_spaces(&drawn, step, notes),
        };
        let has_spaces = self.rows.iter().any(|row| row.cells.contains(&Kind::Space));
        let spaces_are_cells = !self.has_floor && (self.is_drawing || has_spaces)
            || has_inner_spaces && (self.is_drawing || self.space.is_some());
        self.check_rows(&area, step, spaces_are_cells, notes)?;

        let (last_line, (rows, cols)) = (self.rows.last().map(|row| row.line), sides(&area));
        if let Some(header) =
            self.header.filter(|header| header.rows() != rows && header.cols() == cols)
        {
            return Err(ReadError::at(
                last_line.or(Some(1)),
                format!("expected {} rows, found {rows}", header.rows()),
            ));
        }
        let size = Size::new(rows, cols).map_err(|error| ReadError::at(last_line, error))?;
        let frame = frame.filter(|_| self.header.is_none());
        Ok(Window { top: area.rows.start, left: area.cols.start, size, step, frame })
    }

    fn fits(&self, header: Size) -> bool {
        self.rows.len() == header.rows() && self.extent <= header.cols()
    }

    /// The smallest area that holds all such cells.
    fn area_of(&self, is_held: impl Fn(Kind) -> bool) -> Option<Area> {
        let first = |row: &Row| row.cells.iter().position(|&kind| is_held(kind));
        let last = |row: &Row| row.cells.iter().rposition(|&kind| is_held(kind));
        let rows = || self.rows.iter();
        Some(Area {
            rows: rows().position(|row| first(row).is_some())?
                ..rows().rposition(|row| first(row).is_some())? + 1,
            cols: rows().filter_map(first).min()?..rows().filter_map(last).max()? + 1,
        })
    }

    /// Without a symbol for floor, a small maze may have such columns by chance.
    fn is_spaced_out(&self, Area { rows, cols }: &Area) -> bool {
        const WALL: [Kind; 5] = [Kind::Wall, Kind::Space, Kind::Wall, Kind::Space, Kind::Wall];
        let has_spaced_wall = |row: &Row| row.cells.windows(WALL.len()).any(|cells| cells == WALL);
        let is_likely = match self.header {
            Some(header) => cols.len() > header.cols(),
            None => {
                cols.len() >= 3 && self.has_floor
                    || rows.len() >= 3 && self.rows.iter().any(has_spaced_wall)
            }
        };
        let has_gaps =
            |row: &Row| cols.clone().skip(1).step_by(2).all(|col| row.at(col) == Kind::Space);
        self.is_drawing && is_likely && self.rows.iter().all(has_gaps)
    }

    /// The walls, if they go all round but for gaps, and if anything outside them is an end at a gap.
    fn frame(&self, step: usize) -> Option<Area> {
        let walls = self.area_of(Kind::is_wall)?;
        let Area { rows, cols } = &walls;
        let (sides, ends) = ([cols.start, cols.end - 1], [rows.start, rows.end - 1]);
        let at = |row: usize, col: usize| self.rows[row].at(col);
        let is_gap =
            |&(row, col): &(usize, usize)| matches!(at(row, col), Kind::Space | Kind::Floor);
        let across = cols.clone().step_by(step).flat_map(|col| ends.map(|row| (row, col)));
        let border = across
            .chain((rows.start + 1..rows.end - 1).flat_map(|row| sides.map(|col| (row, col))));
        let is_at_gap = |row: usize, col: usize| {
            let inner = (row.clamp(ends[0], ends[1]), col.clamp(sides[0], sides[1]));
            at(row, col).end().is_some()
                && row.abs_diff(inner.0) + col.abs_diff(inner.1).div_ceil(step) == 1
                && is_gap(&inner)
        };
        let is_clear_outside = self.rows.iter().enumerate().all(|(row, Row { cells, .. })| {
            let mut outside = (0..cells.len()).filter(|&col| !walls.contains(row, col));
            outside.all(|col| cells[col] == Kind::Space || is_at_gap(row, col))
        });
        let is_frame = rows.len() >= 3
            && cols.len() > 2 * step
            && !ends.iter().any(|&row| sides.iter().any(|&col| is_gap(&(row, col))))
            && border.clone().filter(is_gap).count() * ONE_GAP_IN <= border.count()
            && is_clear_outside;
        is_frame.then_some(walls)
    }

    /// With no frame, spaces to the left of every row are floor, and so are those that end every row alike.
    fn with_outer_spaces(&self, drawn: &Area, step: usize, notes: &mut Notes) -> Area {
        let mut lengths =
            self.rows.iter().filter(|row| row.drawn().is_some()).map(|row| row.cells.len());
        let even = lengths.next().filter(|&first| lengths.all(|length| length == first));
        let cols = drawn.cols.start % step..even.unwrap_or(drawn.cols.end);
        // Rows of floor above or below show that the floor round the edge is meant.
        let is_meant = self.space.is_some() || drawn.rows.len() < self.rows.len();
        if cols.len().div_ceil(step) > drawn.cols.len().div_ceil(step) && !is_meant {
            let text = "the blanks at the side of every row are taken for floor; remove them if they \
                        are margin, or else name the walls with --wall";
            notes.note(self.rows[0].line, text);
        }
        Area { rows: 0..self.rows.len(), cols }
    }

    fn check_rows(
        &self,
        area: &Area,
        step: usize,
        spaces_are_cells: bool,
        notes: &mut Notes,
    ) -> Result<(), ReadError> {
        let width = |end: usize| end.saturating_sub(area.cols.start).div_ceil(step);
        let (cols, mut trimmed) = (width(area.cols.end), None);
        let drawn = || self.rows.iter().filter_map(|row| Some((row, row.drawn()?)));
        for (row, Range { end, .. }) in drawn() {
            let is_short = width(row.cells.len()) < cols;
            if end > area.cols.end || is_short && !spaces_are_cells {
                let longest = drawn().find(|(_, drawn)| width(drawn.end) == cols);
                let like = longest
                    .filter(|_| self.header.is_none())
                    .map(|(row, _)| format!(", as on line {}", row.line));
                let cause = format!(
                    "expected {cols} cells{}, found {}",
                    like.unwrap_or_default(),
                    width(end)
                );
                return Err(ReadError::at(row.line, cause));
            }
            let empty = area
                .cols
                .clone()
                .step_by(step)
                .find(|&col| !spaces_are_cells && row.at(col) == Kind::Space);
            if let Some(col) = empty {
                let cause = format!(
                    "column {} is empty; if such cells are floor, name the walls with --wall",
                    col + 1
                );
                return Err(ReadError::at(row.line, cause));
            }
            trimmed = trimmed.or(is_short.then_some(row.line));
        }
        if let (Some(line), None) = (trimmed, self.space) {
            let text = format!(
                "this row is short of {cols} cells, and is taken to have lost spaces from its end, though the file may be cut off; naming the walls with --wall says that it is whole"
            );
            notes.note(line, text);
        }
        Ok(())
    }
}
