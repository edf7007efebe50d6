//! The symbols of a problem that no judge describes, and the rules that its sample keeps.
//!
//! Nothing is known of what a symbol means. One is called floor and one wall only so that mazes can
//! be drawn in them, and so that shrinking knows which to take away.

use mazebench::{Cell, Grid, Maze, Size};

use super::{Case, Judge, repair::border};

/// A position in [`Alphabet::entries`].
pub type Symbol = u16;
pub const FLOOR: Symbol = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    /// Exactly once in every case.
    Once,
    /// At least once in every case.
    Always,
    Optional,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SymbolUse {
    pub text: String,
    /// In all the samples.
    pub count: usize,
    pub presence: Presence,
}

/// Another way to read the numbers of an end, which the sample does not rule out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reading {
    pub is_transposed: bool,
    /// 1 if it counts from 0, where we count from 1.
    pub shift: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Alphabet {
    pub entries: Vec<SymbolUse>,
    pub wall: Option<Symbol>,
    /// The symbols that go on a maze's start, and on its goal.
    pub ends: [Option<Symbol>; 2],
    /// The symbol all round the edge.
    pub frame: Option<Symbol>,
    /// Whether the top left and the bottom right are floor.
    pub open_corners: bool,
    /// Each end must be on floor under these too.
    pub readings: Vec<Reading>,
    /// The numbers around the grid that are sent as they are.
    pub unexplained: Vec<usize>,
}

impl Alphabet {
    pub fn symbols(&self) -> impl Iterator<Item = (Symbol, &SymbolUse)> {
        (0..).zip(&self.entries)
    }

    /// Those that are neither floor nor wall, and may come any number of times.
    pub fn scattered(&self) -> impl Iterator<Item = (Symbol, &SymbolUse)> {
        self.symbols().filter(|&(symbol, entry)| {
            symbol != FLOOR && Some(symbol) != self.wall && entry.presence != Presence::Once
        })
    }

    pub fn text_of(&self, symbol: Symbol) -> &str {
        &self.entries[usize::from(symbol)].text
    }

    /// A case of these symbols. For its maze, all but the wall is open.
    pub fn case(&self, size: Size, symbols: Vec<Symbol>, [start, goal]: [Cell; 2]) -> Option<Case> {
        let grid = Grid::from_fn(size, |cell| Some(symbols[size.index(cell)]) != self.wall);
        Some(Case { maze: Maze::new(grid, start, goal).ok()?, symbols })
    }

    /// A case of these symbols, changed where it does not keep the rules or the judge's constraints.
    /// `None` if it has no room to keep them.
    pub fn repaired(
        &self,
        judge: &Judge,
        size: Size,
        mut symbols: Vec<Symbol>,
        ends: [Cell; 2],
    ) -> Option<Case> {
        let inset = usize::from(self.frame.is_some());
        let reach = self.readings.iter().map(|reading| reading.shift).max().unwrap_or(0);
        let (last_row, last_col) = (
            size.rows().checked_sub(1 + inset + reach)?,
            size.cols().checked_sub(1 + inset + reach)?,
        );
        let ends = ends.map(|end| Cell::new(end.row.min(last_row), end.col.min(last_col)));
        let maze = judge.repaired(&self.case(size, symbols.clone(), ends)?.maze);
        let ends = [maze.start(), maze.goal()];

        // A judge opens both ends, but here one that the input does not name is a cell like any other.
        let (mut pinned, mut loose) = (Vec::new(), Vec::new());
        for (end, is_named) in ends.into_iter().zip(judge.input.names_ends()) {
            if is_named && (end.row > last_row || end.col > last_col) {
                return None;
            } else if is_named {
                pinned.extend(self.readings.iter().map(|reading| reading.of(end)).chain([end]));
            } else if self.open_corners || judge.constraints.solvable {
                pinned.push(end);
            } else {
                loose.push(end);
            }
        }
        // The one copy of an end's symbol is put back on that end below.
        let mut is_present: Vec<bool> =
            self.symbols().map(|(symbol, _)| self.ends.contains(&Some(symbol))).collect();
        for (cell, symbol) in size.all_cells().zip(&mut symbols) {
            let is_repeat = std::mem::replace(&mut is_present[usize::from(*symbol)], true)
                && self.entries[usize::from(*symbol)].presence == Presence::Once;
            let is_opened =
                || pinned.contains(&cell) || maze.grid().is_open(cell) && !loose.contains(&cell);
            if is_repeat || Some(*symbol) == self.wall && is_opened() {
                *symbol = FLOOR;
            }
        }
        let corners = ends.map(|end| (end, self.open_corners.then_some(FLOOR)));
        let frame = border(size).map(|cell| (cell, self.frame));
        for (cell, symbol) in
            corners.into_iter().chain(ends.into_iter().zip(self.ends)).chain(frame)
        {
            if let Some(symbol) = symbol {
                symbols[size.index(cell)] = symbol;
                pinned.push(cell);
            }
        }
        if judge.constraints.solvable {
            pinned.extend(mazebench::solve(&maze).iter().flat_map(|path| path.cells(maze.start())));
        }
        self.supply_missing(size, &mut symbols, &pinned)?;
        self.case(size, symbols, ends)
    }

    /// Puts each symbol that must be there, and is not, on the first cell that can be spared.
    fn supply_missing(&self, size: Size, symbols: &mut [Symbol], pinned: &[Cell]) -> Option<()> {
        let mut is_free = vec![true; size.cells()];
        pinned.iter().for_each(|&cell| is_free[size.index(cell)] = false);
        let mut counts = vec![0; self.entries.len()];
        symbols.iter().for_each(|&symbol| counts[usize::from(symbol)] += 1);
        let least =
            |symbol: usize| usize::from(self.entries[symbol].presence != Presence::Optional);
        for (missing, _) in self.symbols() {
            if counts[usize::from(missing)] < least(missing.into()) {
                let is_spare = |symbol: usize| counts[symbol] > least(symbol);
                let at =
                    (0..symbols.len()).find(|&at| is_free[at] && is_spare(symbols[at].into()))?;
                counts[usize::from(symbols[at])] -= 1;
                counts[usize::from(missing)] += 1;
                symbols[at] = missing;
            }
        }
        Some(())
    }

    /// Appends a case, as the judge's layout would write it if it knew these symbols.
    pub fn write(&self, judge: &Judge, case: &Case, text: &mut String) {
        let mut plain = Vec::new();
        judge.input.write(&case.maze, &mut plain);
        // A header or a separator never holds one of `#.SG`, so each of those is a cell to replace.
        let mut symbols = case.symbols.iter();
        for byte in plain {
            match b"#.SG".contains(&byte).then(|| symbols.next()).flatten() {
                Some(&symbol) => text.push_str(self.text_of(symbol)),
                None => text.push(byte.into()),
            }
        }
    }

    /// Changes how often a symbol must come, if that is now as `from` says.
    pub(super) fn loosen(&mut self, symbol: Symbol, from: Presence, to: Presence) {
        let presence = &mut self.entries[usize::from(symbol)].presence;
        if *presence == from {
            *presence = to;
        }
    }
}

impl Reading {
    fn of(self, end: Cell) -> Cell {
        let (row, col) = if self.is_transposed { (end.col, end.row) } else { (end.row, end.col) };
        Cell::new(row + self.shift, col + self.shift)
    }
}
