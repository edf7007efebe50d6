//! The shapes that a sample's input could have: its cases, the numbers around each grid, and what
//! parts the cells. A shape says nothing of what a symbol means.

use mazebench::{
    Size,
    formats::{Cases, Field, Layout},
    support::{Piece, Spelled, Template},
};

/// A maze with no header is taken to have no more rows than this, unless it is the whole input.
const MOST_FIXED_ROWS: usize = 32;
/// With more numbers that nothing explains, a row of the grid could pass for a header.
const MOST_UNEXPLAINED: usize = 2;
const SEPARATORS: [&str; 5] = ["", " ", ",", "\t", ", "];
pub(super) const GAPS: [char; 3] = [' ', ',', '\t'];
const DIGITS: [char; 10] = ['0', '1', '2', '3', '4', '5', '6', '7', '8', '9'];

/// What a number above or below the cells is, unless it is unexplained.
type Role = Option<Field>;

pub(super) struct Shape {
    /// Its templates have each unexplained number as text, from the first case.
    pub layout: Layout,
    pub unexplained: Vec<usize>,
    /// The roles on each line above the cells, and on each below.
    pub roles: [Vec<Vec<Role>>; 2],
}

/// One case, as a shape reads it.
pub(super) struct Table<'a> {
    pub size: Size,
    /// Row after row.
    pub cells: Vec<&'a str>,
    numbers: Vec<(Field, usize)>,
}

impl Table<'_> {
    pub fn number(&self, field: Field) -> Option<usize> {
        number(&self.numbers, field)
    }
}

fn number(numbers: &[(Field, usize)], field: Field) -> Option<usize> {
    numbers.iter().find(|(known, _)| *known == field).map(|&(_, value)| value)
}

/// Each shape that reads all the `inputs`, with the cases of each. The plainest come first.
pub(super) fn fitting<'a>(
    inputs: &[&'a str],
) -> impl Iterator<Item = (Shape, Vec<Vec<Table<'a>>>)> {
    let inputs: Vec<Vec<&str>> = inputs.iter().map(|input| input.lines().collect()).collect();
    shapes(&inputs[0]).into_iter().filter_map(move |shape| {
        let tables: Vec<_> = inputs.iter().map(|lines| shape.read(lines)).collect::<Option<_>>()?;
        // A header such as `2 3` must not pass for a row of three cells.
        let holds_header =
            shape.layout.size.is_some() && has_cell(&tables, &GAPS) && has_cell(&tables, &DIGITS);
        (!holds_header).then_some((shape, tables))
    })
}

/// Whether any cell of any sample holds one of these characters.
pub(super) fn has_cell(samples: &[Vec<Table>], characters: &[char]) -> bool {
    samples.iter().flatten().flat_map(|table| &table.cells).any(|cell| cell.contains(characters))
}

