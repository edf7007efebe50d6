//! A table of text, for a terminal or for Markdown.

use std::fmt;

use comfy_table::{CellAlignment, Table, presets};

use super::printable;

/// The first row is the header. Leading columns hold names and are set left; the rest hold numbers.
pub struct Columns {
    names: usize,
    rows: Vec<Vec<String>>,
    /// Each with the position of the row that it follows.
    remarks: Vec<(usize, String)>,
}

impl Columns {
    /// A table whose first `names` columns are set left.
    pub fn new(names: usize, header: &[&str]) -> Self {
        Self {
            names,
            rows: vec![header.iter().map(|&title| title.to_owned()).collect()],
            remarks: Vec::new(),
        }
    }

    /// Adds a row.
    pub fn push(&mut self, row: impl IntoIterator<Item = String>) {
        self.rows.push(row.into_iter().collect());
    }

    /// Adds a line of prose under the last row.
    pub fn remark(&mut self, text: String) {
        self.remarks.push((self.rows.len() - 1, text));
    }

    /// The remarks on the row at this position.
    pub fn remarks(&self, row: usize) -> impl Iterator<Item = &str> {
        self.remarks.iter().filter(move |(at, _)| *at == row).map(|(_, text)| text.as_str())
    }

    /// The header, then the rows.
    pub fn rows(&self) -> &[Vec<String>] {
        &self.rows
    }

    /// Whether this column holds names.
    pub fn is_name(&self, column: usize) -> bool {
        column < self.names
    }
}

impl fmt::Display for Columns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut table = Table::new();
        table.load_style(presets::NOTHING);
        table.add_rows(self.rows.iter().map(|row| row.iter().map(|cell| printable(cell))));
        for column in table.column_iter_mut() {
            let side =
                if self.is_name(column.index) { CellAlignment::Left } else { CellAlignment::Right };
            column.set_padding((0, 2)).set_cell_alignment(side);
        }
        for (position, line) in table.lines().enumerate() {
            writeln!(f, "{}", line.trim_end())?;
            self.remarks(position).try_for_each(|text| writeln!(f, "  {}", printable(text)))?;
        }
        Ok(())
    }
}
