//! One way to read the rows of a drawing or a table.

use super::{
    delimiter::{Delimiter, is_several},
    fence,
    labels::Labels,
    table::{Row, Table},
};
use crate::{
    Size,
    formats::{
        Format, ReadError, ReadOptions,
        case::Next,
        legend::{Kind, Legend, is_long},
        notes::Notes,
        scanner::{Line, is_blank, mismatch, words},
    },
};

/// How many rows are looked at to tell how a maze is written.
pub(super) const SAMPLE_ROWS: usize = 32;

const TAB: &str =
    "a tab could stand for any number of cells; put one between all the cells, or none";
const ONE_ROW: &str = "one row a line, with one kind of separator between all its cells";

pub(super) struct Dialect {
    pub(super) format: Format,
    pub(super) delimiter: Delimiter,
    pub(super) legend: Legend,
    /// Whether the first line announced the format. If not, the dialect was chosen by trying it on the rows.
    pub(super) is_announced: bool,
    /// The lines above the maze, not counting empty ones.
    pub(super) title: usize,
    pub(super) labels: Labels,
}

impl Dialect {
    pub(super) fn new(format: Format, delimiter: Delimiter, options: &ReadOptions) -> Self {
        let legend = Legend::of(format, options);
        Self { format, delimiter, legend, is_announced: false, title: 0, labels: Labels::default() }
    }

    /// Reads one maze strictly, from the lines below its title and its header.
    pub(super) fn parse(
        &self,
        mut next_line: impl FnMut() -> Result<Option<Line>, ReadError>,
        header: Option<Size>,
        options: &ReadOptions,
        notes: &mut Notes,
    ) -> Next {
        let next_row = || next_line()?.map(|line| self.row(line)).transpose();
        let space = self.legend.space().or(self.legend.others);
        let is_drawing = self.format != Format::Matrix;
        // Naming the walls says nothing of stray separators, but naming empty cells does.
        let is_settled = self.legend.space().is_some() || self.labels.width.is_some();
        let may_have_stray_separators = matches!(self.delimiter, Delimiter::Char(_)) && !is_settled;
        let table =
            Table { header, is_drawing, space, may_have_stray_separators, ..Table::default() };
        let mut table = table.fill(next_row, options)?;
        if self.format == Format::Fence {
            return fence::case(&table.rows);
        } else if self.delimiter == Delimiter::Drawn || table.is_drawing && table.has_floor {
            table.remove_spacing();
        }
        table.into_case(notes)
    }

    fn row(&self, (line, text): Line) -> Result<Row, ReadError> {
        if self.delimiter == Delimiter::Drawn && text.trim_matches(is_blank).contains('\t') {
            return Err(ReadError::at(line, TAB));
        }
        let is_table = self.format == Format::Matrix;
        let kind = |cell: &str| match self.legend.named(cell) {
            _ if cell.is_empty() => Ok(Kind::Space),
            Some(kind) => Ok(kind),
            None if !is_table && is_long(cell) => Err(TAB.into()),
            None if is_table && is_several(cell) => Err(mismatch(ONE_ROW, cell)),
            None => self.legend.kind(cell),
        };
        let kinds = |delimiter: Delimiter| -> Result<Vec<Kind>, String> {
            delimiter.split(&text).into_iter().skip(self.labels.columns).map(kind).collect()
        };
        // A table may change its separator midway, so a row that fails is tried with the other delimiters.
        let may_change = is_table && self.legend.others.is_none() && self.labels.columns == 0;
        let others = Delimiter::OF_TABLES.into_iter().chain([Delimiter::Packed]);
        let mut changed = others.filter(|_| may_change).flat_map(kinds);
        let cells = kinds(self.delimiter).or_else(|cause| changed.next().ok_or(cause));
        let mut cells = cells.map_err(|cause| ReadError::at(line, cause))?;
        // Empty cells with no label above them, or none beside them, are outside the table.
        if let Some(width) = self.labels.width.map(|width| words(&text).next().map_or(0, |_| width))
        {
            while cells.len() > width && cells.pop_if(|kind| *kind == Kind::Space).is_some() {}
        }
        Ok(Row { line, cells })
    }
}