/// Those that agree with the lines of the first case.
fn shapes(lines: &[&str]) -> Vec<Shape> {
    let last = lines.iter().map(|line| line.trim()).rfind(|line| !line.is_empty());
    let counts =
        [(Cases::One, None), (Cases::Counted, None), (Cases::Many, None), (Cases::Many, last)];
    let (orders, mut shapes) = (orders(), Vec::new());
    for ((cases, terminator), [above, below]) in
        counts.into_iter().flat_map(|count| orders.iter().map(move |order| (count, order)))
    {
        let first_case = lines.get(usize::from(cases == Cases::Counted)..).unwrap_or_default();
        let Some((header, grid)) = NumberLines::fill(above, first_case) else { continue };
        // Empty lines between a header and its grid belong to the header.
        let gap = grid.iter().take_while(|line| line.is_empty() && !above.is_empty()).count();
        let (header, grid) = (header.with_empty_lines(gap), &grid[gap..]);
        let fixed = (1..=grid.len()).filter(|&rows| rows <= MOST_FIXED_ROWS || rows == grid.len());
        for height in header.rows.map_or_else(|| fixed.collect(), |rows| vec![rows]) {
            let Some((footer, next)) =
                grid.get(height..).and_then(|rest| NumberLines::fill(below, rest))
            else {
                continue;
            };
            let is_spaced = next.first().is_some_and(|line| line.trim().is_empty());
            for footer in (0..=usize::from(is_spaced)).map(|gap| footer.with_empty_lines(gap)) {
                for separator in SEPARATORS {
                    let widths = match grid.first().filter(|_| header.rows.is_none()) {
                        Some(row) => widths(row, separator).into_iter().map(Some).collect(),
                        None => vec![None],
                    };
                    shapes.extend(widths.into_iter().map(|cols| Shape {
                        layout: Layout {
                            cases,
                            terminator: terminator.unwrap_or_default().to_owned(),
                            header: Template::known(&header.template),
                            footer: Template::known(&footer.template),
                            size: cols.and_then(|cols| Size::new(height, cols).ok()).map(Spelled),
                            separator: separator.to_owned(),
                            ..Layout::default()
                        },
                        unexplained: [&header.unexplained[..], &footer.unexplained].concat(),
                        roles: [header.roles.clone(), footer.roles.clone()],
                    }));
                }
            }
        }
    }
    shapes
}

/// The orders in which numbers may come above the cells, and below them.
fn orders() -> Vec<[Vec<Role>; 2]> {
    use Field::*;
    let sizes: [&[Field]; 4] = [&[Rows, Cols], &[Cols, Rows], &[Side], &[]];
    let ends: [&[Field]; 5] = [
        &[],
        &[StartRow, StartCol, GoalRow, GoalCol],
        &[StartCol, StartRow, GoalCol, GoalRow],
        &[StartRow, StartCol],
        &[StartCol, StartRow],
    ];
    let roles = |fields: &[Field]| fields.iter().copied().map(Some).collect::<Vec<_>>();
    let mut orders = Vec::new();
    for (size, ends) in
        sizes.map(roles).iter().flat_map(|size| ends.map(|ends| (size, roles(ends))))
    {
        let most = if size.is_empty() { 0 } else { MOST_UNEXPLAINED };
        for others in (0..=most).map(|count| vec![None; count]) {
            let (size, ends, others) = (&size[..], &ends[..], &others[..]);
            for order in [
                [[size, others, ends].concat(), Vec::new()],
                [[size, ends, others].concat(), Vec::new()],
                [[others, size, ends].concat(), Vec::new()],
                [[size, others].concat(), ends.to_vec()],
                [size.to_vec(), [ends, others].concat()],
            ] {
                if !orders.contains(&order) {
                    orders.push(order);
                }
            }
        }
    }
    orders
}

/// The lines of numbers above a grid, or below it.
#[derive(Clone, Default)]
struct NumberLines {
    template: String,
    roles: Vec<Vec<Role>>,
    unexplained: Vec<usize>,
    rows: Option<usize>,
}

impl NumberLines {
    /// The first of `lines`, with their numbers in these `roles`, and the lines that are left.
    fn fill<'a>(mut roles: &[Role], mut lines: &'a [&'a str]) -> Option<(Self, &'a [&'a str])> {
        let mut filled = Self::default();
        while !roles.is_empty() {
            let (mut line, mut on_line) = (lines.split_off_first()?.trim_end(), Vec::new());
            while !line.is_empty() {
                let (gap, rest) = line.split_at(line.find(|symbol| !GAPS.contains(&symbol))?);
                let digits;
                (digits, line) = rest.split_at(rest.find(GAPS).unwrap_or(rest.len()));
                let (value, &role) = (digits.parse().ok()?, roles.split_off_first()?);
                filled.template += gap;
                match role {
                    Some(field) => {
                        filled.template += &Template(vec![Piece::Slot(field)]).to_string()
                    }
                    None => {
                        filled.template += digits;
                        filled.unexplained.push(value);
                    }
                }
                if matches!(role, Some(Field::Rows | Field::Side)) {
                    filled.rows = Some(value);
                }
                on_line.push(role);
            }
            filled.template.push('\n');
            filled.roles.push(on_line);
        }
        Some((filled, lines))
    }

    fn with_empty_lines(&self, count: usize) -> Self {
        let mut filled = self.clone();
        filled.template += &"\n".repeat(count);
        filled.roles.resize(self.roles.len() + count, Vec::new());
        filled
    }
}

fn cells<'a>(row: &'a str, separator: &str) -> Vec<&'a str> {
    let row = if separator.is_empty() { row } else { row.trim() };
    row.split(separator).filter(|cell| !cell.is_empty()).collect()
}

