//! A case's start and goal: those of the flags, of the file, of the gaps in its frame, or the corners.

use std::sync::Arc;

use super::{
    Format, ReadError, ReadOptions,
    case::Case,
    frame::{Frame, has_corners_outside, two_gaps, walled_area},
    inverted,
    notes::Notes,
};
use crate::{Cell, Distances, Grid, Maze, Move};

/// The maze, and all its goals. Without `needs_start`, its start and its goal are any that will do.
pub(super) fn choose(
    case: Case,
    format: Format,
    options: &ReadOptions,
    needs_start: bool,
    notes: &mut Notes,
) -> Result<(Maze, Vec<Cell>), ReadError> {
    let Case { line, mut grid, ends: [mut starts, mut goals], mut gaps, marks, .. } = case;
    let (cells_per_move, size) = (format.cells_per_move(), grid.size());
    for (ends, given, mark, name) in [
        (&mut starts, options.start.as_slice(), &options.start_mark, "start"),
        (&mut goals, &options.goals[..], &options.goal_mark, "goal"),
    ] {
        if !given.is_empty() {
            *ends = given.to_vec();
        } else if let (Some(mark), []) = (mark, &ends[..]) {
            return Err(ReadError::at(line, format!("no cell is {mark:?}, the --{name}-mark")));
        }
        let counted = size.in_blocks_of(cells_per_move);
        let checked = ends.iter().try_for_each(|&end| counted.check_end(name, end));
        checked.map_err(|error| ReadError::at(line, error))?;
    }
    if needs_start && let [first, second, ..] = starts[..] {
        let cause = format!(
            "expected one start, found one at {first} and another at {second}; --start chooses"
        );
        return Err(ReadError::at(line, cause));
    }
    for end in starts.iter_mut().chain(&mut goals) {
        *end = Cell::new(end.row * cells_per_move, end.col * cells_per_move);
    }

    let mut usual = [Cell::new(0, 0), size.last_cell()];
    let has_no_ends = starts.is_empty() && goals.is_empty();
    let takes_corner = needs_start && starts.is_empty() || goals.is_empty();
    let frame = takes_corner.then(|| Frame::of_grid(&grid)).flatten();
    // Only a picture has a margin as a rule. Elsewhere the cells round a frame may be meant.
    if let Some(Frame { area, gaps: found, .. }) = &frame
        && let (true, Format::Image, &[one, other]) = (has_no_ends, format, &found[..])
    {
        grid = Grid::from_fn(size, |cell| area.contains(cell) && grid.is_open(cell)).into();
        gaps = Some([one, other]);
    }
    let is_shut = usual.iter().any(|&corner| !grid.is_open(corner));
    let mut doubt = None;
    if has_no_ends && let Some(gaps) = gaps.or_else(|| is_shut.then(|| two_gaps(&grid))?) {
        let [start, goal] =
            gaps.map(|gap| Cell::new(gap.row / cells_per_move, gap.col / cells_per_move));
        notes.note(line, format!("the ends are taken to be the gaps in the outer wall, {start} and {goal}; --start and --goal name others"));
        usual = gaps;
    } else if takes_corner {
        doubt = doubt_about_corners(&grid, frame.as_ref(), case.coloured.as_ref(), format);
    }
    let has_named_floor =
        starts.iter().chain(&goals).any(|end| grid.is_open(*end) && !marks.contains(end));
    let start = starts.first().copied().unwrap_or(usual[0]);
    goals.extend(goals.is_empty().then_some(usual[1]));
    if let Some(coloured) = &case.coloured {
        open_coloured_marks(
            Arc::make_mut(&mut grid),
            coloured,
            goals.iter().copied().chain([start]),
        );
    }
    let field = (needs_start && goals.len() > 1).then(|| Distances::by_plain_search(&grid, start));
    let distance = |goal| match &field {
        Some((field, _)) => field.get(goal).unwrap_or(Distances::NONE),
        None => (!grid.is_open(goal)).into(),
    };
    // Of equals, and if none can be reached, the first in reading order counts.
    let goal = goals.iter().map(|&goal| (distance(goal), goal)).min().expect("there is one").1;
    let maze =
        Maze::new(Arc::clone(&grid), start, goal).map_err(|error| ReadError::at(line, error))?;
    let is_inverted = case.is_floor_assumed && inverted::is_likely(&maze, &marks, has_named_floor);
    let doubts: Vec<String> =
        doubt.into_iter().chain(is_inverted.then(|| doubt_about_floor(format))).collect();
    if !doubts.is_empty() {
        return Err(ReadError::at(line, doubts.join(". Also, ")));
    }
    let used = needs_start.then_some(("start", start)).into_iter().chain([("goal", goal)]);
    for (name, end) in used.filter(|&(_, end)| !grid.is_open(end)) {
        let hint =
            if format == Format::MovingAi { " (or water, which --floor W opens)" } else { "" };
        let remedy = if takes_corner { "; --start and --goal name other ends" } else { "" };
        notes.warn(line, format!("the {name} {end} is a wall{hint}, so there is no path{remedy}"));
    }
    Ok((maze, goals))
}

/// Why the corners are unlikely to be the ends that were meant, if they are.
fn doubt_about_corners(
    grid: &Grid,
    frame: Option<&Frame>,
    coloured: Option<&Grid>,
    format: Format,
) -> Option<String> {
    let corners = [Cell::new(0, 0), grid.size().last_cell()];
    let why = if has_corners_outside(grid, frame, format == Format::Image) {
        "lie outside the walls, so a path would go round the outside"
    } else if corners.iter().all(|&corner| !grid.is_open(corner))
        && grid.count_open() > 0
        && walled_area(grid).is_some()
    {
        "are part of the outer wall"
    } else if coloured.is_some_and(|marks| !corners.iter().any(|&corner| marks.is_open(corner))) {
        "are not the cells that are marked in colour"
    } else {
        return None;
    };
    Some(format!(
        "an end is not named, and the corners {why}; name the ends with --start and --goal"
    ))
}

fn doubt_about_floor(format: Format) -> String {
    let (floor, usual, other) = if format == Format::Image { ("black", 1, 0) } else { ("1", 0, 1) };
    format!(
        "{floor} looks like the floor here, and not the walls; say so with --open {other}, or \
         else give --open {usual}"
    )
}

/// An end is never a wall, however dark its colour. So each patch of colour under an end is opened.
fn open_coloured_marks(grid: &mut Grid, coloured: &Grid, ends: impl Iterator<Item = Cell>) {
    let (mut unopened, mut stack) = (coloured.clone(), Vec::from_iter(ends));
    while let Some(cell) = stack.pop() {
        if unopened.is_open(cell) {
            unopened.set_open(cell, false);
            grid.set_open(cell, true);
            stack.extend(Move::ALL.map(|direction| cell.step(direction)));
        }
    }
}
