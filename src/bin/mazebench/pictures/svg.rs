//! A maze as an SVG: one shape for each colour, made of horizontal runs of cells.

use mazebench::{Cell, Maze, Move, Path};

use super::scene::{GOAL, Ground, Ink, PATH, START, WALL, end_radius, palette};

pub fn svg(maze: &Maze, path: Option<&Path>, scale: usize) -> String {
    let (size, ground, palette) = (maze.size(), Ground::new(maze), palette());
    let (rows, cols) = (size.rows(), size.cols());
    let colour = |ink: Ink| {
        let [red, green, blue] = palette[usize::from(ink)];
        format!("#{red:02x}{green:02x}{blue:02x}")
    };

    let mut shapes = vec![String::new(); palette.len()];
    for row in 0..rows {
        let inks: Vec<Ink> = (0..cols).map(|col| ground.ink(Cell::new(row, col))).collect();
        let mut col = 0;
        for run in inks.chunk_by(Ink::eq) {
            if run[0] != WALL {
                shapes[usize::from(run[0])] += &format!("M{col} {row}h{}", run.len());
            }
            col += run.len();
        }
    }

    // Whole numbers are the middles of rows and the left edges of columns. A wall frames it all.
    let (width, height) = (cols + 2, rows + 2);
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" viewBox="-1 -1.5 {width} {height}" role="img"><title>A {size} maze</title><path d="M-1-1.5h{width}v{height}H-1z" fill="{}"/><g shape-rendering="crispEdges">"#,
        width * scale,
        height * scale,
        colour(WALL)
    );
    for (ink, shape) in (0..).zip(&shapes).filter(|(_, shape)| !shape.is_empty()) {
        svg += &format!(r#"<path stroke="{}" d="{shape}"/>"#, colour(ink));
    }
    svg += "</g>";

    if let Some(path) = path {
        let strokes = path
            .moves()
            .chunk_by(Move::eq)
            .map(|run| format!("{}{}", ["v-", "v", "h-", "h"][run[0] as usize], run.len()));
        svg += &format!(
            r#"<path fill="none" stroke="{}" stroke-width="{}" stroke-linejoin="round" d="M{}.5 {}{}"/>"#,
            colour(PATH),
            f64::max(0.6, 2.0 / scale as f64),
            maze.start().col,
            maze.start().row,
            strokes.collect::<String>()
        );
    }
    for (end, ink) in [(maze.goal(), GOAL), (maze.start(), START)] {
        let radius = end_radius(size, scale) / scale as f64;
        svg += &format!(
            r##"<circle cx="{}.5" cy="{}" r="{radius}" fill="{}" stroke="#fff" stroke-width="{}"/>"##,
            end.col,
            end.row,
            colour(ink),
            radius / 4.0
        );
    }
    svg + "</svg>\n"
}
