//! Which of a table's spaces are cells.
//!
//! A space may be floor, but is also what editors and pasting leave around lines, and take off their
//! ends. Spaces round a frame of walls are margin. So are those round a maze that has a symbol for
//! floor and no space within. Those in every second column only set the cells apart.

use super::table::{Row, Table};
use crate::{
    Cell, Size,
    formats::{
        ReadError,
        case::{Case, Next},
        frame::{Area, Frame},
        legend::Kind,
        notes::Notes,
    },
};

/// The share of a frame's outline that may be gaps.
const MOST_OPEN: f64 = 0.334;

impl Table {
    pub(super) fn into_case(self, notes: &mut Notes) -> Next {
        let (last_line, drawn) = (self.rows.last().map(|row| row.line), self.drawn());
        if self.rows.is_empty() && self.header.is_none() {
            return Ok(None);
        }
        let is_spaced =
            |row: &Row| drawn.cols.clone().any(|col| row.cells.get(col) == Some(&Kind::Space));
        let has_inner_spaces = self.drawn_rows().any(is_spaced);
        let frame = self.header.is_none().then(|| self.frame(&drawn)).flatten();
        let spaces_are_margin =
            self.has_floor && !has_inner_spaces || self.space == Some(Kind::Wall);
        let area = match self.header {
            Some(header) => self.area_under(header, drawn, notes),
            None => self.area_around(drawn, frame.is_some() || spaces_are_margin, notes),
        };
        let has_spaces = || self.rows.iter().any(|row| row.cells.contains(&Kind::Space));
        let spaces_are_cells = !self.has_floor && (self.is_drawing || has_spaces())
            || has_inner_spaces && (self.is_drawing || self.space.is_some());
        self.check_rows(&area, spaces_are_cells, notes)?;
        let (rows, cols) = (area.rows.len(), area.cols.len());
        let size = match self.header.filter(|header| header.rows() != rows && header.cols() == cols)
        {
            Some(header) => Err(format!("expected {} rows, found {rows}", header.rows())),
            None => Size::new(rows, cols).map_err(|error| error.to_string()),
        };
        let size = size.map_err(|cause| ReadError::at(last_line.unwrap_or(1), cause))?;

        // If the ends lie outside the frame, the spaces there are no way round.
        let is_outside = |cell| frame.as_ref().is_some_and(|area| !area.contains(cell));
        let (top, left) = (area.rows.start, area.cols.start);
        let mut case = Case::of_kinds(Some(self.rows[top].line), size, |Cell { row, col }| {
            let cell = Cell::new(top + row, left + col);
            match self.at(cell) {
                Kind::Space if is_outside(cell) => Kind::Wall,
                Kind::Space if self.rows[cell.row].cells.is_empty() => Kind::Floor,
                Kind::Space => self.space.unwrap_or(Kind::Floor),
                kind => kind,
            }
        });
        // Where the floor is empty cells, the 1s can only be walls.
        case.is_floor_assumed &= !spaces_are_cells;
        Ok(Some(case))
    }

    fn at(&self, cell: Cell) -> Kind {
        self.rows[cell.row].at(cell.col)
    }

    fn drawn_rows(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().filter(|row| row.drawn().is_some())
    }

    /// The smallest area that holds all but spaces.
    fn drawn(&self) -> Area {
        let whole = Area { rows: 0..self.rows.len(), cols: 0..self.extent };
        whole.around(|cell| self.at(cell) != Kind::Space).unwrap_or_default()
    }

    /// Removes the spaces that only set a drawing's cells apart.
    pub(super) fn remove_spacing(&mut self) {
        const WALL: [Kind; 5] = [Kind::Wall, Kind::Space, Kind::Wall, Kind::Space, Kind::Wall];
        let Area { rows, cols } = self.drawn();
        let is_spaced =
            |row: &Row| cols.clone().skip(1).step_by(2).all(|col| row.at(col) == Kind::Space);
        // Without a symbol for floor, a small maze may have such columns by chance.
        let has_spaced_wall = |row: &Row| row.cells.windows(WALL.len()).any(|cells| cells == WALL);
        let is_likely = || match self.header {
            Some(header) => cols.len() > header.cols(),
            None if self.has_floor => cols.len() >= 3,
            None => rows.len() >= 3 && self.rows.iter().any(has_spaced_wall),
        };
        if self.rows.iter().all(is_spaced) && is_likely() {
            for row in &mut self.rows {
                row.cells = row.cells.iter().copied().skip(cols.start % 2).step_by(2).collect();
            }
            self.extent = (self.extent - cols.start % 2).div_ceil(2);
        }
    }

