//! Rooms between posts, with walls drawn on the lines between them, as in micromouse contests.
//!
//! ```text
//! +--+--+
//! |S    |      S..
//! +--+  +  ->  ##.
//! |G    |      G..
//! +--+--+
//! ```

use std::{collections::BTreeSet, ops::Range};

use super::{
    reading::Reading,
    sheet::{Row, Sheet},
    spelling::Spelling,
};
use crate::{
    Cell, Grid, Size,
    formats::{
        Format, ReadError, ReadOptions,
        case::{Case, Next},
        frame::two_gaps,
        legend::{Kind, Legend, MARKS},
        notes::Notes,
        scanner::{Scanner, is_blank},
    },
};

pub(super) fn claims(line: &str) -> bool {
    let line = line.trim_matches(is_blank);
    let is_mark = |symbol| MARKS.iter().any(|(marks, _)| marks.contains(symbol));
    line.starts_with(['+', 'o'])
        && line.matches(['+', 'o']).count() > 1
        && line.contains(['-', ' '])
        && line.chars().all(|symbol| "+o-".contains(symbol) || is_blank(symbol) || is_mark(symbol))
}

pub(super) fn read(scanner: &mut Scanner, options: &ReadOptions, notes: &mut Notes) -> Next {
    let parts = [("+o", Kind::Post), ("-|", Kind::Wall), (".", Kind::Floor)];
    let legend = Legend::of_characters(options, &[&MARKS[..], &parts].concat());
    let reading = Reading::new(Format::Fence, Spelling::Drawn, legend);
    let next_row = || scanner.next_line()?.map(|line| reading.row(line)).transpose();
    let rows = Sheet::new(None, true, None).fill(next_row, options, notes)?.rows;
    let Some(first_line) = rows.first().map(|row| row.line) else { return Ok(None) };
    let (down, across) = (bands_down(&rows)?, bands_across(&rows)?);
    let size = |less: usize| Size::new(down.len() - less, across.len() - less);
    let at_line = |error| ReadError::at(first_line, error);
    let (framed, inner) = (size(0).map_err(at_line)?, size(2).map_err(at_line)?);
    // Something on the outer fence belongs to the room beside it.
    let room = |cell: Cell| {
        Cell::new(cell.row.clamp(1, inner.rows()) - 1, cell.col.clamp(1, inner.cols()) - 1)
    };

    let (mut grid, mut ends) = (Grid::walls(framed), [Vec::new(), Vec::new()]);
    for cell in framed.all_cells() {
        let lines = &rows[down[cell.row].clone()];
        let kinds = || lines.iter().flat_map(|row| across[cell.col].clone().map(|col| row.at(col)));
        let (is_wall, odd_sides) = (kinds().any(Kind::is_wall), cell.row % 2 + cell.col % 2);
        grid.set_open(cell, !is_wall && odd_sides > 0);
        let in_room = room(cell).row % 2 + room(cell).col % 2 == 0;
        if is_wall && odd_sides == 2 || !in_room && kinds().any(|kind| kind.end().is_some()) {
            let cause =
                format!("column {} is out of line with the posts", across[cell.col].start + 1);
            return Err(ReadError::at(lines[0].line, cause));
        }
        let counted = Cell::new(room(cell).row / 2, room(cell).col / 2);
        kinds().filter_map(Kind::end).for_each(|end| ends[end].push(counted));
    }
    let gaps = two_gaps(&grid).map(|gaps| gaps.map(room));
    let grid = Grid::from_fn(inner, |cell| grid.is_open(Cell::new(cell.row + 1, cell.col + 1)));
    Ok(Some(Case { line: Some(first_line), grid: grid.into(), ends, gaps }))
}

/// The lines of each row of posts, and of each row of rooms between.
fn bands_down(rows: &[Row]) -> Result<Vec<Range<usize>>, ReadError> {
    let posts: Vec<usize> =
        (0..rows.len()).filter(|&at| rows[at].cells.contains(&Kind::Post)).collect();
    let drawn = || (0..rows.len()).filter(|&at| rows[at].drawn().is_some());
    let doubled = posts.windows(2).find(|pair| pair[1] == pair[0] + 1).map(|pair| pair[1]);
    let loose =
        [drawn().next(), drawn().next_back()].into_iter().flatten().find(|at| !posts.contains(at));
    let Some(at) = doubled.or(loose).or((posts.len() < 2).then_some(0)) else {
        return Ok(bands(&posts));
    };
    let cause = "expected lines of posts and of rooms by turns, with posts first and last";
    Err(ReadError::at(rows[at].line, cause))
}

/// The columns of each post, and of each room between. A post may be left out where no walls meet.
fn bands_across(rows: &[Row]) -> Result<Vec<Range<usize>>, ReadError> {
    let posts_of = |row: &Row| {
        (0..row.cells.len()).filter(|&col| row.at(col) == Kind::Post).collect::<Vec<_>>()
    };
    let posts = Vec::from_iter(rows.iter().flat_map(posts_of).collect::<BTreeSet<_>>());
    let (first, last) = (posts[0], posts[posts.len() - 1]);
    let pitch = posts.windows(2).map(|pair| pair[1] - pair[0]).min().unwrap_or(0);
    let is_astray = |row: &&Row| {
        pitch < 2
            || posts_of(row).iter().any(|col| (col - first) % pitch != 0)
            || row.drawn().is_some_and(|drawn| drawn.start < first || drawn.end > last + 1)
    };
    match rows.iter().find(is_astray) {
        Some(row) => Err(ReadError::at(
            row.line,
            "expected posts in evenly spaced columns, and nothing outside them",
        )),
        None => Ok(bands(&(first..=last).step_by(pitch).collect::<Vec<_>>())),
    }
}

fn bands(posts: &[usize]) -> Vec<Range<usize>> {
    let inner = posts.windows(2).flat_map(|pair| [pair[0] + 1..pair[1], pair[1]..pair[1] + 1]);
    std::iter::once(posts[0]..posts[0] + 1).chain(inner).collect()
}
