//! Towers of cubes in isometric view, drawn from the back to the front.

use puzzlewise::{Cell, Grid};

use super::canvas::{Anchor, Canvas, INK, Point, RULE, TINT, text_width};
use crate::render::Face;

/// The most towers along a side. A larger grid is sampled.
const MOST_TOWERS: usize = 40;

/// Up to this height, every cube is shown.
const MOST_CUBES: f64 = 12.0;

const OUTLINE: &str = "#17406d";

fn fill(face: Face) -> &'static str {
    match face {
        Face::Top => "#e3eefb",
        Face::Front => "#8db6e4",
        Face::Side => "#3f7cc0",
    }
}

/// The drawing, and a remark on what it leaves out.
pub fn draw(grid: Grid<'_>) -> (Canvas, String) {
    let (rows, columns) = (grid.rows().min(MOST_TOWERS), grid.columns().min(MOST_TOWERS));
    let towers: Vec<_> = (0..rows * columns)
        .filter_map(|index| {
            let (row, column) = (index / columns, index % columns);
            let sampled = |at: usize, shown: usize, count: usize| {
                (at as u64 * count as u64 / shown as u64) as usize
            };
            let cell = Cell::new(
                sampled(row, rows, grid.rows()),
                sampled(column, columns, grid.columns()),
            );
            Some((row as f64, column as f64, grid.get(cell)?))
        })
        .collect();
    let tallest = towers.iter().map(|(.., height)| height.to_f64()).fold(0.0, f64::max);
    let shows_cubes = tallest <= MOST_CUBES && rows.max(columns) <= 16;

    let (rows, columns) = (rows as f64, columns as f64);
    let unit = (640.0 / (rows + columns)).min(34.0);
    let rise = if shows_cubes { 1.1 * unit } else { (1.1 * unit).min(150.0 / tallest) };
    let peak = |&(row, column, height): &(f64, f64, puzzlewise::Number)| {
        height.to_f64() * rise - (row + column) * unit / 2.0
    };
    let headroom = towers.iter().map(peak).fold(0.0, f64::max);
    let project = |row: f64, column: f64, height: f64| -> Point {
        ((rows + column - row) * unit, headroom + (row + column) * unit / 2.0 - height * rise)
    };
    let mut canvas =
        Canvas::new(((rows + columns) * unit, headroom + (rows + columns) * unit / 2.0));

    for &(row, column, height) in &towers {
        let top = height.to_f64();
        let corners =
            [(row, column), (row, column + 1.0), (row + 1.0, column + 1.0), (row + 1.0, column)];
        let at = |corner: usize, height| project(corners[corner].0, corners[corner].1, height);
        for (face, [a, b]) in
            [(Face::Front, [3, 2]), (Face::Side, [2, 1])].into_iter().filter(|_| top > 0.0)
        {
            canvas.polygon(&[at(a, 0.0), at(b, 0.0), at(b, top), at(a, top)], fill(face), OUTLINE);
            for level in (1..top as u32).take_while(|_| shows_cubes).map(f64::from) {
                canvas.rule(&[at(a, level), at(b, level)], OUTLINE, 0.5);
            }
        }
        let (colour, outline) = if top > 0.0 { (fill(Face::Top), OUTLINE) } else { (TINT, RULE) };
        canvas.polygon(&[0, 1, 2, 3].map(|corner| at(corner, top)), colour, outline);
        let label = height.to_string();
        if unit >= 20.0 && text_width(&label) <= 1.2 * unit {
            canvas.text(project(row + 0.5, column + 0.5, top), Anchor::Middle, INK, &label);
        }
    }
    let sampled = format!("Only an even sample of {rows}×{columns} towers is drawn.");
    let remarks = [
        (towers.len() < grid.rows() * grid.columns()).then_some(&*sampled),
        (rise < 1.1 * unit).then_some("Heights are scaled down."),
    ];
    (canvas, remarks.into_iter().flatten().collect::<Vec<_>>().join(" "))
}

pub fn draw_key(canvas: &mut Canvas, face: Face) {
    let corners = match face {
        Face::Top => [(0.0, 0.0), (14.0, -7.0), (28.0, 0.0), (14.0, 7.0)],
        Face::Front => [(7.0, -10.0), (21.0, -3.0), (21.0, 10.0), (7.0, 3.0)],
        Face::Side => [(7.0, -3.0), (21.0, -10.0), (21.0, 3.0), (7.0, 10.0)],
    };
    canvas.polygon(&corners, fill(face), OUTLINE);
}
