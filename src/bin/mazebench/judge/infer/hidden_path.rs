//! Seeing a path in a sample's text, so that it is never taken for words that every answer has.

use mazebench::{Cell, MoveOrder, support::Piece};

use crate::judge::{Form, Solved};

pub(super) const ALPHABETS: [&str; 5] = ["UDLR", "udlr", "NSWE", "nswe", "^v<>"];

/// Whether `text` has a run of moves, however they are set apart, of a length that `matters`.
pub(super) fn has_moves(text: &str, matters: impl Fn(usize) -> bool) -> bool {
    ALPHABETS.iter().any(|letters| {
        let is_punctuation = |symbol: char| !symbol.is_alphanumeric() && !letters.contains(symbol);
        let words = text.split([' ', '\t', '\n', ',', '-']);
        let words: Vec<&str> = words.map(|word| word.trim_matches(is_punctuation)).collect();
        let runs = words.split(|word| !word.chars().all(|symbol| letters.contains(symbol)));
        runs.map(|run| run.concat().len()).any(|length| length > 0 && matters(length))
    })
}

/// How an answer shows a path that no form has a slot for.
pub(super) enum Hidden {
    /// With a character for each move.
    Letters,
    Otherwise,
}

/// What `form` takes for fixed text, though it belongs to this one maze and would change with it.
pub(super) fn hidden_answer(form: &Form, solved: &Solved) -> Option<Hidden> {
    let pieces = form.found.0.iter().map(|piece| match piece {
        Piece::Text(text) => text.as_str(),
        Piece::Slot(_) => "0",
    });
    let text: String = pieces.collect();
    spelled_path(&text, solved).or_else(|| draws_maze(&text, solved).then_some(Hidden::Otherwise))
}

fn symbols(word: &str) -> Vec<&str> {
    word.split_inclusive(|_| true).collect()
}

/// Some words in a row, or the symbols of one word, that are a shortest path in any alphabet.
fn spelled_path(text: &str, solved: &Solved) -> Option<Hidden> {
    let steps = solved.path.as_ref().map_or(0, |path| path.len());
    let words = text.split(|symbol: char| symbol.is_ascii() && !symbol.is_alphabetic());
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let is_path = |run: &[&str]| run.len() == steps && leads_to_goal(run, solved);
    let mut runs = words
        .windows(steps.max(1))
        .map(<[_]>::to_vec)
        .chain(words.iter().map(|word| symbols(word)));
    let is_lettered = runs.find(|run| is_path(run))?.iter().all(|name| name.chars().count() == 1);
    Some(if is_lettered { Hidden::Letters } else { Hidden::Otherwise })
}

fn leads_to_goal(run: &[&str], solved: &Solved) -> bool {
    let mut alphabet = run.to_vec();
    alphabet.sort_unstable();
    alphabet.dedup();
    let end = |order: MoveOrder| {
        run.iter().try_fold(solved.start(), |cell, name| {
            let direction = *order.moves().get(alphabet.binary_search(name).ok()?)?;
            solved.obstacle(cell, direction).is_none().then(|| cell.step(direction))
        })
    };
    // With no move repeated, any word of that length would do.
    alphabet.len() < run.len() && MoveOrder::all().any(|order| end(order) == Some(solved.goal()))
}

/// Whether some lines in a row have the maze's shape, with one symbol at its walls and nowhere else.
fn draws_maze(text: &str, solved: &Solved) -> bool {
    let (grid, size) = (solved.maze.grid(), solved.maze.size());
    let cells_of = |line| {
        let readings = [symbols(line), line.split_whitespace().collect()];
        readings.into_iter().find(|cells| cells.len() == size.cols()).unwrap_or_default()
    };
    let is_open = |at: usize| grid.is_open(Cell::new(at / size.cols(), at % size.cols()));
    let Some(wall) = (0..size.cells()).find(|&at| !is_open(at)) else { return false };
    let lines: Vec<Vec<&str>> = text.lines().map(cells_of).collect();
    lines.windows(size.rows().max(2)).map(<[_]>::concat).any(|cells| {
        cells.len() == size.cells()
            && (0..cells.len()).all(|at| (cells[at] != cells[wall]) == is_open(at))
    })
}
