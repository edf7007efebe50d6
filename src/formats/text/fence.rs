//! Rooms between posts, with walls drawn on the lines between them, as in micromouse contests.
//!
//! ```text
//! +--+--+
//! |S    |      S..
//! +--+  +  ->  ##.
//! |G    |      G..
//! +--+--+
//! ```

use std::collections::BTreeSet;

use super::table::Row;
use crate::{
    Cell, Grid, Size,
    formats::{
        ReadError,
        case::{Case, Next},
        frame::two_gaps,
        legend::{Kind, MARKS},
        scanner::is_blank,
    },
};

pub(super) fn is_line_of_posts(line: &str) -> bool {
    let line = line.trim_matches(is_blank);
    let is_mark = |symbol| MARKS.iter().any(|(marks, _)| marks.contains(symbol));
    line.starts_with(['+', 'o'])
        && line.matches(['+', 'o']).count() > 1
        && line.contains(['-', ' '])
        && line.chars().all(|symbol| "+o-".contains(symbol) || is_blank(symbol) || is_mark(symbol))
}

pub(super) fn case(rows: &[Row]) -> Next {
    let Some(first_line) = rows.first().map(|row| row.line) else { return Ok(None) };
    let (down, across) = (post_lines(rows)?, post_columns(rows)?);
    let size = |less: usize| Size::new(2 * down.len() - less, 2 * across.len() - less);
    let at_line = |error| ReadError::at(first_line, error);
    let (framed, inner) = (size(1).map_err(at_line)?, size(3).map_err(at_line)?);
    // Something on the outer fence belongs to the room beside it.
    let room = |cell: Cell| {
        Cell::new(cell.row.clamp(1, inner.rows()) - 1, cell.col.clamp(1, inner.cols()) - 1)
    };
    // Posts have the even rows and columns of the grid, and all that is between two has the odd one.
    let place =
        |posts: &[usize], at| posts.binary_search(&at).map_or_else(|n| 2 * n - 1, |n| 2 * n);

    let mut grid = Grid::from_fn(framed, |cell| cell.row % 2 + cell.col % 2 > 0);
    let mut ends = [Vec::new(), Vec::new()];
    for (at, Row { line, cells }) in rows.iter().enumerate() {
        for (col, kind) in cells.iter().enumerate().filter(|(_, kind)| **kind != Kind::Space) {
            let cell = Cell::new(place(&down, at), place(&across, col));
            let Cell { row: y, col: x } = room(cell);
            match kind.end() {
                Some(end) if y % 2 + x % 2 == 0 => ends[end].push(Cell::new(y / 2, x / 2)),
                None if !kind.is_wall() => {}
                None if cell.row % 2 + cell.col % 2 < 2 => grid.set_open(cell, false),
                _ => {
                    let cause = format!("column {} is out of line with the posts", col + 1);
                    return Err(ReadError::at(*line, cause));
                }
            }
        }
    }
    let gaps = two_gaps(&grid).map(|gaps| gaps.map(room));
    let grid = Grid::from_fn(inner, |cell| grid.is_open(Cell::new(cell.row + 1, cell.col + 1)));
    Ok(Some(Case { ends, gaps, ..Case::new(Some(first_line), grid, [None; 2]) }))
}

/// Which of the rows have posts.
fn post_lines(rows: &[Row]) -> Result<Vec<usize>, ReadError> {
    let posts: Vec<usize> =
        (0..rows.len()).filter(|&at| rows[at].cells.contains(&Kind::Post)).collect();
    let drawn = || (0..rows.len()).filter(|&at| rows[at].drawn().is_some());
    let doubled = posts.windows(2).find(|pair| pair[1] == pair[0] + 1).map(|pair| pair[1]);
    let loose =
        [drawn().next(), drawn().next_back()].into_iter().flatten().find(|at| !posts.contains(at));
    let cause = "expected lines of posts and of rooms by turns, with posts first and last";
    let astray = doubled.or(loose).or((posts.len() < 2).then_some(0));
    astray.map_or(Ok(posts), |at| Err(ReadError::at(rows[at].line, cause)))
}

/// The evenly spaced columns of posts. Gaps are filled in, as a post may be left out where no walls meet.
fn post_columns(rows: &[Row]) -> Result<Vec<usize>, ReadError> {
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
    if let Some(row) = rows.iter().find(is_astray) {
        let cause = "expected posts in evenly spaced columns, and nothing outside them";
        return Err(ReadError::at(row.line, cause));
    }
    Ok((first..=last).step_by(pitch).collect())
}
