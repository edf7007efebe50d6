//! Pictures made of characters.

use mazebench::{Cell, Maze, Path};

use super::scene::{Ground, Ink, PATH, end_ink, links, palette};

/// One character a cell, with the path as a line.
pub fn text_picture(maze: &Maze, path: Option<&Path>) -> String {
    // Indexed by links: up 1, down 2, left 4, right 8.
    const LINES: [char; 16] =
        ['·', '╵', '╷', '│', '╴', '┘', '┐', '┤', '╶', '└', '┌', '├', '─', '┴', '┬', '┼'];
    let (size, links) = (maze.size(), links(maze, path));
    let mut picture = String::new();
    for cell in size.all_cells() {
        picture.push(match cell {
            _ if cell == maze.start() => 'S',
            _ if cell == maze.goal() => 'G',
            _ if maze.grid().is_open(cell) => LINES[usize::from(links[size.index(cell)])],
            _ => '█',
        });
        if cell.col + 1 == size.cols() {
            picture.push('\n');
        }
    }
    picture
}

/// Two cells a character, one above the other, so that cells come out square.
pub fn colour_picture(maze: &Maze, path: Option<&Path>) -> String {
    let (size, links, ground) = (maze.size(), links(maze, path), Ground::new(maze));
    let codes: Vec<u8> = palette().into_iter().map(nearest_of_256).collect();
    let code = |cell| {
        let on_path = (links[size.index(cell)] != 0).then_some(PATH);
        let ink: Ink = end_ink(maze, cell).or(on_path).unwrap_or_else(|| ground.ink(cell));
        codes[usize::from(ink)]
    };
    let mut picture = String::new();
    for row in (0..size.rows()).step_by(2) {
        let mut in_use = None;
        for col in 0..size.cols() {
            let pair = (
                code(Cell::new(row, col)),
                (row + 1 < size.rows()).then(|| code(Cell::new(row + 1, col))),
            );
            if in_use.replace(pair) != Some(pair) {
                picture += &match pair {
                    (top, Some(bottom)) => format!("\x1b[38;5;{top};48;5;{bottom}m"),
                    (top, None) => format!("\x1b[38;5;{top}m"),
                };
            }
            picture.push('▀');
        }
        picture += "\x1b[0m\n";
    }
    picture
}

/// The nearest in the 6x6x6 cube that every colour terminal has.
fn nearest_of_256(colour: [u8; 3]) -> u8 {
    16 + colour.iter().fold(0, |code, &part| code * 6 + part.saturating_sub(35) / 40)
}
