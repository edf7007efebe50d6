//! A layout, as the flags for reading change it.

use super::{Field, Layout};
use crate::{formats::ReadOptions, support::Piece};

impl Layout {
    pub(super) fn with_options(mut self, options: &ReadOptions) -> Result<Self, String> {
        if let Some(digit) = options.open_digit {
            if !["0", "1"].contains(&self.floor.as_str()) {
                return Err("--open is for cells that are 0 and 1, but these are not".to_owned());
            }
            (self.floor, self.wall) = (digit.to_string(), (digit ^ 1).to_string());
        }
        let mark = |flag: &Option<String>| {
            let parsed = flag.as_ref().map(|mark| mark.parse::<char>()).transpose();
            parsed.map_err(|_| "under a header, a mark is one character")
        };
        self.start = mark(&options.start_mark)?.or(self.start);
        self.goal = mark(&options.goal_mark)?.or(self.goal);
        let [wall, floor] =
            [&options.wall, &options.floor].map(|flag| Some(flag.as_ref()?.replace(',', "")));
        let others = |named: &str| {
            let is_free = |&symbol: &char| {
                !named.contains(symbol)
                    && !",;".contains(symbol)
                    && ![self.start, self.goal].contains(&Some(symbol))
            };
            ('!'..='~').filter(is_free).collect::<String>()
        };
        (self.wall, self.floor) = match (wall, floor) {
            (Some(wall), Some(floor)) => (wall, floor),
            (Some(wall), None) => (wall.clone(), others(&wall)),
            (None, Some(floor)) => (others(&floor), floor),
            (None, None) => (self.wall, self.floor),
        };
        for piece in self.header.0.iter_mut().filter(|_| options.width_first) {
            match piece {
                Piece::Slot(field @ Field::Rows) => *field = Field::Cols,
                Piece::Slot(field @ Field::Cols) => *field = Field::Rows,
                _ => {}
            }
        }
        Ok(self)
    }
}
