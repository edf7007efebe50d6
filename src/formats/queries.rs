//! A Moving AI `.scen` file: many queries on one map.

use std::{io::Read, sync::Arc};

use super::{
    layout::parse_number,
    scanner::{ReadError, Scanner, is_blank, quoted, words},
};
use crate::{Cell, Grid, Maze};

const FIELDS: &str = "bucket, map, width, height, start x, start y, goal x, goal y and length";

/// The queries of a scenario, with their lines, as mazes that share one grid.
pub struct Scenario<'a> {
    scanner: Scanner<'a>,
    grid: Arc<Grid>,
    queries: usize,
}

impl<'a> Scenario<'a> {
    /// Reads queries on `grid` from `input`.
    pub fn new(input: impl Read + 'a, grid: Grid) -> Self {
        Self { scanner: Scanner::new(input), grid: Arc::new(grid), queries: 0 }
    }

    /// The next query and its line.
    pub fn read(&mut self) -> Result<Option<(usize, Maze)>, ReadError> {
        while let Some((line, text)) = self.scanner.next_filled_line()? {
            if !words(&text).next().is_some_and(|word| word.eq_ignore_ascii_case("version")) {
                self.queries += 1;
                return Ok(Some((
                    line,
                    self.query(&text).map_err(|cause| ReadError::at(line, cause))?,
                )));
            }
        }
        if self.queries == 0 { Err(self.scanner.error("the scenario is empty")) } else { Ok(None) }
    }

    fn query(&self, text: &str) -> Result<Maze, String> {
        // A map's name may hold spaces, so count from the end. A length may have a decimal comma.
        let mut fields: Vec<&str> =
            text.split(is_blank).filter(|field| !field.is_empty()).collect();
        if fields.len() < 9 {
            fields = words(text).collect();
        }
        let [_, _, .., width, height, start_x, start_y, goal_x, goal_y, _] = fields[..] else {
            return Err(format!(
                "expected 9 fields ({FIELDS}), found {} in {}",
                fields.len(),
                quoted(text)
            ));
        };
        let size = self.grid.size();
        if (parse_number(width, "the map's width")?, parse_number(height, "the map's height")?)
            != (size.cols(), size.rows())
        {
            return Err(format!(
                "this query is for a map {width} wide and {height} high, but the map is {} wide and {} high",
                size.cols(),
                size.rows()
            ));
        }
        let cell = |x, y| {
            Ok::<_, String>(Cell::new(
                parse_number(y, "a y coordinate")?,
                parse_number(x, "an x coordinate")?,
            ))
        };
        Maze::new(Arc::clone(&self.grid), cell(start_x, start_y)?, cell(goal_x, goal_y)?)
            .map_err(|error| error.to_string())
    }
}
