//! Many queries on one map: a Moving AI `.scen` file, or a table.

use std::sync::Arc;

use super::{
    ReadError, ReadOptions,
    case::{Case, Source},
    legend::number,
    scanner::{Scanner, is_separator, mismatch, parse_number, quoted, words},
    text::delimiter::{Delimiter, is_several},
};
use crate::{Cell, Grid, Size};

const COLUMNS: [&str; 4] = ["start_row", "start_col", "goal_row", "goal_col"];
const SCENARIO_FIELDS: &str = "9 fields (bucket, map, width, height, start x, start y, goal x, goal y and \
    length), or 7 without the size";

/// A line's query, unless it is a header.
type Query = Result<Option<(Arc<Grid>, [Cell; 2])>, String>;

fn queries<'a>(
    mut scanner: Scanner<'a>,
    mut query: impl FnMut(&str, &ReadOptions) -> Query + 'a,
) -> Source<'a> {
    let mut has_any = false;
    Box::new(move |options, _| {
        while let Some((line, text)) = scanner.next_filled_line()? {
            let query = query(&text, options);
            if let Some((grid, ends)) = query.map_err(|cause| ReadError::at(line, cause))? {
                has_any = true;
                return Ok(Some(Case::new(Some(line), grid, ends.map(Some))));
            }
        }
        if has_any { Ok(None) } else { Err(scanner.error("the file is empty of queries")) }
    })
}

pub(super) fn scenario<'a>(
    scanner: Scanner<'a>,
    map: Arc<Grid>,
    cells_per_move: usize,
    map_name: Option<&str>,
) -> Source<'a> {
    let (mut ours, mut scaled) = (map_name.map(stem), Arc::clone(&map));
    queries(scanner, move |text, options| {
        if words(text).next().is_some_and(|word| word.eq_ignore_ascii_case("version")) {
            return Ok(None);
        }
        let (name, numbers) = scenario_fields(text)?;
        let ours = ours.get_or_insert_with(|| stem(&name));
        let (sides, ends) = numbers.split_at(numbers.len() - 4);
        let size = map.size().in_blocks_of(cells_per_move);
        let asked = match *sides {
            [width, height] => Size::new(height, width).map_err(|error| error.to_string())?,
            _ => size,
        };
        if asked != size && (!options.scale_map || cells_per_move > 1) {
            let [asked, size] =
                [asked, size].map(|of| format!("{} wide and {} high", of.cols(), of.rows()));
            let remedy = match cells_per_move {
                1 => "if it is the right map, --scale-map stretches it",
                _ => "a fence cannot be stretched",
            };
            return Err(format!(
                "this query is for a map {asked}, but the map is {size}; {remedy}"
            ));
        } else if asked != size && asked != scaled.size() {
            scaled = Arc::new(stretched(&map, asked));
        }
        if *ours != stem(&name) {
            let (name, ours) = (quoted(&name), quoted(ours));
            return Err(format!(
                "this query is for the map {name}, but the map is {ours}; if that is the same map, \
                 give the scenario's name for it with --map-name"
            ));
        }
        let grid = Arc::clone(if asked == size { &map } else { &scaled });
        Ok(Some((grid, [Cell::new(ends[1], ends[0]), Cell::new(ends[3], ends[2])])))
    })
}

/// The map's name; then its width and height, unless the line has the older seven fields; then the ends.
fn scenario_fields(text: &str) -> Result<(String, Vec<usize>), String> {
    // A map's name may hold spaces, so count from the end. A length may have a decimal comma.
    let splits =
        Delimiter::OF_TABLES.map(|delimiter| delimiter.split(text.trim_matches(is_separator)));
    let fields = splits.into_iter().find(|fields| fields.len() >= 7).unwrap_or_default();
    let inner = fields.get(2..fields.len().saturating_sub(1)).unwrap_or_default();
    let is_number =
        |field: &&&str| field.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit());
    let count = match inner.iter().rev().take_while(is_number).count() {
        6.. => 6,
        4 => 4,
        _ => return Err(mismatch(SCENARIO_FIELDS, text)),
    };
    let (name, numbers) = fields[1..fields.len() - 1].split_at(inner.len() + 1 - count);
    let numbers = numbers.iter().map(|field| parse_number(field, "a size or a coordinate"));
    Ok((name.join(" "), numbers.collect::<Result<_, _>>()?))
}

/// A scenario may give the name a wrong folder, or none.
fn stem(path: &str) -> String {
    let name = path.trim_matches('"').rsplit(['/', '\\']).next().unwrap_or_default();
    name.rsplit_once('.').map_or(name, |(stem, _)| stem).to_lowercase()
}

/// Each cell takes the one that its top left corner falls in, as the benchmarks' own loader has it.
fn stretched(map: &Grid, size: Size) -> Grid {
    let along = |at: usize, old: usize, new: usize| (at as u64 * old as u64 / new as u64) as usize;
    Grid::from_fn(size, |cell| {
        let row = along(cell.row, map.size().rows(), size.rows());
        map.is_open(Cell::new(row, along(cell.col, map.size().cols(), size.cols())))
    })
}

pub(super) fn table(scanner: Scanner<'_>, map: Arc<Grid>) -> Source<'_> {
    let header = COLUMNS.join(",");
    // Where each of the four columns is, and how many there are.
    let (mut places, mut width, mut has_begun) = ([0, 1, 2, 3], 4, false);
    // A line of words that is not the header. It is only a title if the header follows it.
    let mut unknown_header = None;
    queries(scanner, move |text, _| {
        let is_one = |cell: &&str| !is_several(cell) || cell.contains(char::is_alphabetic);
        let misfit = |cells: &Vec<_>| (!cells.iter().all(is_one), 4 - cells.len().min(4));
        let splits = Delimiter::OF_TABLES.into_iter().map(|delimiter| delimiter.split(text));
        let mut cells = splits.min_by_key(misfit).unwrap_or_default();
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        let is_words = cells.iter().all(|cell| cell.parse::<f64>().is_err());
        if !has_begun && is_words {
            let plain = |name: &str| {
                name.to_lowercase().replace([' ', '_', '-'], "").replace("column", "col")
            };
            let found =
                COLUMNS.map(|name| cells.iter().position(|cell| plain(cell) == plain(name)));
            if let [Some(a), Some(b), Some(c), Some(d)] = found {
                (places, width, unknown_header) = ([a, b, c, d], cells.len(), None);
            } else {
                unknown_header = Some(quoted(text));
            }
            return Ok(None);
        } else if let Some(found) = &unknown_header {
            return Err(format!(
                "{found} above does not say which numbers are rows; name the columns {header}, in \
                 any order. As a rule, x is the column and y is the row"
            ));
        }
        has_begun = true;
        if cells.len() > width || places.iter().any(|&place| place >= cells.len()) {
            return Err(format!("expected {width} columns, with {header}, found {}", cells.len()));
        }
        let whole = |which: usize| {
            let cell = cells[places[which]];
            let value = number(cell).filter(|value| *value >= 0.0 && value.fract() == 0.0);
            value.map_or_else(|| parse_number(cell, COLUMNS[which]), |value| Ok(value as usize))
        };
        let ends = [Cell::new(whole(0)?, whole(1)?), Cell::new(whole(2)?, whole(3)?)];
        Ok(Some((Arc::clone(&map), ends)))
    })
}