    /// The frame, if all that is drawn outside it is an end at a gap.
    fn frame(&self, drawn: &Area) -> Option<Area> {
        let Frame { area, .. } = Frame::find(drawn, MOST_OPEN, |cell| self.at(cell))?;
        let [first, _, last, _] = area.corners();
        let is_at_gap = |cell @ Cell { row, col }| {
            let inner = Cell::new(row.clamp(first.row, last.row), col.clamp(first.col, last.col));
            self.at(cell).end().is_some()
                && row.abs_diff(inner.row) + col.abs_diff(inner.col) == 1
                && matches!(self.at(inner), Kind::Space | Kind::Floor)
        };
        let is_clear =
            |cell| area.contains(cell) || self.at(cell) == Kind::Space || is_at_gap(cell);
        (area == *drawn || drawn.cells().all(is_clear)).then_some(area)
    }

    fn area_under(&self, header: Size, drawn: Area, notes: &mut Notes) -> Area {
        let sides = (drawn.rows.len(), drawn.cols.len());
        let fits = self.rows.len() == header.rows() && self.extent <= header.cols();
        if sides == (header.rows(), header.cols()) {
            drawn
        } else if sides == (header.cols(), header.rows()) && !fits {
            notes.note(self.rows[0].line, "the rows fit the header only if it gives the width first, so they are read that way; --width-first says so");
            drawn
        } else {
            Area { rows: 0..self.rows.len(), cols: 0..header.cols() }
        }
    }

    /// Unless `is_margin`, the maze takes in the spaces left of every row, and those that end all rows alike.
    fn area_around(&self, drawn: Area, is_margin: bool, notes: &mut Notes) -> Area {
        let lengths = || self.drawn_rows().map(|row| row.cells.len());
        let even = lengths().min().filter(|&least| lengths().max() == Some(least));
        let whole = Area { rows: 0..self.rows.len(), cols: 0..even.unwrap_or(drawn.cols.end) };
        let area = if is_margin { drawn.clone() } else { whole };

        // Rows of floor above or below show that the floor round a drawing is meant.
        let may_be_margin = self.is_drawing && self.space.is_none() && area.rows == drawn.rows;
        let all_end_blank = !is_margin && lengths().min() > Some(drawn.cols.end);
        let has_blank_side = area.cols != drawn.cols
            && (self.may_have_stray_separators || may_be_margin)
            || all_end_blank && self.may_have_stray_separators;
        let is_stray = |row: &&Row| !row.cells.is_empty() && row.drawn().is_none();
        let stray = self.rows[area.rows.clone()]
            .iter()
            .find(is_stray)
            .filter(|_| self.may_have_stray_separators);
        if let Some(row) = stray.or(has_blank_side.then(|| &self.rows[0])) {
            let what = stray.map_or("the blanks beside every row are", |_| "this blank row is");
            notes.note(row.line, format!("{what} taken for floor; remove what is only margin or stray separators, or say that it is floor with --floor ' '"));
        }
        area
    }

    fn check_rows(
        &self,
        Area { cols, .. }: &Area,
        spaces_are_cells: bool,
        notes: &mut Notes,
    ) -> Result<(), ReadError> {
        let end = |row: &Row| row.drawn().map_or(0, |drawn| drawn.end);
        let is_short = |row: &&Row| row.cells.len() < cols.end;
        for row in self.drawn_rows() {
            let cause = if end(row) > cols.end || is_short(&row) && !spaces_are_cells {
                let longest =
                    self.rows.iter().find(|row| self.header.is_none() && end(row) == cols.end);
                let like = longest.map(|row| format!(", as on line {}", row.line));
                let found = end(row).saturating_sub(cols.start);
                format!("expected {} cells{}, found {found}", cols.len(), like.unwrap_or_default())
            } else if !spaces_are_cells
                && let Some(col) =
                    cols.clone().find(|&col| row.at(col) == Kind::Space).map(|col| col + 1)
            {
                format!(
                    "column {col} is empty; if such cells are floor, name the walls with --wall"
                )
            } else {
                continue;
            };
            return Err(ReadError::at(row.line, cause));
        }
        if let (Some(row), None) = (self.drawn_rows().find(is_short), self.space) {
            let text = format!(
                "this row is short of {} cells, and is taken to have lost spaces from its end, though the file may be cut off; naming the walls with --wall says that it is whole",
                cols.len()
            );
            notes.note(row.line, text);
        }
        Ok(())
    }
}