/// Spaces at the end of a row may be cells, or not.
fn widths(row: &str, separator: &str) -> Vec<usize> {
    let mut widths = [row, row.trim_end()].map(|row| cells(row, separator).len()).to_vec();
    widths.dedup();
    widths
}

impl Shape {
    /// The cases of an input, if it has this shape from its first line to its last.
    fn read<'a>(&self, mut lines: &[&'a str]) -> Option<Vec<Table<'a>>> {
        let Layout { cases, terminator, .. } = &self.layout;
        let count = match cases {
            Cases::One => Some(1),
            Cases::Counted => Some(lines.split_off_first()?.trim().parse().ok()?),
            Cases::Many => None,
        };
        let is_ending = |lines: &[&str]| {
            let filled = lines.iter().map(|line| line.trim()).filter(|line| !line.is_empty());
            filled.eq(Some(terminator.as_str()).filter(|line| !line.is_empty()))
        };
        let mut tables = Vec::new();
        while count.map_or_else(|| !is_ending(lines), |count| tables.len() < count) {
            tables.push(self.read_case(&mut lines)?);
        }
        (is_ending(lines) && !tables.is_empty()).then_some(tables)
    }

    fn read_case<'a>(&self, lines: &mut &[&'a str]) -> Option<Table<'a>> {
        let mut numbers = read_numbers(&self.roles[0], lines)?;
        let side = |field| number(&numbers, field).or(number(&numbers, Field::Side));
        let size = match self.layout.size {
            Some(Spelled(size)) => size,
            None => Size::new(side(Field::Rows)?, side(Field::Cols)?).ok()?,
        };
        let (rows, separator) = (lines.split_off(..size.rows())?, &self.layout.separator);
        // Where a space is a cell, those that end a row are often lost in copying.
        let may_be_trimmed = separator.is_empty()
            && rows.iter().any(|row| row.contains(' '))
            && rows.iter().any(|row| row.chars().count() >= size.cols());
        let mut all = Vec::new();
        for row in rows {
            let mut row = cells(row, separator);
            let is_short = row.len() < size.cols() && !may_be_trimmed;
            let is_long = row.iter().skip(size.cols()).any(|cell| !cell.trim().is_empty());
            if is_short
                || is_long
                || !separator.is_empty() && row.iter().any(|cell| cell.contains(GAPS))
            {
                return None;
            }
            row.resize(size.cols(), " ");
            all.append(&mut row);
        }
        numbers.extend(read_numbers(&self.roles[1], lines)?);
        Some(Table { size, cells: all, numbers })
    }
}

/// An empty line at the very end of the input may be missing.
fn read_numbers(roles: &[Vec<Role>], lines: &mut &[&str]) -> Option<Vec<(Field, usize)>> {
    let mut numbers = Vec::new();
    for roles in roles {
        let line = lines.split_off_first().copied().unwrap_or_default();
        let words = line.split(GAPS).filter(|word| !word.is_empty());
        let values: Vec<usize> = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
        if values.len() != roles.len() {
            return None;
        }
        numbers.extend(roles.iter().zip(values).filter_map(|(&role, value)| Some((role?, value))));
    }
    Some(numbers)
}
